package dev.hotpass.analysis.activity;

import dev.hotpass.analysis.context.SampleContexts;
import dev.hotpass.analysis.samples.SampleOrder;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Threads;
import dev.hotpass.model.run.BuildCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Finds the logged calls that compiled. */
final class CallMarks {
    /** A quicker query found its answer ready. */
    private static final long MIN_BLOCKING_QUERY_NANOS = 500_000;

    private static final String COMPILER = "GPU driver";

    private CallMarks() {}

    /** Each thread's in time order, none inside another. */
    static Map<Integer, List<Mark>> byThread(SampleContexts contexts, SampleOrder order) {
        Recording recording = contexts.recording();
        Map<Integer, List<Mark>> marks = new HashMap<>();
        for (BuildCall call : recording.facts().probe().calls()) {
            long fromNanos = call.span().startNanos();
            long toNanos = call.span().endNanosOr(recording.facts().endNanos());
            int thread = recording.threads().withTid(call.span().tid(), fromNanos);
            if (thread != Threads.NONE
                    && toNanos > fromNanos
                    && compiles(
                            call,
                            order.firstAfter(thread, fromNanos),
                            order.firstAfter(thread, toNanos),
                            contexts,
                            order)) {
                List<Mark> own = marks.computeIfAbsent(thread, unused -> new ArrayList<>());
                if (own.isEmpty() || own.get(own.size() - 1).toNanos() <= fromNanos) {
                    own.add(new Mark(
                            fromNanos,
                            toNanos,
                            COMPILER,
                            Map.of(call.span().function(), toNanos - fromNanos),
                            List.of(),
                            call.program()));
                }
            }
        }
        return marks;
    }

    /** A call that builds is a compile, unless its samples show it loading from a cache. A draw is one only if they show that. */
    private static boolean compiles(BuildCall call, int first, int end, SampleContexts contexts, SampleOrder order) {
        IntPredicate isMost = count -> count * 2 > end - first;
        return switch (call.kind()) {
            case COMPILE, LINK, SHADER_MODULE, PIPELINE ->
                !isMost.test((int) IntStream.range(first, end)
                        .map(order::row)
                        .filter(contexts::loadsCache)
                        .count());
            case QUERY -> call.span().nanos() >= MIN_BLOCKING_QUERY_NANOS;
            case FIRST_DRAW, SLOW_DRAW ->
                isMost.test((int) IntStream.range(first, end)
                        .map(order::row)
                        .filter(contexts::compiles)
                        .count());
            case LOAD_BINARY, SAVE_BINARY, FIRST_BIND -> false;
        };
    }
}
