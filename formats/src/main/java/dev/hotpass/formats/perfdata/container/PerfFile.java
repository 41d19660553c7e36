package dev.hotpass.formats.perfdata.container;

import dev.hotpass.model.text.Numbers;
import dev.hotpass.symbolizer.bytes.ByteCursor;
import dev.hotpass.symbolizer.bytes.MalformedException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The layout of a perf.data that was not written to a pipe: header, events, records, and then features. */
public final class PerfFile {
    static final int HEADER_BYTES = 104;
    /** Far enough to pass the IDs of some hundreds of threads on each of eight CPUs. */
    public static final int HEADLESS_SEARCH_BYTES = 1 << 16;

    private static final int DATA_SIZE_AT = 48;
    private static final int SPAN_BYTES = 16;
    private static final int MAX_ATTR_BYTES = 1024;
    private static final int MAX_SECTION_BYTES = 1 << 30;

    private final FileChannel channel;
    private final long fileSize;
    private final BitSet featureBits = new BitSet();
    private final List<String> problems = new ArrayList<>();
    private byte[] initialRecords = new byte[0];
    private long dataOffset;
    private long dataSize;

    public PerfFile(FileChannel channel) throws IOException {
        this.channel = channel;
        fileSize = channel.size();
    }

    /**
     * simpleperf writes its header last, so one that was killed leaves zeros there. Its first event can still be told by
     * the pointer to the IDs, which come right after the header.
     *
     * @return the offset of the first event, or -1 if this is no such file
     */
    public static int findEventsWithoutHeader(ByteBuffer head) {
        for (int at = 0; at + Long.BYTES <= head.limit(); at += Long.BYTES) {
            if (at < HEADER_BYTES && head.getLong(at) != 0) {
                return -1;
            }
            int size = head.getInt(at + 4);
            if (size >= EventAttr.MIN_BYTES
                    && size <= Math.min(MAX_ATTR_BYTES, head.limit() - at - SPAN_BYTES)
                    && head.getLong(at + size) == HEADER_BYTES) {
                return at;
            }
        }
        return -1;
    }

    /** As {@link #isFinished}, for a file that perf has just left. */
    public static boolean wasFinished(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            return channel.size() >= HEADER_BYTES
                    && new PerfFile(channel).read(0, HEADER_BYTES, "the header").getLong(DATA_SIZE_AT) != 0;
        }
    }

    /** Throws if the events cannot be read. Damage to a feature is only noted, in {@link #problems}. */
    public void readHead(EventTable events, Features features) throws IOException {
        ByteBuffer header = read(0, HEADER_BYTES, "the header");
        if (header.getLong(0) == 0) {
            readHeadless(events);
            features.markSimpleperf();
            return;
        }
        long entrySize = header.getLong(16);
        if (entrySize < EventAttr.MIN_BYTES + SPAN_BYTES || entrySize > MAX_ATTR_BYTES) {
            throw new MalformedException("byte 16: an event's description cannot have " + entrySize + " bytes");
        }
        ByteCursor entries = new ByteCursor(read(header.getLong(24), header.getLong(32), "the list of events"));
        while (entries.remaining() >= entrySize) {
            addEvent(entries.take(entrySize), events);
        }
        dataOffset = header.getLong(40);
        dataSize = header.getLong(DATA_SIZE_AT);
        if (events.size() == 0 || dataOffset < 0 || dataOffset > fileSize || dataSize < 0) {
            throw new MalformedException("byte 24: the header points to no events or no records");
        }
        featureBits.or(BitSet.valueOf(header.slice(72, 32)));
        if (featureBits.length() > Features.FIRST_OF_SIMPLEPERF) {
            features.markSimpleperf();
        }
        if (isFinished() && !isCutShort()) {
            readFeatures(features);
        }
    }

    /** A recorder fills in the size of its records when it ends. */
    public boolean isFinished() {
        return dataSize != 0;
    }

    public boolean isCutShort() {
        return dataSize > fileSize - dataOffset;
    }

    public FileChannel channel() {
        return channel;
    }

    public long dataOffset() {
        return dataOffset;
    }

    /** The bytes of records that are really there. */
    public long dataSize() {
        return isFinished() && !isCutShort() ? dataSize : fileSize - dataOffset;
    }

    /** The maps and names of the processes that ran before a system-wide simpleperf recording began. */
    public byte[] initialRecords() {
        return initialRecords;
    }

    /** Why features could not be read. */
    public List<String> problems() {
        return problems;
    }

    private void readHeadless(EventTable events) throws IOException {
        ByteBuffer head = read(0, Math.min(fileSize, HEADLESS_SEARCH_BYTES), "the header");
        ByteCursor in = ByteCursor.at(head, findEventsWithoutHeader(head));
        int size = head.getInt(in.position() + 4);
        while (in.remaining() >= size + SPAN_BYTES && head.getInt(in.position() + 4) == size) {
            addEvent(in.take(size + SPAN_BYTES), events);
        }
        dataOffset = in.position();
    }

    private void addEvent(ByteCursor entry, EventTable events) throws IOException {
        EventAttr attr = new EventAttr(entry.take(entry.remaining() - SPAN_BYTES));
        events.add(attr, new ByteCursor(read(entry.u64(), entry.u64(), "an event's list of IDs")));
    }

    private void readFeatures(Features features) throws IOException {
        long spanOffset = dataOffset + dataSize;
        for (int feature = featureBits.nextSetBit(0); feature >= 0; feature = featureBits.nextSetBit(feature + 1)) {
            String place = "";
            try {
                if (Features.isUsed(feature) || feature == Features.INIT_MAP) {
                    ByteBuffer span = read(spanOffset, SPAN_BYTES, "the list of features");
                    ByteBuffer section = read(span.getLong(0), span.getLong(8), "feature " + feature);
                    place = "byte " + Numbers.grouped(span.getLong(0)) + ": in feature " + feature + ", ";
                    features.read(feature, section);
                    initialRecords = feature == Features.INIT_MAP
                            ? new ByteCursor(section).bytes(section.limit())
                            : initialRecords;
                }
            } catch (MalformedException e) {
                problems.add(place + e.getMessage());
            }
            spanOffset += SPAN_BYTES;
        }
    }

    private ByteBuffer read(long offset, long size, String what) throws IOException {
        if (offset < 0 || size < 0 || size > fileSize - offset || size > MAX_SECTION_BYTES) {
            throw new MalformedException(
                    "byte " + Numbers.grouped(fileSize) + ": the file ends before " + what + " does");
        }
        ByteBuffer bytes = ByteCursor.wrap(new byte[(int) size]);
        while (bytes.hasRemaining()) {
            if (channel.read(bytes, offset + bytes.position()) < 0) {
                throw new IOException("it shrank while being read");
            }
        }
        return bytes.flip();
    }
}
