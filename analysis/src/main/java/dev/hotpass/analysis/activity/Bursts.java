package dev.hotpass.analysis.activity;

import dev.hotpass.analysis.marks.Mark;
import dev.hotpass.analysis.samples.Presents;
import dev.hotpass.analysis.samples.SampleOrder;
import dev.hotpass.analysis.timeline.ThreadTimeline;
import dev.hotpass.analysis.timeline.ThreadTimeline.State;
import dev.hotpass.analysis.timeline.Timelines;
import dev.hotpass.model.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** The one rule that joins a thread's samples and slices into activities. */
final class Bursts {
    /** Other work, interrupts and a look at the disk take this much out of a compile. It is less than a frame. */
    static final long MAX_GAP_NANOS = 10_000_000;

    /** Samples with nothing between them, or a slice. */
    private record Run(long fromNanos, long toNanos, boolean isMarked) implements Span {}

    private final SampleOrder order;
    private final Timelines timelines;
    private final Presents presents;

    Bursts(SampleOrder order, Timelines timelines, Presents presents) {
        this.order = order;
        this.timelines = timelines;
        this.presents = presents;
    }

    /**
     * In time order.
     *
     * @param belongs tells by its row whether a sample is of the kind wanted
     * @param bridgesUnknown whether time in no known state counts as part of the burst around it
     */
    List<Activity> of(int thread, IntPredicate belongs, List<Mark> marks, Doing doing, boolean bridgesUnknown) {
        List<Run> runs = runsOf(thread, belongs, marks);
        List<Activity> bursts = new ArrayList<>();

        for (int first = 0, last = 0; last < runs.size(); last++) {

            if (last + 1 == runs.size()
                    || !belongTogether(thread, runs.get(last), runs.get(last + 1), bridgesUnknown)) {
                bursts.add(new Activity(thread, runs.get(first).fromNanos, runs.get(last).toNanos, doing));

                first = last + 1;
            }
        }
        return bursts;
    }

    /** A slice is measured, so the samples inside one add nothing to it. */
    private List<Run> runsOf(int thread, IntPredicate belongs, List<Mark> marks) {
        List<Run> runs = new ArrayList<>();
        int index = order.firstOf(thread);
        for (Mark mark : marks) {
            addSampled(thread, index, order.firstAfter(thread, mark.fromNanos()), belongs, runs);
            runs.add(new Run(mark.fromNanos(), mark.toNanos(), true));
            index = order.firstAfter(thread, mark.toNanos());
        }
        addSampled(thread, index, order.firstOf(thread + 1), belongs, runs);
        return runs;
    }

    private void addSampled(int thread, int start, int end, IntPredicate belongs, List<Run> runs) {
        for (int first = start, next = first + 1; first < end; first = next++) {
            if (belongs.test(order.row(first))) {
                while (next < end
                        && belongs.test(order.row(next))
                        && order.followsOn(next)
                        && !presents.liesBetween(thread, order.timeNanos(next - 1) - 1, order.timeNanos(next))) {
                    next++;
                }
                long fromNanos = order.timeNanos(first) - order.cpuNanos(first, order.periodNanos(first, next));
                fromNanos = runs.isEmpty() ? fromNanos : Math.max(fromNanos, runs.get(runs.size() - 1).toNanos);
                long toNanos = Math.max(fromNanos, order.endNanos(next - 1));
                runs.add(new Run(fromNanos, toNanos, false));
            }
        }
    }

    private boolean belongTogether(int thread, Run earlier, Run later, boolean bridgesUnknown) {
        long fromNanos = earlier.toNanos;
        long toNanos = later.fromNanos;
        ThreadTimeline timeline = timelines.of(thread);
        int next = order.firstAfter(thread, fromNanos);
        boolean ranOtherCode = next < order.firstOf(thread + 1) && order.timeNanos(next) <= toNanos;
        // Samples miss most presents. A thread that both ran other code and waited has most likely ended its frame.
        if (presents.liesBetween(thread, fromNanos - 1, toNanos + 2 + (later.isMarked ? 0 : order.periodNanos()))
                || (ranOtherCode && timeline.nanosIn(State.BLOCKED, fromNanos, toNanos) > 0)) {
            return false;
        }
        long gapNanos = toNanos
                - fromNanos
                - timeline.nanosIn(State.RUNNABLE, fromNanos, toNanos)
                - (bridgesUnknown && !ranOtherCode && !earlier.isMarked
                        ? timeline.nanosIn(State.UNKNOWN, fromNanos, toNanos)
                        : 0);
        // Other work is bridged only beside a longer run; else a short compile in every frame would read as one stall.
        return gapNanos <= MAX_GAP_NANOS
                && ((!ranOtherCode && !later.isMarked)
                        || gapNanos <= Math.max(earlier.lengthNanos(), later.lengthNanos()) + order.slackNanos());
    }
}
