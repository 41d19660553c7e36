package dev.hotpass.formats.perfscript;

import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.formats.input.Block;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.Scheduling;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Samples of the wake-up tracepoints, in the kernel's spelling, in that of perf's plug-in, and in simpleperf's.
 *
 * <pre>
 * game 7 [001] 2443.060174: sched:sched_waking: comm=Worker 1 pid=9 prio=120 target_cpu=001
 * game 7 [001] 2443.060178: sched:sched_wakeup: Worker 1:9 [120] success=1 CPU:001
 * game	7/7 [001] 2443.060174: 1 sched:sched_waking:
 * 	tracing data:
 * 		comm : Worker 1
 * 		pid : 9
 * </pre>
 */
final class WakeUpLines {
    static final int MAX_NAME_CHARS = 64;

    private static final List<Pattern> PAYLOADS = List.of(
            Pattern.compile(" comm=(.{0," + MAX_NAME_CHARS + "}) pid=([0-9]{1,9}) prio="),
            Pattern.compile("sched_wak\\S{1,200}: +(.{0,64}):([0-9]{1,9}) \\[-?[0-9]+\\]"),
            Pattern.compile("\t\tcomm : (.{0,64})\r?\n\t\tpid : ([0-9]{1,9})"));
    private static final Pattern FLAGS = Pattern.compile("\t\tcommon_flags : ([0-9]{1,3})");

    /** The kernel's functions that run only in a hard or a soft interrupt, on x86 and Arm. */
    private static final Pattern IN_INTERRUPT = Pattern.compile(
            "(asm_|__)?(sysvec_\\w+|common_interrupt)|(smp_)?(apic_timer|call_function(_single)?|reschedule)_interrupt|do_IRQ"
                    + "|__do_softirq|handle_softirqs|hrtimer_interrupt|(__)?handle_irq_event(_percpu)?"
                    + "|gic_handle_irq|el[01]_(irq|interrupt)|(do_)?handle_IPI");

    /** These run below an interrupt's entry, but after its end, as work of the thread. */
    private static final Pattern AFTER_INTERRUPT = Pattern.compile(
            "irqentry_exit\\w*|(prepare_)?exit_to_user_?mode\\w*|do_notify_resume|preempt_schedule_irq");

    private enum Context {
        ANY,
        INTERRUPT,
        THREAD
    }

    private final RecordingBuilder recording;
    private final Int2ObjectOpenHashMap<Context> contextsByFrame = new Int2ObjectOpenHashMap<>();
    private boolean lacksPayloads;

    WakeUpLines(RecordingBuilder recording) {
        this.recording = recording;
    }

    /** The sample's frames must have the recording's ids. */
    void add(Scheduling.WakeUpRecord kind, int runningTid, Block block, SampleBatch batch, int sample) {
        long timeNanos = batch.timesNanos[sample];
        if (!recording.keepsIntervals() || timeNanos == SampleTable.NO_TIME) {
            return;
        }
        int from = batch.headerOffsets[sample];
        String text = block.text(from, block.lineEnd(from));
        if (text.stripTrailing().endsWith(":")) {
            text = block.text(from, sample + 1 < batch.size ? batch.headerOffsets[sample + 1] : block.length());
        }
        for (Pattern payload : PAYLOADS) {
            Matcher woken = payload.matcher(text);
            if (woken.find()) {
                int tid = Integer.parseInt(woken.group(2));
                Matcher flags = FLAGS.matcher(text);
                boolean inInterrupt = flags.find()
                        ? Scheduling.isInterrupt(Integer.parseInt(flags.group(1)))
                        : showsInterrupt(batch, sample);
                recording.scheduling().seeThread(SampledThread.NO_ID, tid, woken.group(1), timeNanos);
                recording.scheduling().traceWakeUp(kind, tid, runningTid, inInterrupt, timeNanos);
                return;
            }
        }
        if (!lacksPayloads) {
            recording.warn(
                    "its wake-ups do not say which thread woke. Print the capture again with perf script -F +trace.");
        }
        lacksPayloads = true;
    }

    private boolean showsInterrupt(SampleBatch batch, int sample) {
        for (int i = batch.frameStarts[sample]; i < batch.frameStarts[sample + 1]; i++) {
            Context context = contextsByFrame.computeIfAbsent(batch.frames[i], this::contextOf);
            if (context != Context.ANY) {
                return context == Context.INTERRUPT;
            }
        }
        return false;
    }

    private Context contextOf(int frame) {
        String name = recording.tables().functionOf(frame).name();
        return IN_INTERRUPT.matcher(name).matches()
                ? Context.INTERRUPT
                : AFTER_INTERRUPT.matcher(name).matches() ? Context.THREAD : Context.ANY;
    }
}
