package dev.hotpass.flamegraph;

import java.util.ArrayList;
import java.util.List;

/** A node that is wide enough to draw. Its start and span are in the weights' unit, from the root's left edge. */
final class Box {
    final FlameFrame frame;
    final int depth;
    final long span;
    final Amount total = new Amount();
    final List<Box> children = new ArrayList<>();
    long start;

    /** Whether some of its children are too narrow to draw. */
    boolean pruned;

    Box(FlameFrame frame, int depth, long span) {
        this.frame = frame;
        this.depth = depth;
        this.span = span;
    }

    static int compareByName(Box left, Box right) {
        int order = left.frame.name().compareTo(right.frame.name());
        if (order == 0) {
            order = left.frame.library().compareTo(right.frame.library());
        }
        if (order == 0) {
            order = left.frame.layer().compareTo(right.frame.layer());
        }
        return order != 0 ? order : Boolean.compare(left.frame.highlighted(), right.frame.highlighted());
    }
}
