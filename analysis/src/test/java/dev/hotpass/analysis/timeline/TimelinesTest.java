package dev.hotpass.analysis.timeline;

import static dev.hotpass.analysis.Play.COMPILE;
import static dev.hotpass.analysis.Play.MS;
import static dev.hotpass.analysis.Play.WORK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analysis.Play;
import dev.hotpass.analysis.Play.Detail;
import dev.hotpass.analysis.SelectedAnalysis;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TimelinesTest {
    private final Play play = new Play();
    private final Play.Actor render = play.thread("RenderThread");

    @Test
    void switchesAndWakeUpsGiveStatesAndWakers() {
        Play.Actor worker = play.thread("Worker").run(WORK, 30);
        render.run(WORK, 5)
                .preempt(7)
                .run(WORK, 3)
                .waitFor(worker)
                .run(WORK, 2)
                .sleep(9)
                .run(WORK, 1);

        assertThat(absences(Detail.WAKE_UPS))
                .containsExactly("RUNNABLE 7", "BLOCKED 15 by Worker", "BLOCKED 9 by a timer");
        assertThat(absences(Detail.SWITCHES)).containsExactly("RUNNABLE 7", "BLOCKED 15", "BLOCKED 9");
        assertThat(absences(Detail.SAMPLES)).containsExactly("BLOCKED 7", "BLOCKED 15", "BLOCKED 9");
    }

    @Test
    void aSilenceInACompileIsPreemptionOnlyIfTheCompileEvidentlyWentOn() {
        render.run(COMPILE, 40)
                .preempt(30)
                .run(COMPILE, 2)
                .run(WORK, 1)
                .run(COMPILE, 2)
                .sleep(14)
                .run(COMPILE, 2);

        assertThat(absences(Detail.SAMPLES)).containsExactly("RUNNABLE 30", "UNKNOWN 14");
    }

    @Test
    void napsWithNoWorkBetweenThemAreOneWaitWhoseWakerIsUnknown() {
        render.run(WORK, 2).sleep(2).sleep(2).sleep(2).run(WORK, 2).sleep(2).run(WORK, 2);

        assertThat(absences(Detail.WAKE_UPS)).containsExactly("BLOCKED 6", "BLOCKED 2 by a timer");
    }

    @Test
    void anOffCpuSampleIsAWaitUnlessTheKernelTookTheCore() {
        render.run(WORK, 2)
                .waitIn(WORK + ";futex_wait", 7)
                .run(WORK, 2)
                .waitIn(WORK + ";preempt_schedule_irq", 9)
                .run(WORK, 2);
        assertThat(absences(Detail.SAMPLES)).containsExactly("BLOCKED 7", "RUNNABLE 9");
    }

    @Test
    void aThreadThatPresentsBetweenItsNapsIsNotPolling() {
        render.run(WORK, 2).sleep(3).present().sleep(3).run(WORK, 2);
        assertThat(absences(Detail.SWITCHES)).containsExactly("BLOCKED 3", "BLOCKED 3");
    }

    private List<String> absences(Detail detail) {
        SelectedAnalysis analysis = play.analyse(detail);
        ThreadTimeline timeline = analysis.whole().timelines().of(render.idIn(analysis));
        return IntStream.range(0, timeline.size())
                .filter(at -> timeline.liesBetweenRuns(at) && timeline.state(at) != ThreadTimeline.State.RUNNING)
                .mapToObj(at -> timeline.state(at) + " " + (timeline.endNanos(at) - timeline.startNanos(at)) / MS
                        + (timeline.waker(at) >= 0
                                ? " by "
                                        + analysis.recording()
                                                .threads()
                                                .get(timeline.waker(at))
                                                .name()
                                : timeline.isSleep(at) ? " by a timer" : ""))
                .toList();
    }
}
