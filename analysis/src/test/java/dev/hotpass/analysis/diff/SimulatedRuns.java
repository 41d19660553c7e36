package dev.hotpass.analysis.diff;

import dev.hotpass.analyzer.compile.Quality;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.report.Diff;
import dev.hotpass.model.run.RunFacts;
import dev.hotpass.model.sums.Tally;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Runs of a compiler, given by their totals. Statistics need more of them than a {@code Play} makes quickly. */
final class SimulatedRuns {
    private SimulatedRuns() {}

    /** Each sample weighs 1,000. */
    static RunSummary of(Tally<String> passes, Amount outsidePasses, List<RunSummary.FunctionRow> functions) {
        Amount all = passes.sum().plus(outsidePasses);
        Tally<String> phases = new Tally<>();
        phases.add("LLVM other", all);
        Tally<String> outside = new Tally<>();
        outside.add("LLVM other", outsidePasses);
        RunSummary.Whole whole = new RunSummary.Whole(
                Event.named("cpu-clock"),
                all,
                all,
                Amount.ZERO,
                all,
                Amount.ZERO,
                Amount.ZERO,
                Amount.ZERO,
                false,
                RunFacts.Cache.UNKNOWN,
                0,
                0,
                0.001,
                Quality.NONE,
                false,
                Map.of());
        return new RunSummary(whole, phases, outside, passes, Set.of(), Map.of(), functions);
    }

    static Diff diffOf(List<RunSummary> before, List<RunSummary> after) {
        Runs runs = new Runs();
        before.forEach(run -> runs.add(run, true));
        after.forEach(run -> runs.add(run, false));
        return RowJudge.of(runs, 0, Optional.empty());
    }
}
