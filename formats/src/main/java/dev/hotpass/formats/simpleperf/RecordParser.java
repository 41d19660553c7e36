package dev.hotpass.formats.simpleperf;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import dev.hotpass.formats.input.Block;
import dev.hotpass.model.StackTable;
import dev.hotpass.proto.simpleperf.ContextSwitch;
import dev.hotpass.proto.simpleperf.TraceFrame;
import dev.hotpass.proto.simpleperf.TraceRecord;
import dev.hotpass.proto.simpleperf.TraceSample;
import dev.hotpass.proto.simpleperf.UnwindingResult;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decodes one block of a trace. Samples go to columns without becoming messages, and a call-chain entry seen before
 * is recognized by its bytes, as frame lines are in text.
 */
final class RecordParser {
    enum Ending {
        MORE,
        END_MARK,
        OVERSIZED_RECORD,
        DAMAGED_RECORD
    }

    /** Stand in {@link #events} for rows that are no samples. */
    static final int SWITCHED_ON = -1;

    static final int NOT_INTERNED = -1;

    /** A call-chain entry, before the file table gives it a name. */
    record Place(long elfAddress, int fileId, int symbolIndex) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Place that
                    && elfAddress == that.elfAddress
                    && fileId == that.fileId
                    && symbolIndex == that.symbolIndex;
        }

        @Override
        public int hashCode() {
            return (Long.hashCode(elfAddress) * 31 + fileId) * 0x9E3779B1 + symbolIndex;
        }
    }

    private static final int VARINT = WireFormat.WIRETYPE_VARINT;
    private static final int BYTES = WireFormat.WIRETYPE_LENGTH_DELIMITED;
    private static final int FRAME_TAG = TraceSample.FRAMES_FIELD_NUMBER << 3 | BYTES;

    final IntArrayList events = new IntArrayList();
    final IntArrayList tids = new IntArrayList();
    final LongArrayList timesNanos = new LongArrayList();
    final LongArrayList periods = new LongArrayList();
    final IntArrayList frameEnds = new IntArrayList();

    /** Indexes into {@link #places} and {@link #frameIds}, leaf first. */
    final IntArrayList frames = new IntArrayList();

    final List<Place> places = new ArrayList<>();
    final IntArrayList frameIds = new IntArrayList();
    final TraceTables tables = new TraceTables();
    int unwindFailures;
    Ending ending = Ending.MORE;

    /** The offset of the first record that was not decoded. */
    int parsedLength;

    private final Block block;
    private final EntryInterner entries = new EntryInterner();

    RecordParser(Block block) {
        this.block = block;
    }

    void parse() throws IOException {
        events.clear();
        tids.clear();
        timesNanos.clear();
        periods.clear();
        frameEnds.clear();
        frames.clear();
        unwindFailures = 0;
        for (parsedLength = 0; parsedLength + Integer.BYTES <= block.length(); ) {
            int size = block.littleEndianInt(parsedLength);
            int start = parsedLength + Integer.BYTES;
            if (size <= 0 || size > RecordBoundary.MAX_RECORD_BYTES) {
                ending = size == 0 ? Ending.END_MARK : Ending.OVERSIZED_RECORD;
                return;
            } else if (size > block.length() - start) {
                return;
            }
            try {
                parseRecord(CodedInputStream.newInstance(block.bytes(), start, size), start);
            } catch (InvalidProtocolBufferException e) {
                ending = Ending.DAMAGED_RECORD;
                return;
            }
            parsedLength = start + size;
        }
    }

    private void parseRecord(CodedInputStream in, int blockOffset) throws IOException {
        int tag = in.readTag();
        if (WireFormat.getTagWireType(tag) != BYTES) {
            throw new InvalidProtocolBufferException("a record holds one message");
        }
        in.pushLimit(in.readRawVarint32());
        switch (WireFormat.getTagFieldNumber(tag)) {
            case TraceRecord.SAMPLE_FIELD_NUMBER -> parseSample(in, blockOffset);
            case TraceRecord.CONTEXT_SWITCH_FIELD_NUMBER -> parseSwitch(in);
            default -> tables.parse(WireFormat.getTagFieldNumber(tag), in);
        }
    }

    private void parseSample(CodedInputStream in, int blockOffset) throws IOException {
        long timeNanos = 0;
        long period = 0;
        int tid = 0;
        int event = 0;
        int firstFrame = frames.size();
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            switch (tag) {
                case FRAME_TAG -> {
                    int size = in.readRawVarint32();
                    int start = blockOffset + in.getTotalBytesRead();
                    in.skipRawBytes(size);
                    frames.add(placeAt(start, size));
                }
                case TraceSample.TIME_NANOS_FIELD_NUMBER << 3 | VARINT -> timeNanos = in.readUInt64();
                case TraceSample.TID_FIELD_NUMBER << 3 | VARINT -> tid = in.readInt32();
                case TraceSample.PERIOD_FIELD_NUMBER << 3 | VARINT -> period = in.readUInt64();
                case TraceSample.EVENT_INDEX_FIELD_NUMBER << 3 | VARINT -> event = in.readUInt32();
                case TraceSample.UNWINDING_RESULT_FIELD_NUMBER << 3 | BYTES ->
                    unwindFailures +=
                            UnwindingResult.parseFrom(in.readByteArray()).getErrorCode() != 0 ? 1 : 0;
                default -> in.skipField(tag);
            }
        }
        if (event < 0 || timeNanos < 0 || frames.size() - firstFrame > StackTable.MAX_DEPTH) {
            throw new InvalidProtocolBufferException("a sample's field is out of range");
        }
        addRow(event, tid, timeNanos, period);
    }

    private int placeAt(int start, int size) throws IOException {
        int id = entries.intern(block, start, size);
        if (id == places.size()) {
            places.add(parsePlace(CodedInputStream.newInstance(block.bytes(), start, size)));
            frameIds.add(NOT_INTERNED);
        }
        return id;
    }

    private static Place parsePlace(CodedInputStream in) throws IOException {
        long elfAddress = 0;
        int fileId = 0;
        int symbolIndex = 0;
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            switch (tag) {
                case TraceFrame.ELF_ADDRESS_FIELD_NUMBER << 3 | VARINT -> elfAddress = in.readUInt64();
                case TraceFrame.FILE_ID_FIELD_NUMBER << 3 | VARINT -> fileId = in.readUInt32();
                case TraceFrame.SYMBOL_INDEX_FIELD_NUMBER << 3 | VARINT -> symbolIndex = in.readInt32();
                default -> in.skipField(tag);
            }
        }
        return new Place(elfAddress, fileId, symbolIndex);
    }

    private void parseSwitch(CodedInputStream in) throws IOException {
        ContextSwitch change = ContextSwitch.parseFrom(in);
        if (change.getSwitchedOn()) {
            addRow(SWITCHED_ON, change.getTid(), change.getTimeNanos(), 0);
        }
    }

    private void addRow(int event, int tid, long timeNanos, long period) {
        events.add(event);
        tids.add(tid);
        timesNanos.add(timeNanos);
        periods.add(period);
        frameEnds.add(frames.size());
    }
}
