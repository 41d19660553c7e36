package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static dev.hotpass.cli.Run.json;
import static dev.hotpass.cli.Run.named;
import static dev.hotpass.cli.Run.shared;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One recording of an Adreno phone in three forms. The figures were counted from its text by a separate script. */
class AndroidCaptureTest {
    static Stream<String> forms() {
        return Stream.of("perf_display_bitmaps.perf-script", "display_bitmaps.proto_data", "perf_display_bitmaps.data");
    }

    static Path capture(String name) {
        return shared("captures/android/" + name);
    }

    @ParameterizedTest
    @MethodSource("forms")
    void grepNumbersLinesAsTheTextDoes(String form) throws IOException {
        List<String> text = Files.readAllLines(capture("perf_display_bitmaps.perf-script"));
        List<String> expected = IntStream.range(0, text.size())
                .filter(i -> text.get(i).matches(".*\\bModule\\b.*"))
                .mapToObj(i -> (i + 1) + " " + text.get(i).strip())
                .toList();
        List<String> lines =
                hotpass("grep", "refs:Module", capture(form)).succeeded().lines();

        assertThat(lines.get(0)).isEqualTo("Lines Matching refs:Module");
        assertThat(expected).hasSize(349);
        // A trace keeps addresses in the file, where the text has run-time ones, and an older spelling of ">>".
        String differing = form.endsWith("proto_data") ? "(?<=^\\d{1,9} )\\w+| (?=>)" : "^$";
        assertThat(lines.stream().skip(1).map(line -> line.replaceAll(differing, "")))
                .containsExactlyElementsOf(expected.stream()
                        .map(line -> line.replaceAll(differing, ""))
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("forms")
    void totals(String form) {
        JsonNode top = json("top", capture(form));
        JsonNode codeGeneration =
                named(top.get("rows"), "SOLinker::backendCodeGen(llvm::Module**, QGLC_LINKPROGRAM_RESULT*)");

        assertThat(top.get("samples").asLong()).isEqualTo(525);
        assertThat(top.get("weight").asLong()).isEqualTo(131_250_000);
        assertThat(codeGeneration.get("total_samples").asLong()).isEqualTo(66);
        assertThat(codeGeneration.get("total_weight").asLong()).isEqualTo(16_500_000);
        assertThat(named(json("top", capture(form), "--by", "library").get("rows"), "libllvm-glnext.so")
                        .get("total_samples")
                        .asLong())
                .isEqualTo(165);
        assertThat(json("top", capture(form), "--focus", "libllvm-glnext.so")
                        .get("samples")
                        .asLong())
                .isEqualTo(165);
    }

    @ParameterizedTest
    @MethodSource("forms")
    void phasesAndPasses(String form) {
        JsonNode report = json("passes", capture(form));
        Map<Long, Set<String>> passesBySelf = report.get("passes")
                .valueStream()
                .collect(Collectors.groupingBy(
                        row -> row.get("self_samples").asLong(),
                        Collectors.mapping(row -> row.get("name").asText(), Collectors.toSet())));

        assertThat(report.get("compile_samples").asLong()).isEqualTo(242);
        // Five cut-off stacks are the parser's: 41 + 5.
        assertThat(report.get("phases")
                        .valueStream()
                        .map(row -> row.get("compiler").asText() + " "
                                + row.get("name").asText() + " " + row.get("samples")))
                .containsExactlyInAnyOrder(
                        "Adreno code generation 66",
                        "Adreno parse 46",
                        "Adreno optimize 24",
                        "Adreno link 17",
                        "Adreno export 6",
                        "Adreno other 6",
                        "GPU driver other 42",
                        "Skia build program 5",
                        "Skia SkSL 30");
        assertThat(passesBySelf)
                .isEqualTo(Map.of(
                        5L, Set.of("QGPULiteralLoweringPass", "QGPUInstructionSelector", "QGPUModuleEncoder"),
                        4L, Set.of("QGPULocalRegAlloc", "UniformityAnalysisPass", "QGPUPeepholeOptimizer"),
                        3L, Set.of("LowerNamedPointersPass", "QGPUScheduler", "InstCombiner", "QGPUGlobalRegAlloc"),
                        2L, Set.of("PostDominatorTree", "DSE", "PromotePass"),
                        1L,
                                Set.of(
                                        "EarlyCSE",
                                        "ADCE",
                                        "JumpThreading",
                                        "GVN",
                                        "CFGSimplifyPass",
                                        "MachineCSE",
                                        "QGPUCombiner",
                                        "MachineCopyPropagation",
                                        "QGPUNopandHwFlagsInserter",
                                        "QGPUDeadMachineInstructionElim",
                                        "GlobalDCE",
                                        "QGPUPostRAVectorize",
                                        "QGPUISelPrepare",
                                        "QGPUCodegenFixedPipeline")));
        assertThat(named(report.get("passes"), "QGPUCodegenFixedPipeline")
                        .get("total_samples")
                        .asLong())
                .isEqualTo(24);
        assertThat(hotpass("passes", capture(form)).out()).contains("Too few samples to rank");
        assertThat(report.get("outside_passes_samples").asInt()).isEqualTo(183);
    }

    @ParameterizedTest
    @MethodSource("forms")
    void oneCompileOnRenderThreadAskedForFromSkia(String form) {
        JsonNode report = json("compiles", capture(form));
        JsonNode row = report.get("compiles").get(0);

        assertThat(report.get("compiles")).hasSize(1);
        assertThat(row.get("start_ns").asLong() / 1000).isEqualTo(684943_455005L);
        assertThat(row.get("end_ns").asLong() / 1000).isEqualTo(684943_516147L);
        assertThat(row.get("weight").asLong()).isEqualTo(60_500_000);
        assertThat(row.get("caller").asText()).startsWith("GrGLGpu::ProgramCache::refProgram");
        assertThat(report.get("verdict").asText()).contains("61 ± 8 ms", "RenderThread", "Adreno", "Skia");
        assertThat(json("passes", capture(form), "--time", row.get("time").asText())
                        .get("compile_samples")
                        .asLong())
                .isEqualTo(242);
        assertThat(hotpass("compiles", capture(form), "--budget", "8ms").exitCode())
                .isEqualTo(1);
        assertThat(hotpass("compiles", capture(form), "--budget", "62ms").exitCode())
                .isZero();
    }

    @Test
    void theOtherCapturesHoldNoCompile() throws IOException {
        try (Stream<Path> files = Files.list(capture(""))) {
            List<Path> others = files.filter(file -> file.toString().matches(".*\\.(data|trace)")
                            && !file.toString().contains("display_bitmaps"))
                    .toList();
            assertThat(others).hasSizeGreaterThan(10).allSatisfy(file -> {
                JsonNode report = json("compiles", file);
                assertThat(report.get("compiles")).isEmpty();
                assertThat(report.get("suspected")).isEmpty();
            });
        }
    }

    @Test
    void offCpuTime() {
        assertThat(Stream.of("on", "off", "both")
                        .map(mode -> json("top", capture("offcpu.trace"), "--cpu-mode", mode))
                        .map(top -> top.get("samples") + " " + top.get("weight")))
                .containsExactly("208 52000000", "91 344124304", "299 396124304");
    }

    @Test
    void offCpuTimeSurvivesConversion(@TempDir Path folder) {
        for (String format : List.of("simpleperf", "perf-script")) {
            hotpass("convert", capture("offcpu.trace"), "--to", format, "-o", folder.resolve(format))
                    .succeeded();
            assertThat(json("top", folder.resolve(format), "--cpu-mode", "off")
                            .get("weight")
                            .asLong())
                    .isEqualTo(344_124_304);
        }
    }

    @Test
    void formatsAreNoDifference() {
        assertThat(json("diff", capture("perf_display_bitmaps.data"), capture("display_bitmaps.proto_data"))
                        .get("functions"))
                .hasSizeGreaterThan(100)
                .allSatisfy(row -> assertThat(row.get("before_weight")).isEqualTo(row.get("after_weight")));
    }
}
