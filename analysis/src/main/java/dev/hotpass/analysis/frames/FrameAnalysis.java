package dev.hotpass.analysis.frames;

import dev.hotpass.analysis.CompileAnalysis;
import dev.hotpass.analysis.DoubtFinder;
import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.SuggestedRule;
import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analysis.gate.Gatekeeper;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.frames.Cause;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.frames.JudgedFrame;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.Spans;
import dev.hotpass.model.text.Numbers;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Judges the frames of one capture, and gates on them. */
public final class FrameAnalysis {
    private final String name;
    private final CaptureFacts facts;
    private final Frames source;
    private final FrameOptions options;
    private final int thread;
    private final SelectedAnalysis selected;
    private final FrameJudge judge;
    private final List<String> notes = new ArrayList<>();

    /** Why frames may be missing, or in the wrong place. With any of these no gate passes. */
    private final List<Doubt> gaps;

    private FrameAnalysis(String name, SelectedAnalysis unframed, Frames source, FrameOptions asked) {
        this.name = name;
        this.source = source;
        facts = unframed.whole().recording().facts();
        if (!source.overlap(facts)) {
            throw source.onAnotherClockThan(name, facts);
        }
        gaps = new ArrayList<>(source.doubts());
        FrameThread threads = new FrameThread(name, unframed, source);
        thread = threads.selected();
        selected = unframed.withFrames(
                thread, source.list(), unframed.whole().traits().hasOpaqueFrames() ? unusualFrames(asked) : Spans.NONE);
        judge = new FrameJudge(selected, thread, source, asked);
        options = judge.deadlines().withUsualRate();
        if (threads.presenting() != thread) {
            new FrameJudge(selected, threads.presenting(), source, asked)
                    .doubtOfThread()
                    .ifPresent(gaps::add);
        }
    }

    /** @param name the capture's, for messages */
    public static FrameReport of(String name, SelectedAnalysis selected, FrameSource source, FrameOptions options) {
        return new FrameAnalysis(name, selected, source.find(name, selected, options), options).report();
    }

    /** Those that are late by the beat of all frames, before anything is known of compiles. If most are, those are the ordinary ones. */
    private Spans unusualFrames(FrameOptions asked) {

        Deadlines plain = new Deadlines(source, asked, facts, frame -> true);
        List<DisplayFrame> late = IntStream.range(0, source.list().size())
                .filter(plain::needsJudging)
                .mapToObj(source.list()::get)
                .toList();
        return late.size() * 2 < source.list().size() ? Frames.spansOf(late) : Spans.NONE;
    }

    private FrameReport report() {
        CompileAnalysis analysis = selected.whole();
        JudgedFrames frames = selectedFrames();
        List<JudgedFrame> judged = frames.matching(judge.deadlines()::needsJudging);
        List<JudgedFrame> late = judged.stream().filter(JudgedFrame::isLate).toList();

        new FramePaths(selected, thread).noteOn(source.list()).ifPresent(notes::add);
        OptionalLong budget = options.compiles().budgetNanos();
        UncoveredTime.doubtOf(selected, thread, source, Math.min(options.frameNanos(), budget.orElse(Long.MAX_VALUE)))
                .ifPresent(gaps::add);

        List<Gate> gates = new ArrayList<>();
        options.maxLate().ifPresent(most -> gates.add(gateOnLostFrames(judged, most)));
        budget.ifPresent(nanos -> gates.add(gateOnTime(frames, nanos)));
        if (!gates.isEmpty() && frames.isEmpty()) {
            throw new InputException("there are no frames to judge. Check the filters.");
        }
        boolean hasSuspects = late.stream()
                .anyMatch(frame -> frame.nanosOf(Cause.SUSPECTED_COMPILE) > 0 && !frame.isLostToCompiles());
        return new FrameReport(
                analysis.origin(name),
                source.description(),
                source.process(),
                analysis.recording().threads().get(thread),
                analysis.threadKind(thread),
                options,
                frames,
                late,
                count(judged, JudgedFrame::mayBeLostToCompiles),
                LoadingScreen.of(late, source.list(), selected, thread),
                hasSuspects ? SuggestedRule.of(analysis) : List.of(),
                List.copyOf(notes),
                gateOnLostFrames(judged, count(judged, JudgedFrame::isLostToCompiles))
                        .reasons(),
                gates.isEmpty() ? Optional.empty() : Optional.of(Gatekeeper.all(gates)));
    }

    private JudgedFrames selectedFrames() {
        // A capture starts and ends at a sample, and its last short frame may have none.
        long marginNanos = options.frameNanos() + selected.whole().order().periodNanos();
        IntList indexes = new IntArrayList();
        int outsideCount = 0;
        int lateOutsideCount = 0;
        for (int index = 0; index < source.list().size(); index++) {
            DisplayFrame frame = source.list().get(index);
            if (selected.selection().keepsInterval(frame.startNanos(), frame.endNanos())) {
                long coveredNanos = Math.min(frame.endNanos(), facts.endNanos() + marginNanos)
                        - Math.max(frame.startNanos(), facts.startNanos() - marginNanos);
                if (coveredNanos * 2 >= frame.lengthNanos()) {
                    indexes.add(index);
                } else {
                    outsideCount++;
                    lateOutsideCount +=
                            frame.lengthNanos() > judge.deadlines().of(index).allowedNanos() ? 1 : 0;
                }
            }
        }
        if (outsideCount > 0) {
            notes.add("Left out " + Numbers.counted(outsideCount, "frame") + " outside the recording, "
                    + Numbers.grouped(lateOutsideCount) + " of them late.");
        }
        if (lateOutsideCount > 0) {
            gaps.add(Doubt.Kind.FRAMES_NOT_RECORDED.about(name, lateOutsideCount));
        }
        return new JudgedFrames(judge, source.list(), indexes);
    }

    /** @param frames all that are late, or may be */
    private Gate gateOnLostFrames(List<JudgedFrame> frames, int maxLost) {
        int possibleCount = count(frames, JudgedFrame::mayBeLostToCompiles);
        DoubtFinder doubts = new DoubtFinder(name, selected);
        frames.stream()
                .filter(frame -> possibleCount > maxLost && frame.mayBeLostToCompiles() && !frame.isLostToCompiles())
                .forEach(frame -> judge.explain(frame.index(), doubts));
        // With no late frame left over, nothing that the samples missed can have cost one.
        List<Doubt> unseen = count(frames, JudgedFrame::isLate) > maxLost
                ? doubts.ofRecording(options.frameNanos())
                : doubts.ofDamage();
        return Gatekeeper.judge(
                count(frames, JudgedFrame::isLostToCompiles), possibleCount, allOf(doubts, unseen), maxLost);
    }

    private Gate gateOnTime(List<JudgedFrame> frames, long budgetNanos) {
        DoubtFinder doubts = new DoubtFinder(name, selected);
        FramePaths paths = new FramePaths(selected, thread);
        frames.stream()
                .filter(frame -> frame.possibleNanos() > budgetNanos)
                .forEach(frame -> doubts.add(
                        () -> "Frame " + frame.index(), paths.of(source.list().get(frame.index()))));
        return Gatekeeper.judge(
                (double) frames.stream()
                        .mapToLong(JudgedFrame::certainNanos)
                        .max()
                        .orElse(0),
                (double) frames.stream()
                        .mapToLong(JudgedFrame::possibleNanos)
                        .max()
                        .orElse(0),
                allOf(doubts, doubts.ofRecording(Math.min(budgetNanos, options.frameNanos()))),
                (double) budgetNanos);
    }

    private List<Doubt> allOf(DoubtFinder doubts, List<Doubt> unseen) {
        return Stream.of(doubts.ofPossibleTime(), gaps, unseen)
                .flatMap(List::stream)
                .toList();
    }

    private static int count(List<JudgedFrame> frames, Predicate<JudgedFrame> counts) {
        return (int) frames.stream().filter(counts).count();
    }
}
