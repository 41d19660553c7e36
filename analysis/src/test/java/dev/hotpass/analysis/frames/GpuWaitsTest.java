package dev.hotpass.analysis.frames;

import static dev.hotpass.analysis.Play.Detail.WAKE_UPS;
import static dev.hotpass.analysis.Play.MS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analysis.Play;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.FrameWait;
import dev.hotpass.analyzer.frames.JudgedFrame;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GpuWaitsTest {
    private final Play play = new Play();
    private final Play.Actor game = play.thread("RenderThread");

    private void frames() {
        for (int i = 0; i < 20; i++) {
            game.run(Play.WORK, 2).sleep(14).present();
        }
    }

    private JudgedFrame worst() {
        game.present();
        frames();
        return play.frames(WAKE_UPS, FrameOptions.DEFAULT).worst().orElseThrow();
    }

    @ParameterizedTest
    @CsvSource({
        "vkWaitForFences, fence",
        "glFinish, finish",
        "AcquireNextImageKHR, acquire",
        "dequeueBuffer - SurfaceView, acquire",
        "eglSwapBuffers, present"
    })
    void aWaitIsNamedForItsOutermostCall(String call, String kind) {
        frames();
        long fromNanos = game.run(Play.WORK, 2).nanos();
        game.sleep(100).slice("waitForever", fromNanos + 1).run(Play.WORK, 1).slice(call, fromNanos);

        assertThat(worst().waitedFor()).hasValue(new FrameWait(kind, call, 100 * MS));
    }

    @Test
    void theCallMayBeOnTheThreadThatWasWaitedFor() {
        Play.Actor queue = play.thread("dxvk-queue");
        frames();
        queue.run(Play.WORK, 1).sleepUntil(game.nanos() - 5 * MS);
        long fromNanos = queue.run(Play.WORK, 1).nanos();
        queue.sleep(100).slice("vkWaitSemaphores", fromNanos).run(Play.WORK, 1);
        game.run(Play.WORK, 2).waitFor(queue);

        assertThat(worst().waitedFor().map(FrameWait::phrase)).hasValue("in a fence (vkWaitSemaphores)");
    }

    @Test
    void aShortCallDoesNotExplainALongSleep() {
        frames();
        long fromNanos = game.run(Play.WORK, 2).nanos();
        game.sleep(10).slice("glFinish", fromNanos).run(Play.WORK, 1).sleep(100);

        assertThat(worst().waitedFor()).isEmpty();
    }

    @Test
    void aStackOffTheCpuSaysWhatAFrameWaitedFor() {
        for (int frame = 0; frame < 10; frame++) {
            game.run(Play.WORK, 3);
            if (frame == 4) {
                game.waitIn("clone;loop;readBack;vkWaitForFences;sync_wait", 40).run(Play.WORK, 1);
            }
            game.waitIn("clone;loop;eglSwapBuffers", 13);
        }
        JudgedFrame late = play.frames(WAKE_UPS, FrameOptions.DEFAULT.withMarker("eglSwap"))
                .worst()
                .orElseThrow();

        assertThat(late.waitedFor().map(FrameWait::label)).hasValue("fence: vkWaitForFences");
        assertThat(late.callers().get(0).name()).isEqualTo("readBack");
    }
}
