package dev.hotpass.analysis.select;

import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.model.Unit;
import dev.hotpass.analyzer.transform.CpuMode;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.text.NearNames;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses the events of a series of captures. The first capture settles what is measured, so that all add up. */
public final class EventChooser {
    private final Filter filter;
    private final boolean keepsAllEvents;
    private final Set<String> otherEvents = new LinkedHashSet<>();
    private @Nullable Event onCpuEvent;
    private boolean hasKeptEvent;
    private boolean hasOffCpuEvent;
    private boolean showsWaitsAlone;

    /** @param keepsEventsApart whether the result never adds events up, so that by default all of them may stay */
    public EventChooser(Filter filter, boolean keepsEventsApart) {
        this.filter = filter;
        this.keepsAllEvents = keepsEventsApart && filter.event() == null && filter.cpuMode() == null;
    }

    public EventChoice choose(Recording recording) {
        InternTable<Event> events = recording.tables().events();
        BitSet sampled = recording.sampledEvents();
        BitSet judged = new BitSet();
        BitSet kept = new BitSet();
        int onCpu = -1;
        // An exact name goes before one that only differs by its modifiers.
        for (boolean wantsExact : new boolean[] {true, false}) {
            for (int id = sampled.nextSetBit(0); id >= 0; id = sampled.nextSetBit(id + 1)) {
                if (!judged.get(id) && (!wantsExact || events.get(id).name().equals(filter.event()))) {
                    judged.set(id);
                    kept.set(id, keeps(events.get(id), onCpu >= 0));
                    onCpu = onCpu < 0 && kept.get(id) && !events.get(id).offCpu() ? id : onCpu;
                }
            }
        }
        if (kept.isEmpty()
                && onCpuEvent == null
                && filter.event() == null
                && filter.cpuMode() == null
                && !sampled.isEmpty()) {
            // Nothing but waits was recorded.
            kept.or(sampled);
            showsWaitsAlone = true;
        }
        Event shown = !kept.isEmpty()
                ? events.get(onCpu >= 0 ? onCpu : kept.nextSetBit(0))
                : onCpuEvent != null ? onCpuEvent : recording.defaultEvent();
        return new EventChoice(EventChoice.analysedWith(recording, onCpu), kept, shown);
    }

    /** Whether the capture was recorded with another event than the earlier ones, though the filter chose none. */
    public boolean measuresSomethingElse(Recording recording) {
        Event settled = onCpuEvent;
        return filter.event() == null
                && settled != null
                && recording.samples().size() > 0
                && recording.sampledEvents().stream()
                        .noneMatch(id -> settled.measuresSameAs(
                                recording.tables().events().get(id)));
    }

    /** Call after the last capture. Throws if none had what was asked for, and else returns notes for the user. */
    public List<String> finish() {
        if (filter.cpuMode() != null && filter.cpuMode() != CpuMode.ON && !hasOffCpuEvent) {
            throw new InputException(
                    "--cpu-mode: there are no off-CPU samples. Record with simpleperf's --trace-offcpu, or perf's -e sched:sched_switch --switch-events.");
        } else if (filter.event() != null && !hasKeptEvent) {
            throw FilterAdvice.noSuchName(
                    "no samples of event " + filter.event() + ". " + NearNames.advice(filter.event(), otherEvents));
        }
        List<String> notes = new ArrayList<>();
        if (filter.event() == null && onCpuEvent != null && !otherEvents.isEmpty()) {
            notes.add("showing " + onCpuEvent.name() + " and leaving out " + String.join(", ", otherEvents)
                    + "; choose with --event.");
        }
        if (hasOffCpuEvent && filter.cpuMode() == null && filter.event() == null && !keepsAllEvents) {
            notes.add(
                    showsWaitsAlone
                            ? "showing time off the CPU, since nothing else was sampled."
                            : "showing time on the CPU; add --cpu-mode off or both for the time spent waiting.");
        }
        return notes;
    }

    /** Ask once for each of a capture's events. The first that fits becomes its one event on the CPU. */
    boolean keeps(Event event, boolean captureHasOnCpuEvent) {
        hasOffCpuEvent |= event.offCpu();
        boolean isNamed = event.name().equals(filter.event())
                || event.baseName().equals(filter.event())
                || (filter.event() != null
                        && event.name().equals(Event.named(filter.event()).name()));
        boolean isKept;
        if (keepsAllEvents) {
            isKept = true;
        } else if (event.offCpu()) {
            isKept = isNamed || filter.cpuMode() == CpuMode.OFF || filter.cpuMode() == CpuMode.BOTH;
        } else {
            isKept = filter.cpuMode() != CpuMode.OFF
                    && !captureHasOnCpuEvent
                    && (isNamed || filter.event() == null)
                    && (onCpuEvent == null || onCpuEvent.measuresSameAs(event));
            if (isKept && filter.cpuMode() == CpuMode.BOTH && event.unit() != Unit.NANOSECONDS) {
                throw new InputException("--cpu-mode both cannot add " + event.name()
                        + " to time. Record with -e cpu-clock, or choose on or off.");
            }
            onCpuEvent = isKept && onCpuEvent == null ? event : onCpuEvent;
        }
        hasKeptEvent |= isKept;
        if (!isKept && (!event.offCpu() || filter.event() != null)) {
            otherEvents.add(event.name());
        }
        return isKept;
    }
}
