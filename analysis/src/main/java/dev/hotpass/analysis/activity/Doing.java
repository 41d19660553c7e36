package dev.hotpass.analysis.activity;

/** What a stretch of a thread's time went to, and whether that is compile time. */
public enum Doing {
    /** By the rules, or by a slice that marks it. */
    COMPILE(Certainty.CERTAIN),
    /** Another thread's compile that ended as a wait did. Nothing but that timing shows the wait to be for it, and it may be chance. */
    LIKELY_AWAITED_COMPILE(Certainty.POSSIBLE),
    /** In a driver without names, where ordinary frames do not go, and moving through its code as a compiler does. */
    UNUSUAL_DRIVER_CODE(Certainty.POSSIBLE),
    /** The same, but staying in a few places, as a heavy draw does. */
    NEW_DRIVER_CODE(Certainty.POSSIBLE),
    /** Below a name that speaks of compiling shaders, where no rule fits. */
    HINTED_COMPILE(Certainty.POSSIBLE),
    /** Loading a cached binary in a stripped driver, which may have rejected it and compiled. */
    OPAQUE_CACHE_LOAD(Certainty.POSSIBLE),
    /** In samples whose stacks do not show whose code it is. */
    NO_STACK(Certainty.POSSIBLE),
    /** Running with neither a sample nor a slice, or in no known state. */
    UNSEEN(Certainty.POSSIBLE),
    /** Perhaps busy-waiting, while another thread compiled. */
    SPIN(Certainty.POSSIBLE),
    /** Blocked with no known waker, while another thread compiled. */
    UNEXPLAINED_WAIT(Certainty.POSSIBLE),
    /** Preempted in the midst of a compile. Without the compile, the thread might have been done by then. */
    STARVED_COMPILE(Certainty.POSSIBLE),
    CACHE_LOAD(Certainty.RULED_OUT),
    DRAWING(Certainty.RULED_OUT),
    WORK(Certainty.RULED_OUT),
    WAIT(Certainty.RULED_OUT),
    STARVED(Certainty.RULED_OUT);

    private enum Certainty {
        CERTAIN,
        POSSIBLE,
        RULED_OUT
    }

    private final Certainty certainty;

    Doing(Certainty certainty) {
        this.certainty = certainty;
    }

    /** Whether it is compile time, or cannot be ruled out as that. */
    public boolean mayBeCompile() {
        return certainty != Certainty.RULED_OUT;
    }

    /** Whether a thread is blocked, and no compile is known to be the reason. */
    public boolean isWait() {
        return this == WAIT || this == UNEXPLAINED_WAIT;
    }

    /** Whether it is possible time, and not certain. */
    public boolean isDoubt() {
        return certainty == Certainty.POSSIBLE;
    }

    /** Whether it is certainly compiling, or suspected to be. */
    public boolean looksLikeCompile() {
        return isNamedCompile() || isSuspected();
    }

    /** Whether it is a compile by the rules, whether or not it is certain whom it held up. */
    public boolean isNamedCompile() {
        return this == COMPILE || this == LIKELY_AWAITED_COMPILE;
    }

    /** Whether something points to a compile, beyond the mere want of evidence. */
    public boolean isSuspected() {
        return this == UNUSUAL_DRIVER_CODE || this == HINTED_COMPILE;
    }
}
