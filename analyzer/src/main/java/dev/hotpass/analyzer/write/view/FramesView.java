package dev.hotpass.analyzer.write.view;

import com.google.common.collect.Lists;
import dev.hotpass.analyzer.compile.Caller;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.compile.Work;
import dev.hotpass.analyzer.frames.Cause;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.frames.JudgedFrame;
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
        String verdict = headline(report);
        String advice = adviceOf(report);
        document.paragraph(verdict);
        if (!advice.isEmpty()) {
            document.paragraph(advice);
        }
        List<JudgedFrame> late = report.lateFrames();
        List<JudgedFrame> listed = report.lateOrOverBudget();
        document.table(
                (listed.size() > late.size() ? "Frames that were late or over budget" : "Late frames")
                        + " (times in ms)",
                tableOf(Cells.longest(limit, listed, JudgedFrame::lengthNanos), report));
        Cells.noteLongest(document, limit, listed, "frame");
        List<String> notes = notesOf(report);
        document.data()
                .with("verdict", verdict)
                .with("advice", advice)
                .with("frame_count", report.frames().size())
                .with("late_count", late.size())
                .with("lost_to_compiles_count", report.lostToCompilesCount())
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
        notes.forEach(document::paragraph);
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

    /** How many frames were late, and how many of them because of compiles, in one sentence. */
    public static String answer(FrameReport report) {
        List<JudgedFrame> late = report.lateFrames();
        String all = Numbers.counted(report.frames().size(), "frame")
                + (report.process().isEmpty() ? "" : " of " + report.process());
        if (late.isEmpty()) {
            return report.frames().isEmpty()
                    ? "No frame is left. Check the filters."
                    : "None of " + all + " was late"
                            + (report.doubts().isEmpty()
                                    ? "."
                                    : report.possiblyLostCount() > 0
                                            ? " for certain, but compiles may have delayed "
                                                    + Numbers.grouped(report.possiblyLostCount()) + "."
                                            : ", but frames may be missing.");
        }
        long shaderCount = late.stream()
                .filter(frame -> frame.isLostToCompiles() && isShader(frame))
                .count();
        long otherCompileCount = report.lostToCompilesCount() - shaderCount;
        List<JudgedFrame> doubted = late.stream()
                .filter(frame -> frame.mayBeLostToCompiles() && !frame.isLostToCompiles())
                .toList();
        List<JudgedFrame> suspected = doubted.stream()
                .filter(frame -> frame.cause() == Cause.SUSPECTED_COMPILE)
                .toList();
        List<String> parts = new ArrayList<>();
        if (shaderCount > 0) {
            parts.add(Numbers.grouped(shaderCount) + " because of shader compilation"
                    + (report.capture().hasSlicesAlone() ? " as measured by slices" : ""));
        }
        if (otherCompileCount > 0) {
            parts.add(Numbers.grouped(otherCompileCount)
                    + " because of compiling that no driver or shader compiler asked for");
        }
        if (!suspected.isEmpty()) {
            parts.add(Numbers.grouped(suspected.size()) + (parts.isEmpty() ? "" : " more")
                    + " because of suspected shader compilation ("
                    + Numbers.roughMillis(suspected.stream()
                            .mapToLong(frame -> frame.nanosOf(Cause.SUSPECTED_COMPILE))
                            .sum())
                    + " ms)");
        }
        int untoldCount = doubted.size() - suspected.size();
        String counted = Numbers.grouped(late.size()) + " of " + all + (late.size() == 1 ? " was" : " were") + " late";
        if (parts.isEmpty() && untoldCount == 0) {
            return counted
                    + (report.doubts().isEmpty()
                            ? ", none because of shader compilation."
                            : ". Cannot tell whether shader compilation was the cause.");
        }
        return counted + (parts.isEmpty() ? "" : ", " + String.join(" and ", parts)) + "."
                + (untoldCount == 0
                        ? ""
                        : " Cannot tell whether shader compilation was the cause"
                                + (untoldCount == late.size()
                                        ? "."
                                        : " of " + Numbers.grouped(untoldCount)
                                                + (parts.isEmpty() ? " of them." : " more.")));
    }

    private static boolean isShader(JudgedFrame frame) {
        return frame.work().map(Work::isShader).orElse(true);
    }

    /** The answer, and then the worst frame. */
    public static String headline(FrameReport report) {
        return answer(report)
                + report.worst()
                        .map(worst -> " The worst, frame " + worst.index() + " at "
                                + Numbers.roughSeconds(worst.startNanos()
                                        - report.capture().facts().startNanos()) + ", lasted "
                                + Numbers.roughMillis(worst.lengthNanos()) + " ms, and spent "
                                + Numbers.roughMillis(worst.nanosOf(worst.cause())) + " ms "
                                + doing(worst)
                                + (worst.isStalledByPrograms()
                                                && (worst.cause().mayBeCompile() || worst.cause() == Cause.CACHE_LOAD)
                                        ? Wording.inPrograms(worst.feltPrograms())
                                        : "")
                                + (worst.callers().isEmpty()
                                        ? ""
                                        : (worst.cause().mayBeCompile() ? ", asked for by " : ", in ")
                                                + Wording.chain(Cells.first(2, worst.callers())))
                                + "."
                                + (worst.nanosOf(Cause.STARVED) > worst.nanosOf(worst.cause())
                                        ? " It was also starved of a core for "
                                                + Numbers.roughMillis(worst.nanosOf(Cause.STARVED))
                                                + " ms, but would have been late without that."
                                        : ""))
                        .orElse("");
    }

    /** One line on the worst frame, if a compile lost it; else empty. */
    static String adviceOf(FrameReport report) {
        return report.worst()
                .filter(frame -> frame.isLostToCompiles()
                        || frame.cause() == Cause.CACHE_LOAD
                        || frame.cause() == Cause.SUSPECTED_COMPILE)
                .map(frame -> Wording.about(
                        "frame " + frame.index()
                                + (frame.cause() == Cause.SUSPECTED_COMPILE && !frame.isLostToCompiles()
                                        ? ", if it compiled"
                                        : ""),
                        frame.advice()))
                .orElse("");
    }

    static List<String> notesOf(FrameReport report) {
        List<String> notes = new ArrayList<>();
        report.gate().ifPresent(gate -> notes.add(gateOf(report, gate)));
        notes.add("The frames are from " + report.source() + ", at "
                + Numbers.plain(report.options().framesPerSecond()) + " Hz, and the time is that of "
                + Wording.thread(report.thread(), report.capture().facts()) + " ("
                + report.threadKind().label()
                + " thread); --thread or --tid picks another.");
        notes.addAll(report.notes());
        notes.addAll(Caveats.ofWarmCache(report.capture(), report.lostToCompilesCount() == 0));
        report.doubts().stream()
                .filter(doubt -> report.gate()
                        .filter(gate -> gate.doubts().contains(doubt))
                        .isEmpty())
                .forEach(notes::add);
        if (report.lateFrames().stream().anyMatch(frame -> frame.nanosOf(Cause.WAITED_FOR_COMPILE) > 0)
                && !report.capture().hasWakeUps()) {
            notes.add(Caveats.INFERRED_WAKERS);
        }
        if (report.capture().hasSlicesAlone()) {
            notes.add(Caveats.SLICES_ALONE);
        }
        if (!report.capture().hasSwitches() && !report.lateFrames().isEmpty()) {
            notes.add(report.capture().hasSlicesAlone() ? Caveats.SLICES_WITHOUT_SWITCHES : Caveats.INFERRED_STATES);
        }
        return notes;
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
            cells.add(frame.callers().isEmpty() ? "-" : Wording.chain(frame.callers()));
            table.row(cells);
        }
        return table;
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

    private static String doing(JudgedFrame frame) {
        return switch (frame.cause()) {
            case COMPILE -> "compiling";
            case WAITED_FOR_COMPILE -> "waiting for another thread's compile";
            case SUSPECTED_COMPILE -> "on a suspected compile";
            case CACHE_LOAD -> "loading a cached binary";
            case DRAWING -> "drawing";
            case OTHER_WORK -> "on other work";
            case OTHER_WAIT ->
                frame.mayBeLostToCompiles() ? "waiting, perhaps for a compile" : "waiting, with no compile to blame";
            case STARVED -> "starved of a core";
        };
    }
}
