package dev.hotpass.analysis.compiles;

import dev.hotpass.analyzer.compile.Shaders;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.model.run.RunFacts;
import dev.hotpass.model.sums.Tally;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Joins the programs of repeated runs. Whatever stalled or is in doubt in one run is so in the result. */
public final class ShadersOfRuns {
    private ShadersOfRuns() {}

    /** @param runs at least one */
    public static Shaders joined(List<Shaders> runs) {
        Map<String, List<Shaders.Program>> byId = runs.stream()
                .flatMap(run -> run.programs().stream())
                .collect(Collectors.groupingBy(row -> row.program().id()));
        // The warm-up list asks the capture whether it was warm or failed.
        Shaders weakest = runs.stream()
                .max(Comparator.comparing(
                                (Shaders run) -> run.capture().facts().run().cache() == RunFacts.Cache.ON
                                        || run.capture().facts().run().hasFailed()
                                        || run.capture().facts().isCutShort())
                        .thenComparingInt(Shaders::lostCount))
                .orElseThrow();
        return new Shaders(
                weakest.capture(),
                weakest.event(),
                runs.size(),
                byId.values().stream()
                        .map(ShadersOfRuns::meanOf)
                        .sorted(ShaderTotals.costliestFirst(weakest.capture().drawsNothing()))
                        .toList(),
                runs.stream().allMatch(Shaders::hasFrames),
                runs.stream().mapToInt(Shaders::lostCount).max().orElse(0),
                runs.stream().mapToInt(Shaders::possiblyLostCount).max().orElse(0),
                runs.stream()
                        .flatMap(run -> run.untiedFrames().stream())
                        .distinct()
                        .sorted()
                        .toList(),
                runs.stream().flatMap(run -> run.reasons().stream()).distinct().toList());
    }

    private static Shaders.Program meanOf(List<Shaders.Program> rows) {
        Shaders.Program worst = rows.stream()
                .max(Comparator.comparing((Shaders.Program row) -> !row.frames().isEmpty())
                        .thenComparingLong(Shaders.Program::stallNanos)
                        .thenComparingLong(Shaders.Program::wallNanos))
                .orElseThrow();
        Map<Shaders.Outcome, Long> nanosByOutcome = new EnumMap<>(Shaders.Outcome.class);
        rows.forEach(row -> row.nanosByOutcome()
                .forEach((outcome, nanos) -> nanosByOutcome.merge(outcome, nanos / rows.size(), Long::sum)));
        List<Shaders.PassTime> all =
                rows.stream().flatMap(row -> row.passes().stream()).toList();
        Tally<String> passes = new Tally<>();
        all.forEach(pass -> passes.add(pass.name(), new Amount(pass.selfSamples(), pass.selfWeight())));
        Set<String> recovered = all.stream()
                .filter(Shaders.PassTime::isRecovered)
                .map(Shaders.PassTime::name)
                .collect(Collectors.toSet());
        java.util.function.Function<String, Shaders.PassTime> timeOf = name -> new Shaders.PassTime(
                name, passes.get(name).weight() / rows.size(), passes.get(name).samples(), recovered.contains(name));
        return new Shaders.Program(
                worst.program(),
                worst.outcome(),
                Collections.unmodifiableMap(nanosByOutcome),
                rows.get(0).firstUseNanos(),
                nanosByOutcome.values().stream().mapToLong(nanos -> nanos).sum(),
                rows.stream().mapToLong(Shaders.Program::cpuNanos).sum() / rows.size(),
                rows.stream().mapToLong(Shaders.Program::stallNanos).sum() / rows.size(),
                worst.frames(),
                worst.callers(),
                passes.heaviestFirst().stream().map(timeOf).toList(),
                passes.standingOut().map(timeOf),
                rows.stream().anyMatch(Shaders.Program::isInferred),
                rows.stream()
                        .flatMap(row -> row.recompiledFor().stream())
                        .distinct()
                        .toList(),
                worst.causeAndCure());
    }
}
