package dev.hotpass.analysis.rules;

import dev.hotpass.analyzer.compile.Phase;
import org.jspecify.annotations.Nullable;

/**
 * What the rules make of one function. Text is empty where no rule applies.
 *
 * @param compiler the compiler that a call to it enters
 * @param isByLibraryAlone whether nothing but its library says so
 * @param phase the phase that it starts, if that phase's compiler is the innermost
 * @param isGoBetween whether it is a driver's or the runtime's, and so never the code that asked for a compile
 * @param isHint whether its name speaks of compiling shaders
 */
public record Role(
        String compiler,
        boolean isByLibraryAlone,
        @Nullable Phase phase,
        String pass,
        Callees callees,
        boolean isGoBetween,
        boolean isHint,
        boolean presents) {
    /** The role of every function in a library. */
    static Role ofLibrary(String compiler, Callees callees, boolean isGoBetween) {
        return new Role(compiler, true, null, "", callees, isGoBetween, false, false);
    }

    /** What a function says of the code below it. */
    public enum Callees {
        ANYTHING,
        /** A library's name proves nothing there. */
        START_UP,
        /** They load a cached binary, unless a function's name proves a compile. */
        CACHE_LOAD,
        /** It is a pass manager. */
        PASSES
    }
}
