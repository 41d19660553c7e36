package dev.hotpass.analysis.frames;

import static dev.hotpass.analysis.Play.COMPILE;
import static dev.hotpass.analysis.Play.Detail.SWITCHES;
import static dev.hotpass.analysis.Play.MS;
import static dev.hotpass.analysis.Play.WORK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.hotpass.analysis.Play;
import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analyzer.compile.CompileOptions;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.frames.JudgedFrame;
import dev.hotpass.model.DisplayFrame;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A log whose clock starts at the game's first frame. */
class LogAlignmentTest {
    private static final long ZERO_NANOS = 1000 * MS;

    private final Play play = new Play();
    private final Play.Actor render = play.thread("RenderThread");

    @Test
    void longFramesLineItUp() {
        hitches(80, 200, 130);
        FrameReport report = frames(FrameOptions.DEFAULT);
        assertThat(report.frames().get(0).startNanos()).isCloseTo(ZERO_NANOS, within(2 * MS));
        assertThat(report.lateFrames())
                .allMatch(JudgedFrame::isLostToCompiles)
                .extracting(JudgedFrame::index)
                .containsExactly(20, 41, 62);
    }

    @Test
    void oneLongFrameThatFitsTwoPlacesLinesNothingUp() {
        hitches(100);
        render.run(COMPILE, 100).sleep(400).run(WORK, 1);
        assertThatThrownBy(() -> frames(FrameOptions.DEFAULT)).hasMessageContaining("no one offset");
    }

    @ParameterizedTest
    @CsvSource({"1.0,", "1.01,", "1.1, BETTER_OFFSET"})
    void aGivenOffsetIsUsedAndDoubtedIfAnotherFits(String offset, Doubt.@Nullable Kind kind) {
        hitches(80, 200, 130);
        FrameReport report = frames(FrameOptions.DEFAULT.withLogOffset(offset));
        assertThat(report.frames().get(0).startNanos()).isEqualTo(Math.round(Double.parseDouble(offset) * 1e9));
        assertThat(report.reasons().stream().map(Doubt::kind).filter(Doubt.Kind.BETTER_OFFSET::equals))
                .isEqualTo(Stream.ofNullable(kind).toList());
    }

    /** The log is of another run, whose one long frame is too long for any compile of this one. */
    @ParameterizedTest
    @CsvSource({"1.0, false", "0.65, true"})
    void framesMustNotEndInTheMidstOfCompiles(String offset, boolean isWrong) {
        render.beginFrame().run(WORK, 10).run(COMPILE, 60);
        IntStream.range(0, 20).forEach(i -> render.sleep(10).run(WORK, 6));
        render.endFrame().sleep(200).beginFrame().run(WORK, 2).endFrame();
        play.log().add(0, DisplayFrame.of(990 * MS, 1000 * MS));
        assertThat(frames(FrameOptions.DEFAULT.withLogOffset(offset)).reasons().stream()
                        .anyMatch(doubt -> doubt.kind() == Doubt.Kind.WRONG_OFFSET))
                .isEqualTo(isWrong);
    }

    @Test
    void aLogWithNoLateFrameIsPutAfterTheLoadingAndCannotMeetABudget() {
        render.run(COMPILE, 200).calmFrames(40);
        FrameReport report = frames(FrameOptions.DEFAULT.withMaxLate(0));
        assertThat(report.frames().get(0).startNanos()).isEqualTo(1200 * MS);
        assertThat(report.gate().orElseThrow().result()).isEqualTo(Gate.Result.PASS);
        assertThat(frames(FrameOptions.DEFAULT.withCompiles(CompileOptions.DEFAULT.withBudget(8 * MS)))
                        .reasons())
                .extracting(Doubt::kind)
                .containsExactly(Doubt.Kind.NO_OFFSET);
    }

    @Test
    void aLogOfASmallPartOfTheRunIsRefused() {
        render.calmFrames(5).run(WORK, 500);
        assertThatThrownBy(() -> frames(FrameOptions.DEFAULT)).hasMessageContaining("no one offset");
    }

    private void hitches(int... millis) {
        IntStream.of(millis)
                .forEach(length -> render.calmFrames(20)
                        .beginFrame()
                        .run(WORK, 1)
                        .run(COMPILE, length)
                        .run(WORK, 1)
                        .endFrame()
                        .sleep(14));
        render.calmFrames(20);
    }

    private FrameReport frames(FrameOptions options) {
        List<DisplayFrame> rows =
                play.log().stream().map(frame -> frame.movedBy(-ZERO_NANOS)).toList();
        return FrameAnalysis.of(
                "play", play.analyse(SWITCHES), new LogFrames("log", rows, true, false, List.of()), options);
    }
}
