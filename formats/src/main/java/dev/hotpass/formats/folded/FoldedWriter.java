package dev.hotpass.formats.folded;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpass.formats.copy.CopyMarks;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import dev.hotpass.model.listing.SampleText;
import dev.hotpass.model.sums.CallTree;
import dev.hotpass.model.sums.Children;
import dev.hotpass.model.text.Printable;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Writes {@code thread;root;…;leaf WEIGHT} lines in byte order, by walking the tree; no line is ever held or sorted. */
public final class FoldedWriter {
    private final CallTree tree;

    /** Two keys a label: its name and a space, for the line that ends there, then its name and a semicolon. */
    private final byte[][] keys;

    private final int[] ranksByKey;

    private FoldedWriter(Recording recording) {
        InternTable<String> names = new InternTable<>();
        Tables tables = recording.tables();
        int[] labelsByFunction = new int[tables.functions().size()];
        Arrays.setAll(
                labelsByFunction,
                id -> names.intern(
                        spelt(SampleText.nameOrFile(tables, tables.functions().get(id)))));
        int[] labelsByFrame = tables.functionsByFrame();
        Arrays.setAll(labelsByFrame, frame -> labelsByFunction[labelsByFrame[frame]]);
        tree = CallTree.topDown(recording, labelsByFrame, names.size());
        keys = new byte[2 * (names.size() + tree.threadNames().size())][];
        for (int label = 0; label < keys.length / 2; label++) {
            String name = tree.isThread(label) ? spelt(tree.threadName(label)) : names.get(label);
            keys[2 * label] = (name + " ").getBytes(UTF_8);
            keys[2 * label + 1] = (name + ";").getBytes(UTF_8);
        }
        int[] sorted = new int[keys.length];
        Arrays.setAll(sorted, key -> key);
        IntArrays.stableSort(sorted, (a, b) -> Arrays.compareUnsigned(keys[a], keys[b]));
        ranksByKey = new int[keys.length];
        for (int rank = 0; rank < sorted.length; rank++) {
            ranksByKey[sorted[rank]] = rank;
        }
    }

    /** @param countsSamples whether a line ends in its number of samples, and not in their weight */
    public static void write(Recording recording, boolean countsSamples, OutputStream out) throws IOException {
        String marks = CopyMarks.ofDamage(recording.facts());
        if (!marks.isEmpty()) {
            out.write(("# " + marks + "\n").getBytes(UTF_8));
        }
        new FoldedWriter(recording).walk(countsSamples, out);
    }

    private static String spelt(String name) {
        return Printable.of(SampleText.foldedName(name));
    }

    private void walk(boolean countsSamples, OutputStream out) throws IOException {
        StackTable nodes = tree.nodes();
        Children children = new Children(nodes, tree.self().summedUp(nodes));
        int[] prefixEnds = new int[nodes.size()];
        byte[] line = new byte[1 << 12];
        // A step is a node, doubled, plus one to descend into it; above that, the complement of its key's rank.
        LongArrayList steps = new LongArrayList();
        pushChildren(StackTable.EMPTY, children, steps);
        while (!steps.isEmpty()) {
            int step = (int) steps.popLong();
            int node = step >>> 1;
            byte[] key = keys[2 * nodes.frame(node) + (step & 1)];
            int start = prefixEnds[nodes.parent(node)];
            line = start + key.length <= line.length ? line : Arrays.copyOf(line, 2 * (start + key.length));
            System.arraycopy(key, 0, line, start, key.length);
            if ((step & 1) == 1) {
                prefixEnds[node] = start + key.length;
                pushChildren(node, children, steps);
            } else {
                out.write(line, 0, start + key.length);
                out.write(((countsSamples
                                        ? tree.self().samples(node)
                                        : tree.self().weight(node)) + "\n")
                        .getBytes(UTF_8));
            }
        }
    }

    private void pushChildren(int parent, Children children, LongArrayList steps) {
        int first = steps.size();
        for (int node = children.first(parent); node != StackTable.EMPTY; node = children.nextSibling(node)) {
            int key = 2 * tree.nodes().frame(node);
            if (tree.self().samples(node) > 0) {
                steps.add((long) ~ranksByKey[key] << 32 | 2L * node);
            }
            if (children.first(node) != StackTable.EMPTY) {
                steps.add((long) ~ranksByKey[key + 1] << 32 | (2L * node + 1));
            }
        }
        if (steps.size() > first + 1) {
            Arrays.sort(steps.elements(), first, steps.size());
        }
    }
}
