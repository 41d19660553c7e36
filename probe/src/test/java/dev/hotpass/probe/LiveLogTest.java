package dev.hotpass.probe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each process that loads the probe logs one record, of 88 bytes, after a header of 48. */
class LiveLogTest {
    private static final String FIVE_PROCESSES = "for n in 1 2 3 4; do /bin/echo $n & done; wait";

    @TempDir
    Path folder;

    @BeforeEach
    void needTheProbe() {
        assumeTrue(
                Files.isDirectory(Path.of("target/native")) || "true".equals(System.getenv("CI")),
                "the probe was not built");
    }

    private static void runFiveProcesses(Path log) throws IOException {
        try (Probe probe = Probe.unpack()) {
            ProcessBuilder shell = new ProcessBuilder("/bin/sh", "-c", FIVE_PROCESSES).redirectErrorStream(true);
            probe.addTo(shell.environment());
            shell.environment().put("HOTPASS_PROBE_LOG", log.toString());
            Process process = shell.start();
            assertThat(new String(process.getInputStream().readAllBytes(), UTF_8).lines())
                    .containsExactlyInAnyOrder("1", "2", "3", "4");
            assertThat(process.onExit().join().exitValue()).isZero();
        }
    }

    private void assertSaved(LiveLog log, int kept, int lost) throws IOException {
        LogText.write(log, Map.of(), folder.resolve("text"), folder.resolve("sources"));
        List<String> lines = Files.readAllLines(folder.resolve("text"));
        assertThat(lines).filteredOn(line -> line.startsWith("process\t")).hasSize(kept);
        assertThat(lines).last().asString().matches("end\t.*\t" + lost + "\t[0-9a-f]{8}");
    }

    @Test
    void aFullLogCountsWhatItLosesAndHarmsNoProgram() throws IOException {
        try (LiveLog log = LiveLog.create(folder, 48 + 2 * 88 + 80)) {
            runFiveProcesses(log.path());
            assertSaved(log, 2, 3);
        }
    }

    @Test
    void aLogThatCannotBeOpenedHarmsNoProgram() throws IOException {
        runFiveProcesses(folder.resolve("absent"));
        runFiveProcesses(Files.writeString(folder.resolve("other"), "another file".repeat(10)));
        assertThat(folder.resolve("other")).hasContent("another file".repeat(10));
    }

    @Test
    void aRecordThatWasNeverWrittenCostsOnlyItself() throws IOException {
        try (LiveLog log = LiveLog.create(folder, 4096);
                RandomAccessFile file = new RandomAccessFile(log.path().toFile(), "rw")) {
            runFiveProcesses(log.path());
            file.seek(48 + 88);
            file.write(new byte[88]);
            assertSaved(log, 4, 1);
        }
    }

    @Test
    void whatTheEnvironmentLoadsStays() throws IOException {
        try (Probe probe = Probe.unpack()) {
            Map<String, String> environment =
                    new HashMap<>(Map.of("LD_PRELOAD", "overlay.so", "XDG_DATA_DIRS", "/opt/share"));
            probe.addTo(environment);
            assertThat(environment.get("LD_PRELOAD")).endsWith(":overlay.so");
            assertThat(environment.get("XDG_DATA_DIRS")).startsWith("/opt/share:");
        }
    }
}
