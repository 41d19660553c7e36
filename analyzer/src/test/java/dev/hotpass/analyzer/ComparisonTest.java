package dev.hotpass.analyzer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.report.Diff;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whether a change is told from noise. */
class ComparisonTest {
    @TempDir
    Path folder;

    private static Diff diff(Path before, Path after) {
        Captures runs = Captures.of(List.of(before)).build();
        return Comparison.of(runs, runs.withFiles(List.of(after))).diff();
    }

    @Test
    void identicalRunsNeverFailAndTheVerifierDoes() {
        Path runs = Inputs.shared("captures/llvm/repeats");
        for (int before = 1; before <= 3; before++) {
            for (int after = 1; after <= 3; after++) {
                Path base = runs.resolve("base/" + before + ".perf-script.zst");
                assertThat(diff(base, runs.resolve("base/" + after + ".perf-script.zst"))
                                .slowerByMoreThan(0.1))
                        .isEmpty();
                assertFailsOnGreedy(diff(base, runs.resolve("verify/" + after + ".perf-script.zst")));
            }
        }
        assertFailsOnGreedy(diff(runs.resolve("base"), runs.resolve("verify")));
    }

    private static void assertFailsOnGreedy(Diff diff) {
        assertThat(diff.gate(0.1).result()).isEqualTo(Gate.Result.FAIL);
        assertThat(diff.passes())
                .filteredOn(row -> row.verdict() == Diff.Verdict.SLOWER)
                .extracting(Diff.Row::name)
                .containsExactly("RAGreedyLegacy");
    }

    @Test
    void foldedRunsMayComeAfterAnyNumberOfOthers() throws IOException {
        Path runs = Files.createDirectory(folder.resolve("runs"));
        for (int run = 0; run < 40; run++) {
            Inputs.perfScript(runs, 50, "main;draw", "main;emit@libLLVM.so");
        }
        Diff diff = diff(runs, Inputs.written(folder, "t;main;draw 50\nt;main;emit 50\n"));
        assertThat(diff.compile().afterWeight()).isEqualTo(diff.compile().beforeWeight());
    }
}
