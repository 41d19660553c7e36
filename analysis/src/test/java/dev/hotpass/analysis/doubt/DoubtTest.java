package dev.hotpass.analysis.doubt;

import static dev.hotpass.analysis.Play.Detail.SAMPLES;
import static dev.hotpass.analysis.Play.Detail.SWITCHES;
import static dev.hotpass.analysis.Play.MS;
import static dev.hotpass.analysis.Play.WORK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hotpass.analysis.Play;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.model.run.RunFacts;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a recording itself could hide a compile of 8 ms. */
class DoubtTest {
    private final Play play = new Play();
    private final Play.Actor render = play.thread("RenderThread");

    @ParameterizedTest
    @CsvSource({"8,", "9, LOST_SAMPLES"})
    void lostSamplesCountByTheTimeTheyStandFor(int count, Doubt.@Nullable Kind kind) {
        render.calmFrames(5);
        play.stating(builder -> builder.addLostSamples(count));
        assertThat(kinds()).isEqualTo(Stream.ofNullable(kind).toList());
    }

    @ParameterizedTest
    @CsvSource({
        "main;loop, cpu-clock, 8,",
        "main;loop, cpu-clock, 9, SPARSE",
        "main;loop, syscalls:sys_enter_read, 1, TRACEPOINT",
        "main, cpu-clock, 1, NO_CALL_GRAPHS"
    })
    void samplesMustBeDenseAndShowWhatRan(String stack, String event, int periodMillis, Doubt.@Nullable Kind kind) {
        IntStream.range(0, 20).forEach(i -> render.sample(stack, periodMillis * MS, event, periodMillis * MS));
        assertThat(kinds()).isEqualTo(Stream.ofNullable(kind).toList());
    }

    @Test
    void stacksThatCouldNotBeUnwoundAreNotSaidToBeUnrecorded() {
        render.run("main", 20);
        play.stating(builder -> builder.addUnwindFailures(20));
        assertThat(kinds()).containsExactly(Doubt.Kind.NOT_UNWOUND);
    }

    @Test
    void notEvenFramesOnTimeClearARunThatIsCutShortOrFailed() {
        render.calmFrames(20);
        assertThat(play.stating(builder -> builder.addLostSamples(100)).gate(SWITCHES))
                .isEqualTo(Gate.Result.PASS);
        assertThat(play.stating(builder -> builder.warnOfLoss("ends early"))
                        .frames(SWITCHES, FrameOptions.DEFAULT)
                        .reasons())
                .extracting(Doubt::kind)
                .containsExactly(Doubt.Kind.CUT_SHORT);
        assertThat(play.ending(139, RunFacts.Cache.OFF)
                        .frames(SWITCHES, FrameOptions.DEFAULT)
                        .reasons())
                .extracting(Doubt::kind)
                .containsExactly(Doubt.Kind.PROGRAM_FAILED);
    }

    @Test
    void eachKindIsGivenByItsWorstFrameAndTheLongestComesFirst() {
        String hinted = "clone;loop;Gfx::CompileShaderVariant";
        render.calmFrames(20).beginFrame().run(hinted, 40).endFrame();
        render.calmFrames(20)
                .beginFrame()
                .run(hinted, 60)
                .run(WORK, 5)
                .run("malloc@libc.so", 20)
                .endFrame();
        render.calmFrames(20).beginFrame().run("malloc@libc.so", 90).endFrame().calmFrames(20);
        assertThat(play.frames(SWITCHES, FrameOptions.DEFAULT).reasons())
                .extracting(Doubt::kind, Doubt::subject, Doubt::amount)
                .containsExactly(
                        tuple(Doubt.Kind.NO_STACK, "Frame 62", 90e6),
                        tuple(Doubt.Kind.HINTED_COMPILE, "Frame 41", 60e6));
    }

    @ParameterizedTest
    @CsvSource({"5, TOO_SHORT", "8, TOO_SHORT", "9,"})
    void aRunTooShortToShowACompileCannotPass(int millis, Doubt.@Nullable Kind kind) {
        render.run(WORK, millis);
        assertThat(kinds()).isEqualTo(Stream.ofNullable(kind).toList());
        assertThat(play.gate(SAMPLES, 8)).isEqualTo(kind == null ? Gate.Result.PASS : Gate.Result.UNKNOWN);
    }

    private List<Doubt.Kind> kinds() {
        return play.compiles(SWITCHES, 8).reasons().stream().map(Doubt::kind).toList();
    }
}
