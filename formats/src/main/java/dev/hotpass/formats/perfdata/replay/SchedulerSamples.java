package dev.hotpass.formats.perfdata.replay;

import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.formats.perfdata.container.SampleRecord;
import dev.hotpass.formats.perfdata.container.TracepointFormats;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.Scheduling;
import java.util.Map;

/** Reads the payloads of the scheduler's tracepoints. */
final class SchedulerSamples {
    private final RecordingBuilder recording;
    private final TracepointFormats formats;
    private boolean hasForeignIds;

    SchedulerSamples(RecordingBuilder recording, TracepointFormats formats) {
        this.recording = recording;
        this.formats = formats;
    }

    /** Returns the thread that got the CPU, or 0 if the sample does not say. */
    int addSwitch(SampleRecord sample) {
        Map<String, TracepointFormats.Field> fields = formats.fieldsOf(Event.OFF_CPU.name());
        int nextTid = (int) sample.number(fields.get("next_pid"));
        if (nextTid < 0 || !hasOwnIds(sample, fields)) {
            return 0;
        }
        if (recording.keepsIntervals()) {
            long state = sample.number(fields.get("prev_state"));
            Scheduling scheduling = recording.scheduling();
            scheduling.seeThread(SampledThread.NO_ID, nextTid, sample.text(fields.get("next_comm")), sample.timeNanos);
            scheduling.traceSwitch(
                    Scheduling.hasExited(state) ? 0 : sample.tid,
                    Scheduling.isRunnable(state),
                    nextTid,
                    sample.timeNanos);
        }
        return nextTid;
    }

    void addWakeUp(SampleRecord sample, Event event, Scheduling.WakeUpRecord kind) {
        Map<String, TracepointFormats.Field> fields = formats.fieldsOf(event.baseName());
        int wokenTid = (int) sample.number(fields.get("pid"));
        if (wokenTid <= 0 || sample.timeNanos == SampleTable.NO_TIME) {
            return;
        } else if (!hasOwnIds(sample, fields)) {
            hasForeignIds = true;
            return;
        }
        boolean inInterrupt = Scheduling.isInterrupt(sample.number(fields.get("common_flags")));
        recording
                .scheduling()
                .seeThread(SampledThread.NO_ID, wokenTid, sample.text(fields.get("comm")), sample.timeNanos);
        recording.scheduling().traceWakeUp(kind, wokenTid, sample.tid, inInterrupt, sample.timeNanos);
    }

    void report() {
        if (hasForeignIds) {
            recording.warn(
                    "was recorded in a container, whose thread ids are not those in its wake-ups, so these were left out. Record from the host.");
        }
    }

    /** A payload has the host's ids, and a sample those of the recorder's namespace. An exiting thread has none. */
    private static boolean hasOwnIds(SampleRecord sample, Map<String, TracepointFormats.Field> fields) {
        return sample.tid < 0 || sample.number(fields.get("common_pid")) == sample.tid;
    }
}
