package dev.hotpass.analysis.timeline;

import dev.hotpass.analysis.context.SampleContexts;
import dev.hotpass.analysis.samples.Presents;
import dev.hotpass.analysis.samples.SampleOrder;
import dev.hotpass.analysis.timeline.ThreadTimeline.State;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Spans;
import dev.hotpass.model.WakeUpTable;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The timeline of each thread of a recording, made when it is first asked for. Thread-safe. */
public final class Timelines {
    /** Naps this short, with under a tenth as much work between them, are one wait that polls. */
    private static final long MAX_NAP_NANOS = 5_000_000;

    private final Recording recording;
    private final SampleOrder order;
    private final SampleContexts contexts;
    private final Presents presents;
    private final RecordedAbsences recorded;
    private final WakeUpTable wakeUps;
    private final Int2ObjectOpenHashMap<IntArrayList> wakeUpsByThread;
    private final boolean knowsWakers;
    private final Map<Integer, ThreadTimeline> byThread = new ConcurrentHashMap<>();
    private final IntFunction<ThreadTimeline> builder;

    public Timelines(SampleContexts contexts, SampleOrder order, Presents presents) {
        this.contexts = contexts;
        this.order = order;
        this.presents = presents;
        recording = contexts.recording();
        recorded = new RecordedAbsences(recording);
        builder = thread -> build(thread, true);

        wakeUps = recording.intervals().wakeUps();
        wakeUpsByThread = new Int2ObjectOpenHashMap<>();
        for (int row = 0; row < wakeUps.size(); row++) {
            wakeUpsByThread
                    .computeIfAbsent(
                            recording.threads().withTid(wakeUps.wokenTid(row), wakeUps.timeNanos(row)),
                            unused -> new IntArrayList())
                    .add(row);
        }
        knowsWakers = IntStream.range(0, wakeUps.size())
                        .filter(row -> wakeUps.wakerTid(row) != WakeUpTable.INTERRUPT)
                        .map(wakeUps::wakerTid)
                        .max()
                        .orElse(wakeUps.size() - 1)
                >= 0;
    }

    private Timelines(Timelines same, int changedThread, Presents presents) {
        this.presents = presents;
        contexts = same.contexts;
        order = same.order;
        recording = same.recording;
        recorded = same.recorded;
        wakeUps = same.wakeUps;
        wakeUpsByThread = same.wakeUpsByThread;
        knowsWakers = same.knowsWakers;
        builder = thread -> thread == changedThread ? build(thread, true) : same.of(thread);
    }

    /** The timelines once more of one thread's presents are known. */
    public Timelines with(int thread, Presents more) {
        return new Timelines(this, thread, more);
    }

    /** Whether switches were recorded. If not, states are inferred. */
    public boolean areMeasured() {
        return !recorded.isEmpty();
    }

    /** False without wake-ups, and where none of them can be trusted to name a thread. */
    public boolean knowWakers() {
        return knowsWakers;
    }

    public ThreadTimeline of(int thread) {
        ThreadTimeline timeline = byThread.get(thread);
        return timeline != null ? timeline : byThread.computeIfAbsent(thread, builder::apply);
    }

    /** With each nap of a poll on its own. It is not kept. */
    public ThreadTimeline napByNap(int thread) {
        return build(thread, false);
    }

    private ThreadTimeline build(int thread, boolean joinsPolls) {

        Absences absences = areMeasured() ? recorded.of(thread) : InferredAbsences.of(thread, order, contexts);
        int first = order.firstOf(thread);
        int last = order.firstOf(thread + 1) - 1;
        long firstSeenNanos = first > last ? Long.MAX_VALUE : order.timeNanos(first) - order.ownPeriodNanos(first);
        long lastSeenNanos = first > last ? Long.MIN_VALUE : order.endNanos(last) + order.ownPeriodNanos(last);
        if (absences.size > 0) {
            firstSeenNanos = Math.min(firstSeenNanos, absences.fromNanos[0]);
            lastSeenNanos = Math.max(lastSeenNanos, absences.toNanos[absences.size - 1]);
        }
        if (firstSeenNanos > lastSeenNanos) {
            return new ThreadTimeline(firstSeenNanos, lastSeenNanos, 0);
        }
        // While a recording ran, a thread that it samples and has not seen did not run.
        long startNanos = first > last
                ? firstSeenNanos
                : Math.min(firstSeenNanos, recording.facts().startNanos());
        long endNanos = first > last
                ? lastSeenNanos
                : Math.max(lastSeenNanos, recording.facts().endNanos());
        Waking waking = new Waking(thread, absences.size);
        waking.add(startNanos, firstSeenNanos, State.BLOCKED, true);
        for (int i = 0; i < absences.size; i++) {
            waking.add(absences.fromNanos[i], absences.toNanos[i], absences.states[i], true);
        }
        waking.add(lastSeenNanos, endNanos, State.BLOCKED, false);
        Absences split = waking.split;
        if (joinsPolls) {
            joinPolls(split, presents.of(thread));
        }
        if (!areMeasured()) {
            markCrowds(split, presents.of(thread));
        }
        ThreadTimeline timeline = new ThreadTimeline(firstSeenNanos, lastSeenNanos, 2 * split.size + 1);
        for (int i = 0; i < split.size; i++) {
            timeline.enter(split.fromNanos[i], split.states[i], split.wakers[i]);
            timeline.enter(split.toNanos[i], State.RUNNING, ThreadTimeline.UNKNOWN_WAKER);
        }
        timeline.enter(endNanos, State.UNKNOWN, ThreadTimeline.UNKNOWN_WAKER);
        return timeline;
    }

    /** Ends a wait at each wake-up in it. From its last until it runs again, a thread waits for a core. */
    private final class Waking {
        final Absences split;
        private final int[] rows;
        /** An inferred wait ends half a period before the next sample, and its wake-up may fall in between. */
        private final long slackNanos = areMeasured() ? 0 : order.periodNanos() / 2;

        private int next;

        Waking(int thread, int absenceCount) {
            rows = wakeUpsByThread.getOrDefault(thread, new IntArrayList()).toIntArray();
            IntArrays.stableSort(rows, (a, b) -> Long.compare(wakeUps.timeNanos(a), wakeUps.timeNanos(b)));
            split = new Absences(absenceCount + rows.length + 2);
        }

        /** Takes absences in time order. */
        void add(long startNanos, long endNanos, State state, boolean hasEnded) {
            long fromNanos = startNanos;
            for (; next < rows.length && wakeUps.timeNanos(rows[next]) <= endNanos + slackNanos; next++) {
                long wokenNanos = Math.min(endNanos, wakeUps.timeNanos(rows[next]));
                if (wokenNanos > fromNanos && (state == State.BLOCKED || !areMeasured())) {
                    split.add(fromNanos, wokenNanos, State.BLOCKED, wakerOf(rows[next]));
                    fromNanos = wokenNanos;
                }
            }
            // Without switch records, the thread may have run unsampled and blocked again.
            boolean isWoken = fromNanos > startNanos
                    && (areMeasured() || !SampleOrder.isSilence(endNanos - fromNanos, order.periodNanos()));
            boolean isUnwoken = !isWoken && state == State.BLOCKED && hasEnded && knowWakers() && areMeasured();
            split.add(
                    fromNanos,
                    endNanos,
                    isWoken ? State.RUNNABLE : state,
                    isUnwoken ? ThreadTimeline.OUTSIDE : ThreadTimeline.UNKNOWN_WAKER);
        }
    }

    private int wakerOf(int row) {
        int tid = wakeUps.wakerTid(row);
        return tid == WakeUpTable.INTERRUPT
                ? ThreadTimeline.INTERRUPT
                : tid == WakeUpTable.UNKNOWN_WAKER
                        ? ThreadTimeline.UNKNOWN_WAKER
                        : recording.threads().withTid(tid, wakeUps.timeNanos(row));
    }

    /** More than two silences between two presents, none of them most of that time. */
    private static void markCrowds(Absences absences, Spans presents) {
        IntArrayList silences = new IntArrayList();
        for (int frame = 1, at = 0; frame < presents.size(); frame++) {
            long lengthNanos = presents.startNanos(frame) - presents.startNanos(frame - 1);
            silences.clear();
            for (; at < absences.size && absences.toNanos[at] <= presents.startNanos(frame); at++) {
                if (absences.states[at] == State.BLOCKED
                        && absences.wakers[at] == ThreadTimeline.UNKNOWN_WAKER
                        && absences.fromNanos[at] >= presents.startNanos(frame - 1)
                        && (absences.toNanos[at] - absences.fromNanos[at]) * 2 < lengthNanos) {
                    silences.add(at);
                }
            }
            for (int i = 0; silences.size() > 2 && i < silences.size(); i++) {
                absences.wakers[silences.getInt(i)] = ThreadTimeline.CROWD;
            }
        }
    }

    /** A thread that presents between its naps is not polling. */
    private static void joinPolls(Absences absences, Spans presents) {
        int count = absences.size;
        // Rows are added again in place, and never overtake the one that is read.
        absences.size = 0;
        int poll = -1;
        long workNanos = 0;
        for (int i = 0; i < count; i++) {
            long fromNanos = absences.fromNanos[i];
            long lengthNanos = absences.toNanos[i] - fromNanos;
            int waker = absences.wakers[i];
            workNanos += i == 0 ? 0 : fromNanos - absences.toNanos[absences.size - 1];
            if (absences.states[i] != State.RUNNABLE) {
                boolean isNap = absences.states[i] == State.BLOCKED && waker < 0 && lengthNanos <= MAX_NAP_NANOS;
                if (isNap
                        && poll >= 0
                        && workNanos * 10 < lengthNanos
                        && presents.nanosWithin(absences.toNanos[poll] - 1, fromNanos + 2) == 0) {
                    fromNanos = absences.fromNanos[poll];
                    waker = ThreadTimeline.POLL;
                    absences.size = poll;
                }
                poll = isNap ? absences.size : -1;
                workNanos = 0;
            }
            absences.add(fromNanos, absences.toNanos[i], absences.states[i], waker);
        }
    }
}
