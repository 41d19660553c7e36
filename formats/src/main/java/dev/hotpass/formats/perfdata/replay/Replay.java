package dev.hotpass.formats.perfdata.replay;

import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.Unit;
import dev.hotpass.formats.input.ReadOptions;
import dev.hotpass.formats.perfdata.container.EventAttr;
import dev.hotpass.formats.perfdata.container.EventNames;
import dev.hotpass.formats.perfdata.container.EventTable;
import dev.hotpass.formats.perfdata.container.Features;
import dev.hotpass.formats.perfdata.container.RecordSink;
import dev.hotpass.formats.perfdata.container.RecordType;
import dev.hotpass.formats.perfdata.container.SampleRecord;
import dev.hotpass.formats.perfdata.naming.FrameResolver;
import dev.hotpass.formats.perfdata.naming.ModuleSymbols;
import dev.hotpass.formats.perfdata.naming.Modules;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.Scheduling;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.symbolizer.bytes.ByteCursor;
import dev.hotpass.symbolizer.bytes.MalformedException;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Follows a recording's records in time order, so that each sample meets the maps and names of its moment. */
public final class Replay implements RecordSink, AutoCloseable {
    private static final int SWITCHED_OUT = 1 << 13;
    private static final int PREEMPTED = 1 << 14;
    private static final int FORK_WITHOUT_MAPS = 1 << 13;
    private static final int DROPPED_BY_FILTER = 1 << 15;
    private static final int NO_EVENT = -1;

    private final RecordingBuilder recording;
    private final EventTable events;
    private final Features features;
    private final Modules modules;
    private final ModuleSymbols symbols;
    private final Tasks tasks;
    private final CallChains chains;
    private final SchedulerSamples scheduler;
    private final BatchWriter writer;
    private final BatchQueue batches;
    private final DeferredSamples deferred = new DeferredSamples();
    private final UnreadRecords unread = new UnreadRecords();
    private final SampleRecord sample = new SampleRecord();
    private final Int2ObjectOpenHashMap<Long2LongOpenHashMap> lastCountsByTidAndId = new Int2ObjectOpenHashMap<>();
    private boolean tracesOffCpu;
    private boolean skipsSwitches;
    private int[] eventIds = new int[0];
    private long sampleCount;
    private long lostRecords;
    private long lostSamples;
    private long damagedRecords;

    public Replay(
            RecordingBuilder recording,
            ReadOptions options,
            EventTable events,
            Features features,
            @Nullable Path file) {
        this.recording = recording;
        this.events = events;
        this.features = features;
        modules = new Modules(features);
        symbols = new ModuleSymbols(options.symbols(), features, modules, file);
        tasks = new Tasks(recording, modules, features.isSimpleperf());
        chains = new CallChains(features, modules, symbols);
        scheduler = new SchedulerSamples(recording, features.tracepoints);
        FrameResolver resolver =
                new FrameResolver(recording.tables(), features, modules, symbols, options.keepsAddresses());
        writer = new BatchWriter(recording, options, features, resolver);
        batches = new BatchQueue(writer, options.jobs());
        tracesOffCpu = features.tracesOffCpu();
    }

    public long sampleCount() {
        return sampleCount;
    }

    public void countDamagedRecord() {
        damagedRecords++;
    }

    @Override
    public void accept(ByteBuffer bytes, int offset, int size) {
        try {
            if (bytes.getInt(offset) == RecordType.SAMPLE) {
                addSample(bytes, offset, size);
            } else {
                follow(bytes, offset, size);
            }
        } catch (MalformedException e) {
            damagedRecords++;
        }
    }

    public void finish() {
        internEvents();
        boolean isOutOfOrder = deferred.finish();
        batches.drain();
        writer.finish();
        if (isOutOfOrder) {
            recording.sortSamplesByTime();
        }
        if (skipsSwitches) {
            recording.warn(
                    "only some switches were sampled, so waits are missing. Record with -c 1, and -e cpu-clock/freq=1000/ beside it.");
        }
        unread.report(recording, sampleCount > 0);
        // Newer perf sums up at its end what it has already reported piece by piece.
        recording.addLostSamples(Math.max(lostRecords, lostSamples) + lostInSimpleperf());
        if (damagedRecords > 0) {
            recording.warnOfLoss(
                    "passed over " + Numbers.counted(damagedRecords, "damaged record") + ". Copy the file again.");
        }
        chains.report(recording);
        scheduler.report();
        symbols.warn(recording);
    }

    @Override
    public void close() {
        batches.close();
    }

    private void follow(ByteBuffer bytes, int offset, int size) {
        ByteCursor in = ByteCursor.at(bytes, offset).take(size);
        int type = in.s32();
        int flags = in.s32() & 0xffff;
        switch (type) {
            case RecordType.MMAP, RecordType.MMAP2 -> {
                if (SampleRecord.isKernelMode(flags)) {
                    batches.drain(); // naming reads where the kernel is
                }
                Tasks.Task task = tasks.get(in.s32(), in.s32());
                modules.map(type, flags, in, task.pid, task.space);
            }
            case RecordType.COMM -> tasks.rename(tasks.get(in.s32(), in.s32()), in.string());
            case RecordType.FORK -> {
                int pid = in.s32();
                int parentPid = in.s32();
                tasks.fork(pid, in.s32(), parentPid, in.s32(), (flags & FORK_WITHOUT_MAPS) == 0);
            }
            case RecordType.EXIT -> tasks.exit((int) in.u64(), in.s32());
            case RecordType.LOST -> lostRecords += in.seek(offset + 16L).u32();
            case RecordType.LOST_SAMPLES -> lostSamples += (flags & DROPPED_BY_FILTER) == 0 ? in.u32() : 0;
            case RecordType.SWITCH, RecordType.SWITCH_CPU_WIDE -> followSwitch(flags, bytes, offset, size);
            case RecordType.DEFERRED_CALL_CHAIN -> {
                long cookie = in.u64();
                long length = in.u64();
                if (length < 0 || length > in.remaining() / Long.BYTES) {
                    throw new MalformedException("a call chain is longer than its record");
                }
                deferred.release(
                        events.trailerTid(bytes, offset, size),
                        new DeferredSamples.UserChain(
                                cookie, bytes, offset + HEADER_BYTES + 2 * Long.BYTES, (int) length));
            }
            case RecordType.KERNEL_SYMBOL -> modules.mapKernelSymbol(in);
            case RecordType.KALLSYMS -> {
                batches.drain();
                symbols.setRecordedKallsyms(in.bytes(in.u32()));
            }
            // After its time and duration comes the unwinder's error code.
            case RecordType.UNWINDING_RESULT ->
                recording.addUnwindFailures(in.seek(offset + 24L).u64() != 0 ? 1 : 0);
            default -> unread.add(type);
        }
    }

    private void followSwitch(int flags, ByteBuffer bytes, int offset, int size) {
        if (!tracesOffCpu && !recording.keepsIntervals()) {
            return;
        }
        long ids = events.trailerIds(bytes, offset, size);
        int tid = (int) (ids >> 32);
        long timeNanos = events.timeNanos(bytes, offset, size);
        tasks.see((int) ids, tid, timeNanos);
        if ((flags & SWITCHED_OUT) != 0) {
            recording.switchOut(tid, timeNanos, (flags & PREEMPTED) != 0);
            return;
        }
        recording.switchIn(tid, timeNanos);
        if (tracesOffCpu) {
            endWait(tid, timeNanos);
        }
    }

    private void endWait(int tid, long timeNanos) {
        if (deferred.holds(tid)) {
            deferred.hold(tid, chain -> endWait(tid, timeNanos));
        } else {
            batches.current().addRow(SampleBatch.Kind.SWITCHED_IN, tid, timeNanos);
        }
    }

    private void addSample(ByteBuffer bytes, int offset, int size) {
        int index = events.indexOfSample(bytes, offset, size);
        EventAttr attr = events.get(index);
        sample.parse(attr, bytes, offset, size);
        sampleCount++;
        if (isSwitch(eventId(index)) && !features.isSimpleperf()) {
            skipsSwitches |= sample.period > 1;
            tasks.see(sample.pid, sample.tid, sample.timeNanos);
            endWait(scheduler.addSwitch(sample), sample.timeNanos);
        } else if (attr.isTracepoint() && recording.keepsIntervals()) {
            Event event = recording.tables().events().get(eventId(index));
            Scheduling.WakeUpRecord kind = Scheduling.WakeUpRecord.of(event);
            if (kind != null) {
                scheduler.addWakeUp(sample, event, kind);
            }
        }
        if (sample.isDeferred || deferred.holds(sample.tid)) {
            deferred.hold(sample.tid, chain -> {
                sample.parse(attr, bytes, offset, size);
                addParsed(index, chain);
            });
        } else {
            addParsed(index, null);
        }
    }

    private void addParsed(int index, DeferredSamples.@Nullable UserChain userChain) {
        EventAttr attr = events.get(index);
        if (sample.counterCount > 0 && !features.isSimpleperf()) {
            addCounters(attr, userChain);
        } else {
            addRow(attr, userChain, eventId(index), sample.period);
        }
    }

    private boolean isSwitch(int event) {
        return tracesOffCpu && recording.tables().events().get(event).equals(Event.OFF_CPU);
    }

    /** With {@code -e '{a,b}:S'} the leader's sample reads the whole group, and each counter weighs what it gained. */
    private void addCounters(EventAttr attr, DeferredSamples.@Nullable UserChain userChain) {
        Long2LongOpenHashMap lastCountsById = lastCountsByTidAndId.computeIfAbsent(
                attr.countsByThread() ? sample.tid : 0, tid -> new Long2LongOpenHashMap());
        for (int i = 0; i < sample.counterCount; i++) {
            long gain = sample.counterValue(i) - lastCountsById.put(sample.counterId(i), sample.counterValue(i));
            if (gain > 0) {
                addRow(attr, userChain, eventId(events.indexOfId(sample.counterId(i))), gain);
            }
        }
    }

    private void addRow(EventAttr attr, DeferredSamples.@Nullable UserChain userChain, int event, long weight) {
        Tasks.Task task = tasks.get(sample.pid, sample.tid);
        SampleBatch batch = batches.current();
        chains.add(sample, userChain, attr, task.space, batch);
        SampleBatch.Kind kind = isSwitch(event) ? SampleBatch.Kind.SWITCHED_OUT : SampleBatch.Kind.SAMPLE;
        batch.addSample(kind, sample, tasks.threadId(task), event, weight);
    }

    private int eventId(int index) {
        if (index >= eventIds.length) {
            internEvents();
        }
        if (eventIds[index] == NO_EVENT) {
            eventIds[index] = intern(events.get(index));
        }
        return eventIds[index];
    }

    /** Events keep the order in which they were asked for, whichever was sampled first. */
    private void internEvents() {
        int known = eventIds.length;
        eventIds = Arrays.copyOf(eventIds, events.size());
        for (int index = known; index < eventIds.length; index++) {
            EventAttr attr = events.get(index);
            recording.setClock(attr.clock());
            eventIds[index] = attr.isDummy() ? NO_EVENT : intern(attr);
            if (attr.keepsCallsInBranchStack()) {
                recording.warn("its callers are in branch records (--call-graph lbr), which are not read."
                        + " Give hotpass the output of perf script instead.");
            }
        }
    }

    private int intern(EventAttr attr) {
        String name = EventNames.of(attr, features);
        // simpleperf counts the tracepoint unless it was told to trace time off the CPU.
        boolean isOffCpu = (features.tracesOffCpu() || (!features.isSimpleperf() && attr.hasTimes()))
                && name.startsWith(Event.OFF_CPU.name());
        tracesOffCpu |= isOffCpu;
        return recording
                .tables()
                .events()
                .intern(
                        isOffCpu
                                ? Event.OFF_CPU
                                : attr.isClock() ? new Event(name, Unit.NANOSECONDS, false) : Event.named(name));
    }

    // record_stat: "sample_count=510,kernelspace_lost_records=0,userspace_lost_samples=12,…"
    private long lostInSimpleperf() {
        String key = "userspace_lost_samples=";
        for (String field : features.meta("record_stat").split(",")) {
            if (field.startsWith(key) && field.substring(key.length()).matches("[0-9]{1,15}")) {
                return Long.parseLong(field.substring(key.length()));
            }
        }
        return 0;
    }
}
