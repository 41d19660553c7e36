package dev.hotpass.analysis.diff;

import static dev.hotpass.analysis.Play.Detail.SAMPLES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analysis.Play;
import dev.hotpass.analyzer.report.Diff;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which rows of two builds are the same row. */
class RowNamesTest {
    @Test
    void diffMatchesRecoveredPassesAndNeverAddresses() {
        Diff diff = build("1000", "2000", 100).diffTo(build("2000", "1000", 400), SAMPLES);
        assertThat(diff.passes())
                .filteredOn(row -> row.verdict() != Diff.Verdict.SAME)
                .extracting(Diff.Row::name)
                .containsExactly("Greedy Register Allocator");
        assertThat(diff.recoveredPasses()).contains("Greedy Register Allocator").doesNotContain("GVN");
        for (List<Diff.Row> rows : List.of(diff.passes(), diff.functions(), diff.functionTotals())) {
            assertThat(rows)
                    .noneMatch(row -> row.name().contains("1000") || row.name().contains("2000"));
        }
    }

    /** A build in which the heavy code and the light code lie at the given addresses. */
    private static Play build(String heavy, String light, int allocatorMillis) {
        String manager = "t;main;llvm::FPPassManager::runOnFunction;";
        return Play.of(
                manager + "{Greedy Register Allocator}::runOnMachineFunction (recovered)@libLLVM.so " + allocatorMillis,
                manager + "{pass at +" + heavy + "}::runOnFunction (recovered)@libLLVM.so 300",
                manager + "{pass at +" + light + "}::runOnFunction (recovered)@libLLVM.so 30",
                manager + "libLLVM.so[+f" + heavy + "]@libLLVM.so 300",
                manager + "libLLVM.so[+f" + light + "]@libLLVM.so 30",
                manager + "GVN::runOnFunction 300",
                "t;main;physics 300");
    }
}
