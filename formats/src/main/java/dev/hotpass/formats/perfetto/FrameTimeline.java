package dev.hotpass.formats.perfetto;

import dev.hotpass.model.IntervalTable;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.proto.perfetto.FrameTimelineEvent;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/** The frames that apps gave to SurfaceFlinger, each with Android's verdict. They are put on each app's main thread. */
final class FrameTimeline {
    private static final int LATE = 2;
    private static final int DROPPED = 4;

    /** A frame that waited behind a full queue is shown late, but at a steady rate: latency, and no stutter. */
    private static final int ONLY_BUFFER_STUFFING = 1 << 7;

    private static final List<String> PRESENTATIONS = List.of("", "on time", "late", "early", "dropped");

    /** By bit. The first means that there was no jank. */
    private static final List<String> JANKS = List.of(
            "",
            "SurfaceFlinger scheduling",
            "prediction error",
            "display HAL",
            "SurfaceFlinger CPU deadline missed",
            "SurfaceFlinger GPU deadline missed",
            "app deadline missed",
            "buffer stuffing",
            "unknown jank",
            "SurfaceFlinger stuffing",
            "dropped frame",
            "not animating",
            "app resynced jitter",
            "display not on",
            "display mode change",
            "display power change");

    private record Begun(FrameTimelineEvent.Start start, Stamp stamp) {}

    private final RecordingBuilder recording;
    private final Clocks clocks;
    private final List<Begun> frames = new ArrayList<>();
    private final Map<Long, Stamp> endsByCookie = new HashMap<>();
    private final LongSet expectedCookies = new LongOpenHashSet();
    private final RefreshRate refreshes = new RefreshRate();
    private long count;
    private long lateCount;

    FrameTimeline(RecordingBuilder recording, Clocks clocks) {
        this.recording = recording;
        this.clocks = clocks;
    }

    void add(FrameTimelineEvent event, Stamp stamp) {
        if (event.hasExpectedDisplayStart()) {
            expectedCookies.add(event.getExpectedDisplayStart().getCookie());
        } else if (event.hasEnd() && expectedCookies.remove(event.getEnd().getCookie())) {
            refreshes.add(stamp.nanos());
        }
        count += event.hasStart() ? 1 : 0;
        lateCount += event.getStart().getPresentation() == LATE ? 1 : 0;
        if (recording.keepsIntervals() && event.hasStart()) {
            frames.add(new Begun(event.getStart(), clocks.used(stamp)));
        } else if (recording.keepsIntervals() && event.hasEnd()) {
            endsByCookie.put(event.getEnd().getCookie(), stamp);
        }
    }

    /**
     * Returns the processes that have frames.
     *
     * @param setsSpan whether the capture's span of time is to include the frames
     */
    Set<Integer> finish(boolean setsSpan) {
        Set<Integer> pids = new TreeSet<>();
        int endlessCount = 0;
        int stuffedCount = 0;
        for (Begun frame : frames) {
            Stamp end = endsByCookie.get(frame.start.getCookie());
            if (end == null) {
                endlessCount++;
                continue;
            }
            long startNanos = clocks.nanosOf(frame.stamp);
            long endNanos = Math.max(startNanos + 1, clocks.nanosOf(end));
            boolean isStuffed =
                    frame.start.getPresentation() == LATE && frame.start.getJankBits() == ONLY_BUFFER_STUFFING;
            stuffedCount += isStuffed ? 1 : 0;
            boolean isLate =
                    (frame.start.getPresentation() == LATE && !isStuffed) || frame.start.getPresentation() == DROPPED;
            recording.addInterval(
                    isLate ? IntervalTable.Kind.LATE_DISPLAY_FRAME : IntervalTable.Kind.DISPLAY_FRAME,
                    frame.start.getPid(),
                    startNanos,
                    endNanos,
                    verdictOf(frame.start));
            pids.add(frame.start.getPid());
            if (setsSpan) {
                recording.coverTime(startNanos);
                recording.coverTime(endNanos);
            }
        }
        if (count > 0) {
            recording.setProperty(
                    "frames", Numbers.grouped(count) + ", of which " + Numbers.grouped(lateCount) + " presented late");
        }
        if (stuffedCount > 0) {
            recording.warn(
                    "Android calls " + Numbers.counted(stuffedCount, "frame")
                            + " late only for buffer stuffing. That adds latency but is no stutter, so that alone makes no frame late.");
        }
        if (endlessCount > 0) {
            recording.warnOfLoss(
                    "left out " + Numbers.counted(endlessCount, "frame") + " whose end is not in the trace.");
        }
        return pids;
    }

    OptionalInt refreshHertz() {
        return refreshes.hertz();
    }

    /** {@code late: app deadline missed, buffer stuffing} */
    private static String verdictOf(FrameTimelineEvent.Start start) {
        int presentation = start.getPresentation();
        String when =
                presentation > 0 && presentation < PRESENTATIONS.size() ? PRESENTATIONS.get(presentation) : "unknown";
        StringJoiner verdict = new StringJoiner(", ", when + ": ", "").setEmptyValue(when);
        for (int bit = 1; bit < Integer.SIZE; bit++) {
            if ((start.getJankBits() >> bit & 1) != 0) {
                verdict.add(bit < JANKS.size() ? JANKS.get(bit) : "jank bit " + bit);
            }
        }
        return verdict.toString();
    }
}
