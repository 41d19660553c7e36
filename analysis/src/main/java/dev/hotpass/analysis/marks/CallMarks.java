package dev.hotpass.analysis.marks;

import dev.hotpass.analysis.samples.SampleOrder;
import dev.hotpass.analyzer.compile.Phase;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Threads;
import dev.hotpass.model.run.BuildCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Finds the logged calls that compiled. */
public final class CallMarks {
    /** A quicker query found its answer ready. */
    private static final long MIN_BLOCKING_QUERY_NANOS = 500_000;

    private CallMarks() {}

    /**
     * Each thread's in time order, none inside another.
     *
     * @param compiles by a sample's own stack, as is {@code loadsCache}
     */
    public static Map<Integer, List<Mark>> byThread(
            Recording recording, Supplier<SampleOrder> order, IntPredicate compiles, IntPredicate loadsCache) {
        Map<Integer, List<Mark>> marks = new HashMap<>();
        for (BuildCall call : recording.facts().probe().calls()) {
            long fromNanos = call.span().startNanos();
            long toNanos = call.span().endNanosOr(recording.facts().endNanos());
            int thread = recording.threads().withTid(call.span().tid(), fromNanos);
            Predicate<IntPredicate> mostly = test -> {
                int first = order.get().firstAfter(thread, fromNanos);
                int end = order.get().firstAfter(thread, toNanos);
                return IntStream.range(first, end)
                                        .map(order.get()::row)
                                        .filter(test)
                                        .count()
                                * 2
                        > end - first;
            };
            // A call that builds is a compile, unless its samples show it loading from a cache. A draw is one only if
            // they show that.
            String phase = thread == Threads.NONE || toNanos <= fromNanos
                    ? ""
                    : switch (call.kind()) {
                        case COMPILE -> mostly.test(loadsCache) ? "" : "compile";
                        case LINK -> mostly.test(loadsCache) ? "" : "link";
                        case SHADER_MODULE -> mostly.test(loadsCache) ? "" : "create module";
                        case PIPELINE -> mostly.test(loadsCache) ? "" : "create pipeline";
                        case QUERY -> call.span().nanos() >= MIN_BLOCKING_QUERY_NANOS ? "link" : "";
                        case FIRST_DRAW, LATER_DRAW -> mostly.test(compiles) ? "draw" : "";
                        case LOAD_BINARY, SAVE_BINARY, FIRST_BIND -> "";
                    };
            List<Mark> own = phase.isEmpty() ? List.of() : marks.computeIfAbsent(thread, unused -> new ArrayList<>());
            if (!phase.isEmpty() && (own.isEmpty() || own.get(own.size() - 1).toNanos() <= fromNanos)) {
                own.add(new Mark(
                        fromNanos,
                        toNanos,
                        new Phase(Phase.GPU_DRIVER, phase),
                        Map.of(call.span().function(), toNanos - fromNanos),
                        List.of(),
                        call.program()));
            }
        }
        return marks;
    }
}
