package dev.hotpass.analyzer.page;

import com.google.common.collect.Lists;
import dev.hotpass.analysis.frames.JudgedFrames;
import dev.hotpass.analysis.frames.JudgedFrames.Outline;
import dev.hotpass.analyzer.compile.Work;
import dev.hotpass.analyzer.frames.Cause;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.frames.FrameWait;
import dev.hotpass.analyzer.frames.JudgedFrame;
import dev.hotpass.analyzer.frames.Step;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.view.Verdict;
import dev.hotpass.analyzer.write.view.Wording;
import dev.hotpass.model.Spans;
import dev.hotpass.model.text.Numbers;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The frames of one series, and for each late one its critical path and its programs. */
final class FramesDescription {
    private static final List<Cause> CAUSES = List.of(Cause.values());
    private static final int ALL_THREADS = -1;

    /** A step of less than this share of its frame is left out, unless it is a notable part of the frame's compiling. */
    private static final double MIN_STEP_SHARE = 0.01;

    private static final double NOTABLE_SHARE_OF_COMPILING = 0.1;

    /** A panel has no room to indent further. */
    private static final int MAX_WAITERS = 6;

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

    static Fields of(Series series, FrameReport report, Holdings held, TimelineDescription timeline) {
        FramesDescription description = new FramesDescription(series, report, timeline);
        List<JudgedFrame> listed = held.lateFramesOf(report);
        timeline.linkedThreads.set(series.threadId(report.thread()));
        return new Fields()
                .with("process", report.process())
                .with("answer", Verdict.of(report).answer())
                .with("lateCount", report.lateFrames().size())
                .with("lostCount", report.lostToCompilesCount())
                .with("worst", report.worst().map(JudgedFrame::index).orElse(null))
                .with("thread", series.threadId(report.thread()))
                .with("budgetNanos", report.options().frameNanos())
                .with("late", Lists.transform(listed, description::frameOf))
                .with("bars", description.barsOf(listed, held.framesPerBar(report)));
    }

    /**
     * The frames that are not listed, as columns. Where several share a bar, it is that of a late one, and else of the longest.
     * Indexes and starts are each the distance from the one before.
     */
    private Fields barsOf(List<JudgedFrame> listed, int framesPerBar) {
        BitSet isListed = indexesOf(listed);
        BitSet isLate = indexesOf(report.lateFrames());
        Comparator<Outline> byWant = Comparator.comparing((Outline frame) -> isLate.get(frame.index()))
                .thenComparingLong(Outline::lengthNanos);
        LongArrayList indexes = new LongArrayList();
        LongArrayList starts = new LongArrayList();
        LongArrayList lengths = new LongArrayList();
        IntArrayList lates = new IntArrayList();
        Outline last = new Outline(0, startNanos, startNanos);
        for (List<Outline> neighbours : Lists.partition(JudgedFrames.outlinesOf(report), framesPerBar)) {
            Outline shown = null;
            for (Outline frame : neighbours) {
                shown = !isListed.get(frame.index()) && (shown == null || byWant.compare(frame, shown) > 0)
                        ? frame
                        : shown;
            }
            if (shown != null) {
                indexes.add(shown.index() - (long) last.index());
                starts.add(shown.startNanos() - last.startNanos());
                lengths.add(shown.lengthNanos());
                lates.add(isLate.get(shown.index()) ? 1 : 0);
                timeline.reach(shown.endNanos() - startNanos);
                last = shown;
            }
        }
        return new Fields()
                .with("indexes", indexes)
                .with("starts", starts)
                .with("lengths", lengths)
                .with("lates", lates);
    }

    private static BitSet indexesOf(List<JudgedFrame> frames) {
        BitSet indexes = new BitSet();
        frames.forEach(frame -> indexes.set(frame.index()));
        return indexes;
    }

    private Fields frameOf(JudgedFrame frame) {
        Fields fields = timeline.spanOf(frame.startNanos() - startNanos, frame.endNanos() - startNanos)
                .with("index", frame.index())
                .with("lengthNanos", frame.lengthNanos());
        List<Step> path = notableStepsOf(frame);
        boolean isPerhapsLost = frame.mayBeLostToCompiles() && !frame.isLostToCompiles();

        boolean isTipped = frame.isLostToCompiles() && !frame.cause().isCertainCompile();
        return fields.with("isLate", true)
                .with("cause", CAUSES.indexOf(frame.cause()))
                .with("shade", CAUSES.indexOf(isTipped ? Cause.COMPILE : frame.cause()))
                .with(
                        "remark",
                        isTipped
                                ? "lost: " + Numbers.millis(frame.compileNanos()) + " ms of compiling tipped it over"
                                : isPerhapsLost ? "perhaps lost to a compile" : "")
                .with("isLost", frame.isLostToCompiles())
                .with("isPerhapsLost", isPerhapsLost)
                .with("parts", CAUSES.stream().map(frame::nanosOf).toList())
                .with("thread", threadToShow(frame, path))
                .with(
                        "callers",
                        frame.callers().stream()
                                .map(caller -> Wording.chain(List.of(caller)))
                                .toList())
                .with("waitedFor", frame.waitedFor().map(FrameWait::label).orElse(""))
                .with("path", path.stream().map(this::stepOf).toList())
                .with(
                        "programs",
                        frame.feltPrograms().stream()
                                .map(cost -> new Fields()
                                        .with("id", cost.program().id())
                                        .with("name", Wording.program(cost))
                                        .with("outcome", cost.outcome().label())
                                        .with("nanos", cost.nanos()))
                                .toList())
                .with("sentences", sentencesOf(frame, path));
    }

    /** A compile hands slivers of time to the threads that it wakes, such as a software rasterizer's. Those say nothing. */
    private static List<Step> notableStepsOf(JudgedFrame frame) {
        List<Step> path = List.copyOf(frame.path());
        long compilingNanos = path.stream()
                .filter(step -> step.cause().mayBeCompile())
                .mapToLong(Step::nanos)
                .sum();
        return path.stream()
                .filter(step -> (double) step.nanos() >= MIN_STEP_SHARE * (double) frame.lengthNanos()
                        || (step.cause().mayBeCompile()
                                && frame.mayBeLostToCompiles()
                                && (double) step.nanos() >= NOTABLE_SHARE_OF_COMPILING * (double) compilingNanos))
                .toList();
    }

    private Fields stepOf(Step step) {
        List<SampledThread> waiters = step.waiters();
        int thread = series.threadId(step.thread());
        pathThreads.set(thread);
        boolean isAbsence = step.cause() == Cause.STARVED || step.cause() == Cause.OTHER_WAIT;
        return timeline.spanOf(step.startNanos() - startNanos, step.endNanos() - startNanos)
                .with("thread", thread)
                .with("cause", CAUSES.indexOf(step.cause()))
                .with("nanos", step.nanos())
                .with(
                        "waiters",
                        waiters.subList(Math.max(0, waiters.size() - MAX_WAITERS), waiters.size()).stream()
                                .map(series::threadId)
                                .toList())
                .with(
                        "isInferred",
                        step.isInferred() || (isAbsence && !report.capture().hasSwitches()))
                .with("isPossible", step.isPossibleCompile())
                .with("isLeftOut", series.leavesOut(step.thread()))
                .with("callers", step.callers().isEmpty() ? "" : Wording.chain(step.callers()));
    }

    /**
     * The one that the frame's cause is laid to. That is the one that compiled, since a thread that waits has no sample of
     * that, and all of them if several did. Else it is the one with most of the cause's time.
     */
    private int threadToShow(JudgedFrame frame, List<Step> path) {
        boolean blamesCompile = frame.cause().mayBeCompile() || frame.isLostToCompiles();
        Map<SampledThread, Long> nanosByThread = new LinkedHashMap<>();
        for (Step step : path) {
            boolean isBlamed = blamesCompile
                    ? step.cause().mayBeCompile()
                    : (step.isAwaited() ? Cause.OTHER_WAIT : step.cause()) == frame.cause();
            if (isBlamed && !series.leavesOut(step.thread())) {
                nanosByThread.merge(step.thread(), step.nanos(), Long::sum);
            }
        }
        return blamesCompile && nanosByThread.size() > 1
                ? ALL_THREADS
                : series.threadId(nanosByThread.entrySet().stream()
                        .max(Map.Entry.comparingByValue())
                        .map(Map.Entry::getKey)
                        .orElse(report.thread()));
    }

    private List<String> sentencesOf(JudgedFrame frame, List<Step> path) {
        List<String> sentences = new ArrayList<>();
        frame.waitedFor()
                .ifPresent(wait ->
                        sentences.add("It waited " + Numbers.millis(wait.nanos()) + " ms " + wait.phrase() + "."));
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
