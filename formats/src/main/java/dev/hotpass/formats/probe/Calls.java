package dev.hotpass.formats.probe;

import dev.hotpass.model.run.BuildCall;
import dev.hotpass.model.run.BuildCall.Kind;
import dev.hotpass.model.run.BuildCall.Origin;
import dev.hotpass.model.run.CallSpan;
import dev.hotpass.model.run.ShaderProgram;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers calls, and gives each its program once the whole log is known. */
final class Calls {
    /** @param place among the pipelines of its batch */
    private record Draft(
            Kind kind,
            Row row,
            @Nullable Build build,
            @Nullable State drawState,
            @Nullable Batch batch,
            int place) {
        CallSpan span() {
            return batch == null ? row.span() : batch.shareOf(place);
        }
    }

    private final List<Draft> drafts = new ArrayList<>();

    void add(Kind kind, Row row, @Nullable Build build) {
        drafts.add(new Draft(kind, row, build, null, null, 0));
    }

    void addDraw(Kind kind, Row row, @Nullable Build build) {
        drafts.add(new Draft(kind, row, build, State.parse(row.data()), null, 0));
    }

    void addPipeline(Kind kind, Row row, Build build, Batch batch) {
        drafts.add(new Draft(kind, row, build, null, batch, batch.add(row, build)));
    }

    List<BuildCall> resolve(SourceNames names, Layers layers) {
        drafts.sort(Comparator.comparingLong(draft -> draft.span().startNanos()));
        Map<Build, ShaderProgram> programs = Programs.byBuild(buildsById(), names);
        List<BuildCall> calls = new ArrayList<>();
        Map<String, Map<String, State>> drawStates = new HashMap<>();
        for (Draft draft : drafts) {
            ShaderProgram program = draft.build == null ? null : programs.get(draft.build.outermost());
            List<String> changedState = List.of();
            if (program != null && draft.drawState != null) {
                Map<String, State> earlier =
                        drawStates.computeIfAbsent(inProcess(program.id(), draft), unused -> new LinkedHashMap<>());
                if (!earlier.containsKey(draft.row.data())) {
                    changedState = draft.drawState.differenceFrom(earlier.values());
                    earlier.put(draft.row.data(), draft.drawState);
                }
            }
            calls.add(new BuildCall(
                    draft.kind,
                    draft.span(),
                    program,
                    layers.made(draft.row) ? Origin.LAYER : originOf(draft.build),
                    changedState,
                    draft.batch != null && draft.batch.isInferred()));
        }
        return List.copyOf(calls);
    }

    /** Processes cannot share a program, so each has duplicates and states of its own. */
    private static String inProcess(String id, Draft draft) {
        return draft.row.span().pid() + " " + id;
    }

    private static Origin originOf(@Nullable Build build) {
        return build == null ? Origin.SOURCE : build.origin == Origin.SOURCE ? build.outermost().origin : build.origin;
    }

    /** In order of their first calls. It marks the duplicates among them. */
    private Map<String, List<Build>> buildsById() {
        Map<String, List<Build>> buildsById = new LinkedHashMap<>();
        Set<Build> seen = new HashSet<>();
        Set<String> built = new HashSet<>();
        for (Draft draft : drafts) {
            Build build = draft.build == null ? null : draft.build.outermost();
            String id = build != null && seen.add(build) ? build.id() : null;
            if (build != null && id != null) {
                buildsById.computeIfAbsent(id, unused -> new ArrayList<>()).add(build);
                if (build.isComparable
                        && build.status != Build.Status.FAILED
                        && !built.add(inProcess(id, draft))
                        && build.origin == Origin.SOURCE) {
                    build.origin = Origin.DUPLICATE;
                }
            }
        }
        return buildsById;
    }
}
