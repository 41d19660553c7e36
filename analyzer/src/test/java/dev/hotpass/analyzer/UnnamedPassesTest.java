package dev.hotpass.analyzer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.github.luben.zstd.ZstdInputStream;
import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.report.Diff;
import dev.hotpass.model.Function;
import dev.hotpass.model.text.SymbolAdvice;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Passes without symbols. The same capture with its names is the oracle. */
class UnnamedPassesTest {
    private static final Pattern LLVM_FRAME =
            Pattern.compile("(?m)^(\\s+\\w+) (.*?)(?:\\+0x\\w+)? (\\(/\\S*libLLVM\\S*\\))$");

    @TempDir
    Path folder;

    private static Passes passesOf(Path file) {
        return Captures.of(List.of(file)).build().passes();
    }

    private Passes withoutNames(Path file, boolean areHashed) throws IOException {
        try (InputStream in = new ZstdInputStream(Files.newInputStream(file))) {
            return passesOf(Scene.written(
                    folder,
                    LLVM_FRAME
                            .matcher(new String(in.readAllBytes(), UTF_8))
                            .replaceAll(frame -> "$1 "
                                    + (areHashed
                                            ? Function.HASH_PREFIX
                                                    + Integer.toHexString(
                                                            frame.group(2).hashCode()) + "!"
                                            : "[unknown]")
                                    + " $3")));
        }
    }

    /** In opt, the second row is a nested manager with all its passes. */
    @ParameterizedTest
    @CsvSource({"llc, 3", "opt, 1"})
    void theHeaviestHashedSubtreesWeighWhatTheHeaviestPassesDo(String name, int rowCount) throws IOException {
        Path file = Scene.shared("captures/llvm/" + name + ".perf-script.zst");
        Passes nameless = withoutNames(file, true);
        List<Passes.PassRow> named = passesOf(file).passes();
        for (int rank = 0; rank < rowCount; rank++) {
            long samples = named.get(rank).total().samples();
            assertThat(nameless.unnamedPasses().get(rank).amount().samples()).isCloseTo(samples, within(samples / 5));
        }
    }

    /** LLVM's two schedulers lie side by side, so by address they are one row. */
    @Test
    void subtreesByAddressWeighWhatTheirPassesDo() throws IOException {
        Path file = Scene.shared("captures/llvm/llc.perf-script.zst");
        Map<String, Long> named = passesOf(file).passes().stream()
                .collect(toMap(Passes.PassRow::name, pass -> pass.total().samples()));
        List<List<String>> heaviest = List.of(
                List.of("SelectionDAGISel"),
                List.of("MachineSchedulerLegacy", "PostMachineSchedulerLegacy"),
                List.of("LiveVariablesWrapperPass"),
                List.of("RAGreedyLegacy"));
        List<Passes.UnnamedPass> ranked = withoutNames(file, false).unnamedPasses();
        for (int rank = 0; rank < heaviest.size(); rank++) {
            long samples = heaviest.get(rank).stream()
                    .mapToLong(pass -> named.getOrDefault(pass, 0L))
                    .sum();
            assertThat(ranked.get(rank).amount().samples()).isCloseTo(samples, within(samples / 50));
        }
    }

    /** The new manager's callees lie side by side, and InstCombine's visitor is then the widest caller. */
    @Test
    void aVisitorIsNoPassManager() throws IOException {
        assertThat(withoutNames(Scene.shared("captures/llvm/opt.perf-script.zst"), false)
                        .unnamedPasses())
                .isEmpty();
    }

    /** QGPUScheduler, QGPUInstructionSelector and QGPUGlobalRegAlloc. */
    @Test
    void theNamelessTwinRanksItsCodeGenerator() {
        List<Long> named = passesOf(Scene.sample("synthetic-adreno.trace")).passes().stream()
                .filter(pass -> pass.name().startsWith("QGPU"))
                .map(pass -> pass.self().samples())
                .limit(3)
                .toList();
        assertThat(passesOf(Scene.sample("synthetic-adreno-nameless.trace"))
                        .unnamedPasses()
                        .subList(0, 3))
                .extracting(pass -> pass.amount().samples())
                .isEqualTo(named);
    }

    @Test
    void aPartlyNamedLlvmSaysThatItsRankingIsIncomplete() {
        assertThat(passesOf(Scene.shared("captures/scenes/stripped.perf-script.zst"))
                        .isRankingIncomplete())
                .isTrue();
        assertThat(passesOf(Scene.shared("captures/llvm/llc.perf-script.zst")).isRankingIncomplete())
                .isFalse();
    }

    @Test
    void diffMatchesRecoveredPassesAndNeverAddresses() {
        Captures before = Captures.of(List.of(build("1000", "2000", 100))).build();
        Diff diff = Comparison.of(before, before.withFiles(List.of(build("2000", "1000", 400))))
                .diff();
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

    @Test
    void aDriverWithoutPhasesOfItsOwnHasThoseOfItsOldLlvm() {
        String manager = "llvm::MPPassManager::runOnModule(llvm::Module&) (recovered)@libllvm-qgl.so;";
        String gvn = "{Global Value Numbering}::runOnFunction(llvm::Function&) (recovered)@libllvm-qgl.so ";
        String scheduler = "{QGPU Scheduler}::runOnMachineFunction(llvm::MachineFunction&) (recovered)@libllvm-qgl.so ";
        Passes passes = passesOf(Scene.of(
                        "t;main;" + manager + gvn + 30,
                        "t;main;" + manager + scheduler + 20,
                        "t;main;SOLinker::linkShaders@libllvm-qgl.so;" + manager + gvn + 10)
                .write(folder, false));

        assertThat(passes.phases())
                .extracting(row -> row.phase().compiler() + " " + row.phase().name() + " "
                        + row.amount().samples())
                .containsExactly("Adreno optimize 30", "Adreno code generation 20", "Adreno link 10");
    }

    @ParameterizedTest
    @CsvSource({"runOnMachineFunction, 0", "runOnFunction, 1"})
    void aManagersOwnWorkIsNoPassOnceAllKindsAreRecovered(String method, int unnamedCount) {
        String manager = "t;main;llvm::FPPassManager::runOnFunction (recovered)@libLLVM.so;";
        Path capture = Scene.of(
                        manager + "{Sinking}::" + method + " (recovered)@libLLVM.so 30",
                        manager + "libLLVM.so[+1000]@libLLVM.so 30")
                .write(folder, false);

        assertThat(passesOf(capture).unnamedPasses()).hasSize(unnamedCount);
    }

    /** A build in which the heavy code and the light code lie at the given addresses. */
    private Path build(String heavy, String light, int allocatorMillis) {
        String manager = "t;main;llvm::FPPassManager::runOnFunction;";
        return Scene.of(
                        manager + "{Greedy Register Allocator}::runOnMachineFunction (recovered)@libLLVM.so "
                                + allocatorMillis,
                        manager + "{pass at +" + heavy + "}::runOnFunction (recovered)@libLLVM.so 300",
                        manager + "{pass at +" + light + "}::runOnFunction (recovered)@libLLVM.so 30",
                        manager + "libLLVM.so[+f" + heavy + "]@libLLVM.so 300",
                        manager + "libLLVM.so[+f" + light + "]@libLLVM.so 30",
                        manager + "GVN::runOnFunction 300",
                        "t;main;physics 300")
                .write(folder, false);
    }

    @ParameterizedTest
    @CsvSource({
        "/vendor/lib64/libllvm-glnext.so, Pull /vendor/lib64/libllvm-glnext.so, pulled",
        "/vendor/lib/libllvm-glnext.so, If libllvm-qgl.so is beside, and any libllvm-qgl.so",
        "/usr/lib/libnvidia-gpucomp.so.580, Pull /usr/lib/libnvidia, pulled",
        "/usr/lib/x86_64-linux-gnu/libLLVM-15.so.1, debug package of libLLVM-15.so.1, --debuginfod",
        "/data/app/game/libgame.so, unstripped copy of libgame.so, unstripped copy"
    })
    void adviceFitsTheLibrary(String path, String sentence, String phrase) {
        assertThat(SymbolAdvice.sentences(List.of(new Library(path, "")))).contains(sentence);
        assertThat(SymbolAdvice.phrase(new Library(path, ""))).contains(phrase);
    }
}
