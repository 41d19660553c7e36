package dev.hotpass.analysis.shaders;

import dev.hotpass.model.Span;
import dev.hotpass.model.run.ShaderProgram;

/**
 * A stretch of one thread's time that went into one program.
 *
 * @param isAwaited whether it only tells what a logged call was waiting for, so that its time is in that call's too
 * @param isInferred whether only the order of calls ties it to the program
 */
public record Build(
        ShaderProgram program,
        int thread,
        long fromNanos,
        long toNanos,
        When when,
        boolean isAwaited,
        boolean isInferred)
        implements Span {
    /** What set it off. */
    public enum When {
        /** A call that compiles, links or creates a pipeline. */
        ASKED,
        FIRST_USE,
        /** A later draw, in another state. */
        LATER_USE,
        BINARY
    }
}
