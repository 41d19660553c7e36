package dev.hotpass.analysis.context;

import static dev.hotpass.analysis.Play.COMPILE;
import static dev.hotpass.analysis.Play.WORK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hotpass.analysis.Play;
import dev.hotpass.analyzer.compile.Passes;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

    /** Each compile is three samples, of which only the middle one is whole. So no cut-off stack lies between two compiles. */
    @ParameterizedTest
    @CsvSource({
        "malloc@libc.so, 0, 120",
        "malloc@libc.so;clear_page@[kernel.kallsyms], 0, 120",
        "malloc@libc.so, 1, 40",
        "free@libc.so, 0, 40",
        "physics;malloc@libc.so, 0, 40"
    })
    void amongShortCompilesAStackGoesWithTheWholeOnesThatEndWhereItDoes(
            String cutOff, int gamesMallocs, long compileSamples) {
        Play play = new Play();
        Play.Actor render = play.thread("RenderThread");
        for (int frame = 0; frame < 40; frame++) {
            render.run(cutOff, 1)
                    .run(COMPILE + ";malloc@libc.so", 1)
                    .run(cutOff, 1)
                    .run(WORK, 5)
                    .run(WORK + ";malloc@libc.so", gamesMallocs)
                    .sleep(7);
        }
        Passes passes = play.passes();
        assertThat(passes.compile().samples()).isEqualTo(compileSamples);
        assertThat(passes.quality().attributed()).isEqualTo(compileSamples - 40);
    }

    @ParameterizedTest
    @CsvSource({
        "call_init@ld-linux-x86-64.so.2;addOption@libLLVM.so;malloc@libc.so, 10",
        "_dl_fixup@ld-linux-x86-64.so.2;malloc@libc.so, 11"
    })
    void aCompilersStaticInitializerTakesNoCompileFromOthers(String cutOff, long samples) {
        Play play = new Play();
        play.thread("t").run(cutOff, 1).run(WORK, 3).run(COMPILE + ";malloc@libc.so", 10);
        assertThat(play.passes().compile().samples()).isEqualTo(samples);
    }

    @Test
    void mallocIsNoCompileFarFromAnyOrOnAnotherThread() {
        Play play = new Play();
        play.thread("RenderThread")
                .run(WORK, 1)
                .run("malloc@libc.so", 1)
                .run(WORK, 20)
                .run(COMPILE + ";malloc@libc.so", 10);
        play.thread("Audio").run("malloc@libc.so", 1).run(WORK, 30);
        assertThat(play.passes().compile().samples()).isEqualTo(10);
    }

    @Test
    void aLargeFramesStacksCountInThePassAroundThem() {
        String pass = "t;main;glLinkProgram;GVN::runOnFunction 5";
        Passes passes = Play.of(pass, "t;large;step 30", pass).passes();
        assertThat(passes.passes())
                .extracting(Passes.PassRow::name, row -> row.self().samples())
                .containsExactly(tuple("GVN", 40L));
        assertThat(passes.quality().attributed()).isEqualTo(30);
    }

    @Test
    void aCutOffStackTakesWhatItsNeighboursShareAndKeepsItsOwnPass() {
        String gvn = "t;main;glLinkProgram;GVN::runOnFunction 5";
        String dse = "t;main;glLinkProgram;DSE::runOnFunction 5";
        Passes passes = Play.of(
                        gvn,
                        "t;LICM::runOnFunction@libLLVM.so 2",
                        gvn,
                        "t;malloc@libc.so 3",
                        dse,
                        "t;malloc@libc.so 9",
                        dse)
                .passes();
        assertThat(passes.passes())
                .extracting(Passes.PassRow::name, row -> row.total().samples())
                .containsOnly(tuple("GVN", 10L), tuple("DSE", 10L), tuple("LICM", 2L));
        assertThat(passes.compile().samples())
                .as("a run of nine is too long to bridge")
                .isEqualTo(25);
    }

    @Test
    void aFunctionThatOnlyOnePassRunsShowsWhichNeighbourItBelongsTo() {
        Passes passes = Play.of(
                        "t;main;glLinkProgram;GVN::runOnFunction;number 5",
                        "t;number 2",
                        "t;main;glLinkProgram;DSE::runOnFunction 5")
                .passes();
        assertThat(passes.passes()).extracting(row -> row.self().samples()).containsExactly(7L, 5L);
    }

    @ParameterizedTest
    @CsvSource({"20, 42", "0, 20"})
    void whereOnlyCompilesAreCutOffAStackAtTheEdgeIsTheirsToo(int cutOffCount, long samples) {
        Play play = new Play();
        Play.Actor thread = play.thread("t").run(WORK, 20).run("malloc@libc.so", 1);
        IntStream.range(0, 20).forEach(i -> thread.run(COMPILE, 1).run("malloc@libc.so", i < cutOffCount ? 1 : 0));
        thread.run("malloc@libc.so", 1).run(WORK, 20);
        assertThat(play.passes().compile().samples()).isEqualTo(samples);
    }

    @ParameterizedTest
    @CsvSource({"glLinkProgram, 12", "spirv_to_nir, 10"})
    void neighboursWithOtherCallersMustAtLeastShareTheCompiler(String later, long samples) {
        assertThat(Play.of("t;main;sky;glLinkProgram 5", "t;malloc@libc.so 2", "t;main;lava;" + later + " 5")
                        .passes()
                        .compile()
                        .samples())
                .isEqualTo(samples);
    }
}
