package dev.hotpass.model;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** Who made a blocked thread ready to run, and when, as columns. Rows need not be in time order. */
public final class WakeUpTable {
    /** An interrupt, such as a timer's. It is recorded on whichever thread had the core, and that thread is no waker. */
    public static final int INTERRUPT = 0;

    /** The record does not show the waker, as when {@code sched_wakeup} fires on the woken thread's own core. */
    public static final int UNKNOWN_WAKER = -1;

    private final IntArrayList wokenTids;
    private final IntArrayList wakerTids;
    private final LongArrayList timesNanos;

    WakeUpTable() {
        this(new int[0], new int[0], new long[0]);
    }

    /** Takes the arrays over. */
    WakeUpTable(int[] wokenTids, int[] wakerTids, long[] timesNanos) {
        this.wokenTids = IntArrayList.wrap(wokenTids);
        this.wakerTids = IntArrayList.wrap(wakerTids, wokenTids.length);
        this.timesNanos = LongArrayList.wrap(timesNanos, wokenTids.length);
    }

    /** perf reports a wake-up twice when it follows both threads; the second is dropped. */
    void add(int wokenTid, int wakerTid, long timeNanos) {
        int last = size() - 1;
        if (last >= 0 && wokenTid(last) == wokenTid && wakerTid(last) == wakerTid && timeNanos(last) == timeNanos) {
            return;
        }
        wokenTids.add(wokenTid);
        wakerTids.add(wakerTid);
        timesNanos.add(timeNanos);
    }

    public int size() {
        return wokenTids.size();
    }

    public int wokenTid(int row) {
        return wokenTids.getInt(row);
    }

    /** A kernel's thread id, {@link #INTERRUPT} or {@link #UNKNOWN_WAKER}. */
    public int wakerTid(int row) {
        return wakerTids.getInt(row);
    }

    public long timeNanos(int row) {
        return timesNanos.getLong(row);
    }
}
