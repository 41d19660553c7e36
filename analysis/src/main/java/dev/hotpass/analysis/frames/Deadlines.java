package dev.hotpass.analysis.frames;

import dev.hotpass.analysis.samples.Presents;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.SideTask;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/** The one rule for how long a frame may last, whatever its source. docs/frames.md states it. */
final class Deadlines {
    /**
     * @param allowedNanos a longer frame is certainly late
     * @param leastNanos a longer frame may be, since the rate is in doubt; zero if nothing shows the rate
     * @param refreshNanos no beat is shorter than this
     * @param followsBeat whether nobody stated the rate
     */
    record Deadline(
            long allowedNanos,
            long leastNanos,
            Beat beat,
            long refreshNanos,
            boolean isEndToEnd,
            boolean followsBeat) {}

    private final Frames frames;
    private final FrameOptions options;
    private final BitSet clean = new BitSet();

    /** The frames that are not clean, or come soon after one that is not. */
    private final BitSet stirred = new BitSet();

    private final Beats beats;

    /** With the display's rate, where that is known and the user stated none. */
    private final FrameOptions displayed;

    /** @param isClean whether a frame's path holds no compile, certain or possible. It must be thread-safe. */
    Deadlines(Frames frames, FrameOptions options, CaptureFacts facts, Predicate<DisplayFrame> isClean) {
        this.frames = frames;
        this.options = options;
        displayed = options.orFrameRateOf(facts);
        List<DisplayFrame> list = frames.list();
        boolean[] areClean = new boolean[list.size()];
        SideTask.inHalves(list.size(), () -> index -> areClean[index] = isClean.test(list.get(index)));
        for (int index = 0; index < list.size(); index++) {
            if (areClean[index]) {
                clean.set(index);
            } else {
                stirred.set(index, index + Beats.REACH + 1);
            }
        }
        beats = new Beats(
                frames.areEndToEnd() || !displayed.hasFrameRate() ? list.size() : 0,
                this::stepNanos,
                clean::get,
                options.hasFrameRate() ? options.frameNanos() : Presents.SLOWEST_BEAT_NANOS);
    }

    Deadline of(int index) {
        DisplayFrame frame = frames.list().get(index);
        Beat beat = beats.at(index);
        if (frame.hasDeadline()) {
            return stated(frame.deadlineNanos() - frame.startNanos(), beat);
        } else if (frames.areEndToEnd() && options.hasFrameRate()) {
            long budgetNanos = options.frameNanos();
            return stated(
                    Math.max(
                            Beat.withLeastJitter(budgetNanos),
                            Math.min(Beat.lateAfter(budgetNanos), budgetNanos + beat.jitterNanos())),
                    beat);
        } else if (frames.areEndToEnd()) {

            return byBeat(
                    index,
                    Beat.lateAfter(beat.longNanos()),
                    beat.isKnown() ? Beat.lateAfter(beat.shortNanos()) : 0,
                    beat);
        } else if (beat.isSteady()) {
            // The work must be done before the next frame is due.
            return byBeat(index, beat.longNanos(), beat.shortNanos(), beat);
        }
        return stated(displayed.frameNanos(), beat);
    }

    /** Whether it is late, or may be. No other frame can be lost. */
    boolean needsJudging(int index) {
        long lengthNanos = frames.list().get(index).lengthNanos();
        return !clean.get(index) || lengthNanos > of(index).leastNanos();
    }

    /** The options, with the rate that most frames are held to. */
    FrameOptions withUsualRate() {
        int count = frames.list().size();
        return count > 0 && of(count / 2).followsBeat()
                ? options.withFrameRate((double) Math.max(1, Math.round(1e9 / (double) beats.usualNanos())))
                : displayed;
    }

    private long stepNanos(int index) {
        List<DisplayFrame> list = frames.list();
        return frames.areEndToEnd()
                ? list.get(index).lengthNanos()
                : index + 1 < list.size()
                        ? list.get(index + 1).startNanos() - list.get(index).startNanos()
                        : 0;
    }

    private Deadline stated(long allowedNanos, Beat beat) {
        return new Deadline(
                allowedNanos,
                Math.max(1, allowedNanos),
                beat,
                displayed.hasFrameRate() ? displayed.frameNanos() : Beats.FASTEST_NANOS,
                frames.areEndToEnd(),
                false);
    }

    /** Only a frame that compiled, or came soon after one, can owe its length to that. */
    private Deadline byBeat(int index, long allowedNanos, long leastNanos, Beat beat) {
        return new Deadline(
                allowedNanos,
                !stirred.get(index) || (leastNanos == 0 && clean.get(index)) ? allowedNanos : leastNanos,
                beat,
                displayed.hasFrameRate() ? displayed.frameNanos() : Beats.FASTEST_NANOS,
                frames.areEndToEnd(),
                true);
    }
}
