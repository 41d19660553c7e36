package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static dev.hotpass.cli.Run.json;
import static dev.hotpass.cli.Run.named;
import static dev.hotpass.cli.Run.shared;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotpass.analyzer.compile.Quality;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.Tally;
import dev.hotpass.analyzer.report.Diff;
import dev.hotpass.analyzer.report.RunSummary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffTest {
    @TempDir
    Path folder;

    private static Path run(String side, int number) {
        return shared("captures/llvm/repeats/" + side + "/" + number + ".perf-script.zst");
    }

    @Test
    void identicalRunsPassAndTheVerifierFails() {
        for (int before = 1; before <= 3; before++) {
            for (int after = 1; after <= 3; after++) {
                hotpass("diff", run("base", before), run("base", after), "--fail-above", "10%")
                        .succeeded();
                assertFailsOnGreedy(run("base", before), run("verify", after));
            }
        }
        assertFailsOnGreedy(run("base", 1).getParent(), run("verify", 1).getParent());
    }

    private static void assertFailsOnGreedy(Path before, Path after) {
        Run diff = hotpass("diff", before, after, "--fail-above", "10%", "--format", "json");
        assertThat(diff.exitCode()).isEqualTo(1);
        assertThat(diff.json()
                        .get("passes")
                        .valueStream()
                        .filter(row -> row.get("verdict").asText().equals("slower"))
                        .map(row -> row.get("name").asText()))
                .containsExactly("RAGreedyLegacy");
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
            Diff same = Diff.of(before, simulate(random, runsASide, samplesARun, 1));
            alarms += Stream.of(same.passes(), same.functions(), List.of(same.total()))
                            .flatMap(List::stream)
                            .anyMatch(row -> row.verdict() != Diff.Verdict.SAME)
                    ? 1
                    : 0;
            found += Diff.of(before, simulate(random, runsASide, samplesARun, 2)).slowerByMoreThan(0.1).stream()
                            .anyMatch(row -> row.name().equals("pass2"))
                    ? 1
                    : 0;
        }
        System.out.println(runsASide + " runs of " + samplesARun + ": " + alarms + " false alarms, " + found
                + " doublings found, of " + comparisons);
        assertThat(alarms).isLessThanOrEqualTo(comparisons / 20);
        assertThat(found).isGreaterThan(comparisons * 9 / 10);
    }

    private static List<RunSummary> simulate(Random random, int runs, int samples, double factorOfSecondPass) {
        List<RunSummary> summaries = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            Tally<String> passes = new Tally<>();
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
            }
            summaries.add(new RunSummary(
                    Event.named("cpu-clock"),
                    passes.sum(),
                    0.001,
                    Quality.NONE,
                    new Tally<>(),
                    passes,
                    passes,
                    new Tally<>(),
                    passes));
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

    @Test
    void matchesFunctionsAcrossBuildsAndSeesThroughASlowMachine() throws IOException {
        Path before = Files.writeString(
                folder.resolve("before"),
                "t;main;emit(int) (.llvm.1) 500\nt;main;draw.isra.0 1000\nt;main;sort 1000\nt;main;old 300\n");
        Path after = Files.writeString(
                folder.resolve("after"),
                "t;main;emit(int) [clone .part.3] 3000\nt;main;draw 2000\nt;main;sort.cold 2000\n");
        JsonNode diff = json("diff", before, after, "--flame", folder.resolve("diff.svg"));

        assertThat(diff.get("machine_factor").asDouble()).isEqualTo(2);
        assertThat(Stream.of("emit", "draw", "sort", "old")
                        .map(name -> named(diff.get("functions"), name)
                                .get("verdict")
                                .asText()))
                .containsExactly("slower", "same", "same", "faster");
        assertThat(folder.resolve("diff.svg")).content().contains(">old<");
    }

    @Test
    void theTotalFailsOnlyWithRepeatedRuns() throws IOException {
        for (String side : List.of("before", "after")) {
            for (int run = 0; run < 3; run++) {
                int weight = (side.equals("after") ? 3000 : 2000) + 10 * run;
                Files.writeString(
                        Files.createDirectories(folder.resolve(side)).resolve("run" + run),
                        "t;a " + weight + "\nt;b " + (weight + 1) + "\n");
            }
        }
        assertThat(hotpass("diff", folder.resolve("before"), folder.resolve("after"), "--fail-above", "10%")
                        .exitCode())
                .isEqualTo(1);
        hotpass("diff", folder.resolve("before"), folder.resolve("after"), "--fail-above", "60%")
                .succeeded();
        hotpass("diff", folder.resolve("before/run0"), folder.resolve("after/run0"), "--fail-above", "10%")
                .succeeded();
    }

    @Test
    void whatKeptItsTimeIsTheSameWhenMostOfTheWorkGoesOrDoubles() throws IOException {
        JsonNode fixed = json(
                "diff",
                Run.sample("stutter.trace"),
                Run.sample("stutter-fixed.perf-script.zst"),
                "--thread",
                "RenderThread",
                "--time",
                "+0.5s,");
        assertThat(fixed.get("functions").findValuesAsText("verdict"))
                .contains("faster")
                .doesNotContain("slower");

        for (int shaders : List.of(1, 2)) {
            String passes = IntStream.range(0, 30)
                    .mapToObj(pass -> "t;glLinkProgram;P" + pass + "::runOnFunction " + 300 * shaders + "\n")
                    .collect(Collectors.joining());
            Files.writeString(folder.resolve("run" + shaders), passes + "t;physics 1001\n");
        }
        JsonNode doubled = json("diff", folder.resolve("run1"), folder.resolve("run2"));
        assertThat(doubled.get("passes").findValuesAsText("verdict")).containsOnly("slower");
        assertThat(named(doubled.get("functions"), "physics").get("verdict").asText())
                .isEqualTo("same");
    }
}
