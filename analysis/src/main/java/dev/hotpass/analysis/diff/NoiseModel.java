package dev.hotpass.analysis.diff;

import dev.hotpass.analysis.statistics.Student;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.numbers.gamma.Erfc;

/**
 * Tells a row's change from noise. A slow machine stretches everything alike, so a row is judged against a baseline:
 * the parts of the recording that moved together. docs/diff.md has the method.
 */
final class NoiseModel {
    /** Caches and clock speed move one pass against another by about this share between identical runs. */
    private static final double MIN_WOBBLE = 0.04;

    /** How many degrees of freedom the pooled wobble is worth, beside a row's own repeats. */
    private static final int POOLED_FREEDOM = 20;

    /** Three standard deviations, squared. */
    private static final double OUTLIER_STATISTIC = 9;

    /** Each costs a pass over all parts. With more, the bulk itself has moved. */
    private static final int MAX_OUTLIERS = 200;

    /** Identical runs on a shared machine differ by up to about this factor. */
    static final double USUAL_MACHINE_FACTOR = 1.3;

    /** Work shows how fast the machine was only if it has this many samples on each side: its own error is then under 30%. */
    static final int MIN_STEADY_SAMPLES = 50;

    /** Less of a recording than this keeps its time by chance. */
    private static final double MIN_STEADY_SHARE = 0.05;

    /** Fewer can never be significant, so such rows are not tested, and do not count against the others. */
    static final int MIN_SAMPLES = 10;

    private final Runs runs;
    private final int repeatFreedom;
    private double wobbleSquared;
    private boolean isMachineInDoubt;

    /** It has an entry for every run, and is settled once the constructor ends. */
    private RunCounts baseline;

    NoiseModel(Runs runs) {
        this.runs = runs;
        repeatFreedom = runs.size() - 2;
        List<RunCounts> parts = partsWithSmallOnesPooled(runs);
        List<RunCounts> inBaseline = new ArrayList<>(parts);
        // What is new or gone says nothing about the machine.
        inBaseline.removeIf(part -> part.samplesBefore() == 0 || part.samplesAfter() == 0);
        baseline = RunCounts.sum(runs, inBaseline);
        wobbleSquared = Math.max(MIN_WOBBLE * MIN_WOBBLE, pooledWobbleSquared(inBaseline));
        for (int count = 0; count < MAX_OUTLIERS && removeOutlier(inBaseline); count++) {
            // Each round takes the part that disagrees most out of the baseline.
        }
        if (inBaseline.isEmpty()) {
            baseline = RunCounts.sum(runs, parts);
        } else if (Math.abs(Math.log(machineFactor())) > Math.log(USUAL_MACHINE_FACTOR)) {
            preferSteadyParts(parts, inBaseline);
        }
        if (!runs.haveRepeats()) {
            checkAgainstTotals(RunCounts.sum(runs, parts));
        }
    }

    /**
     * A busy machine slows some work and spares other work, which may then pass for the baseline. The signs are a
     * baseline that sped up while the total slowed, or one that compiles and other work both fell behind. Single runs
     * have no other measure of such noise, so the disagreement itself is taken for it.
     */
    private void checkAgainstTotals(RunCounts all) {
        RunCounts compile = runs.counts(RunSummary.Whole::compile);
        RunCounts other = all.minus(compile);
        double factor = machineFactor();
        boolean isContrary = isNotableRise(1 / factor) && isNotableRise(all.factor());
        boolean isOutrun = Stream.of(compile, other)
                .allMatch(work -> Math.min(work.samplesBefore(), work.samplesAfter()) >= MIN_STEADY_SAMPLES
                        && isNotableRise(work.factor() / factor));
        if (isContrary || isOutrun) {
            isMachineInDoubt = true;
            baseline = all;
            wobbleSquared += Math.pow(Math.log(all.factor() / factor) / 2, 2);
        }
    }

    private static boolean isNotableRise(double factor) {
        return factor > 1 + CompileChange.NOTABLE_CHANGE;
    }

    /** Whether the parts of single runs disagree on how fast the machine was. */
    boolean isMachineInDoubt() {
        return isMachineInDoubt;
    }

    /** Parts that are too small to be tested are pooled with others of their kind. The rest are in order of name. */
    private static List<RunCounts> partsWithSmallOnesPooled(Runs runs) {
        List<RunCounts> parts = new ArrayList<>();
        List<RunCounts> pools = new ArrayList<>();
        for (RunTable kind : runs.parts()) {
            Map<String, RunCounts> testable = new TreeMap<>();
            double[] pooledWeights = new double[runs.size()];
            kind.forEachRow(runs, (name, part) -> {
                if (isTestable(part)) {
                    testable.put(name, part);
                } else {
                    part.addTo(pooledWeights, 1);
                }
            });
            parts.addAll(testable.values());
            pools.add(RunCounts.inEveryRun(runs, pooledWeights));
        }
        parts.addAll(pools);
        return parts;
    }

    /**
     * Where the bulk moved a lot and the rest kept its time, the bulk is what changed, as when twice as many shaders
     * are compiled. A slower machine would need the rest to have sped up by just as much.
     */
    private void preferSteadyParts(List<RunCounts> parts, List<RunCounts> inBaseline) {
        List<RunCounts> steadyParts = new ArrayList<>();
        Set<RunCounts> bulk = Collections.newSetFromMap(new IdentityHashMap<>());
        bulk.addAll(inBaseline);
        for (RunCounts part : parts) {
            double logChange = Math.abs(Math.log(part.meanWeightAfter() / part.meanWeightBefore()));
            double noise = 2 * Math.sqrt(1 / part.samplesBefore() + 1 / part.samplesAfter()) + MIN_WOBBLE;
            if (!bulk.contains(part) && Double.isFinite(logChange) && logChange < noise) {
                steadyParts.add(part);
            }
        }
        RunCounts steady = RunCounts.sum(runs, steadyParts);
        double samples = Math.min(steady.samplesBefore(), steady.samplesAfter());
        if (samples >= MIN_STEADY_SAMPLES
                && samples >= MIN_STEADY_SHARE * Math.min(baseline.samplesBefore(), baseline.samplesAfter())) {
            baseline = steady;
        }
    }

    static boolean isTestable(RunCounts row) {
        return row.samplesBefore() + row.samplesAfter() >= MIN_SAMPLES;
    }

    /** After over before, for what did not change by itself. */
    double machineFactor() {
        return baseline.meanWeightBefore() > 0 && baseline.meanWeightAfter() > 0
                ? baseline.meanWeightAfter() / baseline.meanWeightBefore()
                : 1;
    }

    /** Two-sided. The baseline may hold the row itself, which only makes the test more cautious. */
    double pValue(RunCounts row) {
        double statistic = statistic(row, baseline.samplesBefore(), baseline.samplesAfter());
        return repeatFreedom == 0
                ? Erfc.value(Math.sqrt(statistic / 2))
                : Student.tail(statistic, POOLED_FREEDOM + repeatFreedom);
    }

    /**
     * Welch's test on the logarithms of the runs' totals, never taking them for steadier than sampling allows.
     *
     * @param totals with an entry for every run
     */
    static double pValueOfTotals(RunCounts totals) {
        Runs runs = totals.runs();
        double[] before = logMeanAndVariance(totals, 0, runs.beforeCount());
        double[] after = logMeanAndVariance(totals, runs.beforeCount(), runs.size());
        double variance = before[1] + after[1];
        double freedom = variance
                * variance
                / (before[1] * before[1] / (runs.beforeCount() - 1) + after[1] * after[1] / (runs.afterCount() - 1));
        return Student.tail((after[0] - before[0]) * (after[0] - before[0]) / variance, freedom);
    }

    /** The standard error of the logarithm of after over before: by the runs' spread, or by sampling alone where a side has one run. */
    static double logErrorOfTotals(RunCounts totals) {
        Runs runs = totals.runs();
        if (!runs.haveRepeats()) {
            return Math.sqrt(1 / Math.max(1, totals.samplesBefore()) + 1 / Math.max(1, totals.samplesAfter()));
        }
        return Math.sqrt(logMeanAndVariance(totals, 0, runs.beforeCount())[1]
                + logMeanAndVariance(totals, runs.beforeCount(), runs.size())[1]);
    }

    private static double[] logMeanAndVariance(RunCounts totals, int from, int to) {
        int runs = to - from;
        double mean = 0;
        double samples = 0;
        for (int run = from; run < to; run++) {
            mean += Math.log1p(totals.weight(run)) / runs;
            samples += totals.samples(run);
        }
        double squares = 0;
        for (int run = from; run < to; run++) {
            squares += Math.pow(Math.log1p(totals.weight(run)) - mean, 2);
        }
        return new double[] {mean, Math.max(squares / (runs - 1) / runs, 1 / Math.max(1, samples))};
    }

    /** The likelihood-ratio statistic of the two-by-two table, over how much noisier than counting the row is. */
    private double statistic(RunCounts row, double otherBefore, double otherAfter) {
        double before = row.samplesBefore();
        double after = row.samplesAfter();
        double all = before + after + otherBefore + otherAfter;
        if (otherBefore + otherAfter < 1 || before + otherBefore <= 0 || after + otherAfter <= 0) {
            return 0;
        }
        double shareBefore = (before + otherBefore) / all;
        double deviance = deviance(before, after, shareBefore) + deviance(otherBefore, otherAfter, shareBefore);

        double countingVariance = 1 / ((before + after) * shareBefore * (1 - shareBefore));
        double dispersion = 1 + wobbleSquared * (1.0 / runs.beforeCount() + 1.0 / runs.afterCount()) / countingVariance;
        if (repeatFreedom > 0) {
            dispersion = Math.max(
                    dispersion,
                    (POOLED_FREEDOM * dispersion + pearsonWithinSides(row)) / (POOLED_FREEDOM + repeatFreedom));
        }
        return Math.max(0, deviance) / dispersion;
    }

    private static double deviance(double before, double after, double shareBefore) {
        double count = before + after;
        return 2
                * ((before > 0 ? before * Math.log(before / (count * shareBefore)) : 0)
                        + (after > 0 ? after * Math.log(after / (count * (1 - shareBefore))) : 0));
    }

    /** How far the row's share strays between repeated runs; about {@link #repeatFreedom} for counting noise alone. */
    private double pearsonWithinSides(RunCounts row) {
        double shareBefore = baseline.samplesBefore() > 0 ? row.samplesBefore() / baseline.samplesBefore() : 0;
        double shareAfter = baseline.samplesAfter() > 0 ? row.samplesAfter() / baseline.samplesAfter() : 0;
        // A run without the row adds just what was expected of it. So start from that for all, and visit only the
        // others.
        double sum = shareBefore * baseline.samplesBefore() + shareAfter * baseline.samplesAfter();
        for (int entry = 0; entry < row.entryCount(); entry++) {
            int run = row.run(entry);
            double expected = baseline.samples(run) * (runs.isBefore(run) ? shareBefore : shareAfter);
            sum += expected > 0 ? Math.pow(row.samples(entry) - expected, 2) / expected - expected : 0;
        }
        return Math.max(0, sum);
    }

    /** The method of moments: a part's Pearson statistic exceeds its freedom by the wobble squared times its samples. */
    private double pooledWobbleSquared(List<RunCounts> parts) {
        double excess = 0;
        double exposure = 0;
        for (RunCounts part : repeatFreedom == 0 ? List.<RunCounts>of() : parts) {
            excess += pearsonWithinSides(part) - repeatFreedom;
            exposure += (part.samplesBefore() + part.samplesAfter()) / runs.size() * repeatFreedom;
        }
        return exposure == 0 ? 0 : excess / exposure;
    }

    /** Of two parts that disagree only with each other, the one whose time changed more is the outlier. */
    private boolean removeOutlier(List<RunCounts> parts) {
        int outlier = -1;
        // Below every score: a part that kept its time exactly scores 0, and may be the only one that disagrees.
        double worst = -1;
        for (int i = 0; i < parts.size(); i++) {
            RunCounts part = parts.get(i);
            double otherBefore = Math.max(0, baseline.samplesBefore() - part.samplesBefore());
            double otherAfter = Math.max(0, baseline.samplesAfter() - part.samplesAfter());
            double statistic = statistic(part, otherBefore, otherAfter);
            double score = Math.sqrt(statistic)
                    * Math.abs(Math.log((part.meanWeightAfter() + 1) / (part.meanWeightBefore() + 1)));
            if (statistic > OUTLIER_STATISTIC
                    && score > worst
                    && otherBefore >= MIN_SAMPLES
                    && otherAfter >= MIN_SAMPLES) {
                outlier = i;
                worst = score;
            }
        }
        if (outlier >= 0) {
            baseline = baseline.minus(parts.remove(outlier));
        }
        return outlier >= 0;
    }
}
