package dev.hotpass.analyzer.write.view;

import com.google.common.collect.Lists;
import dev.hotpass.analyzer.compile.Caller;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.compile.ProgramCost;
import dev.hotpass.analyzer.compile.Shaders;
import dev.hotpass.analyzer.compile.Work;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.names.SymbolName;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The phrases that the reports on compiles and on frames share. */
public final class Wording {
    static final String NO_CALLER = "(driver or cut off)";

    private Wording() {}

    /** {@code rhi::Draw < SpawnExplosion (fx.cpp:88) < RunFrames} */
    public static String chain(List<Caller> callers) {
        return callers.isEmpty()
                ? NO_CALLER
                : callers.stream().map(Wording::caller).collect(Collectors.joining(" < "));
    }

    static String caller(Caller caller) {
        return SymbolName.label(caller.name())
                + (caller.sourceLine().isEmpty() ? "" : " (" + Cells.fileName(caller.sourceLine()) + ")");
    }

    /** Those that a reader can find in a source: not an address, nor a place in a table of methods. */
    static List<Caller> actionable(List<Caller> callers) {
        return callers.stream()
                .filter(caller -> Stream.of("[+", "::virtual#", "ERROR ").noneMatch(caller.name()::contains))
                .toList();
    }

    /** Ends a sentence with the two innermost callers that can be acted on; empty without any. */
    static String inCallers(String opening, List<Caller> callers) {
        List<Caller> named = Cells.first(2, actionable(callers));
        return named.isEmpty()
                ? ""
                : opening + named.stream().map(Wording::caller).collect(Collectors.joining(", called from ")) + ".";
    }

    static String millis(long nanos) {
        return Numbers.roughMillis(nanos) + " ms";
    }

    /** When or why a program was built. */
    static String built(Shaders.Outcome outcome) {
        return switch (outcome) {
            case COMPILED -> "at link or creation";
            case COMPILED_AT_DRAW -> "at its first draw";
            case RECOMPILED -> "again, for other state";
            case DUPLICATE -> "more than once";
            case CACHE_HIT -> "from its cached binary";
            case BINARY_REJECTED -> "after its binary was rejected";
        };
    }

    /** Says what a piece of advice is about; empty without any. */
    public static String about(String subject, String advice) {
        return advice.isEmpty()
                ? ""
                : "About " + subject + ": " + Character.toLowerCase(advice.charAt(0)) + advice.substring(1);
    }

    /** {@code a, b and 3 more}, or {@code none}. */
    static String some(int limit, List<?> items) {
        return items.isEmpty()
                ? "none"
                : Cells.first(limit, items).stream().map(String::valueOf).collect(Collectors.joining(", "))
                        + (items.size() > limit ? " and " + (items.size() - limit) + " more" : "");
    }

    /** {@code  (program lava)}, or empty where none is known. */
    public static String inPrograms(List<ProgramCost> costs) {
        return costs.isEmpty() ? "" : " (" + (costs.size() == 1 ? "program " : "programs ") + programs(costs) + ")";
    }

    /** {@code lava, ice [inferred] and 3 more} */
    static String programs(List<ProgramCost> costs) {
        return some(2, Lists.transform(costs, Wording::program));
    }

    /** Its name, marked if only timing ties the cost to it. */
    public static String program(ProgramCost cost) {
        return cost.program().name() + (cost.isInferred() ? " [inferred]" : "");
    }

    static List<Fields> fieldsOfPrograms(List<ProgramCost> costs) {
        return costs.stream()
                .map(cost -> new Fields()
                        .with("id", cost.program().id())
                        .with("name", cost.program().name())
                        .with("wall_ns", cost.nanos())
                        .with("outcome", cost.outcome().label())
                        .with("inferred", cost.isInferred()))
                .toList();
    }

    static String thread(SampledThread thread, CaptureFacts facts) {
        return thread(thread) + roleOf(thread.pid(), facts);
    }

    /** {@code  [gpu-process]}, which tells a process from others of its name, or empty. */
    public static String roleOf(int pid, CaptureFacts facts) {
        String role = facts.run().roleOf(pid);
        return role.isEmpty() ? "" : " [" + role + "]";
    }

    private static String thread(SampledThread thread) {
        return thread.tid() == SampledThread.NO_ID ? thread.name() : thread.name() + " " + thread.tid();
    }

    /** The hottest pass, or a dash where none stands out. */
    static String pass(Work work) {
        return work.pass().isEmpty() ? "-" : pass(work.pass(), work.isPassRecovered());
    }

    public static String pass(String name, boolean isRecovered) {
        return isRecovered ? name + SymbolName.RECOVERED_MARK : name;
    }

    /** Notes that a gate's own sentence has given are not given again. */
    static List<Note> besideGate(List<Note> notes, Optional<Gate> gate) {
        Set<String> given = gate.filter(found -> found.result() == Gate.Result.UNKNOWN).stream()
                .flatMap(found -> Note.of(found.reasons()).stream())
                .filter(note -> note.matters(false))
                .map(Note::problem)
                .collect(Collectors.toSet());
        return notes.stream().filter(note -> !given.contains(note.problem())).toList();
    }

    /** A count from samples misses what is shorter than a few periods. */
    static boolean mayMissPrograms(int programs, long cpuNanos, long periodNanos) {
        return programs > 0 && cpuNanos / programs < 10 * periodNanos;
    }

    static List<String> namesOf(List<Caller> callers) {
        return callers.stream().map(Caller::name).toList();
    }

    static List<Fields> fieldsOf(List<Caller> callers) {
        return callers.stream()
                .map(caller -> new Fields()
                        .with("name", caller.name())
                        .with("library", caller.library())
                        .with("line", caller.sourceLine()))
                .toList();
    }

    static String gateThatCannotTell(Gate gate) {
        return "Cannot tell. "
                + Note.withoutRepeats(Note.of(gate.reasons())).stream()
                        .filter(note -> note.matters(false))
                        .map(Note::text)
                        .collect(Collectors.joining(" "));
    }

    static void addSuggestedRule(Document document, List<String> lines) {
        document.data().with("suggested_rule", lines.isEmpty() ? null : String.join("\n", lines) + "\n");
        if (!lines.isEmpty()) {
            document.verbatim(
                    "If these are compiles, save this rule and give it with --rules. It holds for this build of the driver alone.",
                    lines);
        }
    }
}
