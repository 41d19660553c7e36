package dev.hotpass.formats.perfscript;

import dev.hotpass.formats.input.Block;
import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.model.SampleTable;
import java.io.IOException;
import java.io.InputStream;

/** What the first lines of a text say about it. */
public enum TextHead {
    /** Sample headers with a timestamp. */
    TIMED_HEADERS,
    /** Sample headers with an event and no timestamp. */
    UNTIMED_HEADERS,
    /** Frames below lines that have neither. */
    BARE_HEADERS,
    /** Frames, and nothing that could be a header. */
    FRAMES_ONLY,
    /** One long line with carriage returns inside it. */
    CARRIAGE_RETURNS,
    /** No sign of {@code perf script}. */
    OTHER;

    /** perf's own preamble runs to some hundreds of kilobytes on a large machine. */
    public static final int MAX_PREAMBLE_BYTES = 4 << 20;

    /** More lines of one shape than a title or a log is likely to hold. */
    private static final int CONVINCING_LINES = 20;

    /** Looks no further than it must, so that a slow pipe is recognized at once. */
    public static TextHead of(CaptureInput input) throws IOException {
        InputStream stream = input.stream();
        stream.mark(MAX_PREAMBLE_BYTES * 2);
        try {
            return scan(stream);
        } finally {
            stream.reset();
            stream.mark(0);
        }
    }

    private static TextHead scan(InputStream stream) throws IOException {
        Block head = new Block();
        HeaderLine header = new HeaderLine();
        int untimedHeaders = 0;
        int bareHeaders = 0;
        int frames = 0;
        int foldedLines = 0;
        boolean followsText = false;
        boolean hasMore = true;
        for (int at = 0; at < head.length() || hasMore; ) {
            int end = head.lineEnd(at);
            if (end == head.length() && hasMore) {
                hasMore = head.length() < MAX_PREAMBLE_BYTES
                        && head.readFrom(stream, Math.max(1 << 13, head.length() / 2));
                continue;
            }
            byte first = head.bytes()[at];
            boolean isHeader = at < end && SampleBoundary.parseHeader(header, head, at, end, UNTIMED_HEADERS);
            if (at == 0 && end == head.length() && head.text(0, end).strip().indexOf('\r') >= 0) {
                return CARRIAGE_RETURNS;
            } else if (isHeader && header.timeNanos != SampleTable.NO_TIME) {
                return TIMED_HEADERS;
            } else if (isHeader && (header.restStart == header.end() || header.hasFrame() || header.period >= 0)) {
                // A title may end in a number and a word with a colon; only frames, or many such lines, settle it.
                untimedHeaders++;
            } else if (first == '\t' && FrameLine.parse(head, at, end) != null) {
                frames++;
                bareHeaders += followsText ? 1 : 0;
            } else if (first != '#' && isFolded(head, at, end)) {
                foldedLines++;
            }
            if (untimedHeaders >= (frames > 0 ? 1 : CONVINCING_LINES)) {
                return UNTIMED_HEADERS;
            } else if (bareHeaders >= 3 || (frames == 0 && foldedLines >= CONVINCING_LINES)) {
                break;
            }
            followsText = at < end && first != '#' && !Block.isBlank(first);
            at = end + 1;
        }
        if (untimedHeaders > foldedLines) {
            return UNTIMED_HEADERS;
        }
        return bareHeaders > 0 ? BARE_HEADERS : frames > 0 ? FRAMES_ONLY : OTHER;
    }

    private static boolean isFolded(Block head, int from, int to) {
        String line = head.text(from, head.trimEnd(from, to));
        return line.indexOf(';') > 0 && Character.isDigit(line.charAt(line.length() - 1));
    }
}
