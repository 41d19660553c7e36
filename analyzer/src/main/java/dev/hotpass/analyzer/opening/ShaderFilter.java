package dev.hotpass.analyzer.opening;

import dev.hotpass.analysis.Analyses;
import dev.hotpass.analysis.select.EventChooser;
import dev.hotpass.analysis.shaders.Build;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Spans;
import dev.hotpass.model.text.NearNames;
import dev.hotpass.model.text.Printable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Turns the names of programs into the times at which each capture built them. */
final class ShaderFilter {
    private final Filter filter;
    private final List<String> unmatched;
    private final Set<String> knownNames = new TreeSet<>();

    ShaderFilter(Filter filter) {
        this.filter = filter;
        unmatched = new ArrayList<>(filter.shaderNames());
    }

    Filter in(Analyses capture) {
        if (!filter.looksAtShaders()) {
            return filter;
        }
        Recording recording = capture.recording();
        Map<Integer, Spans.Builder> found = new HashMap<>();
        if (recording.samples().isTimeline()) {
            for (Build build : capture.select(Filter.NONE, new EventChooser(Filter.NONE, false).choose(recording))
                    .whole()
                    .builds()
                    .all()) {
                knownNames.add(build.program().name());
                unmatched.removeIf(build.program()::isCalled);
                if (filter.keeps(build.program())) {
                    found.computeIfAbsent(
                                    recording.threads().get(build.thread()).tid(), unused -> new Spans.Builder())
                            .add(build.fromNanos(), build.toNanos());
                }
            }
        }
        Map<Integer, Spans> spansByTid = new HashMap<>();
        found.forEach((tid, spans) -> spansByTid.put(tid, spans.build()));
        return filter.inCaptureWith(spansByTid);
    }

    /** Throws if a name is that of no program in any capture. */
    void finish() {
        if (!unmatched.isEmpty()) {
            throw new InputException(
                    InputException.Kind.NO_SUCH_NAME,
                    "--shader: no program is called " + Printable.excerpt(unmatched.get(0)) + ". "
                            + (knownNames.isEmpty()
                                    ? "Programs are known in a folder that hotpass record made."
                                    : NearNames.advice(unmatched.get(0), knownNames)),
                    null);
        }
    }
}
