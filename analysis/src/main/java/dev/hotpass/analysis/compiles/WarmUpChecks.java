package dev.hotpass.analysis.compiles;

import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analysis.gate.Gatekeeper;
import dev.hotpass.analyzer.compile.Shaders;
import dev.hotpass.analyzer.compile.WarmUpCheck;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.model.run.RunFacts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Holds a recording against a warm-up list. */
public final class WarmUpChecks {
    private WarmUpChecks() {}

    /** It is the gate that allows no frame to be lost. A run that never built a listed program may not have reached it. */
    public static WarmUpCheck of(Shaders shaders, Set<String> listedIds) {
        Map<Boolean, List<Shaders.Program>> byListed = shaders.stalling().stream()
                .collect(Collectors.partitioningBy(
                        row -> listedIds.contains(row.program().id())));
        List<Shaders.Program> still = byListed.getOrDefault(true, List.of());
        List<Shaders.Program> built = shaders.programs().stream()
                .filter(row -> listedIds.contains(row.program().id()))
                .toList();
        List<Doubt> doubts = new ArrayList<>(shaders.reasons());
        if (countOf(built) < listedIds.size()) {
            doubts.add(Doubt.Kind.NEVER_BUILT.about(shaders.capture().name(), listedIds.size() - countOf(built)));
        }
        if (shaders.capture().facts().run().cache() == RunFacts.Cache.ON
                && built.stream()
                        .anyMatch(row -> row.outcome() != Shaders.Outcome.CACHE_HIT
                                && row.wallNanos() < FrameOptions.DEFAULT.frameNanos())) {
            doubts.add(Doubt.Kind.WARM_CACHE.about(shaders.capture().name()));
        }
        return new WarmUpCheck(
                still,
                byListed.getOrDefault(false, List.of()),
                countOf(built) - countOf(still),
                Gatekeeper.judge(shaders.lostCount(), shaders.possiblyLostCount(), doubts, 0));
    }

    private static int countOf(List<Shaders.Program> rows) {
        return (int) rows.stream().map(row -> row.program().id()).distinct().count();
    }
}
