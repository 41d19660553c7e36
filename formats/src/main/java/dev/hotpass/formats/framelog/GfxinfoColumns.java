package dev.hotpass.formats.framelog;

import com.google.common.primitives.Longs;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.text.Printable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The table that {@code dumpsys gfxinfo PACKAGE framestats} prints for each window, in nanoseconds of CLOCK_MONOTONIC.
 * Android adds columns from one version to the next, so they are found by name.
 *
 * @param deadline negative before Android 12
 * @param syncQueued when the UI thread had done its part
 */
record GfxinfoColumns(int flags, int intendedVsync, int completed, int deadline, int syncQueued) implements Columns {
    /** HWUI drew nothing for this vsync. A first frame or a new layout has other flags, and may well compile. */
    private static final long SKIPPED_FRAME = 1 << 3;

    static @Nullable GfxinfoColumns of(List<String> cells) {
        GfxinfoColumns columns = new GfxinfoColumns(
                cells.indexOf("Flags"),
                cells.indexOf("IntendedVsync"),
                cells.indexOf("FrameCompleted"),
                cells.indexOf("FrameDeadline"),
                cells.indexOf("SyncQueued"));
        return columns.flags < 0 || columns.intendedVsync < 0 || columns.completed < 0 ? null : columns;
    }

    @Override
    public @Nullable DisplayFrame frameOf(List<String> cells) {
        long startNanos = numberAt(cells, intendedVsync);
        long endNanos = numberAt(cells, completed);
        // A frame that has not completed yet holds zero, the greatest number, or the end of an earlier one.
        if ((numberAt(cells, flags) & SKIPPED_FRAME) != 0
                || startNanos <= 0
                || endNanos < startNanos
                || endNanos == Long.MAX_VALUE) {
            return null;
        }
        long deadlineNanos = deadline < 0 ? 0 : numberAt(cells, deadline);
        // Android writes the greatest number for a deadline that it does not know.
        return new DisplayFrame(
                        startNanos,
                        endNanos,
                        deadlineNanos > startNanos && deadlineNanos != Long.MAX_VALUE
                                ? deadlineNanos
                                : DisplayFrame.NO_DEADLINE,
                        "")
                .handedOverAt(syncQueued < 0 ? startNanos : numberAt(cells, syncQueued));
    }

    @Override
    public boolean allowsOtherText() {
        return true;
    }

    private static long numberAt(List<String> cells, int index) {
        String text = index < cells.size() ? cells.get(index) : "";
        Long number = Longs.tryParse(text);
        if (number == null) {
            throw new NumberFormatException(Printable.excerpt(text) + " is no whole number");
        }
        return number;
    }
}
