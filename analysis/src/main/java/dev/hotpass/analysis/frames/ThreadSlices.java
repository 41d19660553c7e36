package dev.hotpass.analysis.frames;

import dev.hotpass.model.IntervalTable;
import dev.hotpass.model.Recording;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Each thread's slices with some names, in time order. One within another is left out: loaders nest their calls. */
final class ThreadSlices {
    record Slice(long startNanos, long endNanos) {}

    private final Map<Integer, NavigableMap<Long, Slice>> byThreadAndStart = new HashMap<>();

    ThreadSlices(Recording recording, Predicate<String> isWanted) {
        IntervalTable intervals = recording.intervals();
        Map<String, Boolean> wantedByName = new HashMap<>();
        for (int row = 0; row < intervals.size(); row++) {
            if (intervals.kind(row) == IntervalTable.Kind.SLICE
                    && wantedByName.computeIfAbsent(intervals.label(row), isWanted::test)) {
                add(
                        recording.threads().withTid(intervals.tid(row), intervals.startNanos(row)),
                        new Slice(intervals.startNanos(row), intervals.endNanos(row)));
            }
        }
    }

    /** By their starts. */
    NavigableMap<Long, Slice> of(int thread) {
        return byThreadAndStart.getOrDefault(thread, Collections.emptyNavigableMap());
    }

    List<Long> endsNanos(int thread) {
        return of(thread).values().stream().map(Slice::endNanos).toList();
    }

    private void add(int thread, Slice slice) {
        NavigableMap<Long, Slice> byStart = byThreadAndStart.computeIfAbsent(thread, unused -> new TreeMap<>());
        Map.Entry<Long, Slice> before = byStart.floorEntry(slice.startNanos);
        if (before == null || before.getValue().endNanos < slice.endNanos) {
            byStart.subMap(slice.startNanos, slice.endNanos).clear();
            byStart.put(slice.startNanos, slice);
        }
    }
}
