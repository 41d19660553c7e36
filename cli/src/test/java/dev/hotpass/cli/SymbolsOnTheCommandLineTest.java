package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** perf.data, the symbol flags and {@code symbolize}, as a user meets them. */
class SymbolsOnTheCommandLineTest {
    private static final String SOURCE = """
            namespace gfx {
            static inline __attribute__((always_inline)) void touch(volatile int *pixel) {
                *pixel = 0;
            }
            void clear(volatile int *pixel) {
                touch(pixel);
            }
            void draw(volatile int *pixel) { *pixel = 1; }
            }
            """;
    private static final String ON_DEVICE = "/data/app/demo/lib/arm64/libgfx.so";

    @TempDir
    private Path folder;

    private String library;
    private String clear;
    private String draw;

    @BeforeEach
    void buildLibrary() throws Exception {
        Files.writeString(folder.resolve("gfx.cpp"), SOURCE);
        shell(
                "mkdir build; clang++ --target=aarch64-linux-android -O1 -g -shared -nostdlib -fuse-ld=lld gfx.cpp -o build/libgfx.so");
        library = folder.resolve("build/libgfx.so").toString();
        clear = shell("llvm-nm build/libgfx.so | sed -n 's/^0*\\(.*\\) T .*clear.*/\\1/p'");
        draw = shell("llvm-nm build/libgfx.so | sed -n 's/^0*\\(.*\\) T .*draw.*/\\1/p'");
    }

    @Test
    void symbolizeGivesTheInlineChainWithLines() {
        Run result = hotpass("symbolize", library, "libgfx.so[+" + clear + "]", "0x8", "--format", "csv");

        assertThat(result.out().lines().map(line -> line.replaceFirst("/.*/", "")))
                .containsExactly(
                        "address,depth,function,file,line",
                        "0x" + clear + ",0,gfx::touch(int volatile*),gfx.cpp,3",
                        "0x" + clear + ",1,gfx::clear(int volatile*),gfx.cpp,6",
                        "0x8,0,,,0");
    }

    @Test
    void badOperandsGetOneLineAndExitTwo() throws Exception {
        String capture = textCapture("");
        for (List<String> line : List.of(
                List.of("symbolize", library, "xyz"),
                List.of("symbolize", capture, "10"),
                List.of("symbolize", library + ".absent", "10"),
                List.of("top", capture, "--symfs", library),
                List.of("top", capture, "--kallsyms", folder.resolve("gfx.cpp").toString()),
                List.of("top", capture, "--proguard-mapping", library + ".absent"))) {
            Run result = hotpass(line.toArray());

            assertThat(result.exitCode()).as("%s", line).isEqualTo(2);
            assertThat(result.err()).hasLineCount(1).doesNotContain("internal error");
        }
    }

    @Test
    void symfsNamesTheFramesOfTextAndOfATrace() throws Exception {
        String text = textCapture("");
        String trace = folder.resolve("app.trace").toString();
        hotpass("convert", text, "--to", "simpleperf", "-o", trace);
        String symfs = folder.resolve("build").toString();

        for (String capture : List.of(text, trace)) {
            assertThat(hotpass("info", capture).out()).containsPattern(ON_DEVICE + " +--symfs");
            assertThat(hotpass("convert", capture, "--to", "folded", "--symfs", symfs)
                            .out())
                    .isEqualTo("app;gfx::clear(int volatile*) 250000\n");
            assertThat(hotpass("convert", capture, "--to", "folded", "--symfs", symfs, "--inline")
                            .out())
                    .isEqualTo("app;gfx::clear(int volatile*);gfx::touch(int volatile*) 250000\n");
            assertThat(hotpass("top", capture, "--by", "line", "--symfs", symfs).out())
                    .contains("gfx.cpp:3");
        }
    }

    @Test
    void aBinaryThatContradictsTheCapturesOwnNamesIsRefused() throws Exception {
        // In Linux perf's text the address is a file offset, which lld puts 0x1000 below the ELF address here.
        String offset = Long.toHexString(Long.parseLong(draw, 16) - 0x1000);
        String symfs = folder.resolve("build").toString();

        Run agreeing =
                hotpass("top", textCapture("\t" + offset + " gfx::draw (" + ON_DEVICE + ")\n"), "--symfs", symfs);
        Run contradicting =
                hotpass("top", textCapture("\t" + offset + " gfx::blend (" + ON_DEVICE + ")\n"), "--symfs", symfs);

        assertThat(agreeing.out()).contains("gfx::clear");
        assertThat(contradicting.out()).doesNotContain("gfx::clear");
        assertThat(contradicting.err()).contains("libgfx.so: not used");
    }

    @Test
    void kallsymsNamesTheKernelFramesOfText() throws Exception {
        Path list = Files.writeString(folder.resolve("kallsyms"), "ffffff8000001000 T do_page_fault\n");
        String capture = textCapture("\tffffff8000001040 [kernel.kallsyms][+ffffff8000001040] ([kernel.kallsyms])\n");

        assertThat(hotpass("convert", capture, "--to", "folded", "--kallsyms", list.toString())
                        .out())
                .contains(";do_page_fault;");
    }

    @Test
    void grepFindsTheSameLinesInPerfDataAsInItsText() {
        Run binary = hotpass("grep", "refs:Module", android("perf_display_bitmaps.data"));

        assertThat(binary.out())
                .isEqualTo(hotpass("grep", "refs:Module", android("perf_display_bitmaps.perf-script"))
                        .out());
        assertThat(binary.out()).hasLineCount(1 + 349);
    }

    @Test
    void javaFlagsReachPerfData() {
        String obfuscated = android("perf_need_proguard_mapping.data");
        String interpreted = android("perf_display_bitmaps.data");

        assertThat(hotpass("grep", "ImageGridFragment.onItemClick", obfuscated).exitCode())
                .isEqualTo(1);
        assertThat(hotpass(
                                "grep",
                                "ImageGridFragment.onItemClick",
                                obfuscated,
                                "--proguard-mapping",
                                android("proguard_mapping.txt"))
                        .exitCode())
                .isZero();
        assertThat(hotpass("top", interpreted, "-n", "0", "--show-art-frames")
                        .out()
                        .lines()
                        .count())
                .isGreaterThan(
                        hotpass("top", interpreted, "-n", "0").out().lines().count());
    }

    @Test
    void aCutCaptureWarnsAndSucceedsAndAMereHeaderFails() throws Exception {
        byte[] whole = Files.readAllBytes(Path.of(android("perf_display_bitmaps.data")));
        Run cut = hotpass(
                "top",
                Files.write(folder.resolve("cut"), Arrays.copyOf(whole, 400_000))
                        .toString());
        Run header = hotpass(
                "top",
                Files.write(folder.resolve("header"), Arrays.copyOf(whole, 110)).toString());

        assertThat(cut.exitCode()).isZero();
        assertThat(cut.err())
                .containsPattern("warning: .*cut: byte [\\d,]+: the recording is cut short; read \\d+ whole samples");
        assertThat(header.exitCode()).isEqualTo(2);
        assertThat(header.err()).hasLineCount(1).contains("header: byte 110: ");
    }

    /** One sample in {@code clear}, unnamed, under the given callers' lines. */
    private String textCapture(String callers) throws Exception {
        String text = "app\t7/7 [001] 1.000000: 250000 cpu-clock:\n\t7000" + clear + " libgfx.so[+" + clear + "] ("
                + ON_DEVICE + ")\n";
        return Files.writeString(folder.resolve("app.txt"), text + callers + "\n")
                .toString();
    }

    private String shell(String command) throws Exception {
        return Tool.named("sh").run(folder, "-ec", command).strip();
    }

    private static String android(String name) {
        return Run.shared("captures/android/" + name).toString();
    }
}
