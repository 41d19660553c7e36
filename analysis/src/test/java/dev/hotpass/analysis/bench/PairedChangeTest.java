package dev.hotpass.analysis.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.report.Bench;
import dev.hotpass.analyzer.report.Diff;
import dev.hotpass.model.run.BenchTimes;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Benches whose truth is known: both commands meet the same slow machine, and each has noise of its own. */
class PairedChangeTest {
    private static final int TRIES = 400;

    private static BenchTimes settle(Random random, int fileCount, double scatter, double truth, OptionalDouble limit) {
        List<BenchTimes.File> files = IntStream.range(0, fileCount)
                .mapToObj(file -> new BenchTimes.File("f" + file, 100))
                .toList();
        List<BenchTimes.Job> jobs = new ArrayList<>();
        BenchTimes times = new BenchTimes(List.of("a", "b"), files, jobs, true, "none", Set.of());
        while (times.rounds() < 60 && (jobs.isEmpty() || !Settling.isSettled(times, limit))) {
            for (int file = 0; file < fileCount; file++) {
                double nanos = 3e7 * (1 + file % 5) * (1 + random.nextDouble());
                jobs.add(new BenchTimes.Job(
                        file,
                        List.of(Math.round(nanos), Math.round(nanos * (1 + truth + scatter * random.nextGaussian())))));
            }
        }
        return times;
    }

    @ParameterizedTest
    @CsvSource({"1, 0.005, 0", "1, 0.01, 0.02", "20, 0.03, 0", "20, 0.03, 0.01"})
    void stoppingWhenSettledKeepsTheStatedErrorHonest(int fileCount, double scatter, double truth) {
        Random random = new Random(1);
        long heldCount = Stream.generate(
                        () -> PairedChange.of(settle(random, fileCount, scatter, truth, OptionalDouble.empty()), 0, 1))
                .limit(TRIES)
                .filter(change -> Math.abs(change.change() - truth) <= change.error())
                .count();
        assertThat(heldCount).isBetween(TRIES * 92L / 100, TRIES * 99L / 100);
    }

    @ParameterizedTest
    @CsvSource({"0, PASS, SAME", "0.01, PASS, SLOWER", "0.04, FAIL, SLOWER", "-0.04, PASS, FASTER"})
    void theGateAndTheVerdictAreRight(double truth, Gate.Result gate, Diff.Verdict verdict) {
        Random random = new Random(2);
        List<Bench> benches = Stream.generate(
                        () -> new BenchTotals(settle(random, 1, 0.006, truth, OptionalDouble.of(0.02))).result())
                .limit(100)
                .toList();
        assertThat(benches).allMatch(bench -> bench.gate(0.02).result() == gate);
        assertThat(benches)
                .filteredOn(bench -> bench.commands().get(1).verdict() == verdict)
                .hasSizeGreaterThan(90);
    }

    @Test
    void oneSlowFileOfAHundredIsBlamedAndFewOthersEver() {
        Random random = new Random(3);
        int falseCount = 0;
        for (int attempt = 0; attempt < 40; attempt++) {
            BenchTimes times = settle(random, 100, 0.03, 0, OptionalDouble.empty());
            times.jobs()
                    .replaceAll(job -> job.file() != 42
                            ? job
                            : new BenchTimes.Job(
                                    42,
                                    List.of(
                                            job.cpuNanos().get(0),
                                            job.cpuNanos().get(1) * 13 / 10)));
            List<String> blamed = new BenchTotals(times)
                    .result().files().stream()
                            .filter(file -> file.verdict() != Diff.Verdict.SAME)
                            .map(Bench.FileRow::name)
                            .toList();
            assertThat(blamed).startsWith("f42");
            falseCount += blamed.size() - 1;
        }
        assertThat(falseCount).isLessThanOrEqualTo(4);
    }

    @Test
    void theStepAmongManyCommandsIsFound() {
        Random random = new Random(4);
        List<BenchTimes.Job> jobs = Stream.generate(() -> new BenchTimes.Job(
                        0,
                        IntStream.range(0, 20)
                                .mapToObj(command -> Math.round(
                                        1e9 * (command < 13 ? 1 : 1.02) * (1 + 0.004 * random.nextGaussian())))
                                .toList()))
                .limit(10)
                .toList();
        Bench bench = new BenchTotals(new BenchTimes(
                        IntStream.range(0, 20)
                                .mapToObj(commit -> "llc-" + commit + " x")
                                .toList(),
                        List.of(),
                        jobs,
                        true,
                        "none",
                        Set.of()))
                .result();
        assertThat(bench.step().orElseThrow().after()).isEqualTo(13);
        assertThat(bench.commands().get(13).label()).isEqualTo("llc-13");
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 1.5, 2})
    void growthIsThePowerOfSizeAndAFileThatBreaksItIsNamed(double power) {
        List<Growth.Point> points = new ArrayList<>(LongStream.rangeClosed(1, 30)
                .mapToObj(size -> new Growth.Point(size * 100, 20 * Math.pow((double) size, power)))
                .toList());
        assertThat(Growth.of("", points).orElseThrow().exponent()).isCloseTo(power, within(0.001));
        assertThat(Growth.excessesOf(points)).containsOnly(0.0);
        points.add(new Growth.Point(1050, points.get(9).count() * 8));
        assertThat(Growth.excessesOf(points)[30]).isBetween(5.0, 9.0);
        assertThat(Growth.of("", points.subList(20, 30))).isEmpty();
    }
}
