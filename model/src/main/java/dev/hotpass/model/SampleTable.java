package dev.hotpass.model;

import dev.hotpass.analyzer.model.InputException;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Samples as columns. While the table {@linkplain #isTimeline is a timeline}, each row is one sample, in the capture's
 * order. Otherwise a row stands for {@link #count} samples that share a stack, a thread and an event.
 */
public final class SampleTable {
    public static final long NO_TIME = Long.MIN_VALUE;
    /** From here on a time is made up: perf gives such to what it adds when the recording ends. */
    public static final long AFTER_THE_END = Long.MAX_VALUE >> 32 << 32;

    public static final int NO_CPU = -1;

    /** Unless a timeline is required, rows are merged from here on, so that memory follows the distinct stacks. */
    public static final int OPTIONAL_TIMELINE_ROWS = 1 << 20;

    private static final int MAX_ROWS = 1 << 29;
    private static final int FIRST_CAPACITY = 1 << 10;

    private final boolean requiresTimeline;
    private int[] stacks;
    private int[] threads;
    private int[] events;
    private int[] cpus;
    private long[] timesNanos;
    private long[] weights;
    /** Empty while every row is one sample. */
    private long[] counts = new long[0];

    private int size;
    private boolean isTimeline = true;
    private boolean isInTimeOrder = true;

    public SampleTable(boolean requiresTimeline) {
        this(requiresTimeline, 0);
    }

    SampleTable(boolean requiresTimeline, int expectedRows) {
        this.requiresTimeline = requiresTimeline;
        // Merging hashes into a table whose size must be a power of two.
        int capacity = FIRST_CAPACITY;
        while (capacity < Math.min(expectedRows, OPTIONAL_TIMELINE_ROWS)) {
            capacity *= 2;
        }
        stacks = new int[capacity];
        threads = new int[capacity];
        events = new int[capacity];
        cpus = new int[capacity];
        timesNanos = new long[capacity];
        weights = new long[capacity];
    }

    private SampleTable(SampleTable same, int[] stacks) {
        this.stacks = stacks;
        requiresTimeline = same.requiresTimeline;
        threads = same.threads;
        events = same.events;
        cpus = same.cpus;
        timesNanos = same.timesNanos;
        weights = same.weights;
        counts = same.counts;
        size = same.size;
        isTimeline = same.isTimeline;
        isInTimeOrder = same.isInTimeOrder;
    }

    /** The same rows with other stacks. The two tables share their other columns, so neither may grow. */
    public SampleTable withStacks(IntUnaryOperator stackOfRow) {
        int[] newStacks = new int[size];
        Arrays.setAll(newStacks, stackOfRow);
        return new SampleTable(this, newStacks);
    }

    /** Adds a row for {@code count} samples that together weigh {@code weight}. */
    public void add(int stack, int thread, int event, long timeNanos, int cpu, long weight, long count) {
        if (size == stacks.length) {
            makeRoom();
        }
        stacks[size] = stack;
        threads[size] = thread;
        events[size] = event;
        timesNanos[size] = timeNanos;
        cpus[size] = cpu;
        weights[size] = weight;
        if (count != 1 || counts.length > 0) {
            countColumn()[size] = count;
        }
        size++;
        isTimeline &= timeNanos != NO_TIME;
        isInTimeOrder &= size == 1 || timesNanos[size - 2] <= timeNanos;
    }

    /** Adds a copy of another table's row, with other ids. */
    public void addRowOf(SampleTable source, int row, int stack, int thread, int event) {
        add(stack, thread, event, source.timeNanos(row), source.cpu(row), source.weight(row), source.count(row));
    }

    public int size() {
        return size;
    }

    public boolean isTimeline() {
        return isTimeline;
    }

    boolean isInTimeOrder() {
        return isInTimeOrder;
    }

    public int stack(int row) {
        return stacks[row];
    }

    public int thread(int row) {
        return threads[row];
    }

    public int event(int row) {
        return events[row];
    }

    public long timeNanos(int row) {
        return timesNanos[row];
    }

    public int cpu(int row) {
        return cpus[row];
    }

    public long weight(int row) {
        return weights[row];
    }

    public long count(int row) {
        return counts.length == 0 ? 1 : counts[row];
    }

    /** Row numbers in time order; rows of equal time keep their order. */
    public int[] rowsByTime() {
        int[] rows = new int[size];
        for (int row = 0; row < size; row++) {
            rows[row] = row;
        }
        if (!isInTimeOrder) {
            IntArrays.stableSort(rows, (a, b) -> Long.compare(timesNanos[a], timesNanos[b]));
        }
        return rows;
    }

    /**
     * Row numbers sorted by their threads' groups, which are numbered from zero; a counting sort.
     *
     * @param order the order of rows within a group, or null for the table's own
     */
    public int[] groupedByThread(int @Nullable [] order, int[] groupsByThread) {
        int[] starts = new int[groupsByThread.length + 1];
        for (int row = 0; row < size; row++) {
            starts[groupsByThread[threads[row]] + 1]++;
        }
        for (int group = 1; group < starts.length; group++) {
            starts[group] += starts[group - 1];
        }
        int[] grouped = new int[size];
        for (int i = 0; i < size; i++) {
            int row = order == null ? i : order[i];
            grouped[starts[groupsByThread[threads[row]]]++] = row;
        }
        return grouped;
    }

    private void makeRoom() {
        if (!requiresTimeline && size >= OPTIONAL_TIMELINE_ROWS) {
            mergeEqualRows();
            if (size <= stacks.length / 4 * 3) {
                return;
            }
        }
        if (stacks.length == MAX_ROWS) {
            throw new InputException("more than 536,870,912 samples. Read fewer captures at once.");
        }
        int capacity = stacks.length * (stacks.length * 4L <= OPTIONAL_TIMELINE_ROWS ? 4 : 2);
        stacks = Arrays.copyOf(stacks, capacity);
        threads = Arrays.copyOf(threads, capacity);
        events = Arrays.copyOf(events, capacity);
        cpus = Arrays.copyOf(cpus, capacity);
        timesNanos = Arrays.copyOf(timesNanos, capacity);
        weights = Arrays.copyOf(weights, capacity);
        counts = Arrays.copyOf(counts, counts.length == 0 ? 0 : capacity);
    }

    private long[] countColumn() {
        if (counts.length == 0) {
            counts = new long[stacks.length];
            Arrays.fill(counts, 1);
        }
        return counts;
    }

    private void mergeEqualRows() {
        int[] keptRowsPlusOne = new int[size * 2];
        int mask = keptRowsPlusOne.length - 1;
        int rowCount = size;
        countColumn();
        size = 0;
        for (int row = 0; row < rowCount; row++) {
            long key = ((long) threads[row] << 32 | stacks[row]) * 31 + events[row];
            int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> 33) & mask;
            while (keptRowsPlusOne[slot] != 0 && !haveSameIds(keptRowsPlusOne[slot] - 1, row)) {
                slot = (slot + 1) & mask;
            }
            int kept = keptRowsPlusOne[slot] - 1;
            if (kept < 0) {
                add(stacks[row], threads[row], events[row], NO_TIME, NO_CPU, weights[row], counts[row]);
                keptRowsPlusOne[slot] = size;
            } else {
                weights[kept] += weights[row];
                counts[kept] += counts[row];
            }
        }
    }

    private boolean haveSameIds(int a, int b) {
        return stacks[a] == stacks[b] && threads[a] == threads[b] && events[a] == events[b];
    }
}
