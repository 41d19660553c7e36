package dev.hotpass.analyzer.compile;

import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.model.sums.Tally;
import dev.hotpass.names.SymbolName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Compile time by compiler, phase and pass, heaviest first. Compilers and phases each add up to {@code compile}.
 *
 * @param unreadableCount the files that were passed over
 * @param inPasses the samples inside any pass, which the passes' self amounts add up to
 * @param cacheLoads the loading of cached binaries, which is no part of {@code compile}
 * @param work the rest of {@code compile}, which it adds up to
 * @param mayBeOfShaders false where no driver ran, and all the compilers serve for other code too
 * @param unnamedPasses what ran below a pass manager in code without names; no part of {@code inPasses}
 */
public record Passes(
        Event event,
        int captureCount,
        int unreadableCount,
        Amount total,
        Amount compile,
        Amount inPasses,
        Amount cacheLoads,
        List<CompilerRow> compilers,
        List<PhaseRow> phases,
        List<PassRow> passes,
        List<WorkRow> work,
        List<UnnamedPass> unnamedPasses,
        boolean mayBeOfShaders,
        Quality quality) {
    /** With fewer, a row's sampling error is over 44%. */
    public static final int MIN_SAMPLES_TO_RANK = 20;

    /** What lies in one compiler and in no other below it. */
    public record CompilerRow(String name, Amount amount) {}

    /** @param outsidePasses the part of {@code amount} that lies in no pass */
    public record PhaseRow(Phase phase, Amount amount, Amount outsidePasses) {}

    /**
     * @param phase where most of its time lies
     * @param medianWeight of its self weight in each capture, counting those where it is absent
     * @param isRecovered whether its name was worked out from a stripped binary
     */
    public record PassRow(
            String name,
            Phase phase,
            Amount self,
            Amount total,
            long medianWeight,
            long p95Weight,
            boolean isRecovered) {}

    /**
     * The time below one function that is in no pass, and in no other such row.
     *
     * @param library its path
     * @param kind what a rule calls it, such as "set-up"; or empty
     */
    public record WorkRow(String name, String library, Phase phase, String kind, Amount amount) {
        /** The name of a phase's row for what is too scattered to have one of its own. */
        public static final String SCATTERED = "(scattered)";

        /** The kind of a pass manager's callee that has no name. */
        public static final String UNNAMED_PASS = "unnamed pass";
    }

    /**
     * A pass or a row of other work.
     *
     * @param name as people read it
     * @param kind "pass", or that of the work
     */
    public record RankedRow(String name, Phase phase, String kind, Amount self, Optional<PassRow> pass) {
        public static final String PASS = "pass";
    }

    /** Passes and other work together, heaviest first. They add up to {@code compile}. */
    public List<RankedRow> ranking() {
        List<RankedRow> rows = new ArrayList<>();
        for (PassRow row : passes) {
            rows.add(new RankedRow(
                    row.name + (row.isRecovered ? SymbolName.RECOVERED_MARK : ""),
                    row.phase,
                    RankedRow.PASS,
                    row.self,
                    Optional.of(row)));
        }
        for (WorkRow row : work) {
            rows.add(new RankedRow(SymbolName.label(row.name), row.phase, row.kind, row.amount, Optional.empty()));
        }
        rows.sort((a, b) -> Long.compare(b.self.weight(), a.self.weight()));
        return rows;
    }

    /** The first row of the ranking, if the samples tell it from the next. */
    public Optional<RankedRow> hottest() {
        Tally<Integer> leaders = new Tally<>();
        List<RankedRow> rows = ranking();
        for (int place = 0; place < Math.min(2, rows.size()); place++) {
            leaders.add(place, rows.get(place).self);
        }
        return event.countsSamples() ? leaders.standingOut().map(rows::get) : Optional.empty();
    }

    /** How many runs like these would give each of the ten largest rows enough samples; no more than there are, if they have them. */
    public int runsToRank() {
        List<RankedRow> rows = ranking();
        // Rows that hold less than a fiftieth each are not worth ranking.
        long samples = rows.stream()
                .limit(10)
                .map(RankedRow::self)
                .filter(amount -> amount.shareOf(compile) >= 0.02)
                .mapToLong(Amount::samples)
                .min()
                .orElse(0);
        return samples == 0 || !event.countsSamples()
                ? captureCount
                : Math.max(captureCount, (int) ((MIN_SAMPLES_TO_RANK * (long) captureCount + samples - 1) / samples));
    }

    /**
     * A callee of a pass manager.
     *
     * @param name its hash, or the lowest address that was sampled in it
     */
    public record UnnamedPass(String name, Library library, Amount amount) {}

    /** What the ranking of passes leaves out for want of names. */
    public Amount inUnnamedPasses() {
        Amount sum = Amount.ZERO;
        for (UnnamedPass pass : unnamedPasses) {
            sum = sum.plus(pass.amount());
        }
        return sum;
    }

    /** Whether there is a ranking, and passes without names hold a tenth as much time as those in it. */
    public boolean isRankingIncomplete() {
        return !passes.isEmpty() && inUnnamedPasses().shareOf(inPasses) >= 0.1;
    }

    /** Whether even the first pass has too few samples for the order to mean much: its error is then 44% or more. */
    public boolean hasTooFewSamplesToRank() {
        return event.countsSamples()
                && !passes.isEmpty()
                && passes.get(0).self().samples() < MIN_SAMPLES_TO_RANK;
    }
}
