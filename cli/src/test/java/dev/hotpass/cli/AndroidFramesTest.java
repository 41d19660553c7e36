package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static dev.hotpass.cli.Run.json;
import static dev.hotpass.cli.Run.shared;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import dev.hotpass.formats.folder.RecordingFolder;
import dev.hotpass.model.run.RunFacts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Frames from what Android's users have: present slices, HWUI's records, and SurfaceFlinger's. */
class AndroidFramesTest {
    private static final int APP = 100;
    private static final int RENDER = 101;
    private static final int WORKER = 102;
    private static final double BEAT_MILLIS = 1000.0 / 120;

    @RegisterExtension
    static final ReportBrowser BROWSER = new ReportBrowser();

    @TempDir
    Path folder;

    /** A game at 120 Hz. Its 11th frame waits 13 ms for a worker's compile, and its 21st compiles for 40 ms. */
    private Path game() throws IOException {
        AndroidTrace trace = new AndroidTrace()
                .process(APP, "com.game")
                .thread(APP, RENDER, "Thread-7")
                .thread(APP, WORKER, "Worker")
                .frame(APP, 900, 905, false);
        double millis = 1000;
        for (int present = 0; present <= 30; present++) {
            double start = millis;
            millis += BEAT_MILLIS * (present == 11 ? 2 : present == 21 ? 6 : 1);
            if (present == 11) {
                trace.run(RENDER, start + 0.1, start + 1).run(WORKER, start + 1.1, start + 14.2);
                trace.slice(WORKER, start + 1.2, start + 14, "Shader.CreateGPUProgram")
                        .wake(WORKER, RENDER, start + 14.1);
            } else if (present == 21) {
                trace.slice(RENDER, start + 1, start + 41, "Shader.CreateGPUProgram");
            }
            trace.run(RENDER, present == 21 ? start + 0.1 : millis - 2, millis + 0.01)
                    .slice(RENDER, millis - 1, millis, "eglSwapBuffers")
                    .slice(RENDER, millis - 0.9, millis - 0.1, "eglSwapBuffersWithDamageKHR")
                    .marker(50, millis, "C|50|VSYNC-app|" + present % 2);
        }
        return trace.write(folder.resolve("game.pftrace"));
    }

    @Test
    void presentSlicesAreAGamesFramesAtTheDisplaysRate() throws IOException {
        Path trace = game();
        JsonNode report = json("frames", trace);

        assertThat(report.get("frame_rate").asInt()).isEqualTo(120);
        assertThat(report.get("frame_count").asInt()).isEqualTo(30);
        assertThat(report.get("thread").asText()).isEqualTo("Thread-7");
        assertThat(lateCauses(report)).containsExactly("10 waited-for-compile", "20 compile");
        assertThat(report.at("/frames/20/compile_ns").asLong()).isEqualTo(40_000_000);
        assertThat(lateCauses(json("frames", trace, "--frame-rate", 60))).containsExactly("20 compile");
        assertThat(hotpass(trace).out())
                .startsWith("1 of 30 frames was lost to shader compilation as measured by slices, at 120 Hz.");
        assertThat(json("compiles", trace).get("frame_rate").asInt()).isEqualTo(120);
    }

    @Test
    void aTraceWithoutSamplesHasAPage() throws IOException {
        Page page = BROWSER.open(folder, game());

        assertThat(page.textContent("#sentences"))
                .startsWith("1 of 30 frames was lost to shader compilation as measured by slices, at 120 Hz.");
        assertThat(BROWSER.rows("frames")).hasSize(2);
        page.click("[data-tab=compiles]");
        assertThat(BROWSER.rows("compiles")).hasSize(2);
        assertThat(BROWSER.rows("waits")).hasSize(1);
        page.click("#show-longest");
        assertThat(BROWSER.rows("causes").get(0)).contains("compile");
    }

    @Test
    void atTheDisplaysRateAndroidsVerdictStandsAlone() throws IOException {
        AndroidTrace trace = new AndroidTrace().process(APP, "com.app");
        for (int beat = 0; beat < 40; beat += beat % 4 == 0 ? 2 : 1) {
            trace.vsync(1000 + beat * BEAT_MILLIS)
                    .frame(APP, 1000 + beat * BEAT_MILLIS, 1010 + beat * BEAT_MILLIS, beat == 2);
        }
        Path file = trace.write(folder.resolve("trace"));

        assertThat(json("frames", file).get("frame_rate").asInt()).isEqualTo(120);
        assertThat(json("frames", file).get("late_count").asInt()).isOne();
        assertThat(json("frames", file, "--frame-rate", 144).get("late_count").asInt())
                .isEqualTo(30);
    }

    @Test
    void aGameThatHoldsItselfToHalfTheDisplaysRateIsNotLate() throws IOException {
        AndroidTrace trace = new AndroidTrace().process(APP, "com.game");
        for (int beat = 0; beat < 40; beat += 2) {
            double millis = 1000 + beat * BEAT_MILLIS;
            trace.vsync(millis).vsync(millis + BEAT_MILLIS);
            trace.run(APP, millis - 11, millis).slice(APP, millis - 1, millis, "QueuePresentKHR");
        }
        Path file = trace.write(folder.resolve("trace"));

        assertThat(json("frames", file).get("frame_rate").asInt()).isEqualTo(60);
        assertThat(lateCauses(json("frames", file))).isEmpty();
        assertThat(lateCauses(json("frames", file, "--frame-rate", 120))).hasSize(19);
    }

    @Test
    void aBeatThatIsAlwaysSlowIsNoRefreshRate() throws IOException {
        AndroidTrace trace = new AndroidTrace().process(APP, "com.app");
        for (int millis = 1000; millis < 2000; millis += 50) {
            trace.vsync(millis).frame(APP, millis, millis + 45, true);
        }
        assertThat(json("frames", trace.write(folder.resolve("trace")))
                        .get("frame_rate")
                        .asInt())
                .isEqualTo(60);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gfxinfo", "timeline", "slices", "timeline and slices"})
    void aSlowUiThreadIsTheCauseOfItsFrame(String source) throws IOException {
        Path samples = Script.file(
                folder,
                "ui;main;idle 1",
                "RenderThread;start;draw 4",
                "ui;main;inflate 50",
                "RenderThread;start;draw 5");
        AndroidTrace trace = new AndroidTrace().process(APP, "com.app").thread(APP, RENDER, "RenderThread");
        trace.run(RENDER, 1000, 1004).run(APP, 1004.1, 1054.1).run(RENDER, 1054.2, 1059);
        if (source.contains("timeline")) {
            trace.frame(APP, 1005, 1059, true);
        }
        if (source.contains("slices")) {
            trace.slice(APP, 1005, 1054.5, "Choreographer#doFrame 7").slice(RENDER, 1054.2, 1059, "DrawFrames 7");
        }
        Path frames = source.equals("gfxinfo")
                ? Files.writeString(
                        folder.resolve("dump"),
                        "Flags,IntendedVsync,SyncQueued,FrameCompleted,\n0,1005000000,1054000000,1059000000,\n")
                : trace.write(folder.resolve("trace"));

        JsonNode report = json("frames", samples, "--frames", frames);

        assertThat(lateCauses(report)).containsExactly("0 other-work");
        assertThat(report.at("/frames/0/callers/0").asText()).isEqualTo("inflate");
        assertThat(lateCauses(json("frames", samples, "--frames", frames, "--tid", RENDER)))
                .containsExactly("0 other-wait");
    }

    /** The game compiles nothing, and waits 30 ms for SurfaceFlinger while another app compiles. */
    @Test
    void aFoldersTraceIsJoinedAndOtherAppsAreNoDoubt() throws IOException {
        Path run = Files.createDirectory(folder.resolve("run"));
        new RecordingFolder(run).mark(RunFacts.UNKNOWN);
        String samples = Script.of("game;main;draw 20", "gone;x 30", "game;main;draw 20");
        Files.writeString(run.resolve("perf.data"), samples.replaceAll("gone .*\n.*\n\n", ""));
        AndroidTrace trace = new AndroidTrace().process(APP, "com.game").process(50, "surfaceflinger");
        trace.process(200, "com.other").thread(200, 201, "RenderThread").slice(201, 1010, 1060, "shader_compile");
        trace.run(APP, 999, 1019.5).run(50, 1020, 1049.2).wake(50, APP, 1049.1).run(APP, 1049.3, 1070);
        for (int millis : new int[] {800, 1001, 1010, 1019, 1051, 1060, 1069, 1500}) {
            trace.slice(APP, millis - 0.5, millis, "QueuePresentKHR");
        }
        trace.write(run.resolve("trace.pftrace"));

        JsonNode report = json("frames", run, "--max-late", 0);

        assertThat(report.get("frame_count").asInt()).isEqualTo(5);
        assertThat(lateCauses(report)).containsExactly("2 other-wait");
        assertThat(report.get("inferred").asBoolean()).isFalse();
        assertThat(json("compiles", run, "--budget", "8ms").get("compiles")).isEmpty();
    }

    @Test
    void withoutSamplesSlicesSayWhereAFrameWent() throws IOException {
        Path trace = new AndroidTrace()
                .process(APP, "com.app")
                .thread(APP, RENDER, "RenderThread")
                .slice(APP, 1000, 1050.5, "Choreographer#doFrame")
                .slice(APP, 1001, 1004, "input")
                .slice(APP, 1005, 1045, "inflate")
                .slice(RENDER, 1050, 1055, "DrawFrame")
                .write(folder.resolve("trace"));

        assertThat(json("frames", trace).at("/frames/0/callers").toString())
                .isEqualTo("[\"inflate\",\"Choreographer#doFrame\"]");
    }

    @Test
    void aTraceOfSchedulingAloneSaysWhatToRecord() throws IOException {
        Path trace = new AndroidTrace()
                .process(APP, "com.app")
                .thread(APP, RENDER, "RenderThread")
                .run(RENDER, 1000, 1100)
                .frame(APP, 1000, 1100, true)
                .write(folder.resolve("trace"));

        for (String command : List.of("frames", "compiles")) {
            Run run = hotpass(command, trace, "--budget", "8ms");
            assertThat(run.exitCode()).isEqualTo(3);
            assertThat(run.out()).contains("gfx");
        }
    }

    /** Each frame is shown 30 ms after it was queued. The fourth compiles for 24 ms, all before the third is shown. */
    @Test
    void latencyDumpsGiveFramesThatLieOverTheirWork() throws IOException {
        Path samples =
                Script.file(folder, "Render;main;draw 30", "Render;main;load;glLinkProgram 24", "Render;main;draw 60");
        String first = dump(1000, 1010, 1020, 1030, 1060);

        JsonNode report = json("frames", samples, "--frames", file(first + dump(1030, 1060, 1070, 1080, 1090, 1100)));

        assertThat(report.get("frame_rate").asInt()).isEqualTo(100);
        assertThat(report.get("frame_count").asInt()).isEqualTo(8);
        assertThat(lateCauses(report)).containsExactly("3 compile");
        assertThat(hotpass("frames", samples, "--frames", file(first), "--max-late", 1)
                        .exitCode())
                .isZero();
        Run apart = hotpass("frames", samples, "--frames", file(first + dump(1090, 1100)), "--max-late", 1);
        assertThat(apart.exitCode()).isEqualTo(3);
        assertThat(apart.out()).startsWith("1 of 5 frames").contains("do not overlap");
        hotpass("frames", samples, "--frames", file("16666666\n")).refused("--list");
        hotpass("frames", samples, "--frames", file(first + "adb: no device\n")).refused("line 10", "no device");
        hotpass("top", file(first)).refused("--frames");
    }

    /** The launcher's RenderThread has six samples of 20 ms in compiles, and Chrome's four. */
    @Test
    void aFigureBelongsToTheProcessThatItNames() {
        Path trace = shared("captures/perfetto/android12-sampling.pftrace");

        assertThat(json("compiles", trace).get("verdict").asText())
                .containsPattern("120 ± \\d+ ms of RenderThread in \\S+launcher")
                .contains("when RenderThread in com.android.chrome");
        assertThat(BROWSER.open(folder, trace).textContent("#sentences"))
                .containsPattern("3 of 37 frames of \\S+launcher")
                .containsPattern("120 ± \\d+ ms of RenderThread in \\S+launcher");
    }

    private static String dump(long... queuedMillis) {
        StringBuilder text = new StringBuilder("10000000\r\n0\t0\t0\r\n");
        for (long millis : queuedMillis) {
            text.append(millis + "000000\t" + (millis + 30) + "000000\t" + (millis + 4) + "000000\r\n");
        }
        return text + "1200000000\t" + Long.MAX_VALUE + "\t" + Long.MAX_VALUE + "\r\n\r\n";
    }

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("text"), text);
    }

    private static List<String> lateCauses(JsonNode report) {
        return report.get("frames")
                .valueStream()
                .filter(frame -> frame.get("late").asBoolean())
                .map(frame -> frame.get("index") + " " + frame.get("cause").asText())
                .toList();
    }
}
