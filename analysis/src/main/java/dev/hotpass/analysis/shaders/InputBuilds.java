package dev.hotpass.analysis.shaders;

import com.google.common.hash.Hashing;
import dev.hotpass.analysis.samples.SampleOrder;
import dev.hotpass.model.Recording;
import dev.hotpass.model.run.RunFacts;
import dev.hotpass.model.run.ShaderProgram;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** Gives the time of a compiler's process to the file that it was started on. */
public final class InputBuilds {
    private InputBuilds() {}

    /** One build for each thread that was sampled, from its start to its last sample, in time order. */
    public static List<Build> of(Recording recording, SampleOrder order) {
        Map<Integer, NavigableMap<Long, RunFacts.ProcessInput>> inputsByPid = new HashMap<>();
        recording
                .facts()
                .run()
                .inputs()
                .forEach(input -> inputsByPid
                        .computeIfAbsent(input.pid(), unused -> new TreeMap<>())
                        .put(input.startNanos(), input));
        Map<String, ShaderProgram> programsByPath = new HashMap<>();
        List<Build> builds = new ArrayList<>();
        for (int thread = 0; thread < recording.threads().size() && !inputsByPid.isEmpty(); thread++) {
            NavigableMap<Long, RunFacts.ProcessInput> inputs =
                    inputsByPid.getOrDefault(recording.threads().get(thread).pid(), Collections.emptyNavigableMap());
            for (RunFacts.ProcessInput input : inputs.values()) {
                // The process may go on to run another program, or its pid be used again.
                int first = order.firstAfter(thread, input.startNanos());
                int end = order.firstAfter(
                        thread, Objects.requireNonNullElse(inputs.higherKey(input.startNanos()), Long.MAX_VALUE - 1));
                if (first < end) {
                    builds.add(new Build(
                            programsByPath.computeIfAbsent(input.path(), unused -> programOf(input)),
                            thread,
                            Math.max(input.startNanos(), order.timeNanos(first) - order.periodNanos()),
                            order.timeNanos(end - 1),
                            Build.Reason.ASKED,
                            false,
                            false));
                }
            }
        }
        builds.sort(Comparator.comparingLong(Build::fromNanos));
        return builds;
    }

    private static ShaderProgram programOf(RunFacts.ProcessInput input) {
        return new ShaderProgram(
                Hashing.sha256()
                        .hashString(input.path(), StandardCharsets.UTF_8)
                        .toString()
                        .substring(0, 16),
                input.path(),
                input.path(),
                List.of(),
                input.bytes(),
                List.of());
    }
}
