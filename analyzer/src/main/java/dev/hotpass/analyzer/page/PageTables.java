package dev.hotpass.analyzer.page;

import dev.hotpass.analysis.context.Contexts;
import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.compile.Phase;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.analyzer.write.view.Wording;
import dev.hotpass.flamegraph.Layer;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import dev.hotpass.model.Threads;
import dev.hotpass.names.SymbolName;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** What all the captures of a page refer to. It holds only what was sampled, and a stack's frames are functions. */
final class PageTables {
    /** A step into a compile, below an earlier one. Ids are those of these tables, or {@link Contexts#ABSENT}. */
    record Context(int parent, int phase, int pass) {}

    final InternTable<String> libraries = new InternTable<>();
    final InternTable<Function> functions = new InternTable<>();
    final List<Layer> layersByFunction = new ArrayList<>();
    final BitSet recoveredPasses = new BitSet();
    final BitSet recoveredFunctions = new BitSet();

    /** For a place, the {@code [unknown]} that {@code top} counts it under; for any other function, itself. */
    final IntArrayList wholesByFunction = new IntArrayList();

    private final Map<String, Integer> functionsByKey = new HashMap<>();

    final StackTable stacks = new StackTable();
    /** By a stack's own frames. A sample whose stack was cut off may have another. */
    final IntArrayList contextsByStack = IntArrayList.of(Contexts.NONE);

    final InternTable<Context> contexts = new InternTable<>();
    final InternTable<Phase> phases = new InternTable<>();
    final InternTable<String> passes = new InternTable<>();

    /** The ids among {@link #passes} that stand for other work. */
    final Map<Integer, Passes.WorkRow> workByPass = new HashMap<>();

    final List<SampledThread> threads = new ArrayList<>();

    /** Whether a comparison's formats differ in what they record, so that its sides' phases do not match. */
    boolean mixesFormats;

    private final Map<Integer, String> processesByPid = new HashMap<>();
    private final InternTable<String> threadKeys = new InternTable<>();
    private final boolean joinsBuilds;

    /** @param joinsBuilds whether a function is known as {@code diff} knows it: by its key, in whichever library */
    PageTables(boolean joinsBuilds) {
        this.joinsBuilds = joinsBuilds;
        contexts.intern(new Context(Contexts.NONE, Contexts.ABSENT, Contexts.ABSENT));
    }

    int functionId(Function function, Tables source, Supplier<String> keyInDiff, Layer layer) {
        Library library = source.libraryOf(function);
        int id;
        if (joinsBuilds) {
            id = functionsByKey.computeIfAbsent(
                    keyInDiff.get(),
                    key -> functions.append(new Function(
                            key,
                            libraries.intern(key.equals(Function.UNKNOWN_NAME) ? "" : library.fileName()),
                            function.origin())));
        } else {
            id = functions.intern(function.in(libraries.intern(library.path())));
        }
        if (function.origin() == Function.Origin.RECOVERED
                || (!joinsBuilds && function.name().endsWith(SymbolName.RECOVERED_MARK))) {
            recoveredFunctions.set(id);
        }
        return described(id, id, layer);
    }

    /**
     * Perf's text calls all of a library's unnamed code {@code [unknown]}, whereas a verdict names the address that
     * asked for a compile. So each address is a function of its own here, except where builds are joined.
     *
     * @param function the id here of the frame's function
     */
    int placeId(int function, Tables source, int frame) {
        Function whole = functions.get(function);
        if (joinsBuilds || !whole.name().equals(Function.UNKNOWN_NAME)) {
            return function;
        }
        String place = source.nameOrPlace(frame);
        return Function.elfAddressIn(place) == Frame.NO_ADDRESS
                ? function
                : described(
                        functions.intern(new Function(place, whole.library())),
                        function,
                        layersByFunction.get(function));
    }

    private int described(int id, int whole, Layer layer) {
        if (id == layersByFunction.size()) {
            layersByFunction.add(layer);
            wholesByFunction.add(whole);
        }
        return id;
    }

    int stackId(int parent, int function, int context) {
        int id = stacks.child(parent, function);
        if (id == contextsByStack.size()) {
            contextsByStack.add(context);
        }
        return id;
    }

    /** The id here of each of one capture's contexts. Who asked for a compile is left out. */
    int[] contextIds(Contexts source) {
        int[] ids = new int[source.size()];
        for (int context = 1; context < ids.length; context++) {
            int phase = source.phaseId(context);
            int pass = source.passId(context);
            if (phase != Contexts.ABSENT) {
                ids[context] = contexts.intern(new Context(
                        ids[source.parent(context)],
                        phases.intern(source.phases().get(phase)),
                        pass == Contexts.ABSENT
                                ? Contexts.ABSENT
                                : passes.intern(source.passes().get(pass))));
            }
        }
        return ids;
    }

    /** A row of other work, as a step below a context that is in no pass. */
    int workContextId(int context, Passes.WorkRow row) {
        int pass = passes.intern(
                String.join("\n", row.name(), row.library(), row.phase().label()));
        workByPass.put(pass, row);
        return contexts.intern(new Context(context, contexts.get(context).phase(), pass));
    }

    void nameProcesses(Recording recording) {
        CaptureFacts facts = recording.facts();
        for (int id = 0; id < recording.threads().size(); id++) {
            int pid = recording.threads().get(id).pid();
            int main = pid == SampledThread.NO_ID
                    ? Threads.NONE
                    : recording.threads().withTid(pid);
            String name = facts.processNames()
                    .getOrDefault(
                            pid,
                            main == Threads.NONE
                                    ? "pid " + pid
                                    : recording.threads().get(main).name());
            processesByPid.put(
                    pid,
                    (name.startsWith("/") ? name.substring(name.lastIndexOf('/') + 1) : name)
                            + Wording.roleOf(pid, facts));
        }
    }

    /** Each thread's process; all are empty where they would all be the same. */
    List<String> processesByThread() {
        List<String> names = threads.stream()
                .map(thread -> thread.pid() == SampledThread.NO_ID ? "" : processesByPid.getOrDefault(thread.pid(), ""))
                .toList();
        boolean areSeveral =
                names.stream().filter(name -> !name.isEmpty()).distinct().count() > 1;
        return areSeveral ? names : Collections.nCopies(names.size(), "");
    }

    /** Threads of several captures with the same ids are one, as they are for {@code --tid}. */
    int threadId(SampledThread thread) {
        int id = threadKeys.intern(thread.ids().isEmpty() ? "named " + thread.name() : thread.ids());
        if (id == threads.size()) {
            threads.add(thread);
        }
        threads.set(id, thread);
        return id;
    }
}
