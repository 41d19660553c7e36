package dev.hotpass.analysis.frames;

import dev.hotpass.analysis.CompileAnalysis;
import dev.hotpass.analysis.Culprit;
import dev.hotpass.analysis.DoubtFinder;
import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.activity.Doing;
import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analysis.path.Piece;
import dev.hotpass.analysis.samples.SampleOrder;
import dev.hotpass.analyzer.compile.Advice;
import dev.hotpass.analyzer.compile.ProgramCost;
import dev.hotpass.analyzer.compile.Trigger;
import dev.hotpass.analyzer.frames.Cause;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.JudgedFrame;
import dev.hotpass.analyzer.text.TextPattern;
import dev.hotpass.model.DisplayFrame;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives each of one thread's frames its cause, by its critical path, and says who is behind it. */
final class FrameJudge {
    private final SelectedAnalysis selected;
    private final CompileAnalysis analysis;
    private final int thread;
    private final Frames frames;
    private final FramePaths paths;
    private final @Nullable TextPattern app;
    private final Deadlines deadlines;

    /** Whether even the shortest wait would be on a path: switches were recorded, or the thread's samples leave no room for one. */
    private final boolean showsWaits;

    FrameJudge(SelectedAnalysis selected, int thread, Frames frames, FrameOptions options) {
        this.selected = selected;
        this.thread = thread;
        this.frames = frames;
        analysis = selected.whole();
        paths = new FramePaths(selected, thread);
        app = options.compiles().app();
        SampleOrder order = analysis.order();
        int first = order.firstOf(thread);
        int last = order.firstOf(thread + 1) - 1;
        showsWaits = analysis.timelines().areMeasured()
                || (last > first
                        && (order.timeNanos(last) - order.timeNanos(first)) * 99
                                <= (last - first) * order.periodNanos() * 100);
        deadlines = new Deadlines(frames, options, analysis.recording().facts(), this::isClean);
    }

    Deadlines deadlines() {
        return deadlines;
    }

    private boolean isClean(DisplayFrame frame) {
        return analysis.path().concurrency().compilingNanos(frame.startNanos(), frame.endNanos()) == 0
                || paths.of(frame).stream()
                        .noneMatch(piece -> piece.doing().mayBeCompile() && piece.doing() != Doing.UNSEEN);
    }

    /** For a thread whose frames a report leaves out: present if it may have lost one. */
    Optional<Doubt> doubtOfThread() {
        IntFunction<JudgedFrame> judge = newJudge();
        return IntStream.range(0, frames.list().size())
                .filter(index ->
                        deadlines.needsJudging(index) && judge.apply(index).mayBeLostToCompiles())
                .findFirst()
                .stream()
                .mapToObj(index -> Doubt.Kind.OTHER_THREAD.about(
                        "Thread " + analysis.recording().threads().get(thread).tid()))
                .findFirst();
    }

    /** Says why a frame's possible time is more than its certain time, or why its certain time may have lost it. */
    void explain(int index, DoubtFinder doubts) {
        List<Piece> path = paths.of(frames.list().get(index));
        long backlogNanos = backlogNanos(index, path);
        Deadlines.Deadline deadline = deadlines.of(index);
        if (deadline.leastNanos() == 0 && Piece.certainNanos(path) > 0) {
            doubts.add(() -> "Frame " + index, Doubt.Kind.NO_BEAT, 0);
        } else if (backlogNanos > Piece.possibleNanos(path)) {
            doubts.add(() -> "Frame " + index, Doubt.Kind.BACKLOG, backlogNanos);
        } else {
            doubts.add(() -> "Frame " + index, path);
        }
    }

    /** Judges a frame by its index. Each remembers the callers that it found, and two threads are quicker with one each. */
    IntFunction<JudgedFrame> newJudge() {
        FrameCallers callers = new FrameCallers(selected, thread, app);
        return index -> judge(index, callers);
    }

    private JudgedFrame judge(int index, FrameCallers callers) {
        DisplayFrame frame = frames.list().get(index);
        List<Piece> path = paths.of(frame);
        Lateness lateness = new Lateness(path, deadlines.of(index), errorNanos(path), showsWaits);
        boolean isLost = lateness.isLost();
        Map<Cause, Long> parts = new EnumMap<>(Cause.class);
        for (Cause cause : Cause.values()) {
            parts.put(cause, Piece.nanosOf(path, piece -> Causes.of(piece) == cause));
        }
        Cause cause = largestOf(parts, frame.lengthNanos(), lateness);
        Optional<Culprit> culprit = callers.culpritOf(path);
        List<ProgramCost> programs = analysis.diagnosis().programsOn(thread, path);
        FrameCallers.Who who = cause == Cause.OTHER_WAIT && frame.lengthNanos() > lateness.allowedNanos() && !isLost
                ? callers.ofWait(path)
                : new FrameCallers.Who(
                        cause.mayBeCompile() || isLost
                                ? culprit.map(Culprit::callers).orElse(List.of())
                                : callers.of(cause, path),
                        Optional.empty());
        return new JudgedFrame(
                index,
                frame.startNanos(),
                frame.endNanos(),
                lateness.allowedNanos(),
                frame.verdict(),
                cause,
                Collections.unmodifiableMap(parts),
                Piece.certainNanos(path),
                Piece.possibleNanos(path),
                isLost,
                deadlines.needsJudging(index)
                        && (lateness.mayBeLost(Piece.possibleNanos(path) + silentNanos(path))
                                || lateness.mayBeLost(Piece.possibleNanos(path) + backlogNanos(index, path))),
                who.callers(),
                who.waitedFor(),
                culprit.map(Culprit::work),
                culprit.filter(found -> path.stream()
                                .noneMatch(piece -> !piece.isAwaited() && piece.thread() == found.thread()))
                        .isPresent(),
                culprit.map(Culprit::trigger).orElse(Trigger.UNKNOWN),
                frame.lengthNanos() > lateness.allowedNanos() ? callers.stepsOf(path) : List.of(),
                programs,
                cause == Cause.CACHE_LOAD
                        ? analysis.diagnosis()
                                .ofCacheLoad(programs, selected.rowsOf(path, doing -> Causes.of(doing) == cause))
                        : culprit.map(found -> found.work().causeAndCure()).orElse(Advice.NONE));
    }

    /** A slice or a logged call is measured. Samples place a compile's ends to a period, as they do a wait's without switch records. */
    private long errorNanos(List<Piece> path) {
        boolean isMeasured = analysis.timelines().areMeasured()
                && path.stream()
                        .allMatch(piece -> !piece.doing().mayBeCompile()
                                || piece.doing() == Doing.STARVED_COMPILE
                                || !analysis.activities()
                                        .marksIn(piece.thread(), piece.fromNanos(), piece.toNanos())
                                        .isEmpty());
        return isMeasured || analysis.hasSlicesAlone()
                ? 0
                : showsWaits ? analysis.order().periodNanos() : analysis.order().slackNanos();
    }

    /** Without switch records, a silence beside a compile may be that compile's time without a core. */
    private long silentNanos(List<Piece> path) {
        return analysis.timelines().areMeasured() || frames.areEndToEnd()
                ? 0
                : IntStream.range(0, path.size())
                        .filter(i -> path.get(i).doing() == Doing.WAIT
                                && path.subList(Math.max(0, i - 1), Math.min(path.size(), i + 2)).stream()
                                        .anyMatch(piece -> piece.doing().looksLikeCompile()))
                        .mapToLong(i -> path.get(i).lengthNanos())
                        .sum();
    }

    /** A thread that only presents is fed from a queue, which hides a compile but is the emptier for it when the next hitch comes. */
    private long backlogNanos(int index, List<Piece> path) {
        DisplayFrame frame = frames.list().get(index);
        return frames.areEndToEnd()
                        && !path.isEmpty()
                        && frame.lengthNanos() > deadlines.of(index).leastNanos()
                ? analysis.path()
                        .backlogNanos(
                                thread,
                                path,
                                frames.list()
                                        .get(Math.max(0, index - Beats.REACH))
                                        .startNanos())
                : 0;
    }

    /** A busy machine stretches every frame, so it is blamed only for those that it alone made late. */
    private static Cause largestOf(Map<Cause, Long> parts, long lengthNanos, Lateness lateness) {
        Cause largest = Cause.OTHER_WORK;
        long largestNanos = 0;
        for (Map.Entry<Cause, Long> part : parts.entrySet()) {
            long nanos = part.getValue();
            if (part.getKey() == Cause.STARVED
                    && lengthNanos - nanos - lateness.pacingNanos() > lateness.allowedNanos()) {
                nanos = 0;
            } else if (part.getKey() == Cause.OTHER_WAIT) {
                nanos -= lateness.pacingNanos();
            }
            if (nanos > largestNanos) {
                largest = part.getKey();
                largestNanos = nanos;
            }
        }
        return largest;
    }
}
