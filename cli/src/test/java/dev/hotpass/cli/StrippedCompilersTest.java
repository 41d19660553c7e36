package dev.hotpass.cli;

import static dev.hotpass.cli.Run.json;
import static dev.hotpass.cli.Run.shared;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The passes of other compilers than a released LLVM. */
class StrippedCompilersTest {
    @TempDir
    Path folder;

    @Test
    void theModelsOfLlvm24NameTheirPasses() {
        assertThat(selfSamplesByPass(json("passes", shared("faults/libraries/llvm24-runimpl.txt.zst"))))
                .containsOnly(
                        entry("InstCombinePass", 100), entry("DominatorTreeAnalysis", 100), entry("VerifierPass", 100));
    }

    /** The other recording is of the same work, by a later version that has its symbols. */
    @Test
    void spirvOptsPassesComeFromItsTypeNames() throws Exception {
        Path binary = Files.copy(Tool.named("spirv-opt").path(), folder.resolve("spirv-opt"));
        assumeTrue(
                Tool.named("llvm-readelf")
                        .run(folder, "-n", binary)
                        .contains("9d469e5108e20a80fc33084e00f879feab450cb5"),
                "the recording is of Debian 12's spirv-opt for amd64");
        Map<String, Integer> named =
                selfSamplesByPass(json("passes", shared("faults/compile-time/spirv-opt-named"), "--limit", 0));

        JsonNode report =
                json("passes", shared("faults/compile-time/spirv-opt-stripped"), "--symfs", folder, "--limit", 0);

        Map<String, Integer> recovered = selfSamplesByPass(report);
        assertThat(recovered.keySet()).isEqualTo(named.keySet());
        assertThat(recovered.keySet().stream().limit(2))
                .containsExactlyInAnyOrderElementsOf(
                        named.keySet().stream().limit(2).toList());
        assertThat(report.get("passes")).allMatch(pass -> pass.get("recovered").asBoolean());
    }

    /** The library is Qualcomm's, and cannot be fetched. Its names here were read from its tables with a disassembler. */
    @Test
    void theNexus5sPassesHaveTheirNames() {
        String libraries = System.getenv().getOrDefault("HOTPASS_NEXUS_5_LIBS", "");
        assumeTrue(!libraries.isEmpty(), "HOTPASS_NEXUS_5_LIBS names no folder with the Nexus 5's libsc-a3xx.so");

        assertThat(selfSamplesByPass(
                        json("passes", shared("faults/compile-time/nexus-5.txt.zst"), "--symfs", libraries)))
                .containsOnly(
                        entry("QGPU List Scheduler", 300),
                        entry("QGPU DAG->DAG Pattern Instruction Selection", 250),
                        entry("QGPU  Register Allocator", 150),
                        entry("Global Value Numbering", 100),
                        entry("Live Interval Analysis", 80),
                        entry("Combine redundant instructions", 60),
                        entry("Combiner for QGPU", 40),
                        entry("Simple Dead Code Elimination for QGPU", 20));
    }

    private static Map<String, Integer> selfSamplesByPass(JsonNode report) {
        Map<String, Integer> samples = new LinkedHashMap<>();
        report.get("passes")
                .forEach(pass -> samples.put(
                        pass.get("name").asText(), pass.get("self_samples").asInt()));
        return samples;
    }
}
