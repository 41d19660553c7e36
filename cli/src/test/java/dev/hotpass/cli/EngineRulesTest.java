package dev.hotpass.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Stacks of engines, layers and emulators, with names from their sources. */
class EngineRulesTest {
    @TempDir
    Path folder;

    /** Wine's own Direct3D has a d3d11.dll too, and no stack of a driver reaches either. */
    @ParameterizedTest
    @CsvSource({"dxvk-submit, DXVK_HUD", "vkd3d_queue, D3D12 pipeline state", "wined3d_cs, vkCreateGraphicsPipelines"})
    void underWineALayerIsKnownByItsThreads(String thread, String cure) {
        Path capture = Script.file(
                folder,
                "game.exe;__wine_unix_call_dispatcher@ntdll.so;thunk64_vkCreateGraphicsPipelines@winevulkan.so;x@libvulkan_radeon.so 40",
                thread + ";x@d3d11.dll 1");

        assertThat(Run.json("compiles", capture).get("advice").asText()).contains(cure);
    }

    @ParameterizedTest
    @CsvSource({
        "d3d12_pipeline_state_create;vkd3d_shader_compile_dxil, vkd3d",
        "d3d12_pipeline_state_get_or_create_pipeline;d3d12_pipeline_state_create_pipeline_variant, vkd3d",
        "dxil_spv_converter_run;dxil_spv::CFGStructurizer::run(), dxil-spirv",
        "thunk64_vkCreateComputePipelines, GPU driver",
        "wine_vkCreateGraphicsPipelines, GPU driver",
        "Shader::Maxwell::TranslateProgram(), yuzu or shadPS4",
        "VideoCommon::ShaderCache::CompilePixelShader(PixelShaderUid const&) const, Dolphin",
        "vk::pipe_compiler::int_compile_compute_pipe(), RPCS3",
        "impeller::PipelineLibraryVK::CreateComputePipeline(), Impeller",
        "RenderingDeviceDriverVulkan::raytracing_pipeline_create(), Godot",
        "x@libslang-compiler.so.0, Slang",
        "d3d12_pipeline_state_get_or_create_pipeline,",
        "thunk64_vkCreatePipelineLayout,",
        "GlslGpuProgramGLES::CompileProgramImpl();GlslGpuProgramGLES::LoadFromBinaryShaderCache();x@libllvm-glnext.so,",
        "d3d12_pipeline_state_create;vkd3d_load_spirv_from_cached_state,"
    })
    void aStackIsItsCompilersOrNoCompile(String stack, String compiler) {
        Path capture = Script.file(folder, "Render;main;load;" + stack + " 20");

        assertThat(Run.json("compiles", capture).get("compiles").findValuesAsText("compiler"))
                .isEqualTo(compiler == null ? List.of() : List.of(compiler));
    }
}
