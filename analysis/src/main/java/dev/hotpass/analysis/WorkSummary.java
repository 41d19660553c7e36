package dev.hotpass.analysis;

import dev.hotpass.analysis.activity.StackTraits;
import dev.hotpass.analysis.context.Contexts;
import dev.hotpass.analysis.context.SampleContexts;
import dev.hotpass.analysis.marks.Mark;
import dev.hotpass.analysis.rules.Rule;
import dev.hotpass.analyzer.compile.Advice;
import dev.hotpass.analyzer.compile.Phase;
import dev.hotpass.analyzer.compile.Work;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.model.Function;
import dev.hotpass.model.Recording;
import dev.hotpass.model.sums.Tally;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Sums up what some samples, or some slices, were compiling. */
final class WorkSummary {
    private WorkSummary() {}

    /** Its phase is the slice, nested ones included, with most time of its own. */
    static Work of(List<Mark> marks) {
        Map<String, Long> nanosBySlice = new TreeMap<>();
        marks.forEach(
                mark -> mark.ownNanosByName().forEach((name, nanos) -> nanosBySlice.merge(name, nanos, Long::sum)));
        String heaviest = Collections.max(nanosBySlice.entrySet(), Map.Entry.comparingByValue())
                .getKey();
        return Work.withoutPasses(new Phase(marks.get(0).phase().compiler(), heaviest), programsIn(marks));
    }

    /** @param rows at least one sample of a compile or a suspected one, of one thread, in time order */
    static Work of(CompileAnalysis analysis, IntList rows) {
        Contexts contexts = analysis.contexts().tree();
        Tally<Integer> byContext = new Tally<>();
        for (int i = 0; i < rows.size(); i++) {
            if (analysis.contexts().of(rows.getInt(i)) != Contexts.NONE) {
                byContext.add(
                        analysis.contexts().of(rows.getInt(i)),
                        analysis.contexts().amountOf(rows.getInt(i)));
            }
        }
        if (byContext.keys().isEmpty()) {
            return Work.withoutPasses(new Phase(suspectOf(analysis, rows), Phase.OTHER), 0);
        }
        Tally<String> compilers = new Tally<>();
        Tally<Integer> callers = new Tally<>();
        Tally<Phase> phases = new Tally<>();
        Tally<String> passes = new Tally<>();
        Set<String> recoveredPasses = new HashSet<>();
        for (int context : byContext.keys()) {
            Amount amount = byContext.get(context);
            compilers.add(contexts.compiler(context), amount);
            phases.add(contexts.phases().get(contexts.phaseId(context)), amount);
            if (contexts.callerFunction(context) != Contexts.ABSENT) {
                callers.add(contexts.callerFunction(context), amount);
            }
            if (contexts.passId(context) != Contexts.ABSENT) {
                String pass = contexts.passes().get(contexts.passId(context));
                passes.add(pass, amount);
                if (contexts.isRecovered(contexts.passId(context))) {
                    recoveredPasses.add(pass);
                }
            }
        }
        int caller = callers.heaviestOr(Contexts.ABSENT);
        String enteredThrough = "";
        for (int context : byContext.heaviestFirst()) {
            enteredThrough = enteredThrough.isEmpty() && contexts.callerFunction(context) == caller
                    ? contexts.outermostCompiler(context)
                    : enteredThrough;
        }
        String hottest = passes.standingOut().orElse("");
        return new Work(
                compilers.heaviestOr(""),
                enteredThrough,
                phases.heaviestFirst().get(0),
                passes.leaders(),
                hottest,
                recoveredPasses.contains(hottest),
                Math.max(1, roundsOf(analysis, rows, Rule.Kind.PROGRAM_PHASE)),
                roundsOf(analysis, rows, Rule.Kind.SHADER_PHASE),
                mayBeShader(analysis, rows),
                List.of(),
                Advice.NONE);
    }

    /** How often a marking phase came round. One compiler may call another, so it is the most that any marker did. */
    private static int roundsOf(CompileAnalysis analysis, IntList rows, Rule.Kind kind) {
        int most = 0;
        for (Phase marker : analysis.rules().markerPhases(kind)) {
            int rounds = 0;
            boolean wasWithin = false;
            int lastContext = Contexts.NONE;
            for (int i = 0; i < rows.size(); i++) {
                int context = analysis.contexts().of(rows.getInt(i));
                // A stack that was cut off may have lost its phase, and would split one round in two.
                if (context != lastContext && !analysis.contexts().isCutOff(rows.getInt(i))) {
                    lastContext = context;
                    boolean isWithin = analysis.contexts().tree().isWithin(context, marker);
                    rounds += isWithin && !wasWithin ? 1 : 0;
                    wasWithin = isWithin;
                }
            }
            most = Math.max(most, rounds);
        }
        return most;
    }

    /** Several calls go into one program. */
    static int programsIn(List<Mark> marks) {
        return (int) marks.stream()
                .map(mark -> mark.program() == null ? mark : mark.program())
                .distinct()
                .count();
    }

    /** Only whole stacks can show that nothing to do with shaders is above a compiler. */
    private static boolean mayBeShader(CompileAnalysis analysis, IntList rows) {
        SampleContexts sampled = analysis.contexts();
        int[] whole = rows.intStream()
                .filter(row -> sampled.compiles(row)
                        && !sampled.isCutOff(row)
                        && analysis.traits().has(row, StackTraits.Trait.CALLED))
                .toArray();
        return (whole.length == 0 && analysis.contexts().mayBuildShaders())
                || Arrays.stream(whole)
                        .anyMatch(row -> analysis.traits().has(row, StackTraits.Trait.DRIVER)
                                || analysis.traits().has(row, StackTraits.Trait.HINT)
                                || !analysis.rules()
                                        .isGeneralPurpose(sampled.tree().outermostCompiler(sampled.of(row))));
    }

    /** The file in which most of the samples' telling frames lie: a driver without names, or the one with the hint. */
    private static String suspectOf(CompileAnalysis analysis, IntList rows) {
        Recording recording = analysis.recording();
        Tally<String> files = new Tally<>();
        for (int row : rows.toIntArray()) {
            IntList places = analysis.traits().placesOf(row);
            int stack = recording.samples().stack(row);
            if (!places.isEmpty() || analysis.traits().has(row, StackTraits.Trait.HINT)) {
                while (places.isEmpty()
                        && !analysis.traits().frameHas(recording.stacks().frame(stack), StackTraits.Trait.HINT)) {
                    stack = recording.stacks().parent(stack);
                }
                Function function = recording
                        .tables()
                        .functionOf(places.isEmpty() ? recording.stacks().frame(stack) : places.getInt(0));
                files.add(
                        recording.tables().libraryOf(function).fileName(),
                        analysis.contexts().amountOf(row));
            }
        }
        return files.heaviestOr("");
    }
}
