package dev.hotpass.analysis.frames;

import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.gate.Doubts;
import dev.hotpass.analysis.path.CriticalPath;
import dev.hotpass.analysis.path.Piece;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Threads;
import dev.hotpass.model.run.CallSpan;
import dev.hotpass.model.run.Present;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Frames from the presents that the probe logged. Frame N ends with present N, and what comes before the first is loading. */
public final class ProbeFrames {
    private ProbeFrames() {}

    /** Judges those of the selected thread that presented most. A program that holds itself to less than the default rate is judged by its own. */
    public static FrameReport judge(String name, SelectedAnalysis selected, FrameOptions asked) {
        Recording recording = selected.whole().recording();
        Map<Integer, List<CallSpan>> byThread = new TreeMap<>();
        for (Present present : recording.facts().probe().presents()) {
            byThread.computeIfAbsent(
                            recording
                                    .threads()
                                    .withTid(
                                            present.span().tid(), present.span().startNanos()),
                            unused -> new ArrayList<>())
                    .add(present.span());
        }
        byThread.remove(Threads.NONE);
        int thread = byThread.keySet().stream()
                .max(Comparator.comparing(selected.selection()::keepsThread)
                        .thenComparing(
                                id -> byThread.getOrDefault(id, List.of()).size()))
                .orElseThrow(() -> new InputException(
                        InputException.Kind.NO_FRAMES, name + ": no thread that presented was recorded.", null));
        List<DisplayFrame> frames = new ArrayList<>();
        for (CallSpan present : byThread.getOrDefault(thread, List.of())) {
            long endNanos = present.endNanosOr(recording.facts().endNanos());
            frames.add(DisplayFrame.of(
                    frames.isEmpty()
                            ? endNanos
                            : Math.min(endNanos, frames.get(frames.size() - 1).endNanos()),
                    endNanos));
        }
        FrameOptions options = asked.orFrameRate(Math.min(
                asked.framesPerSecond(),
                Pacing.ownRate(frames, thread, selected.whole()).orElse(Double.MAX_VALUE)));
        long frameNanos = options.frameNanos();
        List<String> doubts = new ArrayList<>(new Doubts(name, selected).ofProbe());
        byThread.forEach((other, presents) -> {
            if (other != thread
                    && selected.selection().keepsThread(other)
                    && mayHaveLostFrame(other, presents, selected.whole().path(), frameNanos)) {
                doubts.add("Thread " + presents.get(0).tid()
                        + " presents frames too, and may have lost one to a compile. Choose it with --tid.");
            }
        });
        FrameSource source = new FrameSource(
                "the program's presents, " + Pacing.describe(frames),
                Pacing.withDeadlines(frames, thread, selected.whole(), frameNanos),
                thread,
                true,
                true,
                "",
                doubts);
        return FrameAnalysis.of(name, selected, source, options);
    }

    private static boolean mayHaveLostFrame(int thread, List<CallSpan> presents, CriticalPath path, long frameNanos) {
        for (int i = 1; i < presents.size(); i++) {
            long fromNanos = presents.get(i - 1).endNanos();
            long toNanos = presents.get(i).endNanos();
            long excessNanos = toNanos - fromNanos - Pacing.allowedNanos(frameNanos);
            if (excessNanos > 0
                    && path.concurrency().compilingNanos(fromNanos, toNanos) > 0
                    && Piece.possibleNanos(path.of(thread, fromNanos, toNanos)) >= Math.min(frameNanos, excessNanos)) {
                return true;
            }
        }
        return false;
    }
}
