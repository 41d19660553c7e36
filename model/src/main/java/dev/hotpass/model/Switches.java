package dev.hotpass.model;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;

/** Pairs one kind of record of threads leaving the CPU and getting it back. Feed it in time order. */
final class Switches {
    private record Out(long timeNanos, boolean isPreempted) {}

    private final IntervalTable intervals;
    private final Int2ObjectOpenHashMap<Out> outsByTid = new Int2ObjectOpenHashMap<>();
    private long outCount;
    private long unendedCount;

    Switches(IntervalTable intervals) {
        this.intervals = intervals;
    }

    /** Of two in a row the later holds, since the record between them was lost. */
    void out(int tid, long timeNanos, boolean isPreempted) {
        if (tid > 0) {
            outCount++;
            unendedCount += outsByTid.put(tid, new Out(timeNanos, isPreempted)) == null ? 0 : 1;
        }
    }

    void in(int tid, long timeNanos) {
        Out out = outsByTid.remove(tid);
        if (out != null && timeNanos > out.timeNanos) {
            IntervalTable.Kind kind = out.isPreempted ? IntervalTable.Kind.PREEMPTED : IntervalTable.Kind.BLOCKED;
            intervals.add(kind, tid, out.timeNanos, timeNanos, "");
        }
    }

    boolean isEmpty() {
        return outCount == 0;
    }

    /** A tracepoint that follows one program misses each switch from another program's thread to one of its own. */
    boolean endsMostWaits() {
        return unendedCount * 10 <= outCount;
    }
}
