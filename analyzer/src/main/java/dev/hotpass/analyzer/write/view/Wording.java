package dev.hotpass.analyzer.write.view;

import com.google.common.collect.Lists;
import dev.hotpass.analyzer.compile.Caller;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.compile.ProgramCost;
import dev.hotpass.analyzer.compile.Work;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.names.SymbolName;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** The phrases that the reports on compiles and on frames share. */
public final class Wording {
    static final String NO_CALLER = "(driver or cut off)";

    private Wording() {}

    /** {@code rhi::Draw < SpawnExplosion (fx.cpp:88) < RunFrames} */
    public static String chain(List<Caller> callers) {
        StringJoiner chain = new StringJoiner(" < ").setEmptyValue(NO_CALLER);
        for (Caller caller : callers) {
            chain.add(SymbolName.label(caller.name())
                    + (caller.sourceLine().isEmpty() ? "" : " (" + Cells.fileName(caller.sourceLine()) + ")"));
        }
        return chain.toString();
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
        return "Cannot tell. " + String.join(" ", gate.doubts());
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
