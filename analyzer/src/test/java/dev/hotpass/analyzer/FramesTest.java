package dev.hotpass.analyzer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdInputStream;
import dev.hotpass.analyzer.frames.Cause;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.frames.JudgedFrame;
import dev.hotpass.analyzer.frames.Step;
import dev.hotpass.analyzer.model.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Late frames and their causes. The scenes' truth was logged by the recorded program itself. */
class FramesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"named, false", "busy, false", "stripped, true", "simulated-opaque, true"})
    void everyLateFrameHasItsTrueCauseAndFunction(String name, boolean lacksNames) throws IOException {
        Path capture = Inputs.shared("captures/scenes/" + name + ".perf-script.zst");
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
            FrameReport inferred = Capture.open(Inputs.written(folder, text)).frames(options);
            assertThat(inferred.capture().hasSwitches()).isFalse();
            assertThat(inferred.lateFrames())
                    .filteredOn(frame ->
                            frame.cause() != report.frames().get(frame.index()).cause())
                    .hasSizeLessThanOrEqualTo(2);
        }
    }

    @Test
    void severalThreadsMayReadTheStepsOfOneReport() {
        Capture capture = Capture.open(Inputs.sample("meadow"));
        // At this rate most frames are late, and so have steps.
        FrameOptions options = FrameOptions.DEFAULT.withFrameRate(500.0);
        List<List<Step>> alone = capture.frames(options).frames().stream()
                .map(frame -> List.copyOf(frame.path()))
                .toList();
        assertThat(alone).anyMatch(steps -> !steps.isEmpty());
        for (int round = 0; round < 100; round++) {
            assertThat(capture.frames(options).frames().parallelStream()
                            .map(frame -> List.copyOf(frame.path()))
                            .toList())
                    .isEqualTo(alone);
        }
    }

    @Test
    void theInventoryBuildsFivePrograms() {
        Path capture = Inputs.shared("captures/scenes/named.perf-script.zst");
        assertThat(Capture.open(capture)
                        .frames(FrameOptions.DEFAULT.withLog(capture.resolveSibling("named.frames.tsv")))
                        .frames()
                        .get(15)
                        .programs())
                .isEqualTo(5);
    }

    @Test
    void onABusyMachineEachStallIsOneRow() {
        Path file = Inputs.shared("captures/scenes/busy.perf-script.zst");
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
        assertThat(Capture.open(Inputs.perfScript(folder, 50, "clone;glLinkProgram"))
                        .frames(FrameOptions.DEFAULT.withLog(Inputs.written(folder, log)))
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
        assertThatThrownBy(() -> Capture.open(Inputs.perfScript(folder, 50, "clone;glLinkProgram"))
                        .frames(FrameOptions.DEFAULT.withLog(Inputs.written(folder, log.replace('/', '\n')))))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }
}
