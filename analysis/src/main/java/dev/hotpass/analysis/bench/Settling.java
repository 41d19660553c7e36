package dev.hotpass.analysis.bench;

import dev.hotpass.model.run.BenchTimes;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * Says when a bench has run enough. It waits for a small error, and not for a significant change: stopping at the first
 * significant one would raise false alarms far more often than stated.
 */
public final class Settling {
    /** This tells a change of 1% from none. */
    private static final double WANTED_ERROR = 0.004;

    /** A change this many errors from the limit is not chance, however often one looks. */
    private static final double PLAIN_ERRORS = 6;

    /** Fewer runs too often agree by chance. */
    private static final int MIN_FREEDOM = 7;

    private static final int MIN_ROUNDS = 3;

    /** The samples of this much time show which pass it is in. */
    private static final double MIN_SAMPLED_NANOS = 4e8;

    /** A command that ends at once never gets a small error. */
    private static final int MAX_JOBS_OF_NO_TIME = 100;

    private Settling() {}

    /** @param limit the gate's, as a share */
    public static boolean isSettled(BenchTimes times, OptionalDouble limit) {
        int rounds = times.rounds();
        if (rounds < MIN_ROUNDS || times.jobs().size() - times.jobsPerRound() < MIN_FREEDOM) {
            return false;
        }
        double baseNanos = PairedChange.of(times, 0, 0).beforeNanos();
        if (times.commands().size() == 1 || baseNanos == 0) {
            return baseNanos * rounds >= 10 * MIN_SAMPLED_NANOS || (baseNanos == 0 && rounds >= MAX_JOBS_OF_NO_TIME);
        }
        return IntStream.range(1, times.commands().size())
                .mapToObj(command -> PairedChange.of(times, 0, command))
                .allMatch(change -> isPrecise(change, limit)
                        && (!times.isSampled()
                                || Math.abs(change.change()) <= 2 * change.error()
                                || Math.abs(change.addedNanos()) * rounds >= MIN_SAMPLED_NANOS));
    }

    private static boolean isPrecise(PairedChange change, OptionalDouble limit) {
        double wanted = limit.orElse(0) > 0 ? Math.min(WANTED_ERROR, limit.orElse(0) / 2) : WANTED_ERROR;
        return change.error() <= Math.max(wanted, Math.abs(change.change() - limit.orElse(0)) / PLAIN_ERRORS);
    }
}
