package dev.hotpass.analyzer.opening;

import dev.hotpass.analysis.Analyses;
import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.select.EventChoice;
import dev.hotpass.analysis.select.Selection;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.model.Recording;

/**
 * One capture, as a question sees it.
 *
 * @param addsUp whether it measures what the captures before it do
 */
public record OpenedCapture(Analyses analyses, Filter filter, EventChoice events, boolean addsUp) {
    public String name() {
        return analyses.name();
    }

    public Recording whole() {
        return analyses.recording();
    }

    /** The selected samples, for questions that need no analysis. */
    public Recording samples() {
        return new Selection(whole(), filter, events).samples();
    }

    /** The same, with the callers that a large frame cut off. */
    public Recording restoredSamples() {
        return new Selection(analyses.restored(), filter, events).samples();
    }

    public SelectedAnalysis analysis() {
        return analyses.select(filter, events);
    }

    public SelectedAnalysis analysisOf(int event) {
        return analyses.select(filter, EventChoice.only(whole(), event));
    }

    /** Whether it has samples, but none of the event that counts. */
    public boolean lacksEvent() {
        return whole().samples().size() > 0 && events.kept().isEmpty();
    }

    /** @param other with the same samples */
    public OpenedCapture withRecording(Recording other) {
        return new OpenedCapture(analyses.of(other), filter, events, addsUp);
    }
}
