package dev.hotpass.analyzer.write.view;

import dev.hotpass.analyzer.report.Top;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.document.Table;
import dev.hotpass.model.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The {@code top} report. */
public final class TopView {
    private TopView() {}

    public static Document of(Top top, int limit) {
        Document document = Cells.about(top.event(), top.total());
        Table table = Cells.selfAndTotalColumns(top.event());
        switch (top.grouping()) {
            case FUNCTION -> table.names("library", "function");
            case LIBRARY -> table.names("library", "path");
            case THREAD -> table.names("pid/tid", "thread");
            case LINE -> table.names("line", "function");
        }
        List<Fields> rows = new ArrayList<>();
        for (Top.Row row : Cells.first(limit, top.rows())) {
            String[] names = switch (top.grouping()) {
                case FUNCTION -> new String[] {Cells.fileName(row.library()), row.name()};
                case LIBRARY -> new String[] {row.name(), row.library()};
                case THREAD -> new String[] {row.detail(), row.name()};
                case LINE -> new String[] {row.name(), row.detail()};
            };
            table.row(Cells.selfAndTotal(row.self(), row.total(), top.total(), top.event(), names));
            rows.add(Cells.selfAndTotalFields(row.name(), row.library(), row.self(), row.total())
                    .with("detail", row.detail()));
        }
        document.paragraph(Numbers.amountOfEvent(top.total(), top.event()) + ".")
                .table("", table);
        Cells.noteCut(document, limit, top.rows(), "row");
        document.data()
                .with("by", top.grouping().name().toLowerCase(Locale.ROOT))
                .with("rows", rows);
        return document.csv(
                rows, "name", "library", "self_samples", "self_weight", "total_samples", "total_weight", "detail");
    }
}
