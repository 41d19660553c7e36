package dev.hotpass.analysis.diff;

import static dev.hotpass.analysis.Play.Detail.SAMPLES;
import static dev.hotpass.analysis.Play.MS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hotpass.analysis.Play;
import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.report.Diff;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

    @ParameterizedTest
    @CsvSource({
        "RAGreedy, RAGreedyLegacy",
        "InstCombiner, InstCombinePass",
        "MachineLoopInfo, MachineLoopInfoWrapperPass"
    })
    void aRenamedPassIsOneRowUnderItsNewName(String before, String after) {
        assertThat(passRows(running(before + " 500"), running(after + " 500")))
                .containsExactly(after + " 500 500 same");
        assertThat(passRows(running(before + " 500"), running(after + " 1000")))
                .containsExactly(after + " 500 1000 slower");
    }

    @Test
    void passesOfOneFamilyStayApartWhereBothSidesHaveThem() {
        assertThat(passRows(running("GVN 500", "GVNPass 200"), running("GVN 200", "GVNPass 500")))
                .containsExactly("GVNPass 200 500 slower", "GVN 500 200 faster");
    }

    @Test
    void aRowThatMayHaveBeenThereWithoutANameIsInconclusive() {
        Play stripped = running("{pass at +1000} 300");
        Play named = running("Sinking 300");
        assertThat(passRows(stripped, named))
                .containsOnly("Sinking 0 300 inconclusive", "passes without a name 300 0 inconclusive");
        assertThat(passRows(named, stripped))
                .containsOnly("Sinking 300 0 inconclusive", "passes without a name 0 300 inconclusive");
        for (Diff diff : List.of(stripped.diffTo(named, SAMPLES), named.diffTo(stripped, SAMPLES))) {
            assertThat(diff.gate(0.5).result()).isEqualTo(Gate.Result.UNKNOWN);
        }
        assertThat(stripped.diffTo(named, SAMPLES).unlike())
                .extracting(Doubt::kind, Doubt::subject)
                .containsExactly(tuple(Doubt.Kind.FEWER_NAMES, "before"));
        assertThat(named.diffTo(stripped, SAMPLES).unlike())
                .extracting(Doubt::kind, Doubt::subject)
                .containsExactly(tuple(Doubt.Kind.FEWER_NAMES, "after"));
    }

    @Test
    void aNewPassIsSlowerWhereNamelessTimeCannotAccountForIt() {
        Play before = running("{pass at +1000} 300");
        assertThat(passRows(before, running("{pass at +1000} 300", "Sinking 300")))
                .contains("Sinking 0 300 slower");
        assertThat(passRows(before, running("{pass at +1000} 200", "Sinking 600")))
                .contains("Sinking 0 600 slower");
    }

    @Test
    void whereMostNamesAreOnOneSideNoRowIsTrusted() {
        assertThat(passRows(running("{pass at +1000} 5000", "Sinking 100"), running("Sinking 5100")))
                .contains("Sinking 100 5100 inconclusive");
    }

    @Test
    void aPhaseThatLosesItsNameMakesNoOtherSlower() {
        Function<String, Play> calling = frame -> Play.of(
                "t;main;glLinkProgram;GVN::runOnFunction 1000",
                "t;main;glLinkProgram;" + frame + "@libllvm-qgl.so 300",
                "t;main;physics 1000");
        Diff diff = calling.apply("SOLinker::backendCodeGen").diffTo(calling.apply("10"), SAMPLES);
        assertThat(diff.gate(0.5).result()).isEqualTo(Gate.Result.UNKNOWN);
        assertThat(diff.functions()).allMatch(row -> row.verdict() == Diff.Verdict.SAME);
    }

    @Test
    void whatGrewByMoreThanLostNamesExplainIsStillSlower() {
        Play before = running("{pass at +1000} 300", "Sinking 100", "GVN 50");
        assertThat(passRows(before, running("{pass at +1000} 800", "GVN 150")))
                .containsOnly(
                        "passes without a name 300 800 slower", "GVN 50 150 slower", "Sinking 100 0 inconclusive");
    }

    /** Each is a pass and its samples. Beside them run a steady pass and the game. */
    private static Play running(String... passes) {
        Stream<String> compiling = Stream.concat(Stream.of("Steady 1000"), Stream.of(passes))
                .map(pass -> "t;main;glLinkProgram;" + pass.replaceFirst(" (\\d+)$", "::runOnFunction $1"));
        return Play.of(
                Stream.concat(compiling, Stream.of("t;main;physics 1000")).toArray(String[]::new));
    }

    private static List<String> passRows(Play before, Play after) {
        return before.diffTo(after, SAMPLES).passes().stream()
                .filter(row -> !row.name().equals("Steady"))
                .map(row ->
                        row.name() + " " + row.beforeWeight() / MS + " " + row.afterWeight() / MS + " " + row.label())
                .toList();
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
