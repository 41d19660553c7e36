package dev.hotpass.analysis.gate;

import static dev.hotpass.analysis.Play.COMPILE;
import static dev.hotpass.analysis.Play.MS;
import static dev.hotpass.analysis.Play.WORK;
import static dev.hotpass.analyzer.compile.Gate.Result.FAIL;
import static dev.hotpass.analyzer.compile.Gate.Result.PASS;
import static dev.hotpass.analyzer.compile.Gate.Result.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analysis.Play;
import dev.hotpass.analysis.Play.Detail;
import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.CompileOptions;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.compile.ThreadKind;
import dev.hotpass.analyzer.frames.Cause;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.frames.JudgedFrame;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Certain time fails, possible time doubts, and plain work passes. */
class GateTest {
    private final Play play = new Play();
    private final Play.Actor render = play.thread("RenderThread");

    @ParameterizedTest
    @CsvSource({
        "clone;loop;glLinkProgram, FAIL, COMPILE",
        "clone;loop;Gfx::CompileShaderVariant;fold, UNKNOWN, SUSPECTED_COMPILE",
        "clone;loop;run@libacme_spirv_opt.so, UNKNOWN, SUSPECTED_COMPILE",
        "clone;loop;10@libGLES_mali.so;20@libGLES_mali.so, UNKNOWN, DRAWING",
        "clone;loop;glProgramBinary@libGLESv2.so;10@libllvm-glnext.so, UNKNOWN, CACHE_LOAD",
        "10@libgame.so, UNKNOWN, OTHER_WORK",
        "malloc@libc.so, UNKNOWN, OTHER_WORK",
        "clone;loop;glProgramBinary@libGLESv2.so;_mesa_program_binary@libgallium.so, PASS, CACHE_LOAD",
        "clone;loop;glDrawArrays@libGLESv2.so;draw_vbo@libgallium.so, PASS, DRAWING",
        "clone;loop;10@libgame.so, PASS, OTHER_WORK",
        "physics;step, PASS, OTHER_WORK",
        "10@perf-100.map, PASS, OTHER_WORK"
    })
    void bothGatesJudgeAHitchAlike(String stack, Gate.Result result, Cause cause) {
        render.calmFrames(20).beginFrame().run(stack, 100).endFrame().calmFrames(20);

        for (Detail detail : Detail.values()) {
            assertThat(play.gate(detail)).isEqualTo(result);
            assertThat(play.gate(detail, 8)).isEqualTo(result);
            assertThat(play.frames(detail, FrameOptions.DEFAULT).lateFrames())
                    .extracting(JudgedFrame::cause)
                    .containsExactly(cause);
        }
    }

    @Test
    void runningWithoutSamplesCannotBeTold() {
        render.calmFrames(5)
                .beginFrame()
                .runUnsampled(100)
                .run(WORK, 1)
                .endFrame()
                .calmFrames(5);

        assertThat(play.gate(Detail.SWITCHES)).isEqualTo(UNKNOWN);
        assertThat(play.gate(Detail.SWITCHES, 8)).isEqualTo(UNKNOWN);
    }

    @ParameterizedTest
    @CsvSource({
        "clone;loop;10@libgame.so, 180, UNKNOWN",
        "clone;loop;SpinUntil, 400, UNKNOWN",
        "clone;loop;solve;10@libgame.so, 400, PASS"
    })
    void workBesideACompileIsASpinIfItSaysSoOrEndsWithIt(String stack, int compileMillis, Gate.Result result) {
        play.thread("Worker").run(COMPILE, compileMillis);
        render.calmFrames(5)
                .beginFrame()
                .run(stack, 100)
                .run("clone;present", 1)
                .endFrame()
                .calmFrames(30);

        assertThat(play.gate(Detail.WAKE_UPS)).isEqualTo(result);
    }

    @ParameterizedTest
    @CsvSource({"178, UNKNOWN", "400, PASS"})
    void anyLoopThatEndsWithACompileMayHaveWaitedForIt(int compileMillis, Gate.Result result) {
        play.thread("Worker").run(COMPILE, compileMillis);
        render.calmFrames(5).beginFrame();
        for (int round = 0; round < 50; round++) {
            render.run("clone;loop;physics;step", 1).run("clone;loop;audio;mix", 1);
        }
        render.run(WORK, 3).endFrame().calmFrames(30);
        assertThat(play.gate(Detail.WAKE_UPS)).isEqualTo(result);
    }

    @Test
    void aSleepBesideACompilePassesAndAPollDoesNot() {
        play.thread("Worker").run(COMPILE, 400);
        render.calmFrames(5)
                .beginFrame()
                .run(WORK, 1)
                .sleep(60)
                .run(WORK, 1)
                .endFrame()
                .calmFrames(5);
        assertThat(play.gate(Detail.WAKE_UPS)).isEqualTo(PASS);

        render.beginFrame()
                .sleep(20)
                .sleep(20)
                .sleep(20)
                .run(WORK, 1)
                .endFrame()
                .calmFrames(20);
        assertThat(play.gate(Detail.WAKE_UPS)).isEqualTo(UNKNOWN);
    }

    @Test
    void aCompileBeforeTheFirstFrameIsLoadingAndOneInNoFrameLaterIsADoubt() {
        render.run(COMPILE, 100).run(WORK, 5).calmFrames(5);
        assertThat(play.gate(Detail.SWITCHES)).isEqualTo(PASS);

        render.run(COMPILE, 100);
        assertThat(play.frames(Detail.SWITCHES, FrameOptions.DEFAULT).doubts())
                .singleElement()
                .asString()
                .startsWith("After the last frame, from 0.184 s on, 100 ms");
        render.calmFrames(5);
        assertThat(play.frames(Detail.SWITCHES, FrameOptions.DEFAULT).doubts())
                .singleElement()
                .asString()
                .startsWith("In a gap");
    }

    @Test
    void aPresentEndsAStallAndMakesARenderThread() {
        play.thread("Thread-7")
                .run(COMPILE, 50)
                .run("clone;loop;eglSwapBuffers@libEGL.so", 1)
                .run(COMPILE, 50);

        assertThat(play.compiles(Detail.SAMPLES, 8).rows())
                .hasSize(2)
                .allMatch(row -> row.wallNanos() == 50 * MS && row.threadKind() == ThreadKind.RENDER);
    }

    @Test
    void neitherAnAllocatorBelowTheDriverNorARareChainIsWhoAsked() {
        render.run("clone;loop;spawn;10@libGLESv2.so;PoolAlloc;glLinkProgram@libGLESv2.so", 20);
        play.thread("Queue")
                .run("clone;10@libGLESv2.so;glLinkProgram@libGLESv2.so", 69)
                .run(COMPILE, 2);

        assertThat(play.compiles(Detail.SAMPLES, 8).rows())
                .extracting(Compile::caller)
                .containsExactly("spawn", "");
    }

    @Test
    void onRandomScenesThePartsAddUpAndLessDetailNeverTurnsAFailIntoAPass() {
        int failCount = 0;
        for (int seed = 0; seed < 400; seed++) {
            Play scene = randomPlay(new Random(seed));
            for (FrameOptions options : List.of(
                    FrameOptions.DEFAULT.withMaxLate(seed % 2),
                    FrameOptions.DEFAULT.withCompiles(CompileOptions.DEFAULT.withBudget(20 * MS)))) {
                boolean hasFailed = false;
                for (Detail detail : List.of(Detail.WAKE_UPS, Detail.SWITCHES, Detail.SAMPLES)) {
                    FrameReport report = scene.frames(detail, options);
                    Gate.Result result = report.gate().orElseThrow().result();
                    assertThat(hasFailed && result == PASS)
                            .as("seed %d passes with %s", seed, detail)
                            .isFalse();
                    hasFailed |= result == FAIL && detail == Detail.WAKE_UPS;
                    for (JudgedFrame frame : report.frames()) {
                        assertThat(frame.nanosByCause().values().stream()
                                        .mapToLong(nanos -> nanos)
                                        .sum())
                                .isEqualTo(frame.lengthNanos());
                        assertThat(frame.possibleNanos()).isBetween(frame.compileNanos(), frame.lengthNanos());
                        assertThat(frame.mayBeLostToCompiles() || !frame.isLostToCompiles())
                                .isTrue();
                    }
                }
                failCount += hasFailed ? 1 : 0;
            }
        }
        assertThat(failCount).isBetween(200, 700);
    }

    @ParameterizedTest
    @CsvSource({"0, 200, FAIL", "1, 8, FAIL", "1, 200, PASS"})
    void eitherOfTwoLimitsFailsAGate(int maxLate, int budgetMillis, Gate.Result result) {
        render.calmFrames(20).beginFrame().run(COMPILE, 100).endFrame().calmFrames(20);
        FrameOptions options = FrameOptions.DEFAULT
                .withMaxLate(maxLate)
                .withCompiles(CompileOptions.DEFAULT.withBudget(budgetMillis * MS));
        assertThat(play.frames(Detail.SWITCHES, options).gate().orElseThrow().result())
                .isEqualTo(result);
    }

    /** Frames in which the render thread works, compiles, sleeps, is preempted, or waits for a chain of up to three workers. */
    private static Play randomPlay(Random random) {
        Play scene = new Play();
        Play.Actor drawer = scene.thread("RenderThread");
        List<Play.Actor> workers = List.of(scene.thread("A"), scene.thread("B"), scene.thread("C", 200));
        drawer.calmFrames(6);
        for (int frame = 0; frame < 3; frame++) {
            drawer.beginFrame().run(WORK, 1);
            for (int step = random.nextInt(3); step > 0; step--) {
                int millis = 4 + random.nextInt(60);
                switch (random.nextInt(6)) {
                    case 0 -> drawer.run(WORK, millis);
                    case 1 -> drawer.run(COMPILE, 3).preempt(random.nextInt(30)).run(COMPILE, millis);
                    case 2 -> drawer.sleep(millis);
                    case 3 -> drawer.preempt(millis);
                    default -> {
                        Play.Actor waker = drawer;
                        for (Play.Actor worker : workers.subList(random.nextInt(3), 3)) {
                            worker.waitFor(waker)
                                    .run(random.nextBoolean() ? COMPILE : WORK, 4 + random.nextInt(40))
                                    .preempt(random.nextInt(3) * 10);
                            waker = worker.run(random.nextBoolean() ? COMPILE : WORK, 1 + random.nextInt(20));
                        }
                        drawer.waitFor(waker);
                        waker.run(random.nextBoolean() ? COMPILE : WORK, random.nextInt(2) * 30);
                    }
                }
                drawer.run(WORK, 1);
            }
            drawer.endFrame().sleep(10).calmFrames(2);
        }
        return scene;
    }
}
