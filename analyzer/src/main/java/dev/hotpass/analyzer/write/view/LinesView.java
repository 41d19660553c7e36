package dev.hotpass.analyzer.write.view;

import dev.hotpass.analyzer.search.LineSearch;
import dev.hotpass.analyzer.search.Query;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.document.Table;
import dev.hotpass.model.Function;
import dev.hotpass.model.Tables;
import dev.hotpass.model.listing.SampleText;
import java.util.ArrayList;
import java.util.List;

/** Collects matching lines for the formats that cannot be streamed. */
public final class LinesView implements LineSearch.Output {
    private final Table table = new Table().names("file").numbers("line").names("text");
    private final List<Fields> rows = new ArrayList<>();
    private String fileName = "";

    public LinesView forFile(String name) {
        fileName = name;
        return this;
    }

    @Override
    public boolean showsLibraries() {
        return true;
    }

    @Override
    public void match(long lineNumber, Tables tables, int frame) {
        String text = SampleText.frame(tables, frame);
        Function function = tables.functionOf(frame);
        table.row(fileName, Long.toString(lineNumber), text);
        rows.add(new Fields()
                .with("file", fileName)
                .with("line", lineNumber)
                .with("text", text)
                .with("name", function.name())
                .with("library", tables.libraryOf(function).path()));
    }

    public Document document(Query query, LineSearch.Totals totals) {
        Document document =
                Cells.about(totals.event(), totals.searched()).table("Lines Matching " + query.text(), table);
        document.data()
                .with("query", query.text())
                .withAmount("matching_", totals.matching())
                .with("line_count", totals.lineCount())
                .with("lines", rows);
        return document.csv(rows, "file", "line", "text", "name", "library");
    }
}
