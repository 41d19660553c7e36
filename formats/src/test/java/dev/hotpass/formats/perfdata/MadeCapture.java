package dev.hotpass.formats.perfdata;

import com.github.luben.zstd.EndDirective;
import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;

/** Writes a perf.data record by record, from the kernel's documented layouts, for cases that are hard to record. */
final class MadeCapture {
    static final long KERNEL = -128;
    static final long USER = -512;

    private static final long IP_TID_TIME_CHAIN_PERIOD = 0x127;
    private static final long REGISTERS_AND_STACK = 0x3000;
    private static final long WITH_TRAILERS = 1 << 18;

    private final ByteArrayOutputStream records = new ByteArrayOutputStream();
    private final Map<Integer, byte[]> features = new TreeMap<>();
    private long registerMask;
    private long timeNanos = 1;

    /** Longs take eight bytes and integers four; strings end in a zero, and byte arrays are copied. */
    static byte[] fields(Object... values) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (Object value : values) {
            if (value instanceof Number number) {
                byte[] word = ByteBuffer.allocate(8)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putLong(number.longValue())
                        .array();
                out.write(word, 0, value instanceof Long ? 8 : 4);
            } else if (value instanceof long[] words) {
                out.writeBytes(fields(Arrays.stream(words).boxed().toArray()));
            } else {
                out.writeBytes(value instanceof byte[] bytes ? bytes : (value + "\0").getBytes(StandardCharsets.UTF_8));
            }
        }
        return out.toByteArray();
    }

    /** Sets the time of the records that follow. */
    MadeCapture at(long nanos) {
        timeNanos = nanos;
        return this;
    }

    MadeCapture name(int pid, int tid, String name) {
        return record(3, 0, pid, tid, name, pid, tid, timeNanos);
    }

    MadeCapture fork(int pid, int tid, int parent) {
        return record(7, 0, pid, parent, tid, parent, timeNanos, pid, tid, timeNanos);
    }

    /** Process -1 is the kernel. */
    MadeCapture map(int pid, long start, long size, long fileOffset, String path) {
        return record(1, pid < 0 ? 1 : 2, pid, pid, start, size, fileOffset, path, pid, pid, timeNanos);
    }

    MadeCapture sample(int pid, int tid, long... chain) {
        long ip = chain[0] == KERNEL || chain[0] == USER ? chain[1] : chain[0];
        return record(9, chain[0] == KERNEL ? 1 : 2, ip, pid, tid, timeNanos, 1L, (long) chain.length, chain);
    }

    /** A sample with all the registers of AArch64, the last being the program counter, and a copy of its stack. */
    MadeCapture rawSample(int pid, long[] registers, long... stack) {
        registerMask = (1L << registers.length) - 1;
        long size = 8L * stack.length;
        return record(9, 2, registers[32], pid, pid, timeNanos, 1L, 0L, 2L, registers, size, stack, size);
    }

    MadeCapture endRound() {
        return record(68, 0);
    }

    MadeCapture record(int type, int flags, Object... body) {
        byte[] bytes = fields(body);
        records.writeBytes(fields(type, (bytes.length + 8) << 16 | flags, bytes));
        return this;
    }

    MadeCapture feature(int bit, Object... body) {
        features.put(bit, fields(body));
        return this;
    }

    /** Turns the records so far into one zstd stream, in pieces of seven bytes, in the old or the padded record. */
    MadeCapture compress(boolean padded) {
        byte[] stream = Zstd.compress(records.toByteArray());
        records.reset();
        for (int at = 0; at < stream.length; at += 7) {
            byte[] piece = Arrays.copyOfRange(stream, at, Math.min(at + 7, stream.length));
            record(padded ? 83 : 81, 0, padded ? fields((long) piece.length, Arrays.copyOf(piece, 8)) : piece);
        }
        return this;
    }

    /**
     * As perf compresses its last batch: what zstd has not handed over once it has taken all the input stays unwritten.
     * The file then ends with a full piece. Returns the size of its last record.
     */
    int compressWithoutLastFlush() {
        int pieceBytes = 65_535 - 8;
        ByteBuffer input = ByteBuffer.allocateDirect(records.size())
                .put(records.toByteArray())
                .flip();
        records.reset();
        try (ZstdCompressCtx zstd = new ZstdCompressCtx().setLevel(1)) {
            int lastBytes = 0;
            while (input.hasRemaining()) {
                ByteBuffer piece = ByteBuffer.allocateDirect(pieceBytes);
                zstd.compressDirectByteBufferStream(piece, input, EndDirective.CONTINUE);
                zstd.compressDirectByteBufferStream(piece, ByteBuffer.allocateDirect(0), EndDirective.FLUSH);
                byte[] bytes = new byte[piece.flip().remaining()];
                piece.get(bytes);
                record(81, 0, (Object) bytes);
                lastBytes = bytes.length;
            }
            return lastBytes + 8;
        }
    }

    byte[] records() {
        return records.toByteArray();
    }

    byte[] toPipe() {
        return fields("PERFILE2".getBytes(StandardCharsets.UTF_8), 16L, 64, 104 << 16, attr(), records());
    }

    byte[] toFile() {
        BitSet bits = new BitSet();
        ByteArrayOutputStream spans = new ByteArrayOutputStream();
        long dataOffset = 104 + 112;
        long next = dataOffset + records.size() + 16L * features.size();
        for (Map.Entry<Integer, byte[]> feature : features.entrySet()) {
            bits.set(feature.getKey());
            spans.writeBytes(fields(next, (long) feature.getValue().length));
            next += feature.getValue().length;
        }
        long[] header = {104, 112, 104, 112, dataOffset, records.size(), 0, 0};
        return fields(
                "PERFILE2".getBytes(StandardCharsets.UTF_8),
                header,
                Arrays.copyOf(bits.toByteArray(), 32),
                attr(),
                0L,
                0L,
                records(),
                spans.toByteArray(),
                fields(features.values().toArray()));
    }

    /** cpu-clock. */
    private byte[] attr() {
        long sampleType = IP_TID_TIME_CHAIN_PERIOD | (registerMask == 0 ? 0 : REGISTERS_AND_STACK);
        return fields(1, 96, 0L, 1L, sampleType, 0L, WITH_TRAILERS, new long[4], registerMask, 0L);
    }
}
