package dev.hotpass.model;

import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.SampledThread;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Collects what the scheduler did: switches, wake-ups, and the threads that they name. Feed it in time order. It shares
 * nothing with a builder's samples, so another thread may add those meanwhile.
 */
public final class Scheduling {
    /** The kernel's two records of one wake-up. */
    public enum WakeUpRecord {
        /** {@code sched_waking} or {@code sched_wakeup_new}, which fire on the waker. */
        ON_WAKER,
        /** {@code sched_wakeup}, which may fire later, on the woken thread's core. */
        ON_ANY_CORE;

        /** Null for any other event. */
        public static @Nullable WakeUpRecord of(Event event) {
            return switch (event.baseName()) {
                case "sched:sched_waking", "sched:sched_wakeup_new" -> ON_WAKER;
                case "sched:sched_wakeup" -> ON_ANY_CORE;
                default -> null;
            };
        }
    }

    /** Bits of a tracepoint's {@code common_flags}: in a hard, a soft or a non-maskable interrupt. */
    private static final int INTERRUPT_FLAGS = 0x08 | 0x10 | 0x40;

    /** A {@code prev_state} with none of these bits is runnable; the bit for "preempted" differs between kernels. */
    private static final long WAITING_STATES = 0xff;

    private static final long EXITED_STATES = 0x30;

    private final boolean isKept;
    private final IntervalTable intervals;
    private final IntervalTable tracedIntervals = new IntervalTable();
    private final Switches recorded;
    private final Switches traced = new Switches(tracedIntervals);
    private final IntOpenHashSet wakingTids = new IntOpenHashSet();
    private final Long2ObjectLinkedOpenHashMap<ThreadLife> livesByIds = new Long2ObjectLinkedOpenHashMap<>();

    Scheduling(IntervalTable intervals, boolean isKept) {
        this.intervals = intervals;
        this.isKept = isKept;
        recorded = new Switches(intervals);
    }

    public static boolean isInterrupt(long commonFlags) {
        return (commonFlags & INTERRUPT_FLAGS) != 0;
    }

    public static boolean isRunnable(long state) {
        return (state & WAITING_STATES) == 0;
    }

    public static boolean hasExited(long state) {
        return (state & EXITED_STATES) != 0;
    }

    void switchOut(int tid, long timeNanos, boolean isPreempted) {
        if (isKept) {
            recorded.out(tid, timeNanos, isPreempted);
        }
    }

    void switchIn(int tid, long timeNanos) {
        recorded.in(tid, timeNanos);
        wakingTids.remove(tid);
    }

    /**
     * A sample of {@code sched_switch}. These count only in a capture that has no switch records.
     *
     * @param leavingTid zero for a thread that has exited
     */
    public void traceSwitch(int leavingTid, boolean isPreempted, int enteringTid, long timeNanos) {
        if (isKept && recorded.isEmpty()) {
            traced.out(leavingTid, timeNanos, isPreempted);
            traced.in(enteringTid, timeNanos);
            wakingTids.remove(enteringTid);
        }
    }

    /** @param runningTid the thread that had the core on which the tracepoint fired; negative if unknown */
    public void traceWakeUp(WakeUpRecord kind, int wokenTid, int runningTid, boolean inInterrupt, long timeNanos) {
        if (!isKept || wokenTid <= 0 || (kind == WakeUpRecord.ON_ANY_CORE && wakingTids.contains(wokenTid))) {
            return;
        }
        int wakerTid = runningTid < 0 || runningTid == wokenTid ? WakeUpTable.UNKNOWN_WAKER : runningTid;
        if (inInterrupt || runningTid == 0) {
            // One core hands a wake-up to another by an interrupt, so only the first record can rule out a thread.
            wakerTid = kind == WakeUpRecord.ON_WAKER ? WakeUpTable.INTERRUPT : WakeUpTable.UNKNOWN_WAKER;
        }
        if (kind == WakeUpRecord.ON_WAKER) {
            wakingTids.add(wokenTid);
        }
        intervals.wakeUps().add(wokenTid, wakerTid, timeNanos);
    }

    /** Makes a thread known that may have no sample. Its last name holds. */
    public void seeThread(int pid, int tid, String name, long timeNanos) {
        if (isKept && tid > 0) {
            long ids = (long) pid << 32 | tid;
            ThreadLife life = livesByIds.get(ids);
            if (life == null) {
                life = new ThreadLife();
                livesByIds.put(ids, life);
            }
            if (life.thread.tid() != tid || !(name.isEmpty() || name.equals(life.thread.name()))) {
                life.thread = new SampledThread(pid, tid, name.isEmpty() ? Threads.nameFor(tid) : name);
            }
            life.cover(timeNanos);
        }
    }

    /** Ends the intervals. Returns a life for each thread that was seen, or has an interval or a wake-up. */
    List<ThreadLife> finish() {
        if (recorded.isEmpty() && traced.endsMostWaits()) {
            intervals.addAll(tracedIntervals, kind -> true);
        }
        IntOpenHashSet seenTids = new IntOpenHashSet();
        for (ThreadLife life : livesByIds.values()) {
            seenTids.add(life.thread.tid());
        }
        for (int row = 0; row < intervals.size(); row++) {
            seeIfNew(intervals.tid(row), seenTids);
        }
        for (int row = 0; row < intervals.wakeUps().size(); row++) {
            seeIfNew(intervals.wakeUps().wokenTid(row), seenTids);
            seeIfNew(intervals.wakeUps().wakerTid(row), seenTids);
        }
        return new ArrayList<>(livesByIds.values());
    }

    private void seeIfNew(int tid, IntOpenHashSet seenTids) {
        if (seenTids.add(tid)) {
            seeThread(SampledThread.NO_ID, tid, "", SampleTable.NO_TIME);
        }
    }
}
