package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static dev.hotpass.cli.Run.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the report on compiles admits, on captures shaped like a phone's. */
class CompilesReportTest {
    private static final String COMPILE = "RenderThread;clone;load;libllvm-glnext.so[+29c3f0]@libllvm-glnext.so ";
    private static final String DRAW = "RenderThread;clone;draw ";

    @TempDir
    Path folder;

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
                                Script.file(folder, "t;main;draw;" + mali + 200, "t;main;glLinkProgram;" + mali + 5),
                                "--verbose")
                        .out())
                .contains("took 5 ± 4 ms", "Not counted as compile time: 200 samples");
        Path adreno = Script.file(folder, DRAW + 200, "t;main;libGLESv2_adreno.so[+10]@libGLESv2_adreno.so 50");
        assertThat(json("passes", adreno).get("notes")).isEmpty();
    }

    @Test
    void aBudgetIsNotMetByAnEmptySelection() {
        Run run = hotpass("compiles", Script.file(folder, COMPILE + 50), "--time", "5,6", "--budget", "8ms");
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains("they run from 1.000000 to 1.049000", "no samples to judge");
    }
}
