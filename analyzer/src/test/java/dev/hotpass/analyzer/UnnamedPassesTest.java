package dev.hotpass.analyzer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.github.luben.zstd.ZstdInputStream;
import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.model.Function;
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
            return passesOf(Inputs.written(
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
        Path file = Inputs.shared("captures/llvm/" + name + ".perf-script.zst");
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
        Path file = Inputs.shared("captures/llvm/llc.perf-script.zst");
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
        assertThat(withoutNames(Inputs.shared("captures/llvm/opt.perf-script.zst"), false)
                        .unnamedPasses())
                .isEmpty();
    }

    /** QGPUScheduler, QGPUInstructionSelector and QGPUGlobalRegAlloc. */
    @Test
    void theNamelessTwinRanksItsCodeGenerator() {
        List<Long> named = passesOf(Inputs.sample("synthetic-adreno.trace")).passes().stream()
                .filter(pass -> pass.name().startsWith("QGPU"))
                .map(pass -> pass.self().samples())
                .limit(3)
                .toList();
        assertThat(passesOf(Inputs.sample("synthetic-adreno-nameless.trace"))
                        .unnamedPasses()
                        .subList(0, 3))
                .extracting(pass -> pass.amount().samples())
                .isEqualTo(named);
    }

    @Test
    void aPartlyNamedLlvmSaysThatItsRankingIsIncomplete() {
        assertThat(passesOf(Inputs.shared("captures/scenes/stripped.perf-script.zst"))
                        .isRankingIncomplete())
                .isTrue();
        assertThat(passesOf(Inputs.shared("captures/llvm/llc.perf-script.zst")).isRankingIncomplete())
                .isFalse();
    }
}
