package dev.hotpass.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hotpass.formats.folder.BenchFolder;
import dev.hotpass.formats.folder.RecordingFolder;
import dev.hotpass.model.run.RunFacts;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With the real perf. Each script gets the test's folder as $0. */
class PerfRecorderTest {
    @TempDir
    Path folder;

    private final List<String> messages = new ArrayList<>();

    @BeforeEach
    void needPerf() {
        Tools.need("perf");
    }

    private RecordingFolder record(String script, int seconds, BooleanSupplier shouldStop) throws IOException {
        // Surefire talks to Maven over the standard streams, which the program would inherit.
        List<String> command = Tools.words("sh", "-c", "exec >/dev/null </dev/null; cd \"$0\"; " + script, folder);
        Recorder.Listener listener = new Recorder.Listener() {
            @Override
            public void note(String message) {
                messages.add(message);
            }

            @Override
            public void warn(String message) {
                messages.add(message);
            }
        };
        try (Recorder recorder =
                new PerfRecorder(new PerfRecorder.Settings(command, 1000, seconds, true, true), listener)) {
            return recorder.record(folder.resolve("run"), OptionalDouble.of(144), null, shouldStop);
        }
    }

    @ParameterizedTest
    @CsvSource({"true, 0", "exit 7, 7", "kill -USR1 $$, 138"})
    void theFolderKeepsHowTheRunWent(String ending, int exitCode) throws IOException {
        RunFacts facts = record(ending, 0, () -> false).facts();

        assertThat(facts.exitCode()).hasValue(exitCode);
        assertThat(facts.framesPerSecond()).hasValue(144);
        assertThat(facts.cache()).isEqualTo(RunFacts.Cache.OFF);
    }

    @Test
    void aColdRunHasEmptyCachesOfItsOwn() throws IOException {
        record(
                "echo $MESA_SHADER_CACHE_DIR >name; ls -A $MESA_SHADER_CACHE_DIR >held; touch $MESA_SHADER_CACHE_DIR/x && env >set",
                0,
                () -> false);

        String caches = Files.readString(folder.resolve("name")).strip();
        assertThat(folder.resolve("held")).isEmptyFile();
        assertThat(folder.resolve("set"))
                .content()
                .contains("__GL_SHADER_DISK_CACHE_PATH=" + caches)
                .doesNotContain("CACHE_DISABLE");
        assertThat(Path.of(caches)).doesNotExist();
    }

    @Test
    void twoRecordersNeverShareAFolder() throws IOException {
        PerfRecorder.Settings settings = new PerfRecorder.Settings(List.of("true"), 1000, 0, true, false);
        try (Recorder first = new PerfRecorder(settings, new Recorder.Listener() {});
                Recorder second = new PerfRecorder(settings, new Recorder.Listener() {});
                Recorder third = new PerfRecorder(settings, new Recorder.Listener() {})) {
            first.claim(folder.resolve("run"));

            assertThatThrownBy(() -> second.claim(folder.resolve("run")))
                    .hasMessageContaining("another hotpass is recording");
            third.claimNumbered(folder.resolve("run"));
            assertThat(folder.toFile().list()).containsExactlyInAnyOrder("run", "run-2");
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void stoppingEndsEverythingThatWasStarted() throws IOException {
        String script = """
                trap '' TERM
                sleep 60 & echo $! >>pids
                env -i sleep 60 & echo $! >>pids
                (setsid sleep 60 & echo $! >>pids)
                echo $$ >>pids; touch ready; wait
                """;
        RecordingFolder recording = record(script, 0, () -> Files.exists(folder.resolve("ready")));

        assertThat(Files.readAllLines(folder.resolve("pids")))
                .hasSize(4)
                .noneMatch(pid -> ProcessHandle.of(Long.parseLong(pid))
                        .filter(ProcFiles::isRunning)
                        .isPresent());
        assertThat(recording.facts().hasFailed()).isFalse();
        Tools.run("perf", "script", "-i", recording.capture());
    }

    @Test
    void rolesAreKeptAndAProcessWithoutTheProbeIsNamed() throws IOException {
        String script = "LD_PRELOAD=libEGL.so.1 sh -c 'echo $$ >pid; sleep 60; :' --type=gpu-process --token=secret";
        Tools.need("/usr/include/EGL/egl.h");
        RecordingFolder recording = record(script, 2, () -> false);

        int pid = Integer.parseInt(Files.readString(folder.resolve("pid")).strip());
        assertThat(recording.facts().processes()).contains(new RunFacts.ProcessRole(pid, "gpu-process"));
        assertThat(recording.probe().orElseThrow().gaps()).anyMatch(gap -> gap.startsWith("sh (pid " + pid + ")"));
        assertThat(recording.path().resolve("hotpass-recording.txt")).content().doesNotContain("secret");
        assertThat(recording.probeLog()).content().doesNotContain("secret");
    }

    /** By perf's own account of the file. */
    @Test
    void everyWakeUpIsRecordedOrTheLossIsSaid() throws IOException {
        RecordingFolder recording = record("sleep 0.1 | cat", 0, () -> false);

        String events = Tools.run("perf", "evlist", "-F", "-i", recording.capture());
        assertThat(events).containsPattern("cpu-clock\\S*: sample_freq=1000");
        if (messages.stream().noneMatch(message -> message.contains("may not record wake-ups"))) {
            assertThat(events).contains("sched:sched_waking", "sample_period=1");
            assertThat(Tools.run("perf", "script", "-G", "-i", recording.capture()))
                    .containsPattern("sleep .*sched_waking.* comm=cat ");
        } else {
            assertThat(events).doesNotContain("sched_waking");
        }
    }

    /** Returns what it printed. */
    private String runAsOrdinaryUser(Class<?> main, int lockableKilobytes) throws IOException {
        Tools.need("setpriv");
        assumeTrue(
                Integer.parseInt(Tools.run("cat", "/proc/sys/kernel/perf_event_paranoid")
                                .strip())
                        <= 2,
                "this kernel lets no ordinary user record");
        List<String> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            Path copy = folder.resolve("lib" + classPath.size());
            Tools.run("cp", "-r", entry, copy);
            classPath.add(copy.toString());
        }
        Tools.run("chmod", "-R", "a+rwX", folder);
        return Tools.run(
                "bash",
                "-c",
                "cd \"$0\"; ulimit -l " + lockableKilobytes
                        + "; [ $EUID != 0 ] || set -- setpriv --reuid=65534 --regid=65534 --clear-groups \"$@\"; HOME=$0 exec \"$@\"",
                folder,
                Path.of(System.getProperty("java.home"), "bin/java"),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                String.join(File.pathSeparator, classPath),
                main.getName());
    }

    /** With systemd's default limit, the first perf's buffers used to leave the second none. */
    @Test
    void anOrdinaryUserCanRecordSeveralCommandsAtOnce() throws IOException {
        String output = runAsOrdinaryUser(BenchTrue.class, 8192);

        assertThat(new BenchFolder(folder.resolve("bench")).read().whyUnsampled())
                .as(output)
                .isEmpty();
    }

    static final class BenchTrue {
        private BenchTrue() {}

        public static void main(String[] arguments) throws IOException {
            try (BenchRunner runner = new BenchRunner(
                    BenchRunner.Settings.of(List.of("true", "true", "true", "true"), List.of()),
                    new Recorder.Listener() {})) {
                runner.run(Path.of("bench"), times -> true, () -> false);
            }
        }
    }

    @Test
    void anOrdinaryUserWhoMayLockLittleMemoryCanRecord() throws IOException {
        String output = runAsOrdinaryUser(RecordTrue.class, 64);

        RecordingFolder recording = new RecordingFolder(folder.resolve("run"));
        assertThat(recording.facts().exitCode()).as(output).hasValue(0);
        assertThat(Files.getAttribute(recording.capture(), "unix:uid")).isNotEqualTo(0);
        assertThat(recording.probeLog()).content().contains("process\t");
    }

    static final class RecordTrue {
        private RecordTrue() {}

        public static void main(String[] arguments) throws IOException {
            try (Recorder recorder = new PerfRecorder(
                    new PerfRecorder.Settings(List.of("true"), 1000, 0, false, true), new Recorder.Listener() {})) {
                recorder.record(Path.of("run"), OptionalDouble.empty(), null, () -> false);
            }
        }
    }
}
