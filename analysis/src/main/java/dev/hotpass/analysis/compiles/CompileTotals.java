package dev.hotpass.analysis.compiles;

import dev.hotpass.analysis.CompileAnalysis;
import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.Stall;
import dev.hotpass.analysis.SuggestedRule;
import dev.hotpass.analysis.passes.PassTotals;
import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.CompileOptions;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.compile.Wait;
import dev.hotpass.analyzer.model.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gathers the compiles of captures that come one at a time, and judges them against a budget. */
public final class CompileTotals {
    /** Without a budget, what could hide a compile of one frame at 60 Hz is a doubt. */
    private static final long FRAME_NANOS = 16_666_667;

    private final CompileOptions options;
    private final PassTotals passes = new PassTotals();
    private final List<Compiles.Origin> captures = new ArrayList<>();
    private final List<Compile> rows = new ArrayList<>();
    private final List<Compile> suspected = new ArrayList<>();
    private final List<Wait> waits = new ArrayList<>();
    private final List<String> doubts = new ArrayList<>();
    private List<String> suggestedRule = List.of();
    private boolean hasSamples;

    public CompileTotals(CompileOptions options) {
        this.options = options;
    }

    /** @param addsUp false for a capture of another event, which has its rows and is judged, but is in no total */
    public void add(String name, SelectedAnalysis selected, boolean addsUp) {
        CompileAnalysis analysis = selected.whole();
        CompileRows found = new CompileRows(selected, options.app(), captures.size());
        captures.add(analysis.origin(name));
        List<Compile> certain = found.certain();
        List<Compile> ownSuspected = found.suspected();
        List<Stall> stalls = selected.stalls();
        rows.addAll(certain);
        suspected.addAll(ownSuspected);
        waits.addAll(found.waits(stalls));
        if (suggestedRule.isEmpty() && !ownSuspected.isEmpty()) {
            suggestedRule = SuggestedRule.of(analysis);
        }
        if (addsUp) {
            passes.add(selected);
        }
        if (analysis.hasSlicesAlone()) {
            certain.forEach(compile -> passes.addMeasured(compile.phase(), compile.amount()));
            if (certain.isEmpty()) {
                doubts.add(
                        name
                                + " has no stack samples, and no slice that marks a compile. Record with the linux.perf data source and the atrace categories gfx and view, or name your engine's slices with --rules.");
            }
        }
        hasSamples |= selected.recording().samples().size() > 0 || analysis.hasSlicesAlone() || !certain.isEmpty();
        doubts.addAll(
                HiddenCompiles.in(name, selected, stalls, options.budgetNanos().orElse(FRAME_NANOS)));
    }

    /** A capture without times has passes, and no single compiles. */
    public void addUntimed(SelectedAnalysis selected) {
        passes.add(selected);
    }

    /** Looks at an event that the report leaves out, for what would break the budget. */
    public void checkLeftOutEvent(String name, SelectedAnalysis selected) {
        for (Compile compile : new CompileRows(selected, null, 0).certain()) {
            if (compile.wallNanos() > options.budgetNanos().orElse(Long.MAX_VALUE)) {
                doubts.add("The event " + compile.event().name() + " of " + name
                        + " was left out, and shows a compile over budget. Choose it with --event.");
                return;
            }
        }
    }

    /** Gives a reason why the gate cannot pass, as a sentence. */
    public void doubt(String sentence) {
        doubts.add(sentence);
    }

    public Compiles result() {
        if (options.budgetNanos().isPresent() && !hasSamples && waits.isEmpty()) {
            throw new InputException(
                    "--budget: there are no samples to judge. Check the filters; hotpass info says what is there.");
        }
        Compiles ungated = result(Optional.empty());
        return options.budgetNanos().isEmpty()
                ? ungated
                : result(Optional.of(Gate.of(ungated.overBudgetCount() > 0, doubts)));
    }

    private Compiles result(Optional<Gate> gate) {
        return new Compiles(
                passes.result(0),
                List.copyOf(captures),
                List.copyOf(rows),
                List.copyOf(suspected),
                List.copyOf(waits),
                suggestedRule,
                options.budgetNanos(),
                doubts.stream().distinct().toList(),
                gate);
    }
}
