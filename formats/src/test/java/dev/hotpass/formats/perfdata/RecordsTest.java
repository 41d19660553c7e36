package dev.hotpass.formats.perfdata;

import static dev.hotpass.formats.perfdata.MadeCapture.KERNEL;
import static dev.hotpass.formats.perfdata.MadeCapture.USER;
import static dev.hotpass.formats.perfdata.MadeCapture.fields;
import static dev.hotpass.formats.perfdata.Workshop.stacks;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.symbols.SymbolOptions;
import dev.hotpass.formats.files.CaptureFiles;
import dev.hotpass.formats.input.ReadOptions;
import dev.hotpass.model.Recording;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordsTest {
    private static final long KERNEL_TEXT = 0xffffffff81000000L;

    private final MadeCapture capture = new MadeCapture().name(7, 7, "game").map(7, 0x1000, 0x3000, 0, "/none/a");
    private Workshop shop;

    @BeforeEach
    void useFolder(@TempDir Path folder) {
        shop = new Workshop(folder);
    }

    @Test
    void aSampleMeetsTheMapsOfItsTimeEvenIfTheyComeARoundLater() throws Exception {
        capture.at(30).sample(7, 7, 0x1010).endRound();
        capture.at(20)
                .map(7, 0x1000, 0x1000, 0, "/none/b")
                .name(7, 7, "renamed")
                .at(10)
                .sample(7, 7, 0x1020)
                .endRound();

        assertThat(stacks(shop.read(capture.toFile()))).containsExactly("game;a[+20]", "renamed;b[+10]");
        assertThat(stacks(shop.read(capture.toPipe()))).containsExactly("game;a[+20]", "renamed;b[+10]");
    }

    @Test
    void deferredUserFramesJoinEverySampleThatBearsTheirCookie() throws Exception {
        capture.at(10)
                .sample(7, 7, 0x1010, -640, 5)
                .at(20)
                .sample(7, 7, 0x1020, -640, 6)
                .at(30)
                .sample(7, 7, 0x1030, -640, 6);
        capture.record(22, 2, 6L, 1L, 0x1100L, 7, 7, 40L).at(50).sample(7, 7, 0x1040, -640, 7);

        Recording recording = shop.read(capture.toFile());

        assertThat(stacks(recording))
                .containsExactly("game;a[+10]", "game;a[+100];a[+20]", "game;a[+100];a[+30]", "game;a[+40]");
        assertThat(recording.facts().unwindFailures()).isEqualTo(2);
    }

    /** Each stack is of perf's largest, and an eighth of it does not compress. */
    @Test
    void whatPerfLeftInItsCompressorIsLostAndNoMore() throws Exception {
        int lossCount = 0;
        for (int count = 4; count < 24; count++) {
            MadeCapture made = new MadeCapture();
            for (int sample = 0; sample < count; sample++) {
                made.rawSample(
                        7,
                        new long[33],
                        Arrays.copyOf(new Random(sample).longs(1000).toArray(), 8140));
            }
            boolean endsFull = made.compressWithoutLastFlush() == 65_535;
            byte[] cutOff = made.toPipe();
            Recording recording = shop.read(made.endRound().toFile());

            long lostCount = (long) count - recording.samples().size();
            assertThat(recording.facts().isCutShort()).isFalse();
            assertThat(lostCount > 0).isEqualTo(endsFull);
            assertThat(recording.facts().lostSamples()).isBetween(lostCount, endsFull ? 3 : 0L);
            if (endsFull) {
                assertThat(shop.read(cutOff).facts().isCutShort())
                        .as("without the end of its round")
                        .isTrue();
                lossCount++;
            }
        }
        assertThat(lossCount).isPositive();
    }

    @Test
    void recordsThatAreNotReadAreNamed() throws Exception {
        capture.sample(7, 7, 0x1010)
                .record(40, 0, 7, 7, 1L)
                .record(99, 0)
                .record(99, 0)
                .record(84, 0);
        assertThat(shop.read(capture.toFile()).facts().warnings())
                .singleElement()
                .asString()
                .contains("3 records of unknown type (40, 99)");
        assertThat(shop.read(new MadeCapture().record(71, 0, new long[5]).toFile())
                        .facts()
                        .warnings())
                .singleElement()
                .asString()
                .contains("instruction trace");
    }

    @Test
    void aNewMapCutsTheOnesThatItOverlaps() throws Exception {
        capture.map(7, 0x2000, 0x1000, 0, "/none/b")
                .sample(7, 7, 0x1fff)
                .sample(7, 7, 0x2000)
                .sample(7, 7, 0x3000);
        capture.map(7, 0x1800, 0x2000, 0, "/none/c")
                .sample(7, 7, 0x2000)
                .sample(7, 7, 0x3800)
                .sample(7, 7, 0x4000);

        assertThat(stacks(shop.read(capture.toFile())))
                .containsExactly(
                        "game;a[+fff]",
                        "game;b[+0]",
                        "game;a[+2000]",
                        "game;c[+800]",
                        "game;a[+2800]",
                        "game;[unknown]");
    }

    @Test
    void aForkCopiesMapsAndAThreadSharesThem() throws Exception {
        capture.fork(8, 8, 7)
                .fork(7, 9, 7)
                .map(7, 0x1000, 0x1000, 0, "/none/b")
                .sample(8, 8, 0x1000)
                .sample(7, 9, 0x1000);

        assertThat(stacks(shop.read(capture.toFile()))).containsExactly("game;a[+0]", "game;b[+0]");
    }

    @Test
    void returnAddressesMoveIntoTheirCallsOnceAndTheKernelFollowsItsList() throws Exception {
        capture.map(-1, KERNEL_TEXT, 0x1000, KERNEL_TEXT, "[kernel.kallsyms]_text");
        capture.sample(7, 7, KERNEL, KERNEL_TEXT + 0x20, KERNEL_TEXT + 0x20, USER, 0x1010, 0x1010);
        Files.write(shop.folder().resolve("made.data"), capture.toFile());
        Path fromAnotherBoot = Files.writeString(shop.folder().resolve("kallsyms"), """
                ffffffff95000000 T _text
                ffffffff95000010 T never_returns
                ffffffff95000020 t next_function
                """);

        Recording recording =
                shop.read("made.data", new SymbolOptions(List.of(), List.of(), fromAnotherBoot, false, false, false));

        assertThat(stacks(recording)).containsExactly("game;a[+f];a[+10];never_returns;next_function");
    }

    @Test
    void aMovedKernelIsNamedFromItsVmlinuxAndABpfProgramFromItsRecord() throws Exception {
        Files.writeString(shop.folder().resolve("kernel.s"), "first: .zero 32\nsecond: .zero 32\n");
        shop.run("mkdir build; clang --target=x86_64-linux-gnu -c kernel.s;"
                + " ld.lld -e 0 --build-id=0x1122334455667788 -Ttext=0xffffffff80000000 kernel.o -o build/vmlinux");
        byte[] entry = fields(-1, Long.reverseBytes(0x1122334455667788L), new long[2], "[kernel.kallsyms]");
        capture.feature(2, 0, (entry.length + 8) << 16, entry)
                .map(-1, KERNEL_TEXT, 64, KERNEL_TEXT, "[kernel.kallsyms]_text");
        capture.record(17, 0, KERNEL_TEXT + 0x9000, 16, 1, "bpf_prog_filter", 0, 0, 1L);
        capture.sample(7, 7, KERNEL, KERNEL_TEXT + 0x9004, KERNEL_TEXT + 40, KERNEL_TEXT + 8);
        Files.write(shop.folder().resolve("made.data"), capture.toFile());

        assertThat(stacks(shop.read("made.data", shop.symfs("build"))))
                .containsExactly("game;first;second;bpf_prog_filter");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void recordsStraddleCompressedPieces(boolean padded) throws Exception {
        capture.sample(7, 7, 0x1010).sample(7, 7, 0x1020).compress(padded);

        assertThat(stacks(shop.read(capture.toFile()))).containsExactly("game;a[+10]", "game;a[+20]");
    }

    @Test
    void simpleperfJoinsSplitRecordsAndStartsFromItsInitialMaps() throws Exception {
        byte[] list = fields(Long.toHexString(KERNEL_TEXT) + " T schedule\n");
        byte[] whole = fields(32769, (list.length + 12) << 16, list.length, list);
        byte[] initial =
                capture.map(-1, KERNEL_TEXT, 0x1000, 0, "[kernel.kallsyms]").records();
        MadeCapture android = new MadeCapture().feature(134, initial);
        for (byte[] piece : List.of(Arrays.copyOf(whole, 16), Arrays.copyOfRange(whole, 16, whole.length))) {
            android.record(32772, 0, piece);
        }
        android.record(32773, 0).sample(7, 7, KERNEL, KERNEL_TEXT + 4, USER, 0x1010, 0x1020);

        assertThat(stacks(shop.read(android.toFile()))).containsExactly("game;a[+20];a[+10];schedule");
    }

    @Test
    void unwindsARawAarch64StackWithALibraryFromTheBinaryCache() throws Exception {
        Files.writeString(shop.folder().resolve("calls.c"), """
                __attribute__((noinline)) void leaf(void) { __asm__ volatile(""); }
                int middle(void) { leaf(); __asm__ volatile(".globl in_middle; in_middle:"); return 1; }""");
        shop.run(
                "mkdir -p binary_cache/vendor; clang --target=aarch64-linux-android -O1 -fomit-frame-pointer -shared -nostdlib"
                        + " -fuse-ld=lld -Wl,-z,separate-code -mbranch-protection=pac-ret calls.c -o binary_cache/vendor/libcalls.so");
        long base = 0x7000_0000L;
        long[] registers = new long[33];
        registers[30] = base + address("in_middle");
        registers[31] = 0x9000;
        registers[32] = base + address("leaf");
        shop.run("llvm-objcopy -N in_middle binary_cache/vendor/libcalls.so");
        MadeCapture android =
                new MadeCapture().feature(129, "clockid", "monotonic").name(7, 7, "app");
        android.map(7, base, 0x10000, 0, "/vendor/libcalls.so").map(7, 0x1000, 0x1000, 0, "/none/libc.so");
        // middle keeps its return address, signed, at the stack pointer.
        Files.write(
                shop.folder().resolve("made.data"),
                android.rawSample(7, registers, 0x002a_0000_0000_1104L, 0).toFile());

        Recording recording = shop.read("made.data", shop.symfs("binary_cache"));

        assertThat(stacks(recording)).containsExactly("app;libc.so[+103];middle;leaf");
        assertThat(recording.facts().unwindFailures()).isOne();
    }

    @Test
    void lostSamplesAreCountedOnceThoughPerfReportsThemTwice() throws Exception {
        capture.sample(7, 7, 0x1010)
                .record(2, 0, 0L, 5L, 7, 7, 1L)
                .record(2, 0, 0L, 6L, 7, 7, 1L)
                .record(13, 0, 11L, 0, 0, 0L);

        assertThat(shop.read(capture.toFile()).facts().lostSamples()).isEqualTo(11);
    }

    @Test
    void aDamagedSampleIsPassedOverWithAWarning() throws Exception {
        capture.record(9, 2, 0x1010L, 7, 7, 1L, 1L, Long.MAX_VALUE).sample(7, 7, 0x1010);

        Recording recording = shop.read(capture.toFile());

        assertThat(stacks(recording)).containsExactly("game;a[+10]");
        assertThat(recording.facts().warnings()).singleElement().asString().contains("1 damaged record");
    }

    @Test
    void aFileCutBeforeAnySampleIsRefusedInOneLine() {
        assertThatThrownBy(() -> shop.read(Arrays.copyOf(capture.toFile(), 60)))
                .isInstanceOf(InputException.class)
                .hasMessageEndingWith("made.data: byte 60: the file ends before the header does. Copy the file again.");
    }

    @Test
    void manyMapsForksAndDeepStacksReadTheSameOnAnyNumberOfJobs() throws Exception {
        for (int i = 0; i < 100_000; i++) {
            capture.map(7, 0x10_0000L + i * 0x1000L, 0x1000, 0, "/none/lib" + i);
        }
        List<String> expected = new ArrayList<>();
        for (int pid = 100; pid < 10_100; pid++) {
            capture.fork(pid, pid, 7)
                    .map(pid, 0x1000, 0x1000, 0, "/none/b")
                    .sample(pid, pid, 0x10_0000L + pid * 0x9000L);
            expected.add("game;lib" + pid * 9 + "[+0]");
        }
        long[] deep = new long[8000]; // as deep as a record's 64 KiB allow
        Arrays.fill(deep, 0x1001);
        Path file = Files.write(
                shop.folder().resolve("made.data"), capture.sample(7, 7, deep).toFile());
        expected.add("game" + ";a[+0]".repeat(deep.length - 1) + ";a[+1]");

        for (int jobs : new int[] {1, 4}) {
            assertThat(stacks(CaptureFiles.read(file, ReadOptions.defaults().withJobs(jobs))))
                    .isEqualTo(expected);
        }
    }

    private long address(String symbol) throws Exception {
        return Long.parseLong(
                shop.run("llvm-nm binary_cache/vendor/libcalls.so | grep ' " + symbol + "$'")
                        .split(" ")[0],
                16);
    }
}
