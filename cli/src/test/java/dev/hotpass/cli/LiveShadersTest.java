package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records the probe's scenes on Mesa's software drivers, and holds the result against their own stopwatches. */
class LiveShadersTest {
    private static final Path SCENES = Run.ROOT.resolve("probe/src/test/c");

    @TempDir
    static Path built;

    @TempDir
    Path folder;

    @BeforeAll
    static void build() throws IOException, InterruptedException {
        Tool.named("perf");
        Tool gcc = Tool.named("gcc");
        for (String stage : List.of("vert", "frag", "comp")) {
            Files.copy(SCENES.resolve("heavy.glsl"), built.resolve("heavy." + stage));
            Tool.named("glslangValidator").run(built, "-V", "-g", "-D" + stage, "heavy." + stage, "-o", stage + ".spv");
        }
        gcc.run(built, "-D_GNU_SOURCE", "-pie", "-fPIE", SCENES.resolve("host.c"), "-o", "host");
        gcc.run(built, "-shared", "-fPIC", SCENES.resolve("pipeline_scene.c"), "-lvulkan", "-o", "pipeline.so");
        gcc.run(built, "-shared", "-fPIC", SCENES.resolve("state_scene.c"), "-lEGL", "-lGLESv2", "-o", "state.so");
    }

    private Path recording() {
        return folder.resolve("recording");
    }

    /** Returns the stopwatch's nanoseconds by name. */
    private Map<String, Long> record(String scene) throws IOException {
        Path stopwatch = folder.resolve("stopwatch");
        hotpass(
                        "record",
                        "-o",
                        recording(),
                        "-F",
                        250,
                        "--frame-rate",
                        20,
                        "--",
                        "sh",
                        "-c",
                        "cd \"$0\" && LIBGL_ALWAYS_SOFTWARE=1 exec ./host " + scene + " >\"$1\"",
                        built,
                        stopwatch)
                .succeeded();
        return Files.readAllLines(stopwatch).stream()
                .map(line -> line.split(" "))
                .collect(Collectors.toMap(words -> words[1], words -> Long.parseLong(words[2]), Long::sum));
    }

    private JsonNode programs() {
        return Run.json("shaders", recording()).get("programs");
    }

    private static List<Tuple> outcomes(JsonNode programs) {
        return programs.valueStream()
                .map(row -> tuple(
                        row.get("name").asText(),
                        row.get("outcome").asText(),
                        row.get("differs_in").toString()))
                .toList();
    }

    private static long wallNanos(JsonNode programs) {
        return programs.valueStream()
                .mapToLong(row -> row.get("wall_ns").asLong())
                .sum();
    }

    @Test
    void aBatchCostsWhatItsStopwatchSaysAndItsVariantsHaveNamesOfTheirOwn() throws IOException {
        Map<String, Long> stopwatch = record("./pipeline.so batch");
        JsonNode programs = programs();

        assertThat(wallNanos(programs)).isCloseTo(stopwatch.get("batch"), withinPercentage(10));
        assertThat(programs.valueStream().map(row -> row.get("name").asText()))
                .hasSize(4)
                .doesNotHaveDuplicates()
                .allMatch(name -> name.startsWith("heavy.comp#"));

        // As hotpass 0.2.0 lists them, without their variants.
        Path list = Files.writeString(
                folder.resolve("list"),
                "hotpass-warm-up 1\n" + programs.get(0).get("id").asText().split("-")[0] + "\tname\n");
        assertThat(hotpass("shaders", recording(), "--check-warm-up", list, "--format", "json")
                        .json()
                        .at("/warm_up/cured_count")
                        .asInt())
                .isOne();
    }

    @Test
    void variantsAreNoDuplicates() throws IOException {
        Map<String, Long> stopwatch = record("./pipeline.so variants");
        JsonNode programs = programs();

        assertThat(outcomes(programs))
                .filteredOn(row -> !row.toList().contains("twice"))
                .containsExactlyInAnyOrder(
                        tuple("plain", "compiled", "[\"constant 3 = 16\"]"),
                        tuple("scaled", "compiled", "[\"constant 3 = 20\"]"),
                        tuple("blended", "compiled", "[\"blending\"]"),
                        tuple("wide", "compiled", "[\"render target\"]"));
        assertThat(Run.named(programs, "twice").get("outcomes").findValuesAsText("outcome"))
                .containsExactly("compiled", "duplicate");
        assertThat(stopwatch)
                .hasSize(5)
                .allSatisfy((name, nanos) -> assertThat(
                                Run.named(programs, name).get("wall_ns").asLong())
                        .isCloseTo(nanos, withinPercentage(10)));
    }

    @Test
    void librariesGoToTheFirstPipelineThatLinksThem() throws IOException {
        Map<String, Long> stopwatch = record("./pipeline.so libraries");
        JsonNode programs = programs();

        assertThat(outcomes(programs))
                .containsExactlyInAnyOrder(
                        tuple("fast", "compiled", "[\"optimization\"]"),
                        tuple("optimized", "compiled", "[\"optimization\"]"),
                        tuple("blended", "compiled", "[\"blending\"]"));
        assertThat(Run.named(programs, "fast").get("wall_ns").asLong())
                .isCloseTo(stopwatch.get("fast"), withinPercentage(10));
    }

    @Test
    void aStaleBinaryOtherStateAndAFirstDrawEachLoseTheirFrame() throws IOException {
        Map<String, Long> stopwatch = record("./state.so");
        JsonNode programs = programs();
        JsonNode frames = Run.json("frames", recording()).get("frames");

        assertThat(outcomes(programs))
                .containsExactlyInAnyOrder(
                        tuple("fire", "binary-rejected", "[]"),
                        tuple("water.frag", "recompiled", "[\"blending\"]"),
                        tuple("Sky", "compiled-at-draw", "[]"));
        assertThat(Run.json("compiles", recording()).get("advice").asText()).contains("To fix it");
        Map.of(10, "fire", 20, "water.frag", 30, "Sky").forEach((index, name) -> {
            JsonNode cost = Run.named(frames.get(index).get("program_costs"), name);
            assertThat(cost.get("outcome")).isEqualTo(Run.named(programs, name).get("outcome"));
            assertThat(cost.get("wall_ns").asLong()).isCloseTo(stopwatch.get(name), withinPercentage(10));
        });
    }
}
