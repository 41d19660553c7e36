package dev.hotpass.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/**
 * Columns of values as bytes. Like values side by side compress well. A column of numbers is its count, its size in bytes,
 * and then each number's difference from the one before as a zigzag varint, which is short for ids, times and addresses.
 */
final class Columns {
    private static final int MAX_VARINT_BYTES = 10;

    private Columns() {}

    static void writeInts(DataOutputStream out, int count, IntUnaryOperator values) throws IOException {
        writeLongs(out, count, values::applyAsInt);
    }

    static int[] readInts(DataInputStream in) throws IOException {
        Numbers numbers = new Numbers(in);
        int[] values = new int[numbers.count];
        for (int row = 0; row < values.length; row++) {
            values[row] = (int) numbers.next();
        }
        return values;
    }

    static void writeLongs(DataOutputStream out, int count, IntToLongFunction values) throws IOException {
        byte[] bytes = new byte[count];
        int size = 0;
        long before = 0;
        for (int row = 0; row < count; row++) {
            long value = values.applyAsLong(row);
            long zigzag = (value - before) << 1 ^ (value - before) >> 63;
            before = value;
            if (bytes.length - size < MAX_VARINT_BYTES) {
                bytes = Arrays.copyOf(bytes, Math.multiplyExact(2, size + MAX_VARINT_BYTES));
            }
            for (; zigzag >>> 7 != 0; zigzag >>>= 7) {
                bytes[size++] = (byte) (zigzag | 0x80);
            }
            bytes[size++] = (byte) zigzag;
        }
        out.writeInt(count);
        out.writeInt(size);
        out.write(bytes, 0, size);
    }

    static long[] readLongs(DataInputStream in) throws IOException {
        Numbers numbers = new Numbers(in);
        long[] values = new long[numbers.count];
        for (int row = 0; row < values.length; row++) {
            values[row] = numbers.next();
        }
        return values;
    }

    static void writeTexts(DataOutputStream out, int count, IntFunction<String> values) throws IOException {
        ByteArrayOutputStream texts = new ByteArrayOutputStream();
        writeInts(out, count, row -> {
            byte[] text = values.apply(row).getBytes(UTF_8);
            texts.writeBytes(text);
            return text.length;
        });
        texts.writeTo(out);
    }

    static String[] readTexts(DataInputStream in) throws IOException {
        int[] lengths = readInts(in);
        String[] texts = new String[lengths.length];
        for (int row = 0; row < texts.length; row++) {
            texts[row] = lengths[row] == 0 ? "" : new String(readExactly(in, lengths[row]), UTF_8);
        }
        return texts;
    }

    /** Memory follows the bytes that are there, and not a damaged length. */
    private static byte[] readExactly(DataInputStream in, int count) throws IOException {
        byte[] bytes = in.readNBytes(count);
        if (bytes.length < count) {
            throw new EOFException();
        }
        return bytes;
    }

    private static final class Numbers {
        final int count;
        private final byte[] bytes;
        private int position;
        private long value;

        Numbers(DataInputStream in) throws IOException {
            count = in.readInt();
            bytes = readExactly(in, in.readInt());
            Objects.checkFromToIndex(0, count, bytes.length);
        }

        long next() {
            long zigzag = 0;
            int shift = 0;
            byte last;
            do {
                last = bytes[position++];
                zigzag |= (last & 0x7fL) << shift;
                shift += 7;
            } while (last < 0);
            value += zigzag >>> 1 ^ -(zigzag & 1);
            return value;
        }
    }
}
