package dev.hotpass.analysis.diff;

import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analyzer.report.Diff;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Where one side has far more time without names, a row that only the other has may have been there all along. */
final class OneSidedNames {
    /** How much more weight lacks names before than after. */
    private final double surplusBefore;
    /** Whether most of the compile time has names on one side alone, so that no row can be trusted. */
    private final boolean isWholesale;

    private int count;

    OneSidedNames(Runs runs, double machineFactor) {
        RunCounts nameless = runs.counts(RunSummary.Whole::nameless);
        RunCounts compile = runs.counts(RunSummary.Whole::compile);
        double shift = nameless.meanWeightBefore() / compile.meanWeightBefore()
                - nameless.meanWeightAfter() / compile.meanWeightAfter();
        // Its share also falls where named work is added, and its weight where the compiler got faster.
        double fall = nameless.meanWeightBefore() * machineFactor - nameless.meanWeightAfter();
        surplusBefore = shift * fall > 0 ? fall : 0;
        isWholesale = Math.abs(shift) > 0.5;
    }

    /**
     * The rows of one table, as inconclusive where names that only one side has can account for their change.
     *
     * @param holdsNameless tells by its name whether a row takes in the time that lacks one
     */
    List<Diff.Row> checked(List<Diff.Row> rows, Predicate<String> holdsNameless) {
        long movedWeight = rows.stream().mapToLong(this::movedWeightOf).sum();
        return rows.stream()
                .map(row -> {
                    long takenWeight = (long) Math.signum(surplusBefore) * (row.beforeWeight() - row.afterWeight());
                    boolean mayHaveTaken = holdsNameless.test(row.name())
                            && movedWeight > 0
                            && takenWeight > 0
                            && takenWeight - row.error() <= movedWeight;
                    return surplusBefore != 0
                                    && row.verdict() != Diff.Verdict.SAME
                                    && (isWholesale || movedWeightOf(row) > 0 || mayHaveTaken)
                            ? doubted(row)
                            : row;
                })
                .toList();
    }

    /** The weight of a row that only the side with more names has, if the other's nameless time can hold it; else zero. */
    private long movedWeightOf(Diff.Row row) {
        long oneSided = surplusBefore > 0
                ? (row.beforeWeight() == 0 ? row.afterWeight() : 0)
                : (row.afterWeight() == 0 ? row.beforeWeight() : 0);
        return oneSided - row.error() <= Math.abs(surplusBefore) ? oneSided : 0;
    }

    private Diff.Row doubted(Diff.Row row) {
        count++;
        return new Diff.Row(
                row.name(),
                row.beforeWeight(),
                row.afterWeight(),
                row.error(),
                row.change(),
                row.pValue(),
                Diff.Verdict.SAME,
                true);
    }

    /** Present if any row so far was put in doubt. */
    Optional<Doubt> doubt() {
        return count == 0
                ? Optional.empty()
                : Optional.of(Doubt.Kind.FEWER_NAMES.about(surplusBefore > 0 ? "before" : "after", count));
    }
}
