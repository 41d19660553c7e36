package dev.hotpass.analyzer.page;

import dev.hotpass.model.InternTable;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.Spans;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * Makes many samples few rows, and drops none. Outside some exact stretches, the samples that are alike and lie in one
 * step of time become one row, at the time of the first. So every figure stays exact for a range that lies in an exact
 * stretch, or that is whole steps long. pooling.js widens any other range to such steps.
 */
final class SamplePools implements RowSink {
    /** Steps begin as fine as a wide screen's pixels, and double until the rows fit. */
    private static final int MAX_STEPS = 4096;

    private static final long SHORTEST_STEP_NANOS = 1_000_000;

    /** Tells the samples of one shader program from the rest. */
    interface Programs {
        Programs NONE = (thread, timeNanos) -> 0;

        int at(int thread, long timeNanos);
    }

    private record Kind(int stack, int thread, int context, boolean isOffCpu, int program) {}

    private final int maxRows;
    private final long durationNanos;
    private final Spans exact;
    private final Programs programs;
    private final PageRows rows = new PageRows();
    private final InternTable<Kind> kinds = new InternTable<>();
    private Pools pools;

    /** @param leastStepNanos that of rows which were pooled before, or zero */
    SamplePools(int maxRows, long durationNanos, long leastStepNanos, Spans exact, Programs programs) {
        this.maxRows = maxRows;
        this.durationNanos = durationNanos;
        this.exact = exact;
        this.programs = programs;
        long stepNanos = Math.max(SHORTEST_STEP_NANOS, leastStepNanos);
        while (stepNanos <= durationNanos / MAX_STEPS) {
            stepNanos *= 2;
        }
        pools = new Pools(stepNanos);
    }

    @Override
    public void add(int stack, int thread, int context, boolean isOffCpu, long timeNanos, long weight, long count) {
        // A wait lasts, and a range may cut it.
        long lastNanos = isOffCpu && count == 1 ? timeNanos + weight : timeNanos;
        if (timeNanos != SampleTable.NO_TIME
                && (exact.nanosWithin(timeNanos, lastNanos + 1) > 0
                        || lastNanos > durationNanos
                        || pools.stepOf(lastNanos) != pools.stepOf(timeNanos))) {
            rows.add(stack, thread, context, isOffCpu, timeNanos, weight, count);
        } else {
            int kind = kinds.intern(new Kind(stack, thread, context, isOffCpu, programs.at(thread, timeNanos)));
            pools.add(kind, timeNanos, weight, count);
        }
        while (rows.samples.size() + pools.kinds.size() > maxRows && pools.stepNanos <= durationNanos) {
            pools = pools.withDoubleSteps();
        }
    }

    long stepNanos() {
        return pools.stepNanos;
    }

    /** Call it once, after the last sample. */
    PageRows finish() {
        for (int pool = 0; pool < pools.kinds.size(); pool++) {
            Kind kind = kinds.get(pools.kinds.getInt(pool));
            rows.add(
                    kind.stack,
                    kind.thread,
                    kind.context,
                    kind.isOffCpu,
                    pools.timesNanos.getLong(pool),
                    pools.weights.getLong(pool),
                    pools.counts.getLong(pool));
        }
        return rows;
    }

    private static final class Pools {
        final long stepNanos;
        final IntArrayList kinds = new IntArrayList();
        final LongArrayList timesNanos = new LongArrayList();
        final LongArrayList weights = new LongArrayList();
        final LongArrayList counts = new LongArrayList();
        private final Long2IntOpenHashMap poolsByKindAndStep = new Long2IntOpenHashMap();

        Pools(long stepNanos) {
            this.stepNanos = stepNanos;
        }

        long stepOf(long timeNanos) {
            return Math.max(0, timeNanos) / stepNanos;
        }

        void add(int kind, long timeNanos, long weight, long count) {
            long key = stepOf(timeNanos) << Integer.SIZE | kind;
            int pool = poolsByKindAndStep.getOrDefault(key, kinds.size());
            if (pool == kinds.size()) {
                poolsByKindAndStep.put(key, pool);
                kinds.add(kind);
                timesNanos.add(timeNanos);
                weights.add(weight);
                counts.add(count);
            } else {
                weights.elements()[pool] += weight;
                counts.elements()[pool] += count;
            }
        }

        Pools withDoubleSteps() {
            Pools coarser = new Pools(2 * stepNanos);
            for (int pool = 0; pool < kinds.size(); pool++) {
                coarser.add(kinds.getInt(pool), timesNanos.getLong(pool), weights.getLong(pool), counts.getLong(pool));
            }
            return coarser;
        }
    }
}
