package dev.hotpass.analyzer.compile;

import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.SampledThread;

/**
 * A run of one thread's compile samples. Compiler, caller, phase and pass are each the heaviest; text is empty where
 * there is none.
 *
 * @param capture which of the captures it is from, counting from zero
 * @param startNanos the first sample's time
 * @param endNanos the last sample's time
 * @param wallNanos from start to end, plus the one period that the first sample stands for
 * @param cpu its samples on the CPU, in nanoseconds: their weight for a clock, and else an estimate from their times
 * @param waitNanos its time off the CPU, where those samples were recorded and selected
 * @param enteredThrough the compiler that the caller called
 */
public record Compile(
        int capture,
        SampledThread thread,
        ThreadKind threadKind,
        long startNanos,
        long endNanos,
        long wallNanos,
        Amount amount,
        Amount cpu,
        long waitNanos,
        String compiler,
        String enteredThrough,
        String caller,
        String callerLibrary,
        Phase phase,
        String pass) {
    /** How many frames it lasts. */
    public double frames(double framesPerSecond) {
        return (double) wallNanos * framesPerSecond / 1e9;
    }
}
