package dev.hotpass.formats.perfdata.container;

import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.model.SampleTable;
import dev.hotpass.symbolizer.bytes.ByteCursor;
import dev.hotpass.symbolizer.bytes.MalformedException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** The fields of one sample. Arrays stay in {@link #bytes}, checked to lie within the record. Reused for each sample. */
public final class SampleRecord {
    private static final long READ_TIMES = 0b11;
    private static final long READ_ID = 1 << 2;
    private static final long READ_GROUP = 1 << 3;
    private static final long READ_LOST = 1 << 4;
    private static final long BRANCH_INDEX = 1 << 17;
    private static final long BRANCH_COUNTERS = 1 << 19;
    private static final int REGISTERS_64_BIT = 2;

    /** In a call chain: a cookie follows, in place of the user frames. */
    private static final long DEFERRED_MARK = -640;

    public static final long NO_FIELD = -1;

    public ByteBuffer bytes = ByteCursor.EMPTY;
    public boolean inKernel;
    public long ip;
    public int pid;
    public int tid;
    public long timeNanos;
    public int cpu;
    public long period;
    public int chainOffset;
    public int chainLength;

    /** Whether the user frames are in a later record, which bears {@link #cookie}. */
    public boolean isDeferred;

    public long cookie;
    public int registersOffset;
    public boolean has64BitRegisters;
    public int stackOffset;
    public int stackSize;
    /** How many counters were read with the sample, and can be told apart by ID. */
    public int counterCount;

    private int rawOffset;
    private int rawSize;
    private int countersOffset;
    private int counterBytes;
    private int counterIdOffset;
    private int position;
    private int end;

    public static boolean isKernelMode(int flags) {
        return (flags & 7) == 1 || (flags & 7) == 4; // the host's kernel, or a guest's
    }

    public void parse(EventAttr attr, ByteBuffer record, int offset, int size) {
        bytes = record;
        position = offset;
        end = offset + size;
        inKernel = isKernelMode((int) (word() >> 32));
        position += attr.bytesOf(EventAttr.IDENTIFIER);
        ip = attr.has(EventAttr.IP) ? word() : 0;
        long ids = attr.has(EventAttr.TID) ? word() : SampledThread.NO_ID;
        pid = (int) ids;
        tid = (int) (ids >> 32);
        timeNanos = attr.has(EventAttr.TIME) ? word() & Long.MAX_VALUE : SampleTable.NO_TIME;
        position += attr.bytesOf(EventAttr.ADDR | EventAttr.ID | EventAttr.STREAM_ID);
        cpu = attr.has(EventAttr.CPU) ? (int) word() : SampleTable.NO_CPU;
        period = attr.has(EventAttr.PERIOD) ? word() : attr.fixedPeriod;
        counterCount = 0;
        if (attr.has(EventAttr.READ)) {
            parseCounters(attr.readFormat);
        }
        parseChain(attr.has(EventAttr.CALL_CHAIN) ? word() : 0);
        rawSize = attr.has(EventAttr.RAW) ? bytes.getInt(skip(1, Integer.BYTES)) : 0;
        rawOffset = skip(rawSize, 1);
        stackSize = 0;
        if (attr.holdsWaitInRawData()) {
            parseWait();
        } else if (attr.has(EventAttr.USER_STACK)) {
            parseUserState(attr);
        }
    }

    /** A tracepoint's number, or {@link #NO_FIELD} if the payload lacks it. */
    public long number(TracepointFormats.@Nullable Field field) {
        if (field == null || field.offset() + field.size() > rawSize) {
            return NO_FIELD;
        }
        return switch (field.size()) {
            case Byte.BYTES -> Byte.toUnsignedLong(bytes.get(rawOffset + field.offset()));
            case Integer.BYTES -> bytes.getInt(rawOffset + field.offset());
            case Long.BYTES -> bytes.getLong(rawOffset + field.offset());
            default -> NO_FIELD;
        };
    }

    /** A tracepoint's text; empty if the payload lacks it. */
    public String text(TracepointFormats.@Nullable Field field) {
        if (field == null) {
            return "";
        }
        int offset = field.isIndirect() ? (int) number(field) & 0xffff : field.offset();
        int size = field.isIndirect() ? (int) number(field) >>> 16 : field.size();
        int length = 0;
        while (length < Math.min(size, rawSize - offset) && bytes.get(rawOffset + offset + length) != 0) {
            length++;
        }
        return length == 0
                ? ""
                : new String(ByteCursor.at(bytes, rawOffset + offset).bytes(length), StandardCharsets.UTF_8);
    }

    public long counterValue(int index) {
        return bytes.getLong(countersOffset + index * counterBytes);
    }

    public long counterId(int index) {
        return bytes.getLong(countersOffset + index * counterBytes + counterIdOffset);
    }

    /** A group has its times before its counters; a lone counter has them between its value and its ID. */
    private void parseCounters(long format) {
        boolean isGroup = (format & READ_GROUP) != 0;
        int timeBytes = Long.BYTES * Long.bitCount(format & READ_TIMES);
        long count = isGroup ? word() : 1;
        skip(isGroup ? timeBytes : 0, 1);
        counterIdOffset = Long.BYTES + (isGroup ? 0 : timeBytes);
        counterBytes = counterIdOffset + Long.BYTES * Long.bitCount(format & (READ_ID | READ_LOST));
        countersOffset = skip(count, counterBytes);
        counterCount = (format & READ_ID) != 0 ? (int) count : 0;
    }

    private void parseChain(long length) {
        chainOffset = skip(length, Long.BYTES);
        isDeferred = length >= 2 && bytes.getLong(position - 2 * Long.BYTES) == DEFERRED_MARK;
        cookie = isDeferred ? bytes.getLong(position - Long.BYTES) : 0;
        chainLength = (int) length - (isDeferred ? 2 : 0);
    }

    /** The sample's own fields are those of whichever thread ran when the wait was written down. */
    private void parseWait() {
        position = rawOffset;
        end = rawOffset + rawSize;
        long ids = word();
        pid = (int) ids;
        tid = (int) (ids >> 32);
        period = word();
        inKernel = false;
        parseChain(word());
    }

    private void parseUserState(EventAttr attr) {

        if (attr.has(EventAttr.BRANCH_STACK)) {
            long count = word();
            position += (attr.branchSampleType & BRANCH_INDEX) != 0 ? Long.BYTES : 0;
            skip(count, (attr.branchSampleType & BRANCH_COUNTERS) != 0 ? 32 : 24);
        }
        long abi = attr.has(EventAttr.USER_REGISTERS) ? word() : 0;
        has64BitRegisters = abi == REGISTERS_64_BIT;
        registersOffset = skip(abi == 0 ? 0 : Long.bitCount(attr.userRegisterMask), Long.BYTES);
        long reserved = word();
        stackOffset = skip(reserved, 1);
        // A stack that the kernel could not copy at all still leaves the registers, and with them one frame.
        stackSize = abi == 0 || reserved == 0 ? 0 : (int) Math.max(1, Math.min(reserved, word()));
    }

    private long word() {
        return bytes.getLong(skip(1, Long.BYTES));
    }

    /** Steps over an array, and returns where it starts. */
    private int skip(long count, int elementBytes) {
        int start = position;
        if (count >>> 31 != 0 || count * elementBytes > end - start) {
            throw new MalformedException("a sample is too short for its event's fields");
        }
        position += (int) count * elementBytes;
        return start;
    }
}
