package dev.hotpass.formats.perfdata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hotpass.analyzer.symbols.SymbolOptions;
import dev.hotpass.formats.files.CaptureFiles;
import dev.hotpass.formats.input.ReadOptions;
import dev.hotpass.model.Recording;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A folder in which tests build the workload, record it with perf, and read captures. */
record Workshop(Path folder) {
    /** Runs a shell command in the folder, with perf's cache inside it, and returns its standard output. */
    String run(String command) throws IOException, InterruptedException {
        Path errors = Files.createTempFile(folder, "errors", ".txt");
        ProcessBuilder shell = new ProcessBuilder("timeout", "120", "sh", "-ec", command).directory(folder.toFile());
        shell.environment().put("HOME", folder.toString());
        shell.environment().remove("DEBUGINFOD_URLS");
        Process process = shell.redirectError(errors.toFile()).start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor())
                .as("%s%n%s", command, Files.readString(errors))
                .isZero();
        return output;
    }

    /** Skips the test where the kernel does not let perf record, except in CI. */
    void requirePerf(String flags) throws IOException, InterruptedException {
        String outcome =
                run("perf record -q -N -e cpu-clock " + flags + " -o probe.data true 2>&1 && echo works || true");
        assumeTrue(outcome.contains("works") || "true".equals(System.getenv("CI")), "perf cannot record: " + outcome);
    }

    void buildWorkload(String output, String flags) throws IOException, InterruptedException {
        try (InputStream in = Workshop.class.getResourceAsStream("workload.cpp")) {
            Files.write(folder.resolve("workload.cpp"), in.readAllBytes());
        }
        run("g++ -O1 -g -pthread -Wl,--build-id " + flags + " workload.cpp -o " + output);
    }

    Recording read(String capture) {
        return read(capture, SymbolOptions.NONE);
    }

    Recording read(String capture, SymbolOptions symbols) {
        return CaptureFiles.read(
                folder.resolve(capture), ReadOptions.defaults().withAddresses().withSymbols(symbols));
    }

    Recording read(byte[] capture) throws IOException {
        Files.write(folder.resolve("made.data"), capture);
        return read("made.data");
    }

    SymbolOptions symfs(String subfolder) {
        return new SymbolOptions(List.of(folder.resolve(subfolder)), List.of(), null, false, false, false);
    }

    /** Each sample as {@code thread;root;…;leaf}, in the recording's order. */
    static List<String> stacks(Recording recording) {
        List<String> lines = new ArrayList<>();
        for (int row = 0; row < recording.samples().size(); row++) {
            StringBuilder line = new StringBuilder(recording
                    .tables()
                    .threads()
                    .get(recording.samples().thread(row))
                    .name());
            int[] frames =
                    recording.stacks().framesLeafFirst(recording.samples().stack(row));
            for (int i = frames.length - 1; i >= 0; i--) {
                line.append(';').append(recording.tables().functionOf(frames[i]).name());
            }
            lines.add(line.toString());
        }
        return lines;
    }

    /** One of simpleperf's captures in the shared folder. Skips the test where that is absent, except in CI. */
    static Path android(String name) {
        Path file = Path.of(System.getProperty("hotpass.root"), "../shared/captures/android", name);
        assumeTrue(Files.exists(file) || "true".equals(System.getenv("CI")), file + " is absent");
        return file;
    }
}
