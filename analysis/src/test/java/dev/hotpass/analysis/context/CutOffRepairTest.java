package dev.hotpass.analysis.context;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analysis.Play;
import dev.hotpass.analyzer.compile.Passes;
import org.junit.jupiter.api.Test;

class CutOffRepairTest {
    @Test
    void attributesOnlyWhatLeavesNoDoubt() {
        String compile = "t;main;load;glLinkProgram;GVN::runOnFunction 3";
        Passes passes = Play.of(
                        compile, "t;malloc 1", compile, "t;physics 1", compile, "t;malloc 1", "t;main;physics 3")
                .passes();
        assertThat(passes.quality().cutOff()).isEqualTo(3);
        assertThat(passes.quality().attributed()).isEqualTo(1);
        assertThat(passes.passes().get(0).self().samples()).isEqualTo(10);
    }

    @Test
    void aCacheLoadIsNoCompileUnlessANameProvesOneBelowIt() {
        String load = "t;main;GrGLProgramBuilder::CreateProgram;glProgramBinary@libGLESv2.so;";
        Passes passes = Play.of(
                        load + "10@libllvm-glnext.so 3",
                        "t;20@libllvm-glnext.so 1",
                        load + "10@libGLES_mali.so 2",
                        load + "nir_opt_dce;malloc 7",
                        "t;main;GrGLProgramBuilder::CreateProgram 11")
                .passes();
        assertThat(passes.cacheLoads().samples()).isEqualTo(6);
        assertThat(passes.compile().samples()).isEqualTo(18);
        assertThat(passes.quality().unnamedDriver()).isZero();
    }
}
