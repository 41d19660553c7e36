package dev.hotpass.formats.perfscript;

import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.analyzer.model.Unit;
import dev.hotpass.formats.input.Block;
import dev.hotpass.formats.input.ByteInterner;
import dev.hotpass.model.Scheduling;
import dev.hotpass.model.Tables;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One worker's memory of the threads and events it has met in headers, each parsed once. */
final class HeaderCache {
    /** A thread and an event. The ids are the recording's, and are filled in by the first merge that needs them. */
    static final class Source {
        private final SampledThread thread;
        private final Event event;
        private final boolean isLinuxSwitch;
        private final Scheduling.@Nullable WakeUpRecord wakeUpRecord;
        private int threadId = -1;
        private int eventId;

        private Source(SampledThread thread, Event event, boolean isLinuxSwitch) {
            this.isLinuxSwitch = isLinuxSwitch;
            this.thread = thread;
            this.event = event;
            wakeUpRecord = Scheduling.WakeUpRecord.of(event);
        }

        void intern(Tables tables) {
            if (threadId < 0) {
                threadId = tables.threads().intern(thread);
                eventId = tables.events().intern(event);
            }
        }

        int tid() {
            return thread.tid();
        }

        boolean isLinuxSwitch() {
            return isLinuxSwitch;
        }

        Scheduling.@Nullable WakeUpRecord wakeUpRecord() {
            return wakeUpRecord;
        }

        int threadId() {
            return threadId;
        }

        int eventId() {
            return eventId;
        }
    }

    private final ByteInterner keys = new ByteInterner();
    private final Block key = new Block();
    private final byte[] periodKind = new byte[1];
    private final List<Source> sources = new ArrayList<>();

    int intern(Block block, HeaderLine header) {
        periodKind[0] = (byte) (header.period == HeaderLine.NO_PERIOD ? 0 : header.period <= 1 ? 1 : 2);
        key.truncate(0);
        key.append(block.bytes(), header.threadStart, header.threadEnd - header.threadStart);
        key.append(periodKind, 0, 1);
        key.append(block.bytes(), header.eventStart, header.eventEnd - header.eventStart);
        int id = keys.intern(key, 0, key.length());
        if (id == sources.size()) {
            sources.add(new Source(header.thread(), eventOf(block, header), header.isLinuxSwitch()));
        }
        return id;
    }

    Source get(int id) {
        return sources.get(id);
    }

    private static Event eventOf(Block block, HeaderLine header) {
        String name = block.text(header.eventStart, header.eventEnd);
        if (name.isEmpty()) {
            return Event.SAMPLES;
        } else if (header.period == HeaderLine.NO_PERIOD) {
            return new Event(Event.named(name).name(), Unit.COUNT, false);
        }
        // A plain tracepoint's period is one; report_sample.py replaces it with the time spent off the CPU.
        boolean isOffCpu = name.equals(Event.OFF_CPU.name()) && header.period > 1 && header.isSimpleperfDialect();
        return isOffCpu ? Event.OFF_CPU : Event.named(name);
    }
}
