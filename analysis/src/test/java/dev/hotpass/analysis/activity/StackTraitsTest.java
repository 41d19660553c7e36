package dev.hotpass.analysis.activity;

import static dev.hotpass.analysis.Play.Detail.WAKE_UPS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analysis.Play;
import dev.hotpass.analyzer.compile.Gate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** That nobody has heard of a library behind a driver is no proof that it draws. */
class StackTraitsTest {
    private static final String DRAW = "clone;loop;glDrawArrays@libGLESv2.so;";

    private final Play play = new Play();

    @ParameterizedTest
    @CsvSource({
        "10@libacme.so, UNKNOWN",
        "lower@libacme.so, UNKNOWN",
        "10@libX11.so.6, PASS",
        "10@libc.so.6, PASS",
        "10@libgame.so, PASS",
        "10@perf-100.map, PASS",
        "10@[kernel.kallsyms], PASS",
        "10@[vdso], PASS"
    })
    void aHitchIsDoubtedInALibraryThatOnlyADriverCalls(String frame, Gate.Result result) {
        hitchIn(DRAW + frame);
        assertThat(play.gate(WAKE_UPS)).isEqualTo(result);
        assertThat(play.gate(WAKE_UPS, 8)).isEqualTo(result);
    }

    @Test
    void aRuleCanVouchForIt() {
        hitchIn(DRAW + "10@libacme.so");
        assertThat(play.withRules("platform libacme*").gate(WAKE_UPS)).isEqualTo(Gate.Result.PASS);
    }

    @Test
    void aLibraryThatCallsADriverItselfIsTheApps() {
        hitchIn(DRAW + "10@libacme.so");
        play.thread("Loader").run("clone;20@libacme.so;glFlush@libGLESv2.so", 1);
        assertThat(play.gate(WAKE_UPS)).isEqualTo(Gate.Result.PASS);
    }

    @Test
    void aCallOfTheApiIsADriverInWhateverLibraryItLies() {
        hitchIn("clone;loop;glDrawArrays@libloader.so;10@libacme.so");
        assertThat(play.gate(WAKE_UPS)).isEqualTo(Gate.Result.UNKNOWN);
    }

    private void hitchIn(String stack) {
        play.thread("RenderThread")
                .calmFrames(20)
                .beginFrame()
                .run(stack, 100)
                .endFrame()
                .calmFrames(20);
    }
}
