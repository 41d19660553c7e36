package dev.hotpass.analysis.frames;

import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.Clock;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.Threads;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The frames of a log, moved to the capture's clock if they are not on it.
 *
 * @param hasOwnClock whether its format is known to count from a zero of its own
 * @param isOfDisplay whether its times are those at which frames were shown
 * @param faults what its reader found missing, as sentences
 */
public record LogFrames(
        String fileName, List<DisplayFrame> rows, boolean hasOwnClock, boolean isOfDisplay, List<String> faults)
        implements FrameSource {
    @Override
    public Frames find(String name, SelectedAnalysis selected, FrameOptions options) {
        boolean isSystems = isOfDisplay
                || rows.stream().anyMatch(row -> row.hasDeadline() || row.handOverNanos() > row.startNanos());
        Frames log = new Frames(
                fileName,
                rows,
                Threads.NONE,
                isSystems ? Frames.Author.SYSTEM : Frames.Author.LOGGER,
                areEndToEnd(),
                "",
                faults.stream().map(Doubt.Kind.FRAME_LOG::about).toList());
        CaptureFacts facts = selected.whole().recording().facts();
        if (options.logZero() != null || hasOwnClock || !log.overlap(facts)) {
            return LogAlignment.of(name, log, selected, options);
        }
        return log.withDoubts(facts.clock() == Clock.PERF ? List.of(Doubt.Kind.OTHER_CLOCK.about(name)) : List.of());
    }

    /** An engine's timer or an overlay begins each frame as the last one ends, with next to nothing between. */
    private boolean areEndToEnd() {
        long count = IntStream.range(1, rows.size())
                .filter(i -> {
                    DisplayFrame last = rows.get(i - 1);
                    return !last.hasDeadline()
                            && rows.get(i).startNanos() <= last.startNanos() + Beat.withLeastJitter(last.lengthNanos());
                })
                .count();
        return count * 2 > rows.size();
    }
}
