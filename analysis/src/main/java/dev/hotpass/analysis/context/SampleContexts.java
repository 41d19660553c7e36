package dev.hotpass.analysis.context;

import dev.hotpass.analysis.marks.CallMarks;
import dev.hotpass.analysis.marks.Mark;
import dev.hotpass.analysis.marks.Marks;
import dev.hotpass.analysis.rules.CompilerRules;
import dev.hotpass.analysis.samples.SampleOrder;
import dev.hotpass.analyzer.compile.Phase;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SideTask;
import dev.hotpass.model.Threads;
import dev.hotpass.model.unwinding.CutOffStacks;
import dev.hotpass.model.unwinding.LostCallers;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Each sample's context: that of its own stack, mended from its neighbours where the stack was cut off. */
public final class SampleContexts {
    private final Recording recording;
    private final CompilerRules rules;
    private final StackContexts byStack;
    private final BitSet cutOffRows;
    private final BitSet inferredStacks;
    private final Map<Integer, List<Mark>> marksByThread = new HashMap<>();
    private final int[] contextsByRow;
    private final BitSet cacheLoadRows = new BitSet();
    private final Library.Kind[] libraryKinds;
    private final BitSet drivers = new BitSet();
    private final BitSet wholeDrivers = new BitSet();

    /** @param order asked for only if there are stacks to mend */
    public SampleContexts(Recording recording, CompilerRules rules, Supplier<SampleOrder> order) {
        this.recording = recording;
        this.rules = rules;
        SideTask<BitSet> cutOffs = new SideTask<>(() -> CutOffStacks.rowsOf(recording));
        byStack = new StackContexts(recording, rules);
        libraryKinds = new Library.Kind[recording.tables().libraries().size()];
        for (int id = 0; id < libraryKinds.length; id++) {
            Library library = recording.tables().libraries().get(id);
            libraryKinds[id] = library.kind();
            drivers.set(id, rules.isDriver(library));
            wholeDrivers.set(id, rules.isWholeDriver(library));
        }
        cutOffRows = cutOffs.get();
        inferredStacks = LostCallers.stacksIn(recording);
        contextsByRow = new int[recording.samples().size()];
        for (int row = 0; row < contextsByRow.length; row++) {
            contextsByRow[row] = byStack.of(recording.samples().stack(row));
            if (byStack.loadsCache(recording.samples().stack(row))) {
                cacheLoadRows.set(row);
            }
        }
        if (byStack.contexts().size() > 1
                && !cutOffRows.isEmpty()
                && recording.samples().isTimeline()) {
            new CutOffRepair(recording, byStack, order.get(), cutOffRows).apply(contextsByRow, cacheLoadRows);
        }
        if (recording.samples().isTimeline()) {
            marksByThread.putAll(Marks.byThread(recording, rules));
            marksByThread.putAll(CallMarks.byThread(recording, order, this::compiles, this::loadsCache));
            new TreeMap<>(marksByThread)
                    .forEach((thread, marks) -> marks.forEach(mark -> claim(thread, mark, order.get())));
        }
    }

    /** A sample inside a measured compile is compile time, whatever its stack. */
    private void claim(int thread, Mark mark, SampleOrder order) {
        if (thread == Threads.NONE) {
            return;
        }
        for (int index = order.firstAfter(thread, mark.fromNanos()), end = order.firstAfter(thread, mark.toNanos());
                index < end;
                index++) {
            int row = order.row(index);
            if (!compiles(row) && !loadsCache(row)) {
                contextsByRow[row] = tree().inPhase(tree().askedBy(Contexts.ABSENT), mark.phase());
            }
        }
    }

    /** The thread's measured compiles, in time order. */
    public List<Mark> marksOf(int thread) {
        return marksByThread.getOrDefault(thread, List.of());
    }

    /** Whether the stack ends in the marker between inferred callers and recorded frames. */
    public boolean beginsInferredStack(int stack) {
        return inferredStacks.get(stack)
                && !inferredStacks.get(recording.stacks().parent(stack));
    }

    /** Whether the sample's callers are those of its neighbours. */
    public boolean hasInferredCallers(int row) {
        return inferredStacks.get(recording.samples().stack(row));
    }

    /** Whether a GPU driver was sampled, or a call into one. */
    public boolean entersDriver() {
        // The probe stands where a driver would, but is loaded into every process.
        return drivers.stream()
                        .anyMatch(library -> !recording
                                .tables()
                                .libraries()
                                .get(library)
                                .fileName()
                                .equals("libhotpass-probe.so"))
                || IntStream.range(0, tree().phases().size())
                        .anyMatch(phase -> tree().phases().get(phase).compiler().equals(Phase.GPU_DRIVER));
    }

    /** False where no driver was sampled, and all the compilers that were serve for other code too. */
    public boolean mayBuildShaders() {
        return entersDriver()
                || IntStream.range(0, tree().phases().size())
                        .anyMatch(phase -> !rules.isGeneralPurpose(
                                tree().phases().get(phase).compiler()));
    }

    public Recording recording() {
        return recording;
    }

    public CompilerRules rules() {
        return rules;
    }

    public Contexts tree() {
        return byStack.contexts();
    }

    /** By frames alone, before cut-off stacks are mended. */
    public StackContexts byStack() {
        return byStack;
    }

    /** {@link Contexts#NONE} outside any compile. */
    public int of(int row) {
        return contextsByRow[row];
    }

    public boolean compiles(int row) {
        return contextsByRow[row] != Contexts.NONE;
    }

    public boolean isCutOff(int row) {
        return cutOffRows.get(row);
    }

    /** Whether the sample loads a cached binary, which is no compile. */
    public boolean loadsCache(int row) {
        return cacheLoadRows.get(row);
    }

    /** Whether a cut-off stack took its compiler, phase or pass from its neighbours. */
    public boolean wasAttributed(int row) {
        int own = byStack.of(recording.samples().stack(row));
        return hasInferredCallers(row)
                || (cutOffRows.get(row)
                        && (tree().phaseId(own) != tree().phaseId(contextsByRow[row])
                                || tree().passId(own) != tree().passId(contextsByRow[row])));
    }

    public Library.Kind kindOf(int library) {
        return libraryKinds[library];
    }

    public boolean isDriver(int library) {
        return drivers.get(library);
    }

    /** Whether the library is a driver with a compiler of its own. */
    public boolean isWholeDriver(int library) {
        return wholeDrivers.get(library);
    }

    public Amount amountOf(int row) {
        return new Amount(recording.samples().count(row), recording.samples().weight(row));
    }
}
