package dev.hotpass.analysis.gate;

import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analyzer.compile.Gate;
import java.util.List;

/** Decides every gate. Finding nothing is no pass: only a figure that cannot be over the limit is. */
public final class Gatekeeper {
    private Gatekeeper() {}

    /**
     * The three figures have one unit, such as nanoseconds, frames or a share.
     *
     * @param certain what certainly went to compiles
     * @param possible the most that can have, in what the capture shows
     * @param doubts what accounts for a possible figure over the limit, and all that the capture cannot show
     */
    public static Gate judge(double certain, double possible, List<Doubt> doubts, double limit) {
        if (certain > limit) {
            return new Gate(Gate.Result.FAIL, List.of());
        }
        return new Gate(
                possible <= limit && doubts.isEmpty() ? Gate.Result.PASS : Gate.Result.UNKNOWN, List.copyOf(doubts));
    }

    /** The gate that passes only what all of these pass. */
    public static Gate all(List<Gate> gates) {
        return judge(
                count(gates, Gate.Result.FAIL),
                count(gates, Gate.Result.UNKNOWN),
                gates.stream().flatMap(gate -> gate.reasons().stream()).toList(),
                0);
    }

    private static int count(List<Gate> gates, Gate.Result result) {
        return (int) gates.stream().filter(gate -> gate.result() == result).count();
    }
}
