package dev.hotpass.model;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** What lasted from one time to another, as columns, in the order in which it ended. Times are on the samples' clock. */
public final class IntervalTable {
    /** What an interval is. */
    public enum Kind {
        /** A thread was off the CPU and waiting for something. */
        BLOCKED,
        /** A thread was off the CPU, but ready to run. */
        PREEMPTED,
        /** A span that the program marked itself; the label is its name. */
        SLICE,
        /** A displayed frame; the label is its source's verdict, if it has one. */
        DISPLAY_FRAME,
        /** A displayed frame that its source calls late. */
        LATE_DISPLAY_FRAME
    }

    private static final Kind[] KINDS = Kind.values();

    private final IntArrayList kinds;
    private final IntArrayList tids;
    private final LongArrayList startsNanos;
    private final LongArrayList endsNanos;
    /** It ends with the last row that has a label, since switches have none. */
    private final List<String> labels = new ArrayList<>();

    private final Set<Kind> presentKinds = EnumSet.noneOf(Kind.class);
    private final WakeUpTable wakeUps;

    public IntervalTable() {
        this(new int[0], new int[0], new long[0], new long[0], new String[0], new WakeUpTable());
    }

    /** Takes the arrays over. The kinds are ordinals. */
    IntervalTable(int[] kinds, int[] tids, long[] startsNanos, long[] endsNanos, String[] labels, WakeUpTable wakeUps) {
        this.kinds = IntArrayList.wrap(kinds);
        this.tids = IntArrayList.wrap(tids, kinds.length);
        this.startsNanos = LongArrayList.wrap(startsNanos, kinds.length);
        this.endsNanos = LongArrayList.wrap(endsNanos, kinds.length);
        this.wakeUps = wakeUps;
        Collections.addAll(this.labels, labels);
        for (int row = 0; row < kinds.length; row++) {
            if (row == 0 || kinds[row] != kinds[row - 1]) {
                presentKinds.add(kind(row));
            }
        }
    }

    /** What ended the blocked intervals, where that was recorded. */
    public WakeUpTable wakeUps() {
        return wakeUps;
    }

    @SuppressWarnings("EnumOrdinal")
    void add(Kind kind, int tid, long startNanos, long endNanos, String label) {
        if (!label.isEmpty()) {
            while (labels.size() < size()) {
                labels.add("");
            }
            labels.add(label);
        }
        presentKinds.add(kind);
        kinds.add(kind.ordinal());
        tids.add(tid);
        startsNanos.add(startNanos);
        endsNanos.add(endNanos);
    }

    void addAll(IntervalTable other, Predicate<Kind> isWanted) {
        for (int row = 0; row < other.size(); row++) {
            if (isWanted.test(other.kind(row))) {
                add(other.kind(row), other.tid(row), other.startNanos(row), other.endNanos(row), other.label(row));
            }
        }
    }

    /** Whether the capture says when threads were off the CPU. */
    public boolean hasSwitches() {
        return has(Kind.BLOCKED) || has(Kind.PREEMPTED);
    }

    public int size() {
        return kinds.size();
    }

    public boolean isDisplayFrame(int row) {
        return kind(row) == Kind.DISPLAY_FRAME || kind(row) == Kind.LATE_DISPLAY_FRAME;
    }

    public boolean hasDisplayFrames() {
        return has(Kind.DISPLAY_FRAME) || has(Kind.LATE_DISPLAY_FRAME);
    }

    public boolean has(Kind kind) {
        return presentKinds.contains(kind);
    }

    public Kind kind(int row) {
        return KINDS[kinds.getInt(row)];
    }

    /** The kernel's id, since a thread may have intervals and no sample. {@link Threads#withTid} gives ours. */
    public int tid(int row) {
        return tids.getInt(row);
    }

    public long startNanos(int row) {
        return startsNanos.getLong(row);
    }

    public long endNanos(int row) {
        return endsNanos.getLong(row);
    }

    public String label(int row) {
        return row < labels.size() ? labels.get(row) : "";
    }

    /** The rows from this one on have no label. */
    int labelledCount() {
        return labels.size();
    }
}
