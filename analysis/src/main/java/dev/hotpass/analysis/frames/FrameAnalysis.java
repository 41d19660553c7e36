package dev.hotpass.analysis.frames;

import dev.hotpass.analysis.CompileAnalysis;
import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.SuggestedRule;
import dev.hotpass.analysis.activity.Doing;
import dev.hotpass.analysis.gate.Doubts;
import dev.hotpass.analysis.path.Piece;
import dev.hotpass.analysis.samples.SampleOrder;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.frames.Cause;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.frames.JudgedFrame;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.Clock;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.Spans;
import dev.hotpass.model.Threads;
import dev.hotpass.model.text.Numbers;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Judges the frames of one capture, and gates on them. */
public final class FrameAnalysis {
    private static final long MAX_TEARDOWN_NANOS = 200_000_000;

    private final String name;
    private final CaptureFacts facts;
    private final FrameSource source;
    private final FrameOptions options;
    private final Spans inFrames;
    private final int thread;
    private final SelectedAnalysis selected;
    private final FrameJudge judge;
    private final List<String> notes = new ArrayList<>();

    /** Why frames may be missing, or in the wrong place. With any of these no gate passes. */
    private final List<String> gaps;

    private FrameAnalysis(String name, SelectedAnalysis unframed, FrameSource source, FrameOptions options) {
        this.name = name;
        this.source = source;
        this.options = options;
        facts = unframed.whole().recording().facts();
        gaps = new ArrayList<>(source.doubts());
        refuseOtherClock();
        Spans.Builder all = new Spans.Builder();
        Spans.Builder late = new Spans.Builder();
        int lateCount = 0;
        for (DisplayFrame frame : source.frames()) {
            all.add(frame.startNanos(), frame.endNanos());
            if (frame.isLate(options.frameNanos())) {
                late.add(frame.startNanos(), frame.endNanos());
                lateCount++;
            }
        }
        inFrames = all.build();
        thread = FrameThread.of(name, unframed, source, inFrames);
        // Where most frames are late, late frames are the ordinary ones.
        selected = unframed.withFrames(
                thread, source.frames(), lateCount * 2 < source.frames().size() ? late.build() : Spans.NONE);
        judge = new FrameJudge(selected, thread, source, options);
    }

    /** @param name the capture's, for messages */
    public static FrameReport of(String name, SelectedAnalysis selected, FrameSource source, FrameOptions options) {
        return new FrameAnalysis(name, selected, source, options).report();
    }

    private FrameReport report() {
        CompileAnalysis analysis = selected.whole();
        JudgedFrames frames = selectedFrames();
        List<JudgedFrame> late = frames.matching(frame -> frame.isLate(options.frameNanos()));
        if (selected.selection().filter().looksAtStacks()) {
            notes.add("--focus and --ignore do not apply to frames, whose parts always add up to the whole.");
        }
        new FramePaths(selected, thread).noteOn(source.frames()).ifPresent(notes::add);
        checkUncoveredTime();
        long lostCount = late.stream().filter(JudgedFrame::isLostToCompiles).count();
        boolean hasSuspects = late.stream()
                .anyMatch(frame -> frame.nanosOf(Cause.SUSPECTED_COMPILE) > 0 && !frame.isLostToCompiles());
        boolean isGated = options.maxLate().isPresent()
                || options.compiles().budgetNanos().isPresent();
        return new FrameReport(
                analysis.origin(name),
                source.description(),
                source.process(),
                analysis.recording().threads().get(thread),
                analysis.threadKind(thread),
                options,
                frames,
                late,
                hasSuspects ? SuggestedRule.of(analysis) : List.of(),
                List.copyOf(notes),
                judge(late, late, lostCount, Long.MAX_VALUE).doubts(),
                isGated ? Optional.of(gate(frames, late)) : Optional.empty());
    }

    static boolean overlap(List<DisplayFrame> frames, CaptureFacts facts) {
        return frames.stream()
                .anyMatch(frame -> frame.endNanos() >= facts.startNanos() && frame.startNanos() <= facts.endNanos());
    }

    static InputException otherClock(String name, FrameSource source, CaptureFacts facts) {
        long fromNanos = source.frames().stream()
                .mapToLong(DisplayFrame::startNanos)
                .min()
                .orElse(0);
        long toNanos =
                source.frames().stream().mapToLong(DisplayFrame::endNanos).max().orElse(0);
        return new InputException(
                source.description() + ": its frames run from " + rangeOf(fromNanos, toNanos)
                        + ", and the samples of " + name + " from " + rangeOf(facts.startNanos(), facts.endNanos())
                        + ", on " + facts.clock().label()
                        + ", and no one offset lines them up. Check that both are of one run, and the columns' units. Log CLOCK_MONOTONIC and record with perf's -k CLOCK_MONOTONIC or simpleperf's --clockid monotonic, or give --frames-offset.");
    }

    private void refuseOtherClock() {
        if (!overlap(source.frames(), facts)) {
            throw otherClock(name, source, facts);
        } else if (facts.clock() == Clock.PERF
                && options.logZero() == null
                && (options.log() != null || source.thread() == Threads.NONE)) {
            String doubt = name + " is on " + Clock.PERF.label()
                    + ", which may be off from the frames' by more than a frame. Record with -k CLOCK_MONOTONIC.";
            gaps.add(doubt);
        }
    }

    private static String rangeOf(long fromNanos, long toNanos) {
        return Numbers.seconds(fromNanos, RoundingMode.FLOOR) + " to " + Numbers.seconds(toNanos, RoundingMode.CEILING)
                + " s";
    }

    private JudgedFrames selectedFrames() {
        // A capture starts and ends at a sample, and its last short frame may have none.
        long marginNanos = options.frameNanos() + selected.whole().order().periodNanos();
        IntList indexes = new IntArrayList();
        int outsideCount = 0;
        int lateOutsideCount = 0;
        for (int index = 0; index < source.frames().size(); index++) {
            DisplayFrame frame = source.frames().get(index);
            if (selected.selection().keepsInterval(frame.startNanos(), frame.endNanos())) {
                long coveredNanos = Math.min(frame.endNanos(), facts.endNanos() + marginNanos)
                        - Math.max(frame.startNanos(), facts.startNanos() - marginNanos);
                if (coveredNanos * 2 >= frame.lengthNanos()) {
                    indexes.add(index);
                } else {
                    outsideCount++;
                    lateOutsideCount += frame.isLate(options.frameNanos()) ? 1 : 0;
                }
            }
        }
        if (outsideCount > 0) {
            notes.add("Left out " + Numbers.counted(outsideCount, "frame") + " outside the recording, "
                    + Numbers.grouped(lateOutsideCount) + " of them late.");
        }
        if (lateOutsideCount > 0) {
            gaps.add("The recording does not cover " + Numbers.counted(lateOutsideCount, "late frame")
                    + ". Choose the recorded part with --time.");
        }
        return new JudgedFrames(judge, source.frames(), indexes);
    }

    /** What comes before the first frame is loading. After that, a compile in no frame may be in one that was not logged. */
    private void checkUncoveredTime() {
        long limitNanos =
                Math.min(options.frameNanos(), options.compiles().budgetNanos().orElse(Long.MAX_VALUE));
        for (int i = 0; i < inFrames.size(); i++) {
            boolean isLast = i + 1 == inFrames.size();
            long fromNanos = inFrames.endNanos(i);
            long toNanos = isLast ? facts.endNanos() : inFrames.startNanos(i + 1);
            if (toNanos - fromNanos <= limitNanos
                    || selected.whole().path().concurrency().compilingNanos(fromNanos, toNanos) <= limitNanos) {
                continue;
            }
            // Once it has drawn its last frame, a thread may well wait for workers to finish.
            List<Piece> compiling = judge.pathOf(fromNanos, toNanos).stream()
                    .filter(piece -> !(isLast && piece.doing() != Doing.COMPILE && isTeardown(piece)))
                    .filter(piece -> (piece.doing().looksLikeCompile()
                                    || (piece.doing() == Doing.UNEXPLAINED_WAIT
                                            && !isLast
                                            && !selected.whole()
                                                    .path()
                                                    .concurrency()
                                                    .isPacing(thread, piece.lengthNanos())))
                            && selected.selection().keepsInterval(piece.fromNanos(), piece.toNanos()))
                    .toList();
            if (Piece.possibleNanos(compiling) > limitNanos) {
                gaps.add((isLast ? "After the last frame, " : "In a gap between frames, ")
                        + Numbers.roughMillis(Piece.possibleNanos(compiling)) + " ms "
                        + (Piece.certainNanos(compiling) > limitNanos ? "went" : "may have gone")
                        + " to compiles, from "
                        + Numbers.roughSeconds(compiling.get(0).fromNanos() - facts.startNanos())
                        + " on. Log every frame, or choose the logged part with --time.");
                return;
            }
        }
    }

    /** Destroying a context runs driver code that no frame does. A log of every present leaves nothing else to follow it. */
    private boolean isTeardown(Piece piece) {
        SampleOrder order = selected.whole().order();
        return source.isPresentedByItsThread()
                || order.firstAfter(thread, piece.toNanos() + MAX_TEARDOWN_NANOS) == order.firstOf(thread + 1);
    }

    private Gate gate(List<JudgedFrame> frames, List<JudgedFrame> late) {
        if (frames.isEmpty()) {
            throw new InputException("there are no frames to judge. Check the filters.");
        }
        OptionalLong budget = options.compiles().budgetNanos();
        return judge(
                budget.isPresent() ? frames : late,
                late,
                options.maxLate().isPresent() ? options.maxLate().getAsInt() : Long.MAX_VALUE,
                budget.orElse(Long.MAX_VALUE));
    }

    /** @param frames all that could break the budget, the late ones among them */
    private Gate judge(List<JudgedFrame> frames, List<JudgedFrame> late, long maxLost, long budgetNanos) {
        boolean isOver = late.stream().filter(JudgedFrame::isLostToCompiles).count() > maxLost
                || frames.stream().anyMatch(frame -> frame.compileNanos() > budgetNanos);
        boolean mayLoseMore =
                late.stream().filter(JudgedFrame::mayBeLostToCompiles).count() > maxLost;
        Doubts doubts = new Doubts(name, selected);
        for (JudgedFrame frame : isOver ? List.<JudgedFrame>of() : frames) {
            if (frame.possibleNanos() > budgetNanos
                    || (mayLoseMore && frame.mayBeLostToCompiles() && !frame.isLostToCompiles())) {
                doubts.add(
                        () -> "Frame " + frame.index(),
                        judge.pathOf(source.frames().get(frame.index())));
            }
        }
        List<String> sentences = new ArrayList<>(doubts.ofPossibleTime());
        sentences.addAll(gaps);
        // With no late frame left over, nothing that the samples missed can have cost one.
        sentences.addAll(
                budgetNanos < Long.MAX_VALUE || late.size() > maxLost
                        ? doubts.ofRecording(Math.min(budgetNanos, options.frameNanos()))
                        : doubts.ofDamage());
        return Gate.of(isOver, sentences);
    }
}
