package dev.hotpass.analysis.diff;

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
    // The chances of a false alarm add up to 5% a comparison.
    private static final double COMPILER_RISK = 0.02;
    private static final double FUNCTION_RISK = 0.01;
    private static final double RAW_COMPILE_RISK = 0.005;
    private static final double TOTAL_RISK = 0.015;

    private RowJudge() {}

    /** @param unreadableCount the files that were passed over */
    public static Diff of(Runs runs, int unreadableCount, Optional<FrameChange> frames) {
        NoiseModel noise = new NoiseModel(runs);
        // Bonferroni's correction, within each family of rows.
        double compilerLimit = COMPILER_RISK / (testableCount(runs, runs.phases, runs.passes) + 1);
        double functionLimit = FUNCTION_RISK / (testableCount(runs, runs.functions, runs.functionTotals) + 2);
        RunCounts all = runs.counts(RunSummary.Whole::total);
        RunCounts compileCounts = runs.counts(RunSummary.Whole::compile);
        CompileChange change = CompileChange.of(compileCounts, all, noise, compilerLimit, RAW_COMPILE_RISK);
        Diff.Row compile = rowOf(
                        "compile time", compileCounts, change.factor(), change.pValue(), change.isSignificant())
                .inconclusiveIf(change.isUnexplained());
        double totalP = runs.haveRepeats() ? NoiseModel.pValueOfTotals(all) : 1;
        Diff.Row total = rowOf("total", all, 1, totalP, totalP < TOTAL_RISK);
        // Where the bulk's own move is unexplained, so is that of every row which moved with it.
        boolean isBulkInDoubt = change.isUnexplained() || (change.isSignificant() && change.factor() == 1);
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
                unreadableCount
                        + (int) runs.stream()
                                .filter(RunSummary.Whole::isCutShort)
                                .count(),
                runs.stream()
                        .anyMatch(run -> run.compile().samples() > run.felt().samples()),
                runs.stream().mapToLong(run -> run.total().samples()).min().orElse(0),
                runs.stream().map(RunSummary.Whole::quality).reduce(Quality.NONE, Quality::plus),
                judge(runs, runs.phases, noise, compilerLimit, isBulkInDoubt),
                judge(runs, runs.passes, noise, compilerLimit, isBulkInDoubt),
                Set.copyOf(runs.recoveredPasses),
                judge(runs, runs.functions, noise, functionLimit, isBulkInDoubt),
                judge(runs, runs.functionTotals, noise, functionLimit, isBulkInDoubt),
                ProgramChanges.of(runs, noise.machineFactor()),
                frames);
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

    private static List<Diff.Row> judge(
            Runs runs, RunTable table, NoiseModel noise, double pLimit, boolean isBulkInDoubt) {
        List<Diff.Row> rows = new ArrayList<>();
        table.forEachRow(runs, (name, rowCounts) -> {
            Diff.Row row = judge(name, rowCounts, noise, pLimit);
            rows.add(row.inconclusiveIf(isBulkInDoubt && CompileChange.isNotable(row.rawChange() + 1)));
        });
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
