package dev.hotpass.analysis.path;

import com.google.common.base.Suppliers;
import dev.hotpass.analysis.activity.Activities;
import dev.hotpass.analysis.activity.Activity;
import dev.hotpass.analysis.samples.Presents;
import dev.hotpass.analysis.samples.SampleOrder;
import dev.hotpass.analysis.timeline.ThreadTimeline;
import dev.hotpass.analysis.timeline.ThreadTimeline.State;
import dev.hotpass.analysis.timeline.Timelines;
import dev.hotpass.model.Span;
import dev.hotpass.model.Spans;
import dev.hotpass.model.Threads;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one place that guesses, from what other threads did at the same time, whom a thread waited for. It serves where
 * no wake-up was recorded, and for spins, which have none.
 */
public final class Concurrency {
    /** Besides the samples' own slack, a worker's last steps and the wake-up lie between a compile's end and the waiter's waking. */
    private static final long MIN_SLACK_NANOS = 3_000_000;

    /** A thread paces itself if it has this many waits while nothing compiles. Fewer are its hitches. */
    private static final int MIN_PACING_WAITS = 4;

    /** A thread that most likely ended a wait, and since when it compiled for it. */
    record Waker(int thread, long sinceNanos) {}

    /** A moment at which a thread may have signalled: it ended a compile, or left the CPU. */
    private record Stop(long timeNanos, int thread) {}

    private static final Comparator<Stop> STOP_ORDER =
            Comparator.comparingLong(Stop::timeNanos).thenComparingInt(Stop::thread);

    private final Activities activities;
    private final Timelines timelines;
    private final Threads threads;
    private final long slackNanos;
    private final Spans compiling;
    private final Supplier<List<Stop>> compileEnds = Suppliers.memoize(this::findCompileEnds);
    private final Supplier<List<Stop>> stops = Suppliers.memoize(this::findStops);
    private final Map<List<Integer>, Boolean> habitsByPair = new ConcurrentHashMap<>();
    private final Map<Integer, Long> pacingsByThread = new ConcurrentHashMap<>();

    public Concurrency(Activities activities, Timelines timelines, Threads threads, SampleOrder order) {
        this.activities = activities;
        this.timelines = timelines;
        this.threads = threads;
        slackNanos = Math.max(MIN_SLACK_NANOS, order.slackNanos() + order.periodNanos());
        compiling = compilingOn(thread -> true);
    }

    /** When any of some threads compiled, or may have. */
    public Spans compilingOn(IntPredicate counts) {
        Spans.Builder spans = new Spans.Builder();
        for (int thread = 0; thread < threads.size(); thread++) {
            for (Activity activity : counts.test(thread) ? activities.possibleOf(thread) : List.<Activity>of()) {
                spans.add(activity.fromNanos(), activity.toNanos());
            }
        }
        return spans.build();
    }

    /** How much of a stretch of time any thread compiled in, or may have. */
    public long compilingNanos(long fromNanos, long toNanos) {
        return compiling.nanosWithin(fromNanos, toNanos);
    }

    /** Whether the thread waits this long all the time, as for the display, also when nothing compiles. */
    public boolean isPacing(int thread, long waitNanos) {
        return waitNanos * 4 <= pacingsByThread.computeIfAbsent(thread, this::pacingNanos) * 5;
    }

    /** The thread that compiled during a wait and stopped as it ended. Null if none did, or if plain work stopped then too. */
    @Nullable
    Waker wakerOf(int waiter, long fromNanos, long toNanos) {
        Waker best = null;
        long bestCount = 0;
        long rivalCount = 0;
        for (int thread : stoppedAt(waiter, fromNanos, toNanos).toIntArray()) {
            Waker waker = compilerAt(thread, fromNanos, toNanos);
            long sampleCount = activities.rowsIn(thread, fromNanos, toNanos).size();
            if (waker == null) {
                rivalCount = Math.max(rivalCount, sampleCount);
            } else if (best == null || sampleCount > bestCount) {
                best = waker;
                bestCount = sampleCount;
            }
        }
        return best == null || rivalCount * 2 > bestCount || mayBeChance(waiter, fromNanos, toNanos, best)
                ? null
                : best;
    }

    /** A paced thread wakes all the time, and so does some thread of a whole system. Their waits must fit better. */
    private boolean mayBeChance(int waiter, long fromNanos, long toNanos, Waker waker) {
        return threads.get(waiter).pid() != threads.get(waker.thread).pid()
                ? !isLongAndFilled(fromNanos, toNanos, waker)
                : isPacing(waiter, toNanos - fromNanos) && Math.abs(waker.sinceNanos - fromNanos) > slackNanos;
    }

    /** Whether timing alone may fail a gate. Among many compiles that the thread did not wait for, one is bound to end as it wakes. */
    boolean isFirm(int waiter, long fromNanos, long toNanos, Waker waker) {
        return timelines.areMeasured()
                && isLongAndFilled(fromNanos, toNanos, waker)
                && habitsByPair.computeIfAbsent(
                        List.of(waiter, waker.thread), unused -> usuallyAwaits(waiter, waker.thread));
    }

    private boolean usuallyAwaits(int waiter, int worker) {
        ThreadTimeline timeline = timelines.of(waiter);
        long surplusNanos = 0;
        for (Activity compile : activities.compilesOf(worker)) {
            if (compile.lengthNanos() * 2 > Presents.SLOWEST_BEAT_NANOS) {
                int segment = timeline.segmentAt(compile.toNanos() - slackNanos);
                surplusNanos += timeline.state(segment) == State.BLOCKED
                                && timeline.liesBetweenRuns(segment)
                                && timeline.startNanos(segment) < compile.toNanos() - compile.lengthNanos() / 2
                        ? compile.lengthNanos()
                        : -compile.lengthNanos();
            }
        }

        return surplusNanos >= 0;
    }

    /** Whether a wait is longer than any beat, and the compiling fills most of it. */
    private static boolean isLongAndFilled(long fromNanos, long toNanos, Waker waker) {
        return toNanos - fromNanos > Presents.SLOWEST_BEAT_NANOS
                && (waker.sinceNanos - fromNanos) * 2 <= toNanos - fromNanos;
    }

    /** Whether a process outside the recording, such as a display server, may have passed on the end of a compile. */
    boolean mayBeRelayed(int waiter, long fromNanos, long toNanos) {
        return !isPacing(waiter, toNanos - fromNanos)
                && stoppedAt(waiter, fromNanos, toNanos)
                        .intStream()
                        .anyMatch(thread -> compilerAt(thread, fromNanos, toNanos) != null);
    }

    /** When other threads compiled, of the compiles that ended between two times. */
    Spans compilesEnding(int waiter, long fromNanos, long toNanos) {
        Spans.Builder spans = new Spans.Builder();
        for (int thread : stoppedBetween(compileEnds.get(), waiter, fromNanos, latestSignalNanos(toNanos))
                .toIntArray()) {
            for (Activity compile : Span.overlapping(activities.possibleOf(thread), fromNanos, toNanos)) {
                if (compile.toNanos() <= latestSignalNanos(toNanos)) {
                    spans.add(compile.fromNanos(), compile.toNanos());
                }
            }
        }
        return spans.build();
    }

    private IntLinkedOpenHashSet stoppedAt(int waiter, long fromNanos, long toNanos) {
        return stoppedBetween(stops.get(), waiter, earliestSignalNanos(fromNanos, toNanos), latestSignalNanos(toNanos));
    }

    private static IntLinkedOpenHashSet stoppedBetween(List<Stop> all, int waiter, long fromNanos, long toNanos) {
        int found = Collections.binarySearch(all, new Stop(fromNanos, Threads.NONE), STOP_ORDER);
        IntLinkedOpenHashSet stopped = new IntLinkedOpenHashSet();
        for (int i = -found - 1; i < all.size() && all.get(i).timeNanos <= toNanos; i++) {
            stopped.add(all.get(i).thread);
        }
        stopped.remove(waiter);
        return stopped;
    }

    /** On a busy machine both threads also queue for a core. A tenth of the wait is allowed for that, up to a slow frame. */
    private long earliestSignalNanos(long fromNanos, long toNanos) {
        return Math.max(
                fromNanos, toNanos - slackNanos - Math.min(Presents.SLOWEST_BEAT_NANOS, (toNanos - fromNanos) / 10));
    }

    /** A worker may still be tidying up when the waiter already runs. */
    private long latestSignalNanos(long toNanos) {
        return toNanos + slackNanos / 2;
    }

    /** The last series of the thread's compiles in a wait, if it led up to the waking. */
    private @Nullable Waker compilerAt(int thread, long fromNanos, long toNanos) {
        Waker possible = compilerAt(thread, activities.possibleOf(thread), fromNanos, toNanos);
        return possible != null ? possible : compilerAt(thread, activities.compilesOf(thread), fromNanos, toNanos);
    }

    private @Nullable Waker compilerAt(int thread, List<Activity> own, long fromNanos, long toNanos) {
        int last = Span.firstEndingAfter(own, latestSignalNanos(toNanos)) - 1;
        if (last < 0 || own.get(last).toNanos() <= fromNanos) {
            return null;
        }
        Activity compile = own.get(last);
        ThreadTimeline timeline = timelines.of(thread);
        long earliestNanos = earliestSignalNanos(fromNanos, toNanos);
        // It may go on for a while before it signals, as when it draws once with the new program, and then rests.
        boolean ledUp = compile.toNanos() >= earliestNanos
                || (timeline.nanosIn(State.RUNNING, compile.toNanos(), toNanos)
                                <= compile.nanosWithin(fromNanos, toNanos)
                        && timeline.nanosIn(State.BLOCKED, compile.toNanos(), earliestNanos) <= slackNanos
                        && timeline.nanosIn(State.BLOCKED, earliestNanos, latestSignalNanos(toNanos)) > 0);
        int first = last;
        while (first > 0
                && own.get(first - 1).toNanos() > fromNanos
                && own.get(first).fromNanos() - own.get(first - 1).toNanos()
                        <= slackNanos + own.get(first - 1).lengthNanos()) {
            first--;
        }
        return ledUp ? new Waker(thread, own.get(first).fromNanos()) : null;
    }

    private List<Stop> findCompileEnds() {
        List<Stop> found = new ArrayList<>();
        for (int thread = 0; thread < threads.size(); thread++) {
            for (List<Activity> own : List.of(activities.possibleOf(thread), activities.compilesOf(thread))) {
                own.forEach(activity -> found.add(new Stop(activity.toNanos(), activity.thread())));
            }
        }
        found.sort(STOP_ORDER);
        return found;
    }

    private List<Stop> findStops() {
        List<Stop> found = new ArrayList<>(compileEnds.get());
        for (int thread = 0; thread < threads.size(); thread++) {
            ThreadTimeline timeline = timelines.of(thread);
            for (int segment = 0; segment + 1 < timeline.size(); segment++) {
                if (timeline.state(segment) == State.RUNNING) {
                    found.add(new Stop(timeline.endNanos(segment), thread));
                }
            }
        }
        found.sort(STOP_ORDER);
        return found;
    }

    private long pacingNanos(int thread) {
        Spans waits = timelines.of(thread).spansOf(State.BLOCKED);
        long[] longestNanos = new long[MIN_PACING_WAITS];
        for (int i = 0; i < waits.size(); i++) {
            if (waits.lengthNanos(i) > longestNanos[0]
                    && waits.lengthNanos(i) <= Presents.SLOWEST_BEAT_NANOS
                    && compilingNanos(waits.startNanos(i), waits.endNanos(i)) == 0) {
                longestNanos[0] = waits.lengthNanos(i);
                Arrays.sort(longestNanos);
            }
        }
        return longestNanos[0];
    }
}
