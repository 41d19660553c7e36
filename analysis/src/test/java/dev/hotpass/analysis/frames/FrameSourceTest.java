package dev.hotpass.analysis.frames;

import static dev.hotpass.analysis.Play.COMPILE;
import static dev.hotpass.analysis.Play.Detail.SWITCHES;
import static dev.hotpass.analysis.Play.Detail.WAKE_UPS;
import static dev.hotpass.analysis.Play.WORK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpass.analysis.Play;
import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.frames.Cause;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.FrameReport;
import org.junit.jupiter.api.Test;

class FrameSourceTest {
    private final Play play = new Play();
    private final Play.Actor render = play.thread("RenderThread");

    @Test
    void anEventMarksFrames() {
        for (int frame = 0; frame < 10; frame++) {
            render.sample("swap", 0, "probe:swap", 1)
                    .run(WORK, 6)
                    .run(COMPILE, frame == 4 ? 12 : 0)
                    .sleep(frame == 4 ? 15 : 10 + frame % 2);
        }
        FrameReport report = play.frames(SWITCHES, FrameOptions.DEFAULT.withEvent("probe:swap"));
        assertThat(report.frames()).hasSize(9);
        assertThat(report.lateFrames())
                .singleElement()
                .matches(frame -> frame.index() == 4 && frame.cause() == Cause.COMPILE);
    }

    @Test
    void aWaitMarksFramesUnlessItIsRare() {
        for (int frame = 0; frame < 10; frame++) {
            render.run(WORK, 3)
                    .run(COMPILE, frame == 4 ? 40 : 0)
                    .waitIn(frame == 0 ? "clone;init;eglSwapBuffers" : "clone;loop;eglSwapBuffers", 13);
        }
        assertThat(play.frames(SWITCHES, FrameOptions.DEFAULT.withMarker("eglSwap"))
                        .lateFrames())
                .singleElement()
                .matches(frame ->
                        frame.index() == 3 && frame.lengthNanos() == 43_000_000 && frame.cause() == Cause.COMPILE);
        assertThatThrownBy(() -> play.frames(SWITCHES, FrameOptions.DEFAULT.withMarker("init")))
                .hasMessageContaining("too rarely");
    }

    @Test
    void anotherThreadThatPresentsAndMayHaveLostAFrameIsADoubt() {
        Play.Actor other = play.thread("Mirror");
        for (int frame = 0; frame < 30; frame++) {
            render.run(WORK, 2).sleep(6).present().run(WORK, 2).sleep(6).present();
            other.run(WORK, 2).run(COMPILE, frame == 15 ? 60 : 0).sleep(14).present();
        }
        assertThat(play.frames(WAKE_UPS, FrameOptions.DEFAULT).reasons())
                .extracting(Doubt::kind)
                .containsExactly(Doubt.Kind.OTHER_THREAD);
        assertThat(play.keeping("Mirror").gate(WAKE_UPS)).isEqualTo(Gate.Result.FAIL);
    }
}
