package dev.hotpass.analyzer.frames;

import dev.hotpass.analyzer.compile.Caller;
import dev.hotpass.analyzer.model.SampledThread;
import java.util.List;

/**
 * What one thread did for one cause, during one stretch of a frame's critical path. Brief interruptions do not end a step, so
 * it may take less time than lies between its start and its end.
 *
 * @param cause as that thread saw it: a worker's compile is {@link Cause#COMPILE}
 * @param waiters the threads that waited meanwhile, from the frame's own on: each for the next, and the last for this one
 * @param isInferred whether only timing shows that the frame waited for this thread
 * @param isPossibleCompile whether it cannot be ruled out as compile time, and is not certainly that
 * @param callers innermost first
 */
public record Step(
        SampledThread thread,
        Cause cause,
        long startNanos,
        long endNanos,
        long nanos,
        List<SampledThread> waiters,
        boolean isInferred,
        boolean isPossibleCompile,
        List<Caller> callers) {

    /** Whether the frame's own thread was waiting meanwhile. */
    public boolean isAwaited() {
        return !waiters.isEmpty();
    }
}
