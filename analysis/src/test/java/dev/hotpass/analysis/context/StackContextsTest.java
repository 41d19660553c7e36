package dev.hotpass.analysis.context;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analysis.Play;
import dev.hotpass.analyzer.compile.Passes;
import org.junit.jupiter.api.Test;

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
}
