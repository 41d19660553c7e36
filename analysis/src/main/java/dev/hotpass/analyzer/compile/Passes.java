package dev.hotpass.analyzer.compile;

import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.Library;
import java.util.List;

/**
 * Compile time by compiler, phase and pass, heaviest first. Compilers and phases each add up to {@code compile}.
 *
 * @param unreadableCount the files that were passed over
 * @param inPasses the samples inside any pass, which the passes' self amounts add up to
 * @param cacheLoads the loading of cached binaries, which is no part of {@code compile}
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
        List<UnnamedPass> unnamedPasses,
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
