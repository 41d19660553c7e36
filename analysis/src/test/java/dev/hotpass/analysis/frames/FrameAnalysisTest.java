package dev.hotpass.analysis.frames;

import static dev.hotpass.analysis.Play.COMPILE;
import static dev.hotpass.analysis.Play.Detail.SWITCHES;
import static dev.hotpass.analysis.Play.MS;
import static dev.hotpass.analysis.Play.WORK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analysis.Play;
import dev.hotpass.analyzer.compile.CompileOptions;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.frames.Cause;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.JudgedFrame;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Late frames and their causes. */
class FrameAnalysisTest {
    private final Play play = new Play();
    private final Play.Actor render = play.thread("RenderThread");

    @Test
    void starvingIsTheCauseOnlyOfAFrameThatWouldHaveBeenOnTime() {
        render.beginFrame().run(WORK, 2).preempt(40).run(WORK, 2).endFrame();
        render.beginFrame().run(COMPILE, 10).preempt(90).run(COMPILE, 10).endFrame();
        assertThat(play.frames(SWITCHES, FrameOptions.DEFAULT).frames())
                .extracting(JudgedFrame::cause)
                .containsExactly(Cause.STARVED, Cause.COMPILE);
    }

    @Test
    void manySmallCompilesThatTipFramesOverFailTheGate() {
        for (int frame = 0; frame < 60; frame++) {
            render.beginFrame();
            for (int i = 0; i < 3; i++) {
                render.run(COMPILE, 2).run(WORK, 4);
            }
            render.endFrame();
        }
        assertThat(play.frames(SWITCHES, FrameOptions.DEFAULT).lateFrames())
                .hasSize(60)
                .allMatch(frame -> frame.cause() == Cause.OTHER_WORK && frame.compileNanos() == 6_000_000);
        assertThat(Stream.of(
                                FrameOptions.DEFAULT.withMaxLate(59),
                                FrameOptions.DEFAULT.withMaxLate(60),
                                budget(5),
                                budget(6))
                        .map(this::resultOf))
                .containsExactly(Gate.Result.FAIL, Gate.Result.PASS, Gate.Result.FAIL, Gate.Result.PASS);
    }

    @Test
    void aWaitThatEndsInTheMidstOfAWorkersCompilesCannotBeTold() {
        play.thread("Worker").run(COMPILE, 300);
        render.calmFrames(2).beginFrame().sleep(80).run(WORK, 1).endFrame().calmFrames(20);
        assertThat(play.gate(SWITCHES)).isEqualTo(Gate.Result.UNKNOWN);
    }

    @Test
    void lateFramesThatTheRecordingMissesCannotBeTold() {
        render.calmFrames(5).sleep(500).beginFrame().sleep(100).endFrame();
        assertThat(play.frames(SWITCHES, FrameOptions.DEFAULT).frames()).hasSize(5);
        assertThat(play.gate(SWITCHES)).isEqualTo(Gate.Result.UNKNOWN);
    }

    private static FrameOptions budget(int millis) {
        return FrameOptions.DEFAULT.withCompiles(CompileOptions.DEFAULT.withBudget(millis * MS));
    }

    private Gate.Result resultOf(FrameOptions options) {
        return play.frames(SWITCHES, options).gate().orElseThrow().result();
    }
}
