package dev.hotpass.analysis.passes;

import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.context.Contexts;
import dev.hotpass.analysis.context.SampleContexts;
import dev.hotpass.analysis.select.Selection;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.model.Function;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.BitSet;

/** The part of a compile sample's stack that is its phase's own: from where the phase began, and without the runtime. */
final class WorkFrames {
    private final SampleContexts sampled;
    private final Selection selection;
    private final Tables tables;
    private final StackTable stacks;
    private final BitSet plumbing = new BitSet();

    WorkFrames(SelectedAnalysis selected) {
        sampled = selected.whole().contexts();
        selection = selected.selection();
        tables = sampled.recording().tables();
        stacks = sampled.recording().stacks();
        for (int id = 0; id < tables.libraries().size(); id++) {
            plumbing.set(
                    id,
                    sampled.kindOf(id) == Library.Kind.KERNEL
                            || sampled.rules().isRuntime(tables.libraries().get(id)));
        }
    }

    /** With the source file, where that was recovered. */
    static String nameOf(Tables tables, int frame) {
        String name = tables.functionOf(frame).name();
        return name.equals(Function.UNKNOWN_NAME) ? tables.nameOrPlace(frame) : name;
    }

    boolean isPlumbing(int frame) {
        return plumbing.get(tables.functionOf(frame).library());
    }

    /** Outermost first. A stack that shows no phase of its own begins at the driver, if it shows one. */
    int[] of(int row) {
        int stack = sampled.recording().samples().stack(row);
        int phase = sampled.tree().phaseId(sampled.byStack().of(stack));
        IntArrayList leafFirst = new IntArrayList();
        int inDriverCount = 0;
        for (int node = stack;
                node != StackTable.EMPTY
                        && sampled.tree().phaseId(sampled.byStack().of(node)) == phase;
                node = stacks.parent(node)) {
            int frame = stacks.frame(node);
            Function function = tables.functionOf(frame);
            boolean isNowhere = !function.isNamed() && sampled.kindOf(function.library()) != Library.Kind.NATIVE_FILE;
            if (!isPlumbing(frame)
                    && !isNowhere
                    && !selection.hidesFunction(tables.frames().get(frame).function())) {
                leafFirst.add(frame);
                inDriverCount = sampled.isDriver(function.library()) ? leafFirst.size() : inDriverCount;
            }
        }
        leafFirst.size(phase == Contexts.ABSENT && inDriverCount > 0 ? inDriverCount : leafFirst.size());
        return IntArrays.reverse(leafFirst.toIntArray());
    }
}
