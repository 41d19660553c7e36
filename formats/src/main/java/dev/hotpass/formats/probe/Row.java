package dev.hotpass.formats.probe;

import static java.lang.Long.parseUnsignedLong;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpass.model.run.CallSpan;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.regex.Pattern;

/** One line of the log. docs/probe.md says what each event puts in the numbers. */
record Row(String event, CallSpan span, long context, long object, long argument, long result, String data) {
    private static final int COLUMNS = 11;
    private static final Pattern SOURCE = Pattern.compile("[0-9a-f]{16}\\.(glsl|spv)");

    // link	glLinkProgram	812	812	1554811227000	1554843100000	94371840	3	0	0
    static Row parse(String line) {
        Cells cells = new Cells(line);
        String event = cells.text();
        String function = cells.text().intern();
        int pid = Integer.parseInt(cells.text());
        int tid = Integer.parseInt(cells.text());
        long startNanos = cells.number();
        long endNanos = cells.number();
        if (startNanos < 0 || (endNanos != 0 && endNanos < startNanos)) {
            throw new IllegalArgumentException("it ends before it starts");
        }
        return new Row(
                event,
                new CallSpan(function, pid, tid, startNanos, Math.max(startNanos, endNanos), endNanos != 0),
                cells.number(),
                cells.number(),
                cells.number(),
                cells.number(),
                cells.last());
    }

    boolean isVulkan() {
        return span.function().startsWith("vk");
    }

    boolean isEnd() {
        return event.equals("end");
    }

    /** Its line up to the last tab. */
    String cellsBeforeData() {
        StringBuilder line =
                new StringBuilder(event + "\t" + span.function() + "\t" + span.pid() + "\t" + span.tid() + "\t");
        long endNanos = span.hasReturned() ? span.endNanos() : 0;
        for (long number : new long[] {span.startNanos(), endNanos, context, object, argument, result}) {
            line.append(Long.toUnsignedString(number)).append('\t');
        }
        return line.toString();
    }

    static String encoded(String data) {
        return URLEncoder.encode(data, UTF_8);
    }

    /** The name of a saved source, which can lead nowhere else. */
    String source() {
        if (!SOURCE.matcher(data).matches()) {
            throw new IllegalArgumentException("it names no saved source");
        }
        return data;
    }

    private static final class Cells {
        private final String line;
        private int start;

        Cells(String line) {
            this.line = line;
        }

        String text() {
            return line.substring(start, pass());
        }

        long number() {
            return parseUnsignedLong(line, start, pass(), 10);
        }

        String last() {
            check(line.indexOf('\t', start) < 0);
            return start == line.length() ? "" : URLDecoder.decode(line.substring(start), UTF_8);
        }

        /** Returns where the cell ended. */
        private int pass() {
            start = line.indexOf('\t', start) + 1;
            check(start > 0);
            return start - 1;
        }

        private static void check(boolean hasRightCount) {
            if (!hasRightCount) {
                throw new IllegalArgumentException("it should have " + COLUMNS + " columns");
            }
        }
    }
}
