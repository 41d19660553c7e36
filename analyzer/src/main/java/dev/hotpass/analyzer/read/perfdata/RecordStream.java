package dev.hotpass.analyzer.read.perfdata;

import dev.hotpass.symbolizer.bytes.ByteCursor;
import dev.hotpass.symbolizer.bytes.MalformedException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A run of records in file order, with compressed ones expanded and split ones joined. */
final class RecordStream implements RecordSink, AutoCloseable {
    private final RecordSink sink;
    private final RecordBuffer buffer = new RecordBuffer(this);
    private final ByteArrayOutputStream pieces = new ByteArrayOutputStream();
    private @Nullable CompressedRecords compressed;
    private boolean isExpanding;

    RecordStream(RecordSink sink) {
        this.sink = sink;
    }

    /** Reads to the end of the stream, or {@code maxBytes}. A record that cannot be one throws. */
    void read(InputStream in, long maxBytes) throws IOException {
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

    long consumedBytes() {
        return buffer.consumedBytes();
    }

    boolean endsInsideRecord() {
        return buffer.endsInsideRecord() || (compressed != null && compressed.endsInsideRecord());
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
            sink.accept(bytes, offset, size);
        }
    }

    private void expand(ByteBuffer piece) {
        if (isExpanding) {
            throw new MalformedException("a compressed record holds another");
        }
        compressed = compressed == null ? new CompressedRecords(this) : compressed;
        isExpanding = true;
        compressed.add(piece);
        isExpanding = false;
    }

    @Override
    public void close() {
        if (compressed != null) {
            compressed.close();
        }
    }
}
