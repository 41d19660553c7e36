package dev.hotpass.analysis.frames;

import dev.hotpass.analysis.CompileAnalysis;
import dev.hotpass.analysis.activity.Doing;
import dev.hotpass.analysis.path.Piece;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.text.Numbers;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * Deadlines for frames that run from one present to the next, and so hold the wait for the display and the program's own
 * pacing. Neither makes a frame late: each frame is excused its plain waits, up to what a frame usually has of them.
 */
public final class Pacing {
    /** The display's beat reaches a thread with some jitter, which loses no frame. */
    private static final double TOLERANCE = 1.05;

    /** So many frames, evenly spread, settle a median. */
    private static final int FRAMES_LOOKED_AT = 200;

    private Pacing() {}

    /** The longest that a paced frame may last with nothing excused. */
    static long allowedNanos(long frameNanos) {
        return Math.round((double) frameNanos * TOLERANCE);
    }

    /** The rate that a thread holds itself to, if most frames are of one length and it idles for a good part of each. */
    static OptionalDouble ownRate(List<DisplayFrame> frames, int thread, CompileAnalysis analysis) {
        long usualNanos = medianOf(frames, DisplayFrame::lengthNanos);
        boolean isSteady = medianOf(frames, frame -> Math.abs(frame.lengthNanos() - usualNanos)) * 10 < usualNanos;
        return isSteady && medianOf(frames, frame -> idleNanos(frame, thread, analysis)) * 5 > usualNanos
                ? OptionalDouble.of((double) Math.max(1, Math.round(1e9 / (double) usualNanos)))
                : OptionalDouble.empty();
    }

    public static List<DisplayFrame> withDeadlines(
            List<DisplayFrame> frames, int thread, CompileAnalysis analysis, long frameNanos) {
        long usualIdleNanos = medianOf(frames, frame -> idleNanos(frame, thread, analysis));
        long allowedNanos = allowedNanos(frameNanos);
        return frames.stream()
                .map(frame -> new DisplayFrame(
                        frame.startNanos(),
                        frame.endNanos(),
                        frame.startNanos()
                                + allowedNanos
                                + (frame.lengthNanos() <= allowedNanos
                                        ? 0
                                        : Math.min(usualIdleNanos, idleNanos(frame, thread, analysis))),
                        frame.verdict()))
                .toList();
    }

    /** How often frames came, as a phrase. */
    static String describe(List<DisplayFrame> frames) {
        return "usually " + Numbers.roughMillis(medianOf(frames, DisplayFrame::lengthNanos)) + " ms apart";
    }

    private static long idleNanos(DisplayFrame frame, int thread, CompileAnalysis analysis) {
        return Piece.nanosOf(
                analysis.path().of(thread, frame.startNanos(), frame.endNanos()),
                piece -> piece.doing() == Doing.WAIT || piece.doing() == Doing.UNEXPLAINED_WAIT);
    }

    static long medianOf(List<DisplayFrame> frames, ToLongFunction<DisplayFrame> measure) {
        long[] values = IntStream.iterate(0, i -> i < frames.size(), i -> i + 1 + frames.size() / FRAMES_LOOKED_AT)
                .mapToObj(frames::get)
                .mapToLong(measure)
                .sorted()
                .toArray();
        return values[values.length / 2];
    }
}
