package dev.hotpass.analysis.frames;

import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.text.NearNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A frame runs from one firing of an event to the next.
 *
 * @param recording with all its events
 */
public record EventFrames(Recording recording, String eventName) implements FrameSource {
    @Override
    public Frames find(String name, SelectedAnalysis selected, FrameOptions options) {
        SampleTable rows = recording.samples();
        Map<Integer, List<Long>> byThread = new TreeMap<>();
        Set<String> others = new TreeSet<>();
        for (int row : rows.rowsByTime()) {
            Event event = recording.tables().events().get(rows.event(row));
            if (event.name().equals(eventName) || event.baseName().equals(eventName)) {
                byThread.computeIfAbsent(recording.threadOf(row), thread -> new ArrayList<>())
                        .add(rows.timeNanos(row));
            } else {
                others.add(event.name());
            }
        }
        int thread = Frames.busiest(byThread, selected.selection());
        List<Long> timesNanos = byThread.getOrDefault(thread, List.of());
        if (timesNanos.size() < 2) {
            throw new InputException("--frame-event: "
                    + (timesNanos.isEmpty()
                            ? "no samples of event " + eventName + ". " + NearNames.advice(eventName, others)
                            : eventName + " fired only once, so it marks no frame."));
        }
        return new Frames("the event " + eventName, Frames.between(timesNanos), thread, true);
    }
}
