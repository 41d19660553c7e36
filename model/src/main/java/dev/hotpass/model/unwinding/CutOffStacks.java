package dev.hotpass.model.unwinding;

import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import java.util.BitSet;

/**
 * Finds the samples whose unwinding stopped before the thread's first function. Where a thread has stacks that reach
 * a known {@linkplain ThreadEntries entry}, all its others are cut off. Where it has none, as in a stripped process,
 * a stack is cut off if its outermost function has a caller in some other stack.
 */
public final class CutOffStacks {
    private CutOffStacks() {}

    /** The rows of the recording's sample table that are cut off. */
    public static BitSet rowsOf(Recording recording) {
        Tables tables = recording.tables();
        StackTable stacks = recording.stacks();
        SampleTable rows = recording.samples();
        int[] functionsByFrame = tables.functionsByFrame();
        BitSet entries = new BitSet();
        for (int function = 0; function < tables.functions().size(); function++) {
            entries.set(
                    function,
                    ThreadEntries.isEntry(tables.functions().get(function).name()));
        }
        BitSet whole = recording.stacksHolding(entries);
        BitSet called = new BitSet();
        int[] rootFunctions = new int[stacks.size()];
        for (int stack = 1; stack < stacks.size(); stack++) {
            int function = functionsByFrame[stacks.frame(stack)];
            int parent = stacks.parent(stack);
            rootFunctions[stack] = parent == StackTable.EMPTY ? function : rootFunctions[parent];
            if (function != rootFunctions[stack]) {
                called.set(function);
            }
        }
        BitSet threadsWithEntry = new BitSet();
        for (int row = 0; row < rows.size() && !called.isEmpty(); row++) {
            if (whole.get(rows.stack(row))) {
                threadsWithEntry.set(rows.thread(row));
            }
        }
        BitSet cutOff = new BitSet();
        for (int row = 0; row < rows.size(); row++) {
            int stack = rows.stack(row);
            if (!whole.get(stack)
                    && (threadsWithEntry.get(rows.thread(row))
                            || (stack != StackTable.EMPTY && called.get(rootFunctions[stack])))) {
                cutOff.set(row);
            }
        }
        return cutOff;
    }

    public static long sampleCount(Recording recording, BitSet rows) {
        long count = 0;
        for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
            count += recording.samples().count(row);
        }
        return count;
    }

    /** Whether any stack has a caller; a recording made without {@code -g} has none. */
    public static boolean hasCallGraphs(Recording recording) {
        for (int stack = 1; stack < recording.stacks().size(); stack++) {
            if (recording.stacks().parent(stack) != StackTable.EMPTY) {
                return true;
            }
        }
        return false;
    }
}
