package dev.hotpass.analyzer.write.view;

import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.frames.FramesOfRuns;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.document.Table;
import dev.hotpass.model.text.Numbers;
import java.util.List;

/** The {@code frames} report on a folder of runs. */
public final class FramesOfRunsView {
    private FramesOfRunsView() {}

    /** How many runs lost frames, and the worst one's answer. */
    static String answerOf(FramesOfRuns report) {
        List<FrameReport> runs = report.runs();
        FrameReport worst = report.worst();
        long losingCount =
                runs.stream().filter(run -> run.lostToCompilesCount() > 0).count();
        long doubtedCount = runs.stream()
                .filter(run -> run.lostToCompilesCount() == 0 && !run.reasons().isEmpty())
                .count();
        String all = Numbers.counted(runs.size(), "run");
        return (losingCount > 0
                        ? losingCount + " of " + all + " lost frames to compiles."
                        : doubtedCount > 0
                                ? "Cannot tell whether " + doubtedCount + " of " + all + " lost frames to compiles."
                                : "None of " + all + " lost a frame to compiles.")
                + (losingCount + doubtedCount == 0
                        ? ""
                        : " In " + report.nameOf(worst) + ", "
                                + Character.toLowerCase(
                                        Verdict.of(worst).answer().charAt(0))
                                + Verdict.of(worst).answer().substring(1));
    }

    public static Document of(FramesOfRuns report) {
        List<FrameReport> runs = report.runs();
        FrameReport worst = report.worst();
        String verdict = answerOf(report);
        String advice = Verdict.of(worst).cure();
        Document document = new Document().paragraph(verdict);
        if (!advice.isEmpty()) {
            document.paragraph(advice);
        }
        FramesVerdict.loadingNoteOf(worst).map(Note::text).ifPresent(document::paragraph);
        Table table = new Table()
                .numbers("frames", "late", "lost to compiles", "at most")
                .text("gate")
                .names("run");
        runs.forEach(run -> table.row(
                Numbers.grouped(run.frames().size()),
                Numbers.grouped(run.lateFrames().size()),
                Numbers.grouped(run.lostToCompilesCount()),
                Numbers.grouped(run.possiblyLostCount()),
                run.gate().map(gate -> gate.result().label()).orElse("-"),
                report.nameOf(run)));
        document.table("Runs; give one to hotpass frames for its late frames", table);
        List<String> doubts = runs.stream()
                .flatMap(run -> run.gate().map(Gate::doubts).orElse(run.doubts()).stream()
                        .limit(1)
                        .map(doubt -> report.nameOf(run) + ": " + doubt))
                .toList();
        report.gate()
                .ifPresent(gate -> document.paragraph(
                        switch (gate.result()) {
                            case PASS -> "Gate passed in every run.";
                            case FAIL -> "Gate failed, since it must hold in every run.";
                            case UNKNOWN -> "Gate cannot tell for every run.";
                        }));
        doubts.forEach(document::paragraph);
        List<Fields> rows = runs.stream().map(run -> fieldsOf(run, report)).toList();
        document.data()
                .with("verdict", verdict)
                .with("advice", advice)
                .with("gate", report.gate().map(gate -> gate.result().label()).orElse(null))
                .with("doubts", doubts)
                .with("runs", rows);
        return document.csv(
                rows, "capture", "frame_count", "late_count", "lost_to_compiles_count", "possibly_lost_count", "gate");
    }

    private static Fields fieldsOf(FrameReport run, FramesOfRuns report) {
        return new Fields()
                .with("capture", report.nameOf(run))
                .with("frame_count", run.frames().size())
                .with("late_count", run.lateFrames().size())
                .with("lost_to_compiles_count", run.lostToCompilesCount())
                .with("possibly_lost_count", run.possiblyLostCount())
                .with("gate", run.gate().map(gate -> gate.result().label()).orElse(null));
    }
}
