package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sample game builds all its materials in one function. Expected times are those of its own stopwatch. */
class ShadersTest {
    private static final Path MEADOW = Run.sample("meadow");
    private static final Path FIXED = Run.sample("meadow-fixed");

    @TempDir
    Path folder;

    /** Milliseconds of the frame in which each material was first used. */
    static Map<String, Double> firstUses(Path stopwatch) throws IOException {
        return Files.readAllLines(stopwatch).stream()
                .skip(1)
                .map(line -> line.split("\t"))
                .filter(cells -> !cells[5].equals("-"))
                .collect(Collectors.toMap(cells -> cells[5], cells -> Double.parseDouble(cells[3])));
    }

    @Test
    void eachProgramCostsWhatTheStopwatchSays() throws IOException {
        JsonNode programs = Run.json("shaders", MEADOW).get("programs");
        Map<String, Double> stopwatch = firstUses(Run.sample("meadow.stopwatch.tsv"));
        assertThat(stopwatch).hasSize(3).allSatisfy((name, millis) -> {
            JsonNode program = Run.named(programs, name);
            assertThat(program.get("wall_ns").asLong() / 1e6).isCloseTo(millis, withinPercentage(10));
            assertThat(program.get("frames")).hasSize(1);
            assertThat(program.get("outcome").asText()).isEqualTo("compiled-at-draw");
            assertThat(program.get("passes").findValuesAsText("name")).contains("SelectionDAGISel", "RAGreedy");
            assertThat(program.get("sources"))
                    .hasSize(2)
                    .allSatisfy(source -> assertThat(MEADOW.resolve(source.asText()))
                            .content()
                            .startsWith("#version"));
        });
        assertThat(programs.get(0).get("name").asText()).isEqualTo("fire");
        assertThat(Run.named(programs, "ground").get("stall_ns").asLong()).isZero();
    }

    @Test
    void aGameThatKeepsItsRateHasNoLateFrame() {
        assertThat(hotpass("frames", FIXED, "--max-late", 0).succeeded().out())
                .startsWith("None of 121 frames was late");
        assertThat(hotpass("frames", MEADOW, "--max-late", 0).exitCode()).isEqualTo(1);
    }

    @Test
    void theShadersOfAFilterAddUpToNoMoreThanTheWhole() {
        List<Long> counts = Stream.of("ground", "water", "fire", "glass")
                .map(name -> Long.parseLong(hotpass("grep", "refs:SelectionDAGISel", MEADOW, "-c", "--shader", name)
                        .succeeded()
                        .out()
                        .strip()))
                .toList();
        assertThat(counts).allMatch(count -> count > 0);
        assertThat(counts.stream().mapToLong(count -> count).sum())
                .isLessThanOrEqualTo(Long.parseLong(hotpass("grep", "refs:SelectionDAGISel", MEADOW, "-c")
                        .out()
                        .strip()));
        assertThat(hotpass("compiles", MEADOW, "--shader", "water").out())
                .contains("in 1 compile", "water")
                .doesNotContain("fire");
        hotpass("top", MEADOW, "--shader", "lava").refused("lava", "fire, glass, ground, water");
    }

    @Test
    void theWarmUpListGuardsTheFix() throws IOException {
        Path list = folder.resolve("list");
        hotpass("shaders", MEADOW, "--warm-up-list", list).succeeded();
        List<String> lines = Files.readAllLines(list);
        assertThat(lines.stream().skip(2).map(line -> line.split("\t")[1])).containsExactly("water", "fire", "glass");
        hotpass("shaders", FIXED, "--check-warm-up", list).succeeded();

        Files.write(list, lines.subList(0, 4));
        Run unfixed = hotpass("shaders", MEADOW, "--check-warm-up", list);
        assertThat(unfixed.exitCode()).isEqualTo(1);
        assertThat(unfixed.out()).contains("Still stalling: water, fire. New: glass.");

        Files.write(list, List.of(lines.get(0), "0123456789abcdef\tlava"));
        Run unreached = hotpass("shaders", FIXED, "--check-warm-up", list);
        assertThat(unreached.exitCode()).isEqualTo(3);
        assertThat(unreached.out()).contains("1 of the listed programs never came up");
    }

    /** Without its first draws, each program's build is as short as a warm cache makes it. */
    @Test
    void aRunWithAWarmCacheProvesNoWarmUp() throws IOException {
        Path list = folder.resolve("list");
        hotpass("shaders", MEADOW, "--warm-up-list", list).succeeded();
        Path warm = copyWith(FIXED, "hotpass-recording.txt", "shader-cache off", "shader-cache on");
        hotpass("shaders", warm, "--check-warm-up", list).succeeded();
        Path log = warm.resolve("probe.tsv");
        Files.write(
                log,
                Files.readAllLines(log).stream()
                        .filter(line -> !line.startsWith("draw"))
                        .toList());
        Run run = hotpass("shaders", warm, "--check-warm-up", list);
        assertThat(run.exitCode()).isEqualTo(3);
        assertThat(run.out()).contains("caches on");
    }

    @Test
    void diffDoesNotPassCompilesThatMovedIntoFrames() {
        Run undone = hotpass("diff", FIXED, MEADOW, "--fail-above", "10%");
        assertThat(undone.exitCode()).isEqualTo(3);
        assertThat(undone.out()).contains("More frames may have been lost", "fire");
        assertThat(hotpass("diff", MEADOW, MEADOW, "--fail-above", "25%").exitCode())
                .isZero();
    }

    /** The fixed game has built everything by then. */
    @Test
    void diffNamesWhatWentAwayThoughNothingIsLeft() {
        assertThat(hotpass("diff", MEADOW, FIXED, "--time", "+1.4s,")
                        .succeeded()
                        .out())
                .containsPattern("gone.*fire|fire.*gone");
    }

    @Test
    void aRunThatCrashedPassesNoGate() throws IOException {
        Path crashed = copyWith(FIXED, "hotpass-recording.txt", "exit-code 0", "exit-code 139");
        assertThat(hotpass("frames", crashed, "--max-late", 0).exitCode()).isEqualTo(3);
        assertThat(hotpass("compiles", crashed, "--budget", "1s").exitCode()).isEqualTo(3);
    }

    @Test
    void aProcessGoesByItsRoleToo() throws IOException {
        Path copy = copyWith(MEADOW, "hotpass-recording.txt", "exit-code 0", "exit-code 0\nrole 6954 gpu-process");
        assertThat(hotpass("info", copy, "--process", "gpu-process").succeeded().out())
                .contains("RenderThread [gpu-process]");
        hotpass("info", copy, "--process", "renderer").refused("no process matches");
    }

    /** The main thread is made to present more often than the one that compiles, so its frames are the ones judged. */
    @Test
    void theFramesOfASecondPresenterAreNotCalledOnTime() throws IOException {
        StringBuilder presents = new StringBuilder();
        for (long nanos = 5_258_564_000_000L; nanos < 5_260_000_000_000L; nanos += 4_000_000) {
            presents.append("present\teglSwapBuffers\t6954\t6954\t%d\t%d\t1\t1\t0\t0\t\n".formatted(nanos, nanos + 1));
        }
        Path copy = copyWith(MEADOW, "probe.tsv", "\nend\t", "\n" + presents + "end\t");
        assertThat(hotpass("shaders", copy).out())
                .contains("Thread 6955 presents frames")
                .containsPattern("fire +compiled-at-draw +cannot tell");
        assertThat(hotpass("frames", copy, "--max-late", 0).exitCode()).isEqualTo(3);
    }

    @Test
    void aLabelStaysTextAndChoosesNoPath() throws IOException {
        Path named = copyWith(MEADOW, "probe.tsv", "\tfire", "\t%3D..%2F..%2F%3Cimg%20src%3Dx%3E%1B%5B2J%0A%7C");
        for (String command : List.of("summary", "shaders", "frames", "compiles")) {
            assertThat(hotpass(command, named).succeeded().out())
                    .contains("../../<img src=x>")
                    .doesNotContain("\u001b");
        }
        assertThat(hotpass("shaders", named, "--format", "markdown").out())
                .doesNotContainPattern("(?<![\\\\/])<img|\u001b");
        assertThat(hotpass("shaders", named, "--format", "csv").out())
                .contains("img")
                .doesNotContainPattern(",\"?=\\.\\.");
        assertThat(hotpass("report", named, "-o", "-").succeeded().out()).doesNotContain("<img src=x>");
        hotpass("shaders", named, "--warm-up-list", folder.resolve("list")).succeeded();
        assertThat(Files.readAllLines(folder.resolve("list"))).hasSize(5);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("copy", "list");
    }

    @Test
    void adviceFitsTheEngine() {
        assertThat(hotpass("compiles", Run.shared("captures/android/perf_display_bitmaps.perf-script"))
                        .out())
                .contains("HWUI keeps the result")
                .doesNotContain("glProgramBinary");
        assertThat(hotpass("compiles", Run.shared("captures/programs/godot.perf-script.zst"))
                        .out())
                .contains("rendering/gles3/shaders/shader_compilation_mode");
    }

    private Path copyWith(Path recording, String file, String text, String replacement) throws IOException {
        Path copy = folder.resolve("copy");
        hotpass("pack", recording, "-o", copy).succeeded();
        assertThat(copy.resolve(file)).content().contains(text);
        Files.writeString(
                copy.resolve(file), Files.readString(copy.resolve(file)).replace(text, replacement));
        return copy;
    }
}
