package dev.hotpass.analysis.frames;

import dev.hotpass.analysis.select.Selection;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.text.TextPattern;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.Spans;
import dev.hotpass.model.Threads;
import dev.hotpass.model.text.NearNames;
import dev.hotpass.model.text.Numbers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Frames that the samples themselves mark. */
public final class SampledFrames {
    /** A marker must be seen this often, and in this share of the frames that the capture has time for. */
    private static final int MIN_MARKS = 3;

    private static final double MIN_MARKED_SHARE = 0.1;

    /** Waits in the marker with less between them are one. */
    private static final long MAX_NANOS_WITHIN_MARK = 200_000;

    private SampledFrames() {}

    /** A frame runs from one firing of the event to the next. */
    public static FrameSource ofEvent(Recording recording, Selection selection, String name, long frameNanos) {
        SampleTable rows = recording.samples();
        Map<Integer, List<Long>> byThread = new TreeMap<>();
        Set<String> others = new TreeSet<>();
        for (int row : rows.rowsByTime()) {
            Event event = recording.tables().events().get(rows.event(row));
            if (event.name().equals(name) || event.baseName().equals(name)) {
                byThread.computeIfAbsent(recording.threadOf(row), thread -> new ArrayList<>())
                        .add(rows.timeNanos(row));
            } else {
                others.add(event.name());
            }
        }
        int thread = busiest(byThread, selection);
        List<Long> timesNanos = byThread.getOrDefault(thread, List.of());
        if (timesNanos.size() < 2) {
            throw new InputException("--frame-event: "
                    + (timesNanos.isEmpty()
                            ? "no samples of event " + name + ". " + NearNames.advice(name, others)
                            : name + " fired only once, so it marks no frame."));
        }
        return new FrameSource("the event " + name, FrameSource.between(timesNanos, frameNanos), thread, true);
    }

    /** A frame runs from the end of one wait in the function to the start of the next, or to its end if that overran. */
    public static FrameSource ofMarker(
            Recording recording, Selection selection, TextPattern function, long frameNanos) {
        SampleTable rows = recording.samples();
        BitSet marked = recording.stacksHolding(function.functionsIn(recording.tables()));
        Map<Integer, List<Integer>> byThread = new TreeMap<>();
        boolean hasOffCpuStacks = false;
        for (int row = 0; row < rows.size(); row++) {
            boolean isOffCpu = recording.tables().events().get(rows.event(row)).offCpu();
            hasOffCpuStacks |= isOffCpu;
            if (isOffCpu && marked.get(rows.stack(row))) {
                byThread.computeIfAbsent(recording.threadOf(row), thread -> new ArrayList<>())
                        .add(row);
            }
        }
        if (!hasOffCpuStacks) {
            throw new InputException(
                    "--frame-marker needs the stacks in which threads wait, and this capture has none: samples on the CPU see a function too rarely to mark frames. Record with simpleperf's --trace-offcpu, or give --frames.");
        }
        int thread = busiest(byThread, selection);
        Spans.Builder joined = new Spans.Builder();
        for (int row : byThread.getOrDefault(thread, List.of())) {
            joined.add(rows.timeNanos(row), rows.timeNanos(row) + rows.weight(row) + MAX_NANOS_WITHIN_MARK);
        }
        Spans waits = joined.build();
        long possibleCount =
                waits.size() == 0 ? 0 : (waits.endNanos(waits.size() - 1) - waits.startNanos(0)) / frameNanos;
        if (waits.size() < MIN_MARKS || waits.size() < MIN_MARKED_SHARE * (double) possibleCount) {
            throw new InputException(
                    "--frame-marker: a thread waited in " + function.source() + " only "
                            + Numbers.counted(waits.size(), "time")
                            + ", which is too rarely to mark frames. hotpass top --cpu-mode off --sort total shows where threads wait.");
        }
        List<DisplayFrame> frames = new ArrayList<>();
        for (int i = 1; i < waits.size(); i++) {
            long waitEndNanos = waits.endNanos(i) - MAX_NANOS_WITHIN_MARK;
            boolean overran = waitEndNanos - waits.startNanos(i) > Pacing.allowedNanos(frameNanos);
            frames.add(DisplayFrame.of(
                    waits.endNanos(i - 1) - MAX_NANOS_WITHIN_MARK, overran ? waitEndNanos : waits.startNanos(i)));
        }
        return new FrameSource("the waits in " + function.source(), frames, thread, false);
    }

    /** The thread with most marks, among the selected ones if any of those has marks. */
    private static int busiest(Map<Integer, ? extends List<?>> marksByThread, Selection selection) {
        return marksByThread.entrySet().stream()
                .max(Comparator.comparing((Map.Entry<Integer, ? extends List<?>> marks) ->
                                marks.getKey() != Threads.NONE && selection.keepsThread(marks.getKey()))
                        .thenComparing(marks -> marks.getValue().size()))
                .map(Map.Entry::getKey)
                .orElse(Threads.NONE);
    }
}
