package dev.hotpass.analysis.diff;

import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.sums.Tally;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Collects the runs of a comparison. Each name is held once, however many runs have it. */
public final class Runs {
    private final List<RunSummary.Whole> wholes = new ArrayList<>();
    private int beforeCount;
    private final InternTable<String> functionNames = new InternTable<>();

    final RunTable phases = new RunTable(new InternTable<>());
    final RunTable phasesOutsidePasses = new RunTable(new InternTable<>());
    private final List<Tally<String>> passesByRun = new ArrayList<>();
    private final Map<String, String> familiesByPass = new HashMap<>();
    final Set<String> recoveredPasses = new HashSet<>();
    final RunTable functions = new RunTable(functionNames);
    final RunTable functionTotals = new RunTable(functionNames);
    final RunTable functionsOutsideCompiles = new RunTable(functionNames);

    /** The runs before come first. */
    public void add(RunSummary summary, boolean isBefore) {
        if (summary.whole().total().weight() == 0) {
            throw new InputException(
                    "a capture has no samples to compare. Check the filters, and that all were recorded with the same event.");
        }
        int run = wholes.size();
        wholes.add(summary.whole());
        beforeCount += isBefore ? 1 : 0;
        phases.add(summary.phases(), run);
        phasesOutsidePasses.add(summary.phasesOutsidePasses(), run);
        passesByRun.add(summary.passes());
        familiesByPass.putAll(summary.familiesByPass());
        recoveredPasses.addAll(summary.recoveredPasses());
        for (RunSummary.FunctionRow row : summary.functions()) {
            int name = functionNames.intern(row.name());
            if (row.isOnStacks()) {
                functions.add(name, run, row.selfWeight());
                functionTotals.add(name, run, row.totalWeight());
            }
            if (row.weightOutsideCompiles() > 0) {
                functionsOutsideCompiles.add(name, run, row.weightOutsideCompiles());
            }
        }
    }

    /** By self time. Where the two sides have different names for a family's passes, those are one row, under the heaviest name after. */
    RunTable passes() {
        Map<String, Tally<String>> before = byFamily(0, beforeCount);
        Map<String, String> rowsByFamily = new HashMap<>();
        byFamily(beforeCount, size()).forEach((family, after) -> {
            if (before.containsKey(family)
                    && !Set.copyOf(before.get(family).keys()).equals(Set.copyOf(after.keys()))) {
                rowsByFamily.put(family, after.heaviestOr(family));
            }
        });
        RunTable table = new RunTable(new InternTable<>());
        for (int run = 0; run < size(); run++) {
            Tally<String> rows = new Tally<>();
            for (String name : passesByRun.get(run).keys()) {
                rows.add(
                        rowsByFamily.getOrDefault(familiesByPass.get(name), name),
                        passesByRun.get(run).get(name));
            }
            table.add(rows, run);
        }
        return table;
    }

    private Map<String, Tally<String>> byFamily(int fromRun, int toRun) {
        Map<String, Tally<String>> families = new HashMap<>();
        for (Tally<String> passes : passesByRun.subList(fromRun, toRun)) {
            passes.keys()
                    .forEach(name -> families.computeIfAbsent(
                                    familiesByPass.getOrDefault(name, name), unused -> new Tally<>())
                            .add(name, passes.get(name)));
        }
        return families;
    }

    /** Together they hold every sample once: under its pass, else its phase, else its leaf function. */
    List<RunTable> parts() {
        return List.of(functionsOutsideCompiles, passes(), phasesOutsidePasses);
    }

    RunCounts counts(Function<RunSummary.Whole, Amount> amounts) {
        return RunCounts.inEveryRun(
                this,
                stream()
                        .mapToDouble(run -> (double) amounts.apply(run).weight())
                        .toArray());
    }

    Stream<RunSummary.Whole> stream() {
        return wholes.stream();
    }

    RunSummary.Whole get(int run) {
        return wholes.get(run);
    }

    int size() {
        return wholes.size();
    }

    int beforeCount() {
        return beforeCount;
    }

    int afterCount() {
        return size() - beforeCount;
    }

    boolean isBefore(int run) {
        return run < beforeCount;
    }

    boolean haveRepeats() {
        return beforeCount > 1 && afterCount() > 1;
    }
}
