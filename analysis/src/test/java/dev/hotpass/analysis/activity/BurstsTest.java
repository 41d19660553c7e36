package dev.hotpass.analysis.activity;

import static dev.hotpass.analysis.Play.COMPILE;
import static dev.hotpass.analysis.Play.Detail.SAMPLES;
import static dev.hotpass.analysis.Play.Detail.SWITCHES;
import static dev.hotpass.analysis.Play.MS;
import static dev.hotpass.analysis.Play.WORK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hotpass.analysis.Play;
import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.report.Info;
import dev.hotpass.analyzer.transform.CpuMode;
import dev.hotpass.analyzer.transform.Filter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a compile starts and ends. */
class BurstsTest {
    private final Play play = new Play();
    private final Play.Actor render = play.thread("RenderThread");

    @ParameterizedTest
    @ValueSource(strings = {"clone", "glLink"})
    void aShortCompileInEveryFrameIsNoLongStall(String focus) {
        for (int frame = 0; frame < 40; frame++) {
            render.run(COMPILE, 1).run(WORK, 7);
        }
        play.keeping(Filter.builder().focus(List.of(focus)));
        assertThat(play.compiles()).extracting(Compile::wallNanos).hasSize(40).containsOnly(MS);
        assertThat(play.gate(SWITCHES, 8)).isEqualTo(Gate.Result.PASS);
    }

    @Test
    void otherWorkInsideALongCompileDoesNotSplitIt() {
        render.run(COMPILE, 20).run(WORK, 7).run(COMPILE, 20).sleep(6).run(COMPILE, 20);
        assertOneCompile(SWITCHES, 73, 60);
    }

    @ParameterizedTest
    @EnumSource(names = {"SWITCHES", "SAMPLES"})
    void preemptionDoesNotSplitACompile(Play.Detail detail) {
        render.run(COMPILE + ";parse", 40).preempt(30).run(COMPILE, 30);
        render.preempt(60).run(COMPILE, 4).preempt(60).run(COMPILE, 4);
        assertThat(assertOneCompile(detail, 228, 78).starvedNanos()).isEqualTo(150 * MS);
    }

    @Test
    void slicesThatMayBeOneCompileAreNoAllClear() {
        for (int slice = 0; slice < 10; slice++) {
            render.run(COMPILE, 3).preempt(40);
        }
        assertThat(play.gate(SWITCHES, 8)).isEqualTo(Gate.Result.FAIL);
        assertThat(play.gate(SAMPLES, 8)).isEqualTo(Gate.Result.UNKNOWN);
    }

    @Test
    void aRenamedThreadIsOneThread() {
        render.rename("Thread-3").run(COMPILE, 20).rename("RenderThread").run(COMPILE, 20);
        assertOneCompile(SWITCHES, 40, 40);
        assertThat(Info.of(play.analyse(SWITCHES).recording()).threads())
                .extracting(row -> row.thread().name())
                .containsExactly("RenderThread");
        play.keeping("Render");
        assertOneCompile(SWITCHES, 40, 40);
    }

    @Test
    void cyclesAreTimedByTheCompilesOwnSamplingRate() {
        for (int i = 0; i < 340; i++) {
            render.sample(i < 300 ? WORK : COMPILE, i < 300 ? MS / 4 : MS, "cpu-cycles", 500_000);
        }
        assertOneCompile(SWITCHES, 40, 40);
    }

    @Test
    void aPeriodThatGrowsNeitherSplitsNorShortensACompile() {
        for (int i = 0; i < 310; i++) {
            long periodNanos = i < 300 ? MS / 10 : 9 * MS;
            render.sample(i < 300 ? WORK : COMPILE, periodNanos, "task-clock", periodNanos);
        }
        assertOneCompile(SWITCHES, 90, 90);
    }

    @Test
    void waitingIsNoCpuTime() {
        render.run(COMPILE, 10).waitIn(COMPILE, 80).run(COMPILE, 10);
        assertOneCompile(SWITCHES, 100, 20);
        play.keeping(Filter.builder().cpuMode(CpuMode.BOTH));
        assertThat(assertOneCompile(SWITCHES, 100, 20).waitNanos()).isEqualTo(80 * MS);
    }

    private Compile assertOneCompile(Play.Detail detail, long wallMillis, long cpuMillis) {
        List<Compile> rows = play.compiles(detail, 8).rows();
        assertThat(rows)
                .extracting(Compile::wallNanos, row -> row.cpu().weight())
                .containsExactly(tuple(wallMillis * MS, cpuMillis * MS));
        return rows.get(0);
    }
}
