package dev.hotpass.analysis.frames;

import static java.util.Objects.requireNonNull;

import dev.hotpass.analysis.DoubtFinder;
import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Threads;
import dev.hotpass.model.run.Present;
import dev.hotpass.model.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Frames from the presents that the probe logged, on the selected thread that presented most. Frame N ends with present N, and
 * what comes before the first is loading.
 */
public final class ProbeFrames implements FrameSource {
    @Override
    public Frames find(String name, SelectedAnalysis selected, FrameOptions options) {
        Recording recording = selected.whole().recording();
        Map<Integer, List<DisplayFrame>> byThread = new TreeMap<>();
        for (Present present : recording.facts().probe().presents()) {
            List<DisplayFrame> frames = byThread.computeIfAbsent(
                    recording
                            .threads()
                            .withTid(present.span().tid(), present.span().startNanos()),
                    unused -> new ArrayList<>());
            long endNanos = present.span().endNanosOr(recording.facts().endNanos());
            frames.add(DisplayFrame.of(
                    frames.isEmpty()
                            ? endNanos
                            : Math.min(endNanos, frames.get(frames.size() - 1).endNanos()),
                    endNanos));
        }
        byThread.remove(Threads.NONE);
        int thread = Frames.busiest(byThread, selected.selection());
        if (thread == Threads.NONE) {
            throw new InputException(
                    InputException.Kind.NO_FRAMES, name + ": no thread that presented was recorded.", null);
        }
        List<Doubt> doubts = new ArrayList<>(new DoubtFinder(name, selected).ofProbe());
        byThread.forEach((other, frames) -> {
            if (other != thread && selected.selection().keepsThread(other)) {
                new FrameJudge(selected, other, new Frames("", frames, other, true), options)
                        .doubtOfThread()
                        .ifPresent(doubts::add);
            }
        });
        List<DisplayFrame> frames = requireNonNull(byThread.get(thread));
        return new Frames(
                        "the program's presents, usually "
                                + Numbers.roughMillis(Frames.medianOf(frames, DisplayFrame::lengthNanos)) + " ms apart",
                        frames,
                        thread,
                        true)
                .withDoubts(doubts);
    }
}
