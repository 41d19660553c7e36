package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static dev.hotpass.cli.Run.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where a compile starts and ends, what it costs, and what the report admits, on captures shaped like a phone's. */
class CompileRunsTest {
    private static final String COMPILE = "RenderThread;clone;load;libllvm-glnext.so[+29c3f0]@libllvm-glnext.so ";
    private static final String DRAW = "RenderThread;clone;draw ";

    @TempDir
    Path folder;

    private final StringBuilder text = new StringBuilder();
    private long nowMicros = 1_000_000;

    @Test
    void aShortCompileInEveryFrameIsNoLongStall() {
        String[] frames = Collections.nCopies(40, List.of(COMPILE + 1, DRAW + 7)).stream()
                .flatMap(List::stream)
                .toArray(String[]::new);
        JsonNode report = json("compiles", Script.file(folder, frames), "--budget", "8ms");
        assertThat(report.get("compiles").findValuesAsText("wall_ns"))
                .hasSize(40)
                .containsOnly("1000000");
    }

    @Test
    void otherWorkAndPreemptionInsideALongCompileDoNotSplitIt() {
        Path capture = Script.file(folder, COMPILE + 20, DRAW + 7, COMPILE + 20, "other;clone;work 6", COMPILE + 20);
        assertThat(fields(json("compiles", capture), "wall_ns", "cpu_ns")).containsExactly("73000000", "60000000");
    }

    @Test
    void eachRowsTimesSelectThatRow() {
        Path capture = Run.sample("stutter.trace");
        for (JsonNode row : json("compiles", capture).get("compiles")) {
            assertThat(json("compiles", capture, "--time", row.get("time").asText())
                            .get("compiles"))
                    .containsExactly(row);
        }
    }

    @Test
    void cyclesAreTimedByTheCompilesOwnSamplingRate() throws IOException {
        add(300, 250, "500000 cpu-cycles", "draw");
        add(40, 1000, "500000 cpu-cycles", "glLinkProgram");
        assertThat(fields(json("compiles", written()), "wall_ns", "cpu_ns")).containsExactly("40000000", "40000000");
    }

    @Test
    void aPeriodThatGrowsNeitherSplitsNorShortensACompile() throws IOException {
        add(300, 100, "100000 task-clock", "draw");
        add(10, 9000, "9000000 task-clock", "glLinkProgram");
        assertThat(fields(json("compiles", written()), "wall_ns", "cpu_ns")).containsExactly("90000000", "90000000");
    }

    @Test
    void waitingIsNoCpuTime() throws IOException {
        add(10, 1000, "1000000 cpu-clock", "glLinkProgram");
        add(1, 0, "80000000 sched:sched_switch", "glLinkProgram");
        nowMicros += 80_000;
        add(10, 1000, "1000000 cpu-clock", "glLinkProgram");
        JsonNode report = json("compiles", written(), "--cpu-mode", "both");
        assertThat(fields(report, "wall_ns", "cpu_ns", "wait_ns")).containsExactly("100000000", "20000000", "80000000");
        // 1.96 × 20 ms ÷ √20
        assertThat(report.get("verdict").asText()).contains("100.00 ± 8.77 ms (80.00 ms waiting)");
    }

    @ParameterizedTest
    @CsvSource({"FEngine::loop;clone, render", "Thread-3;clone;android_main, main", "Job.Worker 1;clone, background"})
    void knowsEnginesThreads(String threadAndCallers, String kind) {
        Path capture = Script.file(folder, "app;main 1", threadAndCallers + ";glLinkProgram 5");
        assertThat(fields(json("compiles", capture), "thread_kind")).containsExactly(kind);
    }

    @Test
    void aStrippedCompilerIsNamedBesideOneWithSymbols() {
        Path capture =
                Script.file(folder, "t;main;spvtools::Optimizer::Run;spvtools::opt::Fold::Process 100", COMPILE + 30);
        assertThat(hotpass("passes", capture).out())
                .contains("libllvm-glnext.so is stripped", "passes cannot be named");
    }

    @Test
    void onlyADriverThatHoldsItsCompilerCanHideACompile() {
        String mali = "libGLES_mali.so[+10]@libGLES_mali.so ";
        assertThat(hotpass(
                                "compiles",
                                Script.file(folder, "t;main;draw;" + mali + 200, "t;main;glLinkProgram;" + mali + 5))
                        .out())
                .contains("took 5.00", "Not counted: 200 samples");
        Path adreno = Script.file(folder, DRAW + 200, "t;main;libGLESv2_adreno.so[+10]@libGLESv2_adreno.so 50");
        assertThat(json("compiles", adreno).get("notes")).isEmpty();
    }

    @Test
    void aBudgetIsNotMetByAnEmptySelection() {
        Run run = hotpass("compiles", Script.file(folder, COMPILE + 50), "--time", "5,6", "--budget", "8ms");
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains("they run from 1.000000 to 1.049000", "no samples to judge");
    }

    /** Each sample comes the given time after the one before, in simpleperf's dialect. */
    private void add(int count, long stepMicros, String periodAndEvent, String leaf) {
        for (int i = 0; i < count; i++) {
            nowMicros += stepMicros;
            text.append(String.format(
                    Locale.ROOT,
                    "RenderThread\t1/2 [000] %d.%06d: %s:\n\t 10 %s (/a.so)\n\t 20 clone (/a.so)\n\n",
                    nowMicros / 1_000_000,
                    nowMicros % 1_000_000,
                    periodAndEvent,
                    leaf));
        }
    }

    private Path written() throws IOException {
        return Files.writeString(folder.resolve("capture"), text);
    }

    /** Of the only compile. */
    private static Stream<String> fields(JsonNode report, String... names) {
        assertThat(report.get("compiles")).hasSize(1);
        return Stream.of(names).map(name -> report.at("/compiles/0/" + name).asText());
    }
}
