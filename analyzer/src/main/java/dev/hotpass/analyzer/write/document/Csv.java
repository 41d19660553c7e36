package dev.hotpass.analyzer.write.document;

import dev.hotpass.model.text.Printable;
import java.io.IOException;
import java.io.Writer;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** A document's main table as CSV. */
final class Csv {
    private Csv() {}

    static void write(Document document, Writer out) throws IOException {
        CSVPrinter csv = new CSVPrinter(
                out, CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get());
        csv.printRecord(document.csvColumns());
        for (Fields row : document.csvRows()) {
            for (String column : document.csvColumns()) {
                Object value = row.values().get(column);
                csv.print(value instanceof String text ? inert(text) : value == null ? "" : value);
            }
            csv.println();
        }
    }

    /** A spreadsheet would run a cell that starts like a formula. */
    private static String inert(String text) {
        return (!text.isEmpty() && "=+-@\t".indexOf(text.charAt(0)) >= 0 ? "'" : "") + Printable.of(text);
    }
}
