package dev.hotpass.analyzer.frames;

import com.google.common.collect.Lists;
import dev.hotpass.analysis.gate.Gatekeeper;
import dev.hotpass.analyzer.compile.Gate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The frames of repeated runs, each judged by itself. There is at least one run.
 *
 * @param names each run's folder or file
 */
public record FramesOfRuns(List<String> names, List<FrameReport> runs) {
    /** Present if the options set a limit. It passes only if every run does. */
    public Optional<Gate> gate() {
        List<Gate> gates = runs.stream().flatMap(run -> run.gate().stream()).toList();
        return gates.isEmpty() ? Optional.empty() : Optional.of(Gatekeeper.all(gates));
    }

    public String nameOf(FrameReport run) {
        return names.get(Lists.transform(runs, each -> each.capture().name())
                .indexOf(run.capture().name()));
    }

    /** The run that lost most frames to compiles, or may have. */
    public FrameReport worst() {
        return runs.stream()
                .max(Comparator.comparingLong(FrameReport::lostToCompilesCount)
                        .thenComparingInt(FrameReport::possiblyLostCount))
                .orElseThrow();
    }
}
