package dev.hotpass.analysis.passes;

import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.context.SampleContexts;
import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.compile.Phase;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.model.Function;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import dev.hotpass.model.sums.Amounts;
import dev.hotpass.model.sums.Tally;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Names the compile time that lies in no pass. It keeps each phase's call tree, of any number of captures, and cuts it into a few
 * functions that are large enough to matter and small enough to act on. It needs no rule, and no names.
 */
public final class OtherWork {
    /** A function with more of the compile time than this says too little, and is split among its callees. */
    private static final double MAX_SHARE = 0.08;

    /** A function with less is not worth a row. */
    private static final double MIN_SHARE = 0.005;

    /**
     * A frame of the trees. Their roots have no name, and stand for the phases.
     *
     * @param kind what a rule calls its work, if one does; it then has no callees here
     */
    private record Call(Phase phase, String name, String library, boolean isNamed, String kind) {
        // Written out: the generated methods cost tens of milliseconds to link at start-up.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Call that
                    && name.equals(that.name)
                    && library.equals(that.library)
                    && phase.equals(that.phase);
        }

        @Override
        public int hashCode() {
            return name.hashCode() * 31 + phase.hashCode();
        }
    }

    private final InternTable<Call> calls = new InternTable<>();
    private final StackTable tree = new StackTable();
    private final List<Amount> amountsByNode = new ArrayList<>(List.of(Amount.ZERO));

    /** One capture's way into the trees. */
    public final class Capture {
        private final SampleContexts sampled;
        private final WorkFrames frames;
        private final Long2IntOpenHashMap nodesByPhaseAndStack = new Long2IntOpenHashMap();
        private final Long2IntOpenHashMap callsByPhaseAndFrame = new Long2IntOpenHashMap();

        private Capture(SelectedAnalysis selected) {
            sampled = selected.whole().contexts();
            frames = new WorkFrames(selected);
        }

        /** For a compile sample in no pass, by its row in the whole recording. {@link Cut#rowOf} takes the result. */
        public int nodeOf(int row) {
            int phase = sampled.tree().phaseId(sampled.of(row));
            return nodesByPhaseAndStack.computeIfAbsent(
                    ((long) phase << 32) | sampled.recording().samples().stack(row), (long unused) -> {
                        int node = rootOf(sampled.tree().phases().get(phase));
                        for (int frame : frames.of(row)) {
                            int call = callsByPhaseAndFrame.computeIfAbsent(
                                    ((long) phase << 32) | frame, (long key) -> callOf(phase, frame));
                            node = tree.child(node, call);
                            if (!calls.get(call).kind.isEmpty()) {
                                break;
                            }
                        }
                        return node;
                    });
        }

        private int callOf(int phase, int frame) {
            Tables tables = sampled.recording().tables();
            Function function = tables.functionOf(frame);
            return calls.intern(new Call(
                    sampled.tree().phases().get(phase),
                    WorkFrames.nameOf(tables, frame),
                    tables.libraryOf(function).path(),
                    function.isNamed(),
                    function.isNamed() ? sampled.rules().workOf(function.name()) : ""));
        }
    }

    /** Which row each node of the trees counts in. */
    public static final class Cut {
        private final List<Passes.WorkRow> rows;
        private final int[] rowsByNode;

        private Cut(List<Passes.WorkRow> rows, int[] rowsByNode) {
            this.rows = rows;
            this.rowsByNode = rowsByNode;
        }

        /** Heaviest first. */
        public List<Passes.WorkRow> rows() {
            return rows;
        }

        /** A place among the rows, for a node that has samples. */
        public int rowOf(int node) {
            return rowsByNode[node];
        }
    }

    public Capture of(SelectedAnalysis selected) {
        return new Capture(selected);
    }

    /** The node of the time in a phase that has no frames at all. */
    int rootOf(Phase phase) {
        return tree.child(StackTable.EMPTY, calls.intern(new Call(phase, Passes.WorkRow.SCATTERED, "", false, "")));
    }

    /** The node of an unnamed pass, which is one row. */
    int unnamedPass(Phase phase, String name, Library library) {
        return tree.child(
                rootOf(phase), calls.intern(new Call(phase, name, library.path(), false, Passes.WorkRow.UNNAMED_PASS)));
    }

    void add(int node, Amount amount) {
        while (amountsByNode.size() <= node) {
            amountsByNode.add(Amount.ZERO);
        }
        amountsByNode.set(node, amountsByNode.get(node).plus(amount));
    }

    /** A sample counts in the innermost function on its stack that has a row, wherever that was called from. */
    public Cut cut(Amount compile) {
        add(tree.size() - 1, Amount.ZERO);
        BitSet chosen = choose(compile);
        int[] callsByNode = new int[tree.size()];
        Tally<Integer> byCall = new Tally<>();
        for (int node = 1; node < tree.size(); node++) {
            int parent = tree.parent(node);
            callsByNode[node] =
                    parent == StackTable.EMPTY || chosen.get(tree.frame(node)) ? tree.frame(node) : callsByNode[parent];
            if (amountsByNode.get(node).samples() > 0) {
                byCall.add(callsByNode[node], amountsByNode.get(node));
            }
        }
        List<Passes.WorkRow> rows = new ArrayList<>();
        int[] rowsByCall = new int[calls.size()];
        for (int id : byCall.heaviestFirst()) {
            Call call = calls.get(id);
            rowsByCall[id] = rows.size();
            rows.add(new Passes.WorkRow(call.name, call.library, call.phase, call.kind, byCall.get(id)));
        }
        Arrays.setAll(callsByNode, node -> node == StackTable.EMPTY ? 0 : rowsByCall[callsByNode[node]]);
        return new Cut(List.copyOf(rows), callsByNode);
    }

    private BitSet choose(Amount compile) {
        Amounts selves = new Amounts(tree.size());
        Amounts byCall = new Amounts(calls.size());
        for (int node = 1; node < tree.size(); node++) {
            Amount amount = amountsByNode.get(node);
            byCall.add(tree.frame(node), amount.samples(), amount.weight());
        }
        BitSet chosen = new BitSet();
        for (int call = 0; call < calls.size(); call++) {
            chosen.set(
                    call,
                    calls.get(call).kind.equals(Passes.WorkRow.UNNAMED_PASS)
                            || (!calls.get(call).kind.isEmpty() && matters(byCall.get(call), compile)));
        }
        for (int node = 1; node < tree.size(); node++) {
            if (!chosen.get(tree.frame(node))) {
                selves.add(
                        node,
                        amountsByNode.get(node).samples(),
                        amountsByNode.get(node).weight());
            }
        }
        Amounts totals = selves.summedUp(tree);
        // Whether a callee that matters has nearly all of a node's time. A row is named for the top of such a chain,
        // unless that has no name.
        BitSet namedBelow = new BitSet();
        for (int node = tree.size() - 1; node > 0; node--) {
            int parent = tree.parent(node);
            if (totals.weight(node) * 4 > totals.weight(parent) * 3
                    && (calls.get(tree.frame(node)).isNamed || namedBelow.get(node))) {
                namedBelow.set(parent);
            }
        }
        BitSet split = new BitSet();
        for (int node = 1; node < tree.size(); node++) {
            int parent = tree.parent(node);
            if (parent == StackTable.EMPTY) {
                split.set(node);
            } else if (split.get(parent) && matters(totals.get(node), compile)) {
                chosen.set(tree.frame(node));
                split.set(
                        node,
                        totals.get(node).shareOf(compile) > MAX_SHARE
                                || (!calls.get(tree.frame(node)).isNamed && namedBelow.get(node)));
            }
        }
        dropThinRows(chosen, compile);
        return chosen;
    }

    /** A function that was split may keep next to nothing. That goes to its caller's row. */
    private void dropThinRows(BitSet chosen, Amount compile) {
        Amounts kept = new Amounts(tree.size());
        Amounts byCall = new Amounts(calls.size());
        for (int node = tree.size() - 1; node > 0; node--) {
            kept.add(
                    node,
                    amountsByNode.get(node).samples(),
                    amountsByNode.get(node).weight());
            if (chosen.get(tree.frame(node))) {
                byCall.add(tree.frame(node), kept, node);
            }
            if (!chosen.get(tree.frame(node))
                    || (calls.get(tree.frame(node)).kind.isEmpty() && !matters(kept.get(node), compile))) {
                kept.add(tree.parent(node), kept, node);
            }
        }
        chosen.stream()
                .filter(call -> calls.get(call).kind.isEmpty() && !matters(byCall.get(call), compile))
                .boxed()
                .toList()
                .forEach(chosen::clear);
    }

    /** One sample can fall anywhere. */
    private static boolean matters(Amount amount, Amount compile) {
        return amount.shareOf(compile) >= MIN_SHARE && (amount.samples() > 2 || amount.samples() == compile.samples());
    }
}
