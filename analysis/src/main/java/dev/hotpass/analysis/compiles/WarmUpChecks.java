package dev.hotpass.analysis.compiles;

import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analysis.gate.Gatekeeper;
import dev.hotpass.analyzer.compile.Shaders;
import dev.hotpass.analyzer.compile.WarmUpCheck;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.model.run.BuildCall;
import dev.hotpass.model.run.RunFacts;
import dev.hotpass.model.run.ShaderProgram;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds a recording against a warm-up list. */
public final class WarmUpChecks {
    private WarmUpChecks() {}

    /** It is the gate that allows no frame to be lost. A run that never built a listed program may not have reached it. */
    public static WarmUpCheck of(Shaders shaders, Set<String> listedIds) {
        Predicate<Shaders.Program> isListed = row -> listedIds.stream().anyMatch(row.program()::hasId);
        Map<Boolean, List<Shaders.Program>> byListed =
                shaders.stalling().stream().collect(Collectors.partitioningBy(isListed));
        List<Shaders.Program> still = byListed.getOrDefault(true, List.of());
        List<Shaders.Program> built =
                shaders.programs().stream().filter(isListed).toList();
        // A list may name the pipelines that a layer makes, whose stalls are those of the game's programs.
        Stream<ShaderProgram> ofLayers = shaders.capture().facts().probe().calls().stream()
                .filter(call -> call.origin() == BuildCall.Origin.LAYER)
                .map(BuildCall::program)
                .filter(Objects::nonNull)
                .distinct();
        int builtCount = countOf(listedIds, Stream.concat(built.stream().map(Shaders.Program::program), ofLayers));
        List<Doubt> doubts = new ArrayList<>(shaders.reasons());
        if (!shaders.hasFrames()) {
            doubts.add(Doubt.Kind.NO_FRAMES.about(shaders.capture().name()));
        }
        if (builtCount < listedIds.size()) {
            doubts.add(Doubt.Kind.NEVER_BUILT.about(shaders.capture().name(), listedIds.size() - builtCount));
        }
        if (shaders.capture().facts().run().cache() == RunFacts.Cache.ON
                && built.stream()
                        .anyMatch(row -> !row.had(Shaders.Outcome.CACHE_HIT)
                                && row.wallNanos() < FrameOptions.DEFAULT.frameNanos())) {
            doubts.add(Doubt.Kind.WARM_CACHE.about(shaders.capture().name()));
        }
        return new WarmUpCheck(
                still,
                byListed.getOrDefault(false, List.of()),
                countOf(listedIds, built.stream().map(Shaders.Program::program))
                        - countOf(listedIds, still.stream().map(Shaders.Program::program)),
                Gatekeeper.judge(shaders.lostCount(), shaders.possiblyLostCount(), doubts, 0));
    }

    /** How many of the ids are of some of these programs. */
    private static int countOf(Set<String> ids, Stream<ShaderProgram> programs) {
        List<ShaderProgram> all = programs.toList();
        return (int) ids.stream()
                .filter(id -> all.stream().anyMatch(program -> program.hasId(id)))
                .count();
    }
}
