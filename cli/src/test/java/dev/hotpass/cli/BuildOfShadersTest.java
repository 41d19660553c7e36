package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static dev.hotpass.cli.Run.json;
import static dev.hotpass.cli.Run.named;
import static dev.hotpass.cli.Run.sample;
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

/** A build is recorded as a game is, and its files are listed as a game's programs are. */
class BuildOfShadersTest {
    @TempDir
    Path folder;

    @Test
    void aCompilersProcessIsKnownByItsInput() throws Exception {
        Tool.named("perf");
        Files.copy(sample("shaders/stages-64.comp"), folder.resolve("large one.comp"));
        Files.copy(sample("shaders/stages-4.comp"), folder.resolve("small.comp"));
        Files.writeString(folder.resolve("old.spv"), "an output of the last build");
        Files.writeString(
                folder.resolve("build"),
                "for again in 1 2 3; do glslangValidator -V 'large one.comp' -o old.spv; done\nglslangValidator -V small.comp -o old.spv\n");
        Run run = new Shell(folder).run("hotpass record -o run -- sh build").succeeded();
        Path recording = folder.resolve("run");
        assertThat(run.out())
                .contains("The costliest files are large one.comp (")
                .doesNotContainPattern("\\b(frame|stall|Hz)");
        JsonNode files = json("shaders", recording).get("programs");
        assertThat(files.valueStream().map(row -> row.get("name").asText()))
                .containsExactly("large one.comp", "small.comp");
        assertThat(files.at("/0/bytes").asLong()).isEqualTo(Files.size(folder.resolve("large one.comp")));
        long oneFile = json("passes", recording, "--shader", "small.comp")
                .get("weight")
                .asLong();
        assertThat((double) oneFile)
                .isCloseTo(files.at("/1/cpu_ns").asDouble(), withinPercentage(15))
                .isLessThan(json("passes", recording).get("weight").asDouble() / 2);
    }

    @Test
    void namesakesInTwoFoldersOfABuildAreTwoFiles() throws Exception {
        Tool.named("perf");
        for (String name : List.of("a", "b")) {
            Files.copy(
                    sample("shaders/stages-4.comp"),
                    Files.createDirectory(folder.resolve(name)).resolve("main.comp"));
        }
        Files.writeString(folder.resolve("build"), "for d in a b; do (cd $d; glslangValidator ./main.comp); done\n");
        new Shell(folder).run("hotpass record -o run -- sh build").succeeded();
        assertThat(json("shaders", folder.resolve("run")).get("programs"))
                .extracting(row -> row.get("name").asText())
                .containsExactlyInAnyOrder("a/main.comp", "b/main.comp");
    }

    @Test
    void repeatedRunsGiveEachProgramsMeanAndAllThatStalledInAny() throws IOException {
        for (String run : List.of("meadow", "meadow-fixed")) {
            hotpass("pack", sample(run), "-o", folder.resolve(run)).succeeded();
        }
        JsonNode joined = named(json("shaders", folder).get("programs"), "fire");
        long sumNanos = Stream.of("meadow", "meadow-fixed")
                .mapToLong(run -> named(json("shaders", sample(run)).get("programs"), "fire")
                        .get("cpu_ns")
                        .asLong())
                .sum();
        assertThat(joined.get("cpu_ns").asLong()).isEqualTo(sumNanos / 2);
        assertThat(joined.get("frames").toString()).isEqualTo("[76]");
        assertThat(hotpass(folder).out())
                .startsWith("1 of 2 runs lost frames to compiles.")
                .contains("3 of 121 frames", "About frame 76")
                .doesNotContain("527 ms");
    }
}
