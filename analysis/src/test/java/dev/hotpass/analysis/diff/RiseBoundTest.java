package dev.hotpass.analysis.diff;

import static dev.hotpass.analysis.Play.Detail.SAMPLES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analysis.Play;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.report.Diff;
import dev.hotpass.analyzer.report.ProgramChange;
import dev.hotpass.model.run.BuildCall;
import dev.hotpass.model.sums.Tally;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The range of the noise, on simulated runs of a compiler whose machine swings by 8%. */
class RiseBoundTest {
    private static final int TRIES = 200;

    @Test
    void moreRunsOfOneBuildPassMoreOften() {
        int[] passCounts = IntStream.of(1, 2, 3, 5, 10, 20)
                .map(runs -> passCount(runs, 1, 0.15))
                .toArray();

        assertThat(passCounts).isSorted();
        assertThat(passCounts[passCounts.length - 1]).isGreaterThan(TRIES * 95 / 100);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 5, 10})
    void aRiseOfTwiceTheLimitSeldomPasses(int runs) {
        assertThat(passCount(runs, 1.1, 0.05)).isLessThanOrEqualTo(TRIES / 20);
    }

    @Test
    void timeWithoutACoreMakesNoProgramSlower() {
        assertThat(linking(20, 0).diffTo(linking(20, 80), Play.Detail.SWITCHES).programs())
                .containsExactly(new ProgramChange("lava", 20 * Play.MS, 20 * Play.MS, ProgramChange.Verdict.SAME));
    }

    @ParameterizedTest
    @CsvSource({"1000, 1000, PASS", "10, 1000, UNKNOWN", "0, 0, UNKNOWN"})
    void singleRunsPassOnlyWhereOtherWorkOnBothSidesShowsTheMachinesSpeed(
            int workBefore, int workAfter, Gate.Result result) {
        String compile = "t;main;glLinkProgram 2000";
        Diff diff = Play.of(compile, "t;main;physics " + workBefore)
                .diffTo(Play.of(compile, "t;main;physics " + workAfter), SAMPLES);
        assertThat(diff.gate(0.15).result()).isEqualTo(result);
    }

    @ParameterizedTest
    @CsvSource({"20, 38, SAME", "20, 44, SLOWER", "44, 20, FASTER", "2, 8, SAME", "0, 20, NEW", "20, 0, GONE"})
    void aProgramMustChangeByMoreThanSingleBuildsDo(int beforeMillis, int afterMillis, ProgramChange.Verdict verdict) {
        assertThat(linking(beforeMillis, 0)
                        .diffTo(linking(afterMillis, 0), Play.Detail.SWITCHES)
                        .programs())
                .filteredOn(row -> row.name().equals("lava"))
                .extracting(ProgramChange::verdict)
                .containsExactly(verdict);
    }

    private static Play linking(int millis, int starvedMillis) {
        Play play = new Play();
        Play.Actor game = play.thread("game").run(Play.WORK, 500).sleep(5);
        long fromNanos = game.nanos();
        game.run(Play.COMPILE, millis / 2)
                .preempt(starvedMillis)
                .run(Play.COMPILE, millis / 2)
                .call(BuildCall.Kind.LINK, millis > 0 ? "lava" : "ice", fromNanos);
        return play;
    }

    private static int passCount(int runsASide, double factor, double limit) {
        Random random = new Random(runsASide);
        int count = 0;
        for (int i = 0; i < TRIES; i++) {
            Runs runs = new Runs();
            for (int run = 0; run < 2 * runsASide; run++) {
                long samples =
                        Math.round(2000 * Math.exp(0.08 * random.nextGaussian()) * (run < runsASide ? 1 : factor));
                runs.add(
                        SimulatedRuns.of(new Tally<>(), new Amount(samples, samples * 1000), List.of()),
                        run < runsASide);
            }
            count += RowJudge.of(runs, 0, Optional.empty()).gate(limit).result() == Gate.Result.PASS ? 1 : 0;
        }
        return count;
    }
}
