package dev.hotpass.analysis.passes;

import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.context.Contexts;
import dev.hotpass.analysis.context.SampleContexts;
import dev.hotpass.analysis.rules.CompilerRules;
import dev.hotpass.analysis.rules.Rule;
import dev.hotpass.analyzer.compile.PassDetail;
import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.compile.Phase;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.model.Function;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import dev.hotpass.model.sums.Tally;
import dev.hotpass.model.text.NearNames;
import dev.hotpass.model.text.Printable;
import dev.hotpass.model.text.ShellWords;
import dev.hotpass.names.SymbolName;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Adds up what ran inside one pass, phase or row of other work, over any number of captures. */
public final class PassDetailTotals {
    /** A page fault below {@code malloc} is a page fault, and a lock there is a lock. */
    private static final List<Rule.Kind> COSTS = List.of(Rule.Kind.PAGE_FAULT, Rule.Kind.LOCK, Rule.Kind.ALLOCATOR);

    private static final List<String> SYSTEM_HEADERS =
            List.of("/usr/include/", "/include/c++/", "/lib/gcc/", "/lib/clang/", "/sysroot/", "/rustc/");

    private record Key(String name, String library) {}

    /** Which of the three the name is shows only at the end, so each is added up. */
    private static final class Sums {
        final Tally<Key> selves = new Tally<>();
        final Tally<Key> totals = new Tally<>();
        final Tally<Key> lines = new Tally<>();
        final Tally<Rule.Kind> costs = new Tally<>();
    }

    private final String name;
    private final Sums ofPass = new Sums();
    private final Sums ofPhase = new Sums();
    private final Sums ofWork = new Sums();
    private boolean hasKernelFrames;

    /** @param name as the report on passes prints it, with or without the mark of recovery */
    public PassDetailTotals(String name) {
        this.name = plain(name);
    }

    public void add(SelectedAnalysis selected) {
        SampleContexts sampled = selected.whole().contexts();
        Tables tables = sampled.recording().tables();
        for (int function = 0; function < tables.functions().size(); function++) {
            hasKernelFrames |= sampled.kindOf(tables.functions().get(function).library()) == Library.Kind.KERNEL;
        }
        Contexts contexts = sampled.tree();
        BitSet inPass = new BitSet();
        for (int context = 1; context < contexts.size(); context++) {
            int id = contexts.passId(context);
            inPass.set(
                    context,
                    inPass.get(contexts.parent(context))
                            || (id != Contexts.ABSENT
                                    && contexts.passes().get(id).equals(name)));
        }
        IntPredicate inPhase = context -> contexts.phaseId(context) != Contexts.ABSENT
                && isCalled(contexts.phases().get(contexts.phaseId(context)));
        add(
                selected,
                ofPass,
                row -> inPass.get(sampled.of(row)),
                node -> inPass.get(sampled.byStack().of(node)));
        add(
                selected,
                ofPhase,
                row -> inPhase.test(sampled.of(row)),
                node -> inPhase.test(sampled.byStack().of(node)));

        BitSet frames = new BitSet();
        for (int frame = 0; frame < tables.frames().size(); frame++) {
            frames.set(frame, isCalled(WorkFrames.nameOf(tables, frame)));
        }
        StackTable stacks = sampled.recording().stacks();
        BitSet below = new BitSet();
        for (int stack = 1; stack < stacks.size() && !frames.isEmpty(); stack++) {
            below.set(stack, below.get(stacks.parent(stack)) || frames.get(stacks.frame(stack)));
        }
        add(
                selected,
                ofWork,
                row -> sampled.compiles(row)
                        && contexts.passId(sampled.of(row)) == Contexts.ABSENT
                        && below.get(sampled.recording().samples().stack(row)),
                below::get);
    }

    /** @param isInside tells the nodes of a stack that lie at or below what is explained */
    private static void add(SelectedAnalysis selected, Sums sums, IntPredicate counts, IntPredicate isInside) {
        SampleContexts sampled = selected.whole().contexts();
        Tables tables = sampled.recording().tables();
        Tally<Integer> byStack = new Tally<>();
        for (int row : selected.wholeRows()) {
            if (counts.test(row)) {
                byStack.add(sampled.recording().samples().stack(row), selected.amountOf(row));
            }
        }
        WorkFrames own = new WorkFrames(selected);
        Map<Function, Integer> costsByFunction = new HashMap<>();
        StackTable stacks = sampled.recording().stacks();
        for (int stack : byStack.keys()) {
            Set<Key> leafFirst = new LinkedHashSet<>();
            Key line = null;
            int cost = COSTS.size();
            // A cut-off stack that has lost the frame of what is explained lies below it altogether.
            boolean hasItsFrame = isInside.test(stack);
            for (int node = stack;
                    node != StackTable.EMPTY && (!hasItsFrame || isInside.test(node));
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
                            WorkFrames.nameOf(tables, frame),
                            tables.libraryOf(function).path()));
                    String source = tables.frames().get(frame).sourceLine();
                    if (line == null
                            && !source.isEmpty()
                            && !source.endsWith(":0")
                            && !own.isPlumbing(frame)
                            && SYSTEM_HEADERS.stream().noneMatch(source::contains)) {
                        line = new Key(source, function.name());
                    }
                }
            }
            Amount amount = byStack.get(stack);
            leafFirst.stream().findFirst().ifPresent(leaf -> sums.selves.add(leaf, amount));
            leafFirst.forEach(key -> sums.totals.add(key, amount));
            if (line != null) {
                sums.lines.add(line, amount);
            }
            sums.costs.add(cost < COSTS.size() ? COSTS.get(cost) : Rule.Kind.WORK, amount);
        }
    }

    /** Throws {@link InputException} if the passes of the same captures have no such row. */
    public PassDetail result(Passes passes) {
        for (Passes.PassRow row : passes.passes()) {
            if (row.name().equals(name)) {
                return detailOf(passes, PassDetail.Kind.PASS, row, ofPass);
            }
        }
        List<Phase> phases = passes.phases().stream()
                .map(Passes.PhaseRow::phase)
                .filter(this::isCalled)
                .toList();
        if (phases.size() > 1) {
            throw new InputException(
                    "several phases are called " + Printable.excerpt(name) + ". Put the compiler first, as in "
                            + ShellWords.quoted(phases.get(0).label()) + ".");
        } else if (phases.size() == 1) {
            Amount total = ofPhase.costs.sum();
            return detailOf(
                    passes,
                    PassDetail.Kind.PHASE,
                    new Passes.PassRow(phases.get(0).label(), phases.get(0), total, total, 0, 0, false),
                    ofPhase);
        }
        List<Passes.WorkRow> rows =
                passes.work().stream().filter(row -> isCalled(row.name())).toList();
        if (!rows.isEmpty() && ofWork.costs.sum().samples() > 0) {
            Amount self = rows.stream().map(Passes.WorkRow::amount).reduce(Amount.ZERO, Amount::plus);
            return detailOf(
                    passes,
                    PassDetail.Kind.WORK,
                    new Passes.PassRow(
                            SymbolName.label(rows.get(0).name()),
                            rows.get(0).phase(),
                            self,
                            ofWork.costs.sum(),
                            0,
                            0,
                            false),
                    ofWork);
        } else if (!rows.isEmpty()) {
            throw new InputException(name + " is no function. Explain its phase instead, as in --explain "
                    + ShellWords.quoted(rows.get(0).phase().label()) + ".");
        }
        List<String> names = Stream.concat(
                        passes.ranking().stream().map(row -> plain(row.name())),
                        passes.phases().stream().map(row -> row.phase().label()))
                .toList();
        throw new InputException("no pass, phase or row is called " + Printable.excerpt(name) + ". "
                + (names.isEmpty()
                        ? "These samples have no compile time; hotpass passes says why."
                        : NearNames.advice(name, names)));
    }

    private PassDetail detailOf(Passes passes, PassDetail.Kind kind, Passes.PassRow row, Sums sums) {
        return new PassDetail(
                passes.event(),
                passes.compile(),
                kind,
                row,
                sums.costs.get(Rule.Kind.PAGE_FAULT),
                sums.costs.get(Rule.Kind.LOCK),
                sums.costs.get(Rule.Kind.ALLOCATOR),
                sums.totals.heaviestFirst().stream()
                        .map(key -> new PassDetail.Callee(
                                key.name(), key.library(), sums.selves.get(key), sums.totals.get(key)))
                        .toList(),
                sums.lines.heaviestFirst().stream()
                        .map(key -> new PassDetail.Line(key.name(), key.library(), sums.lines.get(key)))
                        .toList(),
                hasKernelFrames);
    }

    private boolean isCalled(Phase phase) {
        return phase.name().equals(name) || phase.label().equals(name);
    }

    private boolean isCalled(String function) {
        return plain(function).equals(name)
                || (function.contains(name.substring(Math.max(0, name.lastIndexOf(':') + 1)))
                        && plain(SymbolName.label(function)).equals(name));
    }

    private static String plain(String name) {
        return name.replace(SymbolName.RECOVERED_MARK, "");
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
