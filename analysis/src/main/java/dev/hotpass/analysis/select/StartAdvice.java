package dev.hotpass.analysis.select;

import dev.hotpass.analyzer.text.TextPattern;
import dev.hotpass.model.Recording;
import dev.hotpass.model.run.RunFacts;
import dev.hotpass.model.text.NearNames;
import dev.hotpass.names.SymbolName;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Checks one name of {@code --after} against every capture. */
final class StartAdvice {
    private final TextPattern name;
    private final Set<String> markNames = new TreeSet<>();
    private final Set<String> functionNames = new TreeSet<>();
    private int captureCount;
    private int markedCount;
    private boolean couldHaveMarks;

    StartAdvice(TextPattern name) {
        this.name = name;
    }

    void see(Recording recording) {
        captureCount++;
        RunFacts run = recording.facts().run();
        couldHaveMarks |= !run.equals(RunFacts.UNKNOWN);
        run.marks().forEach(mark -> markNames.add(mark.name()));
        if (NamedStart.markedNanos(name, recording).isPresent()) {
            markedCount++;
        } else {
            name.functionsIn(recording.tables()).stream()
                    .forEach(id -> functionNames.add(SymbolName.parse(
                                    recording.tables().functions().get(id).name())
                            .qualified()));
        }
    }

    /** Throws if nothing has the name, or if only some captures have the mark. Else it may return a note. */
    Optional<String> finish() {
        String typed = name.source();
        if (markedCount > 0 && markedCount < captureCount) {
            throw FilterAdvice.noSuchName(
                    "--after: only " + markedCount + " of " + captureCount + " captures have the mark " + typed
                            + ". Leave out those that never got there; hotpass info lists each one's marks.");
        } else if (markedCount == 0 && functionNames.isEmpty()) {
            throw FilterAdvice.noSuchName(
                    "--after: no " + (couldHaveMarks ? "mark is named " + typed + ", and no " : "")
                            + "sampled function matches " + (couldHaveMarks ? "it" : typed) + ". "
                            + (!markNames.isEmpty()
                                    ? NearNames.advice(typed, markNames)
                                    : (couldHaveMarks ? "The program wrote no line to $HOTPASS_MARKS. " : "")
                                            + "hotpass grep --functions -i finds names."));
        }
        // "play" is in "eglGetDisplay", so a mark that was never written may pass for a function.
        return markedCount == 0
                        && couldHaveMarks
                        && functionNames.stream()
                                .noneMatch(function -> function.equals(typed) || function.endsWith("::" + typed))
                ? Optional.of("--after: no mark is named " + typed
                        + ", so it starts at the first function that matches, such as "
                        + functionNames.iterator().next() + ".")
                : Optional.empty();
    }
}
