package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static dev.hotpass.cli.Run.sample;
import static dev.hotpass.cli.Run.shared;
import static org.assertj.core.api.Assertions.assertThat;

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
import org.junit.jupiter.params.provider.ValueSource;

/** The exit codes and sentences of gates, and of a file given without a command. */
class GatesTest {
    @TempDir
    Path folder;

    private static Run frames(String scene, Object... flags) {
        return hotpass(Stream.concat(
                        Stream.of(
                                "frames",
                                shared("captures/scenes/" + scene + ".perf-script.zst"),
                                "--frames",
                                shared("captures/scenes/" + scene + ".frames.tsv")),
                        Stream.of(flags))
                .toArray());
    }

    @Test
    void framesOpensOnTheAnswerAndItsTimesSelectEachFrame() {
        assertThat(frames("named").succeeded().out())
                .startsWith("13 of 250 frames were lost to shader compilation, at 59 Hz. 3 others were late")
                .contains("rhi::Draw < OpenInventory", "draw with it once");
        assertThat(frames("named", "--limit", 3).out()).contains("the 3 longest of 16 frames");
        JsonNode frame = frames("named", "--format", "json").json().at("/frames/66");
        assertThat(frames(
                                "named",
                                "--format",
                                "json",
                                "--time",
                                frame.get("time").asText())
                        .json()
                        .get("frames"))
                .containsExactly(frame);
        assertThat(frames("named", "--format", "csv").lines())
                .hasSize(251)
                .first()
                .asString()
                .startsWith("index,start_ns,end_ns,late,cause,compile_ns,waited_for_compile_ns,suspected_ns");
    }

    @ParameterizedTest
    @CsvSource({
        "named, --max-late 12, 1, fail",
        "named, --max-late 13, 0, pass",
        "named, --budget 400ms, 1, fail",
        "named, --budget 500ms, 0, pass",
        "simulated-opaque, --max-late 0, 3, unknown",
        "simulated-opaque, --max-late 0 --allow-unknown, 0, unknown",
        "stripped, --max-late 2, 1, fail",
        "stripped, --max-late 3, 3, unknown"
    })
    void framesHasThreeResults(String scene, String flags, int exitCode, String gate) {
        Run run = frames(scene, (Object[]) (flags + " --format json").split(" "));
        assertThat(run.exitCode()).isEqualTo(exitCode);
        assertThat(run.json().get("gate").asText()).isEqualTo(gate);
    }

    @Test
    void framesAreNeverGuessed() {
        hotpass("frames", sample("stutter.trace")).refused("--frames", "gfxinfo");
    }

    @Test
    void aStrippedDriverCannotBeTold() {
        Run run = hotpass("compiles", shared("faults/compilers/simulated-mali-game.txt.zst"), "--budget", "8ms");
        assertThat(run.exitCode()).isEqualTo(3);
        assertThat(run.out())
                .startsWith("Cannot tell")
                .contains("hotpass-rules 1")
                .doesNotContain("Within budget");
    }

    @Test
    void everyCaptureIsJudgedWhateverItsEvent() {
        assertThat(hotpass(
                                "compiles",
                                "--budget",
                                "8ms",
                                shared("captures/android/perf_merge1.data"),
                                sample("stutter.trace"))
                        .exitCode())
                .isEqualTo(1);
    }

    @Test
    void whatWasLeftOutCannotPass() throws IOException {
        Path calm = Script.file(folder, "t;main;draw 200");
        String text = Files.readString(calm);
        hotpass("compiles", calm, "--budget", "8ms").succeeded();
        for (String other : List.of(
                "no capture\n",
                text.substring(0, text.length() - 9),
                text + "t 100/100 2.000000: PERF_RECORD_LOST lost 50\n",
                text + Script.of("t;main;glLinkProgram 50").replace("cpu-clock", "cycles"))) {
            Run run = hotpass(
                    "compiles",
                    calm,
                    Files.writeString(folder.resolve("other"), other),
                    "--budget",
                    "8ms",
                    "--keep-going");
            assertThat(run.exitCode()).as(run.out()).isEqualTo(3);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"passes", "compiles", "grep -c .", "top"})
    void weightsThatOverflowAreRefused(String command) {
        Path huge = shared("faults/gates/huge.txt");
        hotpass(Stream.concat(Stream.of(command.split(" ")), Stream.of(huge, huge))
                        .toArray())
                .refused("2^63");
    }

    @Test
    void doubledShadersOnABusyMachineAreInconclusive() {
        Path gates = shared("faults/gates");
        assertThat(hotpass(
                                "diff",
                                gates.resolve("base"),
                                gates.resolve("doubled"),
                                "--fail-above",
                                "10%",
                                "--allow-unknown")
                        .succeeded()
                        .out())
                .startsWith("Inconclusive: compile time")
                .contains("+55.6%", "runs before and as many after would settle it")
                .doesNotContain("unchanged", "Gate passed");
        assertThat(hotpass("diff", gates.resolve("base"), gates.resolve("doubled"), "--fail-above", "10%")
                        .exitCode())
                .isEqualTo(3);
    }

    @Test
    void aFileAloneGivesTheVerdictAndCommandsThatRun() throws IOException {
        Run run = hotpass(sample("stutter.trace"), "--thread", "Render").succeeded();
        assertThat(run.lines()).hasSizeLessThan(24).first().asString().startsWith("Shader compilation took");
        List<String> next = run.lines().stream()
                .filter(line -> line.startsWith("  hotpass passes") || line.startsWith("  hotpass compiles"))
                .toList();
        assertThat(next)
                .hasSize(2)
                .allSatisfy(line -> hotpass((Object[])
                                line.replaceAll("^  hotpass | +#.*", "").split(" "))
                        .succeeded());
        assertThat(hotpass(Files.writeString(folder.resolve("folded"), "t;main;glLinkProgram 5\n"))
                        .succeeded()
                        .out())
                .contains("5 samples", "hotpass passes");
        hotpass("compils", sample("stutter.trace")).refused("Did you mean compiles");
    }

    @Test
    void aTracepointAloneCannotPassABudget() {
        Run run = hotpass("compiles", shared("captures/android/perf_with_tracepoint_event.data"), "--budget", "8ms");
        assertThat(run.exitCode()).isEqualTo(3);
        assertThat(run.out()).contains("sampled on sched:sched_switch");
    }

    @Test
    void passesAndDiffGiveNoAllClearOnADriverWithoutNames() {
        Path opaque = shared("captures/scenes/simulated-opaque.perf-script.zst");
        assertThat(hotpass("passes", opaque).out()).startsWith("Cannot tell");
        assertThat(hotpass("diff", shared("captures/scenes/named.perf-script.zst"), opaque)
                        .out())
                .startsWith("Cannot tell");
    }

    @Test
    void compilesThatMoveOntoTheRenderThreadDoNotPass() {
        Run run = hotpass(
                "diff", sample("stutter-fixed.perf-script.zst"), sample("stutter.trace"), "--fail-above", "10%");
        assertThat(run.exitCode()).isOne();
        assertThat(run.out()).contains("Gate failed", "compiling on render and main threads");
    }

    @Test
    void csvHoldsEveryKindOfRow() {
        assertThat(hotpass(
                                "diff",
                                shared("captures/llvm/repeats/base"),
                                shared("captures/llvm/repeats/verify"),
                                "--format",
                                "csv",
                                "--limit",
                                1)
                        .lines())
                .extracting(line -> line.split(",", -1)[0])
                .containsExactly("kind", "phase", "pass", "function", "function_total");
        assertThat(hotpass("info", sample("stutter.trace"), "--format", "csv", "--limit", 1)
                        .lines())
                .extracting(line -> line.split(",", -1)[0])
                .containsExactly("kind", "event", "thread", "unnamed_library");
    }

    @Test
    void theAdviceAndTheNextCommandFollowAWaitThatOutlastsEveryStall() {
        Path capture = sample("hitches.perf-script.zst");
        assertThat(hotpass(capture).out())
                .contains("likely waiting for a compile on ShaderWorker", "About the longest stall:", "--time +2.06");
    }
}
