package dev.hotpass.analysis.frames;

import dev.hotpass.analysis.samples.Presents;

/**
 * The usual time from one frame to the next, at some place in a run. Where the rate changes, the frames before and after that
 * place disagree, and either may be right.
 *
 * @param shortNanos zero where too few clean frames are near to rule out any rate
 *
 * @param jitterNanos how far the clean frames nearby stray from the beat; without any, as far as a usual frame is long
 */
record Beat(long shortNanos, long longNanos, long jitterNanos) {
    /** Even on a quiet machine the display's beat reaches a thread this unevenly, as a share of a frame. */
    private static final double LEAST_JITTER = 0.05;

    static long withLeastJitter(long nanos) {
        return Math.round((double) nanos * (1 + LEAST_JITTER));
    }

    /** A frame that takes a beat and a half is nearer to the next beat than to its own. */
    static long lateAfter(long beatNanos) {
        return beatNanos + beatNanos / 2 - 1;
    }

    /** The least that a frame of a beat takes when its work varies, and nothing evens that out. */
    long quickestOf(long beatNanos) {
        return beatNanos - Math.min(jitterNanos, beatNanos / 5);
    }

    boolean isKnown() {
        return shortNanos > 0;
    }

    /** Whether something paces the frames, as it does not those that are drawn on demand. */
    boolean isSteady() {
        return isKnown() && longNanos <= Presents.SLOWEST_BEAT_NANOS && jitterNanos * 4 < longNanos;
    }
}
