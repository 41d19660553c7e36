package dev.hotpass.analyzer.write.view;

import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.document.Table;
import dev.hotpass.formats.symbols.SymbolizedAddresses;
import java.util.ArrayList;
import java.util.List;

/** The {@code symbolize} report. */
public final class SourceView {
    private static final String UNKNOWN = "??";

    private SourceView() {}

    public static Document of(SymbolizedAddresses result) {
        Table table = new Table().text("address").names("line", "function");
        List<Fields> rows = new ArrayList<>();
        for (SymbolizedAddresses.Row row : result.rows()) {
            String address = "0x" + Long.toHexString(row.address());
            table.row(
                    row.depth() == 0 ? address : "  inlined in",
                    row.file().isEmpty() ? UNKNOWN : row.file() + ":" + row.line(),
                    row.function().isEmpty() ? UNKNOWN : row.function());
            rows.add(new Fields()
                    .with("address", address)
                    .with("depth", row.depth())
                    .with("function", row.function())
                    .with("file", row.file())
                    .with("line", row.line()));
        }
        Document document = new Document().table("", table);
        document.data().with("build_id", result.buildId()).with("frames", rows);
        return document.csv(rows, "address", "depth", "function", "file", "line");
    }
}
