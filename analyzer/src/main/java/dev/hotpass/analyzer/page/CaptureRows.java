package dev.hotpass.analyzer.page;

import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.Spans;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** One capture's selected samples, and the page's id for each of its stacks, threads and contexts. It copies no sample. */
final class CaptureRows {
    private final SelectedAnalysis analysis;
    private final SampleTable samples;
    private final long startNanos;
    private final int[] stackIds;
    private final int[] threadIds;
    private final IntUnaryOperator contextsByRow;

    CaptureRows(SelectedAnalysis analysis, int[] stackIds, int[] threadIds, IntUnaryOperator contextsByRow) {
        this.analysis = analysis;
        this.stackIds = stackIds;
        this.threadIds = threadIds;
        this.contextsByRow = contextsByRow;
        samples = analysis.recording().samples();
        startNanos = analysis.recording().facts().startNanos();
    }

    int size() {
        return samples.size();
    }

    void addTo(RowSink sink) {
        Recording recording = analysis.recording();
        for (int row = 0; row < samples.size(); row++) {
            sink.add(
                    stackIds[samples.stack(row)],
                    threadIds[recording.threadOf(row)],
                    contextsByRow.applyAsInt(row),
                    recording.isOffCpu(row),
                    samples.isTimeline() ? samples.timeNanos(row) - startNanos : SampleTable.NO_TIME,
                    samples.weight(row),
                    samples.count(row));
        }
    }

    /**
     * The stretches whose samples fit into so many rows. One that would take a large part of them is passed over.
     *
     * @param wanted the most wanted first; each holds the samples at both its ends
     */
    Spans thoseThatFit(List<Holdings.Stretch> wanted, int maxRows) {
        int[] order = samples.rowsByTime();
        BitSet held = new BitSet();
        Spans.Builder spans = new Spans.Builder();
        int freeRows = maxRows;
        for (Holdings.Stretch stretch : wanted) {
            int first = firstPlaceFrom(order, stretch.fromNanos());
            int end = firstPlaceFrom(order, stretch.toNanos() + 1);
            int cost = end - first > maxRows / 4
                    ? Integer.MAX_VALUE
                    : end - first - held.get(first, end).cardinality();
            if (cost <= freeRows) {
                freeRows -= cost;
                held.set(first, end);
                spans.add(stretch.fromNanos(), stretch.toNanos() + 1);
            }
        }
        return spans.build();
    }

    private int firstPlaceFrom(int[] order, long timeNanos) {
        int low = 0;
        for (int high = order.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (samples.timeNanos(order[middle]) - startNanos < timeNanos) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
