package dev.hotpass.analysis;

import dev.hotpass.analysis.context.Contexts;
import dev.hotpass.analysis.context.SampleContexts;
import dev.hotpass.analyzer.compile.Quality;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.model.Function;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import dev.hotpass.model.unwinding.CutOffStacks;
import java.util.ArrayList;
import java.util.List;

/** Counts what limits the compile figures of some of a recording's samples. */
final class QualityCheck {
    private QualityCheck() {}

    static Quality of(SampleContexts sampled, int[] selectedRows) {
        Recording recording = sampled.recording();
        Tables tables = recording.tables();
        SampleTable rows = recording.samples();
        long samples = 0;
        long cutOff = 0;
        long attributed = 0;
        long unnamed = 0;
        long unnamedCompile = 0;
        long unnamedDriver = 0;
        long unnamedDriverWeight = 0;
        long[] unexplainedSurpluses = new long[tables.libraries().size()];
        long[] namelessSurpluses = new long[tables.libraries().size()];
        for (int row : selectedRows) {
            long count = rows.count(row);
            samples += count;
            cutOff += sampled.isCutOff(row) || sampled.hasInferredCallers(row) ? count : 0;
            attributed += sampled.wasAttributed(row) ? count : 0;
            if (rows.stack(row) == StackTable.EMPTY) {
                continue;
            }
            Function leaf = tables.functionOf(recording.stacks().frame(rows.stack(row)));
            int context = sampled.of(row);
            if (context != Contexts.NONE) {
                boolean isNameless = !leaf.isNamed() && sampled.tree().passId(context) == Contexts.ABSENT;
                namelessSurpluses[leaf.library()] += isNameless ? count : -count;
            }
            if (!leaf.isNamed()) {
                unnamed += count;
                unnamedCompile += context != Contexts.NONE ? count : 0;
            }
            if (sampled.isWholeDriver(leaf.library())) {
                if (leaf.origin() == Function.Origin.SYMBOL) {
                    unexplainedSurpluses[leaf.library()] -= count;
                } else if (context == Contexts.NONE && !sampled.loadsCache(row)) {
                    unexplainedSurpluses[leaf.library()] += count;
                    unnamedDriver += count;
                    unnamedDriverWeight += rows.weight(row);
                }
            }
        }
        return new Quality(
                samples,
                recording.facts().lostSamples(),
                cutOff,
                attributed,
                unnamed,
                unnamedCompile,
                unnamedDriver,
                unnamedDriverWeight,
                compilersWith(unexplainedSurpluses, sampled),
                compilersWith(namelessSurpluses, sampled),
                samples > 0
                        && !CutOffStacks.hasCallGraphs(recording)
                        && recording.facts().unwindFailures() == 0,
                cutOff > 0 && !rows.isTimeline());
    }

    /** The libraries that hold a compiler, and whose surplus is positive. */
    private static List<Library> compilersWith(long[] surpluses, SampleContexts sampled) {
        List<Library> libraries = new ArrayList<>();
        for (int id = 0; id < surpluses.length; id++) {
            Library library = sampled.recording().tables().libraries().get(id);
            if (surpluses[id] > 0
                    && (sampled.isWholeDriver(id)
                            || !sampled.rules().compilerOfUnnamed(library).isEmpty())) {
                libraries.add(library);
            }
        }
        return libraries;
    }
}
