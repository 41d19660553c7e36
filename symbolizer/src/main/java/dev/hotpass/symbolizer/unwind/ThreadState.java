package dev.hotpass.symbolizer.unwind;

import dev.hotpass.symbolizer.bytes.ByteCursor;
import java.nio.ByteBuffer;

/**
 * A thread's registers and the copied top of its stack. Reading what was not recorded sets {@link #missing} and gives
 * zero: most stacks are deeper than their copy, so that is too common for an exception.
 */
final class ThreadState {
    final long[] registers = new long[Long.SIZE];
    /** A bit for each register whose value is known. */
    long known;

    boolean missing;

    private ByteBuffer stack = ByteCursor.EMPTY;
    private int stackSize;
    private long stackAddress;

    /** A copy streams into the cache, where each frame's read of the capture itself would wait for memory in turn. */
    void setStack(ByteBuffer bytes, int offset, int size, long address) {
        if (size > stack.capacity()) {
            stack = ByteCursor.wrap(new byte[Math.max(size, 2 * stack.capacity())]);
        }
        stack.put(0, bytes, offset, size);
        stackSize = size;
        stackAddress = address;
    }

    long register(long number) {
        if (number < 0 || number >= Long.SIZE || (known >>> number & 1) == 0) {
            missing = true;
            return 0;
        }
        return registers[(int) number];
    }

    boolean isBelowStack(long address) {
        return address < stackAddress;
    }

    long load(long address) {
        long offset = address - stackAddress;
        if (offset < 0 || offset > stackSize - 8) {
            missing = true;
            return 0;
        }
        return stack.getLong((int) offset);
    }
}
