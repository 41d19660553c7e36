package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static dev.hotpass.cli.Run.json;
import static dev.hotpass.cli.Run.named;
import static dev.hotpass.cli.Run.shared;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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

    @ParameterizedTest
    @CsvSource({"folded", "folded --weight samples", "pprof"})
    void aCaptureEqualsItselfInAPoorerFormat(String format) {
        Path trace = Run.sample("stutter.trace");
        Path poorer = folder.resolve("poorer");
        hotpass(Stream.concat(Stream.of("convert", trace, "-o", poorer, "--to"), Stream.of(format.split(" ")))
                        .toArray())
                .succeeded();
        for (JsonNode diff : List.of(json("diff", trace, poorer), json("diff", poorer, trace))) {
            assertThat(diff.get("unit")).isEqualTo(json("top", trace).get("unit"));
            for (String table : List.of("phases", "passes", "functions")) {
                assertThat(diff.get(table).findValuesAsText("after_weight"))
                        .isNotEmpty()
                        .isEqualTo(diff.get(table).findValuesAsText("before_weight"));
            }
        }
        hotpass("report", "--base", poorer, trace).succeeded();
    }

    /** The runs' numbers of samples, averaged. */
    @Test
    void theFlameGraphDoesNotRoundAMean() throws IOException {
        for (int run = 0; run < 3; run++) {
            Files.writeString(
                    Files.createDirectories(folder.resolve("old")).resolve("run" + run),
                    "t;main 9\n" + (run < 1 ? "t;rare 1\n" : ""));
            Files.writeString(
                    Files.createDirectories(folder.resolve("new")).resolve("run" + run),
                    "t;main 9\n" + (run < 2 ? "t;rare 1\n" : ""));
        }
        hotpass("diff", folder.resolve("old"), folder.resolve("new"), "--flame", folder.resolve("diff.svg"))
                .succeeded();

        assertThat(folder.resolve("diff.svg"))
                .content()
                .contains("before: 0.33 samples", "after: 0.67 samples", "change: +0.33 samples (+100.00%)");
    }

    @Test
    void framesLeadAndSayWhichStallsWentAwayOrCame() throws IOException {
        Path before = Script.file(folder, "RenderThread;main;lava;glLinkProgram 40", "RenderThread;main;draw 30");
        Path after = Script.file(
                folder,
                "RenderThread;main;draw 20",
                "RenderThread;main;snow;glLinkProgram 25",
                "RenderThread;main;draw 6");
        Path beforeLog =
                Files.writeString(folder.resolve("a.csv"), "start_s,end_s\n1.000,1.040\n1.040,1.050\n1.050,1.060\n");
        Path afterLog =
                Files.writeString(folder.resolve("b.csv"), "start_s,end_s\n1.000,1.010\n1.010,1.020\n1.020,1.045\n");
        JsonNode diff = json("diff", before, after, "--base-frames", beforeLog, "--frames", afterLog);

        assertThat(diff.at("/summary/0").asText())
                .isEqualTo(
                        "Frames lost to compiles: 1 before, 1 after. The worst frame went from 40 to 25 ms, and the 1% low from 25.0 to 40.0 fps.");
        assertThat(diff.at("/summary/1").asText())
                .startsWith("New stalls: snow < main (frame 2). Stalls that went away: lava < main (frame 0).");
        assertThat(json("diff", before, after, "--frames", afterLog)
                        .get("frames")
                        .isNull())
                .as("with one side's frames")
                .isTrue();
    }

    @Test
    void theFlameGraphHasTheMeansOfTheRuns() {
        Path runs = shared("captures/llvm/repeats");
        hotpass("diff", runs.resolve("base"), runs.resolve("verify"), "--flame", folder.resolve("diff.svg"))
                .succeeded();
        assertThat(folder.resolve("diff.svg")).content().contains("684.67 samples", "747.67 samples");
    }

    @Test
    void theChartHasEveryRowThatChanged() {
        String[] before = IntStream.range(0, 40)
                .mapToObj(i -> "t;main;f" + i + " " + (i == 0 ? 4000 : 5))
                .toArray(String[]::new);
        String[] after =
                Stream.of(before).map(line -> line.replace(" 5", " 90")).toArray(String[]::new);
        hotpass("diff", Script.file(folder, before), Script.file(folder, after), "--chart", folder.resolve("chart.svg"))
                .succeeded();
        assertThat(folder.resolve("chart.svg"))
                .content()
                .contains(IntStream.range(1, 40)
                        .mapToObj(i -> "f" + i + " (slower)")
                        .toList());
    }

    @Test
    void theChartMarksWhatIsInconclusiveAndWhatWasRecovered() {
        Path chart = folder.resolve("chart.svg");
        Path svg = folder.resolve("flame.svg");
        JsonNode diff = Run.json(
                "diff",
                Run.sample("meadow"),
                Run.sample("meadow-fixed"),
                "--shader",
                "fire",
                "--chart",
                chart,
                "--flame",
                svg);
        JsonNode doubtful = diff.get("passes")
                .valueStream()
                .filter(row -> row.get("inconclusive").asBoolean()
                        && row.get("recovered").asBoolean())
                .findFirst()
                .orElseThrow();
        assertThat(chart)
                .content()
                .contains(
                        doubtful.get("name").asText() + " (recovered) (inconclusive)", "italic", ">SelectionDAGISel<");
        assertThat(svg).content().containsPattern("<g font-style=\"italic\"[^>]*><title>[^\n]*RAGreedy");
    }

    /** The fixed game builds the program while loading, in no frame. */
    @Test
    void oneProgramsFramesAreComparedThoughASideHasNone() {
        Run run = hotpass("diff", Run.sample("meadow"), Run.sample("meadow-fixed"), "--shader", "fire")
                .succeeded();
        assertThat(run.err()).doesNotContain("frames are not compared");
        assertThat(run.out())
                .startsWith("Frames lost to compiles: 1 before, 0 after.")
                .contains("Stalls that went away: fire (frame 76).")
                .doesNotContain("worst frame", "water");
        assertThat(hotpass("diff", Run.sample("meadow"), Run.sample("meadow-fixed"), "--time", "+0.2s,+0.4s")
                        .err())
                .contains("has none that the filters keep");
    }

    @Test
    void pythonsModuleAndLambdaAreRowsOfTheirOwn() {
        Path capture = Script.file(folder, "t;py::<module>:/a.py 3", "t;py::<module>:/a.py;py::<lambda>:/a.py 2");
        assertThat(Run.json("diff", capture, capture).get("functions").findValuesAsText("name"))
                .containsExactly("py::<module>:/a.py", "py::<lambda>:/a.py");
    }

    @Test
    void differentEventsAreRefusedByName() throws IOException {
        Path cycles = Files.writeString(
                folder.resolve("cycles"), Script.of("t;main 5").replace("cpu-clock", "cycles"));
        hotpass("diff", Script.file(folder, "t;main 5"), cycles).refused("measures cycles", "cpu-clock");
    }

    @Test
    void movingCompilesOffTheRenderThreadIsNews() {
        String draw = "RenderThread;clone;draw 200";
        Path before = Script.file(folder, draw, "RenderThread;clone;glLinkProgram 100");
        Path after = Script.file(folder, draw, "WarmUp;clone;glLinkProgram 100");
        assertThat(hotpass("diff", before, after).out())
                .startsWith("Compiling that holds up render and main threads fell from 100 to 0 ms. No phase");
        assertThat(hotpass("diff", before, Script.file(folder, "t;main;draw 7")).out())
                .contains("only 7 samples");
    }

    @Test
    void theGateFailsWhenCompilesMoveOntoTheRenderThreadAndSaysWhenItCannotTell() {
        Path one = shared("faults/all-clear/one.txt.zst");
        Path triple = shared("faults/all-clear/triple.txt.zst");

        assertThat(hotpass(
                                "diff",
                                Run.sample("stutter-fixed.perf-script.zst"),
                                Run.sample("stutter.perf-script.zst"),
                                "--fail-above",
                                "10%")
                        .exitCode())
                .isOne();
        assertThat(hotpass("diff", one, triple, "--fail-above", "10%").exitCode())
                .isEqualTo(3);
        hotpass("diff", one, triple, "--fail-above", "10%", "--allow-unknown").succeeded();
    }

    /** Drawing sped up by 17% while the total rose by 29%, as between two identical runs on a busy machine. */
    @Test
    void workThatABusyMachineSparedIsNoBaseline() {
        Path before = Script.file(folder, "t;main;draw 2000", "t;main;script 1000", "t;main;glLinkProgram 1500");
        Path after = Script.file(folder, "t;main;draw 1660", "t;main;script 1700", "t;main;glLinkProgram 2440");

        Run run = hotpass("diff", before, after, "--fail-above", "10%", "--format", "json");
        assertThat(run.exitCode()).isEqualTo(3);
        assertThat(run.json().get("machine_factor").asDouble()).isGreaterThan(1);
    }

    @Test
    void aSixfoldRiseOverThreeNoisyRunsIsPlain() throws IOException {
        int[][] samplesBySide = {{100, 101, 102}, {420, 600, 850}};
        for (int side = 0; side < 2; side++) {
            for (int samples : samplesBySide[side]) {
                Script.file(Files.createDirectories(folder.resolve("side" + side)), "t;main;glLinkProgram " + samples);
            }
        }

        Run run = hotpass("diff", folder.resolve("side0"), folder.resolve("side1"), "--fail-above", "10%");
        assertThat(run.exitCode()).isOne();
        assertThat(run.out()).startsWith("Slower: compile time");
    }

    @Test
    void lostSamplesCouldHideARise() throws IOException {
        Path whole = Script.file(folder, "t;main;draw 1000", "t;main;glLinkProgram 2000");
        Path lossy = Files.writeString(
                folder.resolve("lossy"), Files.readString(whole) + "t 100/100 9.000000: PERF_RECORD_LOST lost 900\n");

        hotpass("diff", whole, whole, "--fail-above", "10%").succeeded();
        assertThat(hotpass("diff", whole, lossy, "--fail-above", "10%").exitCode())
                .isEqualTo(3);
    }

    @Test
    void theChartLeavesOutFunctionsWithoutSelfTime() {
        Path chart = folder.resolve("chart.svg");
        hotpass(
                        "diff",
                        Script.file(folder, "t;outer;inner 20"),
                        Script.file(folder, "t;outer;inner 20"),
                        "--chart",
                        chart)
                .succeeded();
        assertThat(chart).content().contains(">inner<").doesNotContain(">outer<");
    }

    @Test
    void theChartShowsAPhaseThatChangedOutsideAnyPass() {
        String steady = "t;main;glLinkProgram;GVN::runOnFunction 300";
        Path chart = folder.resolve("chart.svg");
        hotpass(
                        "diff",
                        Script.file(folder, steady, "t;main;glCompileShader 50"),
                        Script.file(folder, steady, "t;main;glCompileShader 200"),
                        "--chart",
                        chart)
                .succeeded();
        assertThat(chart).content().contains("GPU driver compile (slower)");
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
