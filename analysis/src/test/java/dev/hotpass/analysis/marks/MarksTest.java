package dev.hotpass.analysis.marks;

import static dev.hotpass.analysis.Play.COMPILE;
import static dev.hotpass.analysis.Play.Detail.SAMPLES;
import static dev.hotpass.analysis.Play.MS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analysis.Play;
import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analyzer.compile.Caller;
import dev.hotpass.model.run.BuildCall;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a logged call or a slice makes of the samples inside it. */
class MarksTest {
    private static final String STRIPPED = "clone;loop;10@libGLES_mali.so";
    private static final String LOAD = "clone;loop;glProgramBinary@libGLESv2.so";

    private final Play play = new Play();
    private final Play.Actor render = play.thread("RenderThread").run(STRIPPED, 5);
    private final long fromNanos = render.nanos();

    @ParameterizedTest
    @CsvSource({
        "COMPILE, compile",
        "LINK, link",
        "QUERY, link",
        "SHADER_MODULE, create module",
        "PIPELINE, create pipeline",
        "FIRST_DRAW,",
        "LATER_DRAW,",
        "LOAD_BINARY,",
        "SAVE_BINARY,"
    })
    void samplesInACallThatBuildsAreCompileTimeWhateverTheirStacks(BuildCall.Kind kind, @Nullable String phase) {
        play.thread("Other").run(STRIPPED, 30);
        render.run(STRIPPED, 17)
                .run("malloc@libc.so", 3)
                .call(kind, "lava", fromNanos)
                .run(STRIPPED, 5);
        assertThat(phases()).isEqualTo(phase == null ? List.of() : List.of("GPU driver " + phase + " 20"));
    }

    @Test
    void aSampleThatShowsItsOwnPhaseKeepsIt() {
        render.run(STRIPPED, 7).run("clone;loop;glCompileShader", 3).call(BuildCall.Kind.LINK, "lava", fromNanos);
        assertThat(phases()).containsExactly("GPU driver link 7", "GPU driver compile 3");
    }

    @ParameterizedTest
    @CsvSource({"6, 10", "5, 5"})
    void aDrawIsACompileIfMostOfItsSamplesAre(int compileMillis, long samples) {
        render.run(COMPILE, compileMillis)
                .run(STRIPPED, 10 - compileMillis)
                .call(BuildCall.Kind.FIRST_DRAW, "lava", fromNanos);
        assertThat(play.passes().compile().samples()).isEqualTo(samples);
    }

    @ParameterizedTest
    @CsvSource({"6, 0", "5, 5"})
    void aLoadFromACacheIsNoCompileNorIsACallThatMostlyLoads(int loadMillis, long samples) {
        render.run(LOAD, loadMillis).run(STRIPPED, 10 - loadMillis).call(BuildCall.Kind.PIPELINE, "lava", fromNanos);
        assertThat(play.passes().compile().samples()).isEqualTo(samples);
        assertThat(play.passes().cacheLoads().samples()).isEqualTo(loadMillis);
    }

    @Test
    void aQuickQueryFoundItsAnswerReady() {
        render.sample(STRIPPED, MS / 10, "cpu-clock", MS).call(BuildCall.Kind.QUERY, "lava", fromNanos);
        assertThat(phases()).isEmpty();
    }

    @Test
    void nestedSlicesAreOneCompileAndTheSliceAroundThemAsked() {
        long innerNanos = render.run(STRIPPED, 5).nanos();
        render.run(STRIPPED, 15).slice("driver_link_program", innerNanos).slice("shader_compile", fromNanos);
        render.run(STRIPPED, 5).slice("DrawLava", fromNanos);
        SelectedAnalysis analysis = play.analyse(SAMPLES);
        assertThat(play.passes().compile().samples()).isEqualTo(20);
        assertThat(analysis.whole().contexts().marksOf(render.idIn(analysis)))
                .singleElement()
                .satisfies(mark -> {
                    assertThat(mark.ownNanosByName())
                            .isEqualTo(Map.of("shader_compile", 5 * MS, "driver_link_program", 15 * MS));
                    assertThat(mark.callers()).extracting(Caller::name).containsExactly("DrawLava");
                });
    }

    private List<String> phases() {
        return play.passes().phases().stream()
                .map(row -> row.phase().compiler() + " " + row.phase().name() + " "
                        + row.amount().samples())
                .toList();
    }
}
