package dev.hotpass.formats.simpleperf;

import dev.hotpass.formats.input.Block;
import dev.hotpass.formats.input.BlockCutter;

/** Cuts a trace after its last whole record. */
final class RecordBoundary implements BlockCutter.Boundary {
    /** The largest records are a library's sampled symbols: tens of megabytes at most. */
    static final int MAX_RECORD_BYTES = 256 << 20;

    /** A size of zero or beyond the limit ends the cutting; the parser meets it too, and says why. */
    @Override
    public int lastIn(Block block, int searchedLength) {
        int at = 0;
        while (at + Integer.BYTES <= block.length()) {
            int size = block.littleEndianInt(at);
            if (size <= 0 || size > MAX_RECORD_BYTES) {
                return block.length();
            } else if (size > block.length() - at - Integer.BYTES) {
                break;
            }
            at += Integer.BYTES + size;
        }
        return at;
    }
}
