package dev.hotpass.analysis.frames;

import dev.hotpass.analysis.path.Piece;
import dev.hotpass.analyzer.frames.Cause;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gathers the pieces of a path, which may be thousands, into steps that tell its story in order. */
final class PathSteps {
    /** A step ends where other things take this share of the path, so a thread has at most ten steps of one cause. */
    private static final double LONG_PAUSE_SHARE = 0.1;

    /** What the pieces of one step have in common. */
    private record Kind(int thread, int via, int waiter, Cause cause, boolean isPossible) {
        static Kind of(Piece piece) {
            return new Kind(
                    piece.thread(),
                    piece.via(),
                    piece.waiters().innermost(),
                    Causes.of(piece.doing()),
                    piece.doing().isDoubt());
        }
    }

    /** @param excusedNanos what its {@link Pause} had added up to when its latest piece ended */
    private record OpenStep(List<Piece> pieces, long excusedNanos) {}

    /** A thread's running and its waits for a core alternate, and neither is a pause in the other. */
    private record Pause(int thread, boolean isStarved) {}

    private PathSteps() {}

    /** The pieces of each step, in the order of their starts. */
    static List<List<Piece>> of(List<Piece> path) {
        double longPauseNanos = LONG_PAUSE_SHARE * (double) Piece.nanosOf(path, piece -> true);
        List<List<Piece>> steps = new ArrayList<>();
        Map<Kind, OpenStep> open = new HashMap<>();
        Map<Pause, Long> nanosByPause = new HashMap<>();
        for (Piece piece : path) {
            Kind kind = Kind.of(piece);
            OpenStep step = open.get(kind);
            boolean isStarved = kind.cause == Cause.STARVED;
            long excusedNanos = nanosByPause.getOrDefault(new Pause(piece.thread(), !isStarved), 0L);
            boolean goesOn = step != null
                    && (double) (piece.fromNanos()
                                    - step.pieces.get(step.pieces.size() - 1).toNanos()
                                    - (excusedNanos - step.excusedNanos))
                            < longPauseNanos;
            List<Piece> pieces = step != null && goesOn ? step.pieces : new ArrayList<>();
            if (!goesOn) {
                steps.add(pieces);
            }
            pieces.add(piece);
            nanosByPause.merge(new Pause(piece.thread(), isStarved), piece.lengthNanos(), Long::sum);
            open.put(kind, new OpenStep(pieces, excusedNanos));
        }
        return steps;
    }
}
