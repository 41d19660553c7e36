package dev.hotpass.model.run;

import java.util.List;
import java.util.Objects;

/**
 * What the probe logged in one recording. Times are on {@code CLOCK_MONOTONIC}, and the lists are in order of start.
 * @param waits the slow calls that wait for the GPU or the display, other than presents
 *
 * @param gaps why something may be missing, each as a clause for a sentence
 */
public record ProbeLog(List<Present> presents, List<BuildCall> calls, List<CallSpan> waits, List<String> gaps) {
    /** That of a recording made without the probe. */
    public static final ProbeLog NONE = new ProbeLog(List.of(), List.of(), List.of(), List.of());

    public boolean isWhole() {
        return gaps.isEmpty();
    }

    /** In order of their first calls. */
    public List<ShaderProgram> programs() {
        return calls.stream()
                .map(BuildCall::gameProgram)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }
}
