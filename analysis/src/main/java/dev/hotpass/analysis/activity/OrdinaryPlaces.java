package dev.hotpass.analysis.activity;

import dev.hotpass.analysis.context.SampleContexts;
import dev.hotpass.analysis.samples.Presents;
import dev.hotpass.analysis.samples.SampleOrder;
import dev.hotpass.analysis.timeline.ThreadTimeline;
import dev.hotpass.analysis.timeline.Timelines;
import dev.hotpass.model.Spans;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The addresses in drivers without names that ordinary frames reach. Drawing comes back to the same places in many
 * short visits; a compiler stays long, and keeps moving. So each visit to the driver votes for the places that it
 * passed, and the shorter it was, the more its vote weighs.
 */
final class OrdinaryPlaces {
    /** Two visits of this length make a place ordinary, or twenty that are ten times as long. */
    private static final double FULL_VOTE_NANOS = 1e6;

    /** One visit may itself be a short compile. */
    private static final double VOTES_NEEDED = 2;

    /** A compiler seldom comes down one path this often. */
    private static final int REPEATS_OF_A_LOOP = 16;

    private final StackTraits traits;
    private final long maxPauseNanos;
    private final float[] votesByFrame;
    /** The end of the last visit that voted for each, so that a visit votes once. */
    private final int[] votersByFrame;

    private final int[] countsByPath;
    private final List<IntList> longVisits = new ArrayList<>();

    /** @param lateFrames visits in these have no vote */
    OrdinaryPlaces(
            SampleContexts contexts,
            SampleOrder order,
            Timelines timelines,
            StackTraits traits,
            Presents presents,
            Spans lateFrames) {
        countsByPath = new int[contexts.recording().stacks().size()];
        this.traits = traits;
        // An inferred wait that is short may well be preemption.
        maxPauseNanos = timelines.areMeasured() ? 0 : Bursts.MAX_GAP_NANOS;
        votesByFrame = new float[contexts.recording().tables().frames().size()];
        votersByFrame = new int[votesByFrame.length];
        for (int first = 0, end = 1; first < order.size(); first = end++) {
            if (!traits.has(order.row(first), StackTraits.Trait.OPAQUE)) {
                continue;
            }
            int thread = order.thread(first);
            boolean compiles = contexts.compiles(order.row(first));
            for (;
                    end < order.firstOf(thread + 1)
                            && staysInDriver(end, contexts, order, timelines.of(thread))
                            && !presents.liesBetween(thread, order.timeNanos(end - 1) - 1, order.timeNanos(end));
                    end++) {
                compiles |= contexts.compiles(order.row(end));
            }
            for (int index = first; index < end; index++) {
                countsByPath[traits.pathOf(order.row(index))]++;
            }
            long visitNanos = (end - first) * order.periodNanos();
            if (visitNanos > Bursts.MAX_GAP_NANOS) {
                longVisits.add(IntArrayList.toList(IntStream.range(first, end).map(order::row)));
            }
            if (!compiles
                    && visitNanos <= Presents.SLOWEST_BEAT_NANOS
                    && lateFrames.nanosWithin(order.timeNanos(first) - 1, order.timeNanos(end - 1)) == 0) {
                vote(order, first, end, end - first == 1 ? 1 : Math.min(1, FULL_VOTE_NANOS / (double) visitNanos));
            }
        }
    }

    /** A stack that was cut off, in {@code malloc} or the kernel, may well have been called by the driver. */
    private boolean staysInDriver(int index, SampleContexts contexts, SampleOrder order, ThreadTimeline timeline) {
        int row = order.row(index);
        return (traits.has(row, StackTraits.Trait.OPAQUE) || contexts.compiles(row) || traits.isBlind(row))
                && timeline.nanosIn(ThreadTimeline.State.BLOCKED, order.timeNanos(index - 1), order.timeNanos(index))
                        <= maxPauseNanos;
    }

    private void vote(SampleOrder order, int first, int end, double weight) {
        for (int index = first; index < end; index++) {
            IntList places = traits.placesOf(order.row(index));
            for (int i = 0; i < places.size(); i++) {
                int place = places.getInt(i);
                votesByFrame[place] += votersByFrame[place] == end ? 0 : (float) weight;
                votersByFrame[place] = end;
            }
        }
    }

    /** The rows of each visit that is long enough for its unusual samples to lie further apart than those of a burst. */
    List<IntList> longVisits() {
        return longVisits;
    }

    /** Whether the sample shows nothing of a compiler's shape: its path is a much-used one, or has no depth. */
    boolean isInLoop(int row) {
        return countsByPath[traits.pathOf(row)] >= REPEATS_OF_A_LOOP
                || traits.placesOf(row).size() < 2;
    }

    /** The innermost address is nearly always new, so it is asked only where it has no caller in the driver. */
    boolean explain(int row) {
        IntList places = traits.placesOf(row);
        for (int i = Math.min(1, places.size() - 1); i < places.size(); i++) {
            if (votesByFrame[places.getInt(i)] < VOTES_NEEDED) {
                return false;
            }
        }
        return true;
    }
}
