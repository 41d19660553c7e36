package dev.hotpass.analyzer.compile;

import dev.hotpass.model.run.RunFacts;
import dev.hotpass.model.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A recording held against a warm-up list.
 *
 * @param curedCount the listed programs that were built, and stall no frame now
 */
public record WarmUpCheck(
        List<Shaders.Program> stillStalling, List<Shaders.Program> newlyStalling, int curedCount, Gate gate) {
    private static final long FRAME_NANOS = 1_000_000_000 / 60;

    /** It fails if any program stalls a frame. A run that never built a listed one may not have reached it. */
    public static WarmUpCheck of(Shaders shaders, Set<String> listedIds) {
        Map<Boolean, List<Shaders.Program>> byListed = shaders.stalling().stream()
                .collect(Collectors.partitioningBy(
                        row -> listedIds.contains(row.program().id())));
        List<Shaders.Program> still = byListed.getOrDefault(true, List.of());
        int builtCount = (int) shaders.programs().stream()
                .map(row -> row.program().id())
                .distinct()
                .filter(listedIds::contains)
                .count();
        List<String> doubts = new ArrayList<>(shaders.doubts());
        if (builtCount < listedIds.size()) {
            doubts.add(
                    Numbers.counted(listedIds.size() - builtCount, "listed program")
                            + " never came up in this run. Play the same scenes, or write the list again if the sources changed.");
        }
        boolean mayBeWarm = shaders.capture().facts().run().cache() == RunFacts.Cache.ON
                && shaders.programs().stream()
                        .anyMatch(row -> listedIds.contains(row.program().id())
                                && row.outcome() != Shaders.Outcome.CACHE_HIT
                                && row.wallNanos() < FRAME_NANOS);
        if (mayBeWarm) {
            doubts.add(
                    "Listed programs took less than a frame to build, so the driver's cache may have been warm. Record with --cold, or with an empty cache.");
        }
        return new WarmUpCheck(
                still,
                byListed.getOrDefault(false, List.of()),
                builtCount
                        - (int) still.stream()
                                .map(row -> row.program().id())
                                .distinct()
                                .count(),
                Gate.of(!shaders.stalling().isEmpty(), doubts));
    }
}
