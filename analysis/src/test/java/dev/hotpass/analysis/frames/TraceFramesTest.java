package dev.hotpass.analysis.frames;

import static dev.hotpass.analysis.Play.Detail.WAKE_UPS;
import static dev.hotpass.analysis.Play.MS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hotpass.analysis.Play;
import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analyzer.compile.Caller;
import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.frames.Cause;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.frames.JudgedFrame;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.model.IntervalTable;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The frames of a system trace that has slices, and no samples. */
class TraceFramesTest {
    private final Play play = new Play();
    private final Play.Actor ui = play.thread("app", Play.MAIN_PID);
    private final Play.Actor render = play.thread("RenderThread", Play.MAIN_PID);

    @Test
    void aFrameIsFirstItsUiThreadsAndThenItsRenderThreads() {
        for (int frame = 0; frame < 12; frame++) {
            draw(frame == 3 ? 50 : 2, frame == 7 ? 40 : 0);
        }
        FrameReport report = play.frames(WAKE_UPS, FrameOptions.DEFAULT);
        assertThat(report.thread().name()).isEqualTo("RenderThread");
        assertThat(report.frames()).hasSize(12);
        assertThat(report.lateFrames())
                .extracting(
                        JudgedFrame::index, JudgedFrame::lengthNanos, JudgedFrame::cause, JudgedFrame::isLostToCompiles)
                .containsExactly(tuple(3, 53 * MS, Cause.OTHER_WORK, false), tuple(7, 45 * MS, Cause.COMPILE, true));
        assertThat(report.lateFrames().get(0).callers())
                .extracting(Caller::name)
                .containsExactly("inflate", "Choreographer#doFrame 7");
        Compiles compiles = play.compiles(WAKE_UPS, 8);
        assertThat(compiles.rows())
                .extracting(Compile::wallNanos, row -> row.cpu().weight())
                .containsExactly(tuple(40 * MS, 30 * MS));
        assertThat(compiles.passes().compile().weight()).isEqualTo(30 * MS);
    }

    @ParameterizedTest
    @CsvSource({"DISPLAY_FRAME, 60, false", "DISPLAY_FRAME, 120, true", "LATE_DISPLAY_FRAME, 60, true"})
    void androidsVerdictStandsAtTheDisplaysOwnRate(IntervalTable.Kind kind, int rate, boolean isLate) {
        play.setRefreshRate(60);
        long fromNanos = ui.nanos();
        draw(2, 20);
        ui.mark(kind, "", fromNanos);
        JudgedFrame frame = play.frames(WAKE_UPS, FrameOptions.DEFAULT.withFrameRate(rate))
                .frames()
                .get(0);
        assertThat(frame.isLate()).isEqualTo(isLate);
        assertThat(frame.compileNanos()).isEqualTo(20 * MS);
    }

    @Test
    void theProcessThatStutteredIsChosenAndAnotherThatDidIsADoubt() {
        IntStream.range(0, 30).forEach(frame -> draw(2, 0));
        Play.Actor game = play.thread("game", 200);
        for (int frame = 0; frame < 20; frame++) {
            long fromNanos = game.nanos();
            game.runUnsampled(frame % 10 == 5 ? 60 : 0).slice("glLinkProgram", fromNanos);
            game.sleep(16).slice("eglSwapBuffers", game.nanos() - MS);
        }
        assertThat(play.frames(WAKE_UPS, FrameOptions.DEFAULT).thread().name()).isEqualTo("game");
        assertThat(play.frames(WAKE_UPS, FrameOptions.DEFAULT).reasons())
                .extracting(Doubt::kind)
                .doesNotContain(Doubt.Kind.OTHER_PROCESS);
        draw(2, 40);
        assertThat(play.frames(WAKE_UPS, FrameOptions.DEFAULT).reasons())
                .extracting(Doubt::kind)
                .contains(Doubt.Kind.OTHER_PROCESS);
        assertThat(play.keeping(Filter.builder().pids(List.of(Play.MAIN_PID)))
                        .frames(WAKE_UPS, FrameOptions.DEFAULT)
                        .frames())
                .hasSize(31);
    }

    /** A compile spends its last 10 ms blocked. */
    private void draw(int uiMillis, int compileMillis) {
        long startNanos = ui.nanos();
        ui.runUnsampled(uiMillis).slice("inflate", startNanos);
        long drawNanos = render.waitFor(ui).nanos();
        ui.runUnsampled(1).slice("Choreographer#doFrame 7", startNanos);
        if (compileMillis > 0) {
            render.runUnsampled(compileMillis - 10).sleep(10).slice("shader_compile", drawNanos);
        }
        render.runUnsampled(3).slice("DrawFrames 7", drawNanos);
        ui.sleepUntil(render.nanos() + 11 * MS);
    }
}
