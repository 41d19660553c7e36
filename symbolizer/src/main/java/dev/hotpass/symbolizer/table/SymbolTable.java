package dev.hotpass.symbolizer.table;

import dev.hotpass.symbolizer.bytes.ByteCursor;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Symbols by address. A symbol is known by its index, in address order. Names stay in the bytes that they came from
 * until asked for, since a profile touches few of them. Thread-safe.
 */
public final class SymbolTable {
    public static final SymbolTable EMPTY = new Builder().build();
    public static final int NONE = -1;

    /** How widely a symbol is seen, which decides between aliases: the later constant wins. */
    public enum Binding {
        WEAK,
        LOCAL,
        GLOBAL,
        /** From a plain list of names, where the last entry for an address wins. */
        LISTED
    }

    /** GCC's second name for a function, through which the library calls itself. */
    private static final String LOCAL_ALIAS = ".localalias";

    private final long[] starts;
    /** From an index in address order to a row of {@code rows}. */
    private final int[] order;

    private final Builder rows;
    /** Those decoded so far. Threads that race store equal strings. */
    private final String[] names;

    private SymbolTable(Builder rows) {
        this.rows = rows;
        order = AddressOrder.sortedIndexes(rows.starts, rows.count);
        starts = new long[order.length];
        names = new String[order.length];
        for (int i = 0; i < order.length; i++) {
            starts[i] = rows.starts[order[i]];
        }
    }

    public int size() {
        return starts.length;
    }

    /** The symbol that holds the address, or {@link #NONE}. One without a size reaches to the next symbol. */
    public int find(long address) {
        int last = AddressOrder.floor(starts, 0, starts.length, address);
        int best = NONE;
        for (int i = last; i >= 0 && starts[i] == starts[last]; i--) {
            if (AddressOrder.below(address, rows.ends[order[i]]) && (best == NONE || outranks(i, best))) {
                best = i;
            }
        }
        // A label at the start of a function says nothing of the padding after that function.
        if (best != NONE && !rows.sized[order[best]] && rows.bindings[order[best]] != Binding.LISTED) {
            for (int i = last; i >= 0 && starts[i] == starts[last]; i--) {
                if (rows.sized[order[i]]) {
                    return NONE;
                }
            }
        }
        return best;
    }

    public long start(int symbol) {
        return starts[symbol];
    }

    /** The first address after a symbol that has a size. */
    public long end(int symbol) {
        return rows.ends[order[symbol]];
    }

    /** The name as stored, which may be mangled. */
    public String name(int symbol) {
        String name = names[symbol];
        if (name == null) {
            int row = order[symbol];
            name = ByteCursor.at(rows.nameBytes[row], rows.nameOffsets[row]).string();
            names[symbol] = name;
        }
        return name;
    }

    /** Chooses between two aliases as perf does, so that both tools call a function by the same name. */
    private boolean outranks(int earlier, int later) {
        int row = order[earlier];
        int other = order[later];
        if (rows.bindings[other] == Binding.LISTED) {
            return false;
        }
        if (rows.sized[row] != rows.sized[other]) {
            return rows.sized[row];
        }
        String name = name(earlier);
        String otherName = name(later);
        if (name.endsWith(LOCAL_ALIAS) != otherName.endsWith(LOCAL_ALIAS)) {
            return otherName.endsWith(LOCAL_ALIAS);
        }
        if (rows.bindings[row] != rows.bindings[other]) {
            return rows.bindings[row].compareTo(rows.bindings[other]) > 0;
        }
        int underscores = leadingUnderscores(name) - leadingUnderscores(otherName);
        return underscores != 0 ? underscores < 0 : name.length() >= otherName.length();
    }

    private static int leadingUnderscores(String name) {
        int count = 0;
        while (count < name.length() && name.charAt(count) == '_') {
            count++;
        }
        return count;
    }

    /** Collects symbols in any order. Not to be used after {@link #build}. */
    public static final class Builder {
        private int count;
        private long[] starts = new long[16];
        private long[] ends = new long[16];
        private boolean[] sized = new boolean[16];
        private Binding[] bindings = new Binding[16];
        private ByteBuffer[] nameBytes = new ByteBuffer[16];
        private int[] nameOffsets = new int[16];

        public void add(long start, long size, Binding binding, String name) {
            add(start, size, start, binding, ByteCursor.wrap(name.getBytes(StandardCharsets.UTF_8)), 0);
        }

        /**
         * Adds a symbol whose name starts at {@code nameOffset} of {@code names}, and ends at a zero byte.
         *
         * @param limit the address that a symbol of size zero cannot reach, such as the end of its section
         */
        public void add(long start, long size, long limit, Binding binding, ByteBuffer names, int nameOffset) {
            if (count == starts.length) {
                grow();
            }
            starts[count] = start;
            ends[count] = size == 0 ? limit : start + size;
            sized[count] = size != 0;
            bindings[count] = binding;
            nameBytes[count] = names;
            nameOffsets[count++] = nameOffset;
        }

        public SymbolTable build() {
            return new SymbolTable(this);
        }

        private void grow() {
            int capacity = count * 2;
            starts = Arrays.copyOf(starts, capacity);
            ends = Arrays.copyOf(ends, capacity);
            sized = Arrays.copyOf(sized, capacity);
            bindings = Arrays.copyOf(bindings, capacity);
            nameBytes = Arrays.copyOf(nameBytes, capacity);
            nameOffsets = Arrays.copyOf(nameOffsets, capacity);
        }
    }
}
