package dev.hotpass.analysis.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analysis.Play;
import dev.hotpass.analyzer.compile.Passes;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What counts as a compiler and as a pass. */
class CompilerRulesTest {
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
                "radv_CreateGraphicsPipelines@libvulkan_radeon.so|Mesa",
                "vk_common_CreateShadersEXT|Mesa",
                "iris_compile_fs;brw_compile_fs|Intel",
                "bifrost_compile_shader_nir|Panfrost",
                "glLinkProgramARB|GPU driver",
                "spirv_cross::CompilerMSL::compile[abi:cxx11]()|SPIRV-Cross",
                "dawn::native::vulkan::ComputePipeline::InitializeImpl()|Dawn",
                "<wgpu_hal::gles::Device as wgpu_hal::Device>::create_render_pipeline|wgpu",
                "dxvk::DxvkGraphicsPipeline::createOptimizedPipeline(int) const|DXVK",
                "filament::backend::ShaderCompilerService::linkProgram(int)|Filament",
                "GlslGpuProgramGLES::CompileProgramImpl(int)|Unity",
                "10@spirv-opt|SPIRV-Tools",
                "read_file@spirv-opt|",
                "dxvk::DxvkGraphicsPipeline::getPipelineHandle(int)|",
                "core::ptr::drop_in_place<naga::valid::ModuleInfo>|",
                "wgpu_core::device::Device::create_pipeline_layout|",
                "vk_common_CreatePipelineLayout|",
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
        assertThat(Play.of("t;main;" + stack + " 1").passes().compilers())
                .extracting(Passes.CompilerRow::name)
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
        assertThat(Play.of("t;main;LLVMCompiler::optimize;" + function + " 1")
                        .passes()
                        .passes())
                .extracting(Passes.PassRow::name)
                .isEqualTo(pass == null ? List.of() : List.of(pass));
    }
}
