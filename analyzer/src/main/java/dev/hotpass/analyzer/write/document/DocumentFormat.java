package dev.hotpass.analyzer.write.document;

import java.io.IOException;
import java.io.Writer;

/** The spellings of a report. */
public enum DocumentFormat {
    TABLE,
    JSON,
    CSV,
    MARKDOWN;

    /** @param columns the width of the terminal that shows a table, or zero to cut nothing */
    public void write(Document document, int columns, Writer out) throws IOException {
        switch (this) {
            case TABLE -> PlainText.write(document, columns, out);
            case JSON -> Json.write(document.data(), out);
            case CSV -> Csv.write(document, out);
            case MARKDOWN -> Markdown.write(document, out);
        }
    }

    /** Whether people read it, so that a long table is cut to its top rows unless they ask for more. */
    public boolean isForPeople() {
        return this == TABLE || this == MARKDOWN;
    }
}
