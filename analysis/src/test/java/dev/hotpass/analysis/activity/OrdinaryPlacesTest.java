package dev.hotpass.analysis.activity;

import static dev.hotpass.analysis.Play.Detail.SWITCHES;
import static dev.hotpass.analysis.Play.MS;
import static dev.hotpass.analysis.Play.WORK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hotpass.analysis.Play;
import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.frames.Cause;
import dev.hotpass.analyzer.frames.FrameOptions;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Compiles in drivers without names. */
class OrdinaryPlacesTest {
    @Test
    void deepDrawingInEveryFrameIsRoutineAndOneNewBurstIsNot() {
        Play play = new Play();
        Play.Actor render = play.thread("RenderThread");
        Random random = new Random(5);
        for (int frame = 0; frame < 200; frame++) {
            for (int i = 0; i < (frame == 120 ? 40 : 10); i++) {
                int base = frame == 120 ? 0x9000 : 0x1000;
                render.run(
                        "clone;draw;"
                                + IntStream.range(0, 8)
                                        .mapToObj(level -> Integer.toHexString(base + 16 * level + random.nextInt(6))
                                                + "@libGLES_mali.so")
                                        .collect(Collectors.joining(";")),
                        1);
            }
            render.run("clone;physics", 4).sleep(2);
        }
        assertThat(play.compiles(SWITCHES, 8).suspected())
                .extracting(Compile::wallNanos)
                .containsExactly(40_000_000L);
    }

    @Test
    void aLongRunThatShowsNothingIsNoAllClear() {
        Compiles compiles =
                Play.of("RenderThread;clone;draw;10@libGLES_mali.so 100").compiles(SWITCHES, 8);
        assertThat(compiles.suspected()).isEmpty();
        assertThat(compiles.gate().orElseThrow().reasons())
                .extracting(Doubt::kind, Doubt::amount)
                .containsExactly(tuple(Doubt.Kind.UNNAMED_DRIVER_CODE, 100e6));
    }

    @Test
    void allThatTheDriverDoesInABurstIsSuspectedAndARuleMakesItsEntryCertain() {
        Play play = new Play();
        Play.Actor render = play.thread("RenderThread");
        String ordinary = "clone;draw;10@libGLES_mali.so;20@libGLES_mali.so";
        IntStream.range(0, 20)
                .forEach(frame -> render.run(ordinary, 1).run(WORK, 1).sleep(14));
        for (int i = 0; i < 20; i++) {
            String deep = "clone;draw;30@libGLES_mali.so;4" + i + "@libGLES_mali.so;50" + i + "@libGLES_mali.so";
            render.run(deep, 1).run(ordinary, 1).run(deep, 1);
        }
        Compiles compiles = play.compiles(SWITCHES, 8);
        assertThat(compiles.suspected()).extracting(row -> row.cpu().weight()).containsExactly(60 * MS);
        assertThat(compiles.suggestedRule()).endsWith("function libGLES_mali.so[+30]");
        assertThat(play.withRules(compiles.suggestedRule().toArray(String[]::new))
                        .passes()
                        .compile()
                        .samples())
                .isEqualTo(40);
    }

    @Test
    void inALateFrameUnusualSamplesAreSuspectedHoweverScattered() {
        Play play = new Play();
        Play.Actor render = play.thread("RenderThread").calmFrames(20).beginFrame();
        IntStream.range(0, 6)
                .forEach(i -> render.run(
                                "clone;draw;30@libGLES_mali.so;4" + i + "@libGLES_mali.so;50@libGLES_mali.so", 1)
                        .run(WORK, 15));
        render.endFrame().calmFrames(20);
        assertThat(play.frames(SWITCHES, FrameOptions.DEFAULT).lateFrames())
                .extracting(frame -> frame.nanosOf(Cause.SUSPECTED_COMPILE))
                .containsExactly(6 * MS);
    }
}
