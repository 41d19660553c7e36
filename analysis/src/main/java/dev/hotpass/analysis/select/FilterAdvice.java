package dev.hotpass.analysis.select;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.analyzer.text.TextPattern;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.text.NearNames;
import dev.hotpass.model.text.Numbers;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds the conditions of a filter that nothing meets, and suggests what was meant. Each is tried alone on whole
 * captures, and is a mistake only if it fails on them all.
 */
public final class FilterAdvice {
    private final Filter filter;
    private final List<TextPattern> unmatchedThreads;
    private final List<TextPattern> unmatchedProcesses;
    private final List<StartAdvice> starts;
    private final Set<String> threadNames = new TreeSet<>();
    private final Set<String> processNames = new TreeSet<>();
    private String firstIds = "";
    private boolean hasMatchedIds;
    private boolean hasMatchedTime;
    private long earliestNanos = Long.MAX_VALUE;
    private long latestNanos = Long.MIN_VALUE;

    public FilterAdvice(Filter filter) {
        this.filter = filter;
        unmatchedThreads = new ArrayList<>(filter.threads());
        unmatchedProcesses = new ArrayList<>(filter.processes());
        starts = filter.afters().stream().map(StartAdvice::new).toList();
    }

    static InputException noSuchName(String message) {
        return new InputException(InputException.Kind.NO_SUCH_NAME, message, null);
    }

    public void see(Recording recording) {
        seeNames(recording);
        TimeWindow window = TimeWindow.ofRanges(filter, recording.facts().startNanos());
        for (int row = 0;
                !filter.times().isEmpty()
                        && !hasMatchedTime
                        && row < recording.samples().size();
                row++) {
            SampleTable rows = recording.samples();
            hasMatchedTime = window.touches(
                    recording.tables().events().get(rows.event(row)), rows.timeNanos(row), rows.weight(row));
        }
    }

    /** For a capture whose samples went through the given rules, and perhaps not into the recording. */
    public void see(Recording recording, SampleRules rules) {
        seeNames(recording);
        hasMatchedTime |= rules.hasSampleInTime();
    }

    /** Call after the last capture. Throws if a name matched nothing, and else returns notes for the user. */
    public List<String> finish() {
        if (!unmatchedThreads.isEmpty()) {
            String typed = unmatchedThreads.get(0).source();
            throw noSuchName("no thread matches " + typed + ". " + NearNames.advice(typed, threadNames));
        } else if (!unmatchedProcesses.isEmpty()) {
            String typed = unmatchedProcesses.get(0).source();
            throw noSuchName("no process matches " + typed + ". " + NearNames.advice(typed, processNames));
        } else if (!hasMatchedIds && !firstIds.isEmpty()) {
            throw noSuchName(
                    "no thread has that --pid or --tid. hotpass info lists them; the first is " + firstIds + ".");
        }
        List<String> notes = new ArrayList<>();
        starts.forEach(start -> start.finish().ifPresent(notes::add));
        if (!filter.times().isEmpty() && !hasMatchedTime && earliestNanos <= latestNanos) {
            notes.add("--time holds no sample; they run from " + Numbers.seconds(earliestNanos, RoundingMode.FLOOR)
                    + " to " + Numbers.seconds(latestNanos, RoundingMode.CEILING)
                    + ". A time that starts with + counts from the capture's start.");
        }
        return notes;
    }

    private void seeNames(Recording recording) {
        if (recording.facts().startNanos() != SampleTable.NO_TIME) {
            earliestNanos = Math.min(earliestNanos, recording.facts().startNanos());
            latestNanos = Math.max(latestNanos, recording.facts().endNanos());
        }
        starts.forEach(start -> start.see(recording));
        ThreadRules rules = new ThreadRules(filter, recording);
        for (int alias = 0;
                filter.looksAtThreads() && alias < recording.tables().threads().size();
                alias++) {
            SampledThread thread = recording.tables().threads().get(alias);
            strikeOff(unmatchedThreads, thread.name(), threadNames);
            for (String name : rules.namesOfProcess(thread)) {
                strikeOff(unmatchedProcesses, name, processNames);
            }
            hasMatchedIds |= rules.hasIds(thread);
            firstIds = firstIds.isEmpty() ? thread.pidOrTid() + "/" + thread.tid() : firstIds;
        }
    }

    private static void strikeOff(List<TextPattern> unmatched, String name, Set<String> suggestions) {
        for (int i = unmatched.size() - 1; i >= 0; i--) {
            if (unmatched.get(i).isFoundIn(name)) {
                unmatched.remove(i);
            } else {
                suggestions.add(name);
            }
        }
    }
}
