package dev.hotpass.analysis.timeline;

import dev.hotpass.model.Spans;
import dev.hotpass.model.Threads;
import java.util.Arrays;

/** One thread's state at every instant, as segments that follow each other from the beginning of time to its end. */
public final class ThreadTimeline {
    /** What the scheduler knows of a thread. */
    public enum State {
        RUNNING,
        /** Ready to run, and waiting for a core. */
        RUNNABLE,
        BLOCKED,
        UNKNOWN
    }

    /** A waker that is no thread, such as a timer. */
    public static final int INTERRUPT = -2;

    /** Wake-ups were recorded, and this wait has none: what ended it is outside the recording, as a timer on an idle core is. */
    public static final int OUTSIDE = -3;

    /** Short naps, joined. A timer ends each, but what ends the poll is another thread, and nothing records which. */
    public static final int POLL = -4;

    /** One of many silences in a frame, where no switch records tell a wait from preemption: most likely a busy machine's. */
    public static final int CROWD = -5;

    public static final int UNKNOWN_WAKER = Threads.NONE;

    private final long[] startsNanos;
    private final State[] states;
    private final int[] wakers;
    private int size = 1;
    private final long firstSeenNanos;
    private final long lastSeenNanos;

    /** @param maxEntries how often {@link #enter} may be called */
    ThreadTimeline(long firstSeenNanos, long lastSeenNanos, int maxEntries) {
        this.firstSeenNanos = firstSeenNanos;
        this.lastSeenNanos = lastSeenNanos;
        startsNanos = new long[maxEntries + 1];
        states = new State[maxEntries + 1];
        wakers = new int[maxEntries + 1];
        startsNanos[0] = Long.MIN_VALUE;
        states[0] = State.UNKNOWN;
        wakers[0] = UNKNOWN_WAKER;
    }

    /** Begins a segment. One that would begin before the last replaces it from that one's start. */
    void enter(long timeNanos, State state, int waker) {
        long startNanos = Math.max(timeNanos, startsNanos[size - 1]);
        if (startNanos == startsNanos[size - 1] && size > 1) {
            size--;
        }
        if (state != states[size - 1] || state == State.BLOCKED) {
            startsNanos[size] = startNanos;
            states[size] = state;
            wakers[size++] = waker;
        }
    }

    public int size() {
        return size;
    }

    public int segmentAt(long timeNanos) {
        int found = Arrays.binarySearch(startsNanos, 0, size(), timeNanos);
        return found >= 0 ? found : -found - 2;
    }

    public long startNanos(int segment) {
        return startsNanos[segment];
    }

    public long endNanos(int segment) {
        return segment + 1 < size() ? startsNanos[segment + 1] : Long.MAX_VALUE;
    }

    public State state(int segment) {
        return states[segment];
    }

    /** Who ended a blocked segment: a thread, {@link #INTERRUPT}, {@link #OUTSIDE} or {@link #UNKNOWN_WAKER}. */
    public int waker(int segment) {
        return wakers[segment];
    }

    /** Whether the segment is a wait that no recorded thread ended. */
    public boolean isSleep(int segment) {
        return state(segment) == State.BLOCKED && (waker(segment) == INTERRUPT || waker(segment) == OUTSIDE);
    }

    /** Whether the segment is before the thread was first seen, when it may not have existed. */
    public boolean isBeforeFirstRun(int segment) {
        return startNanos(segment) < firstSeenNanos;
    }

    /** Whether the thread was seen both as the segment began and as it ended. */
    public boolean liesBetweenRuns(int segment) {
        return !isBeforeFirstRun(segment) && endNanos(segment) <= lastSeenNanos;
    }

    public long nanosIn(State state, long fromNanos, long toNanos) {
        long nanos = 0;
        for (int at = segmentAt(fromNanos); at < size() && startNanos(at) < toNanos; at++) {
            if (state(at) == state) {
                nanos += Math.max(0, Math.min(toNanos, endNanos(at)) - Math.max(fromNanos, startNanos(at)));
            }
        }
        return nanos;
    }

    public Spans spansOf(State state) {
        return spansOf(state, state);
    }

    public Spans spansOf(State state, State other) {
        Spans.Builder spans = new Spans.Builder();
        for (int at = 1; at + 1 < size(); at++) {
            if (state(at) == state || state(at) == other) {
                spans.add(startNanos(at), endNanos(at));
            }
        }
        return spans.build();
    }
}
