package dev.hotpass.analyzer.write.flame;

import com.google.common.math.LongMath;
import dev.hotpass.analysis.diff.FunctionKey;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.report.Diff;
import dev.hotpass.flamegraph.FlameFrame;
import dev.hotpass.flamegraph.FlameGraph;
import dev.hotpass.flamegraph.FlameOptions;
import dev.hotpass.flamegraph.FlameTree;
import dev.hotpass.flamegraph.Layer;
import dev.hotpass.model.Function;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import dev.hotpass.model.sums.CallTree;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.model.text.Privacy;
import dev.hotpass.names.SymbolName;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Collects the runs of a comparison into one tree, by names that match across builds, and draws the difference. */
public final class DiffFlame {
    private final InternTable<String> names = new InternTable<>();

    /** Labels are twice a name's id, plus one for a thread. */
    private final StackTable nodes = new StackTable();

    /** The names that any run recovered from a stripped binary. */
    private final BitSet recoveredNames = new BitSet();

    /** A node's function may lie in another file in each build. Each set has one path for a file's name. */
    private final InternTable<Map<String, String>> librarySets = new InternTable<>();

    private final IntArrayList librarySetsByNode = IntArrayList.of(librarySets.intern(Map.of()));

    private final Side before = new Side();
    private final Side after = new Side();

    private static final class Side {
        final LongArrayList weights = new LongArrayList();
        final LongArrayList samples = new LongArrayList();
        int runs;

        /** The sums of the nodes but the root, as if there had been {@code commonRuns} runs. */
        long[] scaled(LongArrayList sums, int nodeCount, long commonRuns) {
            sums.size(nodeCount);
            long[] scaled = new long[nodeCount - 1];
            Arrays.setAll(scaled, node -> LongMath.saturatedMultiply(sums.getLong(node + 1), commonRuns / runs));
            return scaled;
        }
    }

    public void add(Recording run, boolean isBefore) {
        Tables tables = run.tables();
        int[] namesByFunction = new int[tables.functions().size()];
        for (int id = 0; id < namesByFunction.length; id++) {
            Function function = tables.functions().get(id);
            namesByFunction[id] = names.intern(FunctionKey.of(function, tables));
            if (function.origin() == Function.Origin.RECOVERED) {
                recoveredNames.set(namesByFunction[id]);
            }
        }
        CallTree tree = CallTree.byFunction(run);
        Side side = isBefore ? before : after;
        side.runs++;
        int[] ids = new int[tree.nodes().size()];
        for (int node = 1; node < ids.length; node++) {
            int label = tree.nodes().frame(node);
            ids[node] = nodes.child(
                    ids[tree.nodes().parent(node)],
                    tree.isThread(label) ? 2 * names.intern(tree.threadName(label)) + 1 : 2 * namesByFunction[label]);
            librarySetsByNode.size(nodes.size());
            if (!tree.isThread(label)) {
                addLibrary(ids[node], tables.libraryOf(tables.functions().get(label)));
            }
        }
        side.weights.size(nodes.size());
        side.samples.size(nodes.size());
        for (int node = 1; node < ids.length; node++) {
            side.weights.elements()[ids[node]] += tree.self().weight(node);
            side.samples.elements()[ids[node]] += tree.self().samples(node);
        }
    }

    private void addLibrary(int node, Library library) {
        Map<String, String> pathsByFileName = librarySets.get(librarySetsByNode.getInt(node));
        if (!library.path().isEmpty() && !pathsByFileName.containsKey(library.fileName())) {
            Map<String, String> more = new TreeMap<>(pathsByFileName);
            more.put(library.fileName(), library.path());
            librarySetsByNode.set(node, librarySets.intern(more));
        }
    }

    private FlameFrame frameOf(int node, List<String> librariesBySet, Privacy privacy) {
        int name = nodes.frame(node) / 2;
        boolean isThread = nodes.frame(node) % 2 == 1;
        return new FlameFrame(
                privacy.of(names.get(name)) + (!isThread && recoveredNames.get(name) ? SymbolName.RECOVERED_MARK : ""),
                librariesBySet.get(librarySetsByNode.getInt(node)),
                isThread ? Layer.THREAD : Layer.APP,
                false);
    }

    public void write(Diff diff, Privacy privacy, Writer out) throws IOException {
        List<String> librariesBySet = IntStream.range(0, librarySets.size())
                .mapToObj(set -> librarySets.get(set).values().stream()
                        .map(privacy::ofPath)
                        .collect(Collectors.joining(", ")))
                .toList();
        List<FlameFrame> frames = new ArrayList<>();
        Long2IntOpenHashMap framesByLabelAndSet = new Long2IntOpenHashMap();
        int count = nodes.size();
        int[] parents = new int[count - 1];
        int[] labels = new int[count - 1];
        Arrays.setAll(parents, node -> nodes.parent(node + 1) - 1);
        for (int node = 1; node < count; node++) {
            long key = (long) nodes.frame(node) << Integer.SIZE | librarySetsByNode.getInt(node);
            if (!framesByLabelAndSet.containsKey(key)) {
                framesByLabelAndSet.put(key, frames.size());
                frames.add(frameOf(node, librariesBySet, privacy));
            }
            labels[node - 1] = framesByLabelAndSet.get(key);
        }
        // Both sides are scaled to one number of runs, so that no mean is rounded.
        long runs = before.runs / LongMath.gcd(before.runs, after.runs) * after.runs;
        FlameTree tree = new FlameTree(
                        frames,
                        parents,
                        labels,
                        after.scaled(after.weights, count, runs),
                        after.scaled(after.samples, count, runs))
                .withBaseline(before.scaled(before.weights, count, runs), before.scaled(before.samples, count, runs))
                .dividedBy(runs);
        String subtitle = "Times are averages per run. Overall "
                + Numbers.signedPercent(diff.total().change()) + "; colours show raw changes, noise included.";
        FlameGraph.write(
                tree,
                new FlameOptions(
                        "Before and after",
                        subtitle,
                        FlameStyle.DEFAULT_WIDTH_PIXELS,
                        false,
                        Flames.unitOf(diff.event())),
                out);
    }
}
