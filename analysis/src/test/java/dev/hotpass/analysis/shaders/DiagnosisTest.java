package dev.hotpass.analysis.shaders;

import static dev.hotpass.analysis.Play.Detail.WAKE_UPS;
import static dev.hotpass.analysis.Play.MS;
import static dev.hotpass.model.run.BuildCall.Kind.FIRST_BIND;
import static dev.hotpass.model.run.BuildCall.Kind.FIRST_DRAW;
import static dev.hotpass.model.run.BuildCall.Kind.LATER_DRAW;
import static dev.hotpass.model.run.BuildCall.Kind.LINK;
import static dev.hotpass.model.run.BuildCall.Kind.LOAD_BINARY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hotpass.analysis.Play;
import dev.hotpass.analysis.compiles.WarmUpChecks;
import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.compile.Shaders;
import dev.hotpass.analyzer.compile.Shaders.Outcome;
import dev.hotpass.analyzer.compile.WarmUpCheck;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.JudgedFrame;
import dev.hotpass.model.run.BuildCall;
import dev.hotpass.model.run.BuildCall.Origin;
import dev.hotpass.model.run.RunFacts;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnosisTest {
    private static final String COMPILE = "clone;loop;draw;glLinkProgram";
    private static final String DRIVER_COMPILE = "clone;queue@libvulkan_lvp.so;nir_opt_algebraic@libvulkan_lvp.so";

    private final Play play = new Play();
    private final Play.Actor game = play.thread("RenderThread");

    private void frames(int count) {
        for (int i = 0; i < count; i++) {
            game.run(Play.WORK, 2).sleep(14).present();
        }
    }

    private void call(BuildCall.Kind kind, Origin origin, int millis, String... changedState) {
        long fromNanos = game.nanos();
        game.run(COMPILE, millis).call(kind, "lava", fromNanos, origin, changedState);
    }

    /** Expects the same of the frames, the programs, and the longest compile. */
    private void expect(Outcome outcome, String words) {
        frames(20);
        Shaders.Program program = play.shaders(WAKE_UPS).programs().get(0);
        JudgedFrame worst = play.frames(WAKE_UPS, FrameOptions.DEFAULT).worst().orElseThrow();
        assertThat(program.outcome())
                .isEqualTo(outcome)
                .isEqualTo(worst.programCosts().get(0).outcome());
        assertThat(program.advice())
                .contains(words)
                .isEqualTo(worst.advice())
                .isEqualTo(play.compiles(WAKE_UPS, 1)
                        .longest()
                        .orElseThrow()
                        .work()
                        .advice());
    }

    @ParameterizedTest
    @CsvSource({"DUPLICATE", "REJECTED_BINARY"})
    void whatHappenedWhileLoadingDoesNotExplainAFirstDraw(Origin origin) {
        call(LINK, Origin.SOURCE, 13);
        call(LINK, origin, 13);
        frames(20);
        call(FIRST_DRAW, origin, 200);
        expect(Outcome.COMPILED_AT_DRAW, "at its first draw");
    }

    @ParameterizedTest
    @CsvSource({"'', DUPLICATE, share", "render target, RECOMPILED, differs in render target"})
    void aCopysDrawIsADuplicateOnlyInTheStateOfTheFirst(String changed, Outcome outcome, String words) {
        call(LINK, Origin.SOURCE, 5);
        call(FIRST_DRAW, Origin.SOURCE, 50);
        frames(20);
        call(LINK, Origin.DUPLICATE, 5);
        call(FIRST_DRAW, Origin.DUPLICATE, 100, changed.isEmpty() ? new String[0] : new String[] {changed});
        expect(outcome, words);
    }

    @Test
    void theStallCountsAndNotTheLongerLoading() {
        call(LINK, Origin.SOURCE, 90);
        call(FIRST_DRAW, Origin.SOURCE, 5);
        frames(20);
        call(LATER_DRAW, Origin.SOURCE, 100, "blending");
        expect(Outcome.RECOMPILED, "differs in blending");
    }

    @Test
    void whatWasBuiltBeforeTheFirstFrameNeedsNoWarmUp() {
        call(FIRST_DRAW, Origin.SOURCE, 100);
        frames(20);

        assertThat(play.shaders(WAKE_UPS).programs().get(0).advice())
                .contains("needs no warm-up")
                .isEqualTo(play.compiles(WAKE_UPS, 1)
                        .longest()
                        .orElseThrow()
                        .work()
                        .advice());
    }

    @Test
    void aQuickLoadWasNotSlow() {
        frames(20);
        long fromNanos = game.nanos();
        game.runFor(() -> Play.WORK, 10_000).call(LOAD_BINARY, "lava", fromNanos, Origin.CACHE);
        frames(20);

        assertThat(play.shaders(WAKE_UPS).programs()).singleElement().satisfies(row -> {
            assertThat(row.outcome()).isEqualTo(Outcome.CACHE_HIT);
            assertThat(row.advice()).isEmpty();
        });
    }

    @Test
    void aWorkerPointsToTheCacheUnlessAFrameWaitsForIt() {
        frames(20);
        Play.Actor worker = play.thread("worker").sleepUntil(game.nanos());
        long fromNanos = worker.nanos();
        worker.run(COMPILE, 100).call(LINK, "lava", fromNanos);
        frames(20);
        assertThat(play.shaders(WAKE_UPS).programs().get(0).advice()).contains("at every launch", "not being kept");

        worker.sleepUntil(game.nanos());
        fromNanos = worker.nanos();
        game.waitFor(worker.run(COMPILE, 200).call(LINK, "ice", fromNanos));
        frames(20);
        assertThat(play.shaders(WAKE_UPS).programs().get(0).advice())
                .contains("start that earlier")
                .isEqualTo(play.frames(WAKE_UPS, FrameOptions.DEFAULT)
                        .worst()
                        .orElseThrow()
                        .advice());
    }

    @Test
    void aDriversLateCompileGoesToARecentBindAndToNoOldOne() {
        Play.Actor driver = play.thread("driver");
        frames(20);
        game.call(FIRST_BIND, "idle", game.nanos());
        frames(20);
        game.call(FIRST_BIND, "lava", game.nanos());
        for (int stall = 0; stall < 2; stall++) {
            game.waitFor(driver.sleepUntil(game.nanos()).run(DRIVER_COMPILE, 100));
            frames(20);
        }

        List<JudgedFrame> late = play.frames(WAKE_UPS, FrameOptions.DEFAULT).lateFrames();
        assertThat(late).extracting(JudgedFrame::programNames).containsExactly(List.of("lava"), List.of());
        assertThat(late.get(0).programCosts().get(0).isInferred()).isTrue();
        assertThat(late.get(1).advice()).startsWith("Some program was probably compiled again");
        assertThat(play.shaders(WAKE_UPS).untiedFrames())
                .containsExactly(late.get(1).index());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1a0@godot4;1b0@libGLX_mesa.so.0    | in view           | hidden if
            1a0@godot4;1b0@libvulkan.so.1      | hidden if need be | in view
            1a0@libflutter.so                  | shaderWarmUp      | move to
            1a0@libUnreal.so                   | Validation        | PSOPrecaching=1
            1a0@libUE4.so                      | bundle            | Precache.
            vkCreateComputePipelines           | vkCreateCompute   | Graphics
            """)
    void theCureFitsTheEngineAndIsShort(String stack, String right, String wrong) {
        game.run(Play.WORK, 5).run("clone;" + stack + ";nir_opt_algebraic", 50);

        assertThat(play.compiles(WAKE_UPS, 1)
                        .longest()
                        .orElseThrow()
                        .work()
                        .causeAndCure()
                        .cure())
                .contains(right)
                .doesNotContain(wrong)
                .matches("\\S+( \\S+){0,29}");
    }

    @ParameterizedTest
    @CsvSource({"blending, lava", "'',"})
    void aDriversLateCompileGoesToADrawOnlyIfThatHadNewState(String changed, @Nullable String program) {
        game.call(FIRST_DRAW, "lava", game.nanos());
        frames(20);
        game.call(
                LATER_DRAW,
                "lava",
                game.nanos(),
                Origin.SOURCE,
                changed.isEmpty() ? new String[0] : new String[] {changed});
        game.waitFor(play.thread("driver").sleepUntil(game.nanos()).run(DRIVER_COMPILE, 100));
        frames(20);
        assertThat(play.frames(WAKE_UPS, FrameOptions.DEFAULT)
                        .worst()
                        .orElseThrow()
                        .programNames())
                .isEqualTo(Stream.ofNullable(program).toList());
    }

    @Test
    void aSliceThatNamesAPipelineIsAProgram() {
        frames(20);
        long fromNanos = game.nanos();
        game.run(COMPILE, 50).slice("CreateGraphicsPipeline-lava", fromNanos);
        frames(20);
        assertThat(play.shaders(WAKE_UPS).stalling())
                .extracting(row -> row.program().name(), Shaders.Program::wallNanos, Shaders.Program::frames)
                .containsExactly(tuple("CreateGraphicsPipeline-lava", 50 * MS, List.of(20)));
    }

    @Test
    void aWarmUpListIsJudgedOnlyByARunThatBuiltItsProgramsCold() {
        call(LINK, Origin.SOURCE, 5);
        frames(20);
        assertThat(WarmUpChecks.of(play.shaders(WAKE_UPS), Set.of("lava")))
                .extracting(WarmUpCheck::curedCount, check -> check.gate().result())
                .containsExactly(1, Gate.Result.PASS);
        assertThat(WarmUpChecks.of(play.ending(0, RunFacts.Cache.ON).shaders(WAKE_UPS), Set.of("lava", "ice"))
                        .gate()
                        .reasons())
                .extracting(Doubt::kind)
                .containsExactly(Doubt.Kind.NEVER_BUILT, Doubt.Kind.WARM_CACHE);
    }

    @Test
    void theSamplesJustBeforeACallShowItsEngine() {
        frames(20);
        game.run("clone;1a0@libflutter.so", 2);
        call(LINK, Origin.SOURCE, 50);
        frames(20);
        assertThat(play.shaders(WAKE_UPS).programs().get(0).advice()).contains("shaderWarmUp");
    }
}
