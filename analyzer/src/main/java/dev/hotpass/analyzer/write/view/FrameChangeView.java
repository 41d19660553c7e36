package dev.hotpass.analyzer.write.view;

import dev.hotpass.analyzer.report.FrameChange;
import dev.hotpass.analyzer.report.ProgramChange;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.document.Table;
import dev.hotpass.model.text.Numbers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.Stream;

/** The part of a comparison that a player feels: lost frames, and the programs behind them. */
public final class FrameChangeView {
    private static final int ITEMS_IN_SENTENCE = 3;

    private FrameChangeView() {}

    public static String headline(FrameChange change) {
        FrameChange.Side before = change.before();
        FrameChange.Side after = change.after();
        String counts = "Frames lost to compiles: " + lost(before) + " before, " + lost(after) + " after.";
        if (before.frameCount() == 0 || after.frameCount() == 0) {
            return counts;
        }
        return counts + " The worst frame went from "
                + Numbers.roughMillis(before.worstNanos()) + " to " + Numbers.roughMillis(after.worstNanos())
                + " ms, and the 1% low from " + Numbers.oneDecimal(before.lowFramesPerSecond()) + " to "
                + Numbers.oneDecimal(after.lowFramesPerSecond()) + " fps.";
    }

    /** Which stalls and programs went away or came, and how many frames were late. */
    static String details(FrameChange change, List<ProgramChange> programs) {
        return stallsThat(change, FrameChange.Fate.NEW, "New stalls")
                + stallsThat(
                        change,
                        FrameChange.Fate.GONE,
                        change.after().doubts().isEmpty() ? "Stalls that went away" : "Stalls that are no longer seen")
                + stallsThat(change, FrameChange.Fate.UNKNOWN, "Stalls that these runs cannot show")
                + stallsThat(change, FrameChange.Fate.REMAINS, "Stalls that remain")
                + programsThat(programs, ProgramChange.Verdict.NEW, "New programs")
                + programsThat(programs, ProgramChange.Verdict.GONE, "Programs no longer built")
                + "Late for any reason: " + late(change.before()) + " before, " + late(change.after())
                + " after. Frames are counted, and not tested against noise.";
    }

    static List<String> doubtsOf(FrameChange change) {
        return Stream.concat(
                        change.before().doubts().stream().map(doubt -> "(before) " + doubt),
                        change.after().doubts().stream().map(doubt -> "(after) " + doubt))
                .toList();
    }

    static void addTo(Document document, FrameChange change, int limit) {
        Table table = new Table()
                .text("verdict", "frames before", "frames after")
                .numbers("longest before ms", "longest after ms")
                .names("program or caller");
        Cells.first(limit, change.stalls())
                .forEach(stall -> table.row(
                        stall.fate().label(),
                        indexesOf(stall.before()),
                        indexesOf(stall.after()),
                        longestOf(stall.before()),
                        longestOf(stall.after()),
                        stall.name()));
        document.table("Stalls", table)
                .data()
                .with(
                        "frames",
                        new Fields()
                                .with("before", fieldsOf(change.before()))
                                .with("after", fieldsOf(change.after()))
                                .with(
                                        "stalls",
                                        change.stalls().stream()
                                                .map(FrameChangeView::fieldsOf)
                                                .toList()));
        Cells.noteCut(document, limit, change.stalls(), "stall");
    }

    public static Fields fieldsOf(FrameChange.Stall stall) {
        return new Fields()
                .with("name", stall.name())
                .with("verdict", stall.fate().label())
                .with("before_frames", stall.before().indexes())
                .with("after_frames", stall.after().indexes())
                .with("before_longest_ns", stall.before().longestNanos())
                .with("after_longest_ns", stall.after().longestNanos());
    }

    private static Fields fieldsOf(FrameChange.Side side) {
        return new Fields()
                .with("frame_count", rounded(side.frameCount()))
                .with("late_count", rounded(side.lateCount()))
                .with("lost_to_compiles_count", rounded(side.lostCount()))
                .with("maybe_lost_count", rounded(side.maybeLostCount()))
                .with("worst_ns", side.worstNanos())
                .with("one_percent_low_fps", rounded(side.lowFramesPerSecond()))
                .with("doubts", side.doubts());
    }

    private static String lost(FrameChange.Side side) {
        return side.maybeLostCount() > 0
                ? count(side.lostCount()) + " (perhaps " + count(side.lostCount() + side.maybeLostCount()) + ")"
                : count(side.lostCount()) + (side.doubts().isEmpty() ? "" : " or more");
    }

    private static String late(FrameChange.Side side) {
        return count(side.lateCount()) + " of " + count(side.frameCount());
    }

    /** A mean of runs need not be whole. */
    private static String count(double mean) {
        return mean == Math.rint(mean) ? Numbers.grouped((long) mean) : Numbers.oneDecimal(mean);
    }

    private static BigDecimal rounded(double value) {
        return BigDecimal.valueOf(value).setScale(value == Math.rint(value) ? 0 : 3, RoundingMode.HALF_UP);
    }

    private static String stallsThat(FrameChange change, FrameChange.Fate fate, String heading) {
        return listed(
                heading,
                change.stalls().stream()
                        .filter(stall -> stall.fate() == fate)
                        .map(stall -> {
                            FrameChange.Frames frames =
                                    stall.after().indexes().isEmpty() ? stall.before() : stall.after();
                            return stall.name() + (frames.indexes().size() == 1 ? " (frame " : " (frames ")
                                    + indexesOf(frames) + ")";
                        })
                        .toList());
    }

    private static String programsThat(List<ProgramChange> programs, ProgramChange.Verdict verdict, String heading) {
        return listed(
                heading,
                programs.stream()
                        .filter(row -> row.verdict() == verdict)
                        .map(ProgramChange::name)
                        .toList());
    }

    private static String listed(String heading, List<String> names) {
        return names.isEmpty() ? "" : heading + ": " + Wording.some(ITEMS_IN_SENTENCE, names) + ". ";
    }

    private static String indexesOf(FrameChange.Frames frames) {
        return Wording.some(ITEMS_IN_SENTENCE, frames.indexes());
    }

    private static String longestOf(FrameChange.Frames frames) {
        return frames.indexes().isEmpty() ? "-" : Numbers.millis(frames.longestNanos());
    }
}
