package dev.hotpass.analysis.path;

import com.google.common.base.Suppliers;
import dev.hotpass.analysis.activity.Activities;
import dev.hotpass.analysis.context.SampleContexts;
import dev.hotpass.analysis.rules.Rule;
import dev.hotpass.analysis.samples.SampleOrder;
import dev.hotpass.analysis.timeline.ThreadTimeline;
import dev.hotpass.analysis.timeline.Timelines;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Spans;
import dev.hotpass.model.StackTable;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Finds where a thread may have waited by spinning, while another compiled. A spin stays in one function. Either that
 * function's name says that it waits, or the thread leaves it just as the compile ends.
 */
final class Spins {
    /** Fewer samples in one function are any function's. */
    private static final int MIN_SAMPLES = 4;

    private final SampleContexts contexts;
    private final SampleOrder order;
    private final Timelines timelines;
    private final Activities activities;
    private final Concurrency concurrency;
    private final Supplier<BitSet> waitingFunctions;
    private final Map<Integer, Spans> byThread = new ConcurrentHashMap<>();

    Spins(
            SampleContexts contexts,
            SampleOrder order,
            Timelines timelines,
            Activities activities,
            Concurrency concurrency) {
        this.timelines = timelines;
        this.contexts = contexts;
        this.order = order;
        this.activities = activities;
        this.concurrency = concurrency;
        waitingFunctions = Suppliers.memoize(() -> contexts.rules()
                .functionsMarked(Rule.Kind.SPIN, contexts.recording().tables()));
    }

    /** Whether the sample at an index is part of a spin. */
    boolean holds(int index) {
        long timeNanos = order.timeNanos(index);
        return isDuringCompile(index)
                && byThread.computeIfAbsent(order.thread(index), this::find).nanosWithin(timeNanos - 1, timeNanos) > 0;
    }

    private Spans find(int thread) {
        Spans.Builder spins = new Spans.Builder();
        int last = order.firstOf(thread + 1);
        for (int index = order.firstOf(thread), end = index + 1; index < last; index = end++) {
            if (!isDuringCompile(index)) {
                continue;
            }
            int first = index;
            while (first > order.firstOf(thread) && stays(first)) {
                first--;
            }
            while (end < last && stays(end)) {
                end++;
            }
            long fromNanos = order.timeNanos(first) - order.ownPeriodNanos(first);
            long toNanos = order.timeNanos(end - 1);
            if (end - first >= MIN_SAMPLES
                    && !activities.of(order.row(first)).mayBeCompile()
                    && (IntStream.range(first, end).anyMatch(this::saysItWaits)
                            || concurrency.endsWithCompile(thread, fromNanos, toNanos))) {
                spins.add(fromNanos, toNanos);
            }
        }
        return spins.build();
    }

    private boolean isDuringCompile(int index) {
        return concurrency.compilingNanos(order.timeNanos(index) - 1, order.timeNanos(index)) > 0;
    }

    /** Whether the thread is where it was one sample earlier, and has not blocked since. */
    private boolean stays(int index) {
        return siteOf(index) == siteOf(index - 1)
                && timelines
                                .of(order.thread(index))
                                .nanosIn(
                                        ThreadTimeline.State.BLOCKED,
                                        order.timeNanos(index - 1),
                                        order.timeNanos(index))
                        == 0;
    }

    /** The call of the innermost function outside the runtime and the kernel. A stripped program's has an address too. */
    private int siteOf(int index) {
        int node = innermostOwn(index);
        return node == StackTable.EMPTY ? node : contexts.recording().stacks().parent(node);
    }

    private boolean saysItWaits(int index) {
        Recording recording = contexts.recording();
        int end = siteOf(index);
        for (int node = recording.samples().stack(order.row(index));
                node != end;
                node = recording.stacks().parent(node)) {
            if (!isKernel(node)
                    && waitingFunctions
                            .get()
                            .get(recording
                                    .tables()
                                    .frames()
                                    .get(recording.stacks().frame(node))
                                    .function())) {
                return true;
            }
        }
        return false;
    }

    private int innermostOwn(int index) {
        StackTable stacks = contexts.recording().stacks();
        int node = contexts.recording().samples().stack(order.row(index));
        while (node != StackTable.EMPTY
                && (isKernel(node)
                        || contexts.byStack().roleOf(stacks.frame(node)).isGoBetween())) {
            node = stacks.parent(node);
        }
        return node;
    }

    private boolean isKernel(int node) {
        Recording recording = contexts.recording();
        return contexts.kindOf(recording
                        .tables()
                        .functionOf(recording.stacks().frame(node))
                        .library())
                == Library.Kind.KERNEL;
    }
}
