package dev.hotpass.analyzer.write.view;

import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.compile.ProgramCost;
import dev.hotpass.analyzer.compile.Work;
import dev.hotpass.analyzer.frames.Cause;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.frames.JudgedFrame;
import dev.hotpass.analyzer.write.document.Table;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.model.text.ShellWords;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The verdict on a recording that has frames. */
final class FramesVerdict {
    private final FrameReport report;
    private final List<JudgedFrame> lost;
    private final List<JudgedFrame> doubted;

    /** The frames that were asked about, the longest first: those that compiles cost, or else may have, or else all late ones. */
    private final List<JudgedFrame> listed;

    private FramesVerdict(FrameReport report) {
        this.report = report;
        lost = report.lateFrames().stream()
                .filter(JudgedFrame::isLostToCompiles)
                .toList();
        doubted = report.lateFrames().stream()
                .filter(frame -> frame.mayBeLostToCompiles() && !frame.isLostToCompiles())
                .toList();
        listed = (!lost.isEmpty() ? lost : !doubted.isEmpty() ? doubted : report.lateFrames())
                .stream()
                        .collect(com.google.common.collect.Comparators.greatest(
                                Verdict.ROWS,
                                Comparator.comparingLong(JudgedFrame::lengthNanos)
                                        .thenComparingInt(frame -> -frame.index())));
    }

    static Verdict of(FrameReport report) {
        FramesVerdict verdict = new FramesVerdict(report);
        List<String> sentences = verdict.answer();
        Optional<JudgedFrame> worst = report.worst();
        return new Verdict(
                sentences.get(0),
                sentences.subList(1, sentences.size()),
                verdict.table(),
                worst.map(verdict::describe).orElse(""),
                worst.map(FramesVerdict::askerOf).orElse(""),
                worst.map(FramesVerdict::cureOf).orElse(""),
                verdict.notes(),
                false);
    }

    private List<String> answer() {
        if (report.frames().isEmpty()) {
            return List.of("No frame is left.", "Check the filters.");
        }
        String all = Numbers.counted(report.frames().size(), "frame")
                + (report.process().isEmpty() ? "" : " of " + report.process());
        String rate = ", at " + Numbers.plain(report.options().framesPerSecond()) + " Hz.";
        int lateCount = report.lateFrames().size();
        long suspectedCount = doubted.stream()
                .filter(frame -> frame.cause() == Cause.SUSPECTED_COMPILE)
                .count();
        long possibleCount = Math.max(doubted.size(), report.possiblyLostCount() - lost.size());
        List<String> sentences = new ArrayList<>();
        if (!lost.isEmpty()) {
            boolean isShader = lost.stream()
                    .anyMatch(frame -> frame.work().map(Work::isShader).orElse(true));
            sentences.add(Numbers.grouped(lost.size()) + " of " + all + wasOrWere(lost.size()) + " lost to "
                    + (isShader ? "shader compilation" : "compiling that no driver or shader compiler asked for")
                    + (report.capture().hasSlicesAlone() ? " as measured by slices" : "") + rate);
            sentences.add(possibleCount == 0 ? "" : Numbers.grouped(possibleCount) + " more may have been.");
        } else if (possibleCount > 0) {
            sentences.add("Cannot tell whether shader compilation delayed " + Numbers.grouped(possibleCount) + " of "
                    + all + rate);
            sentences.add(
                    suspectedCount == 0
                            ? ""
                            : "In " + (suspectedCount == possibleCount ? "each" : Numbers.grouped(suspectedCount))
                                    + ", most of the time looks like compiling.");
        } else {
            sentences.add((lateCount == 0
                            ? "None of " + all + " was"
                            : Numbers.grouped(lateCount) + " of " + all + wasOrWere(lateCount))
                    + " late" + rate);
            sentences.add(
                    !report.reasons().isEmpty()
                            ? (lateCount == 0
                                    ? "Cannot tell whether others were."
                                    : "Cannot tell whether shader compilation was the cause.")
                            : lateCount == 0 ? "" : "Shader compilation was not the cause.");
        }
        int otherCount = lateCount - lost.size() - doubted.size();
        if (lost.size() + possibleCount > 0 && otherCount > 0) {
            sentences.add(Numbers.counted(otherCount, "other") + wasOrWere(otherCount) + " late for other reasons.");
        }
        return sentences.stream().filter(sentence -> !sentence.isEmpty()).toList();
    }

    private static String wasOrWere(long count) {
        return count == 1 ? " was" : " were";
    }

    private Table table() {
        boolean namesPrograms = listed.stream()
                .anyMatch(frame ->
                        frame.isStalledByPrograms() && !frame.feltPrograms().isEmpty());
        boolean namesCallers = listed.stream()
                        .map(frame ->
                                Wording.actionable(frame.callers()).stream().findFirst())
                        .distinct()
                        .count()
                > 1;
        Table table = new Table().numbers("frame", "lasted", "of which").text("went to");
        table = namesPrograms ? table.names("shader").text("built") : table;
        table = namesCallers ? table.names("in") : table;
        for (JudgedFrame frame : listed) {
            Cause cause = causeOf(frame);
            List<String> cells = new ArrayList<>(List.of(
                    Integer.toString(frame.index()),
                    Wording.millis(frame.lengthNanos()),
                    Wording.millis(frame.nanosOf(cause)),
                    doing(frame, cause)));
            if (namesPrograms) {
                cells.add(frame.feltPrograms().isEmpty() ? "-" : Wording.programs(frame.feltPrograms()));
                cells.add(ProgramCost.leading(frame.feltPrograms())
                        .map(cost -> Wording.built(cost.outcome()))
                        .orElse("-"));
            }
            if (namesCallers) {
                cells.add(Wording.actionable(frame.callers()).stream()
                        .findFirst()
                        .map(Wording::caller)
                        .orElse("-"));
            }
            table.row(cells);
        }
        return table;
    }

    /** A compile that tipped a frame over is what was asked about, though other work took longer. */
    private static Cause causeOf(JudgedFrame frame) {
        return !frame.isLostToCompiles() || frame.cause().isCertainCompile()
                ? frame.cause()
                : frame.nanosOf(Cause.COMPILE) >= frame.nanosOf(Cause.WAITED_FOR_COMPILE)
                        ? Cause.COMPILE
                        : Cause.WAITED_FOR_COMPILE;
    }

    private static String doing(JudgedFrame frame, Cause cause) {
        return switch (cause) {
            case COMPILE -> "compiling";
            case WAITED_FOR_COMPILE -> "waiting for another thread's compile";
            case SUSPECTED_COMPILE -> "a suspected compile";
            case CACHE_LOAD -> "loading a cached binary";
            case DRAWING -> "drawing";
            case OTHER_WORK -> "other work";
            case OTHER_WAIT ->
                "waiting" + frame.waitedFor().map(wait -> " " + wait.phrase()).orElse("")
                        + (frame.mayBeLostToCompiles() ? ", perhaps for a compile" : "");
            case STARVED -> "waiting for a core";
        };
    }

    private String describe(JudgedFrame frame) {
        Cause cause = causeOf(frame);
        return "The worst, frame " + frame.index() + " at "
                + Numbers.roughSeconds(
                        frame.startNanos() - report.capture().facts().startNanos()) + ", lasted "
                + Wording.millis(frame.lengthNanos()) + ". Of that, " + Wording.millis(frame.nanosOf(cause))
                + " went to " + doing(frame, cause)
                + (frame.isStalledByPrograms() && (cause.mayBeCompile() || cause == Cause.CACHE_LOAD)
                        ? Wording.inPrograms(frame.feltPrograms())
                        : "")
                + (frame.nanosOf(Cause.STARVED) > frame.nanosOf(cause)
                        ? ", and " + Wording.millis(frame.nanosOf(Cause.STARVED))
                                + " to waiting for a core; it would have been late without that."
                        : ".");
    }

    private static String askerOf(JudgedFrame frame) {
        return Wording.inCallers(
                causeOf(frame).mayBeCompile()
                        ? "The compile in frame " + frame.index() + " was asked for by "
                        : "Frame " + frame.index() + " spent that time in ",
                frame.callers());
    }

    private static String cureOf(JudgedFrame frame) {
        boolean isSuspected = frame.cause() == Cause.SUSPECTED_COMPILE && !frame.isLostToCompiles();
        return frame.isLostToCompiles() || frame.cause() == Cause.CACHE_LOAD || isSuspected
                ? Wording.about("frame " + frame.index() + (isSuspected ? ", if it compiled" : ""), frame.advice())
                : "";
    }

    /** How to leave a loading screen out. Only a program that {@code record} started can write marks. */
    static Optional<Note> loadingNoteOf(FrameReport report) {
        return report.loading()
                .map(
                        loading -> !loading.mark().isEmpty()
                                ? Note.onAnswer(
                                        "All the lost frames come before the mark " + loading.mark() + ".",
                                        "If play begins there, add --after " + ShellWords.quoted(loading.mark()) + ".")
                                : Note.onAnswer(
                                        "Only the first frames were lost, up to frame " + loading.lastIndex() + ".",
                                        "If they are a loading screen, they need no fix: "
                                                + (report.capture()
                                                                .facts()
                                                                .probe()
                                                                .presents()
                                                                .isEmpty()
                                                        ? "add --after with a function that first runs in play."
                                                        : "after its last present, write the line play to the file $HOTPASS_MARKS, and add --after play.")));
    }

    private List<Note> notes() {
        Compiles.Origin capture = report.capture();
        List<Note> notes = new ArrayList<>(loadingNoteOf(report).stream().toList());
        notes.addAll(Note.of(report.reasons()));
        notes.addAll(Caveats.ofWarmCache(capture, lost.isEmpty()));
        notes.add(Note.onMethod("The frames are from " + report.source() + ", at "
                + Numbers.plain(report.options().framesPerSecond()) + " Hz, and the time is that of "
                + Wording.thread(report.thread(), capture.facts()) + " ("
                + report.threadKind().label() + " thread); --thread or --tid picks another."));
        report.notes().forEach(text -> notes.add(Note.onMethod(text)));
        if (report.lateFrames().stream().anyMatch(frame -> frame.nanosOf(Cause.WAITED_FOR_COMPILE) > 0)
                && !capture.hasWakeUps()) {
            notes.add(Caveats.INFERRED_WAKERS);
        }
        if (capture.hasSlicesAlone()) {
            notes.add(Caveats.SLICES_ALONE.asMinor());
        }
        if (!capture.hasSwitches() && !report.lateFrames().isEmpty()) {
            notes.add(capture.hasSlicesAlone() ? Caveats.SLICES_WITHOUT_SWITCHES : Caveats.INFERRED_STATES);
        }
        return notes;
    }
}
