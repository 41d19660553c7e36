package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hotpass.formats.folder.RecordingFolder;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code record} and {@code pack} leave when they cannot finish, or are not alone. */
class InterruptionTest {
    /** A program that has been sampled by the time that it makes the file {@code ready}, and runs until that goes. */
    private static final String WAITS =
            " -- sh -c 'seq 3000000 >/dev/null; echo $$ >pid; touch ready; while [ -e ready ]; do sleep 0.1; done'";

    private static final String UNTIL_READY = " & until [ -e ready ]; do sleep 0.1; done; ";

    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void needPerf() {
        Tool.named("perf");
        shell = new Shell(folder);
    }

    @Test
    void aSecondRecordLeavesTheFirstAlone() throws Exception {
        Run run = shell.run("hotpass record --no-cold -o run" + WAITS + UNTIL_READY
                + "hotpass record -o run -- true; echo second $?; rm ready; wait $!");

        assertThat(run.succeeded().out()).startsWith("second 2");
        assertThat(run.err()).contains("run: another hotpass is recording into it");
        assertThat(folder.resolve("run/hotpass-recording.txt")).content().contains("exit-code 0", "shader-cache on");
        assertThat(folder.resolve("run").toFile().list()).noneMatch(name -> name.startsWith("."));
    }

    @Test
    void aSignalKeepsWhatWasRecordedAndFreesTheName() throws Exception {
        Run run = shell.run("mkdir tmp; JAVA_FLAGS=-Djava.io.tmpdir=tmp hotpass record -o run" + WAITS + UNTIL_READY
                + "kill $!; wait $!");

        assertThat(run.exitCode()).isEqualTo(143);
        assertThat(run.err())
                .endsWith("hotpass: interrupted. What was recorded is kept in run-partial, which any command takes.\n");
        assertThat(folder.resolve("run")).doesNotExist();
        assertThat(folder.resolve("tmp").toFile().list()).noneMatch(name -> name.startsWith("hotpass"));
        assertThat(shell.run("kill -0 $(cat pid)").exitCode())
                .as("the program has ended")
                .isNotZero();
        Run gate = hotpass("compiles", folder.resolve("run-partial"), "--budget", "8ms");
        assertThat(gate.exitCode()).isEqualTo(3);
        assertThat(gate.err()).doesNotContain("libhotpass-probe");
        assertThat(hotpass("info", folder.resolve("run-partial")).out()).contains("seq");
    }

    @Test
    void theFolderOfAKilledRecordHasItsProbeAndBlocksNothing() throws Exception {
        Run run = shell.run(
                "mkdir tmp; JAVA_FLAGS=-Djava.io.tmpdir=tmp hotpass record -o run -- sh -c 'echo $HOTPASS_PROBE_LOG $PPID >names; seq 3000000 >/dev/null; touch ready; while [ -e ready ]; do sleep 0.1; done'"
                        + UNTIL_READY
                        + "kill -KILL $!; wait $!; read log perf <names; rm -r ready tmp $log; while grep -qs '^State:.[RSD]' /proc/$perf/status; do sleep 0.1; done;"
                        + " hotpass record -o run -- seq 3000000 >/dev/null");

        assertThat(run.succeeded().err()).contains("was killed", "kept in run-partial,", "Saved run");
        assertThat(folder.resolve("run-partial/binaries"))
                .isDirectoryRecursivelyContaining("glob:**/libhotpass-probe.so");
        assertThat(hotpass("compiles", folder.resolve("run-partial"), "--budget", "8ms")
                        .exitCode())
                .isEqualTo(3);
    }

    /** The third run waits. */
    @ParameterizedTest
    @CsvSource({"kill -INT -- -$!, 0, Run 3 of 5 was interrupted", "kill $!, 143, runs holds 2 finished runs"})
    void anInterruptionKeepsTheFinishedRuns(String signal, int exitCode, String message) throws Exception {
        Run run = shell.run(
                "set -m; hotpass record --runs 5 -o runs -- sh -c 'seq 3000000 >/dev/null; echo >>count; [ $(wc -l <count) -lt 3 ] || { touch ready; sleep 60; }'"
                        + UNTIL_READY + signal + "; wait $!");

        assertThat(run.exitCode()).as(run.err()).isEqualTo(exitCode);
        assertThat(run.err()).contains(message);
        assertThat(RecordingFolder.expand(List.of(folder.resolve("runs"))))
                .containsExactly(folder.resolve("runs/run-1/perf.data"), folder.resolve("runs/run-2/perf.data"));
    }

    @Test
    void aFullDiskSaysWhatIsKept() throws Exception {
        Run record = onDiskOf(
                "1600k", "hotpass record -F 4000 -o disk/run -- sh -c 'head -c 200M /dev/urandom | sha256sum'");
        assertThat(record.err())
                .contains("If the disk is full", "kept in disk/run-partial")
                .doesNotContain("ended with exit code");
        assertThat(record.out()).endsWith("exit 2\nrun-partial\n");

        Run pack = onDiskOf("40k", "hotpass pack " + Run.sample("meadow") + " -o disk/packed");
        assertThat(pack.err()).hasLineCount(1).contains("disk/packed: cannot write", "Nothing was kept.");
        assertThat(pack.out()).isEqualTo("exit 2\n");
    }

    /** The capture is a pipe, so pack is at work for as long as that stays open. */
    @Test
    void aSignalLeavesNothingOfAPack() throws Exception {
        Run run = shell.run("mkdir out; mkfifo pipe; hotpass pack pipe -o out/packed & exec 3>pipe; kill $!; wait $!");

        assertThat(run.err()).isEqualTo("hotpass: interrupted. Nothing was kept.\n");
        assertThat(folder.resolve("out")).isEmptyDirectory();
    }

    /** Prints the command's exit code, and what it left on a disk that only it sees. */
    private Run onDiskOf(String size, String command) throws Exception {
        String mount =
                "mkdir -p disk; unshare --map-root-user --mount sh -c 'mount -t tmpfs -o size=" + size + " none disk";
        assumeTrue(shell.run(mount + "'").exitCode() == 0, "this system lets no test mount a small disk");
        return shell.run(mount + "; eval \"$0\"; echo exit $?; ls -A disk' \"$1\"", command);
    }
}
