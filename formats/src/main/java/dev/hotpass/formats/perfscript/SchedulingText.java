package dev.hotpass.formats.perfscript;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.model.IntervalTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.Scheduling;
import dev.hotpass.model.WakeUpTable;
import dev.hotpass.model.listing.SampleText;
import dev.hotpass.model.text.Printable;
import java.io.IOException;
import java.io.OutputStream;

/** Writes switches and wake-ups as perf prints them. They follow the samples, so that those keep their line numbers. */
final class SchedulingText {
    private static final SampledThread IDLE = new SampledThread(0, 0, "swapper");

    private final Recording recording;
    private final boolean hasNanos;
    private final OutputStream out;

    SchedulingText(Recording recording, boolean hasNanos, OutputStream out) {
        this.recording = recording;
        this.hasNanos = hasNanos;
        this.out = out;
    }

    void write() throws IOException {
        IntervalTable intervals = recording.intervals();
        for (int row = 0; row < intervals.size(); row++) {
            boolean isPreempted = intervals.kind(row) == IntervalTable.Kind.PREEMPTED;
            if (isPreempted || intervals.kind(row) == IntervalTable.Kind.BLOCKED) {
                SampledThread thread = threadAt(intervals.tid(row), intervals.startNanos(row));
                writeLine(
                        thread,
                        intervals.startNanos(row),
                        isPreempted ? "PERF_RECORD_SWITCH OUT preempt" : "PERF_RECORD_SWITCH OUT");
                writeLine(thread, intervals.endNanos(row), "PERF_RECORD_SWITCH IN");
            }
        }
        WakeUpTable wakeUps = intervals.wakeUps();
        // Where --event asked for them they are samples already, and would count twice.
        boolean areSamples = recording.sampledEvents().stream()
                .anyMatch(event ->
                        Scheduling.WakeUpRecord.of(recording.tables().events().get(event)) != null);
        for (int row = 0; !areSamples && row < wakeUps.size(); row++) {
            long timeNanos = wakeUps.timeNanos(row);
            SampledThread woken = threadAt(wakeUps.wokenTid(row), timeNanos);
            int wakerTid = wakeUps.wakerTid(row);
            // A wake-up on the idle thread is an interrupt's, and one on the woken thread itself shows no waker.
            SampledThread running =
                    wakerTid == WakeUpTable.INTERRUPT ? IDLE : wakerTid < 0 ? woken : threadAt(wakerTid, timeNanos);
            writeLine(
                    running,
                    timeNanos,
                    "1 sched:sched_waking: comm=" + Ascii.truncate(woken.name(), WakeUpLines.MAX_NAME_CHARS, "")
                            + " pid=" + woken.tid() + " prio=0 target_cpu=000");
            out.write('\n');
        }
    }

    private SampledThread threadAt(int tid, long timeNanos) {
        return recording.threads().get(recording.threads().withTid(tid, timeNanos));
    }

    private void writeLine(SampledThread thread, long timeNanos, String record) throws IOException {
        StringBuilder line = SampleText.headerStart(thread, SampleTable.NO_CPU, timeNanos, hasNanos)
                .append(record);
        out.write((Printable.of(line.toString()) + "\n").getBytes(UTF_8));
    }
}
