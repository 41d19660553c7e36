package dev.hotpass.analyzer.write.view;

import com.google.common.collect.Lists;
import dev.hotpass.analyzer.compile.Caller;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.compile.Work;
import dev.hotpass.analyzer.frames.Cause;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.frames.JudgedFrame;
import dev.hotpass.analyzer.frames.LoadingFrames;
import dev.hotpass.analyzer.frames.Step;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.document.Table;
import dev.hotpass.model.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The {@code frames} report. */
public final class FramesView {
    private FramesView() {}

    public static Document of(FrameReport report, int limit) {
        Document document = new Document();
        Verdict verdict = Verdict.of(report);
        verdict.beginReport(document);
        List<String> notes = new ArrayList<>(
                report.gate().map(gate -> gateOf(report, gate)).stream().toList());
        notes.forEach(document::paragraph);
        notes.addAll(Note.textsOf(verdict.notes()));
        List<JudgedFrame> late = report.lateFrames();
        List<JudgedFrame> listed = report.lateOrOverBudget();
        document.table(
                (listed.size() > late.size() ? "Frames that were late or over budget" : "Late frames")
                        + " (times in ms)",
                tableOf(Cells.longest(limit, listed, JudgedFrame::lengthNanos), report));
        Cells.noteLongest(document, limit, listed, "frame");
        document.data()
                .with("frame_count", report.frames().size())
                .with("late_count", late.size())
                .with("lost_to_compiles_count", report.lostToCompilesCount())
                .with(
                        "loading_until_frame",
                        report.loading().map(LoadingFrames::lastIndex).orElse(null))
                .with("frame_rate", report.options().framesPerSecond())
                .with("source", report.source())
                .withAll(CompileTables.threadFields(report.thread(), report.threadKind()))
                .with("measured_by", report.capture().hasSlicesAlone() ? "slices" : "samples")
                .with("inferred", !report.capture().hasSwitches())
                .with("gate", report.gate().map(gate -> gate.result().label()).orElse(null))
                .with("doubts", report.gate().map(Gate::doubts).orElse(report.doubts()))
                .with("frames", Lists.transform(report.frames(), frame -> fieldsOf(frame, report)))
                .with("notes", notes);
        Wording.addSuggestedRule(document, report.suggestedRule());
        Note.addTo(document, Wording.besideGate(verdict.notes(), report.gate()), false);
        List<String> columns = new ArrayList<>(List.of("index", "start_ns", "end_ns", "late", "cause"));
        // Scripts may count columns, so new ones go last.
        Stream.of(Cause.values())
                .filter(cause -> cause != Cause.CACHE_LOAD)
                .map(FramesView::fieldOf)
                .forEach(columns::add);
        columns.addAll(List.of("programs", "callers", fieldOf(Cause.CACHE_LOAD), "possible_ns"));
        return document.csv(
                Lists.transform(
                        report.frames(),
                        frame -> fieldsOf(frame, report)
                                .with("callers", String.join(";", Wording.namesOf(frame.callers())))),
                columns.toArray(new String[0]));
    }

    private static String gateOf(FrameReport report, Gate gate) {
        List<String> findings = new ArrayList<>();
        report.options()
                .maxLate()
                .ifPresent(max -> findings.add(Numbers.counted(report.lostToCompilesCount(), "frame")
                        + " lost to compiles, and the limit is " + Numbers.grouped(max)));
        report.options()
                .compiles()
                .budgetNanos()
                .ifPresent(nanos -> findings.add(Numbers.counted(report.overBudgetCount(), "frame") + " with more than "
                        + Numbers.millis(nanos) + " ms of compiling"));
        return switch (gate.result()) {
            case PASS -> "Gate passed: " + String.join("; ", findings) + ".";
            case FAIL -> "Gate failed: " + String.join("; ", findings) + ".";
            case UNKNOWN -> Wording.gateThatCannotTell(gate);
        };
    }

    /** A cause that no listed frame has is left without a column. */
    private static Table tableOf(List<JudgedFrame> frames, FrameReport report) {
        List<Cause> causes = Stream.of(Cause.values())
                .filter(cause -> frames.stream().anyMatch(frame -> frame.nanosOf(cause) >= 50_000))
                .toList();
        boolean showsVerdicts =
                frames.stream().anyMatch(frame -> !frame.sourceVerdict().isEmpty());
        Table table =
                new Table().numbers("frame").text("--time").numbers("length").text("cause");
        causes.forEach(cause -> table.numbers(columnOf(cause)));
        (showsVerdicts ? table.names("source says") : table).numbers("programs").names("who");
        for (JudgedFrame frame : frames) {
            List<String> cells = new ArrayList<>(List.of(
                    Integer.toString(frame.index()),
                    rangeOf(frame, report),
                    millis(frame.lengthNanos()),
                    frame.cause().label()
                            + (frame.isLostToCompiles()
                                    ? (frame.cause().isCertainCompile() ? "" : " + compile")
                                    : frame.mayBeLostToCompiles() && frame.cause() != Cause.SUSPECTED_COMPILE
                                            ? "?"
                                            : "")));
            causes.forEach(cause -> cells.add(millis(frame.nanosOf(cause))));
            cells.addAll(showsVerdicts ? List.of(frame.sourceVerdict()) : List.of());
            cells.add(
                    !frame.programNames().isEmpty()
                            ? Wording.programs(frame.feltPrograms())
                            : frame.programs() == 0
                                    ? "-"
                                    : frame.programs()
                                            + (!report.capture().hasSlicesAlone()
                                                            && Wording.mayMissPrograms(
                                                                    frame.programs(),
                                                                    frame.compileNanos(),
                                                                    report.capture()
                                                                            .periodNanos())
                                                    ? "+"
                                                    : ""));
            cells.add(whoOf(frame));
            table.row(cells);
        }
        return table;
    }

    private static String whoOf(JudgedFrame frame) {
        String callers = frame.callers().isEmpty() ? "" : Wording.chain(frame.callers());
        return frame.waitedFor()
                .map(wait -> wait.label() + (callers.isEmpty() ? "" : " < " + callers))
                .orElse(callers.isEmpty() ? "-" : callers);
    }

    private static Fields fieldsOf(JudgedFrame frame, FrameReport report) {
        Fields fields = new Fields()
                .with("index", frame.index())
                .with("start_ns", frame.startNanos())
                .with("end_ns", frame.endNanos())
                .with("late", frame.isLate())
                .with("cause", frame.cause().label());
        for (Cause cause : Cause.values()) {
            fields.with(fieldOf(cause), frame.nanosOf(cause));
        }
        return fields.with("possible_ns", frame.possibleNanos())
                .with("lost", frame.isLostToCompiles() ? "yes" : frame.mayBeLostToCompiles() ? "maybe" : "no")
                .with("path", Lists.transform(frame.path(), FramesView::fieldsOf))
                .with("callers", Wording.namesOf(frame.callers()))
                .with(
                        "caller_lines",
                        frame.callers().stream().map(Caller::sourceLine).toList())
                .with("programs", frame.programs())
                .with("program_names", frame.programNames())
                .with("program_costs", Wording.fieldsOfPrograms(frame.feltPrograms()))
                .with("pass", frame.work().map(Work::pass).orElse(""))
                .with("trigger", frame.trigger().label())
                .with(
                        "waited_for",
                        frame.waitedFor()
                                .map(wait -> new Fields()
                                        .with("kind", wait.kind())
                                        .with("name", wait.name())
                                        .with("wall_ns", wait.nanos()))
                                .orElse(null))
                .with("source_verdict", frame.sourceVerdict())
                .with("time", rangeOf(frame, report));
    }

    private static Fields fieldsOf(Step step) {
        return new Fields()
                .with("pid", step.thread().pidOrTid())
                .with("tid", step.thread().tid())
                .with("thread", step.thread().name())
                .with("cause", step.cause().label())
                .with("wall_ns", step.nanos())
                .with("inferred", step.isInferred())
                .with("possible_compile", step.isPossibleCompile())
                .with("callers", Wording.namesOf(step.callers()))
                .with("start_ns", step.startNanos())
                .with("end_ns", step.endNanos())
                .with("depth", step.waiters().size())
                .with(
                        "waiting_tid",
                        step.isAwaited()
                                ? step.waiters().get(step.waiters().size() - 1).tid()
                                : null);
    }

    static String rangeOf(JudgedFrame frame, FrameReport report) {
        return Numbers.timeRange(
                frame.startNanos(), frame.endNanos(), report.capture().facts().startNanos());
    }

    private static String millis(long nanos) {
        return nanos < 50_000 ? "-" : Numbers.oneDecimal((double) nanos / 1e6);
    }

    private static String fieldOf(Cause cause) {
        return cause == Cause.SUSPECTED_COMPILE ? "suspected_ns" : cause.label().replace('-', '_') + "_ns";
    }

    private static String columnOf(Cause cause) {
        return switch (cause) {
            case WAITED_FOR_COMPILE -> "waited";
            case SUSPECTED_COMPILE -> "suspected";
            case OTHER_WORK -> "work";
            case OTHER_WAIT -> "wait";
            case CACHE_LOAD -> "cache";
            case COMPILE, DRAWING, STARVED -> cause.label();
        };
    }
}
