package dev.hotpass.formats.input;

import dev.hotpass.analyzer.model.Event;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.SampleTable;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Gives each sample of {@code sched:sched_switch} its weight: the time until its thread is next switched in or sampled.
 * Feed it samples and switches in the recording's order.
 */
public final class OffCpuWeights {
    private record Waiting(int stack, int thread, int event, long timeNanos, int cpu, long period) {}

    private record Ended(Waiting start, long waitNanos) {}

    private final RecordingBuilder recording;
    private final boolean isLinux;
    private final Int2ObjectOpenHashMap<Waiting> waitingByTid = new Int2ObjectOpenHashMap<>();

    /** Held until something other than a thread's next switch is seen to tell when it runs. */
    private final List<Ended> held = new ArrayList<>();

    private boolean seesThreadsRun;
    private long waitCount;
    private long measuredCount;

    /** @param isLinux whether the recorder may not have been asked for more than a count of the switches */
    public OffCpuWeights(RecordingBuilder recording, boolean isLinux) {
        this.recording = recording;
        this.isLinux = isLinux;
        seesThreadsRun = !isLinux;
    }

    /** The thread left the CPU with this stack. */
    public void switchedOut(int tid, int stack, int thread, int event, long timeNanos, int cpu, long period) {
        endWait(tid, timeNanos);
        waitCount++;
        waitingByTid.put(tid, new Waiting(stack, thread, event, timeNanos, cpu, period));
    }

    public void switchedIn(int tid, long timeNanos) {
        if (waitingByTid.containsKey(tid)) {
            measuredCount++;
            running(tid, timeNanos);
        }
    }

    /** The thread was sampled on the CPU. */
    public void running(int tid, long timeNanos) {
        if (!seesThreadsRun) {
            seesThreadsRun = true;
            held.forEach(this::add);
            held.clear();
        }
        if (waitCount > 0 && timeNanos < SampleTable.AFTER_THE_END) {
            endWait(tid, timeNanos);
        }
    }

    /** Counts the samples whose threads never ran again, and puts the rest back in time order. */
    public void finish() {
        if (waitCount == 0) {
            return;
        } else if (seesThreadsRun) {
            reportWaits();
        } else {
            addAsCounts();
        }
        recording.sortSamplesByTime();
    }

    private void reportWaits() {
        recording.addUnendedOffCpuSamples(waitingByTid.size());
        if (isLinux && measuredCount * 2 < waitCount - waitingByTid.size()) {
            recording.warn(
                    "does not say when threads ran again, so each wait is taken to last until its thread's next sample, which is too long. Record with --switch-events, and print text with --show-switch-events.");
        }
    }

    /** From switches alone, a wait cannot be told from the work that follows it. */
    private void addAsCounts() {
        int event = recording.tables().events().intern(Event.named(Event.OFF_CPU.name()));
        Stream.concat(held.stream().map(Ended::start), waitingByTid.values().stream())
                .forEach(start -> recording.addSample(
                        start.stack, start.thread, event, start.timeNanos, start.cpu, start.period));
    }

    private void endWait(int tid, long timeNanos) {
        Waiting waiting = waitingByTid.remove(tid);
        if (waiting != null) {
            Ended wait = new Ended(waiting, Math.max(1, timeNanos - waiting.timeNanos));
            if (seesThreadsRun) {
                add(wait);
            } else {
                held.add(wait);
            }
        }
    }

    private void add(Ended wait) {
        recording.addSample(
                wait.start.stack,
                wait.start.thread,
                wait.start.event,
                wait.start.timeNanos,
                wait.start.cpu,
                wait.waitNanos);
    }
}
