package dev.hotpass.analyzer.read;

import java.util.Arrays;

/** Numbers distinct runs of bytes from zero. A run seen before costs a hash and a compare, and no allocation. */
public final class ByteInterner {
    private byte[] arena = new byte[1 << 14];

    /** Run {@code id} is {@code arena[starts[id], starts[id + 1])}. */
    private int[] starts = new int[1 << 8];

    /** The hash in the high half and the id plus one in the low half; zero when free. */
    private long[] slots = new long[1 << 9];

    private int size;

    public int size() {
        return size;
    }

    public int byteCount() {
        return starts[size];
    }

    public int length(int id) {
        return starts[id + 1] - starts[id];
    }

    /** Whether run {@code id} stands at {@code from} in the block. */
    public boolean standsAt(int id, Block block, int from) {
        int start = starts[id];
        int end = starts[id + 1];
        int to = from + end - start;
        return to <= block.length() && Arrays.equals(arena, start, end, block.bytes(), from, to);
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
        slots[slot] = (long) hash << 32 | (size + 1);
        return append(block.bytes(), from, to - from);
    }

    private int append(byte[] bytes, int from, int length) {
        int start = starts[size];
        if (start + length > arena.length) {
            arena = Arrays.copyOf(arena, Math.max(arena.length * 2, start + length));
        }
        System.arraycopy(bytes, from, arena, start, length);
        starts[++size] = start + length;
        if (size + 1 == starts.length) {
            grow();
        }
        return size - 1;
    }

    private void grow() {
        starts = Arrays.copyOf(starts, starts.length * 2);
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
