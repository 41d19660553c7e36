package dev.hotpass.formats.perfscript;

import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.formats.input.Block;
import dev.hotpass.formats.input.OffCpuWeights;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.Scheduling;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The switch records of one block, which {@code perf script --show-switch-events} prints among the samples.
 *
 * <pre>
 * game 19852  2443.060174: PERF_RECORD_SWITCH OUT preempt
 * game 19852 [001]  2443.064074: PERF_RECORD_SWITCH_CPU_WIDE IN   prev pid/tid: 0/0
 * </pre>
 */
final class SwitchLines {
    /**
     * A tracepoint's payload as the kernel spells it, and as perf's plug-in does: {@code a:7 [120] S ==> b:9 [120]}. The
     * groups are the id and state of the thread that leaves, and the name and id of the next.
     */
    private static final Pattern PAYLOAD =
            Pattern.compile("(?:prev_pid=|:)([0-9]{1,9}) (?:prev_prio=-?[0-9]+ prev_state=|\\[-?[0-9]+\\] )(\\S+) ==> "
                    + "(?:next_comm=)?(.{0,64})(?: next_pid=|:)([0-9]{1,9}) (?:next_prio=|\\[-?[0-9]+\\])");

    private static final String PREFIX = "PERF_RECORD_SWITCH";

    /** @param next for a tracepoint, the thread that gets the CPU; null for a switch record */
    private record Switch(
            SampledThread thread,
            long timeNanos,
            boolean isOut,
            boolean isPreempted,
            @Nullable SampledThread next) {}

    private final List<Switch> switches = new ArrayList<>();

    private int passedCount;

    void clear() {
        switches.clear();
        passedCount = 0;
    }

    /** Passes over any other of perf's records. */
    void read(HeaderLine header, Block block) {
        String record = block.text(header.restStart, header.end());
        if (record.startsWith(PREFIX) && header.timeNanos != SampleTable.NO_TIME) {
            switches.add(new Switch(
                    header.thread(), header.timeNanos, record.contains(" OUT"), record.contains(" preempt"), null));
        }
    }

    /** A sample of the tracepoint names the thread that gets the CPU. */
    void readPayload(HeaderLine header, Block block) {
        Matcher payload = PAYLOAD.matcher(block.text(header.restStart, header.end()));
        if (!payload.find()) {
            return;
        }
        SampledThread thread = header.thread();
        // Inside a container the payload has the host's ids. An exiting thread's header has none.
        if (thread.tid() < 0 || thread.tid() == Integer.parseInt(payload.group(1))) {
            String state = payload.group(2);
            switches.add(new Switch(
                    thread,
                    header.timeNanos,
                    !state.contains("X") && !state.contains("Z"),
                    state.startsWith("R"),
                    new SampledThread(SampledThread.NO_ID, Integer.parseInt(payload.group(4)), payload.group(3))));
        }
    }

    /** Passes on those up to a time, each once. */
    void addBefore(long timeNanos, RecordingBuilder recording, OffCpuWeights waits) {
        for (; passedCount < switches.size() && switches.get(passedCount).timeNanos <= timeNanos; passedCount++) {
            Switch change = switches.get(passedCount);
            SampledThread thread = change.thread;
            Scheduling scheduling = recording.scheduling();
            scheduling.seeThread(thread.pid(), thread.tid(), thread.name(), change.timeNanos);
            if (change.next != null) {
                scheduling.seeThread(SampledThread.NO_ID, change.next.tid(), change.next.name(), change.timeNanos);
                scheduling.traceSwitch(
                        change.isOut ? thread.tid() : 0, change.isPreempted, change.next.tid(), change.timeNanos);
                waits.switchedIn(change.next.tid(), change.timeNanos);
            } else if (change.isOut) {
                recording.switchOut(thread.tid(), change.timeNanos, change.isPreempted);
            } else {
                waits.switchedIn(thread.tid(), change.timeNanos);
                recording.switchIn(thread.tid(), change.timeNanos);
            }
        }
    }
}
