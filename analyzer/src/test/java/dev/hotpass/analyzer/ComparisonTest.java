package dev.hotpass.analyzer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analysis.diff.RowJudge;
import dev.hotpass.analysis.diff.RunSummary;
import dev.hotpass.analysis.diff.Runs;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.compile.Quality;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.report.Diff;
import dev.hotpass.model.run.RunFacts;
import dev.hotpass.model.sums.Tally;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whether a change is told from noise. */
class ComparisonTest {
    @TempDir
    Path folder;

    private static Diff diff(Path before, Path after) {
        Captures runs = Captures.of(List.of(before)).build();
        return Comparison.of(runs, runs.withFiles(List.of(after))).diff();
    }

    @Test
    void identicalRunsNeverFailAndTheVerifierDoes() {
        Path runs = Scene.shared("captures/llvm/repeats");
        for (int before = 1; before <= 3; before++) {
            for (int after = 1; after <= 3; after++) {
                Path base = runs.resolve("base/" + before + ".perf-script.zst");
                assertThat(diff(base, runs.resolve("base/" + after + ".perf-script.zst"))
                                .slowerByMoreThan(0.1))
                        .isEmpty();
                assertFailsOnGreedy(diff(base, runs.resolve("verify/" + after + ".perf-script.zst")));
            }
        }
        assertFailsOnGreedy(diff(runs.resolve("base"), runs.resolve("verify")));
    }

    private static void assertFailsOnGreedy(Diff diff) {
        assertThat(diff.gate(0.1).result()).isEqualTo(Gate.Result.FAIL);
        assertThat(diff.passes())
                .filteredOn(row -> row.verdict() == Diff.Verdict.SLOWER)
                .extracting(Diff.Row::name)
                .containsExactly("RAGreedyLegacy");
    }

    @Test
    void movingACompileToAWorkerAndWaitingForItIsNoFix() {
        Scene before = new Scene();
        before.thread("RenderThread")
                .calmFrames(100)
                .run("clone;glLinkProgram", 200)
                .calmFrames(5);
        for (boolean waits : new boolean[] {true, false}) {
            Scene after = new Scene();
            Scene.Actor render = after.thread("RenderThread").calmFrames(100);
            Scene.Actor worker = after.thread("Worker").waitFor(render).run("clone;glLinkProgram", 200);
            (waits ? render.waitFor(worker) : render).calmFrames(5);
            assertThat(diff(before.write(folder, true), after.write(folder, true))
                            .felt()
                            .verdict())
                    .isEqualTo(waits ? Diff.Verdict.SAME : Diff.Verdict.FASTER);
        }
    }

    @Test
    void foldedRunsMayComeAfterAnyNumberOfOthers() throws IOException {
        Path runs = Files.createDirectory(folder.resolve("runs"));
        for (int run = 0; run < 40; run++) {
            Scene.of("t;main;draw 50", "t;main;emit@libLLVM.so 50").write(runs, false);
        }
        Diff diff = diff(runs, Scene.written(folder, "t;main;draw 50\nt;main;emit 50\n"));
        assertThat(diff.compile().afterWeight()).isEqualTo(diff.compile().beforeWeight());
    }

    /** 200 passes of very different sizes; the machine's speed swings by 20% and each pass's by 3%. */
    @ParameterizedTest
    @CsvSource({"1, 2000", "1, 50000", "3, 2000", "3, 50000"})
    void falseAlarmsStayUnderFivePercent(int runsASide, int samplesARun) {
        Random random = new Random(runsASide * 31L + samplesARun);
        int comparisons = 400;
        int alarms = 0;
        int found = 0;
        for (int i = 0; i < comparisons; i++) {
            List<RunSummary> before = simulate(random, runsASide, samplesARun, 1);
            Diff same = diffOf(before, simulate(random, runsASide, samplesARun, 1));
            alarms += Stream.of(same.passes(), same.functions(), same.phases(), List.of(same.total(), same.compile()))
                            .flatMap(List::stream)
                            .anyMatch(row -> row.verdict() != Diff.Verdict.SAME)
                    ? 1
                    : 0;
            found += diffOf(before, simulate(random, runsASide, samplesARun, 2)).slowerByMoreThan(0.1).stream()
                            .anyMatch(row -> row.name().equals("pass2"))
                    ? 1
                    : 0;
        }
        System.out.println(runsASide + " runs of " + samplesARun + ": " + alarms + " false alarms, " + found
                + " doublings found, of " + comparisons);
        assertThat(alarms).isLessThanOrEqualTo(comparisons / 20);
        assertThat(found).isGreaterThan(comparisons * 9 / 10);
    }

    private static Diff diffOf(List<RunSummary> before, List<RunSummary> after) {
        Runs runs = new Runs();
        before.forEach(run -> runs.add(run, true));
        after.forEach(run -> runs.add(run, false));
        return RowJudge.of(runs, 0, Optional.empty());
    }

    private static List<RunSummary> simulate(Random random, int runs, int samples, double factorOfSecondPass) {
        List<RunSummary> summaries = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            Tally<String> passes = new Tally<>();
            List<RunSummary.FunctionRow> functions = new ArrayList<>();
            double speed = Math.exp(0.2 * random.nextGaussian());
            for (int pass = 1; pass <= 200; pass++) {
                double mean = samples
                        / 5.88
                        / pass
                        * speed
                        * Math.exp(0.03 * random.nextGaussian())
                        * (pass == 2 ? factorOfSecondPass : 1);
                long count = poisson(random, mean);
                passes.add("pass" + pass, new Amount(count, count * 1000));
                functions.add(new RunSummary.FunctionRow("pass" + pass, true, count * 1000, 0, 0));
            }
            Tally<String> phases = new Tally<>();
            phases.add("LLVM other", passes.sum());
            RunSummary.Whole whole = new RunSummary.Whole(
                    Event.named("cpu-clock"),
                    passes.sum(),
                    passes.sum(),
                    Amount.ZERO,
                    Amount.ZERO,
                    Amount.ZERO,
                    Amount.ZERO,
                    Amount.ZERO,
                    false,
                    RunFacts.Cache.UNKNOWN,
                    0,
                    0,
                    0.001,
                    Quality.NONE,
                    false,
                    Map.of());
            summaries.add(new RunSummary(whole, phases, new Tally<>(), passes, Set.of(), Map.of(), functions));
        }
        return summaries;
    }

    private static long poisson(Random random, double mean) {
        if (mean > 100) {
            return Math.round(mean + Math.sqrt(mean) * random.nextGaussian());
        }
        long count = 0;
        for (double time = random.nextExponential(); time < mean; time += random.nextExponential()) {
            count++;
        }
        return count;
    }
}
