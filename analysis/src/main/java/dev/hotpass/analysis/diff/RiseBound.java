package dev.hotpass.analysis.diff;

import dev.hotpass.analysis.statistics.Student;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The most by which compile time can have risen, for all that the noise allows. More runs only ever narrow it. */
final class RiseBound {
    /** The standard normal's one-sided 95% point. */
    private static final double Z_ONE_SIDED = 1.645;

    /** How far compile time strays against other work between identical runs, as a share. */
    private static final double USUAL_WOBBLE = 0.03;

    private RiseBound() {}

    /**
     * As a share of the time before.
     *
     * @param other all that is not compile time; each has an entry for every run
     */
    static double of(RunCounts compile, RunCounts other) {
        if (compile.meanWeightAfter() == 0 || compile.meanWeightBefore() == 0) {
            return compile.meanWeightAfter() == 0 ? 0 : Double.POSITIVE_INFINITY;
        }
        Runs runs = compile.runs();
        double change = Math.log(compile.factor());
        double counting = countingVariance(compile);
        // Two runs that differ by the usual factor of a machine lie two standard deviations apart.
        double bound = change
                + halfWidth(
                        runs,
                        run -> Math.log1p(compile.weight(run)),
                        counting,
                        counting + Math.pow(Math.log(NoiseModel.USUAL_MACHINE_FACTOR) / 2, 2));
        if (Math.min(other.samplesBefore(), other.samplesAfter()) >= NoiseModel.MIN_STEADY_SAMPLES) {
            // Other work shows how fast the machine was, but may have grown itself. So it can blame, and never excuse.
            // A timer counts each of its stretches to within one sample, which leaves a quarter of the variance of
            // chance.
            double both = counting + countingVariance(other) / 4;
            bound = Math.min(
                    bound,
                    change
                            - Math.min(0, Math.log(other.factor()))
                            + halfWidth(
                                    runs,
                                    run -> Math.log1p(compile.weight(run)) - Math.log1p(other.weight(run)),
                                    both,
                                    Math.max(both, USUAL_WOBBLE * USUAL_WOBBLE)));
        }
        return Math.expm1(bound);
    }

    /** Of the logarithm of one run's weight. */
    private static double countingVariance(RunCounts row) {
        return row.runs().size() / Math.max(1, row.samplesBefore() + row.samplesAfter());
    }

    /**
     * Of the one-sided 95% interval around the difference of the sides' means. Few runs say little of their own spread, so that is
     * never taken for worse than they show and than is usual.
     */
    private static double halfWidth(Runs runs, IntToDoubleFunction values, double leastVariance, double usualVariance) {
        int freedom = runs.size() - 2;
        double variance = (squares(values, 0, runs.beforeCount()) + squares(values, runs.beforeCount(), runs.size()))
                / Math.max(1, freedom);
        double width = Z_ONE_SIDED * Math.sqrt(Math.max(variance, usualVariance));
        if (freedom > 0) {
            width = Math.min(width, Student.quantile(0.1, freedom) * Math.sqrt(Math.max(variance, leastVariance)));
        }
        return width * Math.sqrt(1.0 / runs.beforeCount() + 1.0 / runs.afterCount());
    }

    private static double squares(IntToDoubleFunction values, int from, int to) {
        double mean = IntStream.range(from, to).mapToDouble(values).average().orElse(0);
        return IntStream.range(from, to)
                .mapToDouble(values)
                .map(value -> (value - mean) * (value - mean))
                .sum();
    }
}
