package dev.hotpass.analysis.frames;

import dev.hotpass.analysis.CompileAnalysis;
import dev.hotpass.analysis.path.Piece;
import dev.hotpass.analyzer.frames.FrameWait;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.model.IntervalTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.Span;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.run.Present;
import dev.hotpass.model.run.ProbeLog;
import dev.hotpass.model.sums.Tally;
import dev.hotpass.names.SymbolName;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The calls in which threads wait for the GPU or the display: by the probe's log, by slices, and by stacks off the CPU. */
final class GpuWaits {
    /** Chains of wake-ups can be thousands long, and a call that far down says nothing of the frame. */
    private static final int MAX_WAITERS = 8;

    private record Call(String name, long fromNanos, long toNanos) implements Span {}

    /** @param rows the samples within the calls, which show who made them */
    record Found(FrameWait waitedFor, IntList rows) {}

    private final CompileAnalysis analysis;
    private final Recording recording;
    private final Map<String, String> kindsByName = new HashMap<>();

    /** Each thread's in time order, none inside another. */
    private final Map<Integer, List<Call>> callsByThread = new HashMap<>();

    GpuWaits(CompileAnalysis analysis) {
        this.analysis = analysis;
        recording = analysis.recording();
        ProbeLog log = recording.facts().probe();
        Stream.concat(log.presents().stream().map(Present::span), log.waits().stream())
                .forEach(span -> add(
                        threadOf(span.tid(), span.startNanos()),
                        span.function(),
                        span.startNanos(),
                        span.endNanosOr(recording.facts().endNanos())));
        IntervalTable intervals = recording.intervals();
        for (int row = 0; row < intervals.size(); row++) {
            if (intervals.kind(row) == IntervalTable.Kind.SLICE) {
                add(
                        threadOf(intervals.tid(row), intervals.startNanos(row)),
                        intervals.label(row),
                        intervals.startNanos(row),
                        intervals.endNanos(row));
            }
        }
        addOffCpuSamples();
        callsByThread.replaceAll((thread, calls) -> outermostOf(calls));
    }

    /** The call that holds at least half of some pieces, on their own threads or on one that waited for those. */
    Optional<Found> during(List<Piece> pieces) {
        Tally<String> byName = new Tally<>();
        Map<String, Map<Call, Integer>> threadsByCallByName = new HashMap<>();
        for (Piece piece : pieces) {
            int waiterCount = Math.min(MAX_WAITERS, piece.waiters().size());
            List<Call> calls = List.of();
            for (int place = 0; place <= waiterCount && calls.isEmpty(); place++) {
                int thread = place < waiterCount ? piece.waiters().get(place) : piece.thread();
                calls = Span.overlapping(
                        callsByThread.getOrDefault(thread, List.of()), piece.fromNanos(), piece.toNanos());
                for (Call call : calls) {
                    byName.add(call.name, new Amount(1, call.nanosWithin(piece.fromNanos(), piece.toNanos())));
                    threadsByCallByName
                            .computeIfAbsent(call.name, unused -> new LinkedHashMap<>())
                            .put(call, thread);
                }
            }
        }
        if (byName.keys().isEmpty() || byName.sum().weight() * 2 < Piece.nanosOf(pieces, piece -> true)) {
            return Optional.empty();
        }
        String name = byName.heaviestOr("");
        IntList rows = new IntArrayList();
        threadsByCallByName
                .getOrDefault(name, Map.of())
                .forEach((call, thread) ->
                        rows.addAll(analysis.activities().rowsIn(thread, call.fromNanos - 1, call.toNanos - 1)));
        return Optional.of(
                new Found(new FrameWait(kindOf(name), name, byName.get(name).weight()), rows));
    }

    private void addOffCpuSamples() {
        SampleTable samples = recording.samples();
        Map<Integer, String> namesByFunction = new HashMap<>();
        Map<Integer, String> callsByStack = new HashMap<>();
        for (int row = 0; row < samples.size(); row++) {
            if (recording.isOffCpu(row)) {
                add(
                        recording.threadOf(row),
                        callsByStack.computeIfAbsent(
                                samples.stack(row), stack -> outermostCallOn(stack, namesByFunction)),
                        samples.timeNanos(row),
                        samples.timeNanos(row) + samples.weight(row));
            }
        }
    }

    private String outermostCallOn(int stack, Map<Integer, String> namesByFunction) {
        String outermost = "";
        for (int node = stack;
                node != StackTable.EMPTY;
                node = recording.stacks().parent(node)) {
            String name = namesByFunction.computeIfAbsent(
                    recording
                            .tables()
                            .frames()
                            .get(recording.stacks().frame(node))
                            .function(),
                    id -> SymbolName.parse(
                                    recording.tables().functions().get(id).name())
                            .qualified());
            outermost = kindOf(name).isEmpty() ? outermost : name;
        }
        return outermost;
    }

    private void add(int thread, String name, long fromNanos, long toNanos) {
        if (toNanos > fromNanos && !kindOf(name).isEmpty()) {
            callsByThread.computeIfAbsent(thread, unused -> new ArrayList<>()).add(new Call(name, fromNanos, toNanos));
        }
    }

    /** The outer call is the one that the program made. */
    private static List<Call> outermostOf(List<Call> calls) {
        calls.sort(Comparator.comparingLong(Call::fromNanos).thenComparingLong(call -> -call.toNanos));
        List<Call> outermost = new ArrayList<>();
        for (Call call : calls) {
            if (outermost.isEmpty() || call.fromNanos >= outermost.get(outermost.size() - 1).toNanos) {
                outermost.add(call);
            }
        }
        return outermost;
    }

    private String kindOf(String name) {
        return kindsByName.computeIfAbsent(name, analysis.contexts().rules()::gpuWaitOf);
    }

    private int threadOf(int tid, long timeNanos) {
        return recording.threads().withTid(tid, timeNanos);
    }
}
