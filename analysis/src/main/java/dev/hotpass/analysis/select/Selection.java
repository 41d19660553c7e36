package dev.hotpass.analysis.select;

import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.Spans;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Threads;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A filter as a mask over one recording's rows and intervals. It changes nothing of what was analysed. */
public final class Selection {
    /** Times are pasted to the microsecond, rounded outwards; that must not take in the interval next door. */
    private static final long ROUNDING_NANOS = 1_000;

    private final Recording recording;
    private final Filter filter;
    private final EventChoice events;
    private final ThreadRules threads;
    private final FunctionRules functions;
    private final TimeWindow window;
    private final BitSet droppedStacks;
    private final BitSet rows = new BitSet();

    public Selection(Recording recording, Filter filter, EventChoice events) {
        this.recording = recording;
        this.filter = filter;
        this.events = events;
        threads = new ThreadRules(filter, recording);
        functions = new FunctionRules(filter, recording.tables());
        window = TimeWindow.of(filter, recording, events.analysed());
        droppedStacks = functions.droppedStacks(recording);
        if (filter.looksAtThreads()
                || filter.looksAtTimes()
                || filter.looksAtStacks()
                || !events.kept().equals(recording.sampledEvents())) {
            maskRows();
        } else {
            rows.set(0, recording.samples().size());
        }
    }

    public Filter filter() {
        return filter;
    }

    public boolean keepsRow(int row) {
        return rows.get(row);
    }

    /** What a kept row weighs here: a wait is cut to the selected time. */
    public long weightOf(int row) {
        SampleTable samples = recording.samples();
        return filter.looksAtTimes()
                ? window.weightWithin(eventOf(row), samples.timeNanos(row), samples.weight(row))
                : samples.weight(row);
    }

    /** @param thread an id of the recording's {@link Threads} */
    public boolean keepsThread(int thread) {
        return threads.keeps(recording.threads().get(thread));
    }

    public boolean keepsStack(int stack) {
        return !droppedStacks.get(stack);
    }

    public boolean keepsInterval(long fromNanos, long toNanos) {
        return ((toNanos - ROUNDING_NANOS > window.fromNanos() && fromNanos + ROUNDING_NANOS < window.toNanos())
                        || (window.contains(fromNanos) && window.contains(toNanos)))
                && filter.touchesShader(fromNanos, toNanos);
    }

    /** How much of some spans lies both between two times and in the selected range. */
    public long nanosWithin(Spans spans, long fromNanos, long toNanos) {
        return spans.nanosWithin(Math.max(fromNanos, window.fromNanos()), Math.min(toNanos, window.toNanos()));
    }

    public boolean hidesFunction(int function) {
        return functions.hides(function);
    }

    /** The samples that count, in their order, with waits cut to the selected time and hidden frames removed. */
    public Recording samples() {
        Recording selected = filter.looksAtTimes() ? cutRows() : recording.withRows(rows, events.shown());
        if (!filter.removesFrames()) {
            return selected;
        }
        StackTable shown = new StackTable();
        return selected.withStacks(shown, withoutHiddenFrames(shown));
    }

    /** For each stack of {@link #samples}, the first of the recording's that became it; null if they are the same. */
    public int @Nullable [] originalStacks() {
        if (!filter.removesFrames()) {
            return null;
        }
        StackTable shown = new StackTable();
        int[] shownIds = withoutHiddenFrames(shown);
        int[] originals = new int[shown.size()];
        for (int stack = shownIds.length - 1; stack >= 0; stack--) {
            originals[shownIds[stack]] = stack;
        }
        return originals;
    }

    private Recording cutRows() {
        SampleTable all = recording.samples();
        SampleTable cut = new SampleTable(true);
        for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
            cut.add(
                    all.stack(row),
                    all.thread(row),
                    all.event(row),
                    Math.max(window.fromNanos(), all.timeNanos(row)),
                    all.cpu(row),
                    weightOf(row),
                    all.count(row));
        }
        return recording.withRows(new BitSet(), events.shown()).withSamples(recording.tables(), cut);
    }

    private Event eventOf(int row) {
        return recording.tables().events().get(recording.samples().event(row));
    }

    private void maskRows() {
        boolean[] keptAliases = new boolean[recording.tables().threads().size()];
        for (int alias = 0; alias < keptAliases.length; alias++) {
            keptAliases[alias] = threads.keeps(recording.tables().threads().get(alias));
        }
        SampleTable samples = recording.samples();
        for (int row = 0; row < samples.size(); row++) {
            if (keptAliases[samples.thread(row)]
                    && events.kept().get(samples.event(row))
                    && (!filter.looksAtTimes()
                            || window.touches(eventOf(row), samples.timeNanos(row), samples.weight(row)))
                    && filter.keepsAsShader(
                            recording
                                    .tables()
                                    .threads()
                                    .get(samples.thread(row))
                                    .tid(),
                            samples.timeNanos(row))
                    && keepsStack(samples.stack(row))) {
                rows.set(row);
            }
        }
    }

    private int[] withoutHiddenFrames(StackTable shown) {
        StackTable stacks = recording.stacks();
        int[] functionsByFrame = recording.tables().functionsByFrame();
        int[] shownIds = new int[stacks.size()];
        BitSet opened = new BitSet();
        opened.set(StackTable.EMPTY, filter.showFroms().isEmpty());
        for (int stack = 1; stack < stacks.size(); stack++) {
            int parent = shownIds[stacks.parent(stack)];
            int function = functionsByFrame[stacks.frame(stack)];
            opened.set(stack, opened.get(stacks.parent(stack)) || functions.opens(function));
            shownIds[stack] =
                    !opened.get(stack) || functions.hides(function) ? parent : shown.child(parent, stacks.frame(stack));
        }
        return shownIds;
    }
}
