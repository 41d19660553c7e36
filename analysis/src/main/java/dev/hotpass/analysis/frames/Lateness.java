package dev.hotpass.analysis.frames;

import dev.hotpass.analysis.activity.Doing;
import dev.hotpass.analysis.path.Piece;
import java.util.ArrayList;
import java.util.List;

/** Answers, for one frame: without the compiles, would the player have seen it sooner? */
final class Lateness {
    private final long lengthNanos;
    private final Deadlines.Deadline deadline;
    private final Beat beat;
    private final long certainNanos;

    /** The certain compiles, with the time in them without a core. */
    private final long delayNanos;

    private final long errorNanos;
    private final boolean showsWaits;

    /** The waits after the last certain compile. Only one of these can be the wait for the beat that the compile missed. */
    private final List<Long> waitsNanos = new ArrayList<>();

    /** Whether the frame ended as soon as its work was done, so that any time saved would have shown. */
    private final boolean isRushed;

    /**
     * @param errorNanos by how much the path's compile time can be off
     * @param showsWaits whether even the shortest wait would be on the path
     */
    Lateness(List<Piece> path, Deadlines.Deadline deadline, long errorNanos, boolean showsWaits) {
        this.deadline = deadline;
        this.errorNanos = errorNanos;
        this.showsWaits = showsWaits;
        beat = deadline.beat();
        lengthNanos = Piece.nanosOf(path, piece -> true);
        certainNanos = Piece.certainNanos(path);
        delayNanos = certainNanos + Piece.nanosOf(path, piece -> piece.doing() == Doing.STARVED_COMPILE);
        boolean wasWaiting = false;
        for (Piece piece : path) {
            if (piece.doing() == Doing.COMPILE) {
                waitsNanos.clear();
            } else if (piece.doing().isWait()) {
                waitsNanos.add(piece.lengthNanos() + (wasWaiting ? waitsNanos.remove(waitsNanos.size() - 1) : 0));
            }
            wasWaiting = piece.doing().isWait();
        }
        isRushed = deadline.isEndToEnd() && waitsNanos.isEmpty() && showsWaits;
    }

    /** The longest that the frame could have lasted without being late. Where nothing paces it, its own work is its beat, and as its compile certainly delayed it, a close call goes against it. */
    long allowedNanos() {
        if (!isRushed || certainNanos == 0 || !deadline.followsBeat()) {
            return deadline.allowedNanos();
        }
        // Without clean frames, one that is shorter than most may only be catching up.
        long leastNanos = beat.isKnown()
                ? beat.quickestOf(beat.longNanos())
                : lengthNanos >= beat.jitterNanos() ? deadline.refreshNanos() : lengthNanos;
        return Math.min(
                deadline.allowedNanos(), Beat.lateAfter(Math.max(leastNanos, lengthNanos - delayNanos - errorNanos)));
    }

    /** The wait for the next beat, which follows from missing one and so is no cause. What it has over the whole budget is one. */
    long pacingNanos() {
        return deadline.isEndToEnd() && lengthNanos > allowedNanos()
                ? Math.min(lastWaitNanos(), Math.min(beat.longNanos(), allowedNanos()))
                : 0;
    }

    boolean isLost() {
        long stepNanos = beat.longNanos();
        long savedNanos = certainNanos;
        if (!deadline.isEndToEnd()) {
            stepNanos = Math.max(1, deadline.allowedNanos());
            savedNanos = wholeBeats(certainNanos - errorNanos + Math.floorMod(-lengthNanos, stepNanos), stepNanos) > 0
                    ? certainNanos
                    : 0;
        } else if (!isRushed) {
            // Waits that add up to a beat hold one of another kind, and nothing shows which that is.
            boolean arePacing = allWaitsNanos() < stepNanos;
            long beatsNanos = wholeBeats(certainNanos - errorNanos + (arePacing ? lastWaitNanos() : 0), stepNanos);
            boolean endsOnBeat = Math.floorMod(lengthNanos + stepNanos / 4, stepNanos) < stepNanos / 2;
            savedNanos = endsOnBeat ? beatsNanos : Math.min(certainNanos, beatsNanos);
        }
        return isLost(certainNanos, savedNanos, allowedNanos(), stepNanos);
    }

    /** @param possibleNanos the most that compiles can have held the frame up */
    boolean mayBeLost(long possibleNanos) {
        long mostNanos = possibleNanos == 0 ? 0 : possibleNanos + errorNanos;
        if (!deadline.isEndToEnd()) {
            return isLost(mostNanos, mostNanos, deadline.leastNanos(), deadline.leastNanos());
        }
        // The wait after a missed beat is no longer than one, nor than half of the frame.
        // Without switch records nothing shows which wait it is.
        long longestWaitNanos = Math.min(Beat.withLeastJitter(beat.longNanos()), Beat.withLeastJitter(lengthNanos / 2));
        long withWaitNanos =
                mostNanos + (!showsWaits ? allWaitsNanos() : lastWaitNanos() > longestWaitNanos ? 0 : lastWaitNanos());
        long savedNanos = beat.isKnown()
                ? Math.max(wholeBeats(withWaitNanos, beat.shortNanos()), wholeBeats(withWaitNanos, beat.longNanos()))
                : withWaitNanos;
        long leastNanos = deadline.leastNanos();
        if (deadline.followsBeat()) {
            leastNanos = Beat.lateAfter(
                    beat.isKnown()
                            ? Math.min(
                                    beat.shortNanos(),
                                    Math.max(beat.quickestOf(beat.shortNanos()), lengthNanos - mostNanos))
                            : Math.max(deadline.refreshNanos(), lengthNanos - withWaitNanos));
        }
        return isLost()
                || isLost(
                        mostNanos,
                        Math.max(mostNanos, savedNanos),
                        leastNanos,
                        beat.isKnown() ? beat.shortNanos() : leastNanos);
    }

    /** A late frame is lost to compiles that tipped it over, that cost it a whole beat, or that made it half as long again. */
    private boolean isLost(long compileNanos, long savedNanos, long allowedNanos, long beatNanos) {
        return lengthNanos > allowedNanos
                && compileNanos > 0
                && savedNanos > 0
                && (lengthNanos - savedNanos <= allowedNanos
                        || compileNanos >= beatNanos
                        || Beat.withLeastJitter(savedNanos * 3) > lengthNanos);
    }

    private long allWaitsNanos() {
        return waitsNanos.stream().mapToLong(Long::longValue).sum();
    }

    /** With the far shorter waits that follow it, as presenting has them. */
    private long lastWaitNanos() {
        long longestNanos = waitsNanos.stream().mapToLong(Long::longValue).max().orElse(0);
        long nanos = 0;
        for (int i = waitsNanos.size() - 1; i >= 0 && nanos * 10 < longestNanos; i--) {
            nanos += waitsNanos.get(i);
        }
        return nanos;
    }

    private static long wholeBeats(long nanos, long beatNanos) {
        return Math.max(0, nanos) / beatNanos * beatNanos;
    }
}
