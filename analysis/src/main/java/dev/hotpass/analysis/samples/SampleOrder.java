package dev.hotpass.analysis.samples;

import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.Unit;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/** A recording's samples by thread and then by time. An {@code index} is a place in that order, and a row one in the recording. */
public final class SampleOrder {
    /** A running thread is sampled once a period, give or take the timer's jitter and a lost sample. */
    private static final double SILENT_PERIODS = 2.5;

    /** Fewer say too little about their own sampling rate. */
    private static final int MIN_SAMPLES_FOR_OWN_PERIOD = 5;

    /** Between the fastest core of a phone and its slowest. */
    private static final int MAX_SLOWDOWN = 4;

    /** For a capture too short to show its own: that of {@code hotpass record}. */
    private static final long DEFAULT_PERIOD_NANOS = 1_000_000;

    private final Recording recording;
    private final SampleTable samples;
    private final int[] rows;
    private final int[] firstsByThread;
    private final Event[] events;
    private final long periodNanos;

    public SampleOrder(Recording recording) {
        this.recording = recording;
        samples = recording.samples();
        events = new Event[recording.tables().events().size()];
        Arrays.setAll(events, recording.tables().events()::get);
        int[] all = recording.rowsByThreadAndTime();
        // Summed waits have no place in time.
        int summed = Arrays.asList(events).indexOf(Event.SUMMED_OFF_CPU);
        rows = summed < 0
                ? all
                : Arrays.stream(all).filter(row -> samples.event(row) != summed).toArray();
        firstsByThread = new int[recording.threads().size() + 1];
        for (int row : rows) {
            firstsByThread[recording.threadOf(row) + 1]++;
        }
        for (int thread = 1; thread < firstsByThread.length; thread++) {
            firstsByThread[thread] += firstsByThread[thread - 1];
        }
        periodNanos = medianPeriodNanos(0, rows.length, DEFAULT_PERIOD_NANOS);
    }

    public int size() {
        return rows.length;
    }

    public int row(int index) {
        return rows[index];
    }

    public int thread(int index) {
        return recording.threadOf(rows[index]);
    }

    public long timeNanos(int index) {
        return samples.timeNanos(rows[index]);
    }

    /** The index of the thread's first sample. Its samples end where the next thread's begin. */
    public int firstOf(int thread) {
        return firstsByThread[thread];
    }

    /** The index of the thread's first sample after a time; without one, the index after its last. */
    public int firstAfter(int thread, long afterNanos) {
        int low = firstsByThread[thread];
        for (int high = firstsByThread[thread + 1]; low < high; ) {
            int middle = (low + high) >>> 1;
            if (timeNanos(middle) <= afterNanos) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The usual time between a running thread's samples. */
    public long periodNanos() {
        return periodNanos;
    }

    /** Samples place each end of a stretch to about a period, so its length can be off by this much. */
    public long slackNanos() {
        return 2 * periodNanos;
    }

    /** The period among some samples. A counter such as cycles ticks at another rate on each core and in each workload. */
    public long periodNanos(int first, int end) {
        return end - first < MIN_SAMPLES_FOR_OWN_PERIOD ? periodNanos : medianPeriodNanos(first, end, periodNanos);
    }

    /** The CPU time that a sample stands for: its weight for a clock, and else the given period. */
    public long cpuNanos(int index, long localPeriodNanos) {
        Event event = events[samples.event(rows[index])];
        if (event.offCpu()) {
            return 0;
        }
        return event.unit() == Unit.NANOSECONDS
                ? samples.weight(rows[index])
                : samples.count(rows[index]) * localPeriodNanos;
    }

    /** A clock's sample says its own period. A counter's slows with the core, which the samples around it show. */
    public long ownPeriodNanos(int index) {
        if (events[samples.event(rows[index])].unit() == Unit.NANOSECONDS) {
            return Math.max(periodNanos, cpuNanos(index, periodNanos));
        }
        long stepNanos = Long.MAX_VALUE;
        for (int later = Math.max(1, index); later <= index + 1 && later < rows.length; later++) {
            stepNanos = thread(later - 1) == thread(later)
                    ? Math.min(stepNanos, timeNanos(later) - timeNanos(later - 1))
                    : stepNanos;
        }
        return stepNanos <= MAX_SLOWDOWN * periodNanos ? Math.max(periodNanos, stepNanos) : periodNanos;
    }

    /** Whether a thread that is sampled at this period cannot have run for so long without a sample. */
    public static boolean isSilence(long unsampledNanos, long periodNanos) {
        return (double) unsampledNanos > SILENT_PERIODS * (double) periodNanos;
    }

    /** Whether a sample follows the one before it on the same thread, with no silence between. */
    public boolean followsOn(int index) {
        return index > 0
                && index < rows.length
                && thread(index - 1) == thread(index)
                && !isSilence(timeNanos(index) - endNanos(index - 1), ownPeriodNanos(index));
    }

    /** A sample on the CPU is an instant; one off the CPU lasts for its weight. */
    public long endNanos(int index) {
        return timeNanos(index) + (isOffCpu(index) ? samples.weight(rows[index]) : 0);
    }

    public boolean isOffCpu(int index) {
        return events[samples.event(rows[index])].offCpu();
    }

    private long medianPeriodNanos(int first, int end, long ifUnknownNanos) {
        LongArrayList periods = new LongArrayList();
        // A few thousand, evenly spread, settle a median.
        for (int index = first; index < end; index += 1 + (end - first) / 4096) {
            Event event = events[samples.event(rows[index])];
            if (event.unit() == Unit.NANOSECONDS && !event.offCpu()) {
                periods.add(samples.weight(rows[index]));
            } else if (!event.offCpu() && index > first && thread(index - 1) == thread(index)) {
                periods.add(timeNanos(index) - timeNanos(index - 1));
            }
        }
        long[] sorted = periods.toLongArray();
        Arrays.sort(sorted);
        return sorted.length == 0 ? ifUnknownNanos : Math.max(1, sorted[sorted.length / 2]);
    }
}
