package dev.hotpass.model.sums;

import dev.hotpass.model.StackTable;

/** The downward links of a prefix tree, for depth-first walks. {@link StackTable#EMPTY} stands for none. */
public final class Children {
    private final int[] firsts;
    private final int[] nexts;

    /** Links the nodes that have samples in {@code totals}, in order of id. */
    public Children(StackTable tree, Amounts totals) {
        firsts = new int[tree.size()];
        nexts = new int[tree.size()];
        for (int node = tree.size() - 1; node > 0; node--) {
            if (totals.samples(node) > 0) {
                nexts[node] = firsts[tree.parent(node)];
                firsts[tree.parent(node)] = node;
            }
        }
    }

    public int first(int node) {
        return firsts[node];
    }

    public int nextSibling(int node) {
        return nexts[node];
    }
}
