package dev.hotpass.symbolizer;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SymbolsTest {
    private Toolchain tools;

    @BeforeEach
    void useFolder(@TempDir Path folder) {
        tools = new Toolchain(folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x86_64-linux-gnu",
                "i686-linux-gnu",
                "aarch64-linux-android",
                "armv7a-linux-androideabi -marm",
                "armv7a-linux-androideabi -mthumb"
            })
    void namesFunctionsOnEveryTarget(String target) throws Exception {
        tools.library("shapes.c", "lib.so", target, "");
        Map<String, Long> addresses = tools.addresses("lib.so");
        Binary binary = tools.open("lib.so");

        assertThat(binary.symbolAt(addresses.get("hidden") & ~1L)).isEqualTo("hidden");
        assertThat(binary.symbolAt(addresses.get("exported") + 4))
                .as("of three aliases")
                .isEqualTo("exported");
        assertThat(binary.symbolAt(8)).isNull();
        assertThat(binary.buildId()).hasSize(40).isEqualTo(tools.buildId("lib.so"));
        assertThat(binary.problems()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"x86_64-linux-gnu,''", "x86_64-linux-gnu,-fuse-ld=bfd", "i686-linux-gnu,''", "aarch64-linux-android,''"
    })
    void namesStubsAsObjdumpDoes(String target, String flags) throws Exception {
        tools.library("shapes.c", "lib.so", target, flags);
        Binary binary = tools.open("lib.so");

        var stubs = Pattern.compile("(?m)^(\\p{XDigit}+) <(\\w+@plt)>:").matcher(tools.run("llvm-objdump -d lib.so"));
        assertThat(stubs.results().toList())
                .hasSize(2)
                .allSatisfy((MatchResult stub) -> assertThat(binary.symbolAt(Long.parseLong(stub.group(1), 16) + 4))
                        .isEqualTo(stub.group(2)));
    }

    @Test
    void namesStubsInTheSecondTableOfBranchTrackingCode() throws Exception {
        tools.library("shapes.c", "lib.so", "x86_64-linux-gnu", "-fcf-protection -fuse-ld=bfd");
        String stub = tools.run("objdump -d lib.so | grep '^0.* <imported_second@plt>:'");

        assertThat(tools.open("lib.so").symbolAt(Long.parseLong(stub.split(" ")[0], 16)))
                .isEqualTo("imported_second@plt");
    }

    @Test
    void aStrippedLibraryKeepsItsExportedNamesAndThoseOfMiniDebugInfo() throws Exception {
        tools.library("shapes.c", "lib.so", "aarch64-linux-android", "");
        Map<String, Long> addresses = tools.addresses("lib.so");
        tools.run("""
                llvm-objcopy --strip-all lib.so stripped.so
                llvm-objcopy --only-keep-debug lib.so mini && llvm-objcopy -S --keep-symbol=hidden mini && xz mini
                llvm-objcopy --add-section .gnu_debugdata=mini.xz stripped.so with-mini.so""");

        assertThat(tools.open("stripped.so").symbolAt(addresses.get("exported")))
                .isEqualTo("exported");
        assertThat(tools.open("stripped.so").symbolAt(addresses.get("hidden"))).isNull();
        assertThat(tools.open("with-mini.so").symbolAt(addresses.get("exported")))
                .isEqualTo("exported");
        assertThat(tools.open("with-mini.so").symbolAt(addresses.get("hidden"))).isEqualTo("hidden");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-fuse-ld=bfd", "-Wl,--image-base=0x400000"})
    void turnsFileOffsetsIntoAddressesEvenFromADebugFile(String flags) throws Exception {
        tools.library("shapes.c", "lib.so", "x86_64-linux-gnu", "-g " + flags);
        tools.run("objcopy --only-keep-debug lib.so lib.debug");
        String[] text = tools.run("llvm-readelf -S lib.so | sed -n 's/.* .text *PROGBITS *//p'")
                .split(" ");

        for (String file : new String[] {"lib.so", "lib.debug"}) {
            assertThat(tools.open(file).elfAddress(Long.parseLong(text[1], 16))).isEqualTo(Long.parseLong(text[0], 16));
        }
    }
}
