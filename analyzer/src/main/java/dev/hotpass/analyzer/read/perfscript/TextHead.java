package dev.hotpass.analyzer.read.perfscript;

import dev.hotpass.analyzer.model.SampleTable;
import dev.hotpass.analyzer.read.Block;
import dev.hotpass.analyzer.read.CaptureInput;
import java.io.IOException;
import java.io.InputStream;

/** What the first lines of a text say about it. */
public enum TextHead {
    /** Sample headers with a timestamp or an event. */
    SAMPLES,
    /** Frames below lines that have neither. */
    BARE_HEADERS,
    /** Frames, and nothing that could be a header. */
    FRAMES_ONLY,
    /** No sign of {@code perf script}. */
    OTHER;

    /** perf's own preamble runs to some hundreds of kilobytes on a large machine. */
    public static final int MAX_PREAMBLE_BYTES = 4 << 20;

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
            // A log line may end in a number and a word with a colon; only a timestamp or a frame settles it.
            if (at < end
                    && SampleBoundary.parseHeader(header, head, at, end, false)
                    && (header.timeNanos != SampleTable.NO_TIME
                            || header.restStart == header.end()
                            || header.frameStart() < header.end()
                            || header.period >= 0)) {
                return SAMPLES;
            } else if (first == '\t' && FrameLine.parse(head, at, end) != null) {
                frames++;
                bareHeaders += followsText ? 1 : 0;
            } else if (first != '#' && isFolded(head, at, end)) {
                foldedLines++;
            }
            if (bareHeaders >= 3 || (frames == 0 && foldedLines >= 20)) {
                break;
            }
            followsText = at < end && first != '#' && !Block.isBlank(first);
            at = end + 1;
        }
        return bareHeaders > 0 ? BARE_HEADERS : frames > 0 ? FRAMES_ONLY : OTHER;
    }

    private static boolean isFolded(Block head, int from, int to) {
        String line = head.text(from, head.trimEnd(from, to));
        return line.indexOf(';') > 0 && Character.isDigit(line.charAt(line.length() - 1));
    }
}
