package dev.hotpass.analysis;

import com.google.common.base.Suppliers;
import dev.hotpass.analysis.rules.CompilerRules;
import dev.hotpass.analysis.select.EventChoice;
import dev.hotpass.analysis.select.Selection;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.model.Recording;
import dev.hotpass.model.unwinding.LostCallers;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** One recording, and its analysis for each choice of events. Each is made once, however it is filtered afterwards. */
public final class Analyses {
    private final String name;
    private final Recording recording;
    private final Supplier<CompilerRules> rules;
    private final Supplier<Recording> restored;
    private final Map<BitSet, CompileAnalysis> byEvents = new HashMap<>();

    public Analyses(String name, Recording recording, Supplier<CompilerRules> rules) {
        this.name = name;
        this.recording = recording;
        this.rules = rules;
        restored = Suppliers.memoize(() -> LostCallers.restoredIn(recording));
    }

    public String name() {
        return name;
    }

    public Recording recording() {
        return recording;
    }

    /** With the callers that a large frame cut off. */
    public Recording restored() {
        return restored.get();
    }

    public SelectedAnalysis select(Filter filter, EventChoice events) {
        CompileAnalysis analysis = of(events.analysed());
        return new SelectedAnalysis(analysis, new Selection(analysis.recording(), filter, events));
    }

    private synchronized CompileAnalysis of(BitSet events) {
        CompileAnalysis analysis = byEvents.get(events);
        if (analysis == null) {
            analysis = new CompileAnalysis(
                    events.equals(recording.sampledEvents()) ? restored() : narrowedTo(events), rules.get());
            byEvents.put(events, analysis);
        }
        return analysis;
    }

    private Recording narrowedTo(BitSet events) {
        BitSet rows = new BitSet();
        for (int row = 0; row < recording.samples().size(); row++) {
            rows.set(row, events.get(recording.samples().event(row)));
        }
        return restored().withRows(rows, recording.defaultEvent());
    }

    public Analyses of(Recording other) {
        return new Analyses(name, other, rules);
    }
}
