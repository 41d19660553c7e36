package dev.hotpass.analyzer.page;

import dev.hotpass.analyzer.compile.Work;
import dev.hotpass.analyzer.frames.Cause;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.frames.JudgedFrame;
import dev.hotpass.analyzer.frames.Step;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.view.FramesView;
import dev.hotpass.analyzer.write.view.Wording;
import dev.hotpass.model.Spans;
import dev.hotpass.model.run.ShaderProgram;
import dev.hotpass.model.text.Numbers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The frames of one series, and for each late one its critical path and its programs. */
final class FramesDescription {
    private static final List<Cause> CAUSES = List.of(Cause.values());
    private static final int ALL_THREADS = -1;

    /** A step of less than this share of its frame is left out, unless it may be compiling. */
    private static final double MIN_STEP_SHARE = 0.02;

    private final Series series;
    private final FrameReport report;
    private final TimelineDescription timeline;
    private final long startNanos;

    /** The threads of the steps that were described. */
    private final BitSet pathThreads;

    private FramesDescription(Series series, FrameReport report, TimelineDescription timeline) {
        this.series = series;
        this.report = report;
        this.timeline = timeline;
        pathThreads = timeline.linkedThreads;
        startNanos = report.capture().facts().startNanos();
    }

    static Fields of(Series series, FrameReport report, TimelineDescription timeline) {
        FramesDescription description = new FramesDescription(series, report, timeline);
        return new Fields()
                .with("answer", FramesView.answer(report))
                .with("thread", series.threadId(report.thread()))
                .with("budgetNanos", report.options().frameNanos())
                .with("list", report.frames().stream().map(description::frameOf).toList());
    }

    private Fields frameOf(JudgedFrame frame) {
        Fields fields = timeline.spanOf(frame.startNanos() - startNanos, frame.endNanos() - startNanos)
                .with("index", frame.index())
                .with("lengthNanos", frame.lengthNanos());
        if (!frame.isLate()) {
            return fields;
        }
        List<Step> path = List.copyOf(frame.path());

        boolean isTipped = frame.isLostToCompiles() && !frame.cause().isCertainCompile();
        return fields.with("isLate", true)
                .with("cause", CAUSES.indexOf(frame.cause()))
                .with("shade", CAUSES.indexOf(isTipped ? Cause.COMPILE : frame.cause()))
                .with(
                        "remark",
                        isTipped
                                ? "lost: " + Numbers.millis(frame.compileNanos()) + " ms of compiling tipped it over"
                                : frame.mayBeLostToCompiles() && !frame.isLostToCompiles()
                                        ? "perhaps lost to a compile"
                                        : "")
                .with("parts", CAUSES.stream().map(frame::nanosOf).toList())
                .with("thread", threadToShow(frame, path))
                .with(
                        "callers",
                        frame.callers().stream()
                                .map(caller -> Wording.chain(List.of(caller)))
                                .toList())
                .with("isCompile", frame.cause().mayBeCompile() || frame.isLostToCompiles())
                .with(
                        "path",
                        path.stream()
                                .filter(step -> step.cause().mayBeCompile()
                                        || (double) step.nanos() >= MIN_STEP_SHARE * (double) frame.lengthNanos())
                                .map(this::stepOf)
                                .toList())
                .with(
                        "programs",
                        frame.nanosByProgram().entrySet().stream()
                                .filter(program -> program.getValue() >= ShaderProgram.MIN_FELT_NANOS)
                                .map(program -> new Fields()
                                        .with("id", program.getKey().id())
                                        .with("name", program.getKey().name())
                                        .with("nanos", program.getValue()))
                                .toList())
                .with("sentences", sentencesOf(frame, path));
    }

    private Fields stepOf(Step step) {
        int thread = series.threadId(step.thread());
        pathThreads.set(thread);
        boolean isAbsence = step.cause() == Cause.STARVED || step.cause() == Cause.OTHER_WAIT;
        return timeline.spanOf(step.startNanos() - startNanos, step.endNanos() - startNanos)
                .with("thread", thread)
                .with("cause", CAUSES.indexOf(step.cause()))
                .with("nanos", step.nanos())
                .with("isAwaited", step.isAwaited())
                .with(
                        "isInferred",
                        step.isInferred() || (isAbsence && !report.capture().hasSwitches()))
                .with("isPossible", step.isPossibleCompile())
                .with("isLeftOut", series.leavesOut(step.thread()))
                .with("callers", step.callers().isEmpty() ? "" : Wording.chain(step.callers()));
    }

    /** The one that compiled, since a thread that waits has no sample of that; all of them if several did. */
    private int threadToShow(JudgedFrame frame, List<Step> path) {
        List<SampledThread> compiling = path.stream()
                .filter(step ->
                        step.cause().mayBeCompile() && (frame.cause().mayBeCompile() || frame.isLostToCompiles()))
                .map(Step::thread)
                .filter(thread -> !series.leavesOut(thread))
                .distinct()
                .toList();
        return compiling.size() > 1
                ? ALL_THREADS
                : series.threadId(compiling.isEmpty() ? report.thread() : compiling.get(0));
    }

    private List<String> sentencesOf(JudgedFrame frame, List<Step> path) {
        List<String> sentences = new ArrayList<>();
        if (frame.programs() > 0 && frame.programNames().isEmpty()) {
            sentences.add("It built at least " + Numbers.counted(frame.programs(), "program") + ".");
        }
        frame.work()
                .map(Work::pass)
                .filter(pass -> !pass.isEmpty())
                .ifPresent(pass -> sentences.add("The hottest pass is " + pass + "."));
        if (!frame.advice().isEmpty() && (frame.isLostToCompiles() || frame.cause() == Cause.CACHE_LOAD)) {
            sentences.add(frame.advice());
        } else if (!frame.advice().isEmpty() && frame.cause() == Cause.SUSPECTED_COMPILE) {
            sentences.add(Wording.about("this frame, if it compiled", frame.advice()));
        }
        if (!frame.sourceVerdict().isEmpty()) {
            sentences.add("Its source says: " + frame.sourceVerdict() + ".");
        }
        if (!report.capture().hasSwitches()) {
            sentences.add("Waits and time starved are inferred, since the capture has no switch records.");
        }
        if (path.stream().anyMatch(step -> step.cause().mayBeCompile() && series.leavesOut(step.thread()))) {
            sentences.add(
                    "The page's filter on threads leaves out the samples of a thread that compiled. Make it without that filter to see them.");
        }
        Spans whole =
                new Spans.Builder().add(frame.startNanos(), frame.endNanos()).build();
        series.loneCapture()
                .map(capture -> capture.analysis().selection().nanosWithin(whole, frame.startNanos(), frame.endNanos()))
                .filter(keptNanos -> keptNanos < frame.lengthNanos())
                .ifPresent(keptNanos -> sentences.add(
                        "The page's filter on time cuts this frame: it has the samples of " + Numbers.millis(keptNanos)
                                + " ms of it. The path and the causes are those of the whole frame."));
        return sentences;
    }
}
