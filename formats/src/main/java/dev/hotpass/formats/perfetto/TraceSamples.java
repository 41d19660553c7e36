package dev.hotpass.formats.perfetto;

import com.google.common.math.LongMath;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.analyzer.model.Unit;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.proto.perfetto.PerfSample;
import dev.hotpass.proto.perfetto.StackSample;
import dev.hotpass.proto.perfetto.Timebase;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The stack samples of both packet forms, held until the trace has told its clocks and names. */
final class TraceSamples {
    private static final int NO_UNWIND_ERROR = 1;
    private static final int NOT_ASKED_FOR = 4;
    private static final int UNIT_NANOSECONDS = 1;

    /** The samples that one counter triggered. Their amounts are its running count, or else each sample's own weight. */
    private record Counter(
            int sequenceId,
            int cpu,
            int clockId,
            Event event,
            boolean runsOn,
            @Nullable Timebase timebase) {}

    private static final class Columns {
        final LongArrayList times = new LongArrayList();
        final LongArrayList amounts = new LongArrayList();
        final IntArrayList pids = new IntArrayList();
        final IntArrayList tids = new IntArrayList();
        final IntArrayList stacks = new IntArrayList();
    }

    private final RecordingBuilder recording;
    private final TraceStacks stacks;
    private final TraceThreads threads;
    private final Clocks clocks;
    private final Map<Counter, Columns> byCounter = new LinkedHashMap<>();
    private final Map<Timebase, Event> events = new HashMap<>();
    private long skippedCount;
    private long undefinedCount;
    private boolean wasStopped;

    TraceSamples(RecordingBuilder recording, TraceStacks stacks, TraceThreads threads, Clocks clocks) {
        this.recording = recording;
        this.stacks = stacks;
        this.threads = threads;
        this.clocks = clocks;
    }

    boolean isEmpty() {
        return byCounter.isEmpty();
    }

    void add(PerfSample sample, Sequence sequence, Stamp stamp) {
        if (sample.getLostRecords() != 0) {
            recording.addLostSamples(Math.min(Math.max(0, sample.getLostRecords()), Integer.MAX_VALUE));
        } else if (sample.hasRecorderEvent()) {
            wasStopped |= sample.getRecorderEvent().hasStopReason();
        } else if (sample.hasSkipReason()) {
            skippedCount += sample.getSkipReason() == NOT_ASKED_FOR ? 0 : 1;
        } else {
            Timebase timebase = sequence.defaults().getPerfSamples().getTimebase();
            recording.addUnwindFailures(sample.hasUnwindError() && sample.getUnwindError() != NO_UNWIND_ERROR ? 1 : 0);
            add(
                    new Counter(
                            sequence.id,
                            sample.hasCpu() ? sample.getCpu() : SampleTable.NO_CPU,
                            stamp.clockId(),
                            events.computeIfAbsent(timebase, Timebases::eventOf),
                            true,
                            sequence.defaults().getPerfSamples().hasTimebase() ? timebase : null),
                    stamp,
                    sample.getRunningCount(),
                    sample.getPid(),
                    sample.getTid(),
                    sample.hasStackIid()
                            ? stacks.stackOf(sample.getStackIid(), sequence.interned(), sample.getTid())
                            : StackTable.EMPTY);
        }
    }

    void add(StackSample sample, Sequence sequence, Stamp stamp) {
        InternedValues interned = sequence.interned();
        StackSample.Task task = sample.hasTaskIid() ? interned.tasks.get(sample.getTaskIid()) : sample.getTask();
        StackSample.Execution execution =
                interned.executions.getOrDefault(sample.getExecutionIid(), sample.getExecution());
        StackSample.Counter counter = sample.hasCounterIid()
                ? interned.counters.get(sample.getCounterIid())
                : sample.hasCounter()
                        ? sample.getCounter()
                        : sequence.defaults().getStackSamples().getCounter();
        if (task == null || counter == null) {
            undefinedCount++;
            return;
        }
        Event event = new Event(
                counter.getName().isEmpty() ? Event.SAMPLES.name() : counter.getName(),
                sample.hasWeight()
                                && (counter.hasUnit()
                                        ? counter.getUnit() == UNIT_NANOSECONDS
                                        : Event.named(counter.getName()).unit() == Unit.NANOSECONDS)
                        ? Unit.NANOSECONDS
                        : Unit.COUNT,
                false);
        recording.addUnwindFailures(sample.hasUnwindError() || sample.hasUnwindErrorIid() ? 1 : 0);
        add(
                new Counter(
                        sequence.id,
                        execution.hasCpu() ? execution.getCpu() : SampleTable.NO_CPU,
                        stamp.clockId(),
                        event,
                        false,
                        null),
                stamp,
                sample.hasWeight()
                        ? LongMath.saturatedMultiply(sample.getWeight(), Math.max(1, counter.getMultiplier()))
                        : 1,
                task.getPid(),
                task.hasTid() ? task.getTid() : task.hasPid() ? task.getPid() : SampledThread.NO_ID,
                sample.hasStackIid()
                        ? stacks.stackOf(sample.getStackIid(), interned, task.getTid())
                        : stacks.stackOf(sample.getStack()));
    }

    void finish(boolean keepsAddresses) {
        int[] stackIds = stacks.copyTo(recording, keepsAddresses);
        byCounter.forEach((counter, columns) -> copy(counter, columns, stackIds));
        recording.sortSamplesByTime();
        recording.addLostSamples(skippedCount + undefinedCount);
        if (skippedCount > 0) {
            recording.setProperty(
                    "skipped",
                    Numbers.counted(skippedCount, "sample") + " that the recorder did not unwind, counted as lost");
        }
        if (undefinedCount > 0) {
            recording.warnOfLoss(
                    "left out " + Numbers.counted(undefinedCount, "sample")
                            + " whose stack or thread is defined in a packet that the trace has lost. Record with a larger buffer, or set incremental_state_config.");
        }
        if (wasStopped) {
            recording.warnOfLoss(
                    "the recorder stopped sampling early, at its memory limit. Sample fewer processes, or at a lower rate.");
        }
    }

    private void add(Counter counter, Stamp stamp, long amount, int pid, int tid, int stack) {
        if (stack == TraceStacks.MISSING) {
            undefinedCount++;
            return;
        }
        Columns columns = byCounter.computeIfAbsent(counter, unused -> new Columns());
        columns.times.add(clocks.used(stamp).nanos());
        columns.amounts.add(amount);
        columns.pids.add(pid);
        columns.tids.add(tid);
        columns.stacks.add(stack);
        threads.setProcess(tid, pid, stamp);
    }

    private void copy(Counter counter, Columns columns, int[] stackIds) {
        long[] times = columns.times.elements();
        int[] rows = new int[columns.times.size()];
        Arrays.setAll(rows, row -> row);
        IntArrays.stableSort(rows, (a, b) -> Long.compare(times[a], times[b]));
        long[] timesNanos = new long[rows.length];
        long[] amounts = new long[rows.length];
        for (int i = 0; i < rows.length; i++) {
            timesNanos[i] = clocks.nanosOf(counter.clockId, times[rows[i]]);
            amounts[i] = columns.amounts.getLong(rows[i]);
        }
        long[] weights = counter.runsOn ? Timebases.weightsOf(counter.timebase, timesNanos, amounts) : amounts;
        int event = recording.tables().events().intern(counter.event);
        Long2IntOpenHashMap threadsByIds = new Long2IntOpenHashMap();
        for (int i = 0; i < rows.length; i++) {
            int pid = columns.pids.getInt(rows[i]);
            int tid = columns.tids.getInt(rows[i]);
            int thread = threadsByIds.computeIfAbsent(
                    (long) pid << 32 | Integer.toUnsignedLong(tid), (long ids) -> threads.intern(pid, tid, recording));
            recording.addSample(
                    stackIds[columns.stacks.getInt(rows[i])], thread, event, timesNanos[i], counter.cpu, weights[i]);
        }
    }
}
