package dev.hotpass.analyzer.read;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.util.Arrays;

/** Numbers distinct runs of bytes from zero. A run seen before costs a hash and a compare, and no allocation. */
public final class ByteInterner {
    /** Each run has this many integers for its owner's use, in the cache line that finding the run has just loaded. */
    public static final int TAG_COUNT = 2;

    private static final int START = TAG_COUNT;
    private static final int LENGTH = TAG_COUNT + 1;
    private static final int STRIDE = TAG_COUNT + 2;

    private byte[] arena = new byte[1 << 14];

    /** For each id: its tags, then where its bytes start in the arena, and their length. */
    private int[] rows = new int[STRIDE << 8];

    /** The hash in the high half and the id plus one in the low half; zero when free. */
    private long[] slots = new long[1 << 9];

    private int size;
    private int byteCount;

    public int size() {
        return size;
    }

    public int byteCount() {
        return byteCount;
    }

    public int length(int id) {
        return rows[id * STRIDE + LENGTH];
    }

    public int tag(int id, int index) {
        return rows[id * STRIDE + index];
    }

    public void setTag(int id, int index, int value) {
        rows[id * STRIDE + index] = value;
    }

    public Block copyOf(int id) {
        Block copy = new Block();
        copy.append(arena, rows[id * STRIDE + START], length(id));
        return copy;
    }

    /** Whether run {@code id} stands at {@code from} in the block. */
    public boolean standsAt(int id, Block block, int from) {
        int start = rows[id * STRIDE + START];
        int length = length(id);
        return from + length <= block.length()
                && Arrays.equals(arena, start, start + length, block.bytes(), from, from + length);
    }

    /** Returns the run's id, which equals the earlier {@link #size} if the run is new. */
    public int intern(Block block, int from, int to) {
        int hash = block.hash(from, to);
        int mask = slots.length - 1;
        int slot = hash & mask;
        for (long entry = slots[slot]; entry != 0; entry = slots[slot]) {
            int id = (int) entry - 1;
            if ((int) (entry >>> 32) == hash && length(id) == to - from && standsAt(id, block, from)) {
                return id;
            }
            slot = (slot + 1) & mask;
        }
        slots[slot] = ((long) hash << 32) | (size + 1);
        return append(block.bytes(), from, to - from);
    }

    private int append(byte[] bytes, int from, int length) {
        if (byteCount + length > arena.length) {
            arena = ByteArrays.grow(arena, byteCount + length);
        }
        System.arraycopy(bytes, from, arena, byteCount, length);
        rows[size * STRIDE + START] = byteCount;
        rows[size * STRIDE + LENGTH] = length;
        byteCount += length;
        if (++size * STRIDE == rows.length) {
            grow();
        }
        return size - 1;
    }

    private void grow() {
        rows = Arrays.copyOf(rows, rows.length * 2);
        long[] entries = slots;
        slots = new long[entries.length * 2];
        int mask = slots.length - 1;
        for (long entry : entries) {
            if (entry != 0) {
                int slot = (int) (entry >>> 32) & mask;
                while (slots[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                slots[slot] = entry;
            }
        }
    }
}
