package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotpass.formats.folder.RecordingFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An unwound recording against the raw one that it was made from. */
class PackTest {
    @TempDir
    Path folder;

    private static void assertSameAnswers(Path raw, Path unwound) {
        for (String command : List.of(
                "summary",
                "compiles --format json",
                "passes",
                "top --limit 0",
                "tree",
                "info",
                "grep main",
                "flame -o -",
                "convert --to folded",
                "convert --to perf-script",
                "convert --to gecko")) {
            List<Object> words = Arrays.asList((Object[]) command.split(" "));
            Run expected = hotpass(Stream.concat(words.stream(), Stream.of(raw)).toArray());
            Run actual =
                    hotpass(Stream.concat(words.stream(), Stream.of(unwound)).toArray());
            assertThat(actual.exitCode())
                    .as(command)
                    .isEqualTo(expected.exitCode())
                    .isNotEqualTo(2);
            assertThat(withoutNames(actual.out(), unwound)).as(command).isEqualTo(withoutNames(expected.out(), raw));
        }
    }

    private static String withoutNames(String text, Path capture) {
        return text.replace(capture.toString(), "")
                .replace(capture.getFileName().toString(), "")
                .replaceAll("/?(samples\\.unwound|perf\\.data)", "");
    }

    @ParameterizedTest
    @ValueSource(strings = {"perf_display_bitmaps.data", "perf_with_trace_offcpu_v2.data"})
    void aPhonesRecordingAnswersAlike(String name) {
        Path raw = Run.shared("captures/android/" + name);
        hotpass("pack", raw, "--show-private", "-o", folder.resolve("packed-copy"))
                .succeeded();
        assertSameAnswers(raw, folder.resolve("packed-copy"));
    }

    @Test
    void aFolderOfTheFirstFormatOpensAndPacks() throws IOException {
        Path old = Files.createDirectory(folder.resolve("old-folder"));
        Path raw = Files.copy(Run.shared("captures/android/perf_display_bitmaps.data"), old.resolve("perf.data"));
        Files.writeString(
                old.resolve("hotpass-recording.txt"),
                "hotpass-recording 1\n# Give this folder to any hotpass command.\n");
        assertThat(Run.json("passes", old).get("passes"))
                .isEqualTo(Run.json("passes", Run.shared("captures/android/perf_display_bitmaps.data"))
                        .get("passes"))
                .isNotEmpty();
        hotpass("pack", old, "--show-private", "-o", folder.resolve("packed-copy"))
                .succeeded();
        assertSameAnswers(old, folder.resolve("packed-copy"));
        assertThat(old.toFile().list()).hasSize(2);
        hotpass("pack", old, "-o", folder.resolve("packed-copy")).refused("exists already");

        Files.copy(Run.sample("meadow/samples.unwound"), old.resolve("samples.unwound"));
        assertThat(hotpass("top", raw).out())
                .as("another recording's unwound file is not used")
                .doesNotContain("draw_object");
        hotpass("pack", old, "-o", folder.resolve("second-copy")).succeeded();
        for (Path capture : List.of(folder.resolve("second-copy"), old.resolve("samples.unwound"))) {
            assertThat(Run.json("passes", capture).get("passes"))
                    .isEqualTo(Run.json("passes", raw).get("passes"));
        }
    }

    /** A copy of a sample whose members are links to the sample's. */
    private Path linksTo(String sample) throws IOException {
        Path links = Files.createDirectory(folder.resolve("links"));
        Path original = folder.resolve("original");
        hotpass("pack", Run.sample(sample), "--with-sources", "-o", original).succeeded();
        for (String name : List.of("hotpass-recording.txt", "probe.tsv", "samples.unwound", "shaders")) {
            Files.createSymbolicLink(links.resolve(name), original.resolve(name));
        }
        return links;
    }

    @Test
    void membersThatAreLinksArePacked() throws IOException {
        Path links = linksTo("meadow");
        Files.createSymbolicLink(
                links.resolve("frames.txt"), Files.copy(Run.sample("meadow.stopwatch.tsv"), folder.resolve("log")));
        Path copy = folder.resolve("copy");
        hotpass("pack", links, "--with-sources", "-o", copy).succeeded();

        for (String name :
                List.of("hotpass-recording.txt", "probe.tsv", "frames.txt", "shaders/4ef9c5e9a35bc46d.glsl")) {
            assertThat(Files.isSymbolicLink(copy.resolve(name))).isFalse();
            assertThat(copy.resolve(name)).hasSameBinaryContentAs(links.resolve(name));
        }
        assertThat(hotpass("frames", copy, "--max-late", 0).exitCode()).isEqualTo(1);
    }

    @Test
    void aLinkToAnythingElseIsRefused() throws IOException {
        Path links = linksTo("meadow");
        Path other = Files.writeString(folder.resolve("diary"), "dear diary\n");
        Files.createSymbolicLink(links.resolve("frames.txt"), other);
        hotpass("pack", links, "-o", folder.resolve("copy")).refused("frames.txt");

        Files.delete(links.resolve("frames.txt"));
        Files.delete(links.resolve("shaders"));
        Files.createSymbolicLink(
                Files.createDirectory(links.resolve("shaders")).resolve("4ef9c5e9a35bc46d.glsl"), other);
        hotpass("pack", links, "--with-sources", "-o", folder.resolve("copy"))
                .refused("not the source that was recorded");

        Files.delete(links.resolve("probe.tsv"));
        Files.createSymbolicLink(links.resolve("probe.tsv"), folder.resolve("gone"));
        hotpass("pack", links, "-o", folder.resolve("copy")).refused("probe.tsv: no such file");
        hotpass("compiles", links, "--budget", "1s").refused("probe.tsv: no such file");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("original", "links", "diary");
    }

    @Test
    void theSamplesNamedDirectlyKeepTheirFoldersFacts() throws IOException {
        Path crashed = Files.createDirectory(folder.resolve("crashed"));
        Files.copy(Run.shared("captures/android/perf_display_bitmaps.data"), crashed.resolve("perf.data"));
        RecordingFolder recording = new RecordingFolder(crashed);
        Files.writeString(recording.markFile(), "hotpass-recording 2\nexit-code 139\n");
        recording.keepUnwound();
        Path link = Files.createSymbolicLink(folder.resolve("latest"), recording.unwound());
        hotpass("pack", recording.unwound(), "-o", folder.resolve("copy")).succeeded();

        for (Path capture : List.of(recording.unwound(), link, folder.resolve("copy"))) {
            assertThat(hotpass("compiles", capture, "--budget", "90ms").out())
                    .as("%s", capture)
                    .contains("signal 11");
        }
    }

    @Test
    void programsKeepTheirNamesWithoutTheirSources() throws IOException {
        Path named = folder.resolve("named");
        hotpass("pack", Run.sample("meadow"), "--with-sources", "-o", named).succeeded();
        Files.writeString(
                named.resolve("probe.tsv"),
                Files.readString(named.resolve("probe.tsv"))
                        .replaceAll("label\t.*\tfire\n", "")
                        .replace("\tglass\n", "\t%2Fhome%2Fsecret%2Fx%2Fglass\n"));
        String fire = Run.named(Run.json("shaders", Run.sample("meadow")).get("programs"), "fire")
                .get("sources")
                .valueStream()
                .map(JsonNode::asText)
                .filter(source -> !source.contains("4ef9c5e9"))
                .findFirst()
                .orElseThrow();
        Files.writeString(named.resolve(fire), "#define SHADER_NAME Flames\n// secret\n");
        hotpass("pack", named, "-o", folder.resolve("copy")).succeeded();
        hotpass("pack", folder.resolve("copy"), "-o", folder.resolve("again")).succeeded();

        String programs = Run.json("shaders", named).get("programs").toString();
        assertThat(programs).contains("\"Flames\"");
        assertThat(Run.json("shaders", folder.resolve("again")).get("programs"))
                .hasToString(programs.replace("/home/secret/x/", "~/…/"));
        assertThat(folder.resolve("copy/shaders")).doesNotExist();
        assertThat(PrivacyTest.textOfPack(folder.resolve("copy"))).doesNotContain("secret", "#version");
    }

    @Test
    void aTarFileIsToldWhatItIs() throws Exception {
        new Shell(folder)
                .run("tar -czf run.tgz -C \"$1\" meadow; hotpass run.tgz", Run.sample(""))
                .refused("is a tar archive", "tar -xf");
    }

    @Test
    void noOutputReplacesPartOfARecording() throws IOException {
        Path run = Files.createDirectory(folder.resolve("runs")).resolve("run");
        hotpass("pack", Run.sample("meadow"), "--with-sources", "-o", run).succeeded();
        Path source = run.resolve("shaders/4ef9c5e9a35bc46d.glsl");

        hotpass("top", run, "-o", source).refused("Give another name");
        hotpass("top", folder.resolve("runs"), "-o", run.resolve("probe.tsv")).refused("Give another name");
        hotpass("top", run.resolve("samples.unwound"), "-o", run.resolve("frames.txt"))
                .refused("part of a recording");
        hotpass("top", Run.sample("stutter.trace"), "-o", source).refused("part of a recording");
        hotpass("top", run, "-o", Files.createLink(folder.resolve("same"), source))
                .refused("an input of this run");
        assertThat(source).hasSameBinaryContentAs(Run.sample("meadow/shaders/4ef9c5e9a35bc46d.glsl"));
        hotpass("top", run, "-o", run.resolve("top.txt")).succeeded();
    }

    @Test
    void aFolderWithoutItsSamplesIsRefused() throws IOException {
        hotpass("pack", Run.sample("meadow"), "-o", folder.resolve("copy")).succeeded();
        Files.delete(folder.resolve("copy/samples.unwound"));
        hotpass("top", folder.resolve("copy")).refused("neither samples.unwound nor perf.data");
    }

    @Test
    void damageIsRefused() throws IOException {
        byte[] whole = Files.readAllBytes(Run.sample("meadow/samples.unwound"));
        Random random = new Random(1);
        for (int trial = 0; trial < 20; trial++) {
            int place = 100 + random.nextInt(whole.length - 100);
            byte[] damaged = Arrays.copyOf(whole, trial % 2 == 0 ? place : whole.length);
            damaged[place - 1] ^= 0x55;
            hotpass("top", Files.write(folder.resolve("samples.unwound"), damaged))
                    .refused("samples.unwound");
        }
    }
}
