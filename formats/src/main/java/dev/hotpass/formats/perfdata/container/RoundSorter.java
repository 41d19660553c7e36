package dev.hotpass.formats.perfdata.container;

import dev.hotpass.model.SideTask;
import dev.hotpass.symbolizer.table.AddressOrder;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Puts Linux perf's records in time order. perf empties each CPU's buffer in turn, and marks the end of each round. No
 * record is older than the newest of two rounds before, so that is how far it is safe to go.
 */
public final class RoundSorter {
    /** Bounds the memory for a file without round marks. perf's buffers hold 512 KiB a CPU by default. */
    private static final long MAX_HELD_BYTES = 256L << 20;

    /** A smaller round is done before another thread would have started on it. */
    private static final long MIN_BYTES_FOR_THREAD = 1 << 20;

    /** Records in time order. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Round(ByteBuffer[] buffers, long[] spans) {}

    private final RecordSink sink;
    private boolean usesThread;
    private @Nullable SideTask<Round> passing;
    private long[] timesNanos = new long[1 << 10];
    private ByteBuffer[] buffers = new ByteBuffer[1 << 10];
    /** Offset in the high half, size in the low half. */
    private long[] spans = new long[1 << 10];

    private int count;
    private long heldBytes;
    private long newestNanos;
    private long safeNanos;

    public RoundSorter(RecordSink sink) {
        this.sink = sink;
    }

    /** Lets the sink work on one round while the caller produces the next. */
    public void useThread() {
        usesThread = true;
    }

    public void add(long timeNanos, ByteBuffer bytes, int offset, int size) {
        if (count == spans.length) {
            timesNanos = Arrays.copyOf(timesNanos, count * 2);
            buffers = Arrays.copyOf(buffers, count * 2);
            spans = Arrays.copyOf(spans, count * 2);
        }
        timesNanos[count] = timeNanos;
        buffers[count] = bytes;
        spans[count++] = (long) offset << 32 | size;
        newestNanos = Math.max(newestNanos, timeNanos);
        heldBytes += size;
        if (heldBytes > MAX_HELD_BYTES) {
            release(Long.MAX_VALUE, count / 2 + 1);
        }
    }

    public void endRound() {
        if (safeNanos > 0) {
            release(safeNanos, count);
        }
        safeNanos = newestNanos;
    }

    public void finish() {
        release(Long.MAX_VALUE, count);
        awaitSink();
    }

    /** Returns when the sink is at rest, so that the caller may touch it, or change what it reads. */
    public void awaitSink() {
        SideTask<Round> task = passing;
        passing = null;
        if (task != null) {
            task.get();
        }
    }

    private void release(long untilNanos, int maxCount) {
        int[] order = AddressOrder.sortedIndexes(timesNanos, count);
        int dueCount = 0;
        while (dueCount < maxCount && timesNanos[order[dueCount]] <= untilNanos) {
            dueCount++;
        }
        Round round = new Round(new ByteBuffer[dueCount], new long[dueCount]);
        long roundBytes = 0;
        for (int i = 0; i < dueCount; i++) {
            round.buffers[i] = buffers[order[i]];
            round.spans[i] = spans[order[i]];
            roundBytes += (int) spans[order[i]];
            spans[order[i]] = 0;
        }
        heldBytes -= roundBytes;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            if (spans[i] != 0) {
                timesNanos[kept] = timesNanos[i];
                buffers[kept] = buffers[i];
                spans[kept++] = spans[i];
            }
        }
        Arrays.fill(buffers, kept, count, null);
        count = kept;
        awaitSink();
        if (usesThread && roundBytes >= MIN_BYTES_FOR_THREAD) {
            passing = new SideTask<>(() -> passOn(round));
        } else {
            passOn(round);
        }
    }

    private Round passOn(Round round) {
        for (int i = 0; i < round.spans.length; i++) {
            sink.accept(round.buffers[i], (int) (round.spans[i] >>> 32), (int) round.spans[i]);
        }
        return round;
    }
}
