package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static dev.hotpass.cli.Run.json;
import static dev.hotpass.cli.Run.sample;
import static dev.hotpass.cli.Run.shared;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Games whose stutter once passed a gate, and gates that once disagreed. The right results are those of the programs' own scripts. */
class PacingTest {
    @TempDir
    Path folder;

    private static Run run(String line) {
        return hotpass(Stream.of(line.split(" "))
                .map(word -> word.startsWith("F/")
                        ? shared("faults/" + word.substring(2))
                        : word.startsWith("S/") ? sample(word.substring(2)) : word)
                .toArray());
    }

    @ParameterizedTest
    @CsvSource({
        "frames F/pacing/tipped --max-late 2, 1",
        "frames F/pacing/present-thread --max-late 0, 1 3",
        "frames F/pacing/halved --max-late 0, 3",
        "frames F/pacing/halved --max-late 0 --frame-rate 60, 1",
        "frames F/pacing/fast --max-late 0, 1",
        "frames F/pacing/limiter --max-late 0, 1",
        "'frames F/pacing/long-play --max-late 0 --time +5s,+185s', 0",
        "frames F/pacing/expired.pftrace --max-late 0, 1",
        "frames F/pacing/wake-ups-without-flags.pftrace --max-late 0, 0 3",
        "diff F/disagree/blind-before.txt.zst F/disagree/blind-after.txt.zst --fail-above 10%, 3",
        "compiles F/disagree/busy-wait.txt.zst --budget 8ms --thread RenderThread, 3",
        "frames F/disagree/busy-wait.txt.zst --frames F/disagree/busy-wait.csv --max-late 0, 3",
        "frames F/disagree/unsure-draw --max-late 0, 3",
        "frames S/meadow --thread game --max-late 0, 1 3",
        "frames S/meadow-fixed --frames F/logs/meadow-fixed.mangohud.csv --max-late 0, 0",
        "frames S/meadow --frames F/logs/meadow-fixed.mangohud.csv --max-late 0, 2 3",
        "diff F/compile-time/ten-percent/before F/compile-time/ten-percent/after --fail-above 5%, 3",
        "diff S/meadow S/meadow-fixed --fail-above 10%, 0"
    })
    void aGateGivesItsExitCode(String line, String exitCodes) {
        assertThat(exitCodes.split(" ")).contains(String.valueOf(run(line).exitCode()));
    }

    @ParameterizedTest
    @CsvSource({"tipped, lost, 40 80 120", "present-thread, late, 40 80 120", "fast, lost, 100"})
    void theRightFramesAreBlamed(String name, String field, String indexes) {
        assertThat(json("frames", shared("faults/pacing/" + name))
                        .get("frames")
                        .valueStream()
                        .filter(frame ->
                                List.of("yes", "true").contains(frame.get(field).asText()))
                        .map(frame -> frame.get("index").asText()))
                .containsExactly(indexes.split(" "));
    }

    @Test
    void aCompileBesideALimitersSleepIsNotExcused() {
        assertThat(json("frames", shared("faults/pacing/limiter"))
                        .at("/frames/62/lost")
                        .asText())
                .isEqualTo("yes");
    }

    @Test
    void theWarmUpCheckDoubtsWhatFramesDoubts() throws IOException {
        Path list = folder.resolve("list");
        hotpass("shaders", shared("faults/disagree/unsure-draw"), "--warm-up-list", list);

        assertThat(hotpass("shaders", shared("faults/disagree/unsure-draw"), "--check-warm-up", list)
                        .exitCode())
                .isEqualTo(3);
    }

    @Test
    void aLogBelongsToTheThreadThatFitsItWhateverAnotherIsCalled() {
        assertThat(json(
                                "frames",
                                shared("captures/programs/chromium.perf-script.zst"),
                                "--frames",
                                shared("captures/programs/chromium.frames.csv"))
                        .get("tid")
                        .asInt())
                .isEqualTo(3346);
    }

    @Test
    void stallsDoNotGoAwayInAWarmRun() {
        Run run = run("diff S/meadow F/disagree/warm --fail-above 10%");

        assertThat(run.exitCode()).isEqualTo(3);
        assertThat(run.out()).contains("caches on").doesNotContain("went away");
    }

    @Test
    void stallsDoNotGoAwayInARunThatEndedEarly() throws IOException {
        Path capture = sample("stutter.perf-script.zst");
        Path log = sample("stutter.frames.tsv");
        List<String> rows = Files.readAllLines(log).subList(0, 20);
        Path early = folder.resolve("early");
        hotpass(
                        "convert",
                        capture,
                        "--to",
                        "perf-script",
                        "--time",
                        "," + rows.get(19).split("\t")[2],
                        "-o",
                        early)
                .succeeded();

        Run run = hotpass(
                "diff",
                capture,
                early,
                "--base-frames",
                log,
                "--frames",
                Files.write(folder.resolve("early.tsv"), rows),
                "--fail-above",
                "10%");

        assertThat(run.exitCode()).isEqualTo(3);
        assertThat(run.out()).contains("ended early").doesNotContain("went away");
        assertThat(hotpass("diff", capture, early, "--fail-above", "10%").exitCode())
                .as("without frames")
                .isEqualTo(3);
    }
}
