package dev.hotpass.analyzer.report;

import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.model.Function;
import dev.hotpass.model.Recording;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import dev.hotpass.model.sums.Amounts;
import dev.hotpass.model.sums.CallTree;
import dev.hotpass.model.sums.Children;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * A call tree as rows in depth-first order, heaviest first among siblings.
 *
 * @param prunedCount branches left out for being too light or too deep
 */
public record Tree(Event event, Amount total, List<Row> rows, int prunedCount) {
    /** @param library empty for a thread */
    public record Row(int depth, String name, String library, Amount self, Amount total) {}

    /** @param minShare of the weight in the tree */
    public static Tree of(Recording recording, CallTree tree, double minShare, int maxDepth) {
        Amounts totals = tree.self().summedUp(tree.nodes());
        Children children = new Children(tree.nodes(), totals);
        double minWeight = minShare * (double) totals.weight(StackTable.EMPTY);
        record Pending(int node, Row row) {}
        Deque<Pending> pending = new ArrayDeque<>();
        pending.push(new Pending(StackTable.EMPTY, new Row(-1, "", "", Amount.ZERO, Amount.ZERO)));
        List<Row> rows = new ArrayList<>();
        int prunedCount = 0;
        while (!pending.isEmpty()) {
            Pending parent = pending.pop();
            rows.add(parent.row);
            List<Pending> kept = new ArrayList<>();
            for (int node = children.first(parent.node); node != StackTable.EMPTY; node = children.nextSibling(node)) {
                if ((double) totals.weight(node) >= minWeight && parent.row.depth + 1 < maxDepth) {
                    kept.add(new Pending(node, rowOf(recording.tables(), tree, node, parent.row.depth + 1, totals)));
                } else {
                    prunedCount++;
                }
            }
            kept.sort((a, b) -> compare(b.row, a.row));
            kept.forEach(pending::push);
        }
        return new Tree(recording.event(), recording.total(), List.copyOf(rows.subList(1, rows.size())), prunedCount);
    }

    private static int compare(Row a, Row b) {
        int byWeight = Long.compare(b.total.weight(), a.total.weight());
        return byWeight != 0
                ? byWeight
                : a.name.equals(b.name) ? a.library.compareTo(b.library) : a.name.compareTo(b.name);
    }

    private static Row rowOf(Tables tables, CallTree tree, int node, int depth, Amounts totals) {
        int label = tree.nodes().frame(node);
        if (tree.isThread(label)) {
            return new Row(depth, tree.threadName(label), "", tree.self().get(node), totals.get(node));
        }
        Function function = tables.functions().get(label);
        return new Row(
                depth,
                function.name(),
                tables.libraryOf(function).path(),
                tree.self().get(node),
                totals.get(node));
    }
}
