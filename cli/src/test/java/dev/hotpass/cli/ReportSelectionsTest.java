package dev.hotpass.cli;

import static dev.hotpass.cli.Run.json;
import static dev.hotpass.cli.Run.sample;
import static dev.hotpass.cli.Run.shared;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.SelectOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** After seeded random selections, each table of the page equals the command that Flags shows. */
class ReportSelectionsTest {
    /** For a longer search, give Maven {@code -Dhotpass.selections=50}. */
    private static final int ROUNDS = Integer.getInteger("hotpass.selections", 2);

    @RegisterExtension
    static final ReportBrowser BROWSER = new ReportBrowser();

    @TempDir
    Path folder;

    private final Random random = new Random(21);

    /** The tables that had a row in some selection. */
    private final Set<String> filled = new TreeSet<>();

    @Test
    void waitsOffTheCpu() {
        Path capture = shared("captures/android/offcpu.trace");
        BROWSER.open(folder, capture, "--cpu-mode", "both", "--show-art-frames");
        selectAtRandom(capture, null, false);
        assertThat(BROWSER.flags()).contains("--show-art-frames");
        assertThat(filled).contains("functions");
    }

    @Test
    void waitsWithinACompiler() throws IOException {
        Path capture = Files.writeString(folder.resolve("waits"), compilerThatWaits());
        for (String mode : List.of("both", "off")) {
            BROWSER.open(folder, capture, "--cpu-mode", mode);
            selectAtRandom(capture, null, false);
        }
        assertThat(filled).containsExactly("compiles", "functions", "passes");
    }

    @Test
    void aSystemTrace() {
        Path trace = shared("captures/perfetto/android12-sampling.pftrace");
        BROWSER.open(folder, trace);
        selectAtRandom(trace, List.of("--pid", 1323), false);
        assertThat(filled).containsExactly("compiles", "frames", "functions", "passes");
    }

    @Test
    void framesThatWaitForWorkers() {
        Path capture = shared("captures/waits/waits.perf-script.zst");
        Path log = capture.resolveSibling("waits.frames.tsv");
        BROWSER.open(folder, capture, "--frames", log);
        selectAtRandom(capture, List.of("--frames", log), false);
        assertThat(filled).containsExactly("compiles", "frames", "functions", "passes");
    }

    @Test
    void bothSidesOfAComparison() {
        Path before = sample("stutter.trace");
        Path after = sample("stutter-fixed.perf-script.zst");
        Path beforeLog = sample("stutter.frames.tsv");
        Path afterLog = sample("stutter-fixed.frames.tsv");
        Page page = BROWSER.open(folder, "--base", before, "--base-frames", beforeLog, after, "--frames", afterLog);
        selectAtRandom(after, List.of("--frames", afterLog), true);
        page.selectOption("#series", "0");
        selectAtRandom(before, List.of("--frames", beforeLog), true);
        assertThat(filled).containsExactly("compiles", "frames", "functions", "passes");
    }

    /** Every other round chooses a thread too. The flags of the frames are null for a capture without any. */
    private void selectAtRandom(Path capture, List<?> frameFlags, boolean isCompared) {
        PageFigures figures = new PageFigures(BROWSER, capture);
        long startNanos = json("info", capture).get("start_ns").asLong();
        int threadCount = BROWSER.page().locator("#thread option").count() - 1;
        for (int round = 0; round < ROUNDS; round++) {
            int thread = round % 2 == 0 ? 0 : 1 + random.nextInt(Math.min(3, threadCount));
            BROWSER.page().selectOption("#thread", new SelectOption().setIndex(thread));
            BROWSER.drag(0, 0.4 * random.nextDouble(), 0.42 + 0.55 * random.nextDouble());
            assertThat(BROWSER.flags()).contains("--time");
            note("functions", isCompared ? figures.assertComparedFunctions() : figures.assertFunctions());
            note("passes", figures.assertPasses());
            note("compiles", figures.assertCompiles(startNanos));
            if (frameFlags != null && thread == 0) {
                note("frames", figures.assertLateFrames(frameFlags));
            }
        }
    }

    private void note(String table, int rowCount) {
        if (rowCount > 0) {
            filled.add(table);
        }
    }

    /** Two threads, as simpleperf's report_sample.py prints them. No recorded capture has a wait inside a pass. */
    private String compilerThatWaits() {
        List<String> stacks = List.of(
                "main;draw",
                "main;glLinkProgram;llvm::GVNPass::run(llvm::Function&)",
                "main;glLinkProgram;llvm::InstCombinePass::run(llvm::Function&)");
        StringBuilder text = new StringBuilder();
        long[] freeMicros = new long[2];
        for (int i = 0; i < 400; i++) {
            int thread = freeMicros[0] <= freeMicros[1] ? 0 : 1;
            boolean waits = random.nextInt(3) == 0;
            long micros = waits ? 500 + random.nextInt(9000) : 1000;
            text.append(String.format(
                    Locale.ROOT,
                    "%s\t7/%d [000] 1.%06d: %d %s:\n%s",
                    thread == 0 ? "RenderThread" : "Worker",
                    8 + thread,
                    freeMicros[thread],
                    micros * 1000,
                    waits ? "sched:sched_switch" : "cpu-clock",
                    waits ? "\t 10 futex_wait (/lib/libc.so)\n" : ""));
            String[] frames =
                    stacks.get(i / 50 % 2 == 0 ? 1 + random.nextInt(2) : 0).split(";");
            for (int frame = frames.length - 1; frame >= 0; frame--) {
                text.append("\t 10 ").append(frames[frame]).append(frame == 2 ? " (/lib/libLLVM.so)\n" : " (/game)\n");
            }
            text.append('\n');
            freeMicros[thread] += micros;
        }
        return text.toString();
    }
}
