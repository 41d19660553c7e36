package dev.hotpass.formats.simpleperf;

import dev.hotpass.formats.input.Block;
import dev.hotpass.formats.input.ByteInterner;

/**
 * Numbers the distinct call-chain entries of a trace by their bytes. They are short, so a cache holds them whole beside
 * their ids, and a known one waits for memory once.
 */
final class EntryInterner {
    private static final int KEY_WORDS = 3;

    /** The key, and then its length in the high half and the id plus one in the low. Half a cache line. */
    private static final int ENTRY_WORDS = KEY_WORDS + 1;

    private static final int MAX_CACHED = 1 << 17;
    private static final long MIX = 0x9E3779B97F4A7C15L;

    private final ByteInterner all = new ByteInterner();
    private long[] cache = new long[ENTRY_WORDS << 8];

    /** Returns the entry's id, which is the number of earlier ones if it is new. */
    int intern(Block block, int from, int length) {
        if (length > KEY_WORDS * Long.BYTES) {
            return all.intern(block, from, from + length);
        }
        long first = block.wordAt(from, length);
        long second = block.wordAt(from + Long.BYTES, length - Long.BYTES);
        long third = block.wordAt(from + 2 * Long.BYTES, length - 2 * Long.BYTES);
        long hash = ((first * MIX + second) * MIX + third) * MIX;
        int at = (int) (hash >>> 40) * ENTRY_WORDS & (cache.length - 1);
        long known = cache[at + KEY_WORDS];
        if (cache[at] == first
                && cache[at + 1] == second
                && cache[at + 2] == third
                && known >>> 32 == length
                && known != 0) {
            return (int) known - 1;
        }
        int id = all.intern(block, from, from + length);
        cache[at] = first;
        cache[at + 1] = second;
        cache[at + 2] = third;
        cache[at + KEY_WORDS] = (long) length << 32 | (id + 1);
        if (id * 2 * ENTRY_WORDS > cache.length && cache.length < MAX_CACHED * ENTRY_WORDS) {
            cache = new long[cache.length * 8];
        }
        return id;
    }
}
