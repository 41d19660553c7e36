package dev.hotpass.analyzer.write.view;

import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.compile.ThreadKind;
import dev.hotpass.analyzer.compile.Wait;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.document.Table;
import dev.hotpass.model.text.Numbers;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** The tables and rows of single compiles and waits. */
final class CompileTables {
    private final Compiles compiles;
    private final double framesPerSecond;
    private final boolean showsOffCpuTime;

    CompileTables(Compiles compiles, double framesPerSecond) {
        this.compiles = compiles;
        this.framesPerSecond = framesPerSecond;
        showsOffCpuTime = compiles.hasOffCpuTime();
    }

    Table ofCompiles(List<Compile> rows, boolean areCertain) {
        boolean showsStarved = rows.stream().anyMatch(row -> row.starvedNanos() > 0);
        Table table = timeColumns(new Table().text("--time").numbers("wall ms"));
        table = showsStarved ? table.numbers("starved ms") : table;
        table = compiles.drawsNothing() ? table : table.numbers("frames");
        table = (areCertain ? table.numbers("programs") : table).names("thread", areCertain ? "compiler" : "driver");
        table = withCapture((areCertain ? table.names("phase", "pass") : table).names("asked for by"));
        for (Compile row : rows) {
            List<String> cells = new ArrayList<>(
                    List.of(rangeOf(row.capture(), row.startNanos(), row.endNanos()), Numbers.millis(row.wallNanos())));
            cells.addAll(timeCells(row.cpu(), row.waitNanos()));
            cells.addAll(showsStarved ? List.of(Numbers.millis(row.starvedNanos())) : List.of());
            if (!compiles.drawsNothing()) {
                cells.add(
                        row.threadKind() == ThreadKind.BACKGROUND
                                ? "-"
                                : Numbers.oneDecimal(row.frames(framesPerSecond)));
            }
            cells.addAll(
                    areCertain
                            ? List.of(
                                    row.work().programNames().isEmpty()
                                            ? row.work().programs() + (mayMissPrograms(row) ? "+" : "")
                                            : Wording.programs(row.work().programCosts()))
                            : List.of());
            cells.add(Wording.thread(row.thread(), originOf(row.capture()).facts()));
            cells.add(
                    row.enteredThrough().equals(row.compiler())
                            ? row.compiler()
                            : row.enteredThrough() + " > " + row.compiler());
            cells.addAll(areCertain ? List.of(row.phase().name(), Wording.pass(row.work())) : List.of());
            cells.add(Wording.chain(row.callers()));
            table.row(withCapture(cells, row.capture()));
        }
        return table;
    }

    Table ofWaits(List<Wait> waits) {
        Table table = withCapture(new Table()
                .text("--time")
                .numbers("blocked ms", "compile ms", "suspected ms")
                .names("thread", "waited for", "asked for by"));
        for (Wait wait : waits) {
            table.row(withCapture(
                    new ArrayList<>(List.of(
                            rangeOf(wait.capture(), wait.startNanos(), wait.endNanos()),
                            Numbers.millis(wait.endNanos() - wait.startNanos()),
                            Numbers.millis(wait.compileNanos()),
                            Numbers.millis(wait.suspectedNanos()),
                            Wording.thread(
                                    wait.thread(), originOf(wait.capture()).facts()),
                            Wording.thread(
                                    wait.worker(), originOf(wait.capture()).facts()),
                            Wording.chain(wait.callers()))),
                    wait.capture()));
        }
        return table;
    }

    Fields fieldsOf(Compile row) {
        return new Fields()
                .with("start_ns", row.startNanos())
                .with("end_ns", row.endNanos())
                .withAll(threadFields(row.thread(), row.threadKind()))
                .withAmountAndError("", row.amount())
                .with("wall_ns", row.wallNanos())
                .with("cpu_ns", row.cpu().weight())
                .with("wait_ns", row.waitNanos())
                .with("frames", Math.round(row.frames(framesPerSecond) * 100) / 100.0)
                .with("compiler", row.compiler())
                .with("entered_through", row.enteredThrough())
                .with("caller", row.caller())
                .with("caller_library", row.callerLibrary())
                .with("phase", row.phase().name())
                .with("pass", row.pass())
                .with("pass_recovered", row.work().isPassRecovered())
                .with(
                        "time",
                        Numbers.seconds(row.startNanos(), RoundingMode.FLOOR) + ","
                                + Numbers.seconds(row.endNanos(), RoundingMode.CEILING))
                .with("capture", originOf(row.capture()).name())
                .with("event", row.event().name())
                .with("measured_by", row.isMeasuredBySlices() ? "slices" : "samples")
                .with("starved_ns", row.starvedNanos())
                .with("starved_inferred", !originOf(row.capture()).hasSwitches())
                .with("programs", row.work().programs())
                .with("shaders", row.work().shaders())
                .with("program_names", row.work().programNames())
                .with("program_costs", Wording.fieldsOfPrograms(row.work().programCosts()))
                .with("trigger", row.trigger().label())
                .with("leading_passes", row.work().leadingPasses())
                .with("callers", Wording.namesOf(row.callers()))
                .with(
                        "paths",
                        row.paths().stream()
                                .map(path -> new Fields()
                                        .withAmount("", path.amount())
                                        .with("callers", Wording.fieldsOf(path.callers())))
                                .toList());
    }

    Fields fieldsOf(Wait wait) {
        return new Fields()
                .with("start_ns", wait.startNanos())
                .with("end_ns", wait.endNanos())
                .withAll(threadFields(wait.thread(), wait.threadKind()))
                .with("compile_ns", wait.compileNanos())
                .with("suspected_ns", wait.suspectedNanos())
                .with("inferred", wait.isInferred())
                .with("worker_tid", wait.worker().tid())
                .with("worker", wait.worker().name())
                .with("compiler", wait.work().compiler())
                .with("callers", Wording.namesOf(wait.callers()))
                .with("programs", wait.work().programs())
                .with("program_names", wait.work().programNames())
                .with("program_costs", Wording.fieldsOfPrograms(wait.work().programCosts()))
                .with("capture", originOf(wait.capture()).name());
    }

    boolean mayMissPrograms(Compile row) {
        return !row.isMeasuredBySlices()
                && row.work().programNames().isEmpty()
                && Wording.mayMissPrograms(
                        row.work().programs(),
                        row.cpu().weight(),
                        originOf(row.capture()).periodNanos());
    }

    Table timeColumns(Table table) {
        Table withCpu = table.numbers(compiles.isEstimate() ? "est. CPU ms" : "CPU ms", "±");
        return showsOffCpuTime ? withCpu.numbers("waiting ms") : withCpu;
    }

    List<String> timeCells(Amount cpu, long waitNanos) {
        return List.of(Numbers.millis(cpu.weight()), Numbers.millis(cpu.weightError()), Numbers.millis(waitNanos))
                .subList(0, showsOffCpuTime ? 3 : 2);
    }

    String rangeOf(int capture, long fromNanos, long toNanos) {
        return Numbers.timeRange(fromNanos, toNanos, originOf(capture).facts().startNanos());
    }

    static Fields threadFields(SampledThread thread, ThreadKind kind) {
        return new Fields()
                .with("pid", thread.pidOrTid())
                .with("tid", thread.tid())
                .with("thread", thread.name())
                .with("thread_kind", kind.label());
    }

    private Table withCapture(Table table) {
        return compiles.captures().size() > 1 ? table.names("capture") : table;
    }

    private List<String> withCapture(List<String> cells, int capture) {
        if (compiles.captures().size() > 1) {
            cells.add(originOf(capture).name());
        }
        return cells;
    }

    private Compiles.Origin originOf(int capture) {
        return compiles.captures().get(capture);
    }
}
