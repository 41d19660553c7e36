package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static dev.hotpass.cli.Run.json;
import static dev.hotpass.cli.Run.sample;
import static dev.hotpass.cli.Run.shared;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.luben.zstd.ZstdInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Recordings of waits and of real programs, and stalls that no rule knows. The truth is each program's own log. */
class NoFalseAllClearTest {
    @TempDir
    Path folder;

    @Test
    void everyRecordedWaitHasItsCauseAndCulprit() throws IOException {
        JsonNode frames = json(
                        "frames",
                        shared("captures/waits/waits.perf-script.zst"),
                        "--frames",
                        shared("captures/waits/waits.frames.tsv"))
                .get("frames");
        for (String[] truth : waits()) {
            JsonNode frame = frames.get(Integer.parseInt(truth[0]));
            if (truth[5].equals("spin")) {
                assertThat(frame.get("lost").asText()).isEqualTo("maybe");
            } else {
                assertThat(frame.get("cause").asText()).as(truth[5]).isEqualTo(truth[3]);
                assertThat(frame.get("lost").asText())
                        .as(truth[5])
                        .isEqualTo(truth[3].endsWith("compile") ? "yes" : "no");
                assertThat(frame.get("callers").toString())
                        .as(truth[5])
                        .contains(truth[4].equals("-") ? "[]" : truth[4]);
            }
            if (truth[5].equals("two")) {
                assertThat(frame.get("path").toString()).contains("BuildAhead", "BuildHud");
            }
        }
    }

    @Test
    void withoutWakeUpsNoRealWaitPassesAndNoDecoyFails() throws IOException {
        Path capture = folder.resolve("capture");
        try (InputStream in =
                new ZstdInputStream(Files.newInputStream(shared("captures/waits/waits.perf-script.zst")))) {
            Files.writeString(
                    capture,
                    Pattern.compile("(?m)^\\S.*sched:sched_waking.*\n(\t.*\n)*+")
                            .matcher(new String(in.readAllBytes(), UTF_8))
                            .replaceAll(""));
        }
        for (String[] truth : waits()) {
            assertThat(hotpass(
                                    "frames",
                                    capture,
                                    "--frames",
                                    shared("captures/waits/waits.frames.tsv"),
                                    "--max-late",
                                    0,
                                    "--time",
                                    truth[1] + "," + truth[2])
                            .exitCode())
                    .as(truth[5])
                    .isIn(truth[3].endsWith("compile") ? 1 : 0, 3);
        }
    }

    private static List<String[]> waits() throws IOException {
        List<String[]> rows = Files.readAllLines(shared("captures/waits/waits.truth.tsv")).stream()
                .skip(1)
                .map(line -> line.split("\t"))
                .filter(row -> !row[3].equals("-"))
                .toList();
        assertThat(rows).hasSize(9);
        return rows;
    }

    @ParameterizedTest
    @CsvSource({
        "dxil-spirv, 1 3,",
        "emulator, 1 3,",
        "wine, 1 3,",
        "helper-in-app, 1 3,",
        "shallow-driver, 3,",
        "slow-cache-load, 3, loading a cached binary",
        "physics, 0, was not the cause",
        "cpu-jit, 1, no driver or shader compiler",
        "thread-draw, 1, (render thread)"
    })
    void anUnknownCompilerPassesNeitherGate(String name, String exitCodes, String words) {
        Path capture = shared("faults/unknowns/" + name + ".txt.zst");
        Run frames = hotpass(
                "frames", capture, "--frames", shared("faults/unknowns/frames.csv"), "--max-late", 0, "--verbose");
        Run compiles = hotpass("compiles", capture, "--budget", "8ms");

        assertThat(exitCodes).contains(String.valueOf(frames.exitCode()), String.valueOf(compiles.exitCode()));
        assertThat(frames.out()).contains(words == null ? "shader compilation" : words);
        assertThat(frames.out().contains("was not the cause")).isEqualTo(name.equals("physics"));
        assertThat(compiles.out()).doesNotContain("background");
    }

    @Test
    void openClHasItsPhase() {
        assertThat(json("passes", shared("faults/unknowns/opencl.txt.zst"))
                        .get("phases")
                        .findValuesAsText("name"))
                .containsExactly("OpenCL compile");
    }

    @ParameterizedTest
    @CsvSource({"spin, spin, 3", "block, block, 1", "block, cut, 3"})
    void aSpinOrAShortLogIsNoAllClear(String capture, String log, int exitCode) {
        assertThat(hotpass(
                                "frames",
                                shared("faults/all-clear/" + capture + ".txt.zst"),
                                "--frames",
                                shared("faults/all-clear/" + log + ".csv"),
                                "--max-late",
                                0)
                        .exitCode())
                .isEqualTo(exitCode);
    }

    @ParameterizedTest
    @CsvSource({"short.tsv, 0, After the last frame", "gfxinfo-gap.txt, 9, may have fallen out"})
    void aLogThatLacksFramesDoesNotPass(String log, int maxLate, String words) {
        Run run = hotpass(
                "frames",
                sample("hitches.perf-script.zst"),
                "--frames",
                shared("faults/logs/" + log),
                "--max-late",
                maxLate);

        assertThat(run.exitCode()).isEqualTo(3);
        assertThat(run.out()).contains(words);
    }

    @ParameterizedTest
    @CsvSource({"unmarked, 3", "marked, 1", "reuse, 1"})
    void aTraceOfSlicesClearsOnlyWhatItMarks(String name, int exitCode) {
        assertThat(hotpass("frames", shared("faults/traces/" + name + ".pftrace"), "--max-late", 0)
                        .exitCode())
                .isEqualTo(exitCode);
    }

    /** The program's clock gave 57 ms. Of the 77 samples, 26 are in its physics. */
    @Test
    void stacksThatAreCutOffAmongShortCompilesStayCompileTime() {
        assertThat(json("passes", shared("faults/all-clear/drip-cut-off.txt.zst"))
                        .get("compile_samples")
                        .asInt())
                .isBetween(49, 51);
    }

    @Test
    void chromiumsRendererWaitedForTheGpuProcess() {
        Run run = hotpass(
                "frames",
                shared("captures/programs/chromium.perf-script.zst"),
                "--frames",
                shared("captures/programs/chromium.frames.csv"),
                "--frame-rate",
                30,
                "--tid",
                3346,
                "--max-late",
                0,
                "--format",
                "json");

        assertThat(run.exitCode()).isEqualTo(1);
        for (int index : List.of(60, 120, 180)) {
            assertThat(run.json().at("/frames/" + index + "/cause").asText()).isEqualTo("waited-for-compile");
            assertThat(run.json().at("/frames/" + index + "/path").findValuesAsText("pid"))
                    .contains("3072");
        }
        assertThat(run.json().at("/frames/220/lost").asText()).isEqualTo("no");
    }

    /** Beside the two compiles there is the GLSL front end, which has no names in this driver. */
    @Test
    void glmark2sSteadyDrawingIsNotSuspected() {
        JsonNode report = json("compiles", shared("captures/programs/glmark2.perf-script.zst"));

        assertThat(report.get("compiles")).hasSize(2);
        assertThat(report.get("suspected_ns").asLong()).isLessThan(42_000_000);
    }

    @Test
    void noStallOfMinetestOutlastsItsLongestFrame() {
        JsonNode report = json("compiles", shared("captures/programs/minetest.perf-script.zst"));

        assertThat(Stream.concat(
                                report.get("compiles").valueStream(),
                                report.get("suspected").valueStream())
                        .mapToLong(row -> row.get("wall_ns").asLong())
                        .max()
                        .orElseThrow())
                .isBetween(300_000_000L, 371_000_000L);
    }

    @Test
    void theFixedGameAndTheScenesPlainFramesPass() throws IOException {
        hotpass(
                        "frames",
                        sample("stutter-fixed.perf-script.zst"),
                        "--frames",
                        sample("stutter-fixed.frames.tsv"),
                        "--max-late",
                        0,
                        "--budget",
                        "8ms")
                .succeeded();
        for (String scene : List.of("named", "busy", "stripped", "simulated-opaque")) {
            Path capture = shared("captures/scenes/" + scene + ".perf-script.zst");
            JsonNode frames = json("frames", capture, "--frames", capture.resolveSibling(scene + ".frames.tsv"))
                    .get("frames");
            assertThat(Files.readAllLines(capture.resolveSibling(scene + ".truth.tsv")).stream()
                            .map(line -> line.split("\t"))
                            .filter(row -> row[3].startsWith("other-")))
                    .hasSize(2)
                    .allMatch(row -> frames.get(Integer.parseInt(row[0]))
                            .get("lost")
                            .asText()
                            .equals("no"));
        }
    }
}
