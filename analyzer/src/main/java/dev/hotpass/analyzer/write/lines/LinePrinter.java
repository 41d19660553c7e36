package dev.hotpass.analyzer.write.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpass.analyzer.search.LineSearch;
import dev.hotpass.analyzer.search.Query;
import dev.hotpass.analyzer.text.TextPattern;
import dev.hotpass.model.Tables;
import dev.hotpass.model.listing.SampleText;
import dev.hotpass.model.text.Printable;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Prints one capture's matching lines as {@code NUMBER text}, and their context as {@code NUMBER- text}. */
public final class LinePrinter implements LineSearch.Output {
    /**
     * @param separatesGroups whether {@code --} stands between lines that are not neighbours
     * @param columns the width to cut lines to, or zero for whole lines
     */
    public record Layout(int linesBefore, int linesAfter, boolean separatesGroups, int columns, boolean usesColour) {}

    private record Line(long number, String text) {}

    private static final String MATCH_COLOUR = "\033[1;31m";
    private static final String PLAIN = "\033[0m";
    private static final int MIN_WINDOW = 8;
    private static final long IN_EARLIER_FILE = -1;

    private final Query query;
    private final Layout layout;
    private final String prefix;
    private final OutputStream out;
    private final Deque<Line> before = new ArrayDeque<>();

    /** A frame's line is spelt once, however often it is printed. */
    private final Int2ObjectOpenHashMap<byte[]> wholeLinesByFrame = new Int2ObjectOpenHashMap<>();

    private long lastPrinted;
    private long lastOffered;
    private long lastMatch = Long.MIN_VALUE;

    /**
     * @param prefix what starts every line: the file's name where there are several
     * @param followsLines whether an earlier file had matches
     */
    public LinePrinter(Query query, Layout layout, String prefix, boolean followsLines, OutputStream out) {
        this.query = query;
        this.layout = layout;
        this.prefix = Printable.of(prefix);
        this.out = out;
        this.lastPrinted = followsLines ? IN_EARLIER_FILE : 0;
    }

    @Override
    public boolean showsContext() {
        return layout.linesBefore > 0 || layout.linesAfter > 0;
    }

    @Override
    public void match(long lineNumber, Tables tables, int frame) throws IOException {
        for (Line line = before.poll(); line != null; line = before.poll()) {
            if (line.number >= lineNumber - layout.linesBefore) {
                printContext(line.number, line.text);
            }
        }
        String start = startLine(lineNumber, " ");
        byte[] rest = wholeLinesByFrame.get(frame);
        if (rest == null) {
            String text = SampleText.frame(tables, frame);
            boolean needsSpan = layout.columns > 0 || layout.usesColour;
            rest = spell(text, needsSpan ? query.spanIn(text, tables, frame) : null, start.length());
            if (layout.columns == 0) {
                wholeLinesByFrame.put(frame, rest);
            }
        }
        out.write(rest);
        lastMatch = lineNumber;
        lastOffered = lineNumber;
    }

    @Override
    public void context(long lineNumber, String line) throws IOException {
        lastOffered = lineNumber;
        if (lineNumber <= lastMatch + layout.linesAfter) {
            printContext(lineNumber, line);
            return;
        }
        before.add(new Line(lineNumber, line));
        if (before.size() > layout.linesBefore) {
            before.remove();
        }
    }

    @Override
    public boolean awaitsContext() {
        return lastOffered < lastMatch + layout.linesAfter;
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }

    private void printContext(long lineNumber, String text) throws IOException {
        out.write(spell(
                text, null, startLine(lineNumber, text.isEmpty() ? "-" : "- ").length()));
    }

    private String startLine(long lineNumber, String separator) throws IOException {
        if (layout.separatesGroups && lastPrinted != 0 && lineNumber > lastPrinted + 1) {
            out.write("--\n".getBytes(UTF_8));
        }
        lastPrinted = lineNumber;
        String start = prefix + lineNumber + separator;
        out.write(start.getBytes(UTF_8));
        return start;
    }

    /** Cuts the text to a window around the match, and colours the match. */
    private byte[] spell(String text, TextPattern.@Nullable Span match, int usedColumns) {
        int from = 0;
        int to = text.length();
        int matchStart = match == null ? 0 : match.start();
        int matchEnd = match == null ? 0 : match.end();
        int window = Math.max(MIN_WINDOW, layout.columns - usedColumns);
        if (layout.columns > 0 && to > window) {
            int centred = matchStart - Math.max(1, (window - (matchEnd - matchStart)) / 2);
            from = matchEnd < window ? 0 : Math.max(0, Math.min(centred, to - window));
            to = from + window;
            // Each ellipsis takes the place of a character.
            from += from > 0 ? 1 : 0;
            to -= to < text.length() ? 1 : 0;
        }
        matchStart = Math.max(from, Math.min(matchStart, to));
        matchEnd = Math.max(matchStart, Math.min(matchEnd, to));
        String matched = Printable.of(text.substring(matchStart, matchEnd));
        return ((from > 0 ? "…" : "")
                        + Printable.of(text.substring(from, matchStart))
                        + (layout.usesColour && !matched.isEmpty() ? MATCH_COLOUR + matched + PLAIN : matched)
                        + Printable.of(text.substring(matchEnd, to))
                        + (to < text.length() ? "…\n" : "\n"))
                .getBytes(UTF_8);
    }
}
