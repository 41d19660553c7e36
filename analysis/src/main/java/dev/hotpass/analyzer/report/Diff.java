package dev.hotpass.analyzer.report;

import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analysis.gate.Gatekeeper;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.compile.Quality;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.model.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What changed between two sets of runs. A weight is the mean over one side's runs. Each list has the slower rows first, by the time
 * they added, then the faster ones, then the rest by weight.
 *
 * @param machineFactor after over before, for the bulk of the recording that moved together
 * @param total its change is the plain one, and its verdict is {@code SAME} unless both sides have repeated runs
 * @param compile compile time as a whole
 * @param compileLogError the standard error of the logarithm of its after over its before
 * @param suspected what looks like compiling, in drivers without names
 * @param felt compile work on render and main threads, and what they waited for
 * @param incompleteRuns those that are cut short, or could not be read
 * @param hasBackgroundCompiles whether any run compiled on another thread
 * @param fewestSamples in any one run
 * @param passes by self time
 * @param recoveredPasses the names among those that any run has from a stripped binary
 * @param functions by self time
 * @param functionTotals by total time, which names the callers of what changed
 * @param frames present if every run has frames
 * @param mostRise the most by which compile time can have risen for all the noise, as a share
 * @param hiddenRise by how much weight the time grew that may be compiling, and is neither certain nor suspected
 * @param perhapsFeltRise the same of the time in which render and main threads may have waited for compiles
 * @param unlike the ways in which the two sides did not do the same
 */
public record Diff(
        Event event,
        int beforeRuns,
        int afterRuns,
        double machineFactor,
        Row total,
        Row compile,
        double compileLogError,
        Row suspected,
        Row felt,
        int incompleteRuns,
        boolean hasBackgroundCompiles,
        long fewestSamples,
        Quality quality,
        List<Row> phases,
        List<Row> passes,
        Set<String> recoveredPasses,
        List<Row> functions,
        List<Row> functionTotals,
        List<ProgramChange> programs,
        Optional<FrameChange> frames,
        double mostRise,
        long hiddenRise,
        long perhapsFeltRise,
        List<Doubt> unlike) {
    /** Whether a row changed by more than noise. */
    public enum Verdict {
        SLOWER,
        FASTER,
        SAME;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * @param change as a share of the time before, once the machine's factor is taken out; infinite for a new row
     * @param error half the width of the 95% sampling interval around the difference of the weights
     * @param pValue before allowing for the number of rows
     * @param isInconclusive whether a verdict of {@code SAME} only means that the runs cannot tell
     */
    public record Row(
            String name,
            long beforeWeight,
            long afterWeight,
            long error,
            double change,
            double pValue,
            Verdict verdict,
            boolean isInconclusive) {
        /** As a share of the time before, with nothing taken out; infinite for a new row. */
        public double rawChange() {
            return afterWeight == beforeWeight ? 0 : (double) afterWeight / (double) beforeWeight - 1;
        }

        /** The verdict in a word for people. */
        public String label() {
            return isInconclusive ? "inconclusive" : verdict.label();
        }

        public Row inconclusiveIf(boolean isInDoubt) {
            return new Row(
                    name,
                    beforeWeight,
                    afterWeight,
                    error,
                    change,
                    pValue,
                    verdict,
                    isInconclusive || (isInDoubt && verdict == Verdict.SAME));
        }
    }

    /** The distance, in standard errors, at which four comparisons in five find a change in compile time. */
    private static final double Z_TO_SETTLE = 3.65;

    /** How far single runs on one machine usually differ, where there are no repeats to measure it. */
    private static final double USUAL_RUN_SPREAD = 0.1;

    /** Whether the total could be tested: one run a side cannot tell a change from a slower machine. */
    public boolean hasRepeats() {
        return beforeRuns > 1 && afterRuns > 1;
    }

    /**
     * The passes, phases, compile time, total and compiling on render and main threads that are significantly slower,
     * and by more than the given share.
     */
    public List<Row> slowerByMoreThan(double share) {
        return Stream.of(
                        hasBackgroundCompiles ? List.of(felt) : List.<Row>of(), passes, phases, List.of(compile, total))
                .flatMap(List::stream)
                .filter(row -> row.verdict == Verdict.SLOWER && row.change > share)
                .toList();
    }

    /** Whether certain and possible compile time traded places, as between a driver with names and one without. */
    public boolean tradesPlaces() {
        return suspected.verdict != Verdict.SAME
                && Math.signum(suspected.change) * (double) (compile.afterWeight - compile.beforeWeight)
                        < -Math.abs(suspected.afterWeight - suspected.beforeWeight) / 4.0;
    }

    /** Fails on what is {@linkplain #slowerByMoreThan slower}, and passes only if compile time cannot have risen by that much. */
    public Gate gate(double share) {
        List<Doubt> risks = new ArrayList<>(unlike);
        if (!event.countsSamples()) {
            risks.add(Doubt.Kind.UNCOUNTED.about(""));
        } else {
            risks.add(Doubt.Kind.NOISE
                    .about(
                            compile.beforeWeight == 0
                                    ? "is new"
                                    : "changed by " + Numbers.signedPercent(compile.rawChange()),
                            mostRise)
                    .withRemedy("About " + runsToSettle(share) + " runs before and as many after would settle it."));
        }
        // Possible time may be most of the baseline, so a slower machine is no excuse for it.
        double possibleRise = riseOf(
                (double) (compile.afterWeight + suspected.afterWeight + suspected.error + hiddenRise),
                Math.min(1, machineFactor) * (double) (compile.beforeWeight + suspected.beforeWeight));
        if (suspected.afterWeight > 0 || hiddenRise > 0 || tradesPlaces()) {
            risks.add(Doubt.Kind.MORE_UNNAMED_TIME.about("", tradesPlaces() ? Double.POSITIVE_INFINITY : possibleRise));
        }
        if (hasBackgroundCompiles) {
            risks.add(Doubt.Kind.MORE_FELT.about(
                    "",
                    Math.max(
                            felt.change,
                            perhapsFeltRise == 0
                                    ? 0
                                    : riseOf((double) (felt.afterWeight + perhapsFeltRise), (double)
                                            felt.beforeWeight))));
        }
        frames.ifPresent(change -> risks.add(Doubt.Kind.MORE_FRAMES_LOST.about(
                "",
                Math.max(
                        riseOf(change.after().lostCount(), change.before().lostCount()),
                        riseOf(
                                change.after().lostCount() + change.after().maybeLostCount(),
                                change.before().lostCount() + change.before().maybeLostCount())))));
        // About half of the lost samples are those of the runs after.
        double compileSamples = (double) (compile.beforeWeight + suspected.beforeWeight)
                / (double) total.beforeWeight
                * (double) quality.samples()
                / 2;
        risks.add(Doubt.Kind.RISE_IN_LOST_SAMPLES.about(
                Numbers.counted(quality.lost(), "sample"),
                riseOf(compileSamples + (double) quality.lost(), compileSamples)));
        if (quality.lacksCallGraphs() && compile.afterWeight + suspected.afterWeight > 0) {
            risks.add(Doubt.Kind.NO_CALL_GRAPHS.about("A run"));
        }
        if (incompleteRuns > 0) {
            risks.add(Doubt.Kind.UNREADABLE.about("", incompleteRuns));
        }
        boolean isComparable = unlike.stream().noneMatch(doubt -> doubt.kind() == Doubt.Kind.WARM_CACHE)
                && (possibleRise > share || !tradesPlaces());
        return Gatekeeper.judge(
                slowerByMoreThan(share).stream()
                        .filter(row -> isComparable)
                        .mapToDouble(Row::change)
                        .max()
                        .orElse(0),
                risks.stream()
                        .filter(doubt -> doubt.kind().boundsRise())
                        .mapToDouble(Doubt::amount)
                        .max()
                        .orElse(0),
                risks.stream()
                        .filter(doubt -> !doubt.kind().boundsRise() || doubt.amount() > share)
                        .toList(),
                share);
    }

    private static double riseOf(double after, double before) {
        return after <= before ? 0 : after / before - 1;
    }

    /** About how many runs a side would tell a change in compile time, of the size seen or of {@code minShare}, from noise. */
    public int runsToSettle(double minShare) {
        double runs = 2 / (1.0 / beforeRuns + 1.0 / afterRuns);
        double variance =
                compileLogError * compileLogError * runs + (hasRepeats() ? 0 : 2 * USUAL_RUN_SPREAD * USUAL_RUN_SPREAD);
        double distance =
                Math.max(Math.log1p(Math.max(0.01, minShare)), Math.min(1, Math.abs(Math.log1p(compile.rawChange()))));
        // Two more, since a spread that is measured on few runs is itself uncertain.
        return Math.max(
                Math.max(beforeRuns, afterRuns) + 1,
                (int) Math.ceil(variance * Math.pow(Z_TO_SETTLE / distance, 2)) + 2);
    }
}
