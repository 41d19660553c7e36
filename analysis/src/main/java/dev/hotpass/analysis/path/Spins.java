package dev.hotpass.analysis.path;

import com.google.common.base.Suppliers;
import dev.hotpass.analysis.context.SampleContexts;
import dev.hotpass.analysis.rules.Rule;
import dev.hotpass.analysis.samples.Presents;
import dev.hotpass.analysis.samples.SampleOrder;
import dev.hotpass.analysis.timeline.ThreadTimeline;
import dev.hotpass.analysis.timeline.Timelines;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Spans;
import dev.hotpass.model.StackTable;
import java.util.BitSet;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Finds where a thread may have waited by spinning, while another compiled. Either its function's name says that it waits, or
 * it runs without a break for longer than it usually does, until just after the compile ends. Any loop can be such a spin.
 */
final class Spins {
    private static final int MAX_RUNS_ASKED = 8192;

    private final SampleContexts contexts;
    private final SampleOrder order;
    private final Timelines timelines;
    private final Presents presents;
    private final Concurrency concurrency;
    private final Supplier<BitSet> waitingFunctions;
    private final Map<Integer, Spans> byThread = new ConcurrentHashMap<>();

    Spins(SampleContexts contexts, SampleOrder order, Timelines timelines, Presents presents, Concurrency concurrency) {
        this.timelines = timelines;
        this.contexts = contexts;
        this.order = order;
        this.presents = presents;
        this.concurrency = concurrency;
        waitingFunctions = Suppliers.memoize(() -> contexts.rules()
                .functionsMarked(Rule.Kind.SPIN, contexts.recording().tables()));
    }

    /** Whether the sample at an index is part of a spin. */
    boolean holds(int index) {
        long timeNanos = order.timeNanos(index);
        return concurrency.compilingNanos(timeNanos - 1, timeNanos) > 0
                && (byThread.computeIfAbsent(order.thread(index), this::find).nanosWithin(timeNanos - 1, timeNanos) > 0
                        || saysItWaits(index));
    }

    private Spans find(int thread) {
        ThreadTimeline timeline = timelines.of(thread);
        Spans runs = runsOf(thread);
        // A few thousand runs settle what is usual. Chosen evenly, they could all be the same one of each frame's.
        long[] cleanNanos = (runs.size() <= MAX_RUNS_ASKED
                        ? IntStream.range(0, runs.size())
                        : new Random(0).ints(MAX_RUNS_ASKED, 0, runs.size()))
                .filter(i -> concurrency.compilingNanos(runs.startNanos(i), runs.endNanos(i)) == 0
                        || concurrency
                                        .compilesEnding(thread, runs.startNanos(i), runs.endNanos(i))
                                        .size()
                                == 0)
                .mapToLong(i -> timeline.nanosIn(ThreadTimeline.State.RUNNING, runs.startNanos(i), runs.endNanos(i)))
                .sorted()
                .toArray();
        // A frame has several runs, and its work is in the longest. The very longest are hitches.
        long usualNanos = cleanNanos.length == 0 ? 0 : cleanNanos[cleanNanos.length * 9 / 10];
        Spans.Builder spins = new Spans.Builder();
        for (int i = 0; i < runs.size(); i++) {
            long startNanos = runs.startNanos(i);
            long endNanos = runs.endNanos(i);
            long excessNanos = concurrency.compilingNanos(startNanos, endNanos) == 0
                    ? 0
                    : timeline.nanosIn(ThreadTimeline.State.RUNNING, startNanos, endNanos) - usualNanos;
            if (excessNanos * 4 > usualNanos) {
                Spans awaited = concurrency.compilesEnding(
                        thread,
                        usualNanos == 0
                                ? startNanos
                                : Math.max(startNanos, endNanos - usualNanos - 2 * order.slackNanos()),
                        endNanos);
                if (usualNanos == 0 || awaited.nanosWithin(startNanos, endNanos) * 2 >= excessNanos) {
                    spins.addWithin(awaited, startNanos, endNanos);
                }
            }
        }
        return spins.build();
    }

    /** The stretches in which the thread neither blocked nor presented. */
    private Spans runsOf(int thread) {
        ThreadTimeline timeline = timelines.of(thread);
        return timeline.spansOf(ThreadTimeline.State.RUNNING, ThreadTimeline.State.RUNNABLE)
                .without(presents.of(thread));
    }

    /** By the innermost function outside the runtime and the kernel, or by what that called. */
    private boolean saysItWaits(int index) {
        Recording recording = contexts.recording();
        int own = innermostOwn(index);
        int end = own == StackTable.EMPTY ? own : recording.stacks().parent(own);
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
