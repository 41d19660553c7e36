package dev.hotpass.analysis.compiles;

import dev.hotpass.analysis.CompileAnalysis;
import dev.hotpass.analysis.DoubtFinder;
import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.Stall;
import dev.hotpass.analysis.activity.Activities;
import dev.hotpass.analysis.activity.Activity;
import dev.hotpass.analysis.activity.Doing;
import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analysis.path.Piece;
import dev.hotpass.analysis.timeline.ThreadTimeline;
import dev.hotpass.analyzer.compile.ThreadKind;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.model.Span;
import dev.hotpass.model.Spans;
import dev.hotpass.model.text.Numbers;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the selected stretches of a capture that are over a limit if their possible time is compile time. */
public final class HiddenCompiles {
    private final SelectedAnalysis selected;
    private final CompileAnalysis analysis;
    private final long limitNanos;
    private final DoubtFinder doubts;
    private long longestNanos;
    private long unsuspectedNanos;
    private long heldUpNanos;

    public HiddenCompiles(String name, SelectedAnalysis selected, List<Stall> stalls, long limitNanos) {
        this.selected = selected;
        this.limitNanos = limitNanos;
        analysis = selected.whole();
        doubts = new DoubtFinder(name, selected);
        int[] threads = IntStream.range(
                        0, selected.whole().recording().threads().size())
                .filter(selected.selection()::keepsThread)
                .toArray();
        Arrays.stream(threads).forEach(this::checkActivities);
        // Where there is a render thread, a main thread that matters holds that one up too. Most only wait for the end.
        ThreadKind felt =
                Arrays.stream(threads).anyMatch(thread -> selected.whole().threadKind(thread) == ThreadKind.RENDER)
                        ? ThreadKind.RENDER
                        : ThreadKind.MAIN;
        Arrays.stream(threads)
                .filter(thread -> selected.whole().threadKind(thread) == felt)
                .forEach(this::checkRunning);
        checkStalls(stalls, felt);
    }

    /** Of those stretches; zero if there is none. */
    long longestNanos() {
        return longestNanos;
    }

    /** The time in those stretches in which a thread whose stalls are felt may have waited for a compile. */
    public long heldUpNanos() {
        return heldUpNanos;
    }

    /** The time in those stretches in which a thread may have compiled, and is not suspected to have. */
    public long unsuspectedNanos() {
        return unsuspectedNanos;
    }

    List<Doubt> doubts() {
        return Stream.concat(doubts.ofPossibleTime().stream(), doubts.ofRecording(limitNanos).stream())
                .toList();
    }

    private void add(int thread, Span stretch, Doing doing, long unsureNanos) {
        doubts.add(() -> where(thread, stretch.fromNanos()), doubts.kindOf(doing), stretch.lengthNanos());
        longestNanos = Math.max(longestNanos, stretch.lengthNanos());
        if (doing == Doing.SPIN) {
            heldUpNanos += unsureNanos;
        } else {
            unsuspectedNanos += unsureNanos;
        }
    }

    private void checkActivities(int thread) {
        Activities activities = analysis.activities();
        List<Activity> certain = activities.compilesOf(thread);
        for (Activity activity : activities.possibleOf(thread)) {
            int same = Span.firstEndingAfter(certain, activity.fromNanos());
            if (activity.lengthNanos() > limitNanos
                    && !(same < certain.size() && certain.get(same).equals(activity))
                    && activities
                            .rowsIn(thread, activity.fromNanos(), activity.toNanos())
                            .intStream()
                            .anyMatch(selected.selection()::keepsRow)) {
                long unsureCount = activities
                        .rowsIn(thread, activity.fromNanos(), activity.toNanos())
                        .intStream()
                        .mapToObj(activities::of)
                        .filter(doing -> doing == Doing.NO_STACK || doing == Doing.NEW_DRIVER_CODE)
                        .count();
                add(
                        thread,
                        activity,
                        activity.doing(),
                        unsureCount * analysis.order().periodNanos());
            }
        }
    }

    /** A thread can run for long with no sample, and can spin. */
    private void checkRunning(int thread) {
        ThreadTimeline timeline = analysis.timelines().of(thread);
        CaptureFacts facts = analysis.recording().facts();
        for (int segment = 0; segment < timeline.size(); segment++) {
            long fromNanos = Math.max(facts.startNanos(), timeline.startNanos(segment));
            long toNanos = Math.min(facts.endNanos(), timeline.endNanos(segment));
            boolean mayHaveRun = timeline.state(segment) == ThreadTimeline.State.RUNNING
                    || (timeline.size() == 1 && analysis.hasSlicesAlone());
            if (mayHaveRun && toNanos - fromNanos > limitNanos) {
                for (Piece piece : analysis.path().of(thread, fromNanos, toNanos)) {
                    if ((piece.doing() == Doing.UNSEEN || piece.doing() == Doing.SPIN)
                            && piece.lengthNanos() > limitNanos
                            && selected.selection().keepsInterval(piece.fromNanos(), piece.toNanos())) {
                        add(thread, piece, piece.doing(), piece.lengthNanos());
                    }
                }
            }
        }
    }

    /** A compile of a selected thread whose stalls are felt is judged by itself, whoever waited for it. */
    private void checkStalls(List<Stall> stalls, ThreadKind felt) {
        Spans elsewhere = stalls.isEmpty()
                ? Spans.NONE
                : analysis.path()
                        .concurrency()
                        .compilingOn(thread -> analysis.threadKind(thread) != felt
                                || !selected.selection().keepsThread(thread));
        for (Stall stall : stalls) {
            long awaitedNanos = Piece.nanosOf(
                    stall.pieces(), piece -> piece.isAwaited() && piece.doing().mayBeCompile());
            long unexplainedNanos = analysis.threadKind(stall.thread()) == felt
                    ? Math.min(
                            Piece.possibleNanos(stall.pieces()) - awaitedNanos,
                            selected.selection().nanosWithin(elsewhere, stall.fromNanos(), stall.toNanos()))
                    : 0;
            if (awaitedNanos + unexplainedNanos > limitNanos && Piece.certainNanos(stall.pieces()) <= limitNanos) {
                doubts.add(() -> where(stall.thread(), stall.fromNanos()), stall.pieces());
                longestNanos = Math.max(longestNanos, awaitedNanos + unexplainedNanos);
                heldUpNanos += awaitedNanos + unexplainedNanos - Piece.certainNanos(stall.pieces());
            }
        }
    }

    private String where(int thread, long timeNanos) {
        return "At "
                + Numbers.roughSeconds(
                        Math.max(0, timeNanos - analysis.recording().facts().startNanos())) + ", "
                + analysis.recording().threads().get(thread).name();
    }
}
