package dev.hotpass.analysis.bench;

import dev.hotpass.analysis.statistics.Student;
import dev.hotpass.analyzer.report.Diff;
import dev.hotpass.model.run.BenchTimes;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * By how much one command takes longer than another, from runs that met the same noise.
 *
 * @param change as a share of the first one's time
 * @param standardError infinite where the runs are too few to show their spread
 * @param freedom that of the standard error
 */
public record PairedChange(double beforeNanos, double afterNanos, double change, double standardError, double freedom) {
    /** The chance of a false alarm, and of an error that does not hold the truth. */
    public static final double RISK = 0.05;

    /** Two recordings of one program differ by about this much however long they run, as a standard error. */
    private static final double STEADY_ERROR = 0.0007;

    /** The times of the two commands on one file, run by run. */
    record Pairs(LongList beforeNanos, LongList afterNanos) {
        static Pairs empty() {
            return new Pairs(new LongArrayList(), new LongArrayList());
        }

        int size() {
            return Math.min(beforeNanos.size(), afterNanos.size());
        }

        /** Times in whole milliseconds can agree by rounding alone, so their spread is never taken for less than rounding gives. */
        double roundingVariance() {
            return LongStream.concat(beforeNanos.longStream(), afterNanos.longStream())
                            .allMatch(nanos -> nanos % 1_000_000 == 0)
                    ? 2 * 1e6 * 1e6 / 12
                    : 0;
        }
    }

    /** For each file, also those that never ran. */
    static List<Pairs> pairsOf(BenchTimes times, int before, int after) {
        List<Pairs> byFile =
                Stream.generate(Pairs::empty).limit(times.jobsPerRound()).toList();
        for (BenchTimes.Job job : times.jobs()) {
            byFile.get(job.file()).beforeNanos.add((long) job.cpuNanos().get(before));
            byFile.get(job.file()).afterNanos.add((long) job.cpuNanos().get(after));
        }
        return byFile;
    }

    public static PairedChange of(BenchTimes times, int before, int after) {
        return of(pairsOf(times, before, after));
    }

    /** Each file counts once, with the mean of its runs. The error comes from how a file's own runs differ, so files may change by different amounts. */
    static PairedChange of(List<Pairs> files) {
        double before =
                files.stream().mapToDouble(file -> meanOf(file.beforeNanos)).sum();
        double after =
                files.stream().mapToDouble(file -> meanOf(file.afterNanos)).sum();
        double ratio = before == 0 ? (after == 0 ? 1 : Double.POSITIVE_INFINITY) : after / before;
        double variance = 0;
        double squaresOverFreedom = 0;
        for (Pairs file : files) {
            int count = file.size();
            if (count < 2 && file.beforeNanos.size() + file.afterNanos.size() > 0) {
                return new PairedChange(before, after, ratio - 1, Double.POSITIVE_INFINITY, 1);
            } else if (count > 0 && before > 0) {
                double ownRatio = meanOf(file.afterNanos) / Math.max(1, meanOf(file.beforeNanos));
                double own = IntStream.range(0, count)
                                .mapToDouble(run -> Math.pow(
                                        (double) file.afterNanos.getLong(run)
                                                - ownRatio * (double) file.beforeNanos.getLong(run),
                                        2))
                                .sum()
                        / (count - 1);
                own = Math.max(own, file.roundingVariance()) / count;
                variance += own;
                squaresOverFreedom += own * own / (count + 1);
            }
        }
        // Satterthwaite's freedom, freed of the bias that few runs a file would give it.
        double freedom = variance == 0
                ? files.stream().mapToInt(file -> Math.max(0, file.size() - 1)).sum()
                : variance * variance / squaresOverFreedom - 2;
        return new PairedChange(
                before,
                after,
                ratio - 1,
                before == 0 ? Double.POSITIVE_INFINITY : Math.sqrt(variance) / before,
                Math.max(1, freedom));
    }

    private static double meanOf(LongList nanos) {
        return nanos.longStream().average().orElse(0);
    }

    /** Half the width of the 95% interval. */
    public double error() {
        return errorAt(RISK);
    }

    private double errorAt(double risk) {
        return Math.hypot(Student.quantile(risk, freedom) * standardError, Student.quantile(risk, 1000) * STEADY_ERROR);
    }

    /** @param comparisonCount how many share the risk of a false alarm */
    Diff.Verdict verdict(int comparisonCount) {
        return Math.abs(change) <= errorAt(RISK / Math.max(1, comparisonCount))
                ? Diff.Verdict.SAME
                : change > 0 ? Diff.Verdict.SLOWER : Diff.Verdict.FASTER;
    }

    double addedNanos() {
        return afterNanos - beforeNanos;
    }
}
