package dev.hotpass.analyzer.write.flame;

import com.google.common.math.LongMath;
import dev.hotpass.analysis.diff.FunctionKey;
import dev.hotpass.analyzer.report.Diff;
import dev.hotpass.flamegraph.FlameFrame;
import dev.hotpass.flamegraph.FlameGraph;
import dev.hotpass.flamegraph.FlameOptions;
import dev.hotpass.flamegraph.FlameTree;
import dev.hotpass.flamegraph.Layer;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.sums.CallTree;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.model.text.Privacy;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Collects the runs of a comparison into one tree, by names that match across builds, and draws the difference. */
public final class DiffFlame {
    private final InternTable<String> names = new InternTable<>();

    /** Labels are twice a name's id, plus one for a thread. */
    private final StackTable nodes = new StackTable();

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
        int[] labelsByFrame = FunctionKey.byFrame(run.tables(), names);
        CallTree tree = CallTree.topDown(run, labelsByFrame, names.size());
        Side side = isBefore ? before : after;
        side.runs++;
        int[] ids = new int[tree.nodes().size()];
        for (int node = 1; node < ids.length; node++) {
            int label = tree.nodes().frame(node);
            ids[node] = nodes.child(
                    ids[tree.nodes().parent(node)],
                    tree.isThread(label) ? 2 * names.intern(tree.threadName(label)) + 1 : 2 * label);
        }
        side.weights.size(nodes.size());
        side.samples.size(nodes.size());
        for (int node = 1; node < ids.length; node++) {
            side.weights.elements()[ids[node]] += tree.self().weight(node);
            side.samples.elements()[ids[node]] += tree.self().samples(node);
        }
    }

    public void write(Diff diff, Privacy privacy, Writer out) throws IOException {
        List<FlameFrame> frames = new ArrayList<>();
        for (int label = 0; label < 2 * names.size(); label++) {
            frames.add(new FlameFrame(
                    privacy.of(names.get(label / 2)), "", label % 2 == 1 ? Layer.THREAD : Layer.APP, false));
        }
        int count = nodes.size();
        int[] parents = new int[count - 1];
        int[] labels = new int[count - 1];
        Arrays.setAll(parents, node -> nodes.parent(node + 1) - 1);
        Arrays.setAll(labels, node -> nodes.frame(node + 1));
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
