package dev.hotpass.analysis.diff;

import static dev.hotpass.analysis.Play.Detail.SWITCHES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analysis.Play;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.report.Diff;
import dev.hotpass.model.sums.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whether a change is told from noise. */
class RowJudgeTest {
    @Test
    void movingACompileToAWorkerAndWaitingForItIsNoFix() {
        Play before = new Play();
        before.thread("RenderThread")
                .calmFrames(100)
                .run("clone;glLinkProgram", 200)
                .calmFrames(5);
        for (boolean waits : new boolean[] {true, false}) {
            Play after = new Play();
            Play.Actor render = after.thread("RenderThread").calmFrames(100);
            Play.Actor worker = after.thread("Worker").waitFor(render).run("clone;glLinkProgram", 200);
            (waits ? render.waitFor(worker) : render).calmFrames(5);
            assertThat(before.diffTo(after, SWITCHES).felt().verdict())
                    .isEqualTo(waits ? Diff.Verdict.SAME : Diff.Verdict.FASTER);
        }
    }

    /** 200 passes of very different sizes; the machine's speed swings by 20% and each pass's by 3%. */
    @ParameterizedTest
    @CsvSource({"1, 2000", "1, 50000", "3, 2000", "3, 50000"})
    void falseAlarmsStayUnderFivePercent(int runsASide, int samplesARun) {
        Random random = new Random(runsASide * 31L + samplesARun);
        int comparisons = 400;
        int alarms = 0;
        int found = 0;
        for (int i = 0; i < comparisons; i++) {
            List<RunSummary> before = simulate(random, runsASide, samplesARun, 1);
            Diff same = SimulatedRuns.diffOf(before, simulate(random, runsASide, samplesARun, 1));
            alarms += Stream.of(same.passes(), same.functions(), same.phases(), List.of(same.total(), same.compile()))
                            .flatMap(List::stream)
                            .anyMatch(row -> row.verdict() != Diff.Verdict.SAME)
                    ? 1
                    : 0;
            found +=
                    SimulatedRuns.diffOf(before, simulate(random, runsASide, samplesARun, 2))
                                    .slowerByMoreThan(0.1)
                                    .stream()
                                    .anyMatch(row -> row.name().equals("pass2"))
                            ? 1
                            : 0;
        }
        System.out.println(runsASide + " runs of " + samplesARun + ": " + alarms + " false alarms, " + found
                + " doublings found, of " + comparisons);
        assertThat(alarms).isLessThanOrEqualTo(comparisons / 20);
        assertThat(found).isGreaterThan(comparisons * 9 / 10);
    }

    private static List<RunSummary> simulate(Random random, int runs, int samples, double factorOfSecondPass) {
        List<RunSummary> summaries = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            Tally<String> passes = new Tally<>();
            List<RunSummary.FunctionRow> functions = new ArrayList<>();
            double speed = Math.exp(0.2 * random.nextGaussian());
            for (int pass = 1; pass <= 200; pass++) {
                double mean = samples
                        / 5.88
                        / pass
                        * speed
                        * Math.exp(0.03 * random.nextGaussian())
                        * (pass == 2 ? factorOfSecondPass : 1);
                long count = poisson(random, mean);
                passes.add("pass" + pass, new Amount(count, count * 1000));
                functions.add(new RunSummary.FunctionRow("pass" + pass, true, count * 1000, 0, 0));
            }
            summaries.add(SimulatedRuns.of(passes, Amount.ZERO, functions));
        }
        return summaries;
    }

    private static long poisson(Random random, double mean) {
        if (mean > 100) {
            return Math.round(mean + Math.sqrt(mean) * random.nextGaussian());
        }
        long count = 0;
        for (double time = random.nextExponential(); time < mean; time += random.nextExponential()) {
            count++;
        }
        return count;
    }
}
