package dev.hotpass.analysis.passes;

import static dev.hotpass.analysis.Play.Detail.SAMPLES;
import static dev.hotpass.analysis.Play.MS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hotpass.analysis.Play;
import dev.hotpass.analyzer.compile.Passes;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PassTotalsTest {
    @Test
    void severalCapturesGiveEachPassItsSpread() {
        PassTotals totals = new PassTotals();
        for (int samples = 0; samples < 20; samples++) {
            totals.add(Play.of("t;main;draw 1", "t;main;glLinkProgram;GVN::runOnFunction " + samples)
                    .analyse(SAMPLES));
        }
        Passes.PassRow pass = totals.result(0).passes().get(0);
        assertThat(List.of(pass.self().weight(), pass.medianWeight(), pass.p95Weight()))
                .containsExactly(190_000_000L, 9_500_000L, 18_000_000L);
    }

    /** The variance of a sum is the sum of the variances: 1.96 × √(400 × 0.25² + 100 × 4²) ms. */
    @Test
    void anErrorAllowsForUnequalPeriods() {
        Play play = new Play();
        Play.Actor thread = play.thread("t");
        for (int i = 0; i < 500; i++) {
            thread.sample("main;glLinkProgram", 4 * MS, "cpu-clock", i < 400 ? MS / 4 : 4 * MS);
        }
        assertThat(play.passes().compile().weightError()).isEqualTo(Math.round(1.96e6 * Math.sqrt(1625)));
    }

    @ParameterizedTest
    @CsvSource({"runOnMachineFunction, 0", "runOnFunction, 1"})
    void aManagersOwnWorkIsNoPassOnceAllKindsAreRecovered(String method, int unnamedCount) {
        String manager = "t;main;llvm::FPPassManager::runOnFunction (recovered)@libLLVM.so;";
        Play play = Play.of(
                manager + "{Sinking}::" + method + " (recovered)@libLLVM.so 30",
                manager + "libLLVM.so[+1000]@libLLVM.so 30");

        assertThat(play.passes().unnamedPasses()).hasSize(unnamedCount);
    }

    @Test
    void aPassThatOnlyRanOthersHasATotalAndRecursionCountsOnce() {
        String inliner = "t;main;glLinkProgram;Inliner::runOnFunction;GVN::runOnFunction";
        assertThat(Play.of(inliner + " 7", inliner + ";Inliner::runOnFunction;DSE::runOnFunction 3")
                        .passes()
                        .passes())
                .extracting(
                        Passes.PassRow::name,
                        row -> row.self().samples(),
                        row -> row.total().samples())
                .containsExactly(tuple("GVN", 7L, 10L), tuple("DSE", 3L, 3L), tuple("Inliner", 0L, 10L));
    }

    /** Its callees lie a megabyte apart, or side by side as a visitor's do. Each is sampled at two addresses. */
    @ParameterizedTest
    @CsvSource({"8, 1048576, 8", "7, 1048576, 0", "8, 8192, 0"})
    void aPlaceInAStrippedLlvmThatCallsManyFarApartIsAPassManager(int calleeCount, int stepBytes, int passCount) {
        Play play = new Play();
        Play.Actor thread = play.thread("t");
        for (int callee = 1; callee <= calleeCount; callee++) {
            for (int offset : new int[] {0, 64}) {
                thread.run(
                        "main;10@libLLVM.so;0" + Integer.toHexString(callee * stepBytes + offset)
                                + "@libLLVM.so;20@libLLVM.so",
                        callee);
            }
        }
        assertThat(play.passes().unnamedPasses())
                .extracting(pass -> (int) pass.amount().samples())
                .isEqualTo(IntStream.range(0, passCount)
                        .mapToObj(rank -> 2 * (passCount - rank))
                        .toList());
    }

    @Test
    void theEventIsThatOfTheFirstCaptureWithSamples() {
        Play counted = new Play();
        counted.thread("t").sample("main;glLinkProgram", MS, "cycles", 500);
        PassTotals totals = new PassTotals();
        Stream.of(new Play(), counted, new Play()).forEach(play -> totals.add(play.analyse(SAMPLES)));
        assertThat(totals.result(0).event().name()).isEqualTo("cycles");
    }
}
