package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records a game whose loading screen presents frames, on Mesa's software driver. */
class LiveGameTest {
    /** As in Steam's: /usr is a runtime's, with links to the host's driver. The game's library is that runtime's alone. */
    private static final String CONTAINER = """
            bwrap --ro-bind /usr /run/host/usr --ro-bind /etc /etc --dev-bind /dev /dev --proc /proc --ro-bind /sys /sys \
            --bind /tmp /tmp --bind "$PWD" "$PWD" --symlink usr/lib /lib --symlink usr/bin /bin --symlink /run/host/usr/lib64 /lib64 \
            $(for f in /usr/share /usr/bin /usr/lib/*-linux-gnu /usr/lib/ld-*; do echo --symlink /run/host$f $f; done) \
            --ro-bind runtime/libmaterials.so /usr/lib/libmaterials.so\s""";

    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void buildTheLibrary() throws Exception {
        Tool.named("perf");
        assumeTrue(
                Files.exists(Path.of("/usr/include/EGL/egl.h")) || "true".equals(System.getenv("CI")),
                "EGL's headers are absent");
        shell = new Shell(folder);
        Files.createDirectory(folder.resolve("runtime"));
        Tool.named("gcc")
                .run(
                        folder,
                        "-g",
                        "-shared",
                        "-fPIC",
                        Run.sample("src/materials.c"),
                        "-o",
                        "runtime/libmaterials.so",
                        "-lOpenGL",
                        "-lm");
    }

    private void buildTheGame(String flag) throws Exception {
        Tool.named("gcc")
                .run(
                        folder,
                        "-g",
                        flag,
                        "-I",
                        Run.sample("src"),
                        Run.ROOT.resolve("cli/src/test/resources/dev/hotpass/cli/loading_screen.c"),
                        "-o",
                        "game",
                        "-Lruntime",
                        "-lmaterials",
                        "-lEGL",
                        "-lOpenGL");
    }

    private Run record(String rest) throws Exception {
        return shell.run("LP_NUM_THREADS=0 LIBGL_ALWAYS_SOFTWARE=1 hotpass record " + rest)
                .succeeded();
    }

    private Run gate(String name, String... flags) {
        return hotpass(Stream.concat(Stream.of("frames", folder.resolve(name), "--max-late", 0), Stream.of(flags))
                .toArray());
    }

    @Test
    void followingWhatIsPrintedMakesItPassAndHidesNoStallOfPlay() throws Exception {
        buildTheGame("-O0");
        record("-o unmarked -- env LD_LIBRARY_PATH=runtime ./game");
        Run failure = gate("unmarked");
        Matcher told = Pattern.compile("write the line (\\S+) to the file \\$HOTPASS_MARKS, and add (\\S+) (\\w+)")
                .matcher(failure.out());
        assertThat(failure.exitCode()).isOne();
        assertThat(told.find()).as(failure.out()).isTrue();

        buildTheGame("-DMARK=\"" + told.group(1) + "\"");
        Run marked = record("--runs 2 -o marked -- env LD_LIBRARY_PATH=runtime ./game");
        assertThat(marked.out()).contains("2 of 2 runs lost frames", "come before the mark play");
        assertThat(gate("marked", told.group(2), told.group(3)).succeeded().out())
                .contains("Gate passed in every run");
        hotpass("pack", folder.resolve("marked/run-1"), "-o", folder.resolve("packed"))
                .succeeded();
        assertThat(gate("packed", "--after", "play").succeeded().out()).contains("30 frames");
        assertThat(Run.json("info", folder.resolve("packed"))
                        .at("/marks/0/time_ns")
                        .asLong())
                .isCloseTo(Long.parseLong(marked.lines().get(0).replace("marked ", "")), Offset.offset(100_000_000L));
        gate("packed", "--after", "paly").refused("no mark is named paly", "Did you mean play?");
        hotpass("passes", folder.resolve("packed"), folder.resolve("unmarked"), "--after", "play")
                .refused("only 1 of 2 captures have the mark play");

        Run stalling = record("--after play -o stalling -- env LD_LIBRARY_PATH=runtime ./game --forget-one");
        assertThat(stalling.out()).contains("glass").doesNotContain("$HOTPASS_MARKS", "fire");
        assertThat(gate("stalling", "--after", "play").exitCode()).isOne();
    }

    @Test
    void inSteamsContainerItGivesWhatItGivesOutside() throws Exception {
        Tool.named("bwrap");
        assumeTrue(shell.run(CONTAINER + "true").exitCode() == 0, "this system lets no test make a container");
        buildTheGame("-DMARK=\"play\"");
        record("-o outside -- env LD_LIBRARY_PATH=runtime ./game");
        Run run = record("-o inside -- " + CONTAINER + "./game");
        Path inside = folder.resolve("inside");

        assertThat(run.err()).doesNotContain("warning");
        assertThat(callersOfCompiles(inside))
                .isEqualTo(callersOfCompiles(folder.resolve("outside")))
                .allMatch(chain -> chain.contains("draw_object"));
        assertThat(passesOf(inside))
                .contains(passesOf(folder.resolve("outside")).get(0));
        gate("inside", "--after", "play").succeeded();
        try (Stream<Path> copies = Files.walk(inside.resolve("binaries"))) {
            assertThat(copies.filter(Files::isRegularFile)
                            .map(copy -> copy.getFileName().toString()))
                    .containsExactlyInAnyOrder("game", "libmaterials.so", "libhotpass-probe.so");
        }
        String stacks = hotpass("convert", inside, "--to", "folded").out();
        Files.delete(inside.resolve("samples.unwound"));
        assertThat(hotpass("convert", inside, "--to", "folded").out()).isEqualTo(stacks);

        // As after an upgrade of the system, the raw stacks can no longer be unwound.
        Path outside = folder.resolve("outside");
        List<String> callers = callersOfCompiles(outside);
        shell.run("rm -r runtime game outside/binaries").succeeded();
        assertThat(callersOfCompiles(outside, "--symfs", "/")).isEqualTo(callers);
    }

    private static List<String> callersOfCompiles(Path recording, String... flags) {
        return Run.json(Stream.concat(Stream.of("frames", recording), Stream.of(flags))
                        .toArray())
                .get("frames")
                .valueStream()
                .filter(frame -> frame.get("program_names").toString().matches(".*(water|fire|glass).*"))
                .map(frame -> frame.get("callers").toString())
                .toList();
    }

    private static List<String> passesOf(Path recording) {
        return Run.json("passes", recording).get("passes").findValuesAsText("name");
    }
}
