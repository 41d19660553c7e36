package dev.hotpass.analysis.context;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analysis.Play;
import dev.hotpass.analyzer.compile.Passes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StackContextsTest {
    @Test
    void aDriverWithoutPhasesOfItsOwnHasThoseOfItsOldLlvm() {
        String manager = "llvm::MPPassManager::runOnModule(llvm::Module&) (recovered)@libllvm-qgl.so;";
        String gvn = "{Global Value Numbering}::runOnFunction(llvm::Function&) (recovered)@libllvm-qgl.so ";
        String scheduler = "{QGPU Scheduler}::runOnMachineFunction(llvm::MachineFunction&) (recovered)@libllvm-qgl.so ";
        Passes passes = Play.of(
                        "t;main;" + manager + gvn + 30,
                        "t;main;" + manager + scheduler + 20,
                        "t;main;SOLinker::linkShaders@libllvm-qgl.so;" + manager + gvn + 10)
                .passes();

        assertThat(passes.phases())
                .extracting(row -> row.phase().compiler() + " " + row.phase().name() + " "
                        + row.amount().samples())
                .containsExactly("Adreno optimize 30", "Adreno code generation 20", "Adreno link 10");
    }

    @ParameterizedTest
    @CsvSource({
        "GrGLProgramBuilder::CreateProgram;10@libGLESv2.so, GPU driver",
        "GrGLProgramBuilder::CreateProgram;malloc@libc.so, Skia",
        "spirv_to_nir@libgallium.so;10@libgallium.so, Mesa",
        "10@libllvm-qgl.so;20@libGLESv2.so, Adreno"
    })
    void aDriverIsALayerOfItsOwnOnlyBelowTheAppsCompiler(String stack, String compiler) {
        assertThat(Play.of("t;main;" + stack + " 1").passes().compilers())
                .extracting(Passes.CompilerRow::name)
                .containsExactly(compiler);
    }
}
