package dev.hotpass.formats.framelog;

import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.text.Numbers;
import java.math.RoundingMode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds where frames fell out of Android's ring between two dumps. An app that is idle leaves gaps too. */
final class GfxinfoGaps {
    static final String TOTALS = "Total frames rendered";

    private static final int RING_FRAMES = 120;
    private static final long LONG_GAP_NANOS = 1_000_000_000;

    private boolean isAsDumped;
    private long latestStartNanos;
    private long lastLengthNanos;
    private long gapCount;
    private long firstGapNanos;

    private int tableRowCount;
    private long beforeTableNanos;
    private boolean tableOverlaps;

    /** Within a table that stands as Android printed it, below its totals, no frame is missing. */
    void seeText(String line) {
        isAsDumped |= line.startsWith(TOTALS);
    }

    void startTable() {
        tableRowCount = 0;
        beforeTableNanos = latestStartNanos;
        tableOverlaps = beforeTableNanos == 0;
    }

    /** @param frame null for a row that is no frame, which takes a place in the ring all the same */
    void seeRow(@Nullable DisplayFrame frame) {
        if (frame != null) {
            tableOverlaps |= frame.startNanos() <= beforeTableNanos;
            if (!isAsDumped
                    && latestStartNanos > 0
                    && frame.startNanos() - latestStartNanos > LONG_GAP_NANOS + lastLengthNanos) {
                addGap(latestStartNanos);
                tableOverlaps = true;
            }
            if (frame.startNanos() > latestStartNanos) {
                latestStartNanos = frame.startNanos();
                lastLengthNanos = frame.lengthNanos();
            }
        }
        if (++tableRowCount == RING_FRAMES && !tableOverlaps) {
            addGap(beforeTableNanos);
        }
    }

    Optional<String> doubt() {
        return gapCount == 0
                ? Optional.empty()
                : Optional.of(
                        "has " + Numbers.counted(gapCount, "gap") + ", from "
                                + Numbers.seconds(firstGapNanos, RoundingMode.FLOOR)
                                + ", where frames may have fallen out of Android's list of the last 120. Dump it every second, and join the whole dumps.");
    }

    private void addGap(long fromNanos) {
        firstGapNanos = gapCount++ == 0 ? fromNanos : firstGapNanos;
    }
}
