package dev.hotpass.analysis.frames;

import dev.hotpass.analysis.activity.Doing;
import dev.hotpass.analysis.path.Piece;
import dev.hotpass.analyzer.frames.Cause;

/** What each kind of time is called in a frame. */
final class Causes {
    private Causes() {}

    /** As the frame's thread saw it. */
    static Cause of(Piece piece) {
        Cause own = of(piece.doing());
        return !piece.isAwaited() || own == Cause.SUSPECTED_COMPILE
                ? own
                : own == Cause.COMPILE ? Cause.WAITED_FOR_COMPILE : Cause.OTHER_WAIT;
    }

    static Cause of(Doing doing) {
        return switch (doing) {
            case COMPILE, LIKELY_AWAITED_COMPILE -> Cause.COMPILE;
            case UNUSUAL_DRIVER_CODE, HINTED_COMPILE -> Cause.SUSPECTED_COMPILE;
            case CACHE_LOAD, OPAQUE_CACHE_LOAD -> Cause.CACHE_LOAD;
            case DRAWING, NEW_DRIVER_CODE -> Cause.DRAWING;
            case WORK, NO_STACK, UNSEEN, SPIN -> Cause.OTHER_WORK;
            case WAIT, UNEXPLAINED_WAIT -> Cause.OTHER_WAIT;
            case STARVED, STARVED_COMPILE -> Cause.STARVED;
        };
    }
}
