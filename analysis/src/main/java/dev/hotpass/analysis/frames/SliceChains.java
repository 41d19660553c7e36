package dev.hotpass.analysis.frames;

import com.google.common.collect.Lists;
import dev.hotpass.analysis.path.Piece;
import dev.hotpass.analyzer.compile.CallPath;
import dev.hotpass.analyzer.compile.Caller;
import dev.hotpass.model.IntervalTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Spans;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Names time that has no samples by the slices around it. Not thread-safe. */
final class SliceChains {
    /** One thread's slices by their starts, and for each the latest end up to it. */
    private record Lane(IntList rows, LongList latestEndsNanos) {}

    private final Recording recording;
    private final IntervalTable intervals;
    private final Map<Integer, Lane> lanesByThread = new HashMap<>();

    SliceChains(Recording recording) {
        this.recording = recording;
        intervals = recording.intervals();
    }

    /** The slices that hold most of the pieces of the thread that has the longest one, innermost first. */
    List<Caller> around(List<Piece> pieces) {
        if (pieces.isEmpty()) {
            return List.of();
        }
        int thread = Collections.max(pieces, Comparator.comparingLong(Piece::lengthNanos))
                .thread();
        Spans.Builder own = new Spans.Builder();
        pieces.stream()
                .filter(piece -> piece.thread() == thread)
                .forEach(piece -> own.add(piece.fromNanos(), piece.toNanos()));
        Spans time = own.build();
        Lane lane = lanesByThread.computeIfAbsent(thread, this::laneOf);
        int found = Collections.binarySearch(lane.latestEndsNanos, time.startNanos(0));
        List<Caller> outermostFirst = new ArrayList<>();
        for (int at = found < 0 ? -found - 1 : found;
                at < lane.rows.size() && intervals.startNanos(lane.rows.getInt(at)) < time.endNanos(time.size() - 1);
                at++) {
            int row = lane.rows.getInt(at);
            if (time.nanosWithin(intervals.startNanos(row), intervals.endNanos(row)) * 2 > time.totalNanos()) {
                outermostFirst.add(new Caller(intervals.label(row), "", ""));
            }
        }
        return Lists.reverse(outermostFirst).stream()
                .limit(CallPath.MAX_CALLERS)
                .toList();
    }

    private Lane laneOf(int thread) {
        int tid = recording.threads().get(thread).tid();
        IntList rows = IntArrayList.toList(IntStream.range(0, intervals.size())
                .filter(row -> intervals.tid(row) == tid && intervals.kind(row) == IntervalTable.Kind.SLICE));
        rows.sort((int a, int b) -> intervals.startNanos(a) != intervals.startNanos(b)
                ? Long.compare(intervals.startNanos(a), intervals.startNanos(b))
                : Long.compare(intervals.endNanos(b), intervals.endNanos(a)));
        long[] latestEndsNanos = rows.intStream().mapToLong(intervals::endNanos).toArray();
        for (int at = 1; at < latestEndsNanos.length; at++) {
            latestEndsNanos[at] = Math.max(latestEndsNanos[at], latestEndsNanos[at - 1]);
        }
        return new Lane(rows, LongArrayList.wrap(latestEndsNanos));
    }
}
