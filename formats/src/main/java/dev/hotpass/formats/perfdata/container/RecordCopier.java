package dev.hotpass.formats.perfdata.container;

import dev.hotpass.symbolizer.bytes.ByteCursor;
import dev.hotpass.symbolizer.bytes.MalformedException;
import java.nio.ByteBuffer;

/**
 * Copies records out of a buffer that will be reused. A raw stack has the room that was asked for, however little of it
 * the kernel filled, and the copy leaves out the rest: that is most of a recording.
 */
final class RecordCopier implements RecordSink {
    private static final int CHUNK_BYTES = 256 << 10;

    /** A header, an address, a thread and a time. */
    private static final int MIN_SAMPLE_BYTES = 32;

    private final EventTable events;
    private final RecordSink sink;
    private final SampleRecord sample = new SampleRecord();
    private ByteBuffer chunk = ByteCursor.EMPTY;
    private int end;
    private long sampleCount;
    private long sampleBytes;

    RecordCopier(EventTable events, RecordSink sink) {
        this.events = events;
        this.sink = sink;
    }

    /** Unlike other sinks, it does not hold on to the bytes. */
    @Override
    public void accept(ByteBuffer bytes, int offset, int size) {
        int unusedBytes = unusedStackBytes(bytes, offset, size);
        int keptBytes = size - unusedBytes;
        if (keptBytes > chunk.limit() - end) {
            chunk = ByteCursor.wrap(new byte[Math.max(CHUNK_BYTES, keptBytes)]);
            end = 0;
        }
        int start = end;
        end += keptBytes;
        if (unusedBytes == 0) {
            chunk.put(start, bytes, offset, size);
        } else {
            int stackStart = sample.stackOffset - offset;
            int stackEnd = stackStart + sample.stackSize;
            chunk.put(start, bytes, offset, stackEnd)
                    .put(start + stackEnd, bytes, offset + stackEnd + unusedBytes, keptBytes - stackEnd)
                    .putLong(start + stackStart - Long.BYTES, sample.stackSize);
        }
        sink.accept(chunk, start, keptBytes);
    }

    /** As recorded. Tracepoints do not count, since they stand for no time; without other samples it is the least. */
    long meanSampleBytes() {
        return sampleCount == 0 ? MIN_SAMPLE_BYTES : sampleBytes / sampleCount;
    }

    private int unusedStackBytes(ByteBuffer bytes, int offset, int size) {
        if (bytes.getInt(offset) != RecordType.SAMPLE) {
            return 0;
        }
        try {
            EventAttr attr = events.get(events.indexOfSample(bytes, offset, size));
            if (!attr.isTracepoint()) {
                sampleCount++;
                sampleBytes += size;
            }
            if (!attr.has(EventAttr.USER_STACK)) {
                return 0;
            }
            sample.parse(attr, bytes, offset, size);
        } catch (MalformedException ignored) {
            return 0; // Whoever reads the copy counts the damage.
        }
        return sample.stackSize == 0 ? 0 : (int) bytes.getLong(sample.stackOffset - Long.BYTES) - sample.stackSize;
    }
}
