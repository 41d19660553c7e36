package dev.hotpass.formats.input;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.model.text.Numbers;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Guards a decompressor: a file that is cut short just ends, and one that inflates without end is refused. */
final class InflatedStream extends FilterInputStream {
    /** Real captures inflate some hundreds of times; a loop of identical deep stacks, a few thousand. */
    private static final long MAX_RATIO = 5_000;

    /** Below this size any ratio is cheap to read. */
    private static final long UNCHECKED_BYTES = 256L << 20;

    /** A decompressor that fails loses what it had made for that call, so calls are kept small. */
    private static final int MAX_READ_BYTES = 16 << 10;

    private final String captureName;
    private final MeteredStream compressed;
    private long byteCount;
    private boolean isCutShort;

    InflatedStream(String captureName, InputStream inflater, MeteredStream compressed) {
        super(inflater);
        this.captureName = captureName;
        this.compressed = compressed;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
        if (isCutShort) {
            return -1;
        }
        try {
            int count = in.read(bytes, offset, Math.min(length, MAX_READ_BYTES));
            byteCount += Math.max(0, count);
            if (byteCount > UNCHECKED_BYTES && byteCount / MAX_RATIO > compressed.byteCount()) {
                throw new InputException(
                        captureName + ": inflates to more than 5,000 times its size, which no real capture does."
                                + " If this one is real, decompress it first.");
            }
            return count;
        } catch (IOException e) {
            if (!compressed.hasEnded()) {
                throw new InputException(
                        captureName + ": before byte " + Numbers.grouped(compressed.byteCount())
                                + ": the compressed data is damaged (" + e.getMessage() + "). Copy the file again.",
                        e);
            }
            isCutShort = true;
            return -1;
        }
    }

    @Override
    public int available() throws IOException {
        return isCutShort ? 0 : compressed.available();
    }

    boolean isCutShort() {
        return isCutShort;
    }
}
