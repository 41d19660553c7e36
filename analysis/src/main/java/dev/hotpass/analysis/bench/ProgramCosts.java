package dev.hotpass.analysis.bench;

import dev.hotpass.analysis.CompileAnalysis;
import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.context.Contexts;
import dev.hotpass.analysis.shaders.Build;
import dev.hotpass.model.sums.Tally;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What the runs of one command spent on each file or program, by its name. */
public final class ProgramCosts {
    /** A file or program, over all runs. */
    static final class Cost {
        final Map<Integer, Long> cpuNanosByPid = new LinkedHashMap<>();
        final Tally<String> passes = new Tally<>();

        long compileSamples;
        long bytes;
    }

    final Map<String, Cost> byName = new TreeMap<>();

    /** @param builds in time order */
    public ProgramCosts(SelectedAnalysis selected, List<Build> builds) {
        CompileAnalysis analysis = selected.whole();
        Contexts contexts = selected.contexts();
        for (Build build : builds) {
            Cost cost = byName.computeIfAbsent(build.program().name(), unused -> new Cost());
            cost.bytes = build.program().bytes();
            cost.cpuNanosByPid.merge(
                    analysis.recording().threads().get(build.thread()).pid(), analysis.cpuNanosOf(build), Long::sum);
            for (int row : analysis.activities()
                    .rowsIn(build.thread(), build.fromNanos(), build.toNanos())
                    .toIntArray()) {
                int context = analysis.contexts().of(row);
                cost.compileSamples += context == Contexts.NONE ? 0 : 1;
                if (contexts.passId(context) != Contexts.ABSENT) {
                    cost.passes.add(
                            contexts.passes().get(contexts.passId(context)),
                            analysis.contexts().amountOf(row));
                }
            }
        }
    }

    Cost of(String name) {
        return byName.getOrDefault(name, new Cost());
    }
}
