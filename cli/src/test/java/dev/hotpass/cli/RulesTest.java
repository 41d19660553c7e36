package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static dev.hotpass.cli.Run.json;
import static dev.hotpass.cli.Run.named;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What counts as a compiler, a pass and a compile. */
class RulesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "libllvm-qgl.so[+10]@libllvm-qgl.so|Adreno",
                "SOLinker::backendCodeGen(llvm::Module**);llvm::FPPassManager::runOnModule(llvm::Module&)|Adreno",
                "glLinkProgram;gfx::compiler::compile_shaders(int)@libGLES_mali.so|Mali",
                "x@libusc.so|PowerVR",
                "aco::optimize(aco::Program*)|ACO",
                "_ZN3aco8optimizeEPNS_7ProgramE|ACO",
                "ir3_compile_shader_nir|ir3",
                "spirv_to_nir|Mesa",
                "sh::TCompiler::compile(char const* const*)|ANGLE",
                "rr::Nucleus::acquireRoutine(char const*)|SwiftShader",
                "DxcCompiler::Compile(DxcBuffer const*)|DXC",
                "impeller::PipelineVK::Create(int)|Impeller",
                "vkCreateGraphicsPipelines|GPU driver",
                "qglinternal::vkCreateGraphicsPipelines(VkDevice_T*)@vulkan.adreno.so|GPU driver",
                "rx::vk::GraphicsPipelineDesc::initializePipeline(int)@libGLESv2_angle.so|ANGLE",
                "sw::ComputeProgram::generate()|SwiftShader",
                "cmpbep_build_graph@libGLES_mali.so|Mali",
                "link_program;read_file|",
                "glDrawArrays@libGLES_mali.so|",
                "sk_sp<SkShader>::reset()|",
                "gen_key(int) (.llvm.141)|",
                "art::OptimizingCompiler::JitCompile()@libart-compiler.so|",
                "call_init;llvm::cl::Option::addArgument@libLLVM.so.22|",
                "Game::doInitialization()|",
                "ShadowPass::run()|",
                "log(SOLinker::backendCodeGen)|"
            })
    void knowsCompilers(String stack, String compiler) {
        assertThat(json("passes", Script.file(folder, "t;main;" + stack + " 1"))
                        .get("compilers")
                        .findValuesAsText("name"))
                .isEqualTo(compiler == null ? List.of() : List.of(compiler));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "(anonymous namespace)::GVN::runOnFunction(llvm::Function&) (.llvm.12)|GVN",
                "llvm::Legacy<llvm::A, llvm::B>::doFinalization(llvm::Module&) [clone .cold]|Legacy",
                "llvm::detail::PassModel<llvm::Function, llvm::RequireAnalysisPass<llvm::A, llvm::B>, llvm::C>::run|RequireAnalysisPass",
                "llvm::detail::AnalysisPassModel<llvm::Function, llvm::LoopAnalysis>::run(llvm::Function&)|LoopAnalysis",
                "llvm::InstCombinePass::run(llvm::Function&)|InstCombinePass",
                "llvm::detail::PassModel<llvm::Loop, llvm::Unroll<(llvm::Kind)1, (4>2)>, llvm::C>::run|Unroll",
                "_ZN12_GLOBAL__N_13GVN13runOnFunctionERN4llvm8FunctionE.llvm.12|GVN",
                "nir_opt_dce_impl.isra.0|nir_opt_dce",
                "llvm::detail::PassModel<llvm::Module, llvm::ModuleToFunctionPassAdaptor>::run|",
                "llvm::MachineFunctionPass::runOnFunction(llvm::Function&)|",
                "llvm::PassManager::add(llvm::Pass*)|",
                "call<GVN::runOnFunction(F&)::{lambda()#1}>(int)|",
                "GVN::runOnFunction(F&)::$_0::operator()() const|"
            })
    void knowsPasses(String function, String pass) {
        assertThat(json("passes", Script.file(folder, "t;main;LLVMCompiler::optimize;" + function + " 1"))
                        .get("passes")
                        .findValuesAsText("name"))
                .isEqualTo(pass == null ? List.of() : List.of(pass));
    }

    @Test
    void attributesOnlyWhatLeavesNoDoubt() {
        String compile = "t;main;load;glLinkProgram;GVN::runOnFunction 3";
        JsonNode report = json(
                "passes",
                Script.file(
                        folder,
                        compile,
                        "t;malloc 1",
                        compile,
                        "t;physics 1",
                        compile,
                        "t;malloc 1",
                        "t;main;physics 3"));
        assertThat(report.get("cut_off_samples").asInt()).isEqualTo(3);
        assertThat(report.get("attributed_samples").asInt()).isEqualTo(1);
        assertThat(named(report.get("passes"), "GVN").get("self_samples").asInt())
                .isEqualTo(10);
    }

    @Test
    void saysHowToRecordWhenACaptureCannotAnswer() {
        assertThat(hotpass("compiles", Script.file(folder, "t;draw 3")).out())
                .contains("No shader compilation", "no call graphs", "Only 3 samples");
        assertThat(hotpass("passes", Script.file(folder, "t;main;libllvm-qgl.so[+10]@libllvm-qgl.so 3"))
                        .out())
                .contains("passes cannot be named");
    }

    @Test
    void usersAddTheirEngine() throws IOException {
        String text =
                "hotpass-rules 1\r\ncompiler My Engine # ours\r\nphase bake = Baker::bake\r\npass-class baker::*::apply\r\nrender-thread Gfx*\r\n";
        Path rules = Files.write(folder.resolve("my.rules"), ("\uFEFF" + text).getBytes(StandardCharsets.UTF_16LE));
        Path capture = Script.file(
                folder,
                "game;main 1",
                "GfxDevice;clone;load;Baker::bake();baker::Fold::apply() 50",
                "GfxDevice;clone;draw 30",
                "GfxDevice;clone;load;Baker::bake() 2");
        JsonNode rows =
                json("compiles", capture, "--rules", rules, "--frame-rate", 120).get("compiles");

        assertThat(rows.findValuesAsText("wall_ns")).containsExactly("50000000", "2000000");
        assertThat(Stream.of("compiler", "phase", "pass", "caller", "thread_kind", "frames")
                        .map(field -> rows.get(0).get(field).asText()))
                .containsExactly("My Engine", "bake", "Fold", "load", "render", "6.0");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "fuction f|Did you mean function",
                "phase bake Baker::bake|NAME =",
                "function f(int)|parameters",
                "function ^f|regular expression",
                "library /vendor/x.so|file name",
                "embeds LVM|LLVM",
                "function|no pattern",
                "hotpass-rules 2|version 1"
            })
    void aMistakeGetsItsLineAndCause(String line, String cause) throws IOException {
        Path rules = Files.writeString(folder.resolve("my.rules"), "hotpass-rules 1\ncompiler Mine\n" + line + "\n");
        hotpass("passes", Run.sample("stutter.trace"), "--rules", rules).refused("my.rules: line 3", cause);
    }

    @Test
    void aFolderGivesEachPassItsSpread() {
        for (int samples = 0; samples < 20; samples++) {
            Script.file(folder, "t;main;draw 1", "t;main;glLinkProgram;GVN::runOnFunction " + samples);
        }
        JsonNode pass = named(json("passes", folder).get("passes"), "GVN");
        assertThat(Stream.of("self_weight", "median_weight", "p95_weight")
                        .map(field -> pass.get(field).asLong()))
                .containsExactly(190_000_000L, 9_500_000L, 18_000_000L);
    }

    @Test
    void aCaptureOfAnotherEventIsNoRunOfZero() throws IOException {
        Path first = Script.file(folder, "t;main;glLinkProgram;GVN::runOnFunction 4");
        Path other = Files.writeString(
                folder.resolve("misses"), Files.readString(first).replace("cpu-clock", "cache-misses"));
        Run run = hotpass("passes", first, other, "--format", "json").succeeded();

        assertThat(named(run.json().get("passes"), "GVN").get("median_weight").asLong())
                .isEqualTo(4_000_000);
        assertThat(run.err()).contains("left out 1 capture", "misses");
    }

    @Test
    void rulesMayBeCompressed() throws IOException {
        Path rules = folder.resolve("my.rules.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(rules))) {
            out.write("hotpass-rules 1\ncompiler Mine\nfunction bake\n".getBytes(StandardCharsets.UTF_8));
        }
        Path capture = Script.file(folder, "t;main;bake 1");
        assertThat(json("passes", capture, "--rules", rules).get("compilers").findValuesAsText("name"))
                .containsExactly("Mine");

        byte[] whole = Files.readAllBytes(rules);
        Files.write(rules, Arrays.copyOf(whole, whole.length - 12));
        hotpass("passes", capture, "--rules", rules).refused("my.rules.gz", "cut short");
    }

    @Test
    void drawsCharts() throws IOException {
        Path trace = Run.sample("synthetic-adreno.trace");
        for (Path capture : List.of(trace, Script.file(folder, "t;main;draw 20"))) {
            for (List<Object> command :
                    List.of(List.<Object>of("passes"), List.<Object>of("compiles"), List.<Object>of("diff", trace))) {
                for (String name : List.of("chart.png", "chart.svg")) {
                    hotpass(Stream.concat(command.stream(), Stream.of(capture, "--chart", folder.resolve(name)))
                                    .toArray())
                            .succeeded();
                }
                assertThat(ImageIO.read(folder.resolve("chart.png").toFile()).getWidth())
                        .isEqualTo(1000);
                assertThat(folder.resolve("chart.svg"))
                        .content()
                        .containsPattern(capture.equals(trace) ? "QGPU|RenderThread" : "QGPU|No shader compilation");
            }
        }
    }

    @Test
    void theMarksOfFoldingToolsHideNoPass() throws IOException {
        Path capture = Files.writeString(
                folder.resolve("folded"),
                "t;glLinkProgram;GVN::runOnFunction_[i] 2\nt;glLinkProgram;GVN::runOnFunction (inlined) 3\n");
        assertThat(Run.named(Run.json("passes", capture).get("passes"), "GVN")
                        .get("self_samples")
                        .asInt())
                .isEqualTo(5);
    }
}
