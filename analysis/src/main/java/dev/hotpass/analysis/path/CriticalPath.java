package dev.hotpass.analysis.path;

import dev.hotpass.analysis.activity.Activities;
import dev.hotpass.analysis.activity.Activity;
import dev.hotpass.analysis.activity.Doing;
import dev.hotpass.analysis.context.SampleContexts;
import dev.hotpass.analysis.marks.Mark;
import dev.hotpass.analysis.samples.Presents;
import dev.hotpass.analysis.samples.SampleOrder;
import dev.hotpass.analysis.timeline.ThreadTimeline;
import dev.hotpass.analysis.timeline.ThreadTimeline.State;
import dev.hotpass.analysis.timeline.Timelines;
import dev.hotpass.model.Span;
import dev.hotpass.model.Threads;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Says what a stretch of one thread's time was spent on. Where the thread was blocked and another woke it, the path goes
 * on in the waker, in any process, and so on down. Thread-safe.
 */
public final class CriticalPath {
    /**
     * A stretch of one thread that is still to be explained.
     *
     * @param within what waiting counts as here: a thread that blocks in the midst of a compile is still held by it
     * @param wokenNanos when this thread woke the one before. Each waker's is earlier, so the walk ends.
     */
    private record Leg(
            int thread,
            long fromNanos,
            long toNanos,
            int via,
            Waiters waiters,
            Link link,
            Doing within,
            long wokenNanos) {
        boolean isInferred() {
            return link != Link.MEASURED;
        }
    }

    /** What shows that the path goes through a thread. */
    private enum Link {
        MEASURED,
        FIRM_TIMING,
        LOOSE_TIMING
    }

    private final SampleOrder order;
    private final Timelines timelines;
    private final Activities activities;
    private final Concurrency concurrency;
    private final Spins spins;

    public CriticalPath(
            SampleContexts contexts, SampleOrder order, Timelines timelines, Activities activities, Presents presents) {
        this.order = order;
        this.timelines = timelines;
        this.activities = activities;
        concurrency =
                new Concurrency(activities, timelines, contexts.recording().threads(), order);
        spins = new Spins(contexts, order, timelines, presents, concurrency);
    }

    public Concurrency concurrency() {
        return concurrency;
    }

    /** Pieces in time order, which together are exactly the stretch. */
    public List<Piece> of(int thread, long fromNanos, long toNanos) {
        Walk walk = new Walk();
        walk.legs.push(new Leg(
                thread, fromNanos, toNanos, Threads.NONE, Waiters.NONE, Link.MEASURED, Doing.WAIT, Long.MAX_VALUE));
        while (!walk.legs.isEmpty()) {
            walk.explain(walk.legs.pop());
        }
        walk.pieces.sort(Comparator.comparingLong(Piece::fromNanos));
        return walk.pieces;
    }

    /**
     * The possible time that a thread's feeder spent before a path in which it waits for that feeder. It counts from
     * when the feeder last had to wait for the thread in turn, and so was as far ahead as it can be.
     *
     * @param sinceNanos how far to look back
     *
     */
    public long backlogNanos(int thread, List<Piece> path, long sinceNanos) {
        long startNanos = path.get(0).fromNanos();
        if (concurrency.compilingNanos(sinceNanos, startNanos) == 0
                && concurrency.compilingNanos(
                                startNanos, path.get(path.size() - 1).toNanos())
                        == 0) {
            return 0;
        }
        Piece first = path.stream().filter(Piece::isAwaited).findFirst().orElse(null);

        if (first == null || !timelines.areMeasured()) {
            // Nothing shows the feeder. A thread that has one does next to nothing itself, but without switch records
            // it is not even seen.
            boolean mayBeFed = !timelines.areMeasured()
                    || (!timelines.knowWakers()
                            && timelines.of(thread).nanosIn(State.RUNNING, sinceNanos, startNanos) * 10
                                    < startNanos - sinceNanos);
            return mayBeFed ? concurrency.compilingNanos(sinceNanos, startNanos) : 0;
        }

        // A thread that waits for nothing but its feeder passes each frame on at once, and no queue forms.
        ThreadTimeline timeline = timelines.of(thread);
        int last = Math.min(
                timeline.size() - 2,
                timeline.segmentAt(2 * path.get(path.size() - 1).toNanos() - sinceNanos + Presents.SLOWEST_BEAT_NANOS));
        if (IntStream.rangeClosed(timeline.segmentAt(sinceNanos) + 1, last)
                .noneMatch(at -> timeline.state(at) == State.BLOCKED
                        && timeline.waker(at) != first.via()
                        && timeline.liesBetweenRuns(at))) {
            return 0;
        }

        long nanos = 0;
        for (Piece piece : of(first.via(), sinceNanos, first.fromNanos())) {
            nanos = piece.thread() == thread || piece.via() == thread
                    ? 0
                    : nanos + (piece.doing().mayBeCompile() ? piece.lengthNanos() : 0);
        }
        return nanos;
    }

    private final class Walk {
        final Deque<Leg> legs = new ArrayDeque<>();
        final List<Piece> pieces = new ArrayList<>();

        /** What a slice marks is measured, whatever the samples say. */
        void explain(Leg leg) {
            long doneNanos = leg.fromNanos;
            for (Mark mark : activities.marksIn(leg.thread, leg.fromNanos, leg.toNanos)) {
                long fromNanos = Math.max(doneNanos, mark.fromNanos());
                explain(leg, doneNanos, fromNanos, false);
                doneNanos = Math.min(leg.toNanos, mark.toNanos());
                explain(leg, fromNanos, doneNanos, true);
            }
            explain(leg, doneNanos, leg.toNanos, false);
        }

        void explain(Leg leg, long startNanos, long endNanos, boolean isMarked) {
            ThreadTimeline timeline = timelines.of(leg.thread);
            int first = timeline.segmentAt(startNanos);
            boolean mayPoll = mayPoll(timeline, first, endNanos);
            for (int at = first; at < timeline.size() && timeline.startNanos(at) < endNanos; at++) {
                long fromNanos = Math.max(startNanos, timeline.startNanos(at));
                long toNanos = Math.min(endNanos, timeline.endNanos(at));
                Doing around = isMarked ? Doing.COMPILE : around(leg, timeline, at);
                State state = timeline.state(at);
                if (state == State.BLOCKED) {
                    explainWait(leg, at, fromNanos, toNanos, around, mayPoll);
                } else if (state == State.RUNNABLE) {
                    add(
                            leg,
                            fromNanos,
                            toNanos,
                            around == Doing.WAIT
                                    ? Doing.STARVED
                                    : leg.via != Threads.NONE
                                                    && (isMarked
                                                            || around == leg.within
                                                            || !interruptsOtherWork(leg.thread, fromNanos))
                                            ? around
                                            : Doing.STARVED_COMPILE);
                } else if (isMarked || state == State.UNKNOWN) {
                    add(leg, fromNanos, toNanos, isMarked ? Doing.COMPILE : Doing.UNSEEN);
                } else {
                    explainRunning(leg, fromNanos, toNanos, around == Doing.WAIT ? Doing.WORK : around);
                }
            }
        }

        /** A compile's span bridges brief other work, and preemption beside that work may be none of the compile's. */
        boolean interruptsOtherWork(int thread, long timeNanos) {
            int next = order.firstAfter(thread, timeNanos);
            return IntStream.of(next - 1, next)
                    .anyMatch(index -> index >= order.firstOf(thread)
                            && index < order.firstOf(thread + 1)
                            && !activities.of(order.row(index)).mayBeCompile());
        }

        /** Whether a thread may have been looking for a result. Two sleeps of unlike length are as well one and the wait for the display. */
        boolean mayPoll(ThreadTimeline timeline, int first, long endNanos) {
            int sleepCount = 0;
            long firstNanos = 0;
            for (int at = first; at < timeline.size() && timeline.startNanos(at) < endNanos; at++) {
                if (timeline.isSleep(at)) {
                    long lengthNanos = timeline.endNanos(at) - timeline.startNanos(at);
                    if (++sleepCount > 2 || Math.abs(lengthNanos - firstNanos) * 10 < lengthNanos) {
                        return true;
                    }
                    firstNanos = lengthNanos;
                }
            }
            return false;
        }

        /** The activity that a whole segment lies in the midst of, and else what the leg inherited. */
        Doing around(Leg leg, ThreadTimeline timeline, int segment) {
            for (List<Activity> spans : List.of(activities.compilesOf(leg.thread), activities.possibleOf(leg.thread))) {
                int i = Span.firstEndingAfter(spans, timeline.endNanos(segment) - 1);
                if (i < spans.size()
                        && spans.get(i).fromNanos() <= timeline.startNanos(segment)
                        && leg.within != Doing.COMPILE) {
                    return spans.get(i).doing();
                }
            }
            return leg.within;
        }

        /** A sleep is the thread's own, whatever compiled meanwhile, unless it may poll. */
        void explainWait(Leg leg, int segment, long fromNanos, long toNanos, Doing around, boolean mayPoll) {
            ThreadTimeline timeline = timelines.of(leg.thread);
            long wokenNanos = timeline.endNanos(segment);
            boolean mayFollow = wokenNanos < leg.wokenNanos;
            int waker = timeline.waker(segment);
            if (waker >= 0 && mayFollow) {
                follow(leg, waker, fromNanos, toNanos, leg.link, around, wokenNanos);
                return;
            }
            long blockedNanos = timeline.startNanos(segment);
            Doing plain = waker == ThreadTimeline.CROWD ? Doing.STARVED : Doing.WAIT;
            if (around != Doing.WAIT
                    || concurrency.compilingNanos(fromNanos, toNanos) == 0
                    || (timeline.isSleep(segment)
                            && !mayPoll
                            && (waker == ThreadTimeline.INTERRUPT
                                    || !concurrency.mayBeRelayed(leg.thread, blockedNanos, wokenNanos)))) {
                add(leg, fromNanos, toNanos, around == Doing.WAIT ? plain : around);
                return;
            }
            Concurrency.Waker proposed =
                    mayFollow && !timelines.knowWakers() && !leg.isInferred() && timeline.liesBetweenRuns(segment)
                            ? concurrency.wakerOf(leg.thread, blockedNanos, wokenNanos)
                            : null;
            long unexplainedEndNanos =
                    proposed == null ? toNanos : Math.min(toNanos, Math.max(fromNanos, proposed.sinceNanos()));
            if (proposed != null) {
                follow(
                        leg,
                        proposed.thread(),
                        unexplainedEndNanos,
                        toNanos,
                        concurrency.isFirm(leg.thread, blockedNanos, wokenNanos, proposed)
                                ? Link.FIRM_TIMING
                                : Link.LOOSE_TIMING,
                        around,
                        wokenNanos);
            }
            // Only the amount of compiling is known to matter, so it is put at the end.
            long doubtNanos = concurrency.compilingNanos(fromNanos, unexplainedEndNanos);
            add(leg, fromNanos, unexplainedEndNanos - doubtNanos, plain);
            add(leg, unexplainedEndNanos - doubtNanos, unexplainedEndNanos, Doing.UNEXPLAINED_WAIT);
        }

        void follow(Leg leg, int waker, long fromNanos, long toNanos, Link link, Doing within, long wokenNanos) {
            legs.push(new Leg(
                    waker,
                    fromNanos,
                    toNanos,
                    leg.via == Threads.NONE ? waker : leg.via,
                    leg.waiters.and(leg.thread),
                    link,
                    within,
                    wokenNanos));
        }

        /** A sample stands for the time since the one before it, and the last also for what is left. */
        void explainRunning(Leg leg, long fromNanos, long toNanos, Doing ifUnsampled) {
            Doing doing = ifUnsampled;
            long doneNanos = fromNanos;
            for (int index = order.firstAfter(leg.thread, fromNanos), end = order.firstAfter(leg.thread, toNanos);
                    index < end;
                    index++) {
                if (!order.isOffCpu(index)) {
                    doing = activities.of(order.row(index));
                    doing = !doing.mayBeCompile() && spins.holds(index) ? Doing.SPIN : doing;
                    addSampled(leg, doneNanos, order.timeNanos(index), order.ownPeriodNanos(index), doing);
                    doneNanos = order.timeNanos(index);
                }
            }
            addSampled(leg, doneNanos, toNanos, order.periodNanos(), doing);
        }

        void addSampled(Leg leg, long fromNanos, long toNanos, long periodNanos, Doing doing) {
            // With no sample at all, the thread's time is unseen however briefly it ran.
            long seenNanos = order.size() == 0
                    ? 0
                    : SampleOrder.isSilence(toNanos - fromNanos, periodNanos) ? periodNanos : toNanos - fromNanos;
            if (toNanos - seenNanos > fromNanos) {
                add(
                        leg,
                        fromNanos,
                        toNanos - seenNanos,
                        activities.probed().rulesOutBuilds(leg.thread, fromNanos, toNanos) ? Doing.WORK : Doing.UNSEEN);
            }
            add(leg, toNanos - seenNanos, toNanos, doing);
        }

        void add(Leg leg, long fromNanos, long toNanos, Doing own) {
            if (fromNanos >= toNanos) {
                return;
            }
            Doing doing = own == Doing.COMPILE && leg.link == Link.LOOSE_TIMING ? Doing.LIKELY_AWAITED_COMPILE : own;
            Piece last = pieces.isEmpty() ? null : pieces.get(pieces.size() - 1);
            boolean goesOn = last != null
                    && last.toNanos() == fromNanos
                    && last.thread() == leg.thread
                    && last.doing() == doing
                    && last.via() == leg.via
                    && last.isInferred() == leg.isInferred();
            long startNanos = goesOn ? pieces.remove(pieces.size() - 1).fromNanos() : fromNanos;
            pieces.add(new Piece(leg.thread, startNanos, toNanos, doing, leg.via, leg.waiters, leg.isInferred()));
        }
    }
}
