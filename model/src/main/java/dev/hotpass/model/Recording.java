package dev.hotpass.model;

import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.Event;
import java.util.BitSet;

/**
 * All that was recorded. Nothing changes a recording once it is built and named; selections share its tables.
 *
 * @param defaultEvent what reports call the samples when there are none
 */
public record Recording(
        Tables tables,
        StackTable stacks,
        SampleTable samples,
        Threads threads,
        IntervalTable intervals,
        CaptureFacts facts,
        Event defaultEvent) {
    /** The event of the first sample. Reports take a recording that was narrowed to events which add up. */
    public Event event() {
        return samples.size() > 0 ? tables.events().get(samples.event(0)) : defaultEvent;
    }

    /** The id in {@link #threads} of a sample's thread. */
    public int threadOf(int row) {
        return threads.idOf(samples.thread(row));
    }

    /** Whether it says itself where frames begin and end. */
    public boolean hasFrames() {
        return intervals.hasDisplayFrames() || facts.probe().presents().size() > 1;
    }

    public boolean isOffCpu(int row) {
        return tables.events().get(samples.event(row)).offCpu();
    }

    /** Row numbers by thread, and within a thread by time. */
    public int[] rowsByThreadAndTime() {
        return samples.groupedByThread(samples.rowsByTime(), threads.idsByAlias());
    }

    /** A view of some of the samples. */
    public Recording withRows(BitSet kept, Event eventIfNone) {
        SampleTable rows = samples;
        if (kept.cardinality() < samples.size()) {
            rows = new SampleTable(true);
            for (int row = kept.nextSetBit(0); row >= 0; row = kept.nextSetBit(row + 1)) {
                rows.addRowOf(samples, row, samples.stack(row), samples.thread(row), samples.event(row));
            }
        }
        return new Recording(tables, stacks, rows, threads, intervals, facts, eventIfNone);
    }

    /** Without the rows of the wake-up tracepoints, unless they are all that was recorded. */
    public Recording withoutWakeUpSamples() {
        BitSet otherEvents = new BitSet();
        for (int event = 0; event < tables.events().size(); event++) {
            otherEvents.set(event, Scheduling.WakeUpRecord.of(tables.events().get(event)) == null);
        }
        if (otherEvents.cardinality() == tables.events().size()) {
            return this;
        }
        BitSet kept = new BitSet();
        for (int row = 0; row < samples.size(); row++) {
            kept.set(row, otherEvents.get(samples.event(row)));
        }
        return kept.isEmpty() ? this : withRows(kept, tables.events().get(otherEvents.nextSetBit(0)));
    }

    /** Other samples, whose stacks and threads have the same ids. */
    public Recording withSamples(Tables newTables, SampleTable rows) {
        return new Recording(newTables, stacks, rows, threads, intervals, facts, defaultEvent);
    }

    public Recording withIntervals(IntervalTable newIntervals) {
        return new Recording(tables, stacks, samples, threads, newIntervals, facts, defaultEvent);
    }

    public Recording withFacts(CaptureFacts newFacts) {
        return new Recording(tables, stacks, samples, threads, intervals, newFacts, defaultEvent);
    }

    public Amount total() {
        long count = 0;
        long weight = 0;
        for (int row = 0; row < samples.size(); row++) {
            count += samples.count(row);
            weight += samples.weight(row);
        }
        return new Amount(count, weight);
    }

    public BitSet sampledEvents() {
        BitSet events = new BitSet();
        for (int row = 0;
                row < samples.size() && events.cardinality() < tables.events().size();
                row++) {
            events.set(samples.event(row));
        }
        return events;
    }

    /** The stacks that hold one of the given functions at any depth. */
    public BitSet stacksHolding(BitSet functions) {
        int[] functionsByFrame = tables.functionsByFrame();
        BitSet holding = new BitSet(stacks.size());
        for (int stack = 1; stack < stacks.size(); stack++) {
            if (holding.get(stacks.parent(stack)) || functions.get(functionsByFrame[stacks.frame(stack)])) {
                holding.set(stack);
            }
        }
        return holding;
    }

    /** The same samples with each stack replaced by {@code newStackIds[stack]} of another tree. */
    public Recording withStacks(StackTable newStacks, int[] newStackIds) {
        SampleTable rows = samples.withStacks(row -> newStackIds[samples.stack(row)]);
        return new Recording(tables, newStacks, rows, threads, intervals, facts, defaultEvent);
    }
}
