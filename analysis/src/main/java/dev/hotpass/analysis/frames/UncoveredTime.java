package dev.hotpass.analysis.frames;

import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.activity.Doing;
import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analysis.path.CriticalPath;
import dev.hotpass.analysis.path.Piece;
import dev.hotpass.analysis.samples.Presents;
import dev.hotpass.analysis.samples.SampleOrder;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.model.Spans;
import dev.hotpass.model.text.Numbers;
import java.util.List;
import java.util.Optional;

/** What comes before the first frame is loading. After that, a compile in no frame may be in one that was not logged. */
final class UncoveredTime {
    private UncoveredTime() {}

    /** The first gap, or the time after the last frame, in which more than a limit may have gone to compiles. */
    static Optional<Doubt> doubtOf(SelectedAnalysis selected, int thread, Frames frames, long limitNanos) {
        CriticalPath path = selected.whole().path();
        CaptureFacts facts = selected.whole().recording().facts();
        Spans inFrames = Frames.spansOf(frames.list());
        for (int i = 0; i < inFrames.size(); i++) {
            boolean isLast = i + 1 == inFrames.size();
            long fromNanos = inFrames.endNanos(i);
            long toNanos = isLast ? facts.endNanos() : inFrames.startNanos(i + 1);
            if (toNanos - fromNanos <= limitNanos
                    || path.concurrency().compilingNanos(fromNanos, toNanos) <= limitNanos) {
                continue;
            }
            // Once it has drawn its last frame, a thread may well wait for workers to finish.
            List<Piece> compiling = path.of(thread, fromNanos, toNanos).stream()
                    .filter(piece -> !(isLast
                            && piece.doing() != Doing.COMPILE
                            && isTeardown(piece, selected.whole().order(), thread, frames)))
                    .filter(piece -> (piece.doing().looksLikeCompile()
                                    || (piece.doing() == Doing.UNEXPLAINED_WAIT
                                            && !isLast
                                            && !path.concurrency().isPacing(thread, piece.lengthNanos())))
                            && selected.selection().keepsInterval(piece.fromNanos(), piece.toNanos()))
                    .toList();
            if (Piece.possibleNanos(compiling) > limitNanos) {
                String where = (isLast ? "After the last frame, from " : "In a gap between frames, from ")
                        + Numbers.roughSeconds(compiling.get(0).fromNanos() - facts.startNanos()) + " on,";
                return Optional.of(
                        Doubt.Kind.COMPILE_IN_NO_FRAME.about(where, (double) Piece.possibleNanos(compiling)));
            }
        }
        return Optional.empty();
    }

    /**
     * Destroying a context runs driver code that no frame does, and the thread ends within a few beats of that. A log of every
     * present leaves nothing else to follow it.
     */
    private static boolean isTeardown(Piece piece, SampleOrder order, int thread, Frames frames) {
        return frames.author() == Frames.Author.PRESENTER
                || order.firstAfter(thread, piece.toNanos() + 4 * Presents.SLOWEST_BEAT_NANOS)
                        == order.firstOf(thread + 1);
    }
}
