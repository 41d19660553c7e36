package dev.hotpass.model;

import java.util.Arrays;

/**
 * Interns stacks for a reader. A thread's next stack usually has the same callers as its last, so their nodes are
 * remembered, and only the calls below them are looked up in the table.
 */
public final class RecentStacks {
    /** Threads that share a slot only cost each other some look-ups. */
    private static final int SLOTS = 16;

    /** Frames, and the stacks that end in each, root first. */
    private static final class Path {
        int[] frames = {};
        int[] stacks = {};
        int depth;
    }

    private final StackTable table;
    private final Path[] paths = new Path[SLOTS];

    public RecentStacks(StackTable table) {
        this.table = table;
        for (int slot = 0; slot < SLOTS; slot++) {
            paths[slot] = new Path();
        }
    }

    /** Interns {@code framesLeafFirst[from, to)}. The thread is any number that stays the same for one. */
    public int intern(int thread, int[] framesLeafFirst, int from, int to) {
        Path last = paths[thread & (SLOTS - 1)];
        int depth = to - from;
        if (depth > last.frames.length) {
            last.frames = Arrays.copyOf(last.frames, 2 * depth);
            last.stacks = Arrays.copyOf(last.stacks, 2 * depth);
        }
        int level = 0;
        for (int limit = Math.min(depth, last.depth);
                level < limit && last.frames[level] == framesLeafFirst[to - 1 - level]; ) {
            level++;
        }
        int stack = level == 0 ? StackTable.EMPTY : last.stacks[level - 1];
        for (; level < depth; level++) {
            last.frames[level] = framesLeafFirst[to - 1 - level];
            stack = table.child(stack, last.frames[level]);
            last.stacks[level] = stack;
        }
        last.depth = depth;
        return stack;
    }
}
