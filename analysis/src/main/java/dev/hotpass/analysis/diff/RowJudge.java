package dev.hotpass.analysis.diff;

import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analyzer.compile.Quality;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.report.Diff;
import dev.hotpass.analyzer.report.FrameChange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Tells which rows of a comparison changed by more than noise. */
public final class RowJudge {
    /** The chance of any false alarm in a comparison. The families of rows share it out. */
    static final double RISK = 0.05;

    private RowJudge() {}

    /** @param unreadableCount the files that were passed over */
    public static Diff of(Runs runs, int unreadableCount, Optional<FrameChange> frames) {
        NoiseModel noise = new NoiseModel(runs);
        RunTable passes = runs.passes();
        // Bonferroni's correction, within each family of rows.
        double compilerLimit = 0.4 * RISK / (testableCount(runs, runs.phases, passes) + 1);
        double functionLimit = 0.2 * RISK / (testableCount(runs, runs.functions, runs.functionTotals) + 2);
        RunCounts all = runs.counts(RunSummary.Whole::total);
        RunCounts compileCounts = runs.counts(RunSummary.Whole::compile);
        CompileChange change = CompileChange.of(compileCounts, all, noise, compilerLimit, 0.1 * RISK);
        Diff.Row compile = rowOf(
                        "compile time", compileCounts, change.factor(), change.pValue(), change.isSignificant())
                .inconclusiveIf(change.isUnexplained());
        double totalP = runs.haveRepeats() ? NoiseModel.pValueOfTotals(all) : 1;
        Diff.Row total = rowOf("total", all, 1, totalP, totalP < 0.3 * RISK);
        // Where the bulk's own move is unexplained, so is that of every row which moved with it.
        boolean isBulkInDoubt = change.isUnexplained() || (change.isSignificant() && change.factor() == 1);
        List<Doubt> unlike = new ArrayList<>(Likeness.doubtsOf(runs, frames));
        OneSidedNames names = new OneSidedNames(runs, noise.machineFactor());
        // What loses the name of its own phase counts in whichever called it.
        List<Diff.Row> phaseRows = ranked(
                names.checked(judge(runs, runs.phases, noise, compilerLimit), phase -> true), noise, isBulkInDoubt);
        List<Diff.Row> passRows = ranked(
                names.checked(judge(runs, passes, noise, compilerLimit), FunctionKey::isNameless),
                noise,
                isBulkInDoubt);
        names.doubt().ifPresent(unlike::add);
        int incompleteCount = unreadableCount
                + (int) runs.stream().filter(RunSummary.Whole::isCutShort).count();
        return new Diff(
                runs.get(0).event(),
                runs.beforeCount(),
                runs.afterCount(),
                noise.machineFactor(),
                total.inconclusiveIf(!runs.haveRepeats() || CompileChange.isNotable(total.change() + 1)),
                compile,
                change.logError(),
                judge("suspected compile time", runs.counts(RunSummary.Whole::suspected), noise, functionLimit),
                judge(
                        "compiling on render and main threads",
                        runs.counts(RunSummary.Whole::felt),
                        noise,
                        functionLimit),
                incompleteCount,
                runs.stream()
                        .anyMatch(run -> run.compile().samples() > run.felt().samples()),
                runs.stream().mapToLong(run -> run.total().samples()).min().orElse(0),
                runs.stream().map(RunSummary.Whole::quality).reduce(Quality.NONE, Quality::plus),
                phaseRows,
                passRows,
                Set.copyOf(runs.recoveredPasses),
                ranked(
                        names.checked(judge(runs, runs.functions, noise, functionLimit), FunctionKey::isNameless),
                        noise,
                        isBulkInDoubt),
                ranked(
                        names.checked(judge(runs, runs.functionTotals, noise, functionLimit), FunctionKey::isNameless),
                        noise,
                        isBulkInDoubt),
                ProgramChanges.of(runs, noise.machineFactor()),
                frames.map(found -> unlike.isEmpty() && incompleteCount == 0 ? found : found.betweenUnlikeRuns()),
                RiseBound.of(compileCounts, all.minus(compileCounts)),
                riseOf(runs.counts(RunSummary.Whole::hidden)),
                riseOf(runs.counts(RunSummary.Whole::perhapsFelt)),
                unlike);
    }

    private static long riseOf(RunCounts row) {
        return Math.max(0, Math.round(row.meanWeightAfter() - row.meanWeightBefore()));
    }

    private static int testableCount(Runs runs, RunTable... tables) {
        int[] count = {0};
        for (RunTable table : tables) {
            table.forEachRow(runs, (name, row) -> count[0] += NoiseModel.isTestable(row) ? 1 : 0);
        }
        return count[0];
    }

    private static Diff.Row judge(String name, RunCounts counts, NoiseModel noise, double pLimit) {
        double pValue = NoiseModel.isTestable(counts) ? noise.pValue(counts) : 1;
        return rowOf(name, counts, noise.machineFactor(), pValue, pValue < pLimit);
    }

    private static List<Diff.Row> judge(Runs runs, RunTable table, NoiseModel noise, double pLimit) {
        List<Diff.Row> rows = new ArrayList<>();
        table.forEachRow(runs, (name, rowCounts) -> rows.add(judge(name, rowCounts, noise, pLimit)));
        return rows;
    }

    private static List<Diff.Row> ranked(List<Diff.Row> judged, NoiseModel noise, boolean isBulkInDoubt) {
        List<Diff.Row> rows = new ArrayList<>(judged);
        rows.replaceAll(row -> row.inconclusiveIf(isBulkInDoubt && CompileChange.isNotable(row.rawChange() + 1)));
        rows.sort(Comparator.comparing(Diff.Row::verdict)
                .thenComparingDouble(row -> row.verdict() == Diff.Verdict.SAME
                        ? (double) -Math.max(row.beforeWeight(), row.afterWeight())
                        : -Math.abs((double) row.afterWeight() - (double) row.beforeWeight() * noise.machineFactor()))
                .thenComparing(Diff.Row::name));
        return rows;
    }

    private static Diff.Row rowOf(
            String name, RunCounts counts, double machineFactor, double pValue, boolean isSignificant) {
        double before = counts.meanWeightBefore();
        double after = counts.meanWeightAfter();
        double change = before == 0 && after == 0 ? 0 : after / (before * machineFactor) - 1;
        double error = Math.hypot(
                (double) new Amount(Math.round(counts.samplesBefore()), Math.round(before)).weightError(),
                (double) new Amount(Math.round(counts.samplesAfter()), Math.round(after)).weightError());
        Diff.Verdict verdict =
                !isSignificant ? Diff.Verdict.SAME : change > 0 ? Diff.Verdict.SLOWER : Diff.Verdict.FASTER;
        return new Diff.Row(
                name,
                Math.round(before),
                Math.round(after),
                Math.round(error),
                change,
                pValue,
                verdict,
                !NoiseModel.isTestable(counts) && before + after > 0);
    }
}
