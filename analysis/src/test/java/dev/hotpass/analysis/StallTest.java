package dev.hotpass.analysis;

import static dev.hotpass.analysis.Play.COMPILE;
import static dev.hotpass.analysis.Play.Detail.SWITCHES;
import static dev.hotpass.analysis.Play.MS;
import static dev.hotpass.analysis.Play.WORK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analyzer.compile.Caller;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.compile.Gate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who waited for a compile. */
class StallTest {
    private final Play play = new Play();
    private final Play.Actor render = play.thread("RenderThread");

    @ParameterizedTest
    @CsvSource({"SWITCHES, FAIL", "SAMPLES, UNKNOWN"})
    void aWaitForAWorkerIsAStallAlsoUnderAFilter(Play.Detail detail, Gate.Result result) {
        Play.Actor worker = play.thread("Worker").sleep(160).run("clone;build;glLinkProgram", 100);
        render.calmFrames(10).waitFor(worker).calmFrames(10);
        Compiles compiles = play.keeping("Render").compiles(detail, 8);
        assertThat(compiles.rows()).isEmpty();
        assertThat(compiles.waits()).singleElement().satisfies(wait -> {
            assertThat(wait.compileNanos()).isBetween(100 * MS, 101 * MS);
            assertThat(wait.callers()).extracting(Caller::name).containsExactly("build");
            assertThat(wait.isInferred()).isTrue();
        });
        assertThat(play.gate(detail, 8)).isEqualTo(result);
    }

    @Test
    void aWaitThatPollsIsOneWait() {
        play.thread("Worker").run(COMPILE, 60);
        for (int nap = 0; nap < 30; nap++) {
            render.sleep(2).sample(WORK, 20_000, "page-faults", 1);
        }
        render.run(WORK, 5);
        assertThat(play.compiles(SWITCHES, 8).waits())
                .singleElement()
                .satisfies(wait -> assertThat(wait.compileNanos()).isBetween(59_000_000L, 61_000_000L));
    }

    @Test
    void aBackgroundCompileIsNoStallWhereverItEnds() {
        for (int millis = 100; millis < 116; millis++) {
            Play calm = new Play();
            calm.thread("RenderThread").calmFrames(20);
            calm.thread("Worker").run(COMPILE, millis);
            assertThat(calm.compiles(SWITCHES, 8).waits()).isEmpty();
        }
    }
}
