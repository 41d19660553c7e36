package dev.hotpass.analyzer.write.document;

import dev.hotpass.model.text.Printable;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/** A document as aligned text. */
final class PlainText {
    private static final String GAP = "  ";

    /** One long name must not push every other row's later columns out of sight. */
    private static final int MAX_PADDED_WIDTH = 60;

    /** The last column usually holds the name, without which a row says nothing. */
    private static final int MIN_LAST_WIDTH = 24;

    private PlainText() {}

    static void write(Document document, int columns, Writer out) throws IOException {
        String separator = "";
        for (Document.Part part : document.parts()) {
            out.write(separator);
            separator = "\n";
            if (!part.text().isEmpty()) {
                out.write(Printable.of(part.text()) + "\n");
            }
            for (String line : part.verbatimLines()) {
                out.write(GAP + Printable.of(line) + "\n");
            }
            if (part.table() != null) {
                writeTable(part.table(), columns, out);
            }
        }
    }

    private static void writeTable(Table table, int columns, Writer out) throws IOException {
        List<List<String>> rows = new ArrayList<>();
        List<String> titles = new ArrayList<>();
        for (Table.Column column : table.columns()) {
            titles.add(column.title());
        }
        if (!String.join("", titles).isEmpty()) {
            rows.add(titles);
        }
        rows.addAll(table.rows());
        int[] widths = new int[titles.size()];
        for (List<String> row : rows) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(
                        widths[i], Math.min(MAX_PADDED_WIDTH, row.get(i).length()));
            }
        }
        int maxLength = columns > 1 ? maxLength(widths, columns) : Integer.MAX_VALUE;
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < widths.length; i++) {
                String cell = Printable.of(row.get(i));
                String padding = " ".repeat(Math.max(0, widths[i] - cell.length()));
                boolean isNumber = table.columns().get(i).kind() == Table.Kind.NUMBER;
                line.append(isNumber ? padding : cell)
                        .append(isNumber ? cell : padding)
                        .append(GAP);
            }
            String text = line.toString().stripTrailing();
            out.write(text.length() > maxLength ? text.substring(0, maxLength - 1) + "…" : text);
            out.write('\n');
        }
    }

    /** As few whole lines of the terminal as leave the last column readable. */
    private static int maxLength(int[] widths, int columns) {
        int needed = 0;
        for (int i = 0; i < widths.length; i++) {
            needed += i + 1 < widths.length ? widths[i] + GAP.length() : Math.min(widths[i], MIN_LAST_WIDTH);
        }
        return Math.max(1, (needed + columns - 1) / columns) * columns;
    }
}
