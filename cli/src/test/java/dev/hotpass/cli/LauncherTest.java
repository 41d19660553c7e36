package dev.hotpass.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The Unix launcher, laid out as in the archive. Its cache cannot be made, which keeps the tests quick. */
class LauncherTest {
    @TempDir
    Path folder;

    @BeforeEach
    void install() throws IOException {
        Path bin = Files.createDirectories(folder.resolve("my tools/bin"));
        Files.copy(Run.ROOT.resolve("cli/src/main/launcher/hotpass"), bin.resolve("hotpass"));
        Files.createSymbolicLink(folder.resolve("link"), Path.of("my tools/bin/hotpass"));
        Manifest manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.put(Attributes.Name.MAIN_CLASS, Main.class.getName());
        attributes.put(
                Attributes.Name.CLASS_PATH,
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                        .map(entry -> Path.of(entry).toUri().toString())
                        .collect(Collectors.joining(" ")));
        Path jar = Files.createDirectory(bin.resolveSibling("lib")).resolve("hotpass.jar");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    }

    private Run launch(String setUp, String arguments) throws IOException, InterruptedException {
        return new Shell(folder)
                .run(
                        "unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS; export JAVA_HOME=$1 XDG_CACHE_HOME=link; " + setUp
                                + " sh link " + arguments,
                        System.getProperty("java.home"),
                        Run.sample("synthetic-adreno.trace"));
    }

    @ParameterizedTest
    @CsvSource({"'unset LC_ALL LC_CTYPE; LANG=C', unset", "LC_ALL=POSIX, POSIX"})
    void aRecordedProgramKeepsTheUsersLocale(String setUp, String expected) throws Exception {
        Tool.named("perf").path();
        Run run = launch(setUp, "record --no-probe -o out -- sh -c 'echo LC_ALL is ${LC_ALL-unset}.'");
        assertThat(run.out()).contains("LC_ALL is " + expected + ".");
    }

    @Test
    void aFailedGateExitsOneThroughALinkAndAReadlinkWithoutFlags() throws Exception {
        new Shell(folder)
                .executable(
                        "readlink",
                        "[ $# = 1 ] && exec '" + Tool.named("readlink").path() + "' \"$1\"");
        Run run = launch("HOTPASS_JAVA_OPTS=-Xmx200m", "compiles $2 --budget 8ms");
        assertThat(run.exitCode()).as(run.err()).isEqualTo(1);
        assertThat(run.out()).contains("RenderThread");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HOTPASS_JAVA_OPTS=-Xmx8gb",
                "HOTPASS_JAVA_OPTS=-Xmx1k",
                "HOTPASS_JAVA_OPTS=-XX:+UseG1GC",
                "JAVA_TOOL_OPTIONS=-Xss1",
                "ulimit -v 200000;",
                "echo cut > 'my tools/lib/hotpass.jar';",
                "rm 'my tools/lib/hotpass.jar';"
            })
    void aJvmThatCannotStartIsNoFailedGate(String setUp) throws Exception {
        Run run = launch(setUp, "compiles $2 --budget 8ms");
        run.refused("cannot start");
        assertThat(run.out()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "top runs, false, false",
        "top recording, false, false",
        "top recording --inline, true, false",
        "top recording/perf.data, true, false",
        "top raw, true, false",
        "grep main raw/perf.data, true, true",
        "top long.data, true, false",
        "top long.txt, true, true",
        "top tree, true, true",
        "top -, true, true"
    })
    void aLargeJobGetsALargeHeapAndOnlyALongOneTheOptimizingCompiler(String arguments, boolean isLarge, boolean isLong)
            throws Exception {
        new Shell(folder).executable("java", "echo \"$@\"");
        Run run = launch(
                "mkdir -p runs recording raw tree/inner; touch runs/one recording/samples.unwound; truncate -s 300M long.data long.txt;"
                        + " head -c 34000000 /dev/urandom > raw/perf.data; ln raw/perf.data recording; JAVA_HOME=",
                arguments);
        assertThat(run.out()).contains(isLong ? "Tier4CompileThreshold" : "TieredStopAtLevel=1");
        assertThat(run.out().contains("-Xms")).isEqualTo(isLarge);
    }

    @Test
    void aStubInPlaceOfJavaIsNoFailedGate() throws Exception {
        new Shell(folder).executable("java", "echo 'Unable to locate a Java Runtime.' >&2; exit 1");
        launch("JAVA_HOME=", "--version").refused("Unable to locate", "Java 17");
    }
}
