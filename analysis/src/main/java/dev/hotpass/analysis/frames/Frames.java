package dev.hotpass.analysis.frames;

import static java.util.Objects.requireNonNull;

import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analysis.select.Selection;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.Spans;
import dev.hotpass.model.Threads;
import dev.hotpass.model.text.Numbers;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The frames that a source found.
 *
 * @param description a phrase for reports
 * @param thread the one that marked the frames, or {@link Threads#NONE}
 *
 * @param areEndToEnd whether a frame runs from one present to the next, and so holds the wait for the display
 * @param process whose frames they are, as a phrase, if there was a choice; else empty
 * @param doubts the ways in which frames may be missing, or in the wrong place
 */
public record Frames(
        String description,
        List<DisplayFrame> list,
        int thread,
        Author author,
        boolean areEndToEnd,
        String process,
        List<Doubt> doubts) {

    /** Who said where the frames begin and end. */
    enum Author {
        /** The thread, as it presented them. */
        PRESENTER,
        /** A thread of the program, by reading the clock. */
        LOGGER,
        /** The system, which knows only whose process they are. */
        SYSTEM
    }

    /** Frames that one thread marked as it drew. */
    Frames(String description, List<DisplayFrame> list, int thread, boolean areEndToEnd) {
        this(description, list, thread, Author.PRESENTER, areEndToEnd, "", List.of());
    }

    /** A frame runs from each of these times to the next. */
    static List<DisplayFrame> between(List<Long> timesNanos) {
        return IntStream.range(1, timesNanos.size())
                .mapToObj(i -> DisplayFrame.of(timesNanos.get(i - 1), timesNanos.get(i)))
                .toList();
    }

    /** The thread with most marks, among the selected ones if any of those has marks. */
    static int busiest(Map<Integer, ? extends List<?>> marksByThread, Selection selection) {
        return marksByThread.keySet().stream()
                .max(Comparator.comparing((Integer thread) -> thread != Threads.NONE && selection.keepsThread(thread))
                        .thenComparing(thread ->
                                requireNonNull(marksByThread.get(thread)).size()))
                .orElse(Threads.NONE);
    }

    static long medianOf(List<DisplayFrame> frames, ToLongFunction<DisplayFrame> measure) {
        return Beats.medianOf(frames.stream().mapToLong(measure).toArray());
    }

    Frames withDoubts(List<Doubt> more) {
        return new Frames(
                description,
                list,
                thread,
                author,
                areEndToEnd,
                process,
                Stream.concat(doubts.stream(), more.stream()).toList());
    }

    static Spans spansOf(List<DisplayFrame> frames) {
        Spans.Builder spans = new Spans.Builder();
        frames.forEach(frame -> spans.add(frame.startNanos(), frame.endNanos()));
        return spans.build();
    }

    boolean overlap(CaptureFacts facts) {
        return list.stream()
                .anyMatch(frame -> frame.endNanos() >= facts.startNanos() && frame.startNanos() <= facts.endNanos());
    }

    /** @param name the capture's */
    InputException onAnotherClockThan(String name, CaptureFacts facts) {
        long fromNanos = list.stream().mapToLong(DisplayFrame::startNanos).min().orElse(0);
        long toNanos = list.stream().mapToLong(DisplayFrame::endNanos).max().orElse(0);
        return new InputException(
                description + ": its frames run from " + rangeOf(fromNanos, toNanos) + ", and the samples of " + name
                        + " from " + rangeOf(facts.startNanos(), facts.endNanos()) + ", on "
                        + facts.clock().label()
                        + ", and no one offset lines them up. Check that both are of one run, and the columns' units. Log CLOCK_MONOTONIC and record with perf's -k CLOCK_MONOTONIC or simpleperf's --clockid monotonic, or give --frames-offset.");
    }

    private static String rangeOf(long fromNanos, long toNanos) {
        return Numbers.seconds(fromNanos, RoundingMode.FLOOR) + " to " + Numbers.seconds(toNanos, RoundingMode.CEILING)
                + " s";
    }
}
