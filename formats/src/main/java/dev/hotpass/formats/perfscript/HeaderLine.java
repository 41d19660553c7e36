package dev.hotpass.formats.perfscript;

import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.formats.input.Block;
import dev.hotpass.model.Function;
import dev.hotpass.model.SampleTable;

/**
 * The line that opens a sample, parsed in place. Nearly every field is optional:
 *
 * <pre>
 * RenderThread	31850/31881 [001] 684943.449406: 250000 cpu-clock:
 * [pool 0] io  4101    52.000100:       1000 cycles:u:      7a10c04000 emit+0x1c (/data/app/libgame.so)
 * Worker 7 3  4101       1000 cycles:
 * </pre>
 *
 * The thread name may hold spaces, digits and brackets, so the fields are read outwards from the timestamp, or from
 * the event's name where there is no timestamp.
 */
final class HeaderLine {
    static final long NO_PERIOD = -1;

    /** perf prints 6 or 9, which keeps a thread named {@code v1.5:} from passing for a timestamp. */
    private static final int MIN_FRACTION_DIGITS = 6;

    /** With the space before them, perf pads a period to 11 columns, an id to 6 or 8 and an address to 17. */
    private static final int PERIOD_COLUMNS = 11;

    private static final int MIN_ID_COLUMNS = 6;
    private static final int ADDRESS_COLUMNS = 17;
    /** The kernel's limit. A colon further in is no part of the name. */
    private static final int MAX_THREAD_NAME_BYTES = 15;

    private static final int MAX_CPU_DIGITS = 3;
    private static final int MAX_DECIMAL_DIGITS = 18;
    private static final long MAX_SECONDS = Long.MAX_VALUE / 1_000_000_000 - 1;

    /** perf's {@code --off-cpu} stamps its sums within 2^32 ns of the end of the unsigned range. */
    private static final long MADE_UP_SECONDS = 18_446_744_069L;

    private Block block = new Block();
    private byte[] bytes = block.bytes();
    private int start;
    private int end;

    /** The thread's name and ids are {@code [threadStart, threadEnd)}. */
    int threadStart;

    int threadEnd;
    int cpu;
    long timeNanos;
    long period;

    /** Without the final colon; empty if the line names no event. */
    int eventStart;

    int eventEnd;

    /** What follows the fields: a frame, a tracepoint's payload, or nothing. */
    int restStart;

    /** Parses a line that has a timestamp, or a number followed by an event. Returns false for any other. */
    boolean parse(Block source, int from, int to) {
        reset(source, from, to);
        if (start == end || (bytes[from] == '#' && isComment() && !hasCallChain())) {
            return false;
        }
        for (int at = start + 1; at < end; at++) {
            if (bytes[at] == ':'
                    && (at + 1 == end || Block.isBlank(bytes[at + 1]))
                    && parseAroundTimestamp(at, MIN_FRACTION_DIGITS)) {
                return true;
            }
        }
        // No timestamp. Frames and log lines hold colons too, so the event must end the line or precede an address.
        for (int token = nextToken(start); token < end; token = nextToken(token)) {
            if (bytes[tokenEnd(token) - 1] == ':') {
                if (parseAroundShortTimestamp(token) || parseAroundEvent(token)) {
                    return true;
                } else if (token - start >= MAX_THREAD_NAME_BYTES) {
                    return false;
                }
            }
        }
        return false;
    }

    /** Takes any line for a header, as in the output of {@code perf script -F comm,tid,ip,sym}. */
    void parseBare(Block source, int from, int to) {
        reset(source, from, to);
        parseFieldsBefore(parsePeriodBefore(end));
    }

    /** Where the line's own frame starts, in a capture without call graphs; the end of the line if it has none. */
    int frameStart() {
        int found = restStart < end && isHex(restStart, tokenEnd(restStart)) ? restStart : end;
        // With a data address or a payload in between, the frame is the last field that is padded like an address.
        for (int token = restStart; token < end; token = nextToken(token)) {
            if (columns(token) >= ADDRESS_COLUMNS && tokenEnd(token) < end && isHex(token, tokenEnd(token))) {
                found = token;
            }
        }
        return found;
    }

    boolean hasFrame() {
        return frameStart() < end;
    }

    /** Whether the next line is in the block, and starts as a frame does. */
    boolean hasCallChain() {
        int next = block.lineEnd(end) + 1;
        return next < block.length() && bytes[next] == '\t';
    }

    int end() {
        return end;
    }

    /** Whether this is one of perf's own records, such as {@code PERF_RECORD_MMAP2}, and no sample. */
    boolean isSideRecord() {
        int name = eventStart < eventEnd ? eventStart : restStart;
        return end - name > 12
                && bytes[name] == 'P'
                && block.text(name, name + 12).equals("PERF_RECORD_");
    }

    /** Whether a number that cannot be a period, being negative or too long, stands before the event. */
    boolean hasDamagedPeriod() {
        if (eventStart < eventEnd || restStart == end) {
            return false;
        }
        int event = nextToken(restStart);
        return event < end
                && bytes[tokenEnd(event) - 1] == ':'
                && block.text(restStart, tokenEnd(restStart)).matches("-[0-9]+|[0-9]{19,}");
    }

    /** Whether Linux perf printed it for a thread that left the CPU. */
    boolean isLinuxSwitch() {
        String name = Event.OFF_CPU.name();
        return eventEnd - eventStart >= name.length()
                && timeNanos != SampleTable.NO_TIME
                && block.text(eventStart, eventEnd).startsWith(name)
                && !isSimpleperfDialect();
    }

    /** The count in {@code PERF_RECORD_LOST lost 12}; zero for any other line. */
    long lostCount() {
        int count = tokenStart(end);
        return block.text(restStart, Math.max(restStart, count)).equals("PERF_RECORD_LOST lost ")
                ? Math.max(0, decimal(count, end))
                : 0;
    }

    SampledThread thread() {
        int ids = tokenStart(threadEnd);
        int slash = ids;
        while (slash < threadEnd && bytes[slash] != '/') {
            slash++;
        }
        boolean hasIds = isId(ids, slash) && (slash == threadEnd || isId(slash + 1, threadEnd));
        int nameEnd = hasIds ? block.trimEnd(threadStart, ids) : threadEnd;
        // Files joined with cat carry a byte-order mark into a later header.
        String name = block.text(threadStart, nameEnd).replace("\uFEFF", "").strip();
        if (!hasIds) {
            return new SampledThread(
                    SampledThread.NO_ID, SampledThread.NO_ID, name.isEmpty() ? Function.UNKNOWN_NAME : name);
        }
        int pid = slash == threadEnd ? SampledThread.NO_ID : (int) decimal(ids, slash);
        int tid = (int) decimal(slash == threadEnd ? ids : slash + 1, threadEnd);
        return new SampledThread(pid, tid, name.isEmpty() ? ":" + tid : name);
    }

    /** Whether a tab precedes the ids, as {@code report_sample.py} has it. */
    boolean isSimpleperfDialect() {
        int ids = tokenStart(threadEnd);
        return ids > start && bytes[ids - 1] == '\t';
    }

    private void reset(Block source, int from, int to) {
        block = source;
        bytes = source.bytes();
        end = source.trimEnd(from, to);
        start = source.skipBlanks(from, end);
        threadStart = start;
        cpu = SampleTable.NO_CPU;
        timeNanos = SampleTable.NO_TIME;
        period = NO_PERIOD;
        eventStart = end;
        eventEnd = end;
        restStart = end;
    }

    /** perf's preamble lines start {@code "# "}; a thread may be called {@code #1}. */
    private boolean isComment() {
        return start + 1 == end || Block.isBlank(bytes[start + 1]);
    }

    private boolean parseAroundTimestamp(int colon, int minFractionDigits) {
        int token = tokenStart(colon);
        int point = token;
        while (point < colon && bytes[point] != '.') {
            point++;
        }
        int fractionDigits = colon - point - 1;
        if (fractionDigits < minFractionDigits || fractionDigits > 9) {
            return false;
        }
        long seconds = decimal(token, point);
        long fraction = decimal(point + 1, colon);
        boolean isMadeUp = seconds >= MADE_UP_SECONDS && seconds <= MADE_UP_SECONDS + 4;
        if (seconds < 0 || (seconds > MAX_SECONDS && !isMadeUp) || fraction < 0) {
            return false;
        }
        for (int digit = fractionDigits; digit < 9; digit++) {
            fraction *= 10;
        }
        timeNanos = isMadeUp ? SampleTable.AFTER_THE_END : seconds * 1_000_000_000 + fraction;
        parseFieldsBefore(block.trimEnd(start, token));
        parseFieldsAfter(block.skipBlanks(colon + 1, end));
        return true;
    }

    // game 4101 52.001: 7 cycles:
    /** Scripts that rewrite a capture round its times. So short a number is a time only if an event follows. */
    private boolean parseAroundShortTimestamp(int token) {
        if (parseAroundTimestamp(tokenEnd(token) - 1, 1) && eventStart < eventEnd) {
            return true;
        }
        reset(block, start, end);
        return false;
    }

    private void parseFieldsAfter(int first) {
        int firstEnd = tokenEnd(first);
        int token = block.skipBlanks(firstEnd, end);
        int tokenEnd = tokenEnd(token);
        long number = decimal(first, firstEnd);
        // An address may be all digits too, but a symbol follows it.
        if (number >= 0
                && (token == end
                        ? columns(first) < ADDRESS_COLUMNS
                        : bytes[tokenEnd - 1] == ':'
                                || (columns(token) >= ADDRESS_COLUMNS && isHex(token, tokenEnd)))) {
            period = number;
        } else {
            token = first;
            tokenEnd = firstEnd;
        }
        restStart = token;
        if (token < end && bytes[tokenEnd - 1] == ':') {
            setEvent(token, tokenEnd);
        }
    }

    private boolean parseAroundEvent(int event) {
        int fieldsEnd = block.trimEnd(start, event);
        int last = tokenStart(fieldsEnd);
        setEvent(event, tokenEnd(event));
        boolean followsNumber =
                last > start && ((isDigit(bytes[last]) && isDigit(bytes[fieldsEnd - 1])) || isCpu(last, fieldsEnd));
        boolean isTracepoint = block.text(eventStart, eventEnd).indexOf(':') > 0;
        if (!followsNumber || !(restStart == end || isTracepoint || hasFrame())) {
            return false;
        }
        parseFieldsBefore(parsePeriodBefore(fieldsEnd));
        return true;
    }

    /** Takes a period from the end of the fields if there is one, and returns the end of the rest. */
    private int parsePeriodBefore(int fieldsEnd) {
        int last = tokenStart(fieldsEnd);
        int previousEnd = block.trimEnd(start, last);
        int previous = tokenStart(previousEnd);
        long number = decimal(last, fieldsEnd);
        int columns = fieldsEnd - previousEnd;
        boolean followsId = previous > start && (isDigit(bytes[previousEnd - 1]) || isCpu(previous, previousEnd));
        if (number < 0
                || !(columns >= PERIOD_COLUMNS
                        || (followsId && (columns < MIN_ID_COLUMNS || !isId(previous, previousEnd))))) {
            return fieldsEnd;
        }
        period = number;
        return previousEnd;
    }

    private void parseFieldsBefore(int fieldsEnd) {
        threadEnd = fieldsEnd;
        if (threadEnd > start && bytes[threadEnd - 1] >= 'A' && bytes[threadEnd - 1] <= 'Z') {
            skipMiscFlags();
        }
        if (threadEnd > start && bytes[threadEnd - 1] == ']') {
            int last = tokenStart(threadEnd);
            if (isCpu(last, threadEnd)) {
                cpu = (int) decimal(last + 1, threadEnd - 1);
                threadEnd = block.trimEnd(start, last);
            }
        } else if (threadEnd > start && isDigit(bytes[threadEnd - 1])) {
            parseBareCpu();
        }
    }

    /** {@code perf script -L} prints the CPU in three columns and without brackets, behind the ids. */
    private void parseBareCpu() {
        int last = tokenStart(threadEnd);
        if (threadEnd - last > MAX_CPU_DIGITS || decimal(last, threadEnd) < 0) {
            return;
        }
        int idsEnd = block.trimEnd(start, last);
        int ids = tokenStart(idsEnd);
        boolean followsIds = ids > start
                && (isId(ids, idsEnd)
                        ? columns(ids) >= MIN_ID_COLUMNS && columns(last) == MAX_CPU_DIGITS + 1
                        : block.text(ids, idsEnd).matches("[0-9]{3,}/[0-9]{3,}"));
        if (followsIds) {
            cpu = (int) decimal(last, threadEnd);
            threadEnd = idsEnd;
        }
    }

    /** {@code -F +misc} puts {@code U} or {@code K} between the ids and the time. */
    private void skipMiscFlags() {
        int last = tokenStart(threadEnd);
        int previousEnd = block.trimEnd(start, last);
        boolean followsNumber =
                tokenStart(previousEnd) > start && (isDigit(bytes[previousEnd - 1]) || bytes[previousEnd - 1] == ']');
        if (threadEnd - last == 1 && "KUHG".indexOf(bytes[last]) >= 0 && followsNumber) {
            threadEnd = previousEnd;
        }
    }

    private void setEvent(int token, int tokenEnd) {
        eventStart = token;
        eventEnd = tokenEnd - 1;
        restStart = block.skipBlanks(tokenEnd, end);
    }

    private boolean isCpu(int from, int to) {
        return to - from >= 3 && bytes[from] == '[' && bytes[to - 1] == ']' && isId(from + 1, to - 1);
    }

    /** perf prints -1 for the id of a thread that has exited. */
    private boolean isId(int from, int to) {
        long id = decimal(from, to);
        return (id >= 0 && id <= Integer.MAX_VALUE) || (to - from == 2 && bytes[from] == '-' && bytes[from + 1] == '1');
    }

    private boolean isHex(int from, int to) {
        return FrameLine.hexEnd(bytes, from, to) == to && to - from <= 16;
    }

    /** The value of a run of digits, or -1 for anything else. */
    private long decimal(int from, int to) {
        if (from >= to || to - from > MAX_DECIMAL_DIGITS) {
            return -1;
        }
        long value = 0;
        for (int at = from; at < to; at++) {
            if (!isDigit(bytes[at])) {
                return -1;
            }
            value = value * 10 + (bytes[at] - '0');
        }
        return value;
    }

    private static boolean isDigit(byte b) {
        return b >= '0' && b <= '9';
    }

    /** The width of a token with the blanks before it. */
    private int columns(int token) {
        return tokenEnd(token) - block.trimEnd(start, token);
    }

    private int tokenStart(int tokenEnd) {
        int at = tokenEnd;
        while (at > start && !Block.isBlank(bytes[at - 1])) {
            at--;
        }
        return at;
    }

    private int tokenEnd(int token) {
        int at = token;
        while (at < end && !Block.isBlank(bytes[at])) {
            at++;
        }
        return at;
    }

    private int nextToken(int token) {
        return block.skipBlanks(tokenEnd(token), end);
    }
}
