package dev.hotpass.analyzer.page;

import com.google.protobuf.CodedOutputStream;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.StackTable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.IntToLongFunction;

/**
 * Writes the stacks and samples as columns of base-128 numbers, which capture.js reads in the same order. Stacks are
 * renumbered in preorder, so that the page finds a subtree as a range.
 */
final class PageColumns {
    private final PageTables tables;
    private final CodedOutputStream out;
    private final int[] nodesByStack;

    private PageColumns(PageTables tables, OutputStream out) {
        this.tables = tables;
        this.out = CodedOutputStream.newInstance(out, 1 << 16);
        nodesByStack = tables.stacks.preorderPlaces();
    }

    static void write(PageTables tables, List<PageRows> rowsBySeries, OutputStream out) throws IOException {
        PageColumns columns = new PageColumns(tables, out);
        columns.writeNodes();
        for (PageRows rows : rowsBySeries) {
            columns.writeRows(rows);
        }
        columns.out.flush();
    }

    private void writeNodes() throws IOException {
        StackTable stacks = tables.stacks;
        int[] stacksByNode = new int[stacks.size()];
        int[] depths = new int[stacks.size()];
        for (int stack = 1; stack < stacks.size(); stack++) {
            stacksByNode[nodesByStack[stack]] = stack;
            depths[nodesByStack[stack]] = depths[nodesByStack[stacks.parent(stack)]] + 1;
        }
        writeColumn(stacks.size(), node -> node == 0 ? 0 : depths[node - 1] + 1L - depths[node]);
        writeColumn(stacks.size(), node -> node == 0 ? 0 : stacks.frame(stacksByNode[node]) + 1L);
        writeColumn(stacks.size(), node -> tables.contextsByStack.getInt(stacksByNode[node]));
    }

    private void writeRows(PageRows held) throws IOException {
        SampleTable rows = held.samples;
        int[] order = rows.rowsByTime();
        writeColumn(
                order.length,
                i -> rows.isTimeline() ? rows.timeNanos(order[i]) - (i == 0 ? 0 : rows.timeNanos(order[i - 1])) : 0);
        writeColumn(order.length, i -> nodesByStack[rows.stack(order[i])]);
        writeColumn(order.length, i -> held.contexts.getInt(order[i]));
        writeColumn(order.length, i -> rows.thread(order[i]));
        writeColumn(order.length, i -> rows.weight(order[i]));
        writeColumn(order.length, i -> rows.count(order[i]));
        if (!held.waiting.isEmpty()) {
            writeColumn(order.length, i -> held.waiting.get(order[i]) ? 1 : 0);
        }
    }

    private void writeColumn(int length, IntToLongFunction values) throws IOException {
        for (int i = 0; i < length; i++) {
            out.writeUInt64NoTag(values.applyAsLong(i));
        }
    }
}
