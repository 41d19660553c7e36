package dev.hotpass.analysis.frames;

import com.google.common.base.Suppliers;
import dev.hotpass.analysis.CompileAnalysis;
import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.samples.SampleOrder;
import dev.hotpass.analysis.timeline.ThreadTimeline;
import dev.hotpass.analyzer.compile.ThreadKind;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.IntervalTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Spans;
import dev.hotpass.model.Threads;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Chooses the thread whose time explains the frames. */
final class FrameThread {
    /** How often a thread that logs a frame is seen running as it does so. Timestamps are rounded, and states may be inferred. */
    private static final double LOGGER_RUNS = 0.95;

    /** A thread that runs in every frame is among the busiest. */
    private static final int MAX_FITTED_THREADS = 256;

    private final String name;
    private final SelectedAnalysis selected;
    private final CompileAnalysis analysis;
    private final Recording recording;
    private final Frames frames;
    private final Supplier<Comparator<Integer>> ranking = Suppliers.memoize(this::rank);

    FrameThread(String name, SelectedAnalysis selected, Frames frames) {
        this.name = name;
        this.selected = selected;
        this.frames = frames;
        analysis = selected.whole();
        recording = analysis.recording();
    }

    /** The best of those that the filter keeps. */
    int selected() {
        return best(selected.selection()::keepsThread);
    }

    /** The best of all. */
    int presenting() {
        return best(thread -> true);
    }

    private int best(IntPredicate isCandidate) {
        int marker = frames.thread();
        if (frames.author() != Frames.Author.SYSTEM && marker != Threads.NONE && isCandidate.test(marker)) {
            return marker;
        }
        return IntStream.range(0, recording.threads().size())
                .filter(isCandidate)
                .boxed()
                .max(ranking.get())
                .orElseThrow(() -> new InputException(
                        name + ": no thread meets all the filters. hotpass info lists the threads."));
    }

    /** One that fits the frames; else a render thread, the one that marked the frames, or a main one; then the busiest. */
    private Comparator<Integer> rank() {
        Spans inFrames = Frames.spansOf(frames.list());
        long[] sampleCounts = new long[recording.threads().size()];
        for (int row = 0; row < recording.samples().size(); row++) {
            long timeNanos = recording.samples().timeNanos(row);
            sampleCounts[recording.threadOf(row)] += inFrames.nanosWithin(timeNanos, timeNanos + 1);
        }
        // A system trace samples slowly or not at all, and knows of a thread's work from its switches and slices.
        long[] traceCounts = new long[sampleCounts.length];
        IntervalTable intervals = recording.intervals();
        for (int row = 0; row < intervals.size(); row++) {
            long timeNanos = intervals.endNanos(row) - 1;
            int thread = intervals.isDisplayFrame(row)
                    ? Threads.NONE
                    : recording.threads().withTid(intervals.tid(row), timeNanos);
            if (thread != Threads.NONE) {
                traceCounts[thread] += inFrames.nanosWithin(timeNanos, timeNanos + 1);
            }
        }
        boolean isLogged = frames.author() == Frames.Author.LOGGER && frames.thread() == Threads.NONE;
        double[] fits = new double[sampleCounts.length];
        Arrays.fill(fits, Double.NEGATIVE_INFINITY);
        IntStream.range(0, isLogged ? fits.length : 0)
                .filter(thread -> sampleCounts[thread] + traceCounts[thread] > 0)
                .boxed()
                .sorted(Comparator.comparing((Integer thread) -> analysis.threadKind(thread) != ThreadKind.RENDER)
                        .thenComparingLong(thread -> -sampleCounts[thread] - traceCounts[thread]))
                .limit(MAX_FITTED_THREADS)
                .forEach(thread -> fits[thread] = fitOf(thread));
        double bestFit = Arrays.stream(fits).max().orElse(0);
        int pid = frames.thread() == Threads.NONE
                ? SampledThread.NO_ID
                : recording.threads().get(frames.thread()).pid();
        return Comparator.comparing((Integer thread) -> pid == SampledThread.NO_ID
                        || recording.threads().get(thread).pid() == pid)
                .thenComparing(thread -> sampleCounts[thread] + traceCounts[thread] > 0)
                .thenComparing(
                        thread -> // Those that come within half of the best fit tie with it, as do those that are not
                                // clearly worse.
                                fits[thread] >= bestFit - Math.max(bestFit, 1) / 2)
                .thenComparing(thread -> analysis.threadKind(thread) == ThreadKind.RENDER)
                .thenComparing(thread -> thread == frames.thread())
                .thenComparing(thread -> analysis.threadKind(thread) == ThreadKind.MAIN)
                .thenComparing(thread -> fits[thread])
                .thenComparing(thread -> sampleCounts[thread])
                .thenComparing(thread -> traceCounts[thread]);
    }

    private double fitOf(int thread) {
        ThreadTimeline timeline = analysis.timelines().napByNap(thread);
        return Math.max(
                fitOf(thread, timeline, 0),
                fitOf(thread, timeline, analysis.order().periodNanos()));
    }

    /**
     * A thread that logs a frame runs at its start and its end, since it reads the clock then. This is the logarithm of how much
     * likelier that makes the thread's states than chance does, for each such instant.
     *
     * @param slackNanos for times that were rounded, and states that are inferred
     */
    private double fitOf(int thread, ThreadTimeline timeline, long slackNanos) {
        CaptureFacts facts = recording.facts();
        List<DisplayFrame> list = frames.list();
        double count = 0;
        double hitCount = 0;
        double chanceCount = 0;
        Random elsewhere = new Random(0);
        // A few hundred frames, evenly spread, settle a share.
        for (int index = 0; index < list.size(); index += 1 + list.size() / 256) {
            DisplayFrame frame = list.get(index);
            long nextNanos = index + 1 < list.size() ? list.get(index + 1).startNanos() : frame.endNanos();
            for (long nanos : new long[] {frame.startNanos(), frame.endNanos()}) {
                if (nanos >= facts.startNanos() && nanos <= facts.endNanos()) {
                    long otherNanos = frame.startNanos()
                            + (long) (elsewhere.nextDouble() * (double) (nextNanos - frame.startNanos()));
                    count++;
                    hitCount += mayLog(thread, timeline, nanos, slackNanos) ? 1 : 0;
                    chanceCount += mayLog(thread, timeline, otherNanos, slackNanos) ? 1 : 0;
                }
            }
        }
        double hits = hitCount / Math.max(1, count);
        double chance = Math.max(1 - LOGGER_RUNS, Math.min(LOGGER_RUNS, chanceCount / Math.max(1, count)));
        return hits * Math.log(LOGGER_RUNS / chance) + (1 - hits) * Math.log((1 - LOGGER_RUNS) / (1 - chance));
    }

    /** Whether it ran about then, and was not in the midst of a compile. */
    private boolean mayLog(int thread, ThreadTimeline timeline, long timeNanos, long slackNanos) {
        SampleOrder order = analysis.order();
        int next = order.firstAfter(thread, timeNanos);
        return timeline.nanosIn(ThreadTimeline.State.RUNNING, timeNanos - slackNanos - 1, timeNanos + slackNanos + 1)
                        > 0
                && !(next > order.firstOf(thread)
                        && next < order.firstOf(thread + 1)
                        && analysis.contexts().compiles(order.row(next - 1))
                        && analysis.contexts().compiles(order.row(next)));
    }
}
