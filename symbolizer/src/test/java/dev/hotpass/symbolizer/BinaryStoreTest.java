package dev.hotpass.symbolizer;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BinaryStoreTest {
    private static final String ARM64 = "aarch64-linux-android";
    private static final String ON_DEVICE = "/data/app/demo/lib/arm64/libshapes.so";

    private Toolchain tools;
    private String buildId;
    private long hidden;

    @BeforeEach
    void build(@TempDir Path folder) throws Exception {
        tools = new Toolchain(folder);
        tools.library("shapes.c", "full.so", ARM64, "-g");
        tools.run("llvm-objcopy --strip-all full.so stripped.so; llvm-objcopy --only-keep-debug full.so full.debug");
        buildId = tools.buildId("full.so");
        hidden = tools.addresses("full.so").get("hidden");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "symbols/data/app/demo/lib/arm64/libshapes.so",
                "symbols/any/folder/renamed.so",
                "cache/.build-id/ID/elf",
                "system-debug/.build-id/ID.debug"
            })
    void findsABinaryByBuildId(String place) throws Exception {
        put("full.so", place.replace("ID", buildId.substring(0, 2) + "/" + buildId.substring(2)));

        Binary binary = tools.store("symbols").find(ON_DEVICE, buildId, false).binary();

        assertThat(binary.symbolAt(hidden)).isEqualTo("hidden");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void takesTheUnstrippedCopyOfTheRightAbiFromAGradleBuild(boolean hasBuildId) throws Exception {
        put("stripped.so", "build/intermediates/a_stripped/out/lib/arm64-v8a/libshapes.so");
        put("full.so", "build/intermediates/cxx/obj/arm64-v8a/libshapes.so");
        tools.library("shapes.c", "build/intermediates/cxx/obj/a-x86_64/libshapes.so", "x86_64-linux-android", "-g");

        Binary binary = tools.store("build")
                .find(ON_DEVICE, hasBuildId ? buildId : "", false)
                .binary();

        assertThat(binary.symbolAt(hidden)).isEqualTo("hidden");
        assertThat(binary.hasSourceLines()).isTrue();
    }

    @Test
    void refusesAnotherBuildAndSaysSo() throws Exception {
        tools.library("shapes.c", "symbols" + ON_DEVICE, ARM64, "-O0");

        BinaryStore.Lookup lookup = tools.store("symbols").find(ON_DEVICE, buildId, true);

        assertThat(lookup.binary()).isNull();
        assertThat(lookup.problems())
                .singleElement()
                .asString()
                .contains(buildId, tools.buildId("symbols" + ON_DEVICE));
    }

    @Test
    void doesNotGuessBetweenTwoBuildsWithoutABuildId() throws Exception {
        put("full.so", "build/release/libshapes.so");
        tools.library("shapes.c", "build/debug/libshapes.so", ARM64, "-O0");

        BinaryStore.Lookup lookup = tools.store("build").find(ON_DEVICE, "", false);

        assertThat(lookup.binary()).isNull();
        assertThat(lookup.problems()).singleElement().asString().contains("debug", "release");
    }

    @Test
    void matchesAShortBuildIdThatTheRecorderPadded() throws Exception {
        tools.library("shapes.c", "symbols/lib.so", ARM64, "-Wl,--build-id=0x1234abcd");

        assertThat(tools.store("symbols")
                        .find(ON_DEVICE, "1234abcd" + "0".repeat(32), false)
                        .binary())
                .isNotNull();
    }

    @Test
    void readsALibraryInsideAnApk() throws Exception {
        Path apk = Files.createDirectories(tools.folder().resolve("outputs")).resolve("app-debug.apk");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(apk))) {
            zip.putNextEntry(new ZipEntry("lib/arm64-v8a/libshapes.so"));
            Files.copy(tools.folder().resolve("full.so"), zip);
        }
        String recorded = "/data/app/demo/base.apk!/lib/arm64-v8a/libshapes.so";

        assertThat(tools.store("outputs")
                        .find(recorded, buildId, false)
                        .binary()
                        .symbolAt(hidden))
                .isEqualTo("hidden");
        assertThat(tools.store("outputs").find(recorded, "", false).binary().symbolAt(hidden))
                .isEqualTo("hidden");
        assertThat(tools.open("outputs/app-debug.apk!/lib/arm64-v8a/libshapes.so")
                        .buildId())
                .isEqualTo(buildId);
    }

    @Test
    void followsADebugLinkOnlyWhileItsChecksumHolds() throws Exception {
        tools.library("shapes.c", "plain.so", ARM64, "-g -Wl,--build-id=none");
        long address = tools.addresses("plain.so").get("hidden");
        tools.run("""
                mkdir .debug && llvm-objcopy --only-keep-debug plain.so .debug/plain.debug
                llvm-objcopy --strip-all --add-gnu-debuglink=.debug/plain.debug plain.so""");
        assertThat(tools.open("plain.so").symbolAt(address)).isEqualTo("hidden");

        tools.run("echo changed >> .debug/plain.debug");
        Binary binary = tools.open("plain.so");
        assertThat(binary.symbolAt(address)).isNull();
        assertThat(binary.problems()).singleElement().asString().contains("plain.debug", "another build");
    }

    @Test
    void joinsAStrippedBinaryWithTheSystemsDebugFile() throws Exception {
        put("full.debug", "system-debug/.build-id/" + buildId.substring(0, 2) + "/" + buildId.substring(2) + ".debug");

        assertThat(tools.open("stripped.so").framesAt(hidden)).last().satisfies(frame -> {
            assertThat(frame.function()).isEqualTo("hidden");
            assertThat(frame.file()).endsWith("shapes.c");
        });
    }

    @Test
    void takesThisMachinesFileWithoutABuildIdOnlyWhenAllowed() {
        String path = tools.folder().resolve("full.so").toString();

        assertThat(tools.store().find(path, "", true).binary()).isNotNull();
        assertThat(tools.store().find(path, "", false).binary()).isNull();
    }

    @Test
    @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void neverOpensAFifo() throws Exception {
        tools.run("mkdir symbols && mkfifo symbols/libshapes.so");
        String path = tools.folder().resolve("symbols/libshapes.so").toString();

        assertThat(tools.store("symbols").find(path, buildId, true).binary()).isNull();
        assertThat(tools.store("symbols")
                        .find("/no\0such/libshapes.so", "", true)
                        .binary())
                .isNull();
    }

    private void put(String file, String place) throws Exception {
        Path target = tools.folder().resolve(place);
        Files.createDirectories(target.getParent());
        Files.copy(tools.folder().resolve(file), target);
    }
}
