package dev.hotpass.analysis.shaders;

import dev.hotpass.analyzer.compile.Shaders;
import dev.hotpass.model.Span;
import dev.hotpass.model.run.ShaderProgram;
import java.util.List;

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
        Reason reason,
        boolean isAwaited,
        boolean isInferred)
        implements Span {
    /**
     * Why the time was spent.
     *
     * @param isUse whether a draw set it off, and not a call that builds
     * @param changedState for a program that was compiled again, what differed, as far as its calls show
     */
    public record Reason(Shaders.Outcome outcome, boolean isUse, List<String> changedState) {
        static final Reason ASKED = new Reason(Shaders.Outcome.COMPILED, false, List.of());
    }
}
