package dev.hotpass.analysis.diff;

import java.util.List;
import java.util.stream.IntStream;

/**
 * One row's weight in the runs that have any: first those before, then those after. Most names occur in few runs, as a
 * JIT's do, so neither memory nor time may follow the number of runs.
 */
final class RunCounts {
    private final Runs runs;

    /** Entry {@code i} of {@code [from, to)} gives run {@code runIds[i]} the weight {@code weights[i]}. Runs ascend. */
    private final int[] runIds;

    private final double[] weights;
    private final int from;
    private final int to;
    private double samplesBefore;
    private double samplesAfter;
    private double weightBefore;
    private double weightAfter;

    RunCounts(Runs runs, int[] runIds, double[] weights, int from, int to) {
        this.runs = runs;
        this.runIds = runIds;
        this.weights = weights;
        this.from = from;
        this.to = to;
        for (int entry = 0; entry < entryCount(); entry++) {
            if (runs.isBefore(run(entry))) {
                samplesBefore += samples(entry);
                weightBefore += weight(entry);
            } else {
                samplesAfter += samples(entry);
                weightAfter += weight(entry);
            }
        }
    }

    /** With an entry for every run, so that entries and runs have the same numbers. */
    static RunCounts inEveryRun(Runs runs, double[] weightsByRun) {
        return new RunCounts(runs, IntStream.range(0, runs.size()).toArray(), weightsByRun, 0, runs.size());
    }

    /** With an entry for every run. */
    static RunCounts sum(Runs runs, List<RunCounts> rows) {
        double[] sums = new double[runs.size()];
        rows.forEach(row -> row.addTo(sums, 1));
        return inEveryRun(runs, sums);
    }

    /** With an entry for every run. */
    RunCounts minus(RunCounts other) {
        double[] sums = new double[runs.size()];
        addTo(sums, 1);
        other.addTo(sums, -1);
        return inEveryRun(runs, sums);
    }

    Runs runs() {
        return runs;
    }

    int entryCount() {
        return to - from;
    }

    int run(int entry) {
        return runIds[from + entry];
    }

    double weight(int entry) {
        return weights[from + entry];
    }

    /** The number of equal samples that would be as precise. */
    double samples(int entry) {
        return weight(entry) * runs.get(run(entry)).samplesPerWeight();
    }

    double samplesBefore() {
        return samplesBefore;
    }

    double samplesAfter() {
        return samplesAfter;
    }

    double meanWeightBefore() {
        return weightBefore / runs.beforeCount();
    }

    double meanWeightAfter() {
        return weightAfter / runs.afterCount();
    }

    /** After over before. */
    double factor() {
        return meanWeightAfter() / meanWeightBefore();
    }

    void addTo(double[] weightsByRun, int sign) {
        for (int entry = 0; entry < entryCount(); entry++) {
            weightsByRun[run(entry)] += sign * weight(entry);
        }
    }
}
