package dev.hotpass.analysis.diff;

import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.report.ProgramChange;
import dev.hotpass.model.sums.Tally;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Compares what each program cost to build. */
final class ProgramChanges {
    private ProgramChanges() {}

    /** One build differs by this much between identical runs on a shared machine. */
    private static final double MARGIN = 1.3;

    private static final long MIN_CHANGE_NANOS = 5_000_000;

    /**
     * Programs are matched by name, so that one whose source was edited is still the same. Without a label a name is the
     * start of the id. The list is empty unless every run has a log of its builds.
     */
    static List<ProgramChange> of(Runs runs, double machineFactor) {
        if (!runs.stream().allMatch(RunSummary.Whole::logsBuilds)) {
            return List.of();
        }
        Tally<String> before = new Tally<>();
        Tally<String> after = new Tally<>();
        for (int run = 0; run < runs.size(); run++) {
            Tally<String> side = runs.isBefore(run) ? before : after;
            runs.get(run).nanosByProgram().forEach((name, nanos) -> side.add(name, new Amount(1, nanos)));
        }
        return Stream.concat(before.keys().stream(), after.keys().stream())
                .distinct()
                .map(name -> of(name, before.get(name), after.get(name), machineFactor))
                .sorted(Comparator.comparing(ProgramChange::verdict)
                        .thenComparingLong(row -> -Math.abs(row.afterNanos() - row.beforeNanos()))
                        .thenComparing(ProgramChange::name))
                .toList();
    }

    private static ProgramChange of(String name, Amount before, Amount after, double machineFactor) {
        long beforeNanos = before.weight() / Math.max(1, before.samples());
        long afterNanos = after.weight() / Math.max(1, after.samples());
        ProgramChange.Verdict verdict = ProgramChange.Verdict.SAME;
        if (before.samples() == 0 || after.samples() == 0) {
            verdict = before.samples() == 0 ? ProgramChange.Verdict.NEW : ProgramChange.Verdict.GONE;
        } else if (Math.abs(afterNanos - beforeNanos) >= MIN_CHANGE_NANOS) {
            // A change must hold both as measured and with the machine's factor taken out.
            double ratio = (double) afterNanos / (double) beforeNanos;
            verdict = ratio > MARGIN * Math.max(1, machineFactor)
                    ? ProgramChange.Verdict.SLOWER
                    : ratio * MARGIN < Math.min(1, machineFactor)
                            ? ProgramChange.Verdict.FASTER
                            : ProgramChange.Verdict.SAME;
        }
        return new ProgramChange(name, beforeNanos, afterNanos, verdict);
    }
}
