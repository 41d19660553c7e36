package dev.hotpass.symbolizer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.symbolizer.dwarf.SourceFrame;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Function, inline chain, file and line, against llvm-symbolizer. */
class SourceLinesTest {
    private Toolchain tools;

    @BeforeEach
    void useFolder(@TempDir Path folder) {
        tools = new Toolchain(folder);
    }

    @ParameterizedTest
    @CsvSource({
        "'clang++ -gdwarf-5 -ffunction-sections -fuse-ld=lld -Wl,--gc-sections', none",
        "clang++ -gdwarf-4, zlib-gnu",
        "g++ -gdwarf-5, zstd",
        "g++ -gdwarf-4, zlib"
    })
    void agreesOnOptimizedCpp(String compiler, String compression) throws Exception {
        tools.copySource("containers.cpp");
        tools.run(compiler + " -O2 containers.cpp -o program");
        tools.run("objcopy --compress-debug-sections=" + compression + " program compressed");

        List<String> expected = assertAgreement("program", "compressed", 10_000);

        assertThat(expected)
                .as("deep inline chains")
                .anyMatch(chain -> chain.lines().count() > 16);
    }

    @ParameterizedTest
    @CsvSource({
        "aarch64-linux-android, -gdwarf-5",
        "armv7a-linux-androideabi -mthumb, -gdwarf-4 -ffunction-sections",
        "i686-linux-gnu, -gdwarf-5 -ffunction-sections",
        "x86_64-linux-gnu, -gdwarf-5 -gdwarf64",
        "x86_64-linux-gnu, -gdwarf-2"
    })
    void agreesOnEveryTargetAndVersion(String target, String flags) throws Exception {
        tools.library("shapes.c", "lib.so", target, flags);

        assertThat(assertAgreement("lib.so", "lib.so", 300)).anyMatch(chain -> chain.startsWith("square"));
    }

    /** Returns llvm-symbolizer's answers for random addresses inside functions. */
    private List<String> assertAgreement(String forLlvm, String forUs, int count) throws Exception {
        List<long[]> functions = new ArrayList<>();
        Map<String, String> addressByName = new HashMap<>();
        for (String line : tools.run("llvm-nm -S --defined-only " + forLlvm + " | grep ' [tTW] '")
                .split("\n")) {
            String[] fields = line.split(" ");
            addressByName.put(fields[3], "function at " + fields[0]); // aliases are equally right
            functions.add(new long[] {Long.parseLong(fields[0], 16) & ~1L, Long.parseLong(fields[1], 16)});
        }
        List<Long> code = new ArrayList<>();
        for (long[] function : functions) {
            for (long offset = 0; offset < function[1]; offset++) {
                code.add(function[0] + offset);
            }
        }
        List<Long> addresses =
                new Random(1).ints(count, 0, code.size()).mapToObj(code::get).toList();
        Files.write(
                tools.folder().resolve("addresses"),
                addresses.stream().map(String::valueOf).toList());
        List<String> expected = List.of(tools.run("llvm-symbolizer --no-demangle -e " + forLlvm + " < addresses")
                .split("\n\n"));

        Binary binary = tools.open(forUs);
        List<String> differences = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            String theirs = expected.get(i)
                    .lines()
                    .map(line -> addressByName.getOrDefault(line, line.replaceFirst(":\\d+$", "")))
                    .collect(joining("\n"));
            String ours = binary.framesAt(addresses.get(i)).stream()
                    .map(frame -> addressByName.getOrDefault(frame.function(), frame.function()) + "\n" + place(frame))
                    .collect(joining("\n"));
            if (!ours.equals(theirs)) {
                differences.add("at " + Long.toHexString(addresses.get(i)) + "\n" + theirs + "\nbut got\n" + ours);
            }
        }
        System.out.println(differences.size() + " of " + count + " addresses differ from llvm-symbolizer");
        assertThat(differences.size())
                .as("%s", differences.stream().limit(3).toList())
                .isLessThanOrEqualTo(count / 1000);
        assertThat(binary.problems()).isEmpty();
        return expected;
    }

    private static String place(SourceFrame frame) {
        return (frame.file().isEmpty() ? "??" : frame.file()) + ":" + frame.line();
    }
}
