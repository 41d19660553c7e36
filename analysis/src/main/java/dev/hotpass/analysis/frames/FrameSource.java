package dev.hotpass.analysis.frames;

import com.google.common.collect.Lists;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.Threads;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Frames, and where they came from. Frames are never guessed.
 *
 * @param description a phrase for reports
 * @param thread the one that marked the frames, or {@link Threads#NONE}
 * @param isPresentedByItsThread whether that thread marked them as it drew, and so is the render thread
 * @param includesPacing whether a frame runs to the start of the next, and so holds the wait for the display
 * @param process whose frames they are, as a phrase, if there was a choice; else empty
 * @param doubts a sentence for each way in which frames are missing
 */
public record FrameSource(
        String description,
        List<DisplayFrame> frames,
        int thread,
        boolean isPresentedByItsThread,
        boolean includesPacing,
        String process,
        List<String> doubts) {
    FrameSource(String description, List<DisplayFrame> frames, int thread, boolean includesPacing) {
        this(description, frames, thread, true, includesPacing, "", List.of());
    }

    public static FrameSource ofLog(String name, List<DisplayFrame> frames, List<String> doubts) {
        return new FrameSource(name, frames, Threads.NONE, false, false, "", doubts);
    }

    /** Frames that the display's beat ends, as a log of presents has them. */
    public static FrameSource ofPacedLog(String name, List<DisplayFrame> frames, List<String> doubts, long frameNanos) {
        List<DisplayFrame> paced =
                Lists.transform(frames, frame -> paced(frame.startNanos(), frame.endNanos(), frameNanos));
        return new FrameSource(name, paced, Threads.NONE, false, true, "", doubts);
    }

    /** A frame runs from each of these times to the next. */
    static List<DisplayFrame> between(List<Long> timesNanos, long frameNanos) {
        return IntStream.range(1, timesNanos.size())
                .mapToObj(i -> paced(timesNanos.get(i - 1), timesNanos.get(i), frameNanos))
                .toList();
    }

    private static DisplayFrame paced(long startNanos, long endNanos, long frameNanos) {
        return new DisplayFrame(startNanos, endNanos, startNanos + Pacing.allowedNanos(frameNanos), "");
    }
}
