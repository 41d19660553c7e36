package dev.hotpass.formats.perfetto;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.model.IntervalTable;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.proto.perfetto.Track;
import dev.hotpass.proto.perfetto.TrackEvent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The spans that threads marked themselves: with atrace's markers, or with the track events of Perfetto's SDK. */
final class Slices {
    private static final int BEGIN = 1;
    private static final int END = 2;
    private static final int MAX_TRACK_NESTING = 16;
    private static final long OPEN = -1;

    /** Slices nest within one of these: a thread's markers, or a track. */
    private record Lane(boolean isTrack, long id) {}

    /**
     * @param name null for the end of the innermost open slice
     * @param lengthNanos {@link #OPEN} unless the edge is a whole slice
     */
    private record Edge(int clockId, long nanos, @Nullable String name, long lengthNanos) {}

    private final RecordingBuilder recording;
    private final TraceThreads threads;
    private final Clocks clocks;
    private final Map<Lane, List<Edge>> edgesByLane = new LinkedHashMap<>();
    private final Map<Long, Track> tracks = new HashMap<>();
    private final Map<String, String> names = new HashMap<>();
    private final RefreshRate vsyncs = new RefreshRate();
    private long count;

    Slices(RecordingBuilder recording, TraceThreads threads, Clocks clocks) {
        this.recording = recording;
        this.threads = threads;
        this.clocks = clocks;
    }

    /** {@code B|pid|name} begins a slice, and {@code E} or {@code E|pid} ends one. Other markers are no thread's time. */
    void addMarker(int tid, String text, Stamp stamp) {
        String marker = text.stripTrailing();
        int nameBar = marker.indexOf('|', 2);
        if (marker.startsWith("B|") && nameBar > 0) {
            Integer pid = Ints.tryParse(marker.substring(2, nameBar));
            if (pid != null && threads.pidOf(tid) == SampledThread.NO_ID) {
                threads.setProcess(tid, pid, stamp);
            }
            add(new Lane(false, tid), stamp, marker.substring(nameBar + 1));
        } else if (marker.equals("E") || marker.startsWith("E|")) {
            add(new Lane(false, tid), stamp, null);
        } else if (marker.startsWith("C|") && marker.startsWith("|VSYNC-app|", nameBar)) {
            // SurfaceFlinger flips this counter at each vsync that an app asked for.
            vsyncs.add(stamp.nanos());
        }
    }

    OptionalInt refreshHertz() {
        return vsyncs.hertz();
    }

    void add(Track track) {
        if (recording.keepsIntervals()) {
            tracks.put(track.getUuid(), track);
        }
    }

    void add(TrackEvent event, Sequence sequence, Stamp stamp) {
        Lane lane = new Lane(
                true,
                event.hasTrackUuid()
                        ? event.getTrackUuid()
                        : sequence.defaults().getTrackEvents().getTrackUuid());
        int phase = event.getLegacy().getPhase();
        if (event.getType() == BEGIN || phase == 'B' || phase == 'X') {
            add(
                    lane,
                    stamp,
                    event.hasNameIid()
                            ? InternedValues.textOf(sequence.interned().eventNames, event.getNameIid())
                            : event.getName(),
                    phase == 'X'
                            ? Longs.constrainToRange(event.getLegacy().getLengthMicros(), 0, 1L << 50) * 1000
                            : OPEN);
        } else if (event.getType() == END || phase == 'E') {
            add(lane, stamp, null);
        }
    }

    /** A slice that is still open when the trace ends lasts until the latest edge of any. */
    void finish() {
        long lastNanos = edgesByLane.values().stream()
                .flatMap(List::stream)
                .mapToLong(this::nanosOf)
                .max()
                .orElse(0);
        edgesByLane.forEach((lane, edges) -> {
            int tid = lane.isTrack ? tidOfTrack(lane.id) : (int) lane.id;
            if (tid > 0) {
                threads.list(tid, recording);
                pair(tid, edges, lastNanos);
            }
        });
        if (count > 0) {
            recording.setProperty("slices", Numbers.grouped(count));
        }
    }

    private void add(Lane lane, Stamp stamp, @Nullable String name) {
        add(lane, stamp, name, OPEN);
    }

    private void add(Lane lane, Stamp stamp, @Nullable String name, long lengthNanos) {
        count += name == null ? 0 : 1;
        if (recording.keepsIntervals()) {
            edgesByLane
                    .computeIfAbsent(lane, unused -> new ArrayList<>())
                    .add(new Edge(
                            clocks.used(stamp).clockId(),
                            stamp.nanos(),
                            name == null ? null : names.computeIfAbsent(name, same -> same),
                            lengthNanos));
        }
    }

    private void pair(int tid, List<Edge> edges, long lastNanos) {
        edges.sort(Comparator.comparingLong(this::nanosOf));
        Deque<Edge> open = new ArrayDeque<>();
        for (Edge edge : edges) {
            if (edge.lengthNanos != OPEN) {
                addSlice(tid, edge, nanosOf(edge) + edge.lengthNanos);
            } else if (edge.name != null) {
                open.push(edge);
            } else if (!open.isEmpty()) {
                addSlice(tid, open.pop(), nanosOf(edge));
            }
        }
        open.forEach(begin -> addSlice(tid, begin, lastNanos));
    }

    private void addSlice(int tid, Edge begin, long endNanos) {
        recording.addInterval(IntervalTable.Kind.SLICE, tid, nanosOf(begin), endNanos, String.valueOf(begin.name));
        recording.coverTime(nanosOf(begin));
        recording.coverTime(endNanos);
    }

    private long nanosOf(Edge edge) {
        return clocks.nanosOf(edge.clockId, edge.nanos);
    }

    /** A track is a thread's, or lies below one that is; a process's own tracks hold work that no one thread does. */
    private int tidOfTrack(long uuid) {
        Track track = tracks.get(uuid);
        for (int depth = 0; track != null && !track.hasThread() && depth < MAX_TRACK_NESTING; depth++) {
            track = track.hasParentUuid() ? tracks.get(track.getParentUuid()) : null;
        }
        return track == null ? SampledThread.NO_ID : (int) track.getThread().getTid();
    }
}
