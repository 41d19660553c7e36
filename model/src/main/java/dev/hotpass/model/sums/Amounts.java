package dev.hotpass.model.sums;

import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.StackTable;
import org.jspecify.annotations.Nullable;

/** An {@link Amount} for each id of some table, as columns. */
public final class Amounts {
    private final long[] samples;
    private final long[] weights;

    /** Null where no error is shown: a table of stacks has millions of ids. */
    private final double @Nullable [] squaredWeights;

    /** Its amounts take the samples of an id to be of equal weight. */
    public Amounts(int size) {
        this(size, false);
    }

    private Amounts(int size, boolean keepsErrors) {
        samples = new long[size];
        weights = new long[size];
        squaredWeights = keepsErrors ? new double[size] : null;
    }

    /** Its amounts have the right sampling error even where periods differ. */
    public static Amounts withErrors(int size) {
        return new Amounts(size, true);
    }

    /** An empty table that keeps what this one does. */
    Amounts emptyOfSize(int size) {
        return new Amounts(size, squaredWeights != null);
    }

    /** What was sampled with exactly each stack. */
    public static Amounts byStack(Recording recording) {
        Amounts amounts = new Amounts(recording.stacks().size());
        SampleTable rows = recording.samples();
        for (int row = 0; row < rows.size(); row++) {
            amounts.add(rows.stack(row), rows.count(row), rows.weight(row));
        }
        return amounts;
    }

    /** By the ids of {@code Threads}. */
    public static Amounts byThread(Recording recording) {
        Amounts amounts = new Amounts(recording.threads().size());
        SampleTable rows = recording.samples();
        for (int row = 0; row < rows.size(); row++) {
            amounts.add(recording.threadOf(row), rows.count(row), rows.weight(row));
        }
        return amounts;
    }

    public void add(int id, long sampleCount, long weight) {
        samples[id] += sampleCount;
        weights[id] += weight;
        if (squaredWeights != null) {
            squaredWeights[id] += Amount.squaresOfEqual(sampleCount, weight);
        }
    }

    public void add(int id, Amounts source, int sourceId) {
        samples[id] += source.samples[sourceId];
        weights[id] += source.weights[sourceId];
        if (squaredWeights != null) {
            squaredWeights[id] += source.get(sourceId).squaredWeights();
        }
    }

    /** Taking ids as nodes of the tree, gives what was sampled in or below each. */
    public Amounts summedUp(StackTable tree) {
        Amounts totals = emptyOfSize(size());
        for (int node = size() - 1; node >= 0; node--) {
            totals.add(node, this, node);
            if (node != StackTable.EMPTY) {
                totals.add(tree.parent(node), totals, node);
            }
        }
        return totals;
    }

    public int size() {
        return samples.length;
    }

    public long samples(int id) {
        return samples[id];
    }

    public long weight(int id) {
        return weights[id];
    }

    public Amount get(int id) {
        return squaredWeights == null
                ? new Amount(samples[id], weights[id])
                : new Amount(samples[id], weights[id], squaredWeights[id]);
    }
}
