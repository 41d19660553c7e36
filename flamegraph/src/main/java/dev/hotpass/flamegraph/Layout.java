package dev.hotpass.flamegraph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Chooses the nodes to draw and places them. A node that is left out costs array reads, and no object. */
final class Layout {
    private static final int FULL_DETAIL_BOXES = 20_000; // a browser zooms this many without a noticeable pause
    private static final double[] MIN_BOX_PIXELS = {0, FlameTree.COARSE_PIXELS, 0.2, 0.5, 1, 2};

    private static final Comparator<Box> BY_NAME = new Comparator<>() {
        @Override
        public int compare(Box left, Box right) {
            return Box.compareByName(left, right);
        }
    };

    final Box root;

    /** In depth-first order, so the boxes above a box follow it. */
    final List<Box> boxes = new ArrayList<>();

    /** The stacks that hold a highlighted frame, drawn or not, each counted once. */
    final Amount highlighted = new Amount();

    boolean hasHighlights;
    int maxDepth;
    boolean omitsBoxes;
    double minBoxPixels;

    Layout(FlameTree tree, int widthPixels) {
        long[] spans = spans(tree);
        root = new Box(new FlameFrame("all", "", Layer.THREAD, false), 0, spans[0]);
        gather(tree, spans, chooseMinSpan(spans, widthPixels, tree.isCoarse));
        place();
        sumHighlighted(tree);
    }

    /**
     * Each node's width at index node + 1, and the root's at 0. A differential graph gives each stack the larger of its
     * two weights, so that stacks which vanished keep their place.
     */
    private static long[] spans(FlameTree tree) {
        int[] parents = tree.parents;
        long[] after = tree.self.weights;
        long[] before = tree.baselineSelf == null ? after : tree.baselineSelf.weights;
        long[] spans = new long[parents.length + 1];
        for (int node = parents.length - 1; node >= 0; node--) {
            long span = saturatedSum(spans[node + 1], Math.max(0, Math.max(before[node], after[node])));
            spans[node + 1] = span;
            spans[parents[node] + 1] = saturatedSum(spans[parents[node] + 1], span);
        }
        return spans;
    }

    /** A damaged capture's periods can overflow; a parent must still be as wide as its child. */
    private static long saturatedSum(long left, long right) {
        long sum = left + right;
        return sum < 0 ? Long.MAX_VALUE : sum;
    }

    /** The finest limit that keeps the page responsive. A small graph keeps every box, for zoom and search. */
    private long chooseMinSpan(long[] spans, int widthPixels, boolean isCoarse) {
        long[] limits = new long[MIN_BOX_PIXELS.length];
        for (int level = 0; level < limits.length; level++) {
            limits[level] = Math.max(1, (long) Math.ceil(MIN_BOX_PIXELS[level] * spans[0] / widthPixels));
        }
        int level = isCoarse ? 1 : 0;
        while (level < limits.length - 1 && tooMany(spans, limits[level])) {
            level++;
        }
        minBoxPixels = MIN_BOX_PIXELS[level];
        return limits[level];
    }

    private static boolean tooMany(long[] spans, long minSpan) {
        int count = 0;
        for (long span : spans) {
            if (span >= minSpan && ++count > FULL_DETAIL_BOXES) {
                return true;
            }
        }
        return false;
    }

    /** Makes the boxes. The weight of a node that is left out goes to its nearest ancestor that is drawn. */
    private void gather(FlameTree tree, long[] spans, long minSpan) {
        int[] parents = tree.parents;
        int[] owners = new int[parents.length + 1];
        List<Box> made = new ArrayList<>();
        made.add(root);
        for (int node = 0; node < parents.length; node++) {
            long span = spans[node + 1];
            int owner = owners[parents[node] + 1];
            Box box = made.get(owner);
            if (span >= minSpan) {
                Box child = new Box(tree.frameOf(node), box.depth + 1, span);
                box.children.add(child);
                box = child;
                owner = made.size();
                made.add(child);
            } else if (span > 0) {
                box.pruned = true;
                omitsBoxes = true;
            }
            owners[node + 1] = owner;
            box.total.addSelf(tree, node);
        }
        for (int i = made.size() - 1; i >= 0; i--) {
            Box box = made.get(i);
            for (Box child : box.children) {
                box.total.add(child.total);
            }
        }
    }

    private void place() {
        ArrayDeque<Box> pending = new ArrayDeque<>();
        pending.push(root);
        while (!pending.isEmpty()) {
            Box box = pending.pop();
            boxes.add(box);
            maxDepth = Math.max(maxDepth, box.depth);
            box.children.sort(BY_NAME);
            long start = box.start;
            for (Box child : box.children) {
                child.start = start;
                start = saturatedSum(start, child.span);
            }
            for (int i = box.children.size() - 1; i >= 0; i--) {
                pending.push(box.children.get(i));
            }
        }
    }

    private void sumHighlighted(FlameTree tree) {
        boolean[] marked = new boolean[tree.frames.size()];
        for (int frame = 0; frame < marked.length; frame++) {
            marked[frame] = tree.frames.get(frame).highlighted();
            hasHighlights |= marked[frame];
        }
        if (!hasHighlights) {
            return;
        }
        boolean[] covered = new boolean[tree.parents.length + 1];
        for (int node = 0; node < tree.parents.length; node++) {
            if (covered[tree.parents[node] + 1] || marked[tree.frameIndexes[node]]) {
                covered[node + 1] = true;
                highlighted.addSelf(tree, node);
            }
        }
    }
}
