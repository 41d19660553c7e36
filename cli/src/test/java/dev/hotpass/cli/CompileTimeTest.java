package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static dev.hotpass.cli.Run.json;
import static dev.hotpass.cli.Run.named;
import static dev.hotpass.cli.Run.sample;
import static dev.hotpass.cli.Run.shared;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where compile time goes, in compilers with and without names. ../shared/faults/README.md has the right answers. */
class CompileTimeTest {
    private static final String ADRENO = "captures/android/perf_display_bitmaps.data";

    @TempDir
    Path folder;

    private static Path library(String name) {
        return shared("faults/libraries/" + name);
    }

    private static Path compiler(String name) {
        return shared("faults/compile-time/" + name);
    }

    private static long sum(Stream<JsonNode> rows, String field) {
        return rows.mapToLong(row -> row.get(field).asLong()).sum();
    }

    /** Counted in the text that simpleperf's own script prints. */
    @Test
    void theRealCaptureLeadsWithCompressionAndSetUp() {
        JsonNode report = json("passes", shared(ADRENO));
        JsonNode work = report.get("work");
        assertThat(work.valueStream()
                        .limit(2)
                        .map(row -> row.get("name").asText().replaceAll("\\(.*", "") + " "
                                + row.get("compiler").asText() + " " + row.get("samples")))
                .containsExactly("compress GPU driver 25", "SkSL::Compiler::Compiler Skia 18");
        assertThat(sum(
                        work.valueStream()
                                .filter(row -> !row.get("name").asText().equals("(scattered)"))
                                .limit(25),
                        "samples"))
                .isGreaterThan(183 * 4 / 5);
        assertThat(hotpass("passes", shared(ADRENO)).out())
                .doesNotContain("tie)")
                .containsSubsequence("Too few samples", "compress", "QGPUInstructionSelector", "Phases");
        assertThat(hotpass("passes", shared(ADRENO), "--explain", "compress")
                        .succeeded()
                        .out())
                .contains("deflate");
        assertThat(hotpass("passes", shared(ADRENO), "--explain", "Adreno parse")
                        .succeeded()
                        .out())
                .contains("46 samples");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ADRENO,
                "faults/compile-time/aco",
                "faults/compile-time/make",
                "faults/compile-time/radv-llvm",
                "faults/compile-time/spirv-opt-stripped",
                "faults/libraries/clang.txt.zst"
            })
    void passesAndOtherWorkAddUp(String capture) {
        JsonNode report = json("passes", shared(capture), "--limit", 0);
        assertThat(sum(report.get("work").valueStream(), "weight"))
                .isEqualTo(report.get("outside_passes_weight").asLong())
                .isEqualTo(report.get("compile_weight").asLong()
                        - sum(report.get("passes").valueStream(), "self_weight"));
    }

    @Test
    void aStrippedDriverHasAllTheTimeOfItsMeasuredCallsByFunction() {
        JsonNode report = json("passes", compiler("aco"));
        assertThat(report.get("compile_weight").asLong()).isBetween(294_000_000L, 323_000_000L);
        assertThat(report.get("work").get(0).get("name").asText()).startsWith("libvulkan_radeon.so[+");
        // The driver also builds shaders of its own, as the device is created. No sample counts as both.
        assertThat(sum(json("compiles", compiler("aco")).get("suspected").valueStream(), "samples")
                        + report.get("compile_samples").asLong())
                .isLessThanOrEqualTo(report.get("samples").asLong());
    }

    @Test
    void aProgramHasAHottestPassOnlyWhereOneStandsOut() {
        List<JsonNode> named = json("shaders", compiler("radv-llvm"), "--limit", 0)
                .get("programs")
                .valueStream()
                .filter(row -> !row.get("hottest_pass").asText("").isEmpty())
                .toList();
        assertThat(named)
                .isNotEmpty()
                .allSatisfy(row -> assertThat(row.at("/passes/0/self_weight").asLong())
                        .isGreaterThan(
                                2_000_000 + 2 * row.at("/passes/1/self_weight").asLong()));
    }

    @Test
    void aBuildOfShadersSpendsItsTimeSettingUp() {
        JsonNode report = json("passes", compiler("make"));
        JsonNode first = report.get("work").get(0);
        assertThat(first.get("name").asText()).contains("SetupBuiltinSymbolTable");
        assertThat(first.get("weight").asDouble() / report.get("compile_weight").asDouble())
                .isCloseTo(0.88, within(0.03));
        assertThat(json("compiles", compiler("make")).get("suspected")).isEmpty();
    }

    @Test
    void callersThatALargeFrameCutOffComeBackMarkedButAreNotExported() {
        String mark = "[callers inferred]";
        assertThat(hotpass("tree", compiler("make")).out())
                .containsSubsequence("SetupBuiltinSymbolTable", mark, "yyparse");
        assertThat(hotpass("convert", compiler("make"), "--to", "folded")
                        .succeeded()
                        .out())
                .doesNotContain(mark);
    }

    @ParameterizedTest
    @ValueSource(strings = {"adreno-linux-soname", "adreno-2026-names", "adreno-notllvm", "adreno-cl-stripped"})
    void aCompileFailsTheGateUnderEveryNameAndIsADoubtUnderAnUnknownOne(String name) throws IOException {
        Path capture = library(name + ".txt.zst");
        assertThat(hotpass("frames", capture, "--frames", library("frames.csv"), "--max-late", 0)
                        .exitCode())
                .isEqualTo(1);
        String text =
                hotpass("convert", capture, "--to", "perf-script").succeeded().out();
        String renamed = text.replaceAll(
                "(libllvm-|notllvm-|libQCGPUCompiler|libqclccompiler|libadreno_compiler_cl)[\\w.-]*", "libunheard.so");
        assertThat(renamed).isNotEqualTo(text);
        assertThat(hotpass(
                                "frames",
                                Files.writeString(folder.resolve("unknown"), renamed),
                                "--frames",
                                library("frames.csv"),
                                "--max-late",
                                0)
                        .exitCode())
                .isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({
        "adreno-cl-enqueue.txt.zst, 300, Adreno",
        "wsl-igc.folded, 100, Intel IGC",
        "llvm24-runimpl.txt.zst, 300, LLVM",
        "clang-frontend.txt.zst, 1347, Clang"
    })
    void oneCompilerHasAllItsSamples(String name, int samples, String compiler) {
        JsonNode compilers = json("passes", library(name)).get("compilers");
        assertThat(compilers).hasSize(1);
        assertThat(named(compilers, compiler).get("samples").asInt()).isEqualTo(samples);
    }

    @Test
    void otherRowsOfTheLibrariesTable() {
        assertThat(json("passes", library("llvm24-runimpl.txt.zst"))
                        .get("passes")
                        .valueStream()
                        .map(row -> row.get("self_samples").asInt()))
                .containsExactly(100, 100, 100);
        assertThat(json("passes", library("llvm-startup.folded"))
                        .get("compile_samples")
                        .asInt())
                .isZero();
        assertThat(json("passes", library("dtrace.folded"))
                        .get("compile_samples")
                        .asInt())
                .isEqualTo(200);
        Run slices = hotpass("compiles", library("vk-api-slices.pftrace"), "--budget", "50ms");
        assertThat(slices.exitCode()).isEqualTo(1);
        assertThat(slices.out()).contains("200 ms");
    }

    @Test
    void clangHasItsOwnPhasesInBothFormsAndCompilesNoShader() throws IOException {
        Path text = library("clang.txt.zst");
        Path folded = Files.write(
                folder.resolve("folded"),
                hotpass("convert", text, "--to", "folded", "--weight", "samples")
                        .succeeded()
                        .bytes());
        JsonNode fromText = json("passes", text);
        assertThat(named(fromText.get("phases"), "parse").get("compiler").asText())
                .isEqualTo("Clang");
        assertThat(json("passes", folded).get("compile_samples").asDouble())
                .isCloseTo(fromText.get("compile_samples").asDouble(), withinPercentage(10));
        assertThat(hotpass(text).out()).doesNotContain("Shader compilation");
    }

    @Test
    void aRenamedPassIsOneRowAndOneSidedNamesAreADoubt() {
        Run versions =
                hotpass("diff", compiler("llvm-14"), compiler("llvm-22"), "--fail-above", "5%", "--format", "json");
        assertThat(versions.exitCode()).isNotEqualTo(1);
        assertThat(named(versions.json().get("passes"), "MachineSchedulerLegacy")
                        .get("before_weight")
                        .asLong())
                .isPositive();
        assertThat(hotpass("diff", compiler("spirv-opt-stripped"), compiler("spirv-opt-named"), "--fail-above", "5%")
                        .exitCode())
                .isEqualTo(3);
        assertThat(hotpass("diff", compiler("spirv-opt-named"), compiler("spirv-opt-stripped"), "--fail-above", "5%")
                        .exitCode())
                .isEqualTo(3);
    }

    @Test
    void showFromMergesStacksAtTheOutermostMatch() throws IOException {
        Path capture = Files.writeString(folder.resolve("stacks"), "t;a;link;x;link;y 3\nt;b;c;link;x 2\nt;draw 9\n");
        assertThat(hotpass("convert", capture, "--to", "folded", "--show-from", "^link$")
                        .succeeded()
                        .lines())
                .containsExactlyInAnyOrder("t;link;x 2", "t;link;x;link;y 3");
    }

    @Test
    void theGateOfFramesMustHoldInEveryRun() throws IOException {
        for (String run : List.of("meadow", "meadow-fixed")) {
            hotpass("pack", sample(run), "-o", folder.resolve(run)).succeeded();
        }
        Run both = hotpass("frames", folder, "--max-late", 0, "--format", "json");
        assertThat(both.exitCode()).isEqualTo(1);
        assertThat(both.json()
                        .get("runs")
                        .valueStream()
                        .map(run -> run.get("lost_to_compiles_count").asInt()))
                .containsExactlyInAnyOrder(3, 0);
        assertThat(hotpass("frames", folder, "--max-late", 3).exitCode()).isZero();
    }
}
