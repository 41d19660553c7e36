package dev.hotpass.analyzer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.CompileOptions;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.compile.ThreadKind;
import dev.hotpass.analyzer.write.view.Caveats;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The captures in which release 0.1.0 missed a compiler, or mistook one. Expected counts are those of their stacks. */
class MissedCompilersTest {
    private static final CompileOptions BUDGET = CompileOptions.DEFAULT.withBudget(8_000_000);

    private static Capture open(String name) {
        return Capture.open(Inputs.shared("faults/compilers/" + name + ".txt.zst"));
    }

    @ParameterizedTest
    @CsvSource({
        "nvidia, 100, NVIDIA, create_pipeline",
        "nvk, 100, NAK, create_pipeline",
        "dawn, 100, Tint, ''",
        "naga, 100, naga, frame",
        "angle-link, 100, ANGLE, create_pipeline",
        "godot-mali, 100, GPU driver, Main::iteration",
        "unreal-mali, 100, GPU driver, FRHIThread::Run",
        "ash-create-pipelines, 20, GPU driver, game::load_material",
        "skia-finalize, 20, Skia, GrGLGpu::ProgramCache::refProgram",
        "amdvlk-caller, 20, AMDVLK, load_material",
        "unknown-caller, 20, GPU driver, libflutter.so"
    })
    void findsTheCompileAndWhoAsked(String name, long millis, String compiler, String caller) {
        assertThat(open(name).compiles()).singleElement().satisfies(compile -> {
            assertThat(compile.amount().weight()).isEqualTo(millis * 1_000_000);
            assertThat(compile.compiler()).isEqualTo(compiler);
            assertThat(compile.caller()).startsWith(caller);
        });
    }

    @ParameterizedTest
    @CsvSource({
        "dxvk, RENDER",
        "flutter, RENDER",
        "gdrv, RENDER",
        "godot, RENDER",
        "webview, RENDER",
        "mesaqueue, BACKGROUND"
    })
    void knowsThreads(String name, ThreadKind kind) {
        assertThat(open("thread-" + name).compiles())
                .extracting(Compile::threadKind)
                .containsExactly(kind);
    }

    /** 344 samples have a frame that creates a module or a pipeline, and 277 of those and 2 others one of naga's. */
    @Test
    void countsWgpuAndNaga() {
        List<Passes.CompilerRow> rows = open("wgpu-naga").passes().compilers();
        assertThat(rows.get(0).name()).isEqualTo("naga");
        assertThat(rows.get(0).amount().samples()).isEqualTo(279);
        assertThat(rows)
                .filteredOn(row -> List.of("wgpu", "GPU driver").contains(row.name()))
                .extracting(row -> row.amount().samples())
                .containsExactly(344L - 277 - 1, 1L);
    }

    @Test
    void aCacheHitIsReportedApart() {
        Compiles compiles = open("adreno-cache-hit").compiles(BUDGET);
        assertThat(compiles.rows()).isEmpty();
        assertThat(compiles.passes().compile().samples()).isZero();
        assertThat(compiles.passes().cacheLoads().weight()).isEqualTo(100_000_000);
        assertThat(Caveats.of(compiles))
                .anyMatch(note ->
                        note.text().startsWith("Loading cached") && note.text().contains("100.00 ms"));
    }

    @ParameterizedTest
    @CsvSource({
        "turnip-android, 100.00 ms, /vendor/lib64/hw/vulkan.freedreno.so",
        "mali-plus-spirv-opt, 95.00 ms, /vendor/lib64/egl/libGLES_mali.so"
    })
    void aStrippedDriverIsNamedAsUnexplained(String name, String time, String file) {
        Compiles compiles = open(name).compiles(BUDGET);
        assertThat(Caveats.of(compiles))
                .anyMatch(note -> note.text().contains(time) && note.text().contains("Pull " + file));
        assertThat(compiles.gate().orElseThrow().result()).isEqualTo(Gate.Result.UNKNOWN);
    }

    /** The rest is the loader's. */
    @Test
    void aStrippedCompilerIsKnownByItsFileName() {
        Passes passes = open("glslang-debian").passes();
        assertThat(passes.compilers()).extracting(Passes.CompilerRow::name).containsExactly("glslang");
        assertThat(passes.compile().shareOf(passes.total())).isGreaterThan(0.97);
        assertThat(Caveats.of(passes)).anyMatch(note -> note.text().contains("debug package of glslangValidator"));
    }

    /** The page's three first draws took 323 to 359 ms, and its later ones 24 to 34. */
    @Test
    void theFirstDrawsInSwiftShaderAreTheLongestSuspects() {
        Compiles compiles = open("chromium-webgl").compiles(BUDGET);
        assertThat(compiles.rows()).isEmpty();
        assertThat(compiles.suspected())
                .filteredOn(suspect -> suspect.thread().tid() == 29661 && suspect.wallNanos() > 150_000_000)
                .hasSize(3)
                .allMatch(suspect ->
                        suspect.wallNanos() < 359_000_000 && suspect.compiler().equals("libvk_swiftshader.so"));
    }
}
