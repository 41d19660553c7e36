package dev.hotpass.analysis;

import dev.hotpass.analysis.activity.StackTraits;
import dev.hotpass.analysis.context.Contexts;
import dev.hotpass.analysis.context.SampleContexts;
import dev.hotpass.analysis.rules.Role;
import dev.hotpass.analysis.rules.Rule;
import dev.hotpass.analysis.select.Selection;
import dev.hotpass.analyzer.compile.CallPath;
import dev.hotpass.analyzer.compile.Caller;
import dev.hotpass.analyzer.compile.Trigger;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.text.TextPattern;
import dev.hotpass.model.Function;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import dev.hotpass.model.sums.Tally;
import dev.hotpass.model.unwinding.ThreadEntries;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells who asked for a sample's work: the callers that are not the compiler, a driver, the runtime or a wrapper. */
public final class CallerChains {
    /** A chain that fewer of the samples have says nothing of the rest. */
    private static final double MIN_SHARE_WITH_CHAIN = 0.1;

    private final SampleContexts sampled;
    private final StackTraits traits;
    private final Tables tables;
    private final StackTable stacks;
    private final Selection selection;
    private final @Nullable TextPattern app;
    private final Map<Integer, Boolean> wrappersByFunction = new HashMap<>();
    private final Map<Integer, Trigger> triggersByFunction = new HashMap<>();
    private final Map<Integer, Trigger> triggersByStack = new HashMap<>();
    private final Map<Integer, Integer> askersByStack = new HashMap<>();
    private final Map<Integer, List<Caller>> chainsByNode = new HashMap<>();

    /** @param app if given, whatever does not match it is a wrapper */
    CallerChains(SampleContexts sampled, StackTraits traits, Selection selection, @Nullable TextPattern app) {
        this.sampled = sampled;
        this.selection = selection;
        this.app = app;
        this.traits = traits;
        tables = sampled.recording().tables();
        stacks = sampled.recording().stacks();
    }

    /** The chains of the given samples, heaviest first. Stacks that were cut off count only if there is no other. */
    public List<CallPath> pathsOf(IntList rows) {
        Tally<List<Caller>> whole = new Tally<>();
        Tally<List<Caller>> cutOff = new Tally<>();
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.getInt(i);
            List<Caller> chain = chainsByNode.computeIfAbsent(
                    askingNode(row), app == null ? this::chainFrom : this::chainOrInnermost);
            if (!chain.isEmpty()) {
                (sampled.isCutOff(row) ? cutOff : whole).add(chain, sampled.amountOf(row));
            }
        }
        Tally<List<Caller>> chains = speaksFor(whole, rows) ? whole : speaksFor(cutOff, rows) ? cutOff : new Tally<>();
        return chains.heaviestFirst().stream()
                .map(chain -> new CallPath(chain, chains.get(chain)))
                .toList();
    }

    /**
     * The chain of the innermost function under which most of the given samples ran. Work that is spread over many
     * small functions is thus laid to the one that called them all.
     */
    public List<Caller> heaviestStackOf(IntList rows) {
        Tally<Integer> whole = new Tally<>();
        Tally<Integer> cutOff = new Tally<>();
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.getInt(i);
            int node = askingNode(row);
            if (node != StackTable.EMPTY) {
                (sampled.isCutOff(row) ? cutOff : whole).add(node, sampled.amountOf(row));
            }
        }
        return chainOrInnermost(innermostMajority(whole.keys().isEmpty() ? cutOff : whole));
    }

    private static boolean speaksFor(Tally<?> some, IntList rows) {
        return !some.keys().isEmpty() && some.sum().samples() >= MIN_SHARE_WITH_CHAIN * rows.size();
    }

    /** The nearest caller outside driver and runtime, wrapper or not; null if the samples have none. */
    public @Nullable Caller nearestOf(IntList rows) {
        Tally<Caller> callers = new Tally<>();
        for (int i = 0; i < rows.size(); i++) {
            int node = askingNode(rows.getInt(i));
            if (node != StackTable.EMPTY) {
                Caller caller = callerAt(stacks.frame(node));
                callers.add(new Caller(caller.name(), caller.library(), ""), sampled.amountOf(rows.getInt(i)));
            }
        }
        return speaksFor(callers, rows) ? callers.heaviestFirst().get(0) : null;
    }

    /** What most of the given samples with a whole stack ran below. */
    public Trigger triggerOf(IntList rows) {
        Tally<Trigger> triggers = new Tally<>();
        for (int i = 0; i < rows.size(); i++) {
            Trigger outermost = triggersByStack.computeIfAbsent(
                    sampled.recording().samples().stack(rows.getInt(i)), this::triggerOfStack);
            if (outermost != Trigger.UNKNOWN || !sampled.isCutOff(rows.getInt(i))) {
                triggers.add(outermost, sampled.amountOf(rows.getInt(i)));
            }
        }
        return triggers.heaviestOr(Trigger.UNKNOWN);
    }

    private Trigger triggerOfStack(int stack) {
        Trigger outermost = Trigger.UNKNOWN;
        for (int node = stack; node != StackTable.EMPTY; node = stacks.parent(node)) {
            Trigger trigger = triggersByFunction.computeIfAbsent(functionAt(node), this::triggerOfFunction);
            outermost = trigger == Trigger.UNKNOWN ? outermost : trigger;
        }
        return outermost;
    }

    /** Goes down from the roots, by function, for as long as one callee has at least half of the weight. */
    private int innermostMajority(Tally<Integer> byLeaf) {
        StackTable calls = new StackTable();
        Tally<Integer> totals = new Tally<>();
        Map<Integer, Integer> nodesByCall = new HashMap<>();
        for (int leaf : byLeaf.heaviestFirst()) {
            IntArrayList path = new IntArrayList();
            for (int node = leaf; node != StackTable.EMPTY; node = stacks.parent(node)) {
                path.add(node);
            }
            for (int call = StackTable.EMPTY; !path.isEmpty(); ) {
                int node = path.popInt();
                call = calls.child(call, functionAt(node));
                nodesByCall.putIfAbsent(call, node);
                totals.add(call, byLeaf.get(leaf));
            }
        }
        int innermost = StackTable.EMPTY;
        long wholeWeight = byLeaf.sum().weight();
        for (int call = 1; call < calls.size(); call++) {
            if (calls.parent(call) == innermost && totals.get(call).weight() * 2 >= wholeWeight) {
                innermost = call;
            }
        }
        return nodesByCall.getOrDefault(innermost, byLeaf.heaviestOr(StackTable.EMPTY));
    }

    /**
     * The innermost node of a sample's stack that is the app's, or {@link StackTable#EMPTY}. What a driver calls, such as
     * the app's own allocator, did not ask. Nor did the insides of a compiler that only its name gives away.
     */
    private int askingNode(int row) {
        int stack = sampled.recording().samples().stack(row);
        boolean compiles = sampled.compiles(row);
        return askersByStack.computeIfAbsent(compiles ? stack : ~stack, unused -> askingNode(stack, compiles));
    }

    private int askingNode(int stack, boolean compiles) {
        int node = stack;
        for (int outer = node; outer != StackTable.EMPTY; outer = stacks.parent(outer)) {
            node = traits.frameHas(stacks.frame(outer), StackTraits.Trait.DRIVER)
                            || (!compiles && traits.frameHas(stacks.frame(outer), StackTraits.Trait.HINT))
                    ? outer
                    : node;
        }
        while (node != StackTable.EMPTY && (sampled.byStack().of(node) != Contexts.NONE || !mayAsk(node))) {
            node = stacks.parent(node);
        }
        return node;
    }

    private List<Caller> chainFrom(int innermost) {
        List<Caller> chain = new ArrayList<>();
        for (int node = innermost;
                node != StackTable.EMPTY && chain.size() < CallPath.MAX_CALLERS;
                node = stacks.parent(node)) {
            if (mayAsk(node) && !wrappersByFunction.computeIfAbsent(functionAt(node), this::isWrapper)) {
                chain.add(callerAt(stacks.frame(node)));
            }
        }
        return List.copyOf(chain);
    }

    /** A wrapper asks for no compile, but it still tells where other work was done. */
    private List<Caller> chainOrInnermost(int innermost) {
        List<Caller> chain = chainFrom(innermost);
        return chain.isEmpty() && innermost != StackTable.EMPTY && mayAsk(innermost)
                ? List.of(callerAt(stacks.frame(innermost)))
                : chain;
    }

    private boolean mayAsk(int node) {
        Function function = tables.functions().get(functionAt(node));
        Library.Kind kind = sampled.kindOf(function.library());
        Role role = sampled.byStack().roleOf(stacks.frame(node));
        return !role.isGoBetween()
                && role.compiler().isEmpty()
                && kind != Library.Kind.KERNEL
                && (function.isNamed() || kind == Library.Kind.NATIVE_FILE || kind == Library.Kind.JAVA)
                && !tables.libraryOf(function).path().startsWith("[vdso")
                && !ThreadEntries.isOutermost(function.name())
                && !selection.hidesFunction(functionAt(node));
    }

    private boolean isWrapper(int id) {
        Function function = tables.functions().get(id);
        return app != null ? !app.isFoundIn(function, tables) : sampled.rules().marks(Rule.Kind.WRAPPER, function);
    }

    private Trigger triggerOfFunction(int id) {
        Function function = tables.functions().get(id);
        return sampled.rules().marks(Rule.Kind.DRAW_CALL, function)
                ? Trigger.DRAW
                : sampled.rules().marks(Rule.Kind.LINK_CALL, function) ? Trigger.LINK : Trigger.UNKNOWN;
    }

    private Caller callerAt(int frame) {
        return new Caller(
                tables.nameOrPlace(frame),
                tables.libraryOf(tables.functionOf(frame)).path(),
                tables.frames().get(frame).sourceLine());
    }

    private int functionAt(int node) {
        return tables.frames().get(stacks.frame(node)).function();
    }
}
