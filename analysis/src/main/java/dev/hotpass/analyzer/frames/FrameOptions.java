package dev.hotpass.analyzer.frames;

import dev.hotpass.analyzer.compile.CompileOptions;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.text.TextPattern;
import dev.hotpass.analyzer.transform.TimeRange;
import java.nio.file.Path;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Where frames come from, and what to ask of them. Start from {@link #DEFAULT}, which takes the frames that the capture
 * itself holds.
 *
 * @param log a file with a row for each frame
 * @param logZero where on the capture's clock the log's zero lies; without it, a log on a clock of its own is lined up
 * @param event one that fires once a frame
 * @param marker a function in which the thread waits once a frame
 * @param frameRate the budget; without it, the recording's own, or else the beat of the frames themselves
 * @param maxLate asks for a gate on the number of frames lost to compiles
 */
public record FrameOptions(
        @Nullable Path log,
        @Nullable TimeRange logZero,
        @Nullable String event,
        @Nullable TextPattern marker,
        OptionalDouble frameRate,
        OptionalInt maxLate,
        CompileOptions compiles) {
    /** For what shows no rate of its own: single compiles, and frames that are drawn on demand. */
    private static final double USUAL_FRAMES_PER_SECOND = 60;

    public static final FrameOptions DEFAULT = new FrameOptions(
            null, null, null, null, OptionalDouble.empty(), OptionalInt.empty(), CompileOptions.DEFAULT);

    public FrameOptions withLog(Path file) {
        return new FrameOptions(file, logZero, null, null, frameRate, maxLate, compiles);
    }

    /** @param time seconds on the capture's clock, or {@code +1.5s} from its start */
    public FrameOptions withLogOffset(String time) {
        return new FrameOptions(log, TimeRange.parse(time + ","), event, marker, frameRate, maxLate, compiles);
    }

    public FrameOptions withEvent(String name) {
        return new FrameOptions(null, null, name, null, frameRate, maxLate, compiles);
    }

    public FrameOptions withMarker(String pattern) {
        return new FrameOptions(null, null, null, TextPattern.regex(pattern), frameRate, maxLate, compiles);
    }

    public FrameOptions withFrameRate(double perSecond) {
        if (!(perSecond > 0)) {
            throw new InputException("the frame rate must be above zero.");
        }
        return new FrameOptions(log, logZero, event, marker, OptionalDouble.of(perSecond), maxLate, compiles);
    }

    /** Takes this rate unless one was given. */
    public FrameOptions orFrameRate(double perSecond) {
        return hasFrameRate() ? this : withFrameRate(perSecond);
    }

    /** Takes the rate that the capture was recorded with, or else its display's, unless one was given. */
    public FrameOptions orFrameRateOf(CaptureFacts facts) {
        OptionalDouble rate =
                facts.run().framesPerSecond().isPresent() ? facts.run().framesPerSecond() : facts.refreshHertz();
        return rate.isPresent() ? orFrameRate(rate.getAsDouble()) : this;
    }

    /** The same, for the first capture of a report. */
    public FrameOptions orFrameRateOf(Compiles report) {
        return report.captures().isEmpty()
                ? this
                : orFrameRateOf(report.captures().get(0).facts());
    }

    public FrameOptions withMaxLate(int count) {
        return new FrameOptions(log, logZero, event, marker, frameRate, OptionalInt.of(count), compiles);
    }

    public FrameOptions withCompiles(CompileOptions options) {
        return new FrameOptions(log, logZero, event, marker, frameRate, maxLate, options);
    }

    public boolean namesSource() {
        return log != null || event != null || marker != null;
    }

    public boolean hasFrameRate() {
        return frameRate.isPresent();
    }

    public double framesPerSecond() {
        return frameRate.orElse(USUAL_FRAMES_PER_SECOND);
    }

    /** How long a frame may last. */
    public long frameNanos() {
        return Math.round(1e9 / framesPerSecond());
    }
}
