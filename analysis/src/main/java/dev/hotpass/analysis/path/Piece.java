package dev.hotpass.analysis.path;

import dev.hotpass.analysis.activity.Doing;
import dev.hotpass.model.Span;
import dev.hotpass.model.Threads;
import java.util.List;
import java.util.function.Predicate;

/**
 * One step of a critical path.
 *
 * @param thread the one that the path was on
 * @param via the thread that the path's own thread waited for, on the way to this one; else {@link Threads#NONE}
 * @param isInferred whether the path got here by a waker that timing proposed
 */
public record Piece(int thread, long fromNanos, long toNanos, Doing doing, int via, Waiters waiters, boolean isInferred)
        implements Span {
    /** A piece on the path's own thread. */
    public Piece(int thread, long fromNanos, long toNanos, Doing doing) {
        this(thread, fromNanos, toNanos, doing, Threads.NONE, Waiters.NONE, false);
    }
    /** Whether the path's own thread was waiting for this one. */
    public boolean isAwaited() {
        return via != Threads.NONE;
    }

    public static long nanosOf(List<Piece> pieces, Predicate<Piece> counts) {
        long nanos = 0;
        for (Piece piece : pieces) {
            nanos += counts.test(piece) ? piece.lengthNanos() : 0;
        }
        return nanos;
    }

    /** The time that certainly went to compiles. */
    public static long certainNanos(List<Piece> pieces) {
        return nanosOf(pieces, piece -> piece.doing == Doing.COMPILE);
    }

    /** The most that can have. It includes the certain time. */
    public static long possibleNanos(List<Piece> pieces) {
        return nanosOf(pieces, piece -> piece.doing.mayBeCompile());
    }
}
