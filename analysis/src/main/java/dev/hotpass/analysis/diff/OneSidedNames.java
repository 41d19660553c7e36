package dev.hotpass.analysis.diff;

import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analyzer.report.Diff;
import java.util.Optional;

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

    /** The row, as inconclusive if the nameless time can account for its change. */
    Diff.Row checked(Diff.Row row) {
        long oneSided = surplusBefore > 0
                ? (row.beforeWeight() == 0 ? row.afterWeight() : 0)
                : (row.afterWeight() == 0 ? row.beforeWeight() : 0);
        boolean mayHaveMoved = isWholesale || (oneSided > 0 && oneSided - row.error() <= Math.abs(surplusBefore));
        if (surplusBefore == 0 || row.verdict() == Diff.Verdict.SAME || !mayHaveMoved) {
            return row;
        }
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
