package dev.hotpass.analysis;

import static dev.hotpass.analysis.Play.COMPILE;
import static dev.hotpass.analysis.Play.Detail.SWITCHES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analyzer.compile.Caller;
import dev.hotpass.analyzer.compile.CompileOptions;
import dev.hotpass.analyzer.compile.Trigger;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who asked for a compile, and what it was spent on. */
class CulpritTest {
    private final Play play = new Play();
    private final Play.Actor render = play.thread("RenderThread");

    @Test
    void aChainStepsOverWrappers() {
        render.run(
                "clone;loop;SpawnExplosion;std::invoke;rhi::Draw;glDrawArrays@libGLESv2.so;glLinkProgram@libGLESv2.so",
                9);
        assertThat(play.compiles().get(0).callers())
                .extracting(Caller::name)
                .containsExactly("rhi::Draw", "SpawnExplosion", "loop");
        assertThat(play.compiles().get(0).trigger()).isEqualTo(Trigger.DRAW);
        assertThat(play.compiles(SWITCHES, CompileOptions.DEFAULT.withApp(List.of("Spawn")))
                        .rows()
                        .get(0)
                        .callers())
                .extracting(Caller::name)
                .containsExactly("SpawnExplosion");
        assertThat(play.withRules("wrapper rhi::*").compiles().get(0).callers())
                .extracting(Caller::name)
                .startsWith("SpawnExplosion");
    }

    @Test
    void anUnnamedCallerIsItsLibraryAndAddress() {
        render.run("clone;1a2b@libflutter.so;glLinkProgram", 9);
        assertThat(play.compiles().get(0).caller()).isEqualTo("libflutter.so[+1a2b]");
    }

    @ParameterizedTest
    @CsvSource({"6, ''", "40, GVN"})
    void aPassIsNamedOnlyIfItStandsOut(int millis, String pass) {
        render.run(COMPILE + ";GVN::runOnFunction", millis).run(COMPILE + ";DSE::runOnFunction", 5);
        assertThat(play.compiles().get(0).pass()).isEqualTo(pass);
    }
}
