package dev.hotpass.analysis.marks;

import dev.hotpass.analyzer.compile.Caller;
import dev.hotpass.analyzer.compile.Phase;
import dev.hotpass.model.Span;
import dev.hotpass.model.run.ShaderProgram;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Compiling that was measured: a slice that the program marked, or a call that the probe logged.
 *
 * @param phase that of its samples whose stacks show none
 * @param ownNanosByName the time of the slice or call and of those nested in it, each less its children's
 * @param callers the slices around it, innermost first
 * @param program the one that it built, where that is known
 */
public record Mark(
        long fromNanos,
        long toNanos,
        Phase phase,
        Map<String, Long> ownNanosByName,
        List<Caller> callers,
        @Nullable ShaderProgram program)
        implements Span {}
