package dev.hotpass.analysis.select;

import dev.hotpass.analyzer.text.TextPattern;
import dev.hotpass.model.IntervalTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.run.RunFacts;
import java.util.BitSet;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Where {@code --after} starts: at the first mark or slice of exactly that name, and else at a function's first sample. */
final class NamedStart {
    private NamedStart() {}

    /**
     * {@link Long#MAX_VALUE} if the capture has none of them.
     *
     * @param events those whose samples count
     */
    static long nanosOf(TextPattern name, Recording recording, BitSet events) {
        return markedNanos(name, recording).orElseGet(() -> firstSampleNanos(name, recording, events));
    }

    static OptionalLong markedNanos(TextPattern name, Recording recording) {
        IntervalTable intervals = recording.intervals();
        return LongStream.concat(
                        recording.facts().run().marks().stream()
                                .filter(mark -> mark.name().equals(name.source()))
                                .mapToLong(RunFacts.RunMark::timeNanos),
                        IntStream.range(0, intervals.size())
                                .filter(row -> intervals.kind(row) == IntervalTable.Kind.SLICE
                                        && intervals.label(row).equals(name.source()))
                                .mapToLong(intervals::startNanos))
                .min();
    }

    private static long firstSampleNanos(TextPattern function, Recording recording, BitSet events) {
        BitSet stacks = recording.stacksHolding(function.functionsIn(recording.tables()));
        SampleTable rows = recording.samples();
        long firstNanos = Long.MAX_VALUE;
        for (int row = 0; row < rows.size(); row++) {
            if (stacks.get(rows.stack(row)) && events.get(rows.event(row))) {
                firstNanos = Math.min(firstNanos, rows.timeNanos(row));
            }
        }
        return firstNanos;
    }
}
