package dev.hotpass.formats.probe;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.hotpass.model.run.BuildCall;
import dev.hotpass.model.run.BuildCall.Feedback;
import dev.hotpass.model.run.BuildCall.Kind;
import dev.hotpass.model.run.BuildCall.Outcome;
import dev.hotpass.model.run.CallSpan;
import dev.hotpass.model.run.ShaderProgram;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gathers calls, and gives each its program once the whole log is known. */
final class Calls {
    private record Draft(
            Kind kind,
            CallSpan span,
            @Nullable Build build,
            @Nullable Feedback feedback,
            int batchSize) {}

    private record Resolved(ShaderProgram program, int build) {}

    private final List<Draft> drafts = new ArrayList<>();

    void add(Kind kind, Row row, @Nullable Build build) {
        drafts.add(new Draft(kind, row.span(), build, null, 1));
    }

    void addPipeline(Row row, Build build, @Nullable Feedback feedback, int batchSize) {
        drafts.add(new Draft(Kind.PIPELINE, row.span(), build, feedback, batchSize));
    }

    List<BuildCall> resolve(SourceNames names) {
        drafts.sort(Comparator.comparingLong(draft -> draft.span.startNanos()));
        Map<Build, Resolved> programs = programsByBuild(names);
        List<BuildCall> calls = new ArrayList<>();
        for (Draft draft : drafts) {
            Resolved resolved = draft.build == null ? null : programs.get(draft.build.outermost());
            boolean hasOutcome =
                    draft.kind == Kind.COMPILE || draft.kind == Kind.LINK || draft.kind == Kind.LOAD_BINARY;
            calls.add(new BuildCall(
                    draft.kind,
                    draft.span,
                    resolved == null ? null : resolved.program,
                    resolved == null ? 0 : resolved.build,
                    hasOutcome && draft.build != null ? draft.build.outcome : Outcome.UNKNOWN,
                    draft.feedback,
                    draft.batchSize));
        }
        return List.copyOf(calls);
    }

    private Map<Build, Resolved> programsByBuild(SourceNames names) {
        Map<String, List<Build>> buildsById = new LinkedHashMap<>();
        Map<Build, Integer> pids = new HashMap<>();
        for (Draft draft : drafts) {
            if (draft.build != null) {
                pids.putIfAbsent(draft.build.outermost(), draft.span.pid());
            }
        }
        for (Build build : drafts.stream()
                .map(Draft::build)
                .filter(Objects::nonNull)
                .map(Build::outermost)
                .distinct()
                .toList()) {
            String id = build.id();
            if (id != null) {
                buildsById.computeIfAbsent(id, key -> new ArrayList<>()).add(build);
            }
        }
        Map<Build, Resolved> programs = new HashMap<>();
        buildsById.forEach((id, builds) -> {
            ShaderProgram program = new ShaderProgram(
                    id,
                    builds.stream()
                            .map(Build::label)
                            .filter(Objects::nonNull)
                            .findFirst()
                            .or(() -> names.firstIn(builds.get(0).sources))
                            .orElse(null),
                    builds.get(0).sources.stream().map(names::pathOf).toList());
            // Processes cannot share a program, so each counts its own builds.
            Multiset<Integer> countsByPid = HashMultiset.create();
            for (Build build : builds) {
                programs.put(build, new Resolved(program, countsByPid.add(pids.getOrDefault(build, 0), 1)));
            }
        });
        return programs;
    }
}
