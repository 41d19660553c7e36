package dev.hotpass.formats.perfdata.container;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import dev.hotpass.symbolizer.bytes.MalformedException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The records of {@code -z}: pieces of one zstd stream, in which a record may straddle two pieces. */
final class CompressedRecords implements AutoCloseable {
    /** zstd takes its input in blocks of at most this size, and gives nothing of a block that it has not seen whole. */
    private static final int BLOCK_BYTES = 128 << 10;

    /** perf fills a record to 65,535 bytes, of which its headers and padding take at most 24. */
    private static final int MIN_FULL_PIECE_BYTES = 65_535 - 24;

    private final ZstdDecompressCtx zstd = new ZstdDecompressCtx();
    private final ByteBuffer input = ByteBuffer.allocateDirect(1 << 16); // a record's size has 16 bits
    /** Starts with the first record that has not been passed on. It is small, to stay in the processor's cache. */
    private ByteBuffer output = ByteBuffer.allocateDirect(1 << 18);

    private final RecordCopier copier;
    private final RecordBuffer records;
    private boolean isLastPieceFull;

    CompressedRecords(EventTable events, RecordSink sink) {
        copier = new RecordCopier(events, sink);
        records = new RecordBuffer(copier);
    }

    void add(ByteBuffer piece) {
        isLastPieceFull = piece.remaining() >= MIN_FULL_PIECE_BYTES;
        input.clear().put(piece).flip();
        boolean filledOutput = false;
        while (input.hasRemaining() || filledOutput) {
            try {
                zstd.decompressDirectByteBufferStream(output, input);
            } catch (ZstdException e) {
                throw new MalformedException("a compressed record does not expand (" + e.getMessage() + ")");
            }
            filledOutput = !output.hasRemaining();
            long consumedBefore = records.consumedBytes();
            records.view(output.flip().order(ByteOrder.LITTLE_ENDIAN));
            output.position((int) (records.consumedBytes() - consumedBefore));
            // Growth follows the bytes that came, not the size that a record claims.
            output = output.remaining() == output.capacity()
                    ? ByteBuffer.allocateDirect(2 * output.capacity()).put(output)
                    : output.compact();
        }
    }

    /**
     * Where zstd's last block does not fit into the piece at hand, perf leaves the rest for its next write, and at the
     * end there is none (zstd_compress_stream_to_records, in tools/perf/util/zstd.c).
     */
    boolean mayLackLastBlock() {
        return isLastPieceFull;
    }

    /** How many samples of this recording's size fit into a block and the record that it would have ended. */
    long samplesInLastBlock() {
        return (output.position() + BLOCK_BYTES) / copier.meanSampleBytes();
    }

    boolean endsInsideRecord() {
        return records.endsInsideRecord();
    }

    @Override
    public void close() {
        zstd.close();
    }
}
