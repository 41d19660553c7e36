package dev.hotpass.analysis.diff;

import dev.hotpass.analyzer.report.ProgramChange;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.stream.Stream;

/** Compares what each program cost to build. */
final class ProgramChanges {
    /** A few interrupts and cache misses move a short build by more than any share of it. */
    private static final long MIN_CHANGE_NANOS = 5_000_000;

    private ProgramChanges() {}

    /**
     * Programs are matched by name, so that one whose source was edited is still the same. Without a label a name is the start of
     * the id. The list is empty unless every run has a log of its builds.
     */
    static List<ProgramChange> of(Runs runs, double machineFactor) {
        if (!runs.stream().allMatch(RunSummary.Whole::logsBuilds)) {
            return List.of();
        }
        return runs.stream()
                .flatMap(run -> run.nanosByProgram().keySet().stream())
                .distinct()
                .map(name -> of(
                        name,
                        nanosOf(name, runs.stream().limit(runs.beforeCount())),
                        nanosOf(name, runs.stream().skip(runs.beforeCount())),
                        machineFactor))
                .sorted(Comparator.comparing(ProgramChange::verdict)
                        .thenComparingLong(row -> -Math.abs(row.afterNanos() - row.beforeNanos()))
                        .thenComparing(ProgramChange::name))
                .toList();
    }

    private static LongSummaryStatistics nanosOf(String name, Stream<RunSummary.Whole> side) {
        return side.map(run -> run.nanosByProgram().get(name))
                .filter(Objects::nonNull)
                .mapToLong(Long::longValue)
                .summaryStatistics();
    }

    private static ProgramChange of(
            String name, LongSummaryStatistics before, LongSummaryStatistics after, double machineFactor) {
        ProgramChange.Verdict verdict = before.getCount() == 0
                ? ProgramChange.Verdict.NEW
                : after.getCount() == 0
                        ? ProgramChange.Verdict.GONE
                        : exceeds(after, before, machineFactor)
                                ? ProgramChange.Verdict.SLOWER
                                : exceeds(before, after, 1 / machineFactor)
                                        ? ProgramChange.Verdict.FASTER
                                        : ProgramChange.Verdict.SAME;
        return new ProgramChange(name, Math.round(before.getAverage()), Math.round(after.getAverage()), verdict);
    }

    /**
     * In every run, and both as measured and with the machine's factor taken out. One build is over in a moment, and meets the
     * machine at its slowest or its fastest, so it strays twice as far as a whole run does.
     */
    private static boolean exceeds(LongSummaryStatistics more, LongSummaryStatistics less, double machineFactor) {
        return more.getMin() > less.getMax()
                && more.getAverage()
                        >= less.getAverage() * Math.pow(NoiseModel.USUAL_MACHINE_FACTOR, 2) * Math.max(1, machineFactor)
                                + MIN_CHANGE_NANOS;
    }
}
