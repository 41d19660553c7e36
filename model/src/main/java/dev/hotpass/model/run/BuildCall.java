package dev.hotpass.model.run;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call that built a program, or may have waited for that. A shader's or library's calls belong to the first program
 * that it went into. The pipelines of one call each have a share of its span.
 *
 * @param program null where none was bound, as in fixed-function drawing, or where the log does not show it
 * @param origin of this build of the program
 * @param changedState for a draw, what differs from the most alike of its program's earlier ones, such as {@code blending}
 * @param isInferred whether its share of the call is a guess
 */
public record BuildCall(
        Kind kind,
        CallSpan span,
        @Nullable ShaderProgram program,
        Origin origin,
        List<String> changedState,
        boolean isInferred) {
    public enum Kind {
        COMPILE,
        LINK,
        /** Any query of a compile's or link's status, and other queries of a shader or program if they were slow. */
        QUERY,
        LOAD_BINARY,
        SAVE_BINARY,
        SHADER_MODULE,
        /** A Vulkan pipeline or shader object. */
        PIPELINE,
        /** A build's first draw or dispatch in GL, however quick. */
        FIRST_DRAW,
        /** A later one: the first in some state, or any of 0.5 ms or more. It may compile, or just be heavy. */
        LATER_DRAW,
        /** When a Vulkan command buffer first bound it. It runs later, and this takes no time. */
        FIRST_BIND;

        public boolean isFirstUse() {
            return this == FIRST_DRAW || this == FIRST_BIND;
        }

        public boolean isUse() {
            return isFirstUse() || this == LATER_DRAW;
        }
    }

    public enum Origin {
        SOURCE,
        /** Its process had built the same sources before, and in Vulkan with the same state. */
        DUPLICATE,
        /** A binary or a pipeline cache that the program kept. The driver's own cache does not show. */
        CACHE,
        /** A binary that the driver did not take, and the sources that then stood in for it. */
        REJECTED_BINARY,
        /** A layer such as Zink made the call, for one of the game's GL programs. */
        LAYER
    }

    /** Null also for a layer's pipeline, of which the game knows nothing. */
    public @Nullable ShaderProgram gameProgram() {
        return origin == Origin.LAYER ? null : program;
    }
}
