package dev.hotpass.analysis.bench;

import dev.hotpass.analyzer.report.Bench;
import dev.hotpass.analyzer.report.Diff;
import dev.hotpass.model.run.BenchTimes;
import dev.hotpass.model.sums.Tally;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows of a bench's files, or of the programs that it built, and how their cost grows with their size. */
final class BenchFiles {
    /** A pass with less of the compile time gets no row of growth. */
    private static final double LARGE_SHARE = 0.05;

    /** A file's few runs say little of their spread, so that is never taken for less than is usual among the files. This is the most freedom that the usual one is worth. */
    private static final int MAX_POOLED_FREEDOM = 30;

    /** @param cpuNanos for each command, run by run */
    private record Item(String name, long bytes, List<LongList> cpuNanos) {
        PairedChange change() {
            return PairedChange.of(List.of(new PairedChange.Pairs(cpuNanos.get(0), cpuNanos.get(cpuNanos.size() - 1))));
        }
    }

    private final List<Item> items;
    private final List<ProgramCosts> costs;
    private final double[] excesses;

    /** @param costs for each command; empty without samples */
    BenchFiles(BenchTimes times, List<ProgramCosts> costs) {
        this.costs = costs;
        items = times.files().isEmpty() ? programsOf(costs) : filesOf(times);
        excesses = Growth.excessesOf(items.stream()
                .map(item -> new Growth.Point(item.bytes, item.change().afterNanos()))
                .toList());
    }

    private static List<Item> filesOf(BenchTimes times) {
        List<Item> files = times.files().stream()
                .map(file -> new Item(
                        file.name(),
                        file.bytes(),
                        Stream.<LongList>generate(LongArrayList::new)
                                .limit(times.commands().size())
                                .toList()))
                .toList();
        for (BenchTimes.Job job : times.jobs()) {
            for (int command = 0; command < job.cpuNanos().size(); command++) {
                files.get(job.file()).cpuNanos.get(command).add((long)
                        job.cpuNanos().get(command));
            }
        }
        return files.stream().filter(file -> !file.cpuNanos.get(0).isEmpty()).toList();
    }

    /** The commands' processes start together, so the nth of one is paired with the nth of another. */
    private static List<Item> programsOf(List<ProgramCosts> costs) {
        return costs.stream()
                .flatMap(command -> command.byName.keySet().stream())
                .distinct()
                .filter(name -> costs.stream().allMatch(command -> command.byName.containsKey(name)))
                .sorted()
                .map(name -> new Item(
                        name,
                        costs.stream()
                                .mapToLong(command -> command.of(name).bytes)
                                .max()
                                .orElse(0),
                        costs.stream()
                                .<LongList>map(command -> new LongArrayList(
                                        command.of(name).cpuNanosByPid.values()))
                                .toList()))
                .toList();
    }

    List<Bench.FileRow> rows() {
        List<PairedChange> changes = items.stream().map(Item::change).toList();
        double[] errors = changes.stream()
                .mapToDouble(change -> change.standardError() / (1 + change.change()))
                .filter(Double::isFinite)
                .toArray();
        double usualError = Math.sqrt(
                Arrays.stream(errors).map(error -> error * error).average().orElse(0));
        List<Bench.FileRow> rows = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            Item item = items.get(i);
            PairedChange own = changes.get(i);
            PairedChange moderated = new PairedChange(
                    own.beforeNanos(),
                    own.afterNanos(),
                    own.change(),
                    Math.max(own.standardError(), usualError),
                    Math.max(own.freedom(), Math.min(MAX_POOLED_FREEDOM, own.freedom() * errors.length)));
            rows.add(new Bench.FileRow(
                    item.name,
                    item.bytes,
                    item.cpuNanos.stream()
                            .map(runs -> Math.round(runs.longStream().average().orElse(0)))
                            .toList(),
                    own.change(),
                    moderated.verdict(items.size()),
                    costOf(item).passes.standingOut().orElse(""),
                    excesses[i]));
        }
        rows.sort(Comparator.comparing(Bench.FileRow::verdict)
                .thenComparingLong(row -> -Math.abs(row.lastCpuNanos()
                        - (row.verdict() == Diff.Verdict.SAME
                                ? 0
                                : row.cpuNanos().get(0))))
                .thenComparing(Bench.FileRow::name));
        return rows;
    }

    /** Samples leave the cost of starting up out, so they are preferred. Files that break the rule are left out of it. */
    List<Bench.GrowthRow> growth() {
        List<Item> usual = IntStream.range(0, items.size())
                .filter(i -> excesses[i] == 0)
                .mapToObj(items::get)
                .toList();
        long compileSamples =
                usual.stream().mapToLong(item -> costOf(item).compileSamples).sum();
        List<Bench.GrowthRow> rows = new ArrayList<>();
        (compileSamples > 0
                        ? growthOf("compile time", usual, item -> samplesOf(item, costOf(item).compileSamples))
                        : growthOf("CPU time", usual, item -> item.change().afterNanos() / 1e6))
                .ifPresent(rows::add);
        Tally<String> passes = new Tally<>();
        usual.stream()
                .map(item -> costOf(item).passes)
                .forEach(own -> own.keys().forEach(pass -> passes.add(pass, own.get(pass))));
        passes.heaviestFirst().stream()
                .filter(pass -> (double) passes.get(pass).samples() >= LARGE_SHARE * (double) compileSamples)
                .forEach(pass -> growthOf(
                                pass,
                                usual,
                                item -> samplesOf(
                                        item, costOf(item).passes.get(pass).samples()))
                        .ifPresent(rows::add));
        return rows;
    }

    /** As if every file had run as often as the first: some ran once more to warm up, or once less before Ctrl-C. */
    private double samplesOf(Item item, long samples) {
        return (double) samples * runCountOf(items.get(0)) / runCountOf(item);
    }

    private double runCountOf(Item item) {
        return Math.max(
                1,
                (double) costOf(item).cpuNanosByPid.values().stream()
                                .mapToLong(nanos -> nanos)
                                .sum()
                        / Math.max(1, item.change().afterNanos()));
    }

    private static Optional<Bench.GrowthRow> growthOf(String name, List<Item> items, ToDoubleFunction<Item> count) {
        return Growth.of(
                name,
                items.stream()
                        .map(item -> new Growth.Point(item.bytes, count.applyAsDouble(item)))
                        .toList());
    }

    private ProgramCosts.Cost costOf(Item item) {
        return costs.isEmpty()
                ? new ProgramCosts.Cost()
                : costs.get(costs.size() - 1).of(item.name);
    }
}
