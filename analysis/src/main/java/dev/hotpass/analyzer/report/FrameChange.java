package dev.hotpass.analyzer.report;

import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analysis.frames.JudgedFrames;
import dev.hotpass.analyzer.compile.Caller;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.frames.JudgedFrame;
import dev.hotpass.names.SymbolName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a player felt, before and after. These are measurements, and no test of significance.
 *
 * @param stalls the new ones first, then those that went away, then those that remain; each kind by its longest frame
 */
public record FrameChange(Side before, Side after, List<Stall> stalls) {
    /** One caller is often a wrapper that every stall shares. More would tell builds apart by their inlining. */
    private static final int CALLERS_IN_NAME = 2;

    /**
     * The figures of one run, or the means of a side's runs.
     *
     * @param maybeLostCount the further frames that may have been lost to compiles
     * @param lowFramesPerSecond the 1% low: the rate of the longest hundredth of the frames
     * @param lastIndex of the frames; for several runs, the least
     * @param reasons why more may have been lost than certainly were
     */
    public record Side(
            double frameCount,
            double lateCount,
            double lostCount,
            double maybeLostCount,
            long worstNanos,
            double lowFramesPerSecond,
            int lastIndex,
            List<Doubt> reasons) {

        /** The reasons in words. */
        public List<String> doubts() {
            return Doubt.inWords(reasons);
        }
    }

    /** The late frames of one stall, in the run where it cost the longest frame. */
    public record Frames(List<Integer> indexes, long longestNanos) {
        static final Frames NONE = new Frames(List.of(), 0);
    }

    /** The frames that one program held up, or where programs have no names, one chain of callers. */
    public record Stall(String name, Frames before, Frames after, Fate fate) {
        private Stall(String name, Frames before, Frames after) {
            this(
                    name,
                    before,
                    after,
                    before.indexes.isEmpty() ? Fate.NEW : after.indexes.isEmpty() ? Fate.GONE : Fate.REMAINS);
        }
    }

    /** What became of a stall. */
    public enum Fate {
        NEW,
        GONE,
        REMAINS,
        /** It is not in the runs after, but those did not do the same. */
        UNKNOWN;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** All that a comparison keeps of one run's frames. */
    public record Run(Side figures, Map<String, Frames> stalls) {
        /** @param lastIndex of the last frame in which a stall would have shown */
        public static Run of(FrameReport report, int lastIndex) {
            long[] lengths = JudgedFrames.outlinesOf(report).stream()
                    .mapToLong(JudgedFrames.Outline::lengthNanos)
                    .sorted()
                    .toArray();
            int lowCount = (lengths.length + 99) / 100;
            long lowNanos = 0;
            for (int i = lengths.length - lowCount; i < lengths.length; i++) {
                lowNanos += lengths[i];
            }
            Map<String, List<JudgedFrame>> byName = new LinkedHashMap<>();
            for (JudgedFrame frame : report.lateFrames()) {
                if (frame.isLostToCompiles() || frame.isStalledByPrograms()) {
                    namesOf(frame)
                            .forEach(name -> byName.computeIfAbsent(name, unused -> new ArrayList<>())
                                    .add(frame));
                }
            }
            Map<String, Frames> stalls = new LinkedHashMap<>();
            byName.forEach((name, frames) -> stalls.put(
                    name,
                    new Frames(
                            frames.stream().map(JudgedFrame::index).toList(),
                            frames.stream()
                                    .mapToLong(JudgedFrame::lengthNanos)
                                    .max()
                                    .orElse(0))));
            return new Run(
                    new Side(
                            lengths.length,
                            report.lateFrames().size(),
                            (double) report.lostToCompilesCount(),
                            (double) (report.possiblyLostCount() - report.lostToCompilesCount()),
                            lengths.length == 0 ? 0 : lengths[lengths.length - 1],
                            1e9 * lowCount / (double) Math.max(1, lowNanos),
                            lastIndex,
                            report.reasons()),
                    stalls);
        }

        /** Source lines and addresses are left out, since they differ between builds. */
        private static List<String> namesOf(JudgedFrame frame) {
            if (!frame.programNames().isEmpty()) {
                return frame.feltPrograms().stream()
                        .map(cost -> cost.program().family())
                        .distinct()
                        .toList();
            }
            String chain = frame.callers().stream()
                    .limit(CALLERS_IN_NAME)
                    .map(Caller::name)
                    .map(name -> SymbolName.label(name.replaceFirst("\\[\\+\\p{XDigit}+]$", "")))
                    .collect(Collectors.joining(" < "));
            return List.of(chain.isEmpty() ? "(no known caller)" : chain);
        }
    }

    /** Empty unless both sides have runs. */
    public static Optional<FrameChange> of(List<Run> before, List<Run> after) {
        if (before.isEmpty() || after.isEmpty()) {
            return Optional.empty();
        }
        List<Stall> stalls = Stream.concat(before.stream(), after.stream())
                .flatMap(run -> run.stalls.keySet().stream())
                .distinct()
                .map(name -> new Stall(name, worstOf(before, name), worstOf(after, name)))
                .sorted(Comparator.comparing(Stall::fate)
                        .thenComparingLong(stall -> -Math.max(stall.before.longestNanos, stall.after.longestNanos))
                        .thenComparing(Stall::name))
                .toList();
        return Optional.of(new FrameChange(meanOf(before), meanOf(after), stalls));
    }

    /** The same, with no stall said to be gone. */
    public FrameChange betweenUnlikeRuns() {
        return new FrameChange(
                before,
                after,
                stalls.stream()
                        .map(stall -> stall.fate == Fate.GONE
                                ? new Stall(stall.name, stall.before, stall.after, Fate.UNKNOWN)
                                : stall)
                        .toList());
    }

    private static Frames worstOf(List<Run> runs, String name) {
        return runs.stream()
                .map(run -> run.stalls.getOrDefault(name, Frames.NONE))
                .max(Comparator.comparingLong(Frames::longestNanos))
                .orElse(Frames.NONE);
    }

    private static Side meanOf(List<Run> runs) {
        return new Side(
                mean(runs, Side::frameCount),
                mean(runs, Side::lateCount),
                mean(runs, Side::lostCount),
                mean(runs, Side::maybeLostCount),
                Math.round(mean(runs, side -> (double) side.worstNanos)),
                mean(runs, Side::lowFramesPerSecond),
                runs.stream().mapToInt(run -> run.figures.lastIndex).min().orElse(0),
                runs.stream()
                        .flatMap(run -> run.figures.reasons.stream())
                        .distinct()
                        .toList());
    }

    private static double mean(List<Run> runs, ToDoubleFunction<Side> figure) {
        return runs.stream().map(Run::figures).mapToDouble(figure).average().orElse(0);
    }
}
