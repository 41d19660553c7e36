package dev.hotpass.formats.framelog;

import dev.hotpass.model.DisplayFrame;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.AbstractList;
import java.util.RandomAccess;
import java.util.stream.IntStream;

/** Frames as columns, since a long log has millions. None has a verdict. */
final class FrameColumns extends AbstractList<DisplayFrame> implements RandomAccess {
    private final LongArrayList startsNanos = new LongArrayList();
    private final LongArrayList endsNanos = new LongArrayList();

    /** Ends at the last frame that has one. */
    private final LongArrayList deadlinesNanos = new LongArrayList();

    /** Ends at the last frame that has one. */
    private final LongArrayList handOversNanos = new LongArrayList();

    void append(DisplayFrame frame) {
        if (frame.handOverNanos() > frame.startNanos()) {
            handOversNanos.size(size());
            handOversNanos.add(frame.handOverNanos());
        }
        if (frame.deadlineNanos() != DisplayFrame.NO_DEADLINE) {
            while (deadlinesNanos.size() < size()) {
                deadlinesNanos.add(DisplayFrame.NO_DEADLINE);
            }
            deadlinesNanos.add(frame.deadlineNanos());
        }
        startsNanos.add(frame.startNanos());
        endsNanos.add(frame.endNanos());
    }

    /** In time order, without the repeats of dumps that overlap. */
    FrameColumns inOrderOnce() {
        int[] rows = IntStream.range(0, size()).toArray();
        IntArrays.stableSort(
                rows,
                (a, b) -> startsNanos.getLong(a) != startsNanos.getLong(b)
                        ? Long.compare(startsNanos.getLong(a), startsNanos.getLong(b))
                        : Long.compare(endsNanos.getLong(a), endsNanos.getLong(b)));
        FrameColumns sorted = new FrameColumns();
        for (int i = 0; i < rows.length; i++) {
            if (i == 0 || !get(rows[i]).equals(get(rows[i - 1]))) {
                sorted.append(get(rows[i]));
            }
        }
        return sorted;
    }

    @Override
    public DisplayFrame get(int index) {
        long deadlineNanos = index < deadlinesNanos.size() ? deadlinesNanos.getLong(index) : DisplayFrame.NO_DEADLINE;
        return new DisplayFrame(startsNanos.getLong(index), endsNanos.getLong(index), deadlineNanos, "")
                .handedOverAt(index < handOversNanos.size() ? handOversNanos.getLong(index) : Long.MIN_VALUE);
    }

    @Override
    public int size() {
        return startsNanos.size();
    }
}
