package dev.hotpass.symbolizer.bytes;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/**
 * A position in little-endian bytes. Every read is checked, and fails with {@link MalformedException}. The buffer's own
 * position is never moved, so cursors on many threads can share it.
 */
public final class ByteCursor {
    public static final ByteBuffer EMPTY = wrap(new byte[0]);

    private final ByteBuffer bytes;
    private final int end;
    private int position;

    /** {@code bytes} must be in little-endian order. */
    public ByteCursor(ByteBuffer bytes) {
        this(bytes, 0, bytes.limit());
    }

    private ByteCursor(ByteBuffer bytes, int position, int end) {
        this.bytes = bytes;
        this.position = position;
        this.end = end;
    }

    public static ByteCursor at(ByteBuffer bytes, long offset) {
        return new ByteCursor(bytes).seek(offset);
    }

    public static ByteBuffer wrap(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    public int position() {
        return position;
    }

    public int remaining() {
        return end - position;
    }

    public boolean hasRemaining() {
        return position < end;
    }

    public ByteCursor seek(long offset) {
        if (offset < 0 || offset > end) {
            throw new MalformedException("offset " + Long.toUnsignedString(offset) + " is past the end, at " + end);
        }
        position = (int) offset;
        return this;
    }

    public void skip(long count) {
        advance(count);
    }

    /** Steps over {@code count} bytes, and returns a cursor that ends after them. Positions keep their origin. */
    public ByteCursor take(long count) {
        int start = advance(count);
        return new ByteCursor(bytes, start, position);
    }

    /** Steps over {@code count} bytes, and returns a view of them. */
    public ByteBuffer slice(long count) {
        int start = advance(count);
        return bytes.slice(start, (int) count).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** A second cursor on what remains of this one. */
    public ByteCursor copy() {
        return new ByteCursor(bytes, position, end);
    }

    public int u8() {
        return bytes.get(advance(1)) & 0xff;
    }

    public int u16() {
        return bytes.getShort(advance(2)) & 0xffff;
    }

    public int s32() {
        return bytes.getInt(advance(4));
    }

    public long u32() {
        return s32() & 0xffffffffL;
    }

    public long u64() {
        return bytes.getLong(advance(8));
    }

    public long unsigned(int byteCount) {
        return switch (byteCount) {
            case 1 -> u8();
            case 2 -> u16();
            case 3 -> u16() | (long) u8() << 16;
            case 4 -> u32();
            case 8 -> u64();
            default -> throw new MalformedException("an integer of " + byteCount + " bytes at byte " + position);
        };
    }

    public long uleb128() {
        long value = 0;
        for (int shift = 0; ; shift = Math.min(shift + 7, 64)) {
            int next = u8();
            value |= shift < 64 ? (long) (next & 0x7f) << shift : 0;
            if (next < 0x80) {
                return value;
            }
        }
    }

    public long sleb128() {
        int start = position;
        long value = uleb128();
        long unusedBits = 64 - 7L * (position - start);
        return unusedBits > 0 ? value << unusedBits >> unusedBits : value;
    }

    public byte[] bytes(long count) {
        int start = advance(count);
        byte[] copy = new byte[(int) count];
        bytes.get(start, copy);
        return copy;
    }

    /** Reads UTF-8 up to a zero byte or to the end, and steps over the zero. */
    public String string() {
        int start = position;
        byte[] text = new byte[skipString()];
        bytes.get(start, text);
        return new String(text, StandardCharsets.UTF_8);
    }

    /** Steps over what {@link #string} would read, and returns its length in bytes. */
    public int skipString() {
        int start = position;
        int stop = start;
        while (stop < end && bytes.get(stop) != 0) {
            stop++;
        }
        position = Math.min(stop + 1, end);
        return stop - start;
    }

    private int advance(long count) {
        int start = position;
        if (count < 0 || count > end - start) {
            throw overrun(count);
        }
        position = start + (int) count;
        return start;
    }

    private MalformedException overrun(long count) {
        return new MalformedException("a field of " + Long.toUnsignedString(count) + " bytes at offset " + position
                + " runs past the end, at " + end);
    }
}
