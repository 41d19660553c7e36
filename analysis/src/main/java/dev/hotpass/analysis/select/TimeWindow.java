package dev.hotpass.analysis.select;

import com.google.common.math.LongMath;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.text.TextPattern;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.analyzer.transform.TimeRange;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import java.util.BitSet;

/** The span of one capture that a filter keeps, on its clock. It includes both ends. */
record TimeWindow(long fromNanos, long toNanos) {
    static final TimeWindow ALL = new TimeWindow(Long.MIN_VALUE, Long.MAX_VALUE);

    /** @param events those whose samples {@code --after} looks at */
    static TimeWindow of(Filter filter, Recording recording, BitSet events) {
        if (!filter.looksAtTimes()) {
            return ALL;
        }
        if (!recording.samples().isTimeline()) {
            throw noTimes(filter);
        }
        TimeWindow window = ofRanges(filter, recording.facts().startNanos());
        long fromNanos = window.fromNanos;
        for (TextPattern name : filter.afters()) {
            fromNanos = Math.max(fromNanos, NamedStart.nanosOf(name, recording, events));
        }
        return new TimeWindow(fromNanos, window.toNanos);
    }

    static TimeWindow ofRanges(Filter filter, long captureStartNanos) {
        long fromNanos = Long.MIN_VALUE;
        long toNanos = Long.MAX_VALUE;
        for (TimeRange range : filter.times()) {
            fromNanos = Math.max(fromNanos, range.fromOnClock(captureStartNanos));
            toNanos = Math.min(toNanos, range.toOnClock(captureStartNanos));
        }
        return new TimeWindow(fromNanos, toNanos);
    }

    static InputException noTimes(Filter filter) {
        return new InputException(
                (filter.times().isEmpty() ? "--after" : "--time")
                        + " needs timestamps, and this capture has none. Give the recording itself, or perf script text with its time field.");
    }

    boolean contains(long timeNanos) {
        return timeNanos >= fromNanos && timeNanos <= toNanos;
    }

    /** A sample is an instant, but a wait lasts from its time for as long as it weighs. */
    boolean touches(Event event, long timeNanos, long weight) {
        return (event.equals(Event.OFF_CPU) && weight > 0)
                ? weightWithin(event, timeNanos, weight) > 0
                : contains(timeNanos);
    }

    /** For a sample that {@link #touches} the window. */
    long weightWithin(Event event, long timeNanos, long weight) {
        if (!event.equals(Event.OFF_CPU) || timeNanos == SampleTable.NO_TIME) {
            return weight;
        }
        long endNanos = Math.min(toNanos, LongMath.saturatedAdd(timeNanos, weight));
        return Math.max(0, LongMath.saturatedSubtract(endNanos, Math.max(fromNanos, timeNanos)));
    }
}
