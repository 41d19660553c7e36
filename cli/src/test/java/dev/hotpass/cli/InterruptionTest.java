package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
    void theFolderOfAKilledRecordBlocksNothing() throws Exception {
        Run run = shell.run("mkdir tmp; JAVA_FLAGS=-Djava.io.tmpdir=tmp hotpass record --no-probe -o run" + WAITS
                + UNTIL_READY + "kill -KILL $!; wait $!; rm ready; hotpass record -o run -- seq 3000000 >/dev/null");

        assertThat(run.succeeded().err()).contains("was killed", "kept in run-partial/perf.data", "Saved run");
    }

    @Test
    void aFullDiskSaysWhatIsKept() throws Exception {
        Run record = onDiskOf(
                "1100k", "hotpass record -F 4000 -o disk/run -- sh -c 'head -c 200M /dev/urandom | sha256sum'");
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
