package dev.hotpass.formats.perfdata.container;

import dev.hotpass.symbolizer.bytes.ByteCursor;
import dev.hotpass.symbolizer.bytes.MalformedException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A run of records in file order, with compressed ones expanded and split ones joined. */
public final class RecordStream implements RecordSink, AutoCloseable {
    /** Also the least that is worth mapping: a folder of small captures would use up the process's maps. */
    public static final int WINDOW_BYTES = 4 << 20;

    private final EventTable events;
    private final RecordSink sink;
    private final RecordBuffer buffer = new RecordBuffer(this);
    private final ByteArrayOutputStream pieces = new ByteArrayOutputStream();
    private @Nullable CompressedRecords compressed;
    private boolean isExpanding;
    private boolean hasEndedRound;

    public RecordStream(EventTable events, RecordSink sink) {
        this.events = events;
        this.sink = sink;
    }

    /** Reads to the end of the stream, or {@code maxBytes}. A record that cannot be one throws. */
    public void read(InputStream in, long maxBytes) throws IOException {
        for (long left = maxBytes; left > 0; ) {
            byte[] space = buffer.space();
            int count = in.read(space, buffer.writeOffset(), (int) Math.min(left, space.length - buffer.writeOffset()));
            if (count < 0) {
                return;
            }
            left -= count;
            buffer.wrote(count);
        }
    }

    /** Reads {@code size} bytes of a file by mapping it, which spares two copies of each and their garbage. */
    public void read(FileChannel file, long offset, long size, LongConsumer progress) throws IOException {
        long windowBytes = WINDOW_BYTES;
        for (long end = 0; end < size; ) {
            long start = buffer.consumedBytes();
            long oldEnd = end;
            end = Math.min(size, start + windowBytes);
            buffer.view(file.map(FileChannel.MapMode.READ_ONLY, offset + start, end - start)
                    .order(ByteOrder.LITTLE_ENDIAN));
            progress.accept(Math.max(0, end - oldEnd));
            // Windows grow, so that any record comes to fit in one, and a large file takes few.
            windowBytes = Math.min(2 * windowBytes, RecordBuffer.MAX_RECORD_BYTES);
        }
    }

    public long consumedBytes() {
        return buffer.consumedBytes();
    }

    public boolean endsInsideRecord() {
        return buffer.endsInsideRecord()
                || (compressed != null && compressed.endsInsideRecord() && unflushedSamples() == 0);
    }

    /** At most how many samples perf left in its compressor, though it went on to end the recording in good order. */
    public long unflushedSamples() {
        return compressed != null && hasEndedRound && compressed.mayLackLastBlock()
                ? compressed.samplesInLastBlock()
                : 0;
    }

    @Override
    public void accept(ByteBuffer bytes, int offset, int size) {
        int type = bytes.getInt(offset);
        if (type == RecordType.COMPRESSED || type == RecordType.COMPRESSED_PADDED) {
            ByteCursor body = ByteCursor.at(bytes, offset + HEADER_BYTES).take(size - HEADER_BYTES);
            expand(body.slice(type == RecordType.COMPRESSED ? body.remaining() : body.u64()));
        } else if (type == RecordType.SPLIT) {
            pieces.writeBytes(ByteCursor.at(bytes, offset + HEADER_BYTES).bytes(size - HEADER_BYTES));
        } else if (type == RecordType.SPLIT_END) {
            byte[] whole = pieces.toByteArray();
            pieces.reset();
            if (whole.length < HEADER_BYTES) {
                throw new MalformedException("a split record has no pieces");
            }
            sink.accept(ByteCursor.wrap(whole), 0, whole.length);
        } else {
            hasEndedRound |= type == RecordType.FINISHED_ROUND;
            sink.accept(bytes, offset, size);
        }
    }

    private void expand(ByteBuffer piece) {
        if (isExpanding) {
            throw new MalformedException("a compressed record holds another");
        }
        if (compressed == null) {
            compressed = new CompressedRecords(events, this);
            sink.expectSlowRecords();
        }
        isExpanding = true;
        compressed.add(piece);
        isExpanding = false;
        hasEndedRound = false;
    }

    @Override
    public void close() {
        if (compressed != null) {
            compressed.close();
        }
    }
}
