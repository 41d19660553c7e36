package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static dev.hotpass.cli.Run.shared;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.Clock;
import dev.hotpass.formats.files.CaptureFiles;
import dev.hotpass.formats.input.ReadOptions;
import dev.hotpass.model.IntervalTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.WakeUpTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A gate judges a converted capture as it would the original, or else cannot pass it. */
class CopyTest {
    private static final String SCENE = """
            render 7/9 1.000000001: PERF_RECORD_SWITCH OUT
            idle 7/10 1.000100000: PERF_RECORD_SWITCH OUT preempt
            idle 7/10 1.000200000: PERF_RECORD_SWITCH IN
            worker 7/8 [000] 1.001000003: 1000000 cpu-clock:
            \t1 main (/game)

            worker 7/8 [000] 1.002000000: sched:sched_waking: comm=render pid=9 prio=120 target_cpu=001

            swapper 0/0 [000] 1.002100000: sched:sched_waking: comm=timed pid=11 prio=120 target_cpu=001

            swapper 0/0 [000] 1.002200000: sched:sched_wakeup: comm=remote pid=12 prio=120 target_cpu=001

            render 7/9 1.003000000: PERF_RECORD_SWITCH IN
            render 7/9 1.004000000: PERF_RECORD_LOST lost 5
            # hotpass copy: unwind_failures=3, clock=MONOTONIC.
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"perf-script", "simpleperf", "perfetto"})
    void keepsSwitchesWakeUpsAndMarks(String format) throws IOException {
        Path copy = copyOf(Files.writeString(folder.resolve("scene"), SCENE), format);
        Recording recording = CaptureFiles.read(copy, ReadOptions.defaults().withTimeline());
        IntervalTable intervals = recording.intervals();
        WakeUpTable wakeUps = intervals.wakeUps();

        assertThat(IntStream.range(0, intervals.size())
                        .mapToObj(row -> intervals.kind(row) + " "
                                + recording
                                        .threads()
                                        .get(recording.threads().withTid(intervals.tid(row)))
                                        .name() + " " + intervals.startNanos(row) + " " + intervals.endNanos(row)))
                .containsExactly("PREEMPTED idle 1000100000 1000200000", "BLOCKED render 1000000001 1003000000");
        assertThat(IntStream.range(0, wakeUps.size())
                        .mapToObj(row -> wakeUps.wokenTid(row) + " by " + wakeUps.wakerTid(row)))
                .containsExactly("9 by 8", "11 by 0", "12 by -1");
        assertThat(recording.samples().size()).isOne();
        assertThat(recording.samples().timeNanos(0)).isEqualTo(1_001_000_003);
        assertThat(recording.facts())
                .extracting(
                        CaptureFacts::lostSamples,
                        CaptureFacts::unwindFailures,
                        CaptureFacts::clock,
                        CaptureFacts::warnings)
                .containsExactly(5L, 3L, Clock.MONOTONIC, List.of());
    }

    @ParameterizedTest
    @ValueSource(strings = {"perf-script", "simpleperf", "perfetto"})
    void aPreemptedCompileKeepsItsLength(String format) {
        Path copy = copyOf(shared("faults/all-clear/preempt.txt.zst"), format);

        Run run = hotpass("compiles", copy, "--budget", "8ms");
        assertThat(run.exitCode()).isOne();
        assertThat(run.out()).contains("254");
    }

    @ParameterizedTest
    @ValueSource(strings = {"perf-script", "simpleperf", "perfetto", "pprof", "folded"})
    void aCopyOfACaptureThatIsCutShortCannotPass(String format) throws IOException {
        String whole = Script.of("game;main;physics 200");
        Path copy = copyOf(Files.writeString(folder.resolve("cut"), whole.substring(0, whole.length() - 9)), format);

        assertThat(hotpass("diff", copy, copy, "--fail-above", "10%").exitCode())
                .isEqualTo(3);
    }

    @Test
    void slicesAndFramesSurviveInBinaryCopies() {
        for (String format : List.of("simpleperf", "perfetto")) {
            assertThat(hotpass("frames", copyOf(shared("faults/traces/marked.pftrace"), format), "--max-late", 0)
                            .exitCode())
                    .as(format)
                    .isOne();
        }
    }

    private Path copyOf(Path original, String format) {
        Path copy = folder.resolve("copy." + format);
        hotpass("convert", original, "--to", format, "-o", copy).succeeded();
        return copy;
    }
}
