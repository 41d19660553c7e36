package dev.hotpass.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpass.analyzer.Captures;
import dev.hotpass.analyzer.search.LineSearch;
import dev.hotpass.analyzer.search.Query;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.lines.LinePrinter;
import dev.hotpass.analyzer.write.view.LinesView;
import dev.hotpass.model.text.Printable;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Sends the lines that a search finds to one of grep's outputs. */
final class LineGrep {
    private final Query query;
    private final long maxLines;
    private final Captures captures;
    private LineSearch.Totals totals = LineSearch.Totals.NONE;
    private boolean hasHeading;

    LineGrep(Query query, long maxLines, Captures captures) {
        this.query = query;
        this.maxLines = maxLines;
        this.captures = captures;
    }

    LineSearch.Totals totals() {
        return totals;
    }

    /** Lets no failure to write pass for one to read. */
    private static final class Destination extends FilterOutputStream {
        private final String name;

        Destination(OutputStream out, String name) {
            super(out);
            this.name = name;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            try {
                out.write(bytes, offset, length);
            } catch (IOException e) {
                throw new OutputException(name, e);
            }
        }

        @Override
        public void flush() {
            try {
                out.flush();
            } catch (IOException e) {
                throw new OutputException(name, e);
            }
        }
    }

    void print(LinePrinter.Layout layout, OutputStream stream, String streamName) {
        OutputStream out = new Destination(stream, streamName);
        totals = captures.searchLines(query, maxLines, (fileName, followsMatches) -> {
            if (!hasHeading) {
                out.write(("Lines Matching " + Printable.of(query.text()) + "\n").getBytes(UTF_8));
                hasHeading = true;
            }
            return new LinePrinter(
                    query, layout, captures.files().size() > 1 ? fileName + ":" : "", followsMatches, out);
        });
    }

    /** Prints one number for all the files, which are merged here as everywhere. */
    void count(OutputStream out) throws IOException {
        totals = captures.searchLines(query, maxLines, (fileName, followsMatches) -> LineSearch.Output.NOWHERE);
        out.write((totals.lineCount() + "\n").getBytes(UTF_8));
    }

    Document collect() {
        LinesView view = new LinesView();
        totals = captures.searchLines(query, maxLines, (fileName, followsMatches) -> view.forFile(fileName));
        return view.document(query, totals);
    }
}
