package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static dev.hotpass.cli.Run.json;
import static dev.hotpass.cli.Run.sample;
import static dev.hotpass.cli.Run.shared;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code hotpass FILE} prints is read in ten seconds, whatever the recording. */
class FirstScreenTest {
    private static final Pattern CAPTURE =
            Pattern.compile(".*\\.(data|trace|proto_data|pftrace|folded|perf-script|zst|gz|txt)");

    static Stream<Path> recordings() throws IOException {
        List<Path> found = new ArrayList<>();
        for (Path root : List.of(sample(""), shared("captures"), shared("faults"))) {
            try (Stream<Path> paths = Files.walk(root)) {
                paths.filter(path -> Files.exists(path.resolve("hotpass-recording.txt"))
                                || (CAPTURE.matcher(path.toString()).matches()
                                        && !Files.exists(path.resolveSibling("hotpass-recording.txt"))))
                        .sorted()
                        .forEach(found::add);
            }
        }
        return found.stream();
    }

    /** Its paragraphs, without tables and commands, whose columns are two spaces apart. */
    private static List<String> proseOf(Run run) {
        return run.lines().stream()
                .filter(line -> !line.isBlank() && !line.contains("  ") && !line.equals("Next:"))
                .toList();
    }

    private static Run firstScreenOf(Path capture) {
        Path log = capture.resolveSibling(capture.getFileName().toString().replaceFirst("\\..*", "") + ".frames.tsv");
        return Files.exists(log) ? hotpass(capture, "--frames", log) : hotpass(capture);
    }

    @Test
    void everyRecordingGetsAtMostAHundredWordsAndNoSentenceTwice() throws IOException {
        Map<Path, Run> screens =
                recordings().parallel().collect(Collectors.toMap(path -> path, FirstScreenTest::firstScreenOf));
        // The others are no captures, or are damaged on purpose.
        screens.values().removeIf(run -> run.exitCode() == 2);
        assertThat(screens).hasSizeGreaterThan(150).allSatisfy((path, run) -> {
            String prose = String.join(" ", proseOf(run));
            assertThat(prose.split(" ")).as(prose).hasSizeBetween(3, 100);
            assertThat(prose.split("(?<=\\.) (?=[A-Z0-9])")).doesNotHaveDuplicates();
            assertThat(run.lines()).hasSizeLessThanOrEqualTo(24);
        });
    }

    @Test
    void aCompilerGetsPassesAndNoWordOfFrames() {
        for (String capture : List.of("captures/llvm/llc.perf-script.zst", "faults/compile-time/make")) {
            assertThat(hotpass(shared(capture))
                            .succeeded()
                            .out()
                            .replace(shared(capture).toString(), ""))
                    .contains("pass or other work")
                    .doesNotContainPattern("\\b(frame|stall|Hz)");
        }
    }

    @Test
    void framesLostToShadersComeBeforeALongerOneThatWasNot() throws IOException {
        Path capture = Script.file(
                Files.createTempDirectory(folder, ""),
                "RenderThread;main;load 300",
                "RenderThread;main;spawn;glLinkProgram 60");
        Path log = Files.writeString(folder.resolve("log"), "start_ms,end_ms\n999.5,1299.5\n1299.5,1359.5\n");
        assertThat(hotpass(capture, "--frames", log, "--frame-rate", 60).out())
                .startsWith("1 of 2 frames was lost to shader compilation, at 60 Hz. 1 other was late")
                .contains("spawn")
                .doesNotContain("300 ms");
    }

    @Test
    void aNoteThatCannotChangeTheAnswerWaitsForVerbose() {
        Path capture = shared("captures/android/perf_display_bitmaps.data");
        String note = "8 stacks (1.5%) were cut off";
        assertThat(hotpass("passes", capture).out()).doesNotContain(note);
        assertThat(hotpass("passes", capture, "--verbose").out()).contains(note);
        assertThat(hotpass(capture, "--verbose").out()).contains(note);
        assertThat(json("summary", capture).get("notes").toString()).contains(note);
    }

    @Test
    void aWrapperIsNotSaidToHaveAskedForACompile() {
        for (String capture : List.of("faults/pacing/limiter", "faults/engines/wine")) {
            assertThat(hotpass(shared(capture)).out()).contains("lost to").doesNotContain("asked for by");
        }
    }

    @Test
    void aFrameThatSleptBeyondItsBudgetIsNotBlamedOnItsSliverOfWork() {
        JsonNode frame = json("frames", shared("faults/disagree/warm")).at("/frames/89");
        assertThat(frame.get("late").asBoolean()).isTrue();
        assertThat(frame.get("cause").asText()).isEqualTo("other-wait");
    }

    @Test
    void shadersIsNoSurerOfALostFrameThanTheFirstScreen() {
        Path capture = shared("faults/engines/supertuxkart");
        assertThat(hotpass(capture).out()).contains("more may have been");
        assertThat(hotpass("shaders", capture).out()).contains("made frames late, or may have.");
        assertThat(hotpass("shaders", sample("meadow")).out()).contains("3 made frames late.");
    }

    @TempDir
    Path folder;
}
