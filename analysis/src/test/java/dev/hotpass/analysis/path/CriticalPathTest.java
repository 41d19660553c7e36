package dev.hotpass.analysis.path;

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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CriticalPathTest {
    private final Play play = new Play();
    private final Play.Actor render = play.thread("RenderThread");

    @Test
    void aWaitIsFollowedThroughThreadsAndProcesses() {
        Play.Actor server = play.thread("Server", 200).run(WORK, 10).run(COMPILE, 50);
        Play.Actor loader = play.thread("Loader").run(WORK, 10).waitFor(server).run("clone;load;upload", 20);
        render.run(WORK, 5).waitFor(loader).run(WORK, 1);

        assertThat(path(Detail.WAKE_UPS))
                .containsExactly(
                        "RenderThread WORK 5",
                        "Loader WORK 5",
                        "Server COMPILE 50",
                        "Loader WORK 20",
                        "RenderThread WORK 1");
        assertThat(path(Detail.SWITCHES))
                .containsExactly(
                        "RenderThread WORK 5",
                        "RenderThread WAIT 25",
                        "RenderThread UNEXPLAINED_WAIT 50",
                        "RenderThread WORK 1");
    }

    @Test
    void onlyThePartOfACompileThatWasWaitedForCounts() {
        Play.Actor worker = play.thread("Worker").run(COMPILE, 40);
        render.run(WORK, 5).waitFor(worker).run(WORK, 1);
        worker.run(COMPILE, 100);

        assertThat(path(Detail.WAKE_UPS))
                .containsExactly("RenderThread WORK 5", "Worker COMPILE 35", "RenderThread WORK 1");
    }

    @Test
    void aTimerIsNoWakerThoughACompileEndsWithIt() {
        play.thread("Worker").run(COMPILE, 45);
        render.run(WORK, 5).sleep(40).run(WORK, 1);

        assertThat(path(Detail.WAKE_UPS))
                .containsExactly("RenderThread WORK 5", "RenderThread WAIT 40", "RenderThread WORK 1");
    }

    @Test
    void timingProposesAWakerUnlessPlainWorkEndedThenToo() {
        Play.Actor worker = play.thread("Worker").run(COMPILE, 65);
        render.run(WORK, 5).waitFor(worker).run(WORK, 1);

        assertThat(path(Detail.SWITCHES)).contains("Worker COMPILE 60 inferred");

        play.thread("Uploader").run(WORK, 65).sleep(5);

        assertThat(path(Detail.SWITCHES)).contains("RenderThread UNEXPLAINED_WAIT 60");
    }

    @Test
    void timingAloneMakesNoShortWaitCertain() {
        render.run(WORK, 5).waitFor(play.thread("Worker").run(COMPILE, 45)).run(WORK, 1);

        assertThat(path(Detail.SWITCHES)).contains("Worker LIKELY_AWAITED_COMPILE 40 inferred");
    }

    @Test
    void aWorkerThatIsPreemptedStillHoldsThePathWithItsCompile() {
        Play.Actor worker = play.thread("Worker").run(COMPILE, 10).preempt(30).run(COMPILE, 10);
        render.run(WORK, 5).waitFor(worker).run(WORK, 1);

        assertThat(path(Detail.WAKE_UPS)).contains("Worker COMPILE 45");
    }

    @Test
    void aChainOfTenThousandThreadsIsWalked() {
        Play.Actor last = play.thread("Worker").run(COMPILE, 20);
        for (int i = 0; i < 10_000; i++) {
            last = play.thread("Relay").waitFor(last).run(WORK, 1);
        }
        render.waitFor(last).run(WORK, 1);

        assertThat(path(Detail.WAKE_UPS)).hasSize(10_002).startsWith("Worker COMPILE 20");
    }

    @Test
    void preemptionBesideOtherWorkMayBeNoneOfTheCompiles() {
        Play.Actor worker =
                play.thread("Worker").run(COMPILE, 20).run(WORK, 2).preempt(30).run(COMPILE, 20);
        render.run(WORK, 5).waitFor(worker).run(WORK, 1);
        assertThat(path(Detail.WAKE_UPS)).contains("Worker STARVED_COMPILE 30");
    }

    @ParameterizedTest
    @CsvSource({"65, Worker COMPILE 60 inferred", "45, RenderThread UNEXPLAINED_WAIT 40"})
    void timingCrossesToAnotherProcessOnlyForALongWait(int millis, String piece) {
        render.run(WORK, 5)
                .waitFor(play.thread("Worker", 200).run(COMPILE, millis))
                .run(WORK, 1);
        assertThat(path(Detail.SWITCHES)).contains(piece);
    }

    @Test
    void timingIsNoProofWhereMostOfAWorkersCompilesAreNotWaitedFor() {
        Play.Actor worker = play.thread("Worker").run(COMPILE, 65);
        render.run(WORK, 5).waitFor(worker).run(WORK, 300);
        worker.sleep(50).run(COMPILE, 200);
        assertThat(path(Detail.SWITCHES)).contains("Worker LIKELY_AWAITED_COMPILE 60 inferred");
    }

    @ParameterizedTest
    @CsvSource({"3, STARVED", "2, WAIT"})
    void withoutSwitchRecordsManySilencesInAFrameAreABusyMachine(int silenceCount, String doing) {
        render.run(WORK, 4).present();
        IntStream.range(0, silenceCount).forEach(i -> render.run(WORK, 4).preempt(10));
        render.run(WORK, 4).present();
        assertThat(path(Detail.SAMPLES))
                .filteredOn(piece -> !piece.contains("WORK"))
                .hasSize(silenceCount)
                .containsOnly("RenderThread " + doing + " 10");
    }

    @Test
    void whatAFeederCompiledWhileThePresenterSleptIsItsBacklog() {
        Play.Actor game = play.thread("Game").run(WORK, 15).run(COMPILE, 15).run(WORK, 30);
        long fromNanos = render.run(WORK, 2).sleep(10).run(WORK, 1).nanos();
        render.sleep(20).run(WORK, 1).waitFor(game).run(WORK, 1);
        SelectedAnalysis analysis = play.analyse(Detail.WAKE_UPS);
        CriticalPath path = analysis.whole().path();
        int thread = render.idIn(analysis);
        assertThat(path.backlogNanos(thread, path.of(thread, fromNanos, render.nanos()), 1000 * MS))
                .isEqualTo(15 * MS);
    }

    private List<String> path(Detail detail) {
        SelectedAnalysis analysis = play.analyse(detail);
        return analysis.whole().path().of(render.idIn(analysis), 1000 * MS, render.nanos()).stream()
                .map(piece -> analysis.recording().threads().get(piece.thread()).name() + " " + piece.doing() + " "
                        + piece.lengthNanos() / MS + (piece.isInferred() ? " inferred" : ""))
                .toList();
    }
}
