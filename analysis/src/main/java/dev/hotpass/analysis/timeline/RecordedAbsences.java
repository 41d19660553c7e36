package dev.hotpass.analysis.timeline;

import dev.hotpass.analyzer.model.Event;
import dev.hotpass.model.IntervalTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.Tables;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** When each thread was off the CPU, as far as the recording says: by switch records, or else by off-CPU samples. */
final class RecordedAbsences {
    /** The kernel's ways into the scheduler for a thread that did not ask to wait. */
    private static final List<String> PREEMPTING_PREFIXES = List.of(
            "preempt_schedule",
            "el0_irq",
            "el1_preempt",
            "do_notify_resume",
            "work_pending",
            "exit_to_user_mode",
            "irqentry_exit",
            "exit_to_usermode",
            "_cond_resched",
            "__cond_resched");

    private final Int2ObjectOpenHashMap<Absences> byThread = new Int2ObjectOpenHashMap<>();

    RecordedAbsences(Recording recording) {
        IntervalTable intervals = recording.intervals();
        for (int row = 0; row < intervals.size(); row++) {
            IntervalTable.Kind kind = intervals.kind(row);
            if (kind == IntervalTable.Kind.BLOCKED || kind == IntervalTable.Kind.PREEMPTED) {
                add(
                        recording.threads().withTid(intervals.tid(row), intervals.startNanos(row)),
                        intervals.startNanos(row),
                        intervals.endNanos(row),
                        kind == IntervalTable.Kind.PREEMPTED);
            }
        }
        if (byThread.isEmpty()) {
            addOffCpuSamples(recording);
        }
    }

    boolean isEmpty() {
        return byThread.isEmpty();
    }

    /** In time order. */
    Absences of(int thread) {
        Absences own = byThread.getOrDefault(thread, new Absences(0));
        int inOrderCount = 1;
        while (inOrderCount < own.size && own.fromNanos[inOrderCount - 1] <= own.fromNanos[inOrderCount]) {
            inOrderCount++;
        }
        if (inOrderCount >= own.size) {
            return own;
        }
        int[] order = IntStream.range(0, own.size).toArray();
        IntArrays.stableSort(order, (a, b) -> Long.compare(own.fromNanos[a], own.fromNanos[b]));
        Absences sorted = new Absences(own.size);
        for (int i : order) {
            sorted.add(own.fromNanos[i], own.toNanos[i], own.states[i], own.wakers[i]);
        }
        return sorted;
    }

    private void addOffCpuSamples(Recording recording) {
        SampleTable rows = recording.samples();
        BitSet preemptedStacks = null;
        for (int row = 0; row < rows.size(); row++) {
            Event event = recording.tables().events().get(rows.event(row));
            if (event.offCpu() && !event.equals(Event.SUMMED_OFF_CPU)) {
                preemptedStacks = preemptedStacks == null
                        ? recording.stacksHolding(preemptingFunctions(recording.tables()))
                        : preemptedStacks;
                add(
                        recording.threadOf(row),
                        rows.timeNanos(row),
                        rows.timeNanos(row) + rows.weight(row),
                        preemptedStacks.get(rows.stack(row)));
            }
        }
    }

    private static BitSet preemptingFunctions(Tables tables) {
        BitSet functions = new BitSet();
        for (int id = 0; id < tables.functions().size(); id++) {
            functions.set(
                    id,
                    PREEMPTING_PREFIXES.stream()
                            .anyMatch(tables.functions().get(id).name()::startsWith));
        }
        return functions;
    }

    private void add(int thread, long fromNanos, long toNanos, boolean isPreempted) {
        byThread.computeIfAbsent(thread, unused -> new Absences(0))
                .add(
                        fromNanos,
                        toNanos,
                        isPreempted ? ThreadTimeline.State.RUNNABLE : ThreadTimeline.State.BLOCKED,
                        ThreadTimeline.UNKNOWN_WAKER);
    }
}
