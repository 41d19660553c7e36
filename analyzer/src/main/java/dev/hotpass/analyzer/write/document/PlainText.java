package dev.hotpass.analyzer.write.document;

import dev.hotpass.analyzer.text.Printable;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/** A document as aligned text. */
final class PlainText {
    private static final String GAP = "  ";

    /** One long name must not push every other row's later columns out of sight. */
    private static final int MAX_PADDED_WIDTH = 60;

    private PlainText() {}

    static void write(Document document, int columns, Writer out) throws IOException {
        String separator = "";
        for (Document.Part part : document.parts()) {
            out.write(separator);
            separator = "\n";
            if (!part.text().isEmpty()) {
                out.write(Printable.of(part.text()) + "\n");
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
            out.write(columns > 1 && text.length() > columns ? text.substring(0, columns - 1) + "…" : text);
            out.write('\n');
        }
    }
}
