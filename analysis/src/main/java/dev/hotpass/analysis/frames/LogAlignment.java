package dev.hotpass.analysis.frames;

import com.google.common.collect.Lists;
import dev.hotpass.analysis.CompileAnalysis;
import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.activity.Span;
import dev.hotpass.analysis.timeline.ThreadTimeline;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.Spans;
import dev.hotpass.model.Threads;
import dev.hotpass.model.text.Numbers;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lines a log that has a clock of its own up with a capture. A frame cannot end in the midst of a compile, a wait or a
 * stretch of unbroken work, so each long frame must hold one of those that is nearly as long. The offset is the one at
 * which most do.
 */
public final class LogAlignment {
    /** A hitch stands out from the usual frame by this factor. */
    private static final int HITCH_FACTOR = 2;

    /** A shorter one is too like the ordinary waits of a frame at 60 Hz. */
    private static final long MIN_HITCH_NANOS = 35_000_000;

    /** The longest few say most, and keep the pairs few. */
    private static final int MAX_HITCHES = 32;

    /** Samples place the ends of a stretch to about a period. */
    private static final int SLACK_PERIODS = 2;

    private record Stretch(long fromNanos, long toNanos) implements Span {}

    /** An offset at which one hitch begins or ceases to hold a stretch. */
    private record Edge(long offsetNanos, int hitch, boolean opens) {}

    /** The offsets at which some hitches fit. */
    private record Fit(long fromNanos, long toNanos, int count) implements Span {
        long middleNanos() {
            return fromNanos + lengthNanos() / 2;
        }
    }

    private LogAlignment() {}

    /** The frames of a log, moved to the capture's clock if they are not on it. Frames that nothing lines up stay as they are. */
    public static FrameSource of(
            String name, FrameSource log, boolean hasOwnClock, SelectedAnalysis selected, FrameOptions options) {
        CaptureFacts facts = selected.whole().recording().facts();
        if (options.logZero() == null && !hasOwnClock && FrameAnalysis.overlap(log.frames(), facts)) {
            return log;
        }
        int thread = FrameThread.of(
                name,
                selected,
                log,
                new Spans.Builder()
                        .add(facts.startNanos(), facts.endNanos() + 1)
                        .build());
        long offsetNanos;
        String how;
        List<String> doubts = new ArrayList<>(log.doubts());
        Fit fit = bestFit(log.frames(), thread, selected.whole());
        if (options.logZero() != null) {
            offsetNanos = options.logZero().fromOnClock(facts.startNanos());
            how = "";
            if (fit != null
                    && Math.abs(offsetNanos - fit.middleNanos()) > fit.lengthNanos() / 2 + options.frameNanos()) {
                doubts.add("The log's long frames fit the samples at --frames-offset "
                        + Numbers.seconds(fit.middleNanos(), RoundingMode.HALF_UP) + ", and not at the one given.");
            } else if (fit == null
                    && !keepsMostWhole(new Fit(offsetNanos, offsetNanos, 0), log.frames(), thread, selected.whole())) {
                doubts.add("At this --frames-offset, frames end in the midst of compiles. Check it.");
            }
        } else {
            if (fit == null) {
                throw FrameAnalysis.otherClock(name, log, facts);
            }
            offsetNanos = fit.middleNanos();
            how = ", lined up by " + Numbers.counted(fit.count, "long frame") + " to within "
                    + Numbers.roughMillis(fit.lengthNanos() / 2) + " ms (--frames-offset "
                    + Numbers.seconds(offsetNanos, RoundingMode.HALF_UP) + ")";
        }
        List<DisplayFrame> frames = Lists.transform(log.frames(), frame -> frame.movedBy(offsetNanos));
        // An engine's timer or an overlay begins each frame as the last one ends.
        boolean isPaced = IntStream.range(1, frames.size())
                                .filter(i -> frames.get(i).startNanos()
                                        <= frames.get(i - 1).endNanos())
                                .count()
                        * 2
                > frames.size();
        return new FrameSource(
                log.description() + how,
                isPaced ? Pacing.withDeadlines(frames, thread, selected.whole(), options.frameNanos()) : frames,
                Threads.NONE,
                false,
                isPaced,
                "",
                doubts);
    }

    /** Null unless one offset fits two in three of the hitches that it puts in the capture, and twice as many as any other. */
    private static @Nullable Fit bestFit(List<DisplayFrame> frames, int thread, CompileAnalysis analysis) {
        long usualNanos = Pacing.medianOf(frames, DisplayFrame::lengthNanos);
        long slackNanos = SLACK_PERIODS * analysis.order().periodNanos();
        long minNanos = Math.max(HITCH_FACTOR * usualNanos, MIN_HITCH_NANOS);
        List<DisplayFrame> hitches = frames.stream()
                .filter(frame -> frame.lengthNanos() > minNanos)
                .sorted(Comparator.comparingLong(frame -> -frame.lengthNanos()))
                .limit(MAX_HITCHES)
                .toList();
        List<Edge> edges = new ArrayList<>();
        for (Span stretch : stretchesOf(thread, analysis)) {
            for (int i = 0; i < hitches.size(); i++) {
                DisplayFrame hitch = hitches.get(i);
                long spareNanos = hitch.lengthNanos() - stretch.lengthNanos();
                if (spareNanos >= -2 * slackNanos
                        && spareNanos <= Math.min(hitch.lengthNanos() / 2, usualNanos + hitch.lengthNanos() / 5)) {
                    edges.add(new Edge(stretch.toNanos() - hitch.endNanos() - slackNanos, i, true));
                    edges.add(new Edge(stretch.fromNanos() - hitch.startNanos() + slackNanos, i, false));
                }
            }
        }
        List<Fit> fits = fitsAmong(edges, hitches.size());
        Fit best = fits.stream().max(Comparator.comparingInt(Fit::count)).orElse(null);
        if (best == null) {
            return null;
        }
        CaptureFacts facts = analysis.recording().facts();
        long coveredCount = hitches.stream()
                .filter(hitch -> hitch.startNanos() + best.fromNanos >= facts.startNanos()
                        && hitch.endNanos() + best.toNanos <= facts.endNanos())
                .count();
        boolean hasRival = fits.stream()
                .anyMatch(fit -> fit.count * 2 > best.count && Math.abs(fit.fromNanos - best.fromNanos) > 2 * minNanos);
        boolean isClear = !hasRival && best.count * 3L >= coveredCount * 2 && best.count >= Math.min(2, hitches.size());
        return isClear && keepsMostWhole(best, frames, thread, analysis) ? best : null;
    }

    /** A few hitches can fit another run by chance. Its frames then end in the midst of this run's other compiles. */
    private static boolean keepsMostWhole(Fit fit, List<DisplayFrame> frames, int thread, CompileAnalysis analysis) {
        long slackNanos = SLACK_PERIODS * analysis.order().periodNanos();
        long[] endsNanos =
                frames.stream().mapToLong(DisplayFrame::endNanos).sorted().toArray();
        long wholeNanos = 0;
        long cutNanos = 0;
        for (Span compile : analysis.activities().possibleOf(thread)) {
            if (compile.lengthNanos() <= MIN_HITCH_NANOS) {
                continue;
            }
            int found = Arrays.binarySearch(endsNanos, compile.fromNanos() + slackNanos - fit.fromNanos);
            int next = found < 0 ? -found - 1 : found;
            if (next < endsNanos.length && endsNanos[next] + fit.toNanos < compile.toNanos() - slackNanos) {
                cutNanos += compile.lengthNanos();
            } else if (next > 0 && next < endsNanos.length) {
                wholeNanos += compile.lengthNanos();
            }
        }
        return wholeNanos >= 2 * cutNanos;
    }

    private static List<Fit> fitsAmong(List<Edge> edges, int hitchCount) {
        edges.sort(Comparator.comparingLong(Edge::offsetNanos).thenComparing(edge -> !edge.opens));
        List<Fit> fits = new ArrayList<>();
        int[] openCounts = new int[hitchCount];
        int fitting = 0;
        for (int i = 0; i + 1 < edges.size(); i++) {
            Edge edge = edges.get(i);
            fitting += edge.opens ? (openCounts[edge.hitch]++ == 0 ? 1 : 0) : (--openCounts[edge.hitch] == 0 ? -1 : 0);
            fits.add(new Fit(edge.offsetNanos, edges.get(i + 1).offsetNanos, fitting));
        }
        return fits;
    }

    private static List<Span> stretchesOf(int thread, CompileAnalysis analysis) {
        List<Span> stretches = new ArrayList<>(analysis.activities().possibleOf(thread));
        Spans waits = analysis.timelines().of(thread).spansOf(ThreadTimeline.State.BLOCKED);
        for (int i = 0; i < waits.size(); i++) {
            stretches.add(new Stretch(waits.startNanos(i), waits.endNanos(i)));
            if (i > 0) {
                stretches.add(new Stretch(waits.endNanos(i - 1), waits.startNanos(i)));
            }
        }
        return stretches;
    }
}
