package dev.hotpass.analysis.context;

import dev.hotpass.analyzer.compile.Phase;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.sums.Amounts;
import dev.hotpass.model.sums.SelfAndTotal;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.BitSet;

/**
 * Where in a compile a stack is, as a prefix tree far smaller than the stacks': first who asked, then each phase and
 * pass in the order they were entered. What two samples have in common is their nearest shared ancestor.
 */
public final class Contexts {
    /** Outside any compile. */
    public static final int NONE = StackTable.EMPTY;

    /** For a context without a pass, or whose caller is not known. */
    public static final int ABSENT = -1;

    /** A step's label is its kind plus three times its id. */
    private static final int CALLER = 0;

    private static final int PHASE = 1;
    private static final int PASS = 2;
    private static final int KINDS = 3;

    private final StackTable tree = new StackTable();
    private final InternTable<Phase> phases = new InternTable<>();
    private final InternTable<String> passes = new InternTable<>();
    private final IntArrayList phaseIds = IntArrayList.of(ABSENT);
    private final IntArrayList passIds = IntArrayList.of(ABSENT);
    private final IntArrayList callerIds = IntArrayList.of(ABSENT);
    private final BitSet recoveredPasses = new BitSet();

    public int size() {
        return tree.size();
    }

    public int parent(int context) {
        return tree.parent(context);
    }

    public InternTable<Phase> phases() {
        return phases;
    }

    public InternTable<String> passes() {
        return passes;
    }

    /** The innermost phase's id. Every context of a compile sample has one. */
    public int phaseId(int context) {
        return phaseIds.getInt(context);
    }

    /** The innermost pass's id, or {@link #ABSENT}. */
    public int passId(int context) {
        return passIds.getInt(context);
    }

    /** Whether any frame has the pass's name from recovery, and not from a symbol. */
    public boolean isRecovered(int pass) {
        return recoveredPasses.get(pass);
    }

    public void markRecovered(int pass) {
        recoveredPasses.set(pass);
    }

    /** The function that asked for the compile, or {@link #ABSENT}. */
    public int callerFunction(int context) {
        return callerIds.getInt(context);
    }

    /** The innermost compiler, or empty. */
    public String compiler(int context) {
        return phaseId(context) == ABSENT ? "" : phases.get(phaseId(context)).compiler();
    }

    /** The compiler that the caller called. */
    public String outermostCompiler(int context) {
        int outermost = context;
        while (phaseId(tree.parent(outermost)) != ABSENT) {
            outermost = tree.parent(outermost);
        }
        return compiler(outermost);
    }

    public int askedBy(int function) {
        return step(NONE, CALLER, function + 1);
    }

    public int inPhase(int context, Phase phase) {
        int id = phases.intern(phase);
        return id == phaseId(context) ? context : step(context, PHASE, id);
    }

    public int inPass(int context, String pass) {
        int id = passes.intern(pass);
        return id == passId(context) ? context : step(context, PASS, id);
    }

    /** Whether {@code outer} is {@code inner}, or one of its ancestors. */
    public boolean encloses(int outer, int inner) {
        return shared(outer, inner) == outer;
    }

    /** Whether the context lies in the phase, however deep. */
    public boolean isWithin(int context, Phase phase) {
        for (int at = context; phaseId(at) != ABSENT; at = tree.parent(at)) {
            if (phases.get(phaseId(at)).equals(phase)) {
                return true;
            }
        }
        return false;
    }

    /** The nearest common ancestor. */
    public int shared(int a, int b) {
        return tree.shared(a, b);
    }

    /** What a cut-off stack's own frames say, put below the context that its lost callers had. */
    public int grafted(int own, int lost) {
        int context = lost;
        while (passId(own) != ABSENT && passId(context) != ABSENT) {
            context = tree.parent(context);
        }
        int[] labels = tree.framesLeafFirst(own);
        for (int i = labels.length - 1; i >= 0; i--) {
            int id = labels[i] / KINDS;
            if (labels[i] % KINDS == PASS) {
                context = inPass(context, passes.get(id));
            } else if (labels[i] % KINDS == PHASE
                    && !(phases.get(id).isOther() && phases.get(id).compiler().equals(compiler(context)))) {
                context = inPhase(context, phases.get(id));
            }
        }
        return context;
    }

    public SelfAndTotal byPass(Amounts byContext) {
        int[] passesByLabel = new int[KINDS];
        for (int context = 1; context < tree.size(); context++) {
            passesByLabel = IntArrays.grow(passesByLabel, tree.frame(context) + 1);
        }
        for (int label = 0; label < passesByLabel.length; label++) {
            passesByLabel[label] = label % KINDS == PASS ? label / KINDS : SelfAndTotal.NO_KEY;
        }
        return SelfAndTotal.of(tree, byContext, passesByLabel, passes.size());
    }

    private int step(int parent, int kind, int id) {
        int context = tree.child(parent, id * KINDS + kind);
        if (context == phaseIds.size()) {
            phaseIds.add(kind == PHASE ? id : phaseId(parent));
            passIds.add(kind == PASS ? id : passId(parent));
            callerIds.add(kind == CALLER ? id - 1 : callerFunction(parent));
        }
        return context;
    }
}
