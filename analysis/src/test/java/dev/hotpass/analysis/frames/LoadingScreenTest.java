package dev.hotpass.analysis.frames;

import static dev.hotpass.analysis.Play.Detail.WAKE_UPS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analysis.Play;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.LoadingFrames;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class LoadingScreenTest {
    private final Play play = new Play();
    private final Play.Actor game =
            play.thread("RenderThread").run(Play.WORK, 2).present();

    private void frames() {
        for (int i = 0; i < 20; i++) {
            game.run(Play.WORK, 2).sleep(14).present();
        }
    }

    private void mark() {
        long fromNanos = game.nanos();
        game.run(Play.WORK, 1).slice("play", fromNanos);
    }

    private Optional<Integer> lastLoadingFrame() {
        return play.frames(WAKE_UPS, FrameOptions.DEFAULT).loading().map(LoadingFrames::lastIndex);
    }

    @Test
    void aSliceMarksWherePlayBegins() {
        game.run(Play.COMPILE, 100).present().run(Play.COMPILE, 100).present();
        mark();
        frames();

        assertThat(lastLoadingFrame()).hasValue(2);
        assertThat(play.gate(WAKE_UPS)).isEqualTo(Gate.Result.FAIL);
        assertThat(play.after("play").gate(WAKE_UPS)).isEqualTo(Gate.Result.PASS);
    }

    @Test
    void aMarkInTheMidstOfTheLastLoadingFrameIsToldSo() {
        game.run(Play.COMPILE, 100).run(Play.WORK, 3);
        mark();
        game.present();
        frames();
        play.after("play");

        assertThat(lastLoadingFrame()).hasValue(1);
    }

    @Test
    void aStallRightAfterTheMarkIsPlays() {
        mark();
        game.run(Play.COMPILE, 100).present();
        frames();

        assertThat(play.after("play").gate(WAKE_UPS)).isEqualTo(Gate.Result.FAIL);
        assertThat(lastLoadingFrame()).isEmpty();
    }

    @Test
    void aLaterStallIsNoLoadingScreen() {
        game.run(Play.COMPILE, 100).present();
        frames();
        game.run(Play.COMPILE, 100).present();
        frames();

        assertThat(lastLoadingFrame()).isEmpty();
    }
}
