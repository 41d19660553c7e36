package dev.hotpass.analysis.frames;

import dev.hotpass.analysis.samples.Presents;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** Finds the beat at each frame from the nearest clean frames. No other frame sets it, since compiles can halve a rate for good. */
final class Beats {
    /** Clean frames asked on each side. Their median outvotes a few hitches, and soon follows a change of rate. */
    private static final int NEAREST = 9;

    /** A frame further than this from any clean one may be of another scene, with another rate. */
    static final int REACH = 2 * NEAREST;

    /** 500 Hz. No display shows frames faster, so no player sees a shorter beat missed. */
    static final long FASTEST_NANOS = 2_000_000;

    private final int[] cleanIndexes;
    private final long[] stepsNanos;
    private final int width;

    /** Of the clean frames from each on. */
    private final long[] mediansNanos;

    private final int frameCount;
    private final IntToLongFunction stepNanos;
    private final long slowestNanos;

    /** Of all frames, for want of clean ones. */
    private final long plainMedianNanos;

    /**
     * @param stepNanos from a frame to the next; zero if that is not known
     * @param slowestNanos the longest that the beat can be
     */
    Beats(int frameCount, IntToLongFunction stepNanos, IntPredicate isClean, long slowestNanos) {
        cleanIndexes = IntStream.range(0, frameCount)
                .filter(index -> stepNanos.applyAsLong(index) > 0 && isClean.test(index))
                .toArray();
        stepsNanos = Arrays.stream(cleanIndexes)
                .mapToLong(index -> Math.max(FASTEST_NANOS, stepNanos.applyAsLong(index)))
                .toArray();
        width = Math.min(NEAREST, stepsNanos.length);
        mediansNanos = new long[width * 2 > NEAREST ? stepsNanos.length - width + 1 : 0];
        long[] window = new long[width];
        for (int first = 0; first < mediansNanos.length; first++) {
            System.arraycopy(stepsNanos, first, window, 0, width);
            mediansNanos[first] = medianOf(window);
        }
        this.slowestNanos = slowestNanos;
        this.frameCount = frameCount;
        this.stepNanos = stepNanos;
        plainMedianNanos = mediansNanos.length > 0
                ? 0
                : medianOf(IntStream.range(0, frameCount).mapToLong(stepNanos).toArray());
    }

    /** Of the whole run. Without clean frames, it is that of all frames. */
    long usualNanos() {
        return Math.max(FASTEST_NANOS, mediansNanos.length > 0 ? medianOf(mediansNanos.clone()) : plainMedianNanos);
    }

    /** Sorts them. Zero if there are none. */
    static long medianOf(long[] values) {
        Arrays.sort(values);
        return values.length == 0 ? 0 : values[values.length / 2];
    }

    Beat at(int index) {
        if (mediansNanos.length == 0) {
            return new Beat(0, slowestAt(index), plainMedianNanos);
        }
        int found = Arrays.binarySearch(cleanIndexes, index);
        int next = found < 0 ? -found - 1 : found;
        int before = Math.max(0, next - width);
        int after = Math.min(next, mediansNanos.length - 1);
        boolean isInReach = (next > 0 && index - cleanIndexes[next - 1] <= REACH)
                || (next < cleanIndexes.length && cleanIndexes[next] - index <= REACH);
        long shortNanos = Math.min(mediansNanos[before], mediansNanos[after]);
        long longNanos = Math.max(mediansNanos[before], mediansNanos[after]);
        // The very nearest show on which side of a change of rate the frame lies.
        int nearest = Math.max(0, Math.min(next - 1, stepsNanos.length - 2));
        if (agree(stepsNanos[nearest], stepsNanos[nearest + 1]) && !agree(shortNanos, longNanos)) {
            shortNanos = agree(stepsNanos[nearest], longNanos) ? longNanos : shortNanos;
            longNanos = agree(stepsNanos[nearest], shortNanos) ? shortNanos : longNanos;
        }

        long strayNanos = 0;
        int usualCount = 0;
        for (int at = before; at < after + width; at++) {

            long beatNanos = mediansNanos[at < next ? before : after];
            long offNanos = Math.abs(stepsNanos[at] - beatNanos);
            // A hitch is no jitter, nor is the short frame that catches up after it.
            if (offNanos * 2 < beatNanos) {
                strayNanos += offNanos;
                usualCount++;
            }
        }
        // Nearly all frames lie within three times the mean distance.
        long jitterNanos = usualCount * 2 > after + width - before ? 3 * strayNanos / usualCount : longNanos;
        // Near an end of the run, the few clean frames on that side may be all that there is of a slower scene.
        if (Math.min(next, stepsNanos.length - next) * 2 < width) {
            longNanos = Math.max(longNanos, Math.min(Presents.SLOWEST_BEAT_NANOS, plainMedianAt(index)));
        }
        if (Math.min(next, stepsNanos.length - next) < width) {
            longNanos = Math.max(
                    longNanos,
                    Math.min(
                            Presents.SLOWEST_BEAT_NANOS,
                            medianOf(
                                    next < width
                                            ? Arrays.copyOf(stepsNanos, next)
                                            : Arrays.copyOfRange(stepsNanos, next, stepsNanos.length))));
        }
        // Compiles only ever slow a game. If most frames here are quicker than the clean ones, those are hitches or of
        // another scene.
        if (cleanIndexes[after + width - 1] - cleanIndexes[before] >= 2 * (after + width - before)) {
            long plainNanos = plainMedianAt(index);
            shortNanos = plainNanos < shortNanos && !agree(plainNanos, shortNanos)
                    ? Math.max(FASTEST_NANOS, plainNanos)
                    : shortNanos;
        }
        return isInReach
                ? new Beat(shortNanos, longNanos, jitterNanos)
                : new Beat(0, Math.max(longNanos, slowestAt(index)), longNanos);
    }

    /** No beat is longer than the quicker frames around it, on the slower side. The very quickest may only be catching up. */
    private long slowestAt(int index) {
        long[] before = sortedSteps(index - REACH, index);
        long[] after = sortedSteps(index, index + REACH);
        return Math.min(before.length, after.length) <= NEAREST
                ? slowestNanos
                : Math.min(
                        slowestNanos,
                        Math.max(FASTEST_NANOS, Math.max(before[before.length / 3], after[after.length / 3])));
    }

    private long plainMedianAt(int index) {
        return medianOf(sortedSteps(index - NEAREST, index + NEAREST));
    }

    private long[] sortedSteps(int first, int last) {
        return IntStream.rangeClosed(Math.max(0, first), Math.min(frameCount - 1, last))
                .mapToLong(stepNanos)
                .sorted()
                .toArray();
    }

    private static boolean agree(long someNanos, long otherNanos) {
        return Math.abs(someNanos - otherNanos) * 5 < Math.max(someNanos, otherNanos);
    }
}
