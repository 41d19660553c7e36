package dev.hotpass.analysis.frames;

import dev.hotpass.analysis.CompileAnalysis;
import dev.hotpass.analysis.timeline.ThreadTimeline;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.Threads;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** An app's views are recorded by its UI thread, which is its main one, and then drawn by its RenderThread. */
final class HwuiFrames {
    private static final String RENDER_THREAD = "RenderThread";

    private final CompileAnalysis analysis;
    private final Threads threads;
    private final ThreadSlices recorded;
    private final ThreadSlices drawn;

    HwuiFrames(CompileAnalysis analysis) {
        this.analysis = analysis;
        threads = analysis.recording().threads();
        // From Android 12 on, the names end in the frame's number.
        recorded = new ThreadSlices(analysis.recording(), name -> name.startsWith("Choreographer#doFrame"));
        drawn = new ThreadSlices(analysis.recording(), name -> name.startsWith("DrawFrame"));
    }

    /** The thread that hands this one its frames; {@link Threads#NONE} unless this is a RenderThread. */
    static int uiThreadOf(int thread, Threads threads, long timeNanos) {
        SampledThread render = threads.get(thread);
        return render.name().equals(RENDER_THREAD) && render.pid() > 0 && render.pid() != render.tid()
                ? threads.withTid(render.pid(), timeNanos)
                : Threads.NONE;
    }

    boolean draws(int thread) {
        return threads.get(thread).name().equals(RENDER_THREAD)
                && !drawn.of(thread).isEmpty();
    }

    /** A frame begins with the doFrame that waits for it to be taken over. The RenderThread's own animations have none. */
    List<DisplayFrame> framesOf(int thread) {
        List<DisplayFrame> frames = new ArrayList<>();
        long takenNanos = Long.MIN_VALUE;
        for (ThreadSlices.Slice draw : drawn.of(thread).values()) {
            Map.Entry<Long, ThreadSlices.Slice> ui =
                    recorded.of(uiThreadOf(thread, threads, draw.startNanos())).floorEntry(draw.startNanos());
            boolean isHandedOver =
                    ui != null && ui.getValue().endNanos() >= draw.startNanos() && ui.getKey() > takenNanos;
            frames.add(DisplayFrame.of(ui != null && isHandedOver ? ui.getKey() : draw.startNanos(), draw.endNanos())
                    .handedOverAt(draw.startNanos()));
            takenNanos = draw.startNanos();
        }
        return frames;
    }

    /** The frame timeline does not say when a frame was handed over. */
    List<DisplayFrame> withHandOvers(int ui, List<DisplayFrame> frames) {
        long firstNanos = frames.get(0).startNanos();
        int render = IntStream.range(0, threads.size())
                .filter(thread -> ui != Threads.NONE && uiThreadOf(thread, threads, firstNanos) == ui)
                .boxed()
                .max(Comparator.comparing(thread -> drawn.of(thread).size()))
                .orElse(Threads.NONE);
        if (render == Threads.NONE) {
            return frames;
        }
        NavigableMap<Long, DisplayFrame> slicedByEnd = new TreeMap<>();
        framesOf(render).forEach(frame -> slicedByEnd.put(frame.endNanos(), frame));
        return frames.stream()
                .map(frame -> withTrueStart(frame, slicedByEnd))
                .map(frame -> frame.handedOverAt(handOverNanos(ui, render, frame)))
                .toList();
    }

    /** A frame that took so long that its token expired has no verdict, and SurfaceFlinger writes only its last 2 ms. */
    private static DisplayFrame withTrueStart(DisplayFrame frame, NavigableMap<Long, DisplayFrame> slicedByEnd) {
        Map.Entry<Long, DisplayFrame> sliced =
                frame.hasDeadline() || !frame.verdict().startsWith("unknown")
                        ? null
                        : slicedByEnd.ceilingEntry(frame.startNanos());
        return sliced == null || sliced.getValue().startNanos() >= frame.startNanos()
                ? frame
                : new DisplayFrame(
                        sliced.getValue().startNanos(), frame.endNanos(), frame.deadlineNanos(), frame.verdict());
    }

    /** Where no slice shows it, it is when a RenderThread that was idle woke, unless another thread woke it. */
    private long handOverNanos(int ui, int render, DisplayFrame frame) {
        Long nanos = drawn.of(render).ceilingKey(frame.startNanos());
        if (!draws(render)) {
            ThreadTimeline timeline = analysis.timelines().of(render);
            int segment = timeline.segmentAt(frame.startNanos());
            boolean waitsForUi = timeline.state(segment) == ThreadTimeline.State.BLOCKED
                    && (timeline.waker(segment) == ui || timeline.waker(segment) == ThreadTimeline.UNKNOWN_WAKER);
            nanos = waitsForUi ? Long.valueOf(timeline.endNanos(segment)) : null;
        }
        return nanos != null && nanos < frame.endNanos() ? nanos : frame.startNanos();
    }
}
