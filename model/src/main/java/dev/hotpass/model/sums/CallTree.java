package dev.hotpass.model.sums;

import dev.hotpass.model.InternTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.StackTable;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A recording's stacks merged by label. The tree's "frames" are labels: those of the recording's frames, from zero up to
 * {@code firstThreadLabel}, and after them one for each thread name.
 *
 * @param self what ends at each node
 */
public record CallTree(StackTable nodes, Amounts self, int firstThreadLabel, InternTable<String> threadNames) {
    /** Threads by name at the top, and their calls below. */
    public static CallTree topDown(Recording recording, int[] labelsByFrame, int labelCount) {
        return topDown(recording, labelsByFrame, labelCount, null);
    }

    /** @param standIns for each stack, another to take in its place; null for none */
    public static CallTree topDown(
            Recording recording, int[] labelsByFrame, int labelCount, int @Nullable [] standIns) {
        SampleTable rows = recording.samples();
        StackTable stacks = recording.stacks();
        InternTable<String> names = new InternTable<>();
        int[] namesByThread = internNames(recording, names);
        StackTable nodes = new StackTable();
        int[] nodesByRow = new int[rows.size()];
        // Rows come grouped by name, so one slot a stack remembers its node under the current name.
        long[] nameAndNodeByStack = new long[stacks.size()];
        IntArrayList unseen = new IntArrayList();
        // Where no two frames share a label, distinct stacks stay distinct, and no node needs looking up.
        boolean keepsStacksApart = areDistinct(labelsByFrame);
        for (int row : rows.groupedByThread(null, namesByThread)) {
            int name = namesByThread[rows.thread(row)];
            long stamp = (name + 1L) << 32;
            int stack = standIns == null ? rows.stack(row) : standIns[rows.stack(row)];
            for (; stack != StackTable.EMPTY && nameAndNodeByStack[stack] < stamp; stack = stacks.parent(stack)) {
                unseen.add(stack);
            }
            boolean isNewName = nameAndNodeByStack[stack] < stamp;
            int node = isNewName ? StackTable.EMPTY : (int) nameAndNodeByStack[stack];
            if (isNewName) {
                unseen.add(StackTable.EMPTY);
            }
            while (!unseen.isEmpty()) {
                stack = unseen.popInt();
                int label = stack == StackTable.EMPTY ? labelCount + name : labelsByFrame[stacks.frame(stack)];
                node = keepsStacksApart ? nodes.newChild(node, label) : nodes.child(node, label);
                nameAndNodeByStack[stack] = stamp | node;
            }
            nodesByRow[row] = node;
        }
        Amounts self = new Amounts(nodes.size());
        for (int row = 0; row < rows.size(); row++) {
            self.add(nodesByRow[row], rows.count(row), rows.weight(row));
        }
        return new CallTree(nodes, self, labelCount, names);
    }

    public static CallTree byFunction(Recording recording) {
        return topDown(
                recording,
                recording.tables().functionsByFrame(),
                recording.tables().functions().size());
    }

    public boolean isThread(int label) {
        return label >= firstThreadLabel;
    }

    public String threadName(int label) {
        return threadNames.get(label - firstThreadLabel);
    }

    /** Leaves at the top, and their callers below. */
    public CallTree inverted() {
        BitSet all = new BitSet();
        all.set(0, firstThreadLabel + threadNames.size());
        return callersOf(all);
    }

    /** Each stack from its innermost wanted label up to its thread. Stacks without one are left out. */
    public CallTree callersOf(BitSet labels) {
        Amounts byStart = new Amounts(nodes.size());
        int[] starts = new int[nodes.size()];
        for (int node = 1; node < nodes.size(); node++) {
            starts[node] = labels.get(nodes.frame(node)) ? node : starts[nodes.parent(node)];
            byStart.add(starts[node], self, node);
        }
        StackTable callers = new StackTable();
        int[] newIds = new int[nodes.size()];
        for (int start = 1; start < nodes.size(); start++) {
            for (int node = start; node != StackTable.EMPTY && byStart.samples(start) > 0; node = nodes.parent(node)) {
                newIds[start] = callers.child(newIds[start], nodes.frame(node));
            }
        }
        return moved(callers, byStart, newIds);
    }

    /** Each stack from its outermost wanted label down to its leaf. Stacks without one are left out. */
    public CallTree calleesOf(BitSet labels) {
        StackTable callees = new StackTable();
        int[] newIds = new int[nodes.size()];
        for (int node = 1; node < nodes.size(); node++) {
            int parent = newIds[nodes.parent(node)];
            if (parent != StackTable.EMPTY || labels.get(nodes.frame(node))) {
                newIds[node] = callees.child(parent, nodes.frame(node));
            }
        }
        return moved(callees, self, newIds);
    }

    private CallTree moved(StackTable newNodes, Amounts amounts, int[] newIds) {
        Amounts newSelf = new Amounts(newNodes.size());
        for (int node = 1; node < nodes.size(); node++) {
            if (newIds[node] != StackTable.EMPTY) {
                newSelf.add(newIds[node], amounts, node);
            }
        }
        return new CallTree(newNodes, newSelf, firstThreadLabel, threadNames);
    }

    private static boolean areDistinct(int[] labels) {
        BitSet seen = new BitSet();
        for (int label : labels) {
            seen.set(label);
        }
        return seen.cardinality() == labels.length;
    }

    private static int[] internNames(Recording recording, InternTable<String> names) {
        int[] namesByThread = new int[recording.tables().threads().size()];
        for (int thread = 0; thread < namesByThread.length; thread++) {
            namesByThread[thread] =
                    names.intern(recording.tables().threads().get(thread).name());
        }
        return namesByThread;
    }
}
