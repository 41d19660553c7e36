package dev.hotpass.analysis.shaders;

import com.google.common.base.Suppliers;
import dev.hotpass.analysis.context.SampleContexts;
import dev.hotpass.analysis.rules.CompilerRules;
import dev.hotpass.analysis.rules.Situation;
import dev.hotpass.analysis.samples.SampleOrder;
import dev.hotpass.analyzer.compile.Advice;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.model.Function;
import dev.hotpass.model.Recording;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Threads;
import dev.hotpass.model.run.BuildCall;
import dev.hotpass.model.run.ShaderProgram;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Words the advice for a situation, by the engines that are in play. Thread-safe. */
final class Advisor {
    /** A stall has hundreds of stacks, and they nearly all pass the same engine. */
    private static final int STACKS_LOOKED_AT = 16;

    /** A call may be too short for a sample, and a driver's thread has no engine on its stack. So these around a call count too. */
    private static final int NEIGHBOURS = 4;

    private static final int STATES_NAMED = 2;

    private final Recording recording;
    private final SampleOrder order;
    private final CompilerRules rules;
    private final List<String> engines;
    private final Supplier<Map<ShaderProgram, List<Build>>> buildsByProgram;
    private final Supplier<Map<ShaderProgram, List<BuildCall>>> callsByProgram;
    private final Map<Integer, Integer> enginesByFunction = new ConcurrentHashMap<>();
    private final Map<String, Integer> enginesByCall = new ConcurrentHashMap<>();
    private final Map<ShaderProgram, BitSet> enginesByProgram = new ConcurrentHashMap<>();
    private final Supplier<Map<Integer, BitSet>> enginesByPid = Suppliers.memoize(this::enginesOfProcesses);

    Advisor(SampleContexts contexts, SampleOrder order, Builds builds) {
        recording = contexts.recording();
        this.order = order;
        rules = contexts.rules();
        engines = Stream.concat(Stream.of(""), rules.engines().stream()).toList();
        buildsByProgram = Suppliers.memoize(() -> builds.all().stream().collect(Collectors.groupingBy(Build::program)));
        callsByProgram = Suppliers.memoize(() -> recording.facts().probe().calls().stream()
                .filter(call -> call.gameProgram() != null)
                .collect(Collectors.groupingBy(call -> Objects.requireNonNull(call.program()))));
    }

    Advice forSamples(Situation situation, IntList rows) {
        return adviceFor(situation, "", enginesOn(rows));
    }

    /** A program's engines are those of all its builds and calls, so that its cure is the same whichever is asked about. */
    Advice forBuild(Situation situation, Build build) {
        List<String> changed = build.reason().changedState();
        List<String> variant = build.program().differsIn();
        String detail = switch (situation) {
            case RECOMPILED -> changed.isEmpty() ? "" : ", which differs in " + listOf(changed);
            case LINK, FIRST_DRAW -> variant.isEmpty() ? "" : ", as a variant that differs in " + listOf(variant);
            default -> "";
        };
        return adviceFor(situation, detail, enginesByProgram.computeIfAbsent(build.program(), this::enginesOf));
    }

    /** Nothing new was built or used, so a program that was in use met other state. Any of its process's shows the engine. */
    Advice forCompileWithoutProgram(int thread) {
        BitSet seen = recording.facts().probe().calls().stream()
                .filter(call ->
                        call.span().pid() == recording.threads().get(thread).pid())
                .map(BuildCall::gameProgram)
                .filter(Objects::nonNull)
                .findFirst()
                .map(program -> enginesByProgram.computeIfAbsent(program, this::enginesOf))
                .orElseGet(BitSet::new);
        Advice advice = adviceFor(Situation.RECOMPILED, "", seen);
        return new Advice("Some program was probably compiled again, for other draw state.", advice.cure(), false);
    }

    /** The engine nearest to the app has the say, since the app cannot reach below it. */
    private Advice adviceFor(Situation situation, String detail, BitSet seen) {
        String cure = "";
        for (int place = seen.length() - 1; place > 0 && cure.isEmpty(); place = seen.previousSetBit(place - 1)) {
            cure = cureOf(situation, place, seen);
            String forAny = cure.isEmpty() ? cureOf(Situation.ANY, place, seen) : "";
            if (!forAny.isEmpty()) {
                cure = situation.isStall() ? forAny : rules.adviceFor(situation, "");
            }
        }
        cure = cure.isEmpty() ? rules.adviceFor(situation, "") : cure;
        cure = cure.isEmpty() && situation.isStall() ? rules.adviceFor(Situation.ANY, "") : cure;
        return cure.isEmpty()
                ? Advice.NONE
                : new Advice(situation.clause() + detail + ".", situation.opening() + cure, !situation.isStall());
    }

    /** An engine may have other advice on top of a certain other, as in "Godot 4 on OpenGL". */
    private String cureOf(Situation situation, int place, BitSet seen) {
        for (int below = seen.previousSetBit(place - 1); below > 0; below = seen.previousSetBit(below - 1)) {
            String cure = rules.adviceFor(situation, engines.get(place) + " on " + engines.get(below));
            if (!cure.isEmpty()) {
                return cure;
            }
        }
        return rules.adviceFor(situation, engines.get(place));
    }

    private BitSet enginesOf(ShaderProgram program) {
        IntList rows = new IntArrayList();
        buildsByProgram
                .get()
                .getOrDefault(program, List.of())
                .forEach(build -> addRows(build.thread(), build.fromNanos(), build.toNanos(), 0, rows));
        BitSet seen = enginesOn(rows);
        List<BuildCall> calls = callsByProgram.get().getOrDefault(program, List.of());
        calls.forEach(call -> seen.set(enginesByCall.computeIfAbsent(
                call.span().function(), name -> engines.indexOf(rules.engineOfCall(name)))));
        for (BuildCall call : calls.subList(0, Math.min(1, calls.size()))) {
            long startNanos = call.span().startNanos();
            IntList around = new IntArrayList();
            addRows(
                    recording.threads().withTid(call.span().tid(), startNanos),
                    startNanos,
                    startNanos,
                    NEIGHBOURS,
                    around);
            seen.or(enginesOn(around));
        }
        return seen;
    }

    private void addRows(int thread, long fromNanos, long toNanos, int margin, IntList rows) {
        if (thread != Threads.NONE) {
            IntStream.range(
                            Math.max(order.firstOf(thread), order.firstAfter(thread, fromNanos) - margin),
                            Math.min(order.firstOf(thread + 1), order.firstAfter(thread, toNanos) + margin))
                    .forEach(index -> rows.add(order.row(index)));
        }
    }

    private BitSet enginesOn(IntList rows) {
        BitSet seen = new BitSet();
        StackTable stacks = recording.stacks();
        for (int i = 0; i < rows.size(); i += 1 + rows.size() / STACKS_LOOKED_AT) {
            seen.or(enginesByPid
                    .get()
                    .getOrDefault(
                            recording
                                    .threads()
                                    .get(recording.threadOf(rows.getInt(i)))
                                    .pid(),
                            new BitSet(0)));
            for (int node = recording.samples().stack(rows.getInt(i));
                    node != StackTable.EMPTY;
                    node = stacks.parent(node)) {
                seen.set(enginesByFunction.computeIfAbsent(
                        recording.tables().frames().get(stacks.frame(node)).function(), this::engineOf));
            }
        }
        return seen;
    }

    /** Under Wine a driver's stack ends before the engine's frames, and only the names of its threads show it. */
    private Map<Integer, BitSet> enginesOfProcesses() {
        Map<Integer, BitSet> byPid = new HashMap<>();
        for (int id = 0; id < recording.threads().size(); id++) {
            SampledThread thread = recording.threads().get(id);
            String engine = rules.engineOfThread(thread.name());
            if (!engine.isEmpty()) {
                byPid.computeIfAbsent(thread.pid(), unused -> new BitSet()).set(engines.indexOf(engine));
            }
        }
        return byPid;
    }

    private int engineOf(int id) {
        Function function = recording.tables().functions().get(id);
        return engines.indexOf(rules.engineOf(function, recording.tables().libraryOf(function)));
    }

    private static String listOf(List<String> states) {
        return states.size() <= STATES_NAMED
                ? String.join(" and ", states)
                : String.join(", ", states.subList(0, STATES_NAMED)) + " and more";
    }
}
