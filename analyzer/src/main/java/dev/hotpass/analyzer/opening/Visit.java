package dev.hotpass.analyzer.opening;

import dev.hotpass.analysis.Analyses;
import dev.hotpass.analysis.select.EventChooser;
import dev.hotpass.analysis.select.FilterAdvice;
import dev.hotpass.analysis.select.SampleRules;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Tables;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One question's way through its captures: it settles the event, and at the end finds what the filter got wrong. */
public final class Visit {
    private final Filter filter;
    private final boolean takesOwnEvents;
    private final EventChooser events;
    private final FilterAdvice advice;
    private final ShaderFilter shaders;

    public Visit(Filter filter, Set<Need> needs) {
        this.filter = filter;
        takesOwnEvents = needs.contains(Need.OWN_EVENT);
        events = new EventChooser(filter, needs.contains(Need.ALL_EVENTS));
        advice = new FilterAdvice(filter);
        shaders = new ShaderFilter(filter);
    }

    public OpenedCapture open(Analyses capture) {
        Recording recording = capture.recording();
        advice.see(recording);
        boolean isApart = takesOwnEvents && events.measuresSomethingElse(recording);
        return new OpenedCapture(
                capture,
                shaders.in(capture),
                (isApart ? new EventChooser(filter, false) : events).choose(recording),
                !isApart);
    }

    /** For a capture whose samples go by one at a time. Give it to {@link #close} afterwards. */
    public SampleRules rulesFor(Tables tables, @Nullable Analyses whole) {
        return whole == null
                ? new SampleRules(filter, events, tables, null)
                : new SampleRules(shaders.in(whole), events, tables, whole.recording());
    }

    public void close(Recording listed, SampleRules rules) {
        advice.see(listed, rules);
    }

    /** Throws if a name matched nothing in any capture, and else returns notes for the user. */
    public List<String> finish() {
        shaders.finish();
        List<String> notes = new ArrayList<>(events.finish());
        notes.addAll(advice.finish());
        return notes;
    }
}
