package dev.hotpass.analysis.frames;

import static dev.hotpass.analysis.Play.COMPILE;
import static dev.hotpass.analysis.Play.MS;
import static dev.hotpass.analysis.Play.WORK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analysis.Play;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.model.SampledThread;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PathStepsTest {
    private final Play play = new Play();
    private final Play.Actor render = play.thread("RenderThread");

    @Test
    void workBeforeAndAfterAWaitIsTwoStepsAndEachKnowsWhoWaitedForIt() {
        Play.Actor builder = play.thread("Builder").run(WORK, 10).run(COMPILE, 50);
        Play.Actor loader = play.thread("Loader").run(WORK, 10).waitFor(builder).run(WORK, 20);
        render.beginFrame().run(WORK, 5).waitFor(loader).endFrame();

        assertThat(steps())
                .containsExactly(
                        "RenderThread other-work 5 in 5",
                        "RenderThread > Loader other-work 5 in 5",
                        "RenderThread > Loader > Builder compile 50 in 50",
                        "RenderThread > Loader other-work 20 in 20");
    }

    @Test
    void neitherPreemptionNorABriefInterruptionEndsAStep() {
        render.beginFrame()
                .run(WORK, 10)
                .preempt(40)
                .run(WORK, 10)
                .sleep(3)
                .run(WORK, 30)
                .preempt(10)
                .run(WORK, 1)
                .endFrame();

        assertThat(steps())
                .containsExactly(
                        "RenderThread other-work 51 in 104",
                        "RenderThread starved 50 in 93",
                        "RenderThread other-wait 3 in 3");
    }

    /** Without the moments that it takes to wake a thread. */
    private List<String> steps() {
        return play
                .keeping("RenderThread")
                .frames(Play.Detail.WAKE_UPS, FrameOptions.DEFAULT.withFrameRate(60))
                .frames()
                .get(0)
                .path()
                .stream()
                .filter(step -> step.nanos() >= MS)
                .map(step -> Stream.concat(step.waiters().stream(), Stream.of(step.thread()))
                                .map(SampledThread::name)
                                .collect(Collectors.joining(" > "))
                        + " " + step.cause().label() + " " + Math.round((double) step.nanos() / MS) + " in "
                        + Math.round((double) (step.endNanos() - step.startNanos()) / MS))
                .toList();
    }
}
