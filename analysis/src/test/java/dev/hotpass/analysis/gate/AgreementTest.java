package dev.hotpass.analysis.gate;

import static dev.hotpass.analysis.Play.COMPILE;
import static dev.hotpass.analysis.Play.MS;
import static dev.hotpass.analysis.Play.WORK;
import static dev.hotpass.analyzer.compile.Gate.Result.FAIL;
import static dev.hotpass.analyzer.compile.Gate.Result.PASS;
import static dev.hotpass.analyzer.compile.Gate.Result.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analysis.Play;
import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.activity.Doing;
import dev.hotpass.analysis.compiles.WarmUpChecks;
import dev.hotpass.analyzer.compile.CompileOptions;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.frames.JudgedFrame;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every kind of time goes through every gate, and they give one answer. */
class AgreementTest {
    private static final int HITCH_MILLIS = 100;

    /** What the render thread does for one frame, and what a worker does meanwhile. */
    private record Hitch(Gate.Result expected, BiConsumer<Play.Actor, Play.Actor> action) {}

    private static Hitch hitchOf(Doing doing) {
        return switch (doing) {
            case COMPILE -> running(FAIL, COMPILE);
            case UNUSUAL_DRIVER_CODE ->
                new Hitch(
                        UNKNOWN,
                        (render, worker) -> IntStream.range(0, HITCH_MILLIS)
                                .forEach(i -> render.run(
                                        "clone;loop;10@libGLES_mali.so;2" + i + "@libGLES_mali.so;3" + i
                                                + "@libGLES_mali.so",
                                        1)));
            case NEW_DRIVER_CODE -> running(UNKNOWN, "clone;loop;10@libGLES_mali.so;20@libGLES_mali.so");
            case HINTED_COMPILE -> running(UNKNOWN, "clone;loop;Gfx::CompileShaderVariant;fold");
            case OPAQUE_CACHE_LOAD -> running(UNKNOWN, "clone;loop;glProgramBinary@libGLESv2.so;10@libllvm-glnext.so");
            case NO_STACK -> running(UNKNOWN, "malloc@libc.so");
            case UNSEEN ->
                new Hitch(
                        UNKNOWN,
                        (render, worker) -> render.runUnsampled(HITCH_MILLIS).run(WORK, 1));
            case SPIN -> besideCompile(UNKNOWN, (render, worker) -> render.run("clone;loop;SpinUntil", HITCH_MILLIS));
            case UNEXPLAINED_WAIT ->
                besideCompile(
                        UNKNOWN,
                        (render, worker) -> IntStream.range(0, HITCH_MILLIS / 2).forEach(nap -> render.sleep(2)));
            case LIKELY_AWAITED_COMPILE ->
                new Hitch(
                        UNKNOWN,
                        (render, worker) ->
                                render.waitFor(worker.waitFor(render).run(COMPILE, 40)));
            case STARVED_COMPILE ->
                new Hitch(
                        UNKNOWN,
                        (render, worker) ->
                                render.run(COMPILE, 2).preempt(HITCH_MILLIS).run(COMPILE, 2));
            case CACHE_LOAD ->
                running(PASS, "clone;loop;glProgramBinary@libGLESv2.so;_mesa_program_binary@libgallium.so");
            case DRAWING -> running(PASS, "clone;loop;glDrawArrays@libGLESv2.so;draw_vbo@libgallium.so");
            case WORK -> running(PASS, "clone;loop;load_level");
            case WAIT -> besideCompile(PASS, (render, worker) -> render.sleep(HITCH_MILLIS / 2));
            case STARVED -> new Hitch(PASS, (render, worker) -> render.preempt(HITCH_MILLIS));
        };
    }

    private static Hitch running(Gate.Result expected, String stack) {
        return new Hitch(expected, (render, worker) -> render.run(stack, HITCH_MILLIS));
    }

    private static Hitch besideCompile(Gate.Result expected, BiConsumer<Play.Actor, Play.Actor> action) {
        return new Hitch(expected, (render, worker) -> {
            worker.waitFor(render).run(COMPILE, HITCH_MILLIS);
            action.accept(render, worker);
        });
    }

    @ParameterizedTest
    @EnumSource(Doing.class)
    void allGatesAgree(Doing doing) {
        Hitch hitch = hitchOf(doing);
        Play.Detail detail = doing == Doing.LIKELY_AWAITED_COMPILE ? Play.Detail.SWITCHES : Play.Detail.WAKE_UPS;
        Play play = playWith(hitch.action);
        // The run before does the worker's part alone.
        Play calm = playWith((render, worker) -> hitch.action.accept(
                new Play().thread("Elsewhere").sleep(Math.toIntExact(render.nanos() / MS) - 1000), worker));
        FrameReport frames = play.frames(detail, FrameOptions.DEFAULT);
        SelectedAnalysis analysis = play.analyse(detail);
        JudgedFrame frame = frames.frames().get(60);

        assertThat(analysis.whole()
                        .path()
                        .of(
                                analysis.recording()
                                        .threads()
                                        .withTid(frames.thread().tid()),
                                frame.startNanos(),
                                frame.endNanos()))
                .anyMatch(piece -> piece.doing() == doing);
        assertThat(Map.of(
                        "frames --max-late", play.gate(detail),
                        "frames --budget",
                                play.frames(
                                                detail,
                                                FrameOptions.DEFAULT.withCompiles(
                                                        CompileOptions.DEFAULT.withBudget(8 * MS)))
                                        .gate()
                                        .orElseThrow()
                                        .result(),
                        "compiles --budget", play.keeping("RenderThread").gate(detail, 8),
                        "shaders --check-warm-up",
                                WarmUpChecks.of(play.shaders(detail), Set.of())
                                        .gate()
                                        .result(),
                        "diff --fail-above",
                                calm.diffTo(play.keeping(""), detail).gate(0.5).result()))
                .allSatisfy((gate, result) -> assertThat(result)
                        .as(gate) // A compile's own length is the wall clock's, whereas a frame may have been
                        // starved without it too.
                        .isEqualTo(
                                doing == Doing.STARVED_COMPILE && gate.startsWith("compiles") ? FAIL : hitch.expected));
    }

    private static Play playWith(BiConsumer<Play.Actor, Play.Actor> action) {
        Play play = new Play();
        Play.Actor render =
                play.thread("RenderThread").calmFrames(60).beginFrame().run(WORK, 1);
        action.accept(render, play.thread("Worker"));
        render.run(WORK, 1).endFrame().sleep(14).calmFrames(60);
        return play;
    }
}
