package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static dev.hotpass.cli.Run.json;
import static dev.hotpass.cli.Run.named;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.model.text.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Real runs of real compilers. The changes are so large that no machine hides them. */
class BenchTest {
    @RegisterExtension
    static final ReportBrowser BROWSER = new ReportBrowser();

    @TempDir
    Path folder;

    /** A compute shader whose cost follows the number of its functions. */
    private Path shader(String name, int functionCount) throws IOException {
        String functions = IntStream.range(0, functionCount)
                .mapToObj(i -> "vec4 f" + i + "(vec4 v) { return v.x > " + i + ".0 ? sin(v) : v.yzwx * v; }\n")
                .collect(Collectors.joining());
        String calls = IntStream.range(0, functionCount)
                .mapToObj(i -> "r = f" + i + "(r);\n")
                .collect(Collectors.joining());
        return Files.writeString(
                folder.resolve(name), "#version 450\nshared vec4 r;\n" + functions + "void main() {\n" + calls + "}\n");
    }

    private String script(String name, String body) throws IOException {
        return "sh " + Files.writeString(folder.resolve(name), body + "\n");
    }

    @Test
    void aSlowerCommandFailsTheGateAndItsFilesAndRecordingsAreKept() throws IOException {
        Path odd = shader("a 'b' {} $c;.comp", 300);
        Path kept = folder.resolve("kept");
        String once = "glslangValidator -S comp -V \"$1\" -o \"$HOTPASS_SCRATCH/out\"";
        Run run = hotpass(
                "bench",
                "glslangValidator -S comp -V {} -o {scratch}/out",
                script("twice", once + " && " + once) + " {}",
                "--fail-above",
                "20%",
                "--rounds",
                4,
                "-o",
                kept,
                "--chart",
                folder.resolve("trend.svg"),
                "--format",
                "json",
                "--each",
                odd,
                shader("plain.comp", 10));
        assertThat(run.exitCode()).as(run.err()).isEqualTo(1);
        assertThat(run.json().at("/commands/1/change").asDouble()).isBetween(0.7, 1.3);
        assertThat(named(run.json().get("files"), odd.toString()).get("bytes").asLong())
                .isEqualTo(Files.size(odd));
        assertThat(run.json().get("phases")).isNotEmpty();
        assertThat(folder.resolve("trend.svg")).content().contains("CPU time by command");
        assertThat(json("summary", kept).get("commands")).isEqualTo(run.json().get("commands"));
        assertThat(json("passes", kept.resolve("command-2"))
                        .get("compile_samples")
                        .asInt())
                .isPositive();
        assertThat(BROWSER.open(folder, kept).textContent("#sentences strong"))
                .contains("is slower than", "of CPU time");
        assertThat(hotpass("summary", kept, "--format", "markdown").out())
                .contains("| slower")
                .doesNotContain(folder.toString());
        hotpass("passes", kept).refused("command-1");
    }

    @Test
    void everyRunHasAnEmptyScratchFolderAndEmptyCaches() throws IOException {
        String check = script(
                        "check",
                        "[ -z \"$(ls -A \"$1\")$(ls -A \"$MESA_SHADER_CACHE_DIR\")\" ] && touch \"$1/x\" \"$MESA_SHADER_CACHE_DIR/x\"")
                + " {scratch}";
        assertThat(json("bench", check, check, "--no-samples", "--rounds", 3)
                        .get("rounds")
                        .asInt())
                .isEqualTo(3);
    }

    @Test
    void commandsShareOneCoreUnlessTheyTakeTurns() throws IOException {
        Path lock = folder.resolve("lock");
        String alone = script("alone", "mkdir " + lock + " && sleep 0.1 && rmdir " + lock);
        assertThat(hotpass("bench", alone, alone, "--no-samples", "--rounds", 2, "--in-turns")
                        .succeeded()
                        .out())
                .contains("in turns", "Passes are missing");
        hotpass("bench", alone, alone, "--no-samples", "--rounds", 2).refused("exit code 1", "mkdir");
        String pinned = script("pinned", "[ \"$(nproc)\" = 1 ]");
        hotpass("bench", pinned, "--no-samples", "--rounds", 2).succeeded();
    }

    @Test
    void whatFailsOrDoesNothingIsNeverFaster() throws IOException {
        String compiles = "glslangValidator " + shader("x.comp", 100);
        Path kept = folder.resolve("kept");
        hotpass("bench", compiles, script("fails", "echo no luck; exit 7"), "-o", kept)
                .refused("exit code 7", "no luck");
        assertThat(kept).isEmptyDirectory();
        hotpass("bench", compiles, "echo idle", "--rounds", 2).refused("compiled nothing", "idle");
        for (String idle : List.of("true", script("leaves", "sleep 1 &"))) {
            Run run = hotpass("bench", compiles, idle, "--no-samples", "--rounds", 3, "--fail-above", "2%");
            assertThat(run.exitCode()).isEqualTo(3);
            assertThat(run.out()).startsWith("Cannot tell").doesNotContain("faster");
        }
    }

    @Test
    void commandsThatCannotWorkAreRefusedBeforeAnyRuns() throws IOException {
        Path file = shader("x.comp", 1);
        hotpass("bench", "true 'open").refused("left open");
        hotpass("bench", "true | cat").refused("no shell");
        hotpass("bench", "true {}").refused("--each");
        hotpass("bench", "true", "--each", file).refused("has no {}");
        hotpass("bench", "true -o out", "true -o out").refused("{scratch}", "--in-turns");
        hotpass("bench", "no-such-compiler").refused("no such program");
        hotpass("bench", "true", "--fail-above", "1%").refused("second command");
        hotpass("bench", "true", "-o", folder).refused("not empty");
    }

    @Test
    void workInAProcessThatNobodyWaitedForIsNoPass() throws IOException {
        String compiles = "glslangValidator " + shader("x.comp", 10);
        String hides = script("hides", "setsid -f sh -c '" + compiles + "; " + compiles + "' | cat; " + compiles);
        Run run = hotpass("bench", compiles, hides, "--rounds", 3, "--fail-above", "100%");
        assertThat(run.exitCode()).as(run.out()).isEqualTo(3);
        assertThat(run.out()).contains("did not wait for a process");
    }

    @Test
    void whatACommandLeavesRunningIsEnded() throws IOException {
        Path pids = folder.resolve("pids");
        String leaves = script("leaves", "glslangValidator " + shader("x.comp", 1) + "; sleep 60 & echo $! >>" + pids);
        hotpass("bench", leaves, "--rounds", 1).succeeded();
        assertThat(Files.readAllLines(pids))
                .isNotEmpty()
                .noneMatch(pid -> ProcessHandle.of(Long.parseLong(pid))
                        .flatMap(process -> process.info().command())
                        .isPresent());
    }

    @Test
    void aRunThatOutlastsTheBenchsTimeIsNamed() {
        assertThat(hotpass("bench", "sleep 1.3", "--no-samples", "--rounds", 1, "-d", 1)
                        .succeeded()
                        .err())
                .containsOnlyOnce("sleep 1.3: is still running after 1 s");
    }

    @Test
    void aBenchHoldsItsFolderAndRemovesOnlyItsOwnFiles() throws IOException {
        Path kept = folder.resolve("kept");
        String fails = script("fails", "ls " + kept + "; touch " + kept + "/notes; exit 1");
        hotpass("bench", fails, "--no-samples", "-j", 1, "-o", kept).refused("hotpass-bench.unfinished");
        assertThat(kept.toFile().list()).containsExactly("notes");
        hotpass("bench", "true", "-o", kept.resolve("notes")).refused("is no folder");
    }

    private Path benchOf(String rows) throws IOException {
        Files.writeString(folder.resolve("hotpass-bench.tsv"), "hotpass-bench 1\n" + rows + "unsampled\tNone.\nend\n");
        return folder;
    }

    @Test
    void buildsThatDifferOnlyInAPrivateFolderAreToldApartInMarkdown() throws IOException {
        Path bench = benchOf(
                "command\t/home/me/old/llc\ncommand\t/home/me/new/llc\n" + "job\t0\t100000000\t200000000\n".repeat(3));
        assertThat(hotpass(bench, "--format", "markdown").out())
                .startsWith("command 2 is slower than command 1: +100.0")
                .doesNotContain("old");
    }

    @Test
    void timesThatAgreeOnlyByRoundingShowNoChange() throws IOException {
        Path bench = benchOf("command\told\ncommand\tnew\n" + "job\t0\t20000000\t21000000\n".repeat(2));
        assertThat(json("summary", bench).at("/commands/1/verdict").asText()).isEqualTo("same");
    }

    @Test
    void wordsAreSplitAsAShellSplitsThem() {
        assertThat(ShellWords.split(" a 'b c'd \"e \\\" \\f\" g\\ h '' $i*"))
                .containsExactly("a", "b cd", "e \" \\f", "g h", "", "$i*");
    }
}
