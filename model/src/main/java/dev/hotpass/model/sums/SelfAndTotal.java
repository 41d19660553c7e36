package dev.hotpass.model.sums;

import dev.hotpass.model.StackTable;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * Samples by some key of a frame, such as its function or its pass. A sample counts towards the self amount of its
 * innermost key, and once towards the total of every key on its stack, however often that recurs.
 */
public record SelfAndTotal(Amounts self, Amounts total) {
    /** For a frame that has no key. */
    public static final int NO_KEY = -1;

    public static SelfAndTotal of(StackTable stacks, Amounts byStack, int[] keysByFrame, int keyCount) {
        Amounts below = byStack.summedUp(stacks);
        Children children = new Children(stacks, below);
        SelfAndTotal result = new SelfAndTotal(byStack.emptyOfSize(keyCount), byStack.emptyOfSize(keyCount));
        int[] timesOnPath = new int[keyCount];
        IntArrayList path = new IntArrayList();
        int node = children.first(StackTable.EMPTY);
        while (node != StackTable.EMPTY) {
            int key = keysByFrame[stacks.frame(node)];
            if (key != NO_KEY) {
                path.add(key);
                if (timesOnPath[key]++ == 0) {
                    result.total.add(key, below, node);
                }
            }
            if (!path.isEmpty()) {
                result.self.add(path.topInt(), byStack, node);
            }
            int next = children.first(node);
            for (; next == StackTable.EMPTY && node != StackTable.EMPTY; node = stacks.parent(node)) {
                if (keysByFrame[stacks.frame(node)] != NO_KEY) {
                    timesOnPath[path.popInt()]--;
                }
                next = children.nextSibling(node);
            }
            node = next;
        }
        return result;
    }
}
