package dev.hotpass.analysis.frames;

import com.google.common.collect.Lists;
import dev.hotpass.analysis.CompileAnalysis;
import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.activity.Activity;
import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analysis.timeline.ThreadTimeline;
import dev.hotpass.analyzer.compile.ThreadKind;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.Span;
import dev.hotpass.model.Spans;
import dev.hotpass.model.Threads;
import dev.hotpass.model.text.Numbers;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lines a log that has a clock of its own up with a capture. A frame cannot end in the midst of a compile, a wait or a
 * stretch of unbroken work, so each long frame must hold one of those that is nearly as long. The offset is the one at
 * which most do.
 */
final class LogAlignment {
    /** A shorter one is too like the ordinary waits of a game at 30 Hz. */
    private static final long MIN_HITCH_NANOS = 35_000_000;

    /** The longest few say most, and keep the pairs few. */
    private static final int MAX_HITCHES = 32;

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

    /** The frames of a log, moved to the capture's clock. */
    static Frames of(String name, Frames log, SelectedAnalysis selected, FrameOptions options) {
        CompileAnalysis analysis = selected.whole();
        CaptureFacts facts = analysis.recording().facts();
        Frames wholeRun = new Frames(
                "",
                List.of(DisplayFrame.of(facts.startNanos(), facts.endNanos() + 1)),
                Threads.NONE,
                Frames.Author.SYSTEM,
                false,
                "",
                List.of());
        int thread = new FrameThread(name, selected, wholeRun).presenting();
        Fit fit = bestFit(log.list(), thread, analysis);
        for (int other = 0; other < analysis.recording().threads().size(); other++) {
            Fit rival = other == thread || analysis.threadKind(other) == ThreadKind.BACKGROUND
                    ? null
                    : bestFit(log.list(), other, analysis);
            if (rival != null && rival.count > (fit == null ? 1 : fit.count)) {
                thread = other;
                fit = rival;
            }
        }
        if (options.logZero() != null) {
            long offsetNanos = options.logZero().fromOnClock(facts.startNanos());
            Frames given = moved(log, offsetNanos, "", fit == null ? Threads.NONE : thread);
            if (fit == null) {
                return given.withDoubts(
                        keepsMostWhole(new Fit(offsetNanos, offsetNanos, 0), log.list(), thread, analysis)
                                ? List.of()
                                : List.of(Doubt.Kind.WRONG_OFFSET.about(name)));
            }
            return given.withDoubts(
                    Math.abs(offsetNanos - fit.middleNanos()) <= fit.lengthNanos() / 2 + options.frameNanos()
                            ? List.of()
                            : List.of(Doubt.Kind.BETTER_OFFSET.about(secondsOf(fit))));
        } else if (fit != null) {
            return moved(
                    log,
                    fit.middleNanos(),
                    ", lined up by " + Numbers.counted(fit.count, "long frame") + " to within "
                            + Numbers.roughMillis(fit.lengthNanos() / 2) + " ms (--frames-offset " + secondsOf(fit)
                            + ")",
                    thread);
        }
        Deadlines deadlines = new Deadlines(log, options, facts, frame -> true);
        OptionalLong offsetNanos = IntStream.range(0, log.list().size()).anyMatch(deadlines::needsJudging)
                ? OptionalLong.empty()
                : earliestOffset(log.list(), thread, analysis);
        return moved(
                        log,
                        offsetNanos.orElseThrow(() -> log.onAnotherClockThan(name, facts)),
                        ", which has no late frame to line it up by",
                        thread)
                .withDoubts(
                        options.compiles().budgetNanos().isPresent()
                                ? List.of(Doubt.Kind.NO_OFFSET.about(log.description()))
                                : List.of());
    }

    private static String secondsOf(Fit fit) {
        return Numbers.seconds(fit.middleNanos(), RoundingMode.HALF_UP);
    }

    private static Frames moved(Frames log, long offsetNanos, String how, int thread) {
        return new Frames(
                log.description() + how,
                Lists.transform(log.list(), frame -> frame.movedBy(offsetNanos)),
                thread,
                log.author(),
                log.areEndToEnd(),
                "",
                log.doubts());
    }

    /**
     * A log without a late frame is as good at any offset, but cannot lie over a compile that outlasts its frames. The earliest
     * place leaves most compiles after its end, where they are a doubt, and fewest before its start, where they are loading.
     */
    private static OptionalLong earliestOffset(List<DisplayFrame> frames, int thread, CompileAnalysis analysis) {
        Spans logged = Frames.spansOf(frames);
        if (logged.size() == 0) {
            return OptionalLong.empty();
        }
        CaptureFacts facts = analysis.recording().facts();
        long longestNanos =
                frames.stream().mapToLong(DisplayFrame::lengthNanos).max().orElse(0)
                        + analysis.order().slackNanos();
        // The samples may end a little before the last frame does.
        long lengthNanos = logged.endNanos(logged.size() - 1) - logged.startNanos(0) - longestNanos;
        long startNanos = facts.startNanos();
        for (Activity compile : analysis.activities().possibleOf(thread)) {
            if (compile.lengthNanos() > longestNanos && compile.fromNanos() < startNanos + lengthNanos) {
                startNanos = compile.toNanos();
            }
        }
        // A log of only a small part of the run more likely has the wrong unit, or is of another run.
        return startNanos + lengthNanos <= facts.endNanos() && lengthNanos * 2 > facts.endNanos() - startNanos
                ? OptionalLong.of(startNanos - logged.startNanos(0))
                : OptionalLong.empty();
    }

    /** Null unless one offset fits two in three of the hitches that it puts in the capture, and twice as many as any other. */
    private static @Nullable Fit bestFit(List<DisplayFrame> frames, int thread, CompileAnalysis analysis) {
        long usualNanos = Frames.medianOf(frames, DisplayFrame::lengthNanos);
        long slackNanos = analysis.order().slackNanos();
        long minNanos = Math.max(2 * usualNanos, MIN_HITCH_NANOS);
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
        long slackNanos = analysis.order().slackNanos();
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
            // A hitch can hold several stretches, such as a compile and the unbroken run around it. Their edges end no
            // fit.
            boolean goesOn = !fits.isEmpty() && fits.get(fits.size() - 1).count == fitting;
            long fromNanos = goesOn ? fits.remove(fits.size() - 1).fromNanos : edge.offsetNanos;
            fits.add(new Fit(fromNanos, edges.get(i + 1).offsetNanos, fitting));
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
