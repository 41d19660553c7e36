package dev.hotpass.flamegraph;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Trees from folded notation, at a millisecond a sample: "main;link@libgl.so;emit! 3". A library follows "@", and "!"
 * highlights. "2>3" in place of the count is before and after.
 */
final class Folded {
    static final FlameOptions OPTIONS = new FlameOptions("Title", "", 1020, false, "nanoseconds");

    private Folded() {}

    static FlameTree tree(String... lines) {
        List<FlameFrame> frames = new ArrayList<>();
        List<List<Integer>> nodes = new ArrayList<>();
        long[][] samples = new long[2][1000];
        boolean differential = false;
        for (String line : lines) {
            int space = line.lastIndexOf(' ');
            int node = -1;
            for (String word : line.substring(0, space).split(";")) {
                node = intern(nodes, List.of(node, intern(frames, frame(word, node < 0))));
            }
            String[] counts = line.substring(space + 1).split(">");
            differential = counts.length == 2;
            samples[0][node] += Long.parseLong(counts[0]);
            samples[1][node] += Long.parseLong(counts[counts.length - 1]);
        }
        long[] before = Arrays.copyOf(samples[0], nodes.size());
        long[] after = Arrays.copyOf(samples[1], nodes.size());
        int[] parents = nodes.stream().mapToInt(node -> node.get(0)).toArray();
        int[] frameIndexes = nodes.stream().mapToInt(node -> node.get(1)).toArray();
        FlameTree tree = new FlameTree(frames, parents, frameIndexes, nanos(after), after);
        return differential ? tree.withBaseline(nanos(before), before) : tree;
    }

    /** "main" calls "wide" for 70,000 samples, and 30,000 functions "tinyN" for one each. */
    static FlameTree withManyTinyBoxes() {
        int count = 30_002;
        List<FlameFrame> frames = IntStream.range(0, count)
                .mapToObj(i -> frame(i == 0 ? "main" : i == 1 ? "wide" : "tiny" + i + (i < 1002 ? "!" : ""), i == 0))
                .toList();
        int[] parents = IntStream.range(0, count).map(i -> i == 0 ? -1 : 0).toArray();
        long[] samples = IntStream.range(0, count)
                .mapToLong(i -> i == 0 ? 0 : i == 1 ? 70_000 : 1)
                .toArray();
        return new FlameTree(frames, parents, IntStream.range(0, count).toArray(), nanos(samples), samples);
    }

    static String svg(FlameTree tree, FlameOptions options) {
        StringWriter svg = new StringWriter();
        try {
            FlameGraph.write(tree, options, svg);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return svg.toString();
    }

    private static FlameFrame frame(String word, boolean thread) {
        boolean highlighted = word.endsWith("!");
        String[] parts =
                word.substring(0, word.length() - (highlighted ? 1 : 0)).split("@");
        Layer layer = thread ? Layer.THREAD : parts.length > 1 ? Layer.GPU_DRIVER : Layer.APP;
        return new FlameFrame(parts[0], parts.length > 1 ? parts[1] : "", layer, highlighted);
    }

    private static long[] nanos(long[] samples) {
        return Arrays.stream(samples).map(count -> count * 1_000_000).toArray();
    }

    private static <T> int intern(List<T> table, T value) {
        if (!table.contains(value)) {
            table.add(value);
        }
        return table.indexOf(value);
    }
}
