package dev.hotpass.analysis.compiles;

import dev.hotpass.analysis.CompileAnalysis;
import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.Stall;
import dev.hotpass.analysis.SuggestedRule;
import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analysis.gate.Gatekeeper;
import dev.hotpass.analysis.passes.OtherWork;
import dev.hotpass.analysis.passes.PassTotals;
import dev.hotpass.analysis.path.Piece;
import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.CompileOptions;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.compile.Wait;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.model.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gathers the compiles of captures that come one at a time, and judges them against a budget. */
public final class CompileTotals {

    private final CompileOptions options;
    private final PassTotals passes = new PassTotals();
    private final List<Compiles.Origin> captures = new ArrayList<>();
    private final List<Compile> rows = new ArrayList<>();
    private final List<Compile> suspected = new ArrayList<>();
    private final List<Wait> waits = new ArrayList<>();
    private final List<Doubt> doubts = new ArrayList<>();
    private long certainNanos;
    private long possibleNanos;
    private List<String> suggestedRule = List.of();
    private boolean hasSamples;

    public CompileTotals(CompileOptions options) {
        this.options = options;
    }

    /** @param addsUp false for a capture of another event, which has its rows and is judged, but is in no total */
    public int[] add(String name, SelectedAnalysis selected, boolean addsUp) {
        CompileAnalysis analysis = selected.whole();
        CompileRows found = new CompileRows(selected, options.app(), captures.size());
        captures.add(analysis.origin(name));
        List<Compile> certain = found.certain();
        List<Compile> ownSuspected = found.suspected();
        List<Stall> stalls = selected.stalls();
        rows.addAll(certain);
        suspected.addAll(ownSuspected);
        certain.forEach(compile -> certainNanos = Math.max(certainNanos, compile.wallNanos()));
        stalls.stream()
                .filter(found::isListed)
                .forEach(stall -> certainNanos = Math.max(certainNanos, Piece.certainNanos(stall.pieces())));
        waits.addAll(found.waits(stalls));
        if (suggestedRule.isEmpty() && !ownSuspected.isEmpty()) {
            suggestedRule = SuggestedRule.of(analysis);
        }
        int[] workNodes = addsUp ? passes.add(selected) : new int[0];
        if (analysis.hasSlicesAlone()) {
            certain.forEach(compile -> passes.addMeasured(compile.phase(), compile.amount()));
            if (certain.isEmpty()) {
                doubts.add(Doubt.Kind.NOTHING_MARKED.about(name));
            }
        }
        hasSamples |= selected.recording().samples().size() > 0 || analysis.hasSlicesAlone() || !certain.isEmpty();
        // Without a budget, what could hide a compile as long as a frame is a doubt.
        HiddenCompiles hidden = new HiddenCompiles(
                name, selected, stalls, options.budgetNanos().orElse(FrameOptions.DEFAULT.frameNanos()));
        possibleNanos = Math.max(possibleNanos, hidden.longestNanos());
        doubts.addAll(hidden.doubts());
        return workNodes;
    }

    /** The rows of other work. It takes the nodes that adding a capture returns, as {@link PassTotals#add} has them. */
    public OtherWork.Cut workCut() {
        return passes.workCut();
    }

    /** A capture without times has passes, and no single compiles. */
    public int[] addUntimed(SelectedAnalysis selected) {
        return passes.add(selected);
    }

    /** Looks at an event that the report leaves out, for what would break the budget. */
    public void checkLeftOutEvent(String name, SelectedAnalysis selected) {
        for (Compile compile : new CompileRows(selected, null, 0).certain()) {
            if (compile.wallNanos() > options.budgetNanos().orElse(Long.MAX_VALUE)) {
                doubts.add(Doubt.Kind.EVENT_LEFT_OUT.about(compile.event().name() + " of " + name));
                return;
            }
        }
    }

    /** Gives a reason why the gate cannot pass. */
    public void doubt(Doubt doubt) {
        doubts.add(doubt);
    }

    public Compiles result() {
        if (options.budgetNanos().isPresent() && !hasSamples && waits.isEmpty()) {
            throw new InputException(
                    "--budget: there are no samples to judge. Check the filters; hotpass info says what is there.");
        }

        Optional<Gate> gate = options.budgetNanos().stream()
                .mapToObj(budget ->
                        Gatekeeper.judge((double) certainNanos, (double) possibleNanos, doubts, (double) budget))
                .findFirst();
        return new Compiles(
                passes.result(0),
                List.copyOf(captures),
                List.copyOf(rows),
                List.copyOf(suspected),
                List.copyOf(waits),
                suggestedRule,
                options.budgetNanos(),
                List.copyOf(doubts),
                gate);
    }
}
