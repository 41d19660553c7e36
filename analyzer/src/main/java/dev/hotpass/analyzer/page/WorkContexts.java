package dev.hotpass.analyzer.page;

import dev.hotpass.analysis.passes.OtherWork;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * Gives each sample outside passes the context of its row of other work, which the page then ranks and selects as it does a pass.
 * The rows are known only after the last capture, so until then such a sample has a negative stand-in.
 */
final class WorkContexts {
    private final Long2IntOpenHashMap standIns = new Long2IntOpenHashMap();
    private final LongArrayList contextsAndNodes = new LongArrayList();

    /** @param node zero for a sample that is in a pass, or in no compile */
    int contextOf(int context, int node) {
        return node == 0
                ? context
                : standIns.computeIfAbsent(((long) context << Integer.SIZE) | node, (long key) -> {
                    contextsAndNodes.add(key);
                    return -contextsAndNodes.size();
                });
    }

    void resolve(IntList contexts, OtherWork.Cut cut, PageTables tables) {
        int[] resolved = contextsAndNodes
                .longStream()
                .mapToInt(key -> tables.workContextId(
                        (int) (key >>> Integer.SIZE), cut.rows().get(cut.rowOf((int) key))))
                .toArray();
        contexts.replaceAll((int context) -> context < 0 ? resolved[-context - 1] : context);
    }
}
