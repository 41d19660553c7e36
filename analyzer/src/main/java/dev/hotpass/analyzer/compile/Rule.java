package dev.hotpass.analyzer.compile;

import java.util.Locale;

/**
 * One pattern of a rule file.
 *
 * @param compiler empty above the file's first compiler
 * @param value what stands before the equals sign: a phase's or pass's name, or an argument's number
 */
record Rule(Kind kind, String compiler, String value, String text, Glob pattern) {
    /** The keywords, spelt in lower case with hyphens. */
    enum Kind {
        EMBEDS,
        LIBRARY,
        FUNCTION,
        PHASE,
        SUBPHASE,
        PASS,
        PASS_CLASS,
        PASS_FUNCTION,
        PASS_ARGUMENT,
        PASS_SUFFIX,
        NOT_PASS,
        NOT_UNDER,
        DRIVER,
        WHOLE_DRIVER,
        RUNTIME,
        RENDER_THREAD,
        MAIN_THREAD;

        String keyword() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        boolean needsCompiler() {
            return compareTo(SUBPHASE) <= 0;
        }

        boolean needsValue() {
            return this == PHASE || this == SUBPHASE || this == PASS || this == PASS_ARGUMENT;
        }

        boolean matchesLibraries() {
            return this == LIBRARY || this == DRIVER || this == WHOLE_DRIVER || this == RUNTIME;
        }

        boolean matchesFunctions() {
            return this == NOT_UNDER || (compareTo(FUNCTION) >= 0 && compareTo(PASS_ARGUMENT) <= 0);
        }
    }
}
