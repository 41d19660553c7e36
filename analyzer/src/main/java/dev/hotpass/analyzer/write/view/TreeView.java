package dev.hotpass.analyzer.write.view;

import com.google.common.collect.Lists;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.report.Tree;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.document.Table;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.names.SymbolName;
import java.util.List;

/** The {@code tree} report. */
public final class TreeView {
    /** Deeper rows show their depth as a number, so that output grows with the rows and not with their square. */
    private static final int MAX_INDENT = 120;

    private TreeView() {}

    public static Document of(Tree tree) {
        Event event = tree.event();
        Table table = Cells.amountColumns(new Table(), "total", event)
                .numbers("self " + Numbers.unitName(event))
                .names("call");
        // A whole tree has millions of rows, so each is made when it is written.
        table.withRows(Lists.transform(tree.rows(), row -> cellsOf(row, tree)));
        List<Fields> rows = Lists.transform(tree.rows(), TreeView::fieldsOf);
        Document document = Cells.about(event, tree.total());
        document.paragraph(Numbers.amountOfEvent(tree.total(), event) + ".").table("", table);
        if (tree.prunedCount() > 0) {
            document.paragraph("Branches left out: " + Numbers.grouped(tree.prunedCount())
                    + ". --min-share 0 and a greater --depth show more.");
        }
        document.data().with("rows", rows).with("pruned_branches", tree.prunedCount());
        return document.csv(
                rows, "depth", "name", "library", "self_samples", "self_weight", "total_samples", "total_weight");
    }

    private static List<String> cellsOf(Tree.Row row, Tree tree) {
        List<String> cells = Cells.of(row.total(), tree.total(), tree.event());
        cells.add(Numbers.weight(row.self().weight(), tree.event().unit()));
        String indent = " ".repeat(Math.min(row.depth(), MAX_INDENT))
                + (row.depth() > MAX_INDENT ? "[" + row.depth() + "] " : "");
        cells.add(indent + SymbolName.label(row.name()));
        return cells;
    }

    private static Fields fieldsOf(Tree.Row row) {
        return new Fields()
                .with("depth", row.depth())
                .withAll(Cells.selfAndTotalFields(row.name(), row.library(), row.self(), row.total()));
    }
}
