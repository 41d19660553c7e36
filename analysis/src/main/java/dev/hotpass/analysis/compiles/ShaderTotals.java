package dev.hotpass.analysis.compiles;

import dev.hotpass.analysis.CallerChains;
import dev.hotpass.analysis.CompileAnalysis;
import dev.hotpass.analysis.DoubtFinder;
import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.context.Contexts;
import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analysis.frames.JudgedFrames;
import dev.hotpass.analysis.shaders.Build;
import dev.hotpass.analyzer.compile.CallPath;
import dev.hotpass.analyzer.compile.ProgramCost;
import dev.hotpass.analyzer.compile.Shaders;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.frames.JudgedFrame;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.text.TextPattern;
import dev.hotpass.model.Spans;
import dev.hotpass.model.run.ShaderProgram;
import dev.hotpass.model.sums.Tally;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Adds up one capture's builds by program. */
public final class ShaderTotals {
    private final SelectedAnalysis selected;
    private final CompileAnalysis analysis;
    private final CallerChains chains;
    private final Tally<ShaderProgram> stalls = new Tally<>();
    private final Map<ShaderProgram, List<Integer>> lateFrames = new HashMap<>();
    private final Map<ShaderProgram, List<ProgramCost>> lateCosts = new HashMap<>();

    private ShaderTotals(SelectedAnalysis selected, @Nullable TextPattern app) {
        this.selected = selected;
        analysis = selected.whole();
        chains = selected.callerChains(app);
    }

    public static Shaders of(
            String name, SelectedAnalysis selected, Optional<FrameReport> frames, @Nullable TextPattern app) {
        ShaderTotals totals = new ShaderTotals(selected, app);
        Map<ShaderProgram, List<Build>> byProgram = new LinkedHashMap<>();
        selected.builds()
                .forEach(build -> byProgram
                        .computeIfAbsent(build.program(), unused -> new ArrayList<>())
                        .add(build));
        List<Doubt> doubts = new ArrayList<>();
        if (frames.isPresent()) {
            Spans.Builder building = new Spans.Builder();
            selected.builds().forEach(build -> building.add(build.fromNanos(), build.toNanos()));
            JudgedFrames.during(frames.get(), building.build()).forEach(totals::addFrame);
            doubts.addAll(frames.get().reasons());
        } else if (!selected.whole().drawsNothing()) {
            doubts.add(Doubt.Kind.NO_FRAMES.about(name));
        }
        doubts.addAll(new DoubtFinder(name, selected).ofProbe());
        List<Shaders.Program> rows = new ArrayList<>();
        byProgram.forEach((program, builds) -> rows.add(totals.describe(program, builds)));
        rows.sort(costliestFirst(selected.whole().drawsNothing()));
        return new Shaders(
                selected.whole().origin(name),
                selected.recording().event(),
                1,
                List.copyOf(rows),
                frames.isPresent(),
                frames.map(FrameReport::lostToCompilesCount).orElse(0L).intValue(),
                frames.map(FrameReport::possiblyLostCount).orElse(0),
                frames.stream()
                        .flatMap(report -> report.lateFrames().stream())
                        .filter(frame ->
                                frame.isLostToCompiles() && frame.feltPrograms().isEmpty())
                        .map(JudgedFrame::index)
                        .toList(),
                doubts.stream().distinct().toList());
    }

    /** The files of a build wait for each other's cores, so only their CPU times rank them. */
    static Comparator<Shaders.Program> costliestFirst(boolean areFiles) {
        return Comparator.comparingLong((Shaders.Program row) -> areFiles ? -row.cpuNanos() : -row.wallNanos())
                .thenComparing(row -> row.program().id());
    }

    private void addFrame(JudgedFrame frame) {
        for (ProgramCost cost : frame.programCosts()) {
            stalls.add(cost.program(), new Amount(1, cost.nanos()));
            if (frame.isStalledByPrograms() && cost.isFelt()) {
                lateFrames
                        .computeIfAbsent(cost.program(), unused -> new ArrayList<>())
                        .add(frame.index());
                lateCosts
                        .computeIfAbsent(cost.program(), unused -> new ArrayList<>())
                        .add(cost);
            }
        }
    }

    private Shaders.Program describe(ShaderProgram program, List<Build> builds) {
        IntArrayList rows = new IntArrayList();
        builds.forEach(
                build -> rows.addAll(analysis.activities().rowsIn(build.thread(), build.fromNanos(), build.toNanos())));
        Contexts contexts = selected.contexts();
        Tally<Integer> passes = new Tally<>();
        for (int row : rows.toIntArray()) {
            int pass = contexts.passId(analysis.contexts().of(row));
            if (pass != Contexts.ABSENT && selected.selection().keepsRow(row)) {
                passes.add(pass, analysis.contexts().amountOf(row));
            }
        }
        java.util.function.Function<Integer, Shaders.PassTime> timeOf = pass -> new Shaders.PassTime(
                contexts.passes().get(pass),
                passes.get(pass).weight(),
                passes.get(pass).samples(),
                contexts.isRecovered(pass));
        List<Build> own = builds.stream().filter(build -> !build.isAwaited()).toList();
        // What it cost late frames has the say, so that it reads here as it does there.
        ProgramCost cost = ProgramCost.leading(lateCosts.getOrDefault(program, List.of()))
                .orElseGet(() -> analysis.diagnosis().of(own.isEmpty() ? builds : own));
        Map<Shaders.Outcome, Long> nanosByOutcome = new EnumMap<>(Shaders.Outcome.class);
        own.forEach(build -> nanosByOutcome.merge(build.reason().outcome(), build.lengthNanos(), Long::sum));
        List<CallPath> paths = chains.pathsOf(rows);
        return new Shaders.Program(
                program,
                cost.outcome(),
                Collections.unmodifiableMap(nanosByOutcome),
                builds.stream()
                        .min(Comparator.comparing(
                                        (Build build) -> !build.reason().isUse())
                                .thenComparingLong(Build::fromNanos))
                        .orElseThrow()
                        .fromNanos(),
                own.stream().mapToLong(Build::lengthNanos).sum(),
                builds.stream().mapToLong(analysis::cpuNanosOf).sum(),
                stalls.get(program).weight(),
                List.copyOf(lateFrames.getOrDefault(program, List.of())),
                paths.isEmpty() ? List.of() : paths.get(0).callers(),
                passes.heaviestFirst().stream().map(timeOf).toList(),
                passes.standingOut().map(timeOf),
                builds.stream().anyMatch(Build::isInferred),
                builds.stream()
                        .flatMap(build -> build.reason().changedState().stream())
                        .distinct()
                        .toList(),
                cost.advice());
    }
}
