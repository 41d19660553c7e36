package dev.hotpass.analysis.bench;

import static dev.hotpass.analysis.Play.Detail.SAMPLES;
import static dev.hotpass.analysis.Play.MS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hotpass.analysis.Play;
import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analyzer.report.Bench;
import dev.hotpass.analyzer.report.Diff;
import dev.hotpass.model.run.BenchTimes;
import dev.hotpass.model.run.RunFacts;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Benches with samples. Each file has a process of its own in each of two rounds. */
class BenchTotalsTest {
    private static final List<Integer> SIZES = List.of(2, 4, 8, 16);

    @Test
    void samplesSplitARoundsTimeAmongPassesAndShowHowEachGrows() {
        BenchTotals totals = new BenchTotals(
                times(size -> 20 * size + size * size, size -> 20 * size + 3 * size * size, "", Set.of()));
        totals.add(recording(1));
        totals.add(recording(3));
        Bench bench = totals.result();
        assertThat(totals.idleCommand()).isEmpty();
        assertThat(bench.passes())
                .extracting(
                        Diff.Row::name,
                        row -> row.beforeWeight() / MS,
                        row -> row.afterWeight() / MS,
                        Diff.Row::verdict)
                .containsExactly(
                        tuple("GVN", 340L, 1020L, Diff.Verdict.SLOWER), tuple("DSE", 600L, 600L, Diff.Verdict.SAME));
        assertThat(bench.growth())
                .extracting(Bench.GrowthRow::name, row -> Math.round(row.exponent() * 100))
                .contains(tuple("GVN", 200L), tuple("DSE", 100L));
        assertThat(bench.files())
                .extracting(Bench.FileRow::name, Bench.FileRow::hottest)
                .startsWith(tuple("f16", "GVN"))
                .endsWith(tuple("f2", "DSE"));
    }

    @Test
    void aCommandThatCompiledNothingIsFound() {
        BenchTotals totals = new BenchTotals(times(size -> size, size -> size, "", Set.of()));
        totals.add(recording(1));
        totals.add(Play.of("t;main;usage 20").analyse(SAMPLES));
        assertThat(totals.idleCommand()).hasValue(1);
    }

    @ParameterizedTest
    @CsvSource({"50, -1, FASTER,", "10, -1, SAME, MAY_NOT_COMPILE", "50, 1, SAME, PROCESS_LEFT"})
    void aCommandThatMayHaveDoneLessIsNotCalledFaster(
            int percent, int leavesProcess, Diff.Verdict verdict, Doubt.@Nullable Kind kind) {
        Bench bench = new BenchTotals(times(
                        size -> 100 * size,
                        size -> percent * size,
                        "no perf",
                        leavesProcess < 0 ? Set.of() : Set.of(leavesProcess)))
                .result();
        assertThat(bench.last().verdict()).isEqualTo(verdict);
        assertThat(bench.doubts())
                .extracting(Doubt::kind)
                .isEqualTo(Stream.ofNullable(kind).toList());
    }

    private static BenchTimes times(
            IntUnaryOperator beforeMillis,
            IntUnaryOperator afterMillis,
            String whyUnsampled,
            Set<Integer> leaveProcesses) {
        List<BenchTimes.Job> jobs = IntStream.range(0, 2 * SIZES.size())
                .map(job -> job % SIZES.size())
                .mapToObj(file -> new BenchTimes.Job(
                        file,
                        List.of(
                                beforeMillis.applyAsInt(SIZES.get(file)) * MS,
                                afterMillis.applyAsInt(SIZES.get(file)) * MS)))
                .toList();
        return new BenchTimes(
                List.of("old", "new"),
                SIZES.stream()
                        .map(size -> new BenchTimes.File("f" + size, size))
                        .toList(),
                jobs,
                true,
                whyUnsampled,
                leaveProcesses);
    }

    /** One pass is linear in a file's size, and one quadratic. */
    private static SelectedAnalysis recording(int factorOfQuadratic) {
        Play play = new Play();
        RunFacts.ProcessInput[] inputs = new RunFacts.ProcessInput[2 * SIZES.size()];
        for (int job = 0; job < inputs.length; job++) {
            int size = SIZES.get(job % SIZES.size());
            Play.Actor process = play.thread("llc", 1 + job);
            inputs[job] = new RunFacts.ProcessInput(1 + job, process.nanos(), size, "f" + size);
            process.run("main;DSE::runOnFunction@libLLVM.so", 20 * size)
                    .run("main;GVN::runOnFunction@libLLVM.so", factorOfQuadratic * size * size);
        }
        return play.ending(0, RunFacts.Cache.UNKNOWN, inputs).analyse(SAMPLES);
    }
}
