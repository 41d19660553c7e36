package dev.hotpass.analysis.passes;

import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.context.Contexts;
import dev.hotpass.analysis.context.SampleContexts;
import dev.hotpass.analysis.rules.CompilerRules;
import dev.hotpass.analysis.rules.Rule;
import dev.hotpass.analyzer.compile.PassDetail;
import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.model.Function;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import dev.hotpass.model.sums.Tally;
import dev.hotpass.model.text.NearNames;
import dev.hotpass.model.text.Printable;
import dev.hotpass.names.SymbolName;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Adds up what ran inside one pass, over any number of captures. */
public final class PassDetailTotals {
    /** A page fault below {@code malloc} is a page fault, and a lock there is a lock. */
    private static final List<Rule.Kind> COSTS = List.of(Rule.Kind.PAGE_FAULT, Rule.Kind.LOCK, Rule.Kind.ALLOCATOR);

    private record Key(String name, String library) {}

    private final String pass;
    private final Tally<Key> selves = new Tally<>();
    private final Tally<Key> totals = new Tally<>();
    private final Tally<Rule.Kind> costs = new Tally<>();
    private boolean hasKernelFrames;

    /** @param pass as the report on passes prints it, with or without the mark of recovery */
    public PassDetailTotals(String pass) {
        this.pass = pass.replace(SymbolName.RECOVERED_MARK, "");
    }

    public void add(SelectedAnalysis selected) {
        SampleContexts sampled = selected.whole().contexts();
        Tables tables = sampled.recording().tables();
        for (int function = 0; function < tables.functions().size(); function++) {
            hasKernelFrames |= sampled.kindOf(tables.functions().get(function).library()) == Library.Kind.KERNEL;
        }
        BitSet contexts = contextsInPass(sampled.tree());
        Tally<Integer> byStack = new Tally<>();
        for (int row : selected.wholeRows()) {
            if (contexts.get(sampled.of(row))) {
                byStack.add(sampled.recording().samples().stack(row), selected.amountOf(row));
            }
        }
        Map<Function, Integer> costsByFunction = new HashMap<>();
        StackTable stacks = sampled.recording().stacks();
        for (int stack : byStack.keys()) {
            Set<Key> leafFirst = new LinkedHashSet<>();
            int cost = COSTS.size();
            // A cut-off stack that has lost the pass's frame lies below it altogether.
            boolean hasPassFrame = contexts.get(sampled.byStack().of(stack));
            for (int node = stack;
                    node != StackTable.EMPTY
                            && (!hasPassFrame || contexts.get(sampled.byStack().of(node)));
                    node = stacks.parent(node)) {
                int frame = stacks.frame(node);
                Function function = tables.functionOf(frame);
                cost = Math.min(
                        cost, costsByFunction.computeIfAbsent(function, unused -> costOf(function, sampled.rules())));
                boolean isLostRoot = node != stack
                        && !function.isNamed()
                        && sampled.kindOf(function.library()) == Library.Kind.NO_FILE;
                if (!isLostRoot
                        && !selected.selection()
                                .hidesFunction(tables.frames().get(frame).function())) {
                    leafFirst.add(new Key(
                            tables.nameOrPlace(frame),
                            tables.libraryOf(function).path()));
                }
            }
            Amount amount = byStack.get(stack);
            leafFirst.stream().findFirst().ifPresent(leaf -> selves.add(leaf, amount));
            leafFirst.forEach(key -> totals.add(key, amount));
            if (cost < COSTS.size()) {
                costs.add(COSTS.get(cost), amount);
            }
        }
    }

    /** Throws {@link InputException} if the passes of the same captures do not hold this one. */
    public PassDetail result(Passes passes) {
        List<String> names = passes.passes().stream().map(Passes.PassRow::name).toList();
        if (!names.contains(pass)) {
            throw new InputException("no pass is called " + Printable.excerpt(pass) + ". "
                    + (names.isEmpty()
                            ? "These samples have no named pass; hotpass passes says why."
                            : NearNames.advice(pass, names)));
        }
        return new PassDetail(
                passes.event(),
                passes.compile(),
                passes.passes().get(names.indexOf(pass)),
                costs.get(Rule.Kind.PAGE_FAULT),
                costs.get(Rule.Kind.LOCK),
                costs.get(Rule.Kind.ALLOCATOR),
                totals.heaviestFirst().stream()
                        .map(key -> new PassDetail.Callee(key.name(), key.library(), selves.get(key), totals.get(key)))
                        .toList(),
                hasKernelFrames);
    }

    private BitSet contextsInPass(Contexts contexts) {
        BitSet inPass = new BitSet();
        for (int context = 1; context < contexts.size(); context++) {
            int id = contexts.passId(context);
            inPass.set(
                    context,
                    inPass.get(contexts.parent(context))
                            || (id != Contexts.ABSENT
                                    && contexts.passes().get(id).equals(pass)));
        }
        return inPass;
    }

    /** A place in {@link #COSTS}, or its size. */
    private static int costOf(Function function, CompilerRules rules) {
        int cost = 0;
        while (cost < COSTS.size() && !rules.marks(COSTS.get(cost), function)) {
            cost++;
        }
        return cost;
    }
}
