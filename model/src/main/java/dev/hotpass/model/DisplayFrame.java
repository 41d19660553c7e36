package dev.hotpass.model;

/**
 * One displayed frame, as its source gives it. A {@link Frame} is a stack's.
 *
 * @param deadlineNanos when it had to end, or {@link #NO_DEADLINE} if the frame rate decides
 * @param verdict what the source itself says of it, or empty
 * @param handOverNanos when a UI thread gave it to the thread that draws; its start if one thread does all
 */
public record DisplayFrame(long startNanos, long endNanos, long deadlineNanos, String verdict, long handOverNanos) {
    public static final long NO_DEADLINE = Long.MIN_VALUE;

    public DisplayFrame(long startNanos, long endNanos, long deadlineNanos, String verdict) {
        this(startNanos, endNanos, deadlineNanos, verdict, startNanos);
    }

    /** A time outside the frame counts as none. */
    public DisplayFrame handedOverAt(long nanos) {
        return new DisplayFrame(
                startNanos,
                endNanos,
                deadlineNanos,
                verdict,
                nanos > startNanos && nanos <= endNanos ? nanos : startNanos);
    }

    public static DisplayFrame of(long startNanos, long endNanos) {
        return new DisplayFrame(startNanos, endNanos, NO_DEADLINE, "");
    }

    public boolean hasDeadline() {
        return deadlineNanos != NO_DEADLINE;
    }

    public DisplayFrame movedBy(long nanos) {
        return new DisplayFrame(
                startNanos + nanos,
                endNanos + nanos,
                deadlineNanos == NO_DEADLINE ? NO_DEADLINE : deadlineNanos + nanos,
                verdict,
                handOverNanos + nanos);
    }

    public long lengthNanos() {
        return endNanos - startNanos;
    }
}
