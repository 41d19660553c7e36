package dev.hotpass.analysis.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analysis.Play;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.compile.Quality;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.report.ProgramChange;
import dev.hotpass.model.run.BuildCall;
import dev.hotpass.model.run.RunFacts;
import dev.hotpass.model.sums.Tally;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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
        Runs runs = new Runs();
        for (int starvedMillis : new int[] {0, 80}) {
            Play play = new Play();
            Play.Actor game = play.thread("game").run(Play.WORK, 5).sleep(5);
            long fromNanos = game.nanos();
            game.run(Play.COMPILE, 10)
                    .preempt(starvedMillis)
                    .run(Play.COMPILE, 10)
                    .call(BuildCall.Kind.LINK, "lava", fromNanos);
            runs.add(RunSummary.of(play.analyse(Play.Detail.SWITCHES)), starvedMillis == 0);
        }

        assertThat(RowJudge.of(runs, 0, Optional.empty()).programs())
                .containsExactly(new ProgramChange("lava", 20 * Play.MS, 20 * Play.MS, ProgramChange.Verdict.SAME));
    }

    private static int passCount(int runsASide, double factor, double limit) {
        Random random = new Random(runsASide);
        int count = 0;
        for (int i = 0; i < TRIES; i++) {
            Runs runs = new Runs();
            for (int run = 0; run < 2 * runsASide; run++) {
                long samples =
                        Math.round(2000 * Math.exp(0.08 * random.nextGaussian()) * (run < runsASide ? 1 : factor));
                Amount all = new Amount(samples, samples * 1000);
                Tally<String> phases = new Tally<>();
                phases.add("LLVM other", all);
                RunSummary.Whole whole = new RunSummary.Whole(
                        Event.named("cpu-clock"),
                        all,
                        all,
                        Amount.ZERO,
                        all,
                        Amount.ZERO,
                        Amount.ZERO,
                        Amount.ZERO,
                        false,
                        RunFacts.Cache.UNKNOWN,
                        0,
                        0,
                        0.001,
                        Quality.NONE,
                        false,
                        Map.of());
                runs.add(
                        new RunSummary(whole, phases, phases, new Tally<>(), Set.of(), Map.of(), List.of()),
                        run < runsASide);
            }
            count += RowJudge.of(runs, 0, Optional.empty()).gate(limit).result() == Gate.Result.PASS ? 1 : 0;
        }
        return count;
    }
}
