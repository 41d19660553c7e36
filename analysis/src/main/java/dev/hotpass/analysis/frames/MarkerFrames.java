package dev.hotpass.analysis.frames;

import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.text.TextPattern;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.Spans;
import dev.hotpass.model.text.Numbers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A frame runs from the end of one wait in a function to the start of the next, or to its end if that overran.
 *
 * @param recording with its samples off the CPU
 */
public record MarkerFrames(Recording recording, TextPattern function) implements FrameSource {
    /** A game that waits in the function for fewer of the frames that it has time for is not paced by it. */
    private static final double MIN_MARKED_SHARE = 0.1;

    /** Waits in the marker with less between them are one: no frame is drawn in that time. */
    private static final long MAX_NANOS_WITHIN_MARK = 200_000;

    @Override
    public Frames find(String name, SelectedAnalysis selected, FrameOptions options) {
        long frameNanos = options.orFrameRateOf(recording.facts()).frameNanos();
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
        int thread = Frames.busiest(byThread, selected.selection());
        Spans.Builder joined = new Spans.Builder();
        for (int row : byThread.getOrDefault(thread, List.of())) {
            joined.add(rows.timeNanos(row), rows.timeNanos(row) + rows.weight(row) + MAX_NANOS_WITHIN_MARK);
        }
        Spans waits = joined.build();
        long possibleCount =
                waits.size() == 0 ? 0 : (waits.endNanos(waits.size() - 1) - waits.startNanos(0)) / frameNanos;
        if (waits.size() <= 2 || waits.size() < MIN_MARKED_SHARE * (double) possibleCount) {
            throw new InputException(
                    "--frame-marker: a thread waited in " + function.source() + " only "
                            + Numbers.counted(waits.size(), "time")
                            + ", which is too rarely to mark frames. hotpass top --cpu-mode off --sort total shows where threads wait.");
        }
        List<DisplayFrame> frames = new ArrayList<>();
        for (int i = 1; i < waits.size(); i++) {
            long waitEndNanos = waits.endNanos(i) - MAX_NANOS_WITHIN_MARK;
            boolean overran = waitEndNanos - waits.startNanos(i) > Beat.withLeastJitter(frameNanos);
            frames.add(DisplayFrame.of(
                    waits.endNanos(i - 1) - MAX_NANOS_WITHIN_MARK, overran ? waitEndNanos : waits.startNanos(i)));
        }
        return new Frames("the waits in " + function.source(), frames, thread, false);
    }
}
