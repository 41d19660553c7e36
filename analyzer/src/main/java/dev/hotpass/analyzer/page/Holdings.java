package dev.hotpass.analyzer.page;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.common.math.IntMath;
import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.compile.Wait;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.frames.JudgedFrame;
import dev.hotpass.model.Spans;
import dev.hotpass.model.text.Numbers;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** What the page holds of one series: all of it, or within the {@link PageLimits} what matters most. */
final class Holdings {
    /** Times count from the capture's start, and both belong to it. */
    record Stretch(long fromNanos, long toNanos) {}

    private static final Comparator<JudgedFrame> LEAST_WANTED_FRAME_FIRST = Comparator.comparing(
                    JudgedFrame::isLostToCompiles)
            .thenComparing(JudgedFrame::mayBeLostToCompiles)
            .thenComparingLong(JudgedFrame::lengthNanos);

    final List<Compile> compiles;
    final List<Compile> suspected;
    final List<Wait> waits;
    final Series.HeldRows rows;
    final List<Series.ThreadSpans> states;

    private final PageLimits limits;
    private final Set<JudgedFrame> lateFrames = Sets.newIdentityHashSet();
    private final List<String> cuts = new ArrayList<>();

    Holdings(Series series, Compiles found, PageLimits limits) {
        this.limits = limits;
        List<JudgedFrame> frames = mostWantedFramesOf(series.framesByProcess());
        lateFrames.addAll(frames);
        Compile blamed = BlamedCompile.of(found).orElse(null);
        Comparator<Compile> byWant = Comparator.comparing((Compile compile) -> compile.equals(blamed))
                .thenComparingLong(Compile::wallNanos);
        compiles = mostWanted(found.rows(), byWant, "compiles", "the longest");
        suspected = mostWanted(found.suspected(), byWant, "suspected compiles", "the longest");
        waits = mostWanted(
                found.waits(), Comparator.comparingLong(Wait::stalledNanos), "waits for compiles", "the longest");

        long startNanos = series.facts().startNanos();
        List<Stretch> wanted = inTurns(List.of(
                Lists.transform(
                        frames, frame -> new Stretch(frame.startNanos() - startNanos, frame.endNanos() - startNanos)),
                Lists.transform(
                        compiles, row -> new Stretch(row.startNanos() - startNanos, row.endNanos() - startNanos)),
                Lists.transform(
                        suspected, row -> new Stretch(row.startNanos() - startNanos, row.endNanos() - startNanos)),
                Lists.transform(
                        waits, row -> new Stretch(row.startNanos() - startNanos, row.endNanos() - startNanos))));
        rows = series.heldRows(wanted);
        states = statesThatFit(series.states, wanted, startNanos);
        long otherCount = series.framesByProcess().stream()
                .filter(report -> framesPerBar(report) > 1)
                .mapToLong(report -> report.frames().size())
                .sum();
        if (otherCount > 0) {
            cuts.add(
                    "Of the frames that the page does not list, the strip shows only the longest among each few neighbours.");
        }
        if (rows.stepNanos() > 0) {
            cuts.add("Every sample counts, but "
                    + (rows.exact().size() == 0 ? "" : "outside the longest late frames and compiles ")
                    + "a range is widened to steps of " + Numbers.roughMillis(rows.stepNanos()) + " ms.");
        }
    }

    /** Those of a report's that the page lists, in their order. */
    List<JudgedFrame> lateFramesOf(FrameReport report) {
        return report.lateFrames().stream().filter(lateFrames::contains).toList();
    }

    /** How many of the frames that are not listed share one bar of the strip. */
    int framesPerBar(FrameReport report) {
        return Math.max(1, IntMath.divide(report.frames().size(), limits.bars(), RoundingMode.CEILING));
    }

    /** What was left out, as sentences; none if nothing was. */
    List<String> omissions() {
        return cuts;
    }

    /** The worst frame of each process is always among them, since the verdict names it. */
    private List<JudgedFrame> mostWantedFramesOf(List<FrameReport> reports) {
        Set<JudgedFrame> worst = Sets.newIdentityHashSet();
        reports.forEach(report -> report.worst().ifPresent(worst::add));
        return mostWanted(
                reports.stream().flatMap(report -> report.lateFrames().stream()).toList(),
                Comparator.<JudgedFrame, Boolean>comparing(worst::contains).thenComparing(LEAST_WANTED_FRAME_FIRST),
                "late frames",
                "first those lost to compiles, and then the longest");
    }

    private <T> List<T> mostWanted(List<T> all, Comparator<T> byWant, String noun, String which) {
        if (all.size() > limits.listed()) {
            cuts.add("The page lists " + Numbers.grouped(limits.listed()) + " of the " + Numbers.grouped(all.size())
                    + " " + noun + ": " + which + ".");
        }
        return all.stream().sorted(byWant.reversed()).limit(limits.listed()).toList();
    }

    /** The first of each list, then the second of each, and so on. */
    private static List<Stretch> inTurns(List<List<Stretch>> lists) {
        List<Stretch> all = new ArrayList<>();
        for (int place = 0, before = -1; all.size() > before; place++) {
            before = all.size();
            for (List<Stretch> list : lists) {
                if (place < list.size()) {
                    all.add(list.get(place));
                }
            }
        }
        return all;
    }

    /** Where there are too many, those during the most wanted stretches, of which it takes half as many until they fit. */
    private List<Series.ThreadSpans> statesThatFit(
            List<Series.ThreadSpans> all, List<Stretch> wanted, long startNanos) {
        if (countOf(all) <= limits.states()) {
            return all;
        }
        cuts.add(
                "The timeline shows when threads were blocked or starved only during the longest late frames and compiles.");
        for (int count = wanted.size(); ; count /= 2) {
            Spans.Builder builder = new Spans.Builder();
            wanted.subList(0, count)
                    .forEach(stretch -> builder.add(startNanos + stretch.fromNanos, startNanos + stretch.toNanos));
            Spans during = builder.build();
            List<Series.ThreadSpans> kept = all.stream()
                    .map(thread -> new Series.ThreadSpans(
                            thread.thread(), touching(thread.blocked(), during), touching(thread.starved(), during)))
                    .toList();
            if (countOf(kept) <= limits.states()) {
                return kept;
            }
        }
    }

    private static long countOf(List<Series.ThreadSpans> states) {
        return states.stream()
                .mapToLong(thread ->
                        thread.blocked().size() + (long) thread.starved().size())
                .sum();
    }

    private static Spans touching(Spans spans, Spans others) {
        Spans.Builder kept = new Spans.Builder();
        for (int i = 0; i < spans.size(); i++) {
            if (others.nanosWithin(spans.startNanos(i), spans.endNanos(i)) > 0) {
                kept.add(spans.startNanos(i), spans.endNanos(i));
            }
        }
        return kept.build();
    }
}
