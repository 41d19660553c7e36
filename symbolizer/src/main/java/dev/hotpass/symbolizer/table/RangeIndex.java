package dev.hotpass.symbolizer.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values by address range. Ranges may nest or overlap. Immutable once built. Internal. */
public final class RangeIndex<T> {
    private final long[] starts;
    private final long[] ends;
    /** The highest end among the ranges up to each index, which tells a backward search when to stop. */
    private final long[] reach;

    private final int[] additionOrder;
    private final List<T> values;

    private RangeIndex(Builder<T> builder) {
        values = builder.values;
        int count = values.size();
        additionOrder = AddressOrder.sortedIndexes(builder.starts, count);
        starts = new long[count];
        ends = new long[count];
        reach = new long[count];
        for (int i = 0; i < count; i++) {
            starts[i] = builder.starts[additionOrder[i]];
            ends[i] = builder.ends[additionOrder[i]];
            reach[i] = i > 0 && AddressOrder.below(ends[i], reach[i - 1]) ? reach[i - 1] : ends[i];
        }
    }

    /** Of the ranges that hold the address, the value of the one added first. */
    public @Nullable T first(long address) {
        return find(address, false);
    }

    /** Of the ranges that hold the address, the value of the one added last. */
    public @Nullable T last(long address) {
        return find(address, true);
    }

    private @Nullable T find(long address, boolean preferLast) {
        int best = -1;
        int i = AddressOrder.floor(starts, 0, starts.length, address);
        for (; i >= 0 && AddressOrder.below(address, reach[i]); i--) {
            if (AddressOrder.below(address, ends[i]) && (best < 0 || (additionOrder[i] > best) == preferLast)) {
                best = additionOrder[i];
            }
        }
        return best < 0 ? null : values.get(best);
    }

    /** Collects ranges in any order. */
    public static final class Builder<T> {
        private final List<T> values = new ArrayList<>();
        private long[] starts = new long[16];
        private long[] ends = new long[16];

        /** Skips empty ranges, and those at zero: that is where linkers leave the code that they dropped. */
        public void add(long start, long end, T value) {
            if (start == 0 || !AddressOrder.below(start, end)) {
                return;
            }
            int count = values.size();
            if (count == starts.length) {
                starts = Arrays.copyOf(starts, count * 2);
                ends = Arrays.copyOf(ends, count * 2);
            }
            starts[count] = start;
            ends[count] = end;
            values.add(value);
        }

        public RangeIndex<T> build() {
            return new RangeIndex<>(this);
        }
    }
}
