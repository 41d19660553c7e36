package dev.hotpass.analyzer.write.flame;

import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.StackTable;
import org.jspecify.annotations.Nullable;

/**
 * Ends each stack at its first call that is too narrow to draw. A large recording has millions of calls below those, and
 * the picture is the same without them.
 */
final class NarrowCalls {
    /** Ten times the boxes that a flame graph draws in full detail. */
    private static final int MIN_CALLS = 200_000;

    private static final byte CLOSED = 0;
    private static final byte WIDE = 1;
    /** At or below a frame that shares its function with another, so that narrow calls may add up to a wide one. */
    private static final byte MERGING = 2;

    private NarrowCalls() {}

    /** For each stack, the stack to draw in its place; or null if the recording is small. */
    static int @Nullable [] cut(Recording recording, double minShare) {
        StackTable stacks = recording.stacks();
        if (stacks.size() < MIN_CALLS) {
            return null;
        }
        long[] weights = selfWeights(recording);
        if (sumUp(stacks, weights) < MIN_CALLS) {
            return null;
        }
        return cutBelow(stacks, weights, (long) (minShare * weights[StackTable.EMPTY]), sharingFrames(recording));
    }

    private static long[] selfWeights(Recording recording) {
        long[] weights = new long[recording.stacks().size()];
        SampleTable rows = recording.samples();
        for (int row = 0; row < rows.size(); row++) {
            weights[rows.stack(row)] += rows.weight(row);
        }
        return weights;
    }

    /** Returns how many calls have any weight. */
    private static int sumUp(StackTable stacks, long[] weights) {
        int count = 0;
        for (int stack = weights.length - 1; stack > 0; stack--) {
            weights[stacks.parent(stack)] += weights[stack];
            count += Long.signum(weights[stack]);
        }
        return count;
    }

    private static int[] cutBelow(StackTable stacks, long[] weights, long minWeight, boolean[] sharingFrames) {
        int[] drawn = new int[weights.length];
        byte[] states = new byte[weights.length];
        states[StackTable.EMPTY] = WIDE;
        for (int stack = 1; stack < drawn.length; stack++) {
            int parent = stacks.parent(stack);
            if (states[parent] == CLOSED) {
                drawn[stack] = drawn[parent];
            } else {
                drawn[stack] = stack;
                boolean mayMerge = states[parent] == MERGING || sharingFrames[stacks.frame(stack)];
                states[stack] = mayMerge ? MERGING : weights[stack] >= minWeight ? WIDE : CLOSED;
            }
        }
        return drawn;
    }

    private static boolean[] sharingFrames(Recording recording) {
        int[] functionsByFrame = recording.tables().functionsByFrame();
        int[] frameCounts = new int[recording.tables().functions().size()];
        for (int function : functionsByFrame) {
            frameCounts[function]++;
        }
        boolean[] sharing = new boolean[functionsByFrame.length];
        for (int frame = 0; frame < sharing.length; frame++) {
            sharing[frame] = frameCounts[functionsByFrame[frame]] > 1;
        }
        return sharing;
    }
}
