package dev.hotpass.analysis.passes;

import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.context.Contexts;
import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.compile.Phase;
import dev.hotpass.analyzer.compile.Quality;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.Unit;
import dev.hotpass.model.sums.Amounts;
import dev.hotpass.model.sums.SelfAndTotal;
import dev.hotpass.model.sums.Tally;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Adds captures up by the names of their phases and passes. It keeps one number a pass for each capture. */
public final class PassTotals {
    private static final class Pass {
        final Tally<Phase> byPhase = new Tally<>();
        final LongArrayList selfWeights = new LongArrayList();
        Amount self = Amount.ZERO;
        Amount total = Amount.ZERO;
        boolean isRecovered;
    }

    private final Tally<Phase> phases = new Tally<>();
    private final Tally<Phase> outsidePasses = new Tally<>();
    private final Map<String, Pass> passes = new TreeMap<>();
    private final UnnamedPasses unnamedPasses = new UnnamedPasses();
    private final OtherWork work = new OtherWork();
    private boolean mayBuildShaders;
    private Event event = Event.SAMPLES;
    private int captureCount;
    private Amount total = Amount.ZERO;
    private Amount cacheLoads = Amount.ZERO;
    private Quality quality = Quality.NONE;

    public static Passes of(SelectedAnalysis analysis) {
        PassTotals totals = new PassTotals();
        totals.add(analysis);
        return totals.result(0);
    }

    /** Returns, for each selected sample outside passes, its node for {@link #workCut}; and zero for any other. */
    public int[] add(SelectedAnalysis analysis) {
        mayBuildShaders |= analysis.whole().contexts().mayBuildShaders();
        event = total.samples() == 0 ? analysis.recording().event() : event;
        captureCount++;
        total = total.plus(analysis.recording().total());
        quality = quality.plus(analysis.quality());
        cacheLoads = cacheLoads.plus(analysis.cacheLoads());

        Contexts contexts = analysis.contexts();
        Amounts byContext = analysis.byContext();
        for (int context = 1; context < contexts.size(); context++) {
            if (byContext.samples(context) > 0) {
                Phase phase = contexts.phases().get(contexts.phaseId(context));
                phases.add(phase, byContext.get(context));
                int pass = contexts.passId(context);
                (pass == Contexts.ABSENT
                                ? outsidePasses
                                : passNamed(contexts.passes().get(pass)).byPhase)
                        .add(phase, byContext.get(context));
            }
        }
        addPasses(contexts, byContext);
        return addWork(analysis);
    }

    /** The rows of the time outside passes, in all the captures so far. */
    public OtherWork.Cut workCut() {
        return work.cut(phases.sum());
    }

    private int[] addWork(SelectedAnalysis analysis) {
        Contexts contexts = analysis.contexts();
        Map<Integer, Passes.UnnamedPass> unnamedByRow = unnamedPasses.add(analysis);
        OtherWork.Capture capture = work.of(analysis);
        int[] rows = analysis.wholeRows();
        int[] nodes = new int[rows.length];
        for (int i = 0; i < rows.length; i++) {
            int context = analysis.contextOf(i);
            if (context != Contexts.NONE && contexts.passId(context) == Contexts.ABSENT) {
                Passes.UnnamedPass pass = unnamedByRow.isEmpty() ? null : unnamedByRow.get(rows[i]);
                nodes[i] = pass == null
                        ? capture.nodeOf(rows[i])
                        : work.unnamedPass(
                                contexts.phases().get(contexts.phaseId(context)), pass.name(), pass.library());
                work.add(nodes[i], analysis.amountOf(rows[i]));
            }
        }
        return nodes;
    }

    /** Adds a compile that slices measured in a capture without samples, unless the captures count something else than time. */
    public void addMeasured(Phase phase, Amount amount) {
        event = total.samples() == 0 ? Compile.SLICES : event;
        if (event.unit() == Unit.NANOSECONDS) {
            total = total.plus(amount);
            phases.add(phase, amount);
            outsidePasses.add(phase, amount);
            work.add(work.rootOf(phase), amount);
            mayBuildShaders = true;
        }
    }

    private void addPasses(Contexts contexts, Amounts byContext) {
        SelfAndTotal byPass = contexts.byPass(byContext);
        for (int context = 1; context < contexts.size(); context++) {
            int id = contexts.passId(context);
            if (id != Contexts.ABSENT && byPass.total().samples(id) > 0) {
                // Gives a phase to a pass that only ever ran others.
                passNamed(contexts.passes().get(id))
                        .byPhase
                        .add(contexts.phases().get(contexts.phaseId(context)), Amount.ZERO);
            }
        }
        for (int id = 0; id < contexts.passes().size(); id++) {
            if (byPass.total().samples(id) > 0) {
                Pass pass = passNamed(contexts.passes().get(id));
                pass.self = pass.self.plus(byPass.self().get(id));
                pass.total = pass.total.plus(byPass.total().get(id));
                pass.isRecovered |= contexts.isRecovered(id);
                pass.selfWeights.add(byPass.self().weight(id));
            }
        }
    }

    /** @param unreadableCount the files that were passed over */
    public Passes result(int unreadableCount) {
        Tally<String> compilers = new Tally<>();
        List<Passes.PhaseRow> phaseRows = new ArrayList<>();
        for (Phase phase : phases.heaviestFirst()) {
            compilers.add(phase.compiler(), phases.get(phase));
        }
        List<Passes.CompilerRow> compilerRows = new ArrayList<>();
        for (String compiler : compilers.heaviestFirst()) {
            compilerRows.add(new Passes.CompilerRow(compiler, compilers.get(compiler)));
            for (Phase phase : phases.heaviestFirst()) {
                if (phase.compiler().equals(compiler)) {
                    phaseRows.add(new Passes.PhaseRow(phase, phases.get(phase), outsidePasses.get(phase)));
                }
            }
        }
        List<Passes.PassRow> passRows = new ArrayList<>();
        for (Map.Entry<String, Pass> entry : passes.entrySet()) {
            Pass pass = entry.getValue();
            long[] weights = Arrays.copyOf(pass.selfWeights.toLongArray(), captureCount);
            Arrays.sort(weights);
            long median = (weights[(captureCount - 1) / 2] + weights[captureCount / 2]) / 2;
            long nearestRank95 = weights[(captureCount * 95 + 99) / 100 - 1];
            passRows.add(new Passes.PassRow(
                    entry.getKey(),
                    pass.byPhase.heaviestFirst().get(0),
                    pass.self,
                    pass.total,
                    median,
                    nearestRank95,
                    pass.isRecovered));
        }
        passRows.sort((a, b) -> a.self().weight() != b.self().weight()
                ? Long.compare(b.self().weight(), a.self().weight())
                : Long.compare(b.total().weight(), a.total().weight()));
        return new Passes(
                event,
                captureCount,
                unreadableCount,
                total,
                phases.sum(),
                phases.sum().minus(outsidePasses.sum()),
                cacheLoads,
                compilerRows,
                phaseRows,
                passRows,
                workCut().rows(),
                unnamedPasses.ranked(),
                mayBuildShaders,
                quality);
    }

    private Pass passNamed(String name) {
        return passes.computeIfAbsent(name, unused -> new Pass());
    }
}
