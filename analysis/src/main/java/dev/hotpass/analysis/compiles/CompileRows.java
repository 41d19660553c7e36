package dev.hotpass.analysis.compiles;

import dev.hotpass.analysis.CallerChains;
import dev.hotpass.analysis.CompileAnalysis;
import dev.hotpass.analysis.Culprit;
import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.Stall;
import dev.hotpass.analysis.activity.Activities;
import dev.hotpass.analysis.activity.Activity;
import dev.hotpass.analysis.activity.Doing;
import dev.hotpass.analysis.marks.Mark;
import dev.hotpass.analysis.path.Piece;
import dev.hotpass.analysis.samples.SampleOrder;
import dev.hotpass.analysis.timeline.ThreadTimeline;
import dev.hotpass.analyzer.compile.Caller;
import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.Wait;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.text.TextPattern;
import dev.hotpass.model.Recording;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Describes the selected compiles and waits of one capture, each list in time order. */
final class CompileRows {
    /** The probe logs calls of microseconds too, which no sample hits and no one feels. */
    private static final long MIN_LISTED_NANOS = 1_000_000;

    private final SelectedAnalysis selected;
    private final CompileAnalysis analysis;
    private final Activities activities;
    private final Recording recording;
    private final SampleOrder order;
    private final CallerChains chains;
    private final int capture;

    CompileRows(SelectedAnalysis selected, @Nullable TextPattern app, int capture) {
        this.selected = selected;
        this.capture = capture;
        analysis = selected.whole();
        activities = analysis.activities();
        recording = analysis.recording();
        order = analysis.order();
        chains = selected.callerChains(app);
    }

    List<Compile> certain() {
        return of(activities::compilesOf, doing -> doing == Doing.COMPILE);
    }

    /** Each lasts as long as all that may be compiling there, and weighs its suspected samples alone. */
    List<Compile> suspected() {
        return of(
                        thread -> activities.possibleOf(thread).stream()
                                .filter(activity -> activity.doing() != Doing.COMPILE)
                                .toList(),
                        Doing::isSuspected)
                .stream()
                .filter(row -> row.cpu().weight() >= Activities.MIN_UNUSUAL_NANOS)
                .toList();
    }

    /** Whether a filter on stacks keeps any of what it waited for. */
    boolean isListed(Stall stall) {
        return selected.keepsSlices()
                || !selected.rowsOf(stall.pieces(), Doing::looksLikeCompile).isEmpty();
    }

    List<Wait> waits(List<Stall> stalls) {
        List<Wait> waits = new ArrayList<>();
        for (Stall stall : stalls) {
            Culprit.of(stall.thread(), stall.pieces(), selected, chains)
                    .ifPresent(culprit -> waits.add(new Wait(
                            capture,
                            recording.threads().get(stall.thread()),
                            analysis.threadKind(stall.thread()),
                            stall.fromNanos(),
                            stall.toNanos(),
                            Piece.nanosOf(stall.pieces(), piece -> piece.doing().isNamedCompile()),
                            Piece.nanosOf(stall.pieces(), piece -> piece.doing().isSuspected()),
                            stall.pieces().stream().anyMatch(Piece::isInferred),
                            recording.threads().get(culprit.thread()),
                            culprit.callers(),
                            culprit.work())));
        }
        waits.sort(Comparator.comparingLong(Wait::startNanos));
        return waits;
    }

    private List<Compile> of(IntFunction<List<Activity>> byThread, Predicate<Doing> counts) {
        List<Compile> compiles = new ArrayList<>();
        for (int thread = 0; thread < recording.threads().size(); thread++) {
            for (Activity activity : byThread.apply(thread)) {
                Compile compile = describe(activity, counts);
                if (compile != null) {
                    compiles.add(compile);
                }
            }
        }
        compiles.sort(Comparator.comparingLong(Compile::startNanos));
        return compiles;
    }

    /** Null if nothing of it is selected. Where slices mark most of it, its times are theirs. */
    private @Nullable Compile describe(Activity activity, Predicate<Doing> counts) {
        int thread = activity.thread();
        // An off-CPU sample may begin an activity, and has no period before it.
        int first = order.firstAfter(thread, activity.fromNanos() - 1);
        int end = order.firstAfter(thread, activity.toNanos());
        while (first < end && !activities.of(order.row(first)).mayBeCompile()) {
            first++;
        }
        IntArrayList rows = new IntArrayList();
        long periodNanos = order.periodNanos(first, end);
        Amount amount = Amount.ZERO;
        Amount cpu = Amount.ZERO;
        long waitNanos = 0;
        for (int index = first; index < end; index++) {
            int row = order.row(index);
            if (counts.test(activities.of(row)) && selected.selection().keepsRow(row)) {
                rows.add(row);
                amount = amount.plus(analysis.contexts().amountOf(row));
                if (order.isOffCpu(index)) {
                    waitNanos += recording.samples().weight(row);
                } else {
                    cpu = cpu.plus(new Amount(recording.samples().count(row), order.cpuNanos(index, periodNanos)));
                }
            }
        }
        List<Mark> marks = counts.test(Doing.COMPILE) && selected.keepsSlices() && selected.keeps(activity)
                ? activities.marksIn(thread, activity.fromNanos(), activity.toNanos())
                : List.of();
        if (rows.isEmpty()
                && (marks.isEmpty()
                        || (order.size() > 0
                                && activity.lengthNanos() < Math.min(order.periodNanos(), MIN_LISTED_NANOS)))) {
            return null;
        }
        ThreadTimeline timeline = analysis.timelines().of(thread);
        long markedNanos = marks.stream().mapToLong(Mark::lengthNanos).sum();
        // Where the probe marks a compile, its samples are as many as ever, and agree with hotpass passes.
        boolean isMeasured = rows.isEmpty()
                || (markedNanos * 2 > activity.lengthNanos()
                        && recording.facts().probe().calls().isEmpty());
        if (isMeasured) {
            waitNanos = offCpuNanos(marks, timeline, ThreadTimeline.State.BLOCKED);
            cpu = new Amount(0, markedNanos - waitNanos - offCpuNanos(marks, timeline, ThreadTimeline.State.RUNNABLE));
            amount = cpu;
        }
        Culprit culprit = Culprit.of(activity, rows, marks, analysis, chains);
        Caller nearest = chains.nearestOf(rows);
        Caller caller = nearest != null
                ? nearest
                : culprit.callers().stream().findFirst().orElse(new Caller("", "", ""));
        return new Compile(
                capture,
                recording.threads().get(thread),
                analysis.threadKind(thread),
                isMeasured ? Compile.SLICES : selected.recording().event(),
                isMeasured ? activity.fromNanos() : order.timeNanos(first),
                activity.toNanos(),
                activity.lengthNanos(),
                amount,
                cpu,
                waitNanos,
                timeline.nanosIn(ThreadTimeline.State.RUNNABLE, activity.fromNanos(), activity.toNanos()),
                caller.name(),
                caller.library(),
                culprit.paths(),
                culprit.trigger(),
                culprit.work());
    }

    /** Only recorded states are taken out of a measured time. */
    private long offCpuNanos(List<Mark> marks, ThreadTimeline timeline, ThreadTimeline.State state) {
        return analysis.timelines().areMeasured()
                ? marks.stream()
                        .mapToLong(mark -> timeline.nanosIn(state, mark.fromNanos(), mark.toNanos()))
                        .sum()
                : 0;
    }
}
