package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Recordings of real engines, on which the outcome or the cure was once wrong. All have logs of format 1. */
class EnginesTest {
    @TempDir
    Path folder;

    private static Path engine(String name) {
        return Run.shared("faults/engines/" + name);
    }

    /** Without what it is about. */
    private static String adviceOf(String command, Path recording) {
        return Run.json(command, recording).get("advice").asText().replaceFirst("^About [^:]+: ", "");
    }

    private static List<String> valuesOf(JsonNode rows, String field) {
        return rows.valueStream().map(row -> row.get(field).asText()).toList();
    }

    @ParameterizedTest
    @CsvSource({"qt-vulkan, submit a draw", "supertuxkart, draw with it once", "zink, draw with it once"})
    void everyCommandGivesOneCauseAndOneCure(String name, String cure) {
        String advice = adviceOf("frames", engine(name));

        assertThat(advice).startsWith("it was compiled at its first draw.").contains(cure);
        assertThat(Stream.of("summary", "compiles", "shaders").map(command -> adviceOf(command, engine(name))))
                .containsOnly(advice);
    }

    @Test
    void qtsPipelineCostsItsFirstDrawAndNoOtherFrame() {
        JsonNode programs = Run.json("shaders", engine("qt-vulkan")).get("programs");

        assertThat(valuesOf(programs, "outcome")).containsOnly("compiled-at-draw");
        assertThat(programs.get(0).get("frames")).hasToString("[61]");
        assertThat(programs.get(0).get("wall_ns").asLong() / 1e6).isCloseTo(102 + 7, withinPercentage(5));
    }

    @Test
    void superTuxKartLostItsFrameToElevenProgramsAndToNoDuplicate() {
        JsonNode costs =
                Run.json("frames", engine("supertuxkart")).get("frames").get(25).get("program_costs");

        assertThat(costs).hasSize(11);
        assertThat(valuesOf(costs, "outcome")).startsWith("compiled-at-draw").doesNotContain("duplicate");
    }

    /** This log has no row for the draw of frame 100, so nothing may be blamed for it. A log of today has one. */
    @Test
    void underZinkTheProgramsAreGlsAndEachTieIsMarked() {
        JsonNode shaders = Run.json("shaders", engine("zink"));
        JsonNode frames = Run.json("frames", engine("zink"));

        assertThat(shaders.get("programs"))
                .hasSize(5)
                .allSatisfy(row -> assertThat(row.get("sources").toString()).doesNotContain(".spv"));
        assertThat(frames.get("doubts")).isEmpty();
        assertThat(frames.get("frames").get(100).get("program_names")).isEmpty();
        assertThat(shaders.get("notes").toString()).contains("in frame 100");
        for (String command : List.of("summary", "frames", "compiles")) {
            assertThat(hotpass(command, engine("zink")).out()).contains("c5be7217 [inferred]");
        }
    }

    @Test
    void aColdBrowserHasNoCacheHit() {
        JsonNode programs = Run.json("shaders", engine("chromium-swiftshader")).get("programs");

        assertThat(programs.findValuesAsText("outcome"))
                .isNotEmpty()
                .allMatch(outcome -> outcome.startsWith("compiled"));
    }

    @Test
    void superTuxKartsLongWaitsAreInItsPresents() throws IOException {
        JsonNode frames = Run.json("frames", engine("supertuxkart")).get("frames");
        String[] present = Files.readAllLines(engine("supertuxkart").resolve("probe.tsv")).stream()
                .filter(row -> row.startsWith("present"))
                .toList()
                .get(35)
                .split("\t", -1);

        JsonNode wait = frames.get(35).get("waited_for");
        assertThat(wait.get("kind").asText() + " " + wait.get("name").asText()).isEqualTo("present glXSwapBuffers");
        assertThat(wait.get("wall_ns").asLong())
                .isCloseTo(Long.parseLong(present[5]) - Long.parseLong(present[4]), withinPercentage(1));
        assertThat(frames.get(26).at("/waited_for/name").asText()).startsWith("llvmpipe-");
        assertThat(hotpass("frames", engine("supertuxkart")).lines()).noneMatch(row -> row.endsWith(" -"));
    }

    @Test
    void aLoadingScreenIsToldHowToMarkPlayAndNoOtherGameIs() {
        Run run = hotpass("frames", engine("loading-screen"), "--max-late", 0);

        assertThat(run.exitCode()).isOne();
        assertThat(run.out()).contains("Only the first frames were lost, up to frame 4.", "$HOTPASS_MARKS");
        for (Path other : List.of(engine("qt-vulkan"), engine("wine"), engine("zink"), Run.sample("meadow"))) {
            assertThat(Run.json("frames", other).get("loading_until_frame").isNull())
                    .isTrue();
        }
    }

    @Test
    void winesLibrariesAreNotCalledMissing() {
        Run info = hotpass("info", engine("wine")).succeeded();

        assertThat(info.err()).isEmpty();
        assertThat(info.lines())
                .filteredOn(row -> row.contains(".dll"))
                .isNotEmpty()
                .noneMatch(row -> row.contains("--symfs"));
    }

    @Test
    void aBatchKeepsAllItsTime() {
        JsonNode programs = Run.json("shaders", engine("vulkan-batch")).get("programs");

        assertThat(programs).hasSize(4);
        assertThat(programs.valueStream()
                                .mapToLong(row -> row.get("wall_ns").asLong())
                                .sum()
                        / 1e6)
                .isCloseTo(477, withinPercentage(1));
    }

    @Test
    void aComputePipelineIsNoGraphicsPipeline() {
        assertThat(hotpass(
                                "frames",
                                engine("compute-advice.txt.zst"),
                                "--frames",
                                Run.shared("faults/libraries/frames.csv"))
                        .out())
                .contains("call vkCreateComputePipelines")
                .doesNotContain("vkCreateGraphicsPipelines");
    }

    /** The ids are those that hotpass 0.2.0 lists, which under Zink are of the layer's pipelines. */
    @Test
    void anEarlierListFindsItsPrograms() throws IOException {
        Path list = Files.writeString(folder.resolve("list"), "hotpass-warm-up 1\nf9a7f8133c39b35b\tf9a7f813\n");
        assertThat(hotpass("shaders", engine("qt-vulkan"), "--check-warm-up", list)
                        .out())
                .contains("Still stalling: f9a7f813.");

        Files.writeString(list, "hotpass-warm-up 1\n2cc06afa6c4e5fbb\t2cc06afa\n");
        hotpass("shaders", engine("zink"), "--check-warm-up", list, "--time", "+9s,+10s")
                .succeeded();
    }
}
