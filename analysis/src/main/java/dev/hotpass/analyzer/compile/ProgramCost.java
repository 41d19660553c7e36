package dev.hotpass.analyzer.compile;

import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.model.run.ShaderProgram;
import dev.hotpass.model.sums.Tally;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What one program cost a frame, a compile or a wait.
 *
 * @param outcome the one that cost it most
 * @param isInferred whether only the order of calls ties most of that time to the program
 * @param advice none if it cost too little to be felt, or came from a cache before the first frame
 */
public record ProgramCost(
        ShaderProgram program, long nanos, Shaders.Outcome outcome, boolean isInferred, Advice advice) {
    public boolean isFelt() {
        return nanos >= ShaderProgram.MIN_FELT_NANOS;
    }

    /** The one that speaks for all: the costliest of those whose outcome cost most. */
    public static Optional<ProgramCost> leading(List<ProgramCost> costs) {
        Tally<Shaders.Outcome> byOutcome = new Tally<>();
        costs.forEach(cost -> byOutcome.add(cost.outcome, new Amount(1, cost.nanos)));
        Shaders.Outcome outcome = byOutcome.heaviestOr(Shaders.Outcome.COMPILED);
        return costs.stream().filter(cost -> cost.outcome == outcome).max(Comparator.comparingLong(ProgramCost::nanos));
    }
}
