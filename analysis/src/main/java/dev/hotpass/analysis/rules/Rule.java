package dev.hotpass.analysis.rules;

import java.util.Locale;

/**
 * One pattern of a rule file.
 *
 * @param compiler empty above the file's first compiler
 * @param value what stands before the equals sign: a phase's or pass's name, or an argument's number
 */
public record Rule(Kind kind, String compiler, String value, String text, Glob pattern, int lineNumber) {
    /** What a rule's patterns are matched against. */
    enum Subject {
        FUNCTIONS,
        LIBRARIES,
        THREADS,
        /** Any name, in lower case. */
        WORDS,
        /** The rest of the line is text for the reader. */
        SENTENCE,

        SLICES,
        /** The name of a pass, or its ending. */
        PASSES,
        /** The rest of the line is one name, of a compiler or a phase. */
        ONE_NAME
    }

    /** What must stand with a rule. */
    enum Needs {
        NOTHING,
        COMPILER,
        VALUE,
        COMPILER_AND_VALUE
    }

    /** The keywords, spelt in lower case with hyphens. */
    public enum Kind {
        EMBEDS(Subject.ONE_NAME, Needs.COMPILER),
        LIBRARY(Subject.LIBRARIES, Needs.COMPILER),
        EXECUTABLE(Subject.LIBRARIES, Needs.COMPILER),
        FUNCTION(Subject.FUNCTIONS, Needs.COMPILER),
        SLICE(Subject.SLICES, Needs.COMPILER),
        PHASE(Subject.FUNCTIONS, Needs.COMPILER_AND_VALUE),
        SUBPHASE(Subject.FUNCTIONS, Needs.COMPILER_AND_VALUE),
        PROGRAM_PHASE(Subject.ONE_NAME, Needs.COMPILER),
        SHADER_PHASE(Subject.ONE_NAME, Needs.COMPILER),
        PASS(Subject.FUNCTIONS, Needs.VALUE),
        PASS_CLASS(Subject.FUNCTIONS, Needs.NOTHING),
        PASS_FUNCTION(Subject.FUNCTIONS, Needs.NOTHING),
        PASS_ARGUMENT(Subject.FUNCTIONS, Needs.VALUE),
        PASS_SUFFIX(Subject.PASSES, Needs.NOTHING),
        NOT_PASS(Subject.PASSES, Needs.NOTHING),
        SAME_PASS(Subject.PASSES, Needs.VALUE),
        NOT_UNDER(Subject.FUNCTIONS, Needs.NOTHING),
        CACHE_LOAD(Subject.FUNCTIONS, Needs.NOTHING),
        WORK(Subject.FUNCTIONS, Needs.VALUE),
        ALLOCATOR(Subject.FUNCTIONS, Needs.NOTHING),
        PAGE_FAULT(Subject.FUNCTIONS, Needs.NOTHING),
        LOCK(Subject.FUNCTIONS, Needs.NOTHING),
        WRAPPER(Subject.FUNCTIONS, Needs.NOTHING),
        DRAW_CALL(Subject.FUNCTIONS, Needs.NOTHING),
        LINK_CALL(Subject.FUNCTIONS, Needs.NOTHING),
        PRESENT_CALL(Subject.FUNCTIONS, Needs.NOTHING),
        GPU_WAIT(Subject.FUNCTIONS, Needs.VALUE),
        HINT(Subject.WORDS, Needs.NOTHING),
        SPIN(Subject.WORDS, Needs.NOTHING),
        ENGINE(Subject.FUNCTIONS, Needs.VALUE),
        ENGINE_LIBRARY(Subject.LIBRARIES, Needs.VALUE),
        ENGINE_THREAD(Subject.THREADS, Needs.VALUE),
        ADVICE(Subject.SENTENCE, Needs.VALUE),
        GENERAL_PURPOSE(Subject.ONE_NAME, Needs.NOTHING),
        DRIVER(Subject.LIBRARIES, Needs.NOTHING),
        WHOLE_DRIVER(Subject.LIBRARIES, Needs.NOTHING),
        RUNTIME(Subject.LIBRARIES, Needs.NOTHING),
        LOADER(Subject.LIBRARIES, Needs.NOTHING),
        PLATFORM(Subject.LIBRARIES, Needs.NOTHING),
        RENDER_THREAD(Subject.THREADS, Needs.NOTHING),
        MAIN_THREAD(Subject.THREADS, Needs.NOTHING),
        BACKGROUND_THREAD(Subject.THREADS, Needs.NOTHING);

        final Subject subject;
        private final Needs needs;

        Kind(Subject subject, Needs needs) {
            this.subject = subject;
            this.needs = needs;
        }

        String keyword() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        boolean needsCompiler() {
            return needs == Needs.COMPILER || needs == Needs.COMPILER_AND_VALUE;
        }

        boolean needsValue() {
            return needs == Needs.VALUE || needs == Needs.COMPILER_AND_VALUE;
        }
    }
}
