package dev.hotpass.analyzer.page;

import dev.hotpass.model.SampleTable;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;

/** Samples as the page holds them. Ids are those of the page's tables, and times count from each capture's start. */
final class PageRows implements RowSink {
    final SampleTable samples = new SampleTable(true);
    final IntArrayList contexts = new IntArrayList();

    /** The rows that are off the CPU. One of a single sample lasts for its weight. */
    final BitSet waiting = new BitSet();

    @Override
    public void add(int stack, int thread, int context, boolean isOffCpu, long timeNanos, long weight, long count) {
        waiting.set(samples.size(), isOffCpu);
        samples.add(stack, thread, 0, timeNanos, SampleTable.NO_CPU, weight, count);
        contexts.add(context);
    }

    void addTo(RowSink sink) {
        for (int row = 0; row < samples.size(); row++) {
            sink.add(
                    samples.stack(row),
                    samples.thread(row),
                    contexts.getInt(row),
                    waiting.get(row),
                    samples.timeNanos(row),
                    samples.weight(row),
                    samples.count(row));
        }
    }
}
