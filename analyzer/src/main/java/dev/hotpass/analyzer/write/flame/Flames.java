package dev.hotpass.analyzer.write.flame;

import dev.hotpass.analysis.rules.CompilerRules;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.Unit;
import dev.hotpass.analyzer.text.TextPattern;
import dev.hotpass.flamegraph.FlameFrame;
import dev.hotpass.flamegraph.FlameGraph;
import dev.hotpass.flamegraph.FlameOptions;
import dev.hotpass.flamegraph.FlameTree;
import dev.hotpass.flamegraph.Layer;
import dev.hotpass.model.Function;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SideTask;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import dev.hotpass.model.sums.CallTree;
import dev.hotpass.model.text.Privacy;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Draws a recording's flame graph. */
public final class Flames {

    private Flames() {}

    public static void write(Recording recording, CompilerRules rules, FlameStyle style, Privacy privacy, Writer out)
            throws IOException {
        Supplier<List<FlameFrame>> functions =
                new SideTask<>(() -> functionFrames(recording, rules, style.highlight(), privacy));
        // The highlighted share and the inverted graph need every call.
        int[] standIns = style.isInverted() || style.highlight() != null
                ? null
                : NarrowCalls.cut(recording, FlameTree.COARSE_PIXELS / style.widthPixels());
        Tables tables = recording.tables();
        CallTree tree = CallTree.topDown(
                recording, tables.functionsByFrame(), tables.functions().size(), standIns);
        tree = style.isInverted() ? tree.inverted() : tree;
        StackTable nodes = tree.nodes();
        int[] parents = new int[nodes.size() - 1];
        int[] frameIndexes = new int[parents.length];
        long[] weights = new long[parents.length];
        long[] samples = new long[parents.length];
        for (int node = 1; node < nodes.size(); node++) {
            parents[node - 1] = nodes.parent(node) - 1;
            frameIndexes[node - 1] = nodes.frame(node);
            weights[node - 1] = tree.self().weight(node);
            samples[node - 1] = tree.self().samples(node);
        }
        List<FlameFrame> frames = functions.get();
        for (int id = 0; id < tree.threadNames().size(); id++) {
            frames.add(new FlameFrame(privacy.of(tree.threadNames().get(id)), "", Layer.THREAD, false));
        }
        FlameTree flame = new FlameTree(frames, parents, frameIndexes, weights, samples);
        String subtitle = "Event: " + privacy.of(recording.event().name())
                + (style.isInverted()
                        ? ". Inverted: the widest boxes are the functions that ran, and their callers follow."
                        : "");
        FlameGraph.write(
                standIns == null ? flame : flame.coarse(),
                new FlameOptions(
                        style.title(), subtitle, style.widthPixels(), style.isIcicle(), unitOf(recording.event())),
                out);
    }

    static String unitOf(Event event) {
        return event.unit() == Unit.NANOSECONDS
                ? Unit.NANOSECONDS.label()
                : event.lacksPeriods() ? Event.SAMPLES.name() : event.baseName();
    }

    /** A function has one colour wherever it appears: it is a compiler's if it only ever runs inside a compile. */
    private static List<FlameFrame> functionFrames(
            Recording recording, CompilerRules rules, @Nullable TextPattern highlight, Privacy privacy) {
        Tables tables = recording.tables();
        Layer[] layers = Layers.byFunction(recording, rules);
        String[] paths = new String[tables.libraries().size()];
        Arrays.setAll(paths, id -> privacy.ofPath(tables.libraries().get(id).path()));
        List<FlameFrame> frames = new ArrayList<>();
        for (int id = 0; id < tables.functions().size(); id++) {
            Function function = tables.functions().get(id);
            frames.add(new FlameFrame(
                    privacy.of(function.name()),
                    paths[function.library()],
                    layers[id],
                    highlight != null && highlight.isFoundIn(function, tables)));
        }
        return frames;
    }
}
