package dev.hotpass.analysis.rules;

import java.util.Locale;

/** What happened in a compile, as far as that decides the cure. */
public enum Situation {
    LINK("It was compiled at link or creation"),
    FIRST_DRAW("It was compiled at its first draw"),
    RECOMPILED("It was compiled again, for other draw state"),
    DUPLICATE("The same sources were built more than once"),
    BINARY_REJECTED("The driver rejected its cached binary"),
    CACHE_LOAD("Loading its cached binary was slow"),
    AWAITED("It waited for a worker's compile"),
    /** Advice that holds wherever there is none for a stall's own situation. */
    ANY("It was compiled on first use"),
    LOADING("It was built before the first frame, so it needs no warm-up", "To load faster, "),
    WORKER("It was compiled on a worker", "If workers compile the same at every launch, ");

    private static final String TO_FIX = "To fix it, ";

    private final String clause;
    private final String opening;

    Situation(String clause) {
        this(clause, TO_FIX);
    }

    Situation(String clause, String opening) {
        this.clause = clause;
        this.opening = opening;
    }

    /** Begins the sentence on the cause. */
    public String clause() {
        return clause;
    }

    /** Begins the sentence on the cure, which a rule's text ends. */
    public String opening() {
        return opening;
    }

    /** Whether it holds a frame up, so that warming up can help. */
    public boolean isStall() {
        return opening.equals(TO_FIX);
    }

    String keyword() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
