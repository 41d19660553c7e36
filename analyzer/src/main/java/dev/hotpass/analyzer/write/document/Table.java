package dev.hotpass.analyzer.write.document;

import com.google.common.collect.Lists;
import dev.hotpass.model.text.Privacy;
import java.util.ArrayList;
import java.util.List;

/** Rows of text for people to read. */
public final class Table {
    /** How a column is set. */
    public enum Kind {
        NUMBER,
        TEXT,
        /** Text from a capture. */
        NAME
    }

    record Column(String title, Kind kind) {}

    private final List<Column> columns = new ArrayList<>();
    private List<List<String>> rows = new ArrayList<>();

    public Table numbers(String... titles) {
        return columns(Kind.NUMBER, titles);
    }

    public Table text(String... titles) {
        return columns(Kind.TEXT, titles);
    }

    public Table names(String... titles) {
        return columns(Kind.NAME, titles);
    }

    public Table row(String... cells) {
        return row(List.of(cells));
    }

    public Table row(List<String> cells) {
        if (cells.size() != columns.size()) {
            throw new IllegalArgumentException(cells.size() + " cells for " + columns.size() + " columns");
        }
        rows.add(cells);
        return this;
    }

    /** Takes all the rows at once, uncopied, so that a long table can be a view that makes each row on demand. */
    public Table withRows(List<List<String>> allRows) {
        rows = allRows;
        return this;
    }

    public boolean isEmpty() {
        return rows.isEmpty();
    }

    Table shownBy(Privacy privacy) {
        Table shown = new Table().withRows(Lists.transform(rows, row -> Lists.transform(row, privacy::of)));
        shown.columns.addAll(columns);
        return shown;
    }

    List<Column> columns() {
        return columns;
    }

    List<List<String>> rows() {
        return rows;
    }

    private Table columns(Kind kind, String... titles) {
        for (String title : titles) {
            columns.add(new Column(title, kind));
        }
        return this;
    }
}
