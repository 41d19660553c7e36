package dev.hotpass.analyzer.compile;

import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Event;
import java.util.List;

/**
 * Where one pass, phase or row of other work spends its time. All amounts are parts of the pass's total, which includes the passes that it runs.
 * A sample is in at most one of {@code pageFaults}, {@code locks} and {@code allocation}: the first that fits.
 *
 * @param compile compile time as a whole
 * @param callees the functions at and below the pass's own frame, by total weight
 * @param lines the innermost of the compiler's own code on each stack, heaviest first
 * @param hasKernelFrames whether any capture has some; without them page faults cannot be seen
 */
public record PassDetail(
        Event event,
        Amount compile,
        Kind kind,
        Passes.PassRow pass,
        Amount pageFaults,
        Amount locks,
        Amount allocation,
        List<Callee> callees,
        List<Line> lines,
        boolean hasKernelFrames) {

    /** What {@code pass} stands for. */
    public enum Kind {
        PASS,
        PHASE,
        WORK
    }

    /** @param line {@code file:line} */
    public record Line(String line, String function, Amount amount) {}
    /** @param library its path */
    public record Callee(String name, String library, Amount self, Amount total) {}
}
