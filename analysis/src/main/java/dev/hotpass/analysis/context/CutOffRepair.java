package dev.hotpass.analysis.context;

import dev.hotpass.analysis.samples.SampleOrder;
import dev.hotpass.analyzer.compile.Phase;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.model.Recording;
import dev.hotpass.model.StackTable;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Restores the context of cut-off stacks, where two kinds of evidence leave no doubt: what the whole samples just
 * before and after have in common, and where in whole stacks the outermost remaining function always runs.
 */
public final class CutOffRepair {
    /** Between neighbours further apart than this, the compiler may well have been elsewhere and come back. */
    public static final int MAX_RUN_BETWEEN_NEIGHBOURS = 8;

    private static final int NEVER_SEEN = -1;

    private final Recording recording;
    private final StackContexts stackContexts;
    private final Contexts contexts;
    private final SampleOrder order;
    private final BitSet cutOffRows;
    private final int[] functionsByFrame;

    /** What all the whole stacks through each function share at that point. */
    private final int[] usualContexts;

    private final BitSet functionsSeenInCompiles = new BitSet();
    private final BitSet kernelLibraries = new BitSet();

    CutOffRepair(Recording recording, StackContexts stackContexts, SampleOrder order, BitSet cutOffRows) {
        this.recording = recording;
        this.stackContexts = stackContexts;
        this.contexts = stackContexts.contexts();
        this.order = order;
        this.cutOffRows = cutOffRows;
        functionsByFrame = recording.tables().functionsByFrame();
        usualContexts = new int[recording.tables().functions().size()];
        for (int id = 0; id < recording.tables().libraries().size(); id++) {
            kernelLibraries.set(id, recording.tables().libraries().get(id).kind() == Library.Kind.KERNEL);
        }
        learnFromWholeStacks();
    }

    /** Updates the contexts of the cut-off rows, and which of them load a cached binary. */
    void apply(int[] contextsByRow, BitSet cacheLoadRows) {
        boolean takesEdges = comeWithCompiles(contextsByRow);
        for (int start = 0; start < order.size(); start++) {
            int end = start;
            while (end < order.size() && cutOffRows.get(order.row(end)) && (end == start || adjoins(end))) {
                end++;
            }
            if (end > start) {
                repairRun(start, end, contextsByRow, takesEdges);
                repairCacheLoads(start, end, contextsByRow, cacheLoadRows);
                start = end - 1;
            }
        }
        repairByLeaves(contextsByRow, cacheLoadRows);
    }

    /** Among short compiles the neighbours are seldom both compiles. The whole stacks that end where a cut-off one does show whose it is. */
    private void repairByLeaves(int[] contextsByRow, BitSet cacheLoadRows) {
        int[] surplusesByLeaf = new int[usualContexts.length];
        for (int row = cutOffRows.nextClearBit(0); row < contextsByRow.length; row = cutOffRows.nextClearBit(row + 1)) {
            int leaf = leafOf(row);
            // Three in four must be compiles.
            surplusesByLeaf[Math.max(0, leaf)] += leaf < 0 ? 0 : contextsByRow[row] == Contexts.NONE ? -3 : 1;
        }
        for (int index = 0; index < order.size(); index++) {
            int row = order.row(index);
            if (cutOffRows.get(row)
                    && contextsByRow[row] == Contexts.NONE
                    && !cacheLoadRows.get(row)
                    && leafOf(row) >= 0
                    && surplusesByLeaf[leafOf(row)] > 0
                    && !showsOtherWork(row)) {
                int compile = nearestCompile(index, contextsByRow);
                contextsByRow[row] = compile == Contexts.NONE
                        ? compile
                        : contexts.inPhase(
                                contexts.askedBy(Contexts.ABSENT),
                                new Phase(contexts.outermostCompiler(compile), Phase.OTHER));
            }
        }
    }

    private int nearestCompile(int index, int[] contextsByRow) {
        for (int step = 1; step <= 2 * MAX_RUN_BETWEEN_NEIGHBOURS; step++) {
            int other = index + (step % 2 == 0 ? step / 2 : -(step + 1) / 2);
            if (other >= 0
                    && other < order.size()
                    && order.thread(other) == order.thread(index)
                    && !cutOffRows.get(order.row(other))
                    && contextsByRow[order.row(other)] != Contexts.NONE) {
                return contextsByRow[order.row(other)];
            }
        }
        return Contexts.NONE;
    }

    /** The innermost function outside the kernel; negative if there is none. */
    private int leafOf(int row) {
        int node = recording.samples().stack(row);
        while (node != StackTable.EMPTY
                && kernelLibraries.get(recording
                        .tables()
                        .functionOf(recording.stacks().frame(node))
                        .library())) {
            node = recording.stacks().parent(node);
        }
        return node == StackTable.EMPTY
                ? -1
                : functionsByFrame[recording.stacks().frame(node)];
    }

    private void learnFromWholeStacks() {
        Arrays.fill(usualContexts, NEVER_SEEN);
        StackTable stacks = recording.stacks();
        boolean[] isOnWholeStack = new boolean[stacks.size()];
        for (int row = cutOffRows.nextClearBit(0);
                row < recording.samples().size();
                row = cutOffRows.nextClearBit(row + 1)) {
            isOnWholeStack[recording.samples().stack(row)] = true;
        }
        for (int stack = stacks.size() - 1; stack > 0; stack--) {
            if (isOnWholeStack[stack]) {
                isOnWholeStack[stacks.parent(stack)] = true;
                int function = functionsByFrame[stacks.frame(stack)];
                int context = stackContexts.of(stack);
                usualContexts[function] = usualContexts[function] == NEVER_SEEN
                        ? context
                        : contexts.shared(usualContexts[function], context);
                if (context != Contexts.NONE) {
                    functionsSeenInCompiles.set(function);
                }
            }
        }
    }

    private void repairRun(int start, int end, int[] contextsByRow, boolean takesEdges) {
        int before = start > 0 && adjoins(start) ? contextsByRow[order.row(start - 1)] : Contexts.NONE;
        int after = end < order.size() && adjoins(end) ? contextsByRow[order.row(end)] : Contexts.NONE;
        int between = end - start <= MAX_RUN_BETWEEN_NEIGHBOURS ? contexts.shared(before, after) : Contexts.NONE;
        int beside = before == Contexts.NONE ? after : before;
        boolean isAmid = before != Contexts.NONE
                && after != Contexts.NONE
                && contexts.outermostCompiler(before).equals(contexts.outermostCompiler(after));
        boolean isAtEdge = takesEdges
                && (before == Contexts.NONE
                        ? after != Contexts.NONE && order.followsOn(end)
                        : after == Contexts.NONE && order.followsOn(start));
        if (contexts.phaseId(between) == Contexts.ABSENT
                && end - start <= MAX_RUN_BETWEEN_NEIGHBOURS
                && (isAmid || isAtEdge)) {
            between = contexts.inPhase(
                    contexts.askedBy(Contexts.ABSENT), new Phase(contexts.outermostCompiler(beside), Phase.OTHER));
        }
        for (int index = start; index < end; index++) {
            int row = order.row(index);
            int function = outermostNamedFunction(recording.samples().stack(row));
            int usual = function < 0 ? NEVER_SEEN : usualContexts[function];

            int lost = between;
            if (usual != NEVER_SEEN
                    && !contexts.encloses(usual, between)
                    && (contexts.encloses(usual, before) || contexts.encloses(usual, after))) {
                // The function's usual place says more than the neighbours' common one, and a neighbour bears it out.

                lost = usual;
            }
            if (contexts.phaseId(lost) != Contexts.ABSENT
                    && (contextsByRow[row] != Contexts.NONE || !showsOtherWork(row))) {
                contextsByRow[row] = contexts.grafted(contextsByRow[row], lost);
            }
        }
    }

    /** Whether what is left of a stack loads a library, or begins in a function that whole stacks pass only outside compiles. */
    private boolean showsOtherWork(int row) {
        int stack = recording.samples().stack(row);
        int function = outermostNamedFunction(stack);
        return stackContexts.setsUp(stack)
                || (function >= 0
                        && usualContexts[function] == Contexts.NONE
                        && !functionsSeenInCompiles.get(function));
    }

    /** Amid the loading of a binary, a stack in the compiler's library that shows no phase or pass is loading too. */
    private void repairCacheLoads(int start, int end, int[] contextsByRow, BitSet cacheLoadRows) {
        boolean isAmidLoad = start > 0
                && end < order.size()
                && end - start <= MAX_RUN_BETWEEN_NEIGHBOURS
                && adjoins(start)
                && adjoins(end)
                && cacheLoadRows.get(order.row(start - 1))
                && cacheLoadRows.get(order.row(end));
        for (int index = start; index < end; index++) {
            int row = order.row(index);
            int context = contextsByRow[row];
            if (cacheLoadRows.get(row)
                    || (isAmidLoad
                            && context != Contexts.NONE
                            && contexts.passId(context) == Contexts.ABSENT
                            && contexts.phases().get(contexts.phaseId(context)).isOther())) {
                cacheLoadRows.set(row);
                contextsByRow[row] = Contexts.NONE;
            }
        }
    }

    /** Whether a sample is the next of its thread. Preemption may lie between, which changes nothing of what it does. */
    private boolean adjoins(int index) {
        return order.thread(index - 1) == order.thread(index);
    }

    /**
     * Whether cut-off stacks are far more common amid compiles than amid other work, as they are where the unwinder fails
     * in {@code malloc}. One at the edge of a compile then belongs to it.
     */
    private boolean comeWithCompiles(int[] contextsByRow) {
        long[] counts = new long[2];
        long[] cutOffCounts = new long[2];
        for (int index = 1; index + 1 < order.size(); index++) {
            int before = order.row(index - 1);
            int after = order.row(index + 1);
            int side = contextsByRow[before] == Contexts.NONE ? 0 : 1;
            if (!cutOffRows.get(before)
                    && !cutOffRows.get(after)
                    && side == (contextsByRow[after] == Contexts.NONE ? 0 : 1)) {
                counts[side]++;
                cutOffCounts[side] += cutOffRows.get(order.row(index)) ? 1 : 0;
            }
        }
        return counts[0] > 1 && cutOffCounts[1] * counts[0] > 2 * cutOffCounts[0] * counts[1];
    }

    /** Negative if the stack has none. */
    private int outermostNamedFunction(int stack) {
        int[] frames = recording.stacks().framesLeafFirst(stack);
        for (int i = frames.length - 1; i >= 0; i--) {
            if (recording.tables().functionOf(frames[i]).isNamed()) {
                return functionsByFrame[frames[i]];
            }
        }
        return -1;
    }
}
