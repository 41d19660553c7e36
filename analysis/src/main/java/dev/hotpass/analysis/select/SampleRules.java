package dev.hotpass.analysis.select;

import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.Tables;
import dev.hotpass.model.listing.ListedSample;
import java.util.BitSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rules of a {@link Selection}, for samples that go by one at a time while their tables grow. */
public final class SampleRules {
    private final Filter filter;
    private final Tables tables;
    private final EventChooser chooser;
    private final ThreadRules threads;
    private final FunctionRules functions;
    private final @Nullable Set<Event> wholeCapturesEvents;
    private final BitSet judgedThreads = new BitSet();
    private final BitSet keptThreads = new BitSet();
    private final BitSet judgedEvents = new BitSet();
    private final BitSet keptEvents = new BitSet();
    private @Nullable TimeWindow window;
    private boolean hasOnCpuEvent;
    private boolean hasSampleInTime;

    /** @param whole the same capture, read to its end; it may be null unless {@link Filter#needsWholeCapture} */
    public SampleRules(Filter filter, EventChooser chooser, Tables tables, @Nullable Recording whole) {
        this.filter = filter;
        this.tables = tables;
        this.chooser = chooser;
        threads = new ThreadRules(filter, whole);
        functions = new FunctionRules(filter, tables);
        if (whole == null) {
            wholeCapturesEvents = null;
        } else {
            EventChoice events = chooser.choose(whole);
            wholeCapturesEvents = Set.copyOf(events.kept().stream()
                    .mapToObj(whole.tables().events()::get)
                    .toList());
            window = TimeWindow.of(filter, whole, events.analysed());
        }
    }

    public boolean keeps(ListedSample sample) {
        // Time comes first, since the capture starts at its first sample of any event and thread.
        boolean isInTime = keepsTime(sample);
        return keepsEvent(sample.event())
                && isInTime
                && keepsThread(sample.thread())
                && filter.keepsAsShader(tables.threads().get(sample.thread()).tid(), sample.timeNanos())
                && functions.keeps(sample);
    }

    public boolean looksAtFrames() {
        return filter.looksAtStacks() || !filter.hides().isEmpty();
    }

    /** How many of a kept sample's frames, from the leaf, are shown. */
    public int shownDepth(ListedSample sample) {
        int depth = sample.depth();
        while (depth > 0
                && !filter.showFroms().isEmpty()
                && !functions.opens(tables.frames().get(sample.frame(depth - 1)).function())) {
            depth--;
        }
        return depth;
    }

    public boolean hides(int frame) {
        return !filter.hides().isEmpty()
                && functions.hides(tables.frames().get(frame).function());
    }

    boolean hasSampleInTime() {
        return hasSampleInTime;
    }

    private boolean keepsThread(int alias) {
        if (!judgedThreads.get(alias)) {
            judgedThreads.set(alias);
            keptThreads.set(alias, threads.keeps(tables.threads().get(alias)));
        }
        return keptThreads.get(alias);
    }

    /** Events are judged in the order in which the capture lists them, whichever was sampled first. */
    private boolean keepsEvent(int wanted) {
        for (int id = judgedEvents.length(); id <= wanted; id++) {
            judgedEvents.set(id);
            Event event = tables.events().get(id);
            boolean isKept = wholeCapturesEvents != null
                    ? wholeCapturesEvents.contains(event)
                    : chooser.keeps(event, hasOnCpuEvent);
            keptEvents.set(id, isKept);
            hasOnCpuEvent |= isKept && !event.offCpu();
        }
        return keptEvents.get(wanted);
    }

    private boolean keepsTime(ListedSample sample) {
        long timeNanos = sample.timeNanos();
        if (!filter.looksAtTimes()) {
            return true;
        } else if (timeNanos == SampleTable.NO_TIME) {
            throw TimeWindow.noTimes(filter);
        }
        window = window == null ? TimeWindow.ofRanges(filter, timeNanos) : window;
        boolean isInTime = window.touches(tables.events().get(sample.event()), timeNanos, sample.weight());
        hasSampleInTime |= isInTime;
        return isInTime;
    }
}
