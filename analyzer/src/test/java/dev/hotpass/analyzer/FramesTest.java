package dev.hotpass.analyzer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdInputStream;
import dev.hotpass.analyzer.compile.CompileOptions;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.frames.Cause;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.frames.FrameWait;
import dev.hotpass.analyzer.frames.JudgedFrame;
import dev.hotpass.analyzer.model.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Late frames and their causes. The scenes' truth was logged by the recorded program itself. */
class FramesTest {
    private static final String COMPILE = "clone;loop;spawn;glLinkProgram";

    @TempDir
    Path folder;

    private final Scene scene = new Scene();
    private final Scene.Actor render = scene.thread("RenderThread");

    @ParameterizedTest
    @CsvSource({"named, false", "busy, false", "stripped, true", "simulated-opaque, true"})
    void everyLateFrameHasItsTrueCauseAndFunction(String name, boolean lacksNames) throws IOException {
        Path capture = Scene.shared("captures/scenes/" + name + ".perf-script.zst");
        FrameOptions options = FrameOptions.DEFAULT.withLog(capture.resolveSibling(name + ".frames.tsv"));
        List<String> truth = Files.readAllLines(capture.resolveSibling(name + ".truth.tsv"));
        FrameReport report = Captures.of(List.of(capture)).build().frames(options);
        assertThat(report.frames()).hasSize(250).allSatisfy(frame -> {
            String[] row = truth.get(frame.index() + 1).split("\t");
            assertThat(frame.isLate()).isEqualTo(!row[3].equals("-") && !row[3].startsWith("background"));
            assertThat(frame.nanosByCause().values().stream()
                            .mapToLong(nanos -> nanos)
                            .sum())
                    .isEqualTo(frame.lengthNanos());
            if (frame.isLate()) {
                // The heavy draw runs in generated code, which belongs to no library.
                assertThat(frame.cause().label())
                        .isIn(
                                row[3],
                                row[3].equals("drawing")
                                        ? "other-work"
                                        : lacksNames && row[3].endsWith("compile") ? "suspected-compile" : row[3]);
                assertThat(row[4].equals("-")
                                || frame.callers().stream()
                                        .anyMatch(caller -> caller.name().contains(row[4])))
                        .as("%s among %s", row[4], frame.callers())
                        .isTrue();
            } else {
                assertThat(frame.nanosOf(Cause.WAITED_FOR_COMPILE)).isZero();
            }
        });

        try (InputStream in = new ZstdInputStream(Files.newInputStream(capture))) {
            String text = new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.contains("PERF_RECORD_SWITCH"))
                    .collect(Collectors.joining("\n", "", "\n"));
            FrameReport inferred = Capture.open(Scene.written(folder, text)).frames(options);
            assertThat(inferred.capture().hasSwitches()).isFalse();
            assertThat(inferred.lateFrames())
                    .filteredOn(frame ->
                            frame.cause() != report.frames().get(frame.index()).cause())
                    .hasSizeLessThanOrEqualTo(2);
        }
    }

    @Test
    void theInventoryBuildsFivePrograms() {
        Path capture = Scene.shared("captures/scenes/named.perf-script.zst");
        assertThat(Capture.open(capture)
                        .frames(FrameOptions.DEFAULT.withLog(capture.resolveSibling("named.frames.tsv")))
                        .frames()
                        .get(15)
                        .programs())
                .isEqualTo(5);
    }

    @Test
    void onABusyMachineEachStallIsOneRow() {
        Path file = Scene.shared("captures/scenes/busy.perf-script.zst");
        Capture capture = Capture.open(file);
        List<JudgedFrame> frames = capture.frames(FrameOptions.DEFAULT.withLog(file.resolveSibling("busy.frames.tsv")))
                .frames();
        for (int index : List.of(65, 90, 140)) {
            assertThat(capture.during(
                                    frames.get(index).startNanos(),
                                    frames.get(index).endNanos())
                            .compiles())
                    .singleElement()
                    .satisfies(compile -> assertThat(compile.wallNanos())
                            .isGreaterThan(frames.get(index).lengthNanos() * 9 / 10));
        }
    }

    @Test
    void starvingIsTheCauseOnlyOfAFrameThatWouldHaveBeenOnTime() {
        render.beginFrame()
                .run("clone;physics", 2)
                .preempt(40)
                .run("clone;physics", 2)
                .endFrame();
        render.beginFrame().run(COMPILE, 10).preempt(90).run(COMPILE, 10).endFrame();
        assertThat(frames(FrameOptions.DEFAULT).frames())
                .extracting(JudgedFrame::cause)
                .containsExactly(Cause.STARVED, Cause.COMPILE);
    }

    @Test
    void manySmallCompilesThatTipFramesOverFailTheGate() {
        for (int frame = 0; frame < 60; frame++) {
            render.beginFrame();
            for (int i = 0; i < 3; i++) {
                render.run(COMPILE, 2).run("clone;loop;physics", 4);
            }
            render.endFrame();
        }
        assertThat(frames(FrameOptions.DEFAULT).lateFrames())
                .hasSize(60)
                .allMatch(frame -> frame.cause() == Cause.OTHER_WORK && frame.compileNanos() == 6_000_000);
        assertThat(Stream.of(
                                FrameOptions.DEFAULT.withMaxLate(59),
                                FrameOptions.DEFAULT.withMaxLate(60),
                                budget(5),
                                budget(6))
                        .map(this::resultOf))
                .containsExactly(Gate.Result.FAIL, Gate.Result.PASS, Gate.Result.FAIL, Gate.Result.PASS);
    }

    @Test
    void aWaitThatEndsInTheMidstOfAWorkersCompilesCannotBeTold() {
        scene.thread("Worker").run(COMPILE, 300);
        render.calmFrames(2)
                .beginFrame()
                .block(80)
                .run("clone;loop;physics", 1)
                .endFrame()
                .calmFrames(20);
        assertThat(resultOf(FrameOptions.DEFAULT.withMaxLate(0))).isEqualTo(Gate.Result.UNKNOWN);
    }

    @Test
    void lateFramesThatTheRecordingMissesCannotBeTold() {
        render.calmFrames(5).block(500).beginFrame().block(100).endFrame();
        assertThat(frames(FrameOptions.DEFAULT).frames()).hasSize(5);
        assertThat(resultOf(FrameOptions.DEFAULT.withMaxLate(0))).isEqualTo(Gate.Result.UNKNOWN);
    }

    @Test
    void anEventMarksFrames() {
        for (int frame = 0; frame < 10; frame++) {
            render.sample("swap", 0, "1 probe:swap")
                    .run("clone;loop;physics", 6)
                    .run(COMPILE, frame == 4 ? 12 : 0)
                    .block(frame == 4 ? 15 : 10 + frame % 2);
        }
        FrameReport report = scene.open(folder).frames(FrameOptions.DEFAULT.withEvent("probe:swap"));
        assertThat(report.frames()).hasSize(9);
        assertThat(report.lateFrames())
                .singleElement()
                .matches(frame -> frame.index() == 4 && frame.cause() == Cause.COMPILE);
    }

    @Test
    void aStackOffTheCpuSaysWhatAFrameWaitedFor() {
        for (int frame = 0; frame < 10; frame++) {
            render.run("clone;loop;physics", 3);
            if (frame == 4) {
                render.waitIn("clone;loop;readBack;vkWaitForFences;sync_wait", 40)
                        .run("clone;loop;physics", 1);
            }
            render.waitIn("clone;loop;eglSwapBuffers", 13);
        }
        JudgedFrame late = scene.open(folder)
                .frames(FrameOptions.DEFAULT.withMarker("eglSwap"))
                .worst()
                .orElseThrow();

        assertThat(late.waitedFor().map(FrameWait::label)).hasValue("fence: vkWaitForFences");
        assertThat(late.callers().get(0).name()).isEqualTo("readBack");
    }

    @Test
    void aWaitMarksFramesUnlessItIsRare() {
        for (int frame = 0; frame < 10; frame++) {
            render.run("clone;loop;physics", 3)
                    .run(COMPILE, frame == 4 ? 40 : 0)
                    .waitIn(frame == 0 ? "clone;init;eglSwapBuffers" : "clone;loop;eglSwapBuffers", 13);
        }
        Capture capture = scene.open(folder);
        assertThat(capture.frames(FrameOptions.DEFAULT.withMarker("eglSwap")).lateFrames())
                .singleElement()
                .matches(frame ->
                        frame.index() == 3 && frame.lengthNanos() == 43_000_000 && frame.cause() == Cause.COMPILE);
        assertThatThrownBy(() -> capture.frames(FrameOptions.DEFAULT.withMarker("init")))
                .hasMessageContaining("too rarely");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "frame\tstart_s\tend_s\n0\t1.001\t1.031\n",
                "Run 3, start to end\r\n\r\n\"End (ms)\",\"Start (ms)\"\r\n\"1031\",\"1001\"\r\n",
                "begin_us;duration_ms\n1001000;30,0\n",
                "# start_ns end_ns\n1.001e9   1031000000",
                "Stats since: 1ns\n---PROFILEDATA---\nFlags,IntendedVsync,Vsync,FrameCompleted,\n1,1001000000,1,1031000000,\n8,1040000000,1,1090000000,\n0,1050000000,1,0,\n---PROFILEDATA---\n\nView hierarchy:\n  12 views, 9 kB\n"
            })
    void readsLogsAsPeopleSaveThem(String log) {
        render.run(COMPILE, 50);
        assertThat(scene.open(folder)
                        .frames(FrameOptions.DEFAULT.withLog(Scene.written(folder, log)))
                        .frames())
                .singleElement()
                .matches(frame ->
                        frame.startNanos() == 1_001_000_000 && frame.endNanos() == 1_031_000_000 && frame.isLate());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "start,end/1,2/|line 1: a column's name lacks its unit",
                "start_s,end_s/1.01,x/1.02,1.03/|line 2",
                "start_s,end_s/1.02,1.01/|ends before it starts",
                "1.01,1.02/|no header",
                "start_ms,end_ms/1.01,1.02/|0.001010 to 0.001020 s, and the samples"
            })
    void aBadLogGetsItsCause(String log, String cause) {
        render.run(COMPILE, 50);
        assertThatThrownBy(() -> scene.open(folder)
                        .frames(FrameOptions.DEFAULT.withLog(Scene.written(folder, log.replace('/', '\n')))))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    private static FrameOptions budget(int millis) {
        return FrameOptions.DEFAULT.withCompiles(CompileOptions.DEFAULT.withBudget(millis * 1_000_000L));
    }

    private FrameReport frames(FrameOptions options) {
        return scene.open(folder).frames(options.withLog(scene.writeFrameLog(folder)));
    }

    private Gate.Result resultOf(FrameOptions options) {
        return frames(options).gate().orElseThrow().result();
    }
}
