package dev.hotpass.analysis.diff;

import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.compiles.HiddenCompiles;
import dev.hotpass.analysis.context.Contexts;
import dev.hotpass.analysis.passes.PassTotals;
import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.compile.Quality;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.model.Function;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.run.RunFacts;
import dev.hotpass.model.sums.Amounts;
import dev.hotpass.model.sums.SelfAndTotal;
import dev.hotpass.model.sums.Tally;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** What a comparison needs of one run, by names that match across builds. */
public record RunSummary(
        Whole whole,
        Tally<String> phases,
        Tally<String> phasesOutsidePasses,
        Tally<String> passes,
        Set<String> recoveredPasses,
        Map<String, String> familiesByPass,
        List<FunctionRow> functions) {
    /**
     * @param felt compile work on render and main threads, and what they waited for
     * @param hidden what else may be compiling, in stretches that are longer than a frame
     * @param perhapsFelt the time in which a render or main thread may have waited for a compile
     * @param nameless the compile time that would have other rows if the compiler had all its names
     * @param nanos how long the selected samples last; zero without times
     * @param samplesPerWeight turns a weight into the number of equal samples that would be as precise
     */
    public record Whole(
            Event event,
            Amount total,
            Amount compile,
            Amount nameless,
            Amount felt,
            Amount suspected,
            Amount hidden,
            Amount perhapsFelt,
            boolean isCutShort,
            RunFacts.Cache cache,
            long nanos,
            long nanosOutsideCompiles,
            double samplesPerWeight,
            Quality quality,
            boolean logsBuilds,
            Map<String, Long> nanosByProgram) {}

    /** @param isOnStacks false for the name that only stands for samples without frames */
    public record FunctionRow(
            String name, boolean isOnStacks, long selfWeight, long totalWeight, long weightOutsideCompiles) {}

    public static RunSummary of(SelectedAnalysis analysis) {
        Recording recording = analysis.recording();
        Passes passes = PassTotals.of(analysis);
        Tally<String> phases = new Tally<>();
        Tally<String> phasesOutsidePasses = new Tally<>();
        for (Passes.PhaseRow row : passes.phases()) {
            String name = row.phase().compiler() + " " + row.phase().name();
            phases.add(name, row.amount());
            phasesOutsidePasses.add(name, row.outsidePasses());
        }
        Tally<String> selfByPass = new Tally<>();
        Set<String> recoveredPasses = new HashSet<>();
        Map<String, String> familiesByPass = new HashMap<>();
        for (Passes.PassRow row : passes.passes()) {
            String name = FunctionKey.ofPass(row.name());
            selfByPass.add(name, row.self());
            familiesByPass.put(name, analysis.whole().rules().familyOfPass(name));
            if (row.isRecovered()) {
                recoveredPasses.add(name);
            }
        }
        boolean logsBuilds = analysis.whole().recording().samples().isTimeline()
                && !recording.facts().probe().calls().isEmpty();
        boolean hasTimes = analysis.whole().recording().samples().isTimeline()
                && recording.samples().size() > 0;
        long periodNanos = hasTimes ? analysis.whole().order().periodNanos() : 1;
        HiddenCompiles hidden = hasTimes
                ? new HiddenCompiles("", analysis, analysis.stalls(), FrameOptions.DEFAULT.frameNanos())
                : null;
        LongFunction<Amount> asSamples = time -> new Amount(
                time / periodNanos,
                time
                        / periodNanos
                        * (passes.total().weight() / Math.max(1, passes.total().samples())));
        LongSummaryStatistics times = IntStream.range(
                        0, hasTimes ? recording.samples().size() : 0)
                .mapToLong(recording.samples()::timeNanos)
                .summaryStatistics();
        long nanos = hasTimes ? times.getMax() - times.getMin() : 0;
        Whole whole = new Whole(
                recording.event(),
                passes.total(),
                phases.sum(),
                selfByPass
                        .get(FunctionKey.UNNAMED_PASSES)
                        .plus(passes.quality().strippedCompilers().isEmpty() ? Amount.ZERO : phasesOutsidePasses.sum()),
                analysis.felt(),
                analysis.suspected(),
                asSamples.apply(hidden == null ? 0 : hidden.unsuspectedNanos()),
                asSamples.apply(hidden == null ? 0 : hidden.heldUpNanos()),
                recording.facts().isCutShort(),
                recording.facts().run().cache(),
                nanos,
                Math.max(0, nanos - phases.sum().samples() * periodNanos),
                recording.event().countsSamples() ? samplesPerWeight(recording.samples()) : 0,
                passes.quality(),
                logsBuilds,
                logsBuilds ? programsOf(analysis) : Map.of());
        return new RunSummary(
                whole, phases, phasesOutsidePasses, selfByPass, recoveredPasses, familiesByPass, functionsOf(analysis));
    }

    /** On the CPU, since time without a core is the machine's. */
    private static Map<String, Long> programsOf(SelectedAnalysis analysis) {
        Map<String, Long> nanosByName = new TreeMap<>();
        analysis.builds()
                .forEach(build -> nanosByName.merge(
                        build.program().family(), analysis.whole().cpuNanosOf(build), Long::sum));
        return nanosByName;
    }

    private static List<FunctionRow> functionsOf(SelectedAnalysis analysis) {
        Recording recording = analysis.recording();
        SampleTable rows = recording.samples();
        InternTable<String> keys = new InternTable<>();
        int noFrames = keys.intern(Function.UNKNOWN_NAME);
        int[] keysByFrame = FunctionKey.byFrame(recording.tables(), keys);
        SelfAndTotal amounts =
                SelfAndTotal.of(recording.stacks(), Amounts.byStack(recording), keysByFrame, keys.size());
        Amounts outsideCompiles = new Amounts(keys.size());
        for (int row = 0; row < rows.size(); row++) {
            if (analysis.contextOf(row) == Contexts.NONE) {
                int leaf = rows.stack(row) == StackTable.EMPTY
                        ? noFrames
                        : keysByFrame[recording.stacks().frame(rows.stack(row))];
                outsideCompiles.add(leaf, rows.count(row), rows.weight(row));
            }
        }
        List<FunctionRow> functions = new ArrayList<>();
        for (int key = 0; key < keys.size(); key++) {
            boolean isOnStacks = amounts.total().samples(key) > 0;
            if (isOnStacks || outsideCompiles.samples(key) > 0) {
                functions.add(new FunctionRow(
                        keys.get(key),
                        isOnStacks,
                        amounts.self().weight(key),
                        amounts.total().weight(key),
                        outsideCompiles.weight(key)));
            }
        }
        return functions;
    }

    /** Kish's effective sample size over the total weight: one over the period, where all periods are equal. */
    private static double samplesPerWeight(SampleTable rows) {
        double sum = 0;
        double sumOfSquares = 0;
        for (int row = 0; row < rows.size(); row++) {
            double weight = (double) rows.weight(row);
            sum += weight;
            sumOfSquares += weight * weight / (double) rows.count(row);
        }
        return sum == 0 ? 0 : sum / sumOfSquares;
    }
}
