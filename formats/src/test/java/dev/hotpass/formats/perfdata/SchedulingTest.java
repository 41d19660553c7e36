package dev.hotpass.formats.perfdata;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.formats.files.CaptureFiles;
import dev.hotpass.formats.input.ReadOptions;
import dev.hotpass.model.IntervalTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.Scheduling;
import dev.hotpass.model.WakeUpTable;
import dev.hotpass.model.sums.RecordingMerger;
import dev.hotpass.proto.perfetto.FtraceBundle;
import dev.hotpass.proto.perfetto.Packet;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Wake-ups, switches and reused ids, in each format that has them. */
class SchedulingTest {
    private static final String SAMPLE = "game 7/7 [000] 1.000000: 1000 cpu-clock:\n\t1 main (/game)\n\n";

    private Workshop shop;

    @BeforeEach
    void open(@TempDir Path folder) {
        shop = new Workshop(folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--switch-events -e sched:sched_waking -e sched:sched_wakeup -e sched:sched_wakeup_new -o perf.data WORK",
                "--switch-events -e sched:sched_waking -o - WORK > perf.data",
                "-a -e sched:sched_switch -e sched:sched_waking -o perf.data WORK"
            })
    void aRecordingAndItsTextAgree(String flags) throws Exception {
        shop.requirePerf("-a -e sched:sched_waking");
        shop.run("perf record -q -N -g -m 4M -c 1 -e cpu-clock/period=1000000/ "
                + flags.replace("WORK", "-- sh -c '(sleep 0.2; echo) | cat > /dev/null'")
                + "; perf script -i perf.data --ns --show-switch-events > perf.txt");
        Recording data = read("perf.data");
        Recording text = read("perf.txt");

        assertThat(wakeUps(data)).isNotEmpty().isEqualTo(wakeUps(text));
        assertThat(intervals(data)).isNotEmpty().isEqualTo(intervals(text));
        assertThat(data.sampledEvents().stream().mapToObj(data.tables().events()::get))
                .allMatch(event -> Scheduling.WakeUpRecord.of(event) == null);
        IntervalTable intervals = data.intervals();
        assertThat(IntStream.range(0, intervals.size())
                        .filter(row -> intervals.kind(row) == IntervalTable.Kind.BLOCKED
                                && intervals.endNanos(row) - intervals.startNanos(row) >= 100_000_000)
                        .count())
                .isPositive();
    }

    @Test
    void readsEachSpellingOfAWakeUp() throws IOException {
        Recording recording = readText("""
                game 7/7 [000] 0.100000: sched:sched_waking: comm=a pid=1 b pid=11 prio=120 target_cpu=001

                other 8/8 [001] 0.100004: sched:sched_wakeup: comm=a pid=1 b pid=11 prio=120 target_cpu=001

                game 7/7 [000] 0.200000: sched:sched_wakeup: kworker/0:1:12 [120] success=1 CPU:001

                game 7/7 [000] 0.300000: sched:sched_wakeup_new: game:13 [120]<CANT FIND FIELD success> CPU:001

                game 7/7 [000] 0.400000: sched:sched_waking/call-graph=fp/: comm=c pid=14 prio=120 target_cpu=000
                \t1 try_to_wake_up+0x1 ([kernel.kallsyms])
                \t2 asm_sysvec_apic_timer_interrupt+0x1 ([kernel.kallsyms])

                game 7/7 [000] 0.500000: sched:sched_wakeup: comm=d pid=15 prio=120 target_cpu=000
                \t3 gic_handle_irq+0x1 ([kernel.kallsyms])

                game 7/7 [000] 0.600000: sched:sched_waking: comm=e pid=16 prio=120 target_cpu=000
                \t4 irqentry_exit+0x1 ([kernel.kallsyms])
                \t2 asm_sysvec_apic_timer_interrupt+0x1 ([kernel.kallsyms])

                game\t7/7 [000] 0.700000: 1 sched:sched_waking:
                \ttracing data:
                \t\tcomm : f
                \t\tpid : 17

                """ + SAMPLE);

        assertThat(wakeUps(recording))
                .containsExactly(
                        "11 by 7 at 100000000",
                        "12 by 7 at 200000000",
                        "13 by 7 at 300000000",
                        "14 by 0 at 400000000",
                        "15 by -1 at 500000000",
                        "16 by 7 at 600000000",
                        "17 by 7 at 700000000");
        assertThat(threadAt(recording, 11, 0).name()).isEqualTo("a pid=1 b");
        assertThat(threadAt(recording, 12, 0).name()).isEqualTo("kworker/0:1");
        assertThat(recording.samples().size()).isOne();
        assertThat(recording.facts().warnings()).isEmpty();
    }

    @Test
    void wakeUpsAreSamplesOnlyWhenAloneOrNamed() throws IOException {
        String wakeUp = "game 7/7 [000] 0.100000: sched:sched_waking: comm=a pid=11 prio=120 target_cpu=001\n\n";

        assertThat(readText(wakeUp).event().name()).isEqualTo("sched:sched_waking");
        assertThat(readText(wakeUp + SAMPLE).event().name()).isEqualTo("cpu-clock");
        assertThat(CaptureFiles.read(
                                shop.folder().resolve("made.txt"),
                                ReadOptions.defaults().forEvent("sched:sched_waking"))
                        .samples()
                        .size())
                .isEqualTo(2);
    }

    @Test
    void aReusedIdIsTheThreadOfItsTimeAlsoWhenMerged() throws IOException {
        Recording recording = readText(SAMPLE + """
                render 7/9 1.100000: PERF_RECORD_SWITCH OUT
                render 7/9 1.200000: PERF_RECORD_SWITCH IN
                logd 5/9 8.000000: 1000 cpu-clock:
                \t1 main (/logd)

                """);
        RecordingMerger merger = new RecordingMerger(true);
        merger.add(recording);
        merger.add(readText(SAMPLE));

        for (Recording each : List.of(recording, merger.result())) {
            assertThat(threadAt(each, 9, 1_100_000_000)).isEqualTo(new SampledThread(7, 9, "render"));
            assertThat(threadAt(each, 9, 7_999_000_000L)).isEqualTo(new SampledThread(5, 9, "logd"));
            assertThat(intervals(each)).containsExactly("BLOCKED 9 1100000000 1200000000");
        }
    }

    @Test
    void anotherCapturesThreadsAndWakeUpsCanBeJoined() throws IOException {
        Recording trace = readText("""
                gpu 20/21 [000] 0.500000: sched:sched_waking: comm=game pid=7 prio=120 target_cpu=001

                """ + SAMPLE);
        Recording sampled = readText(SAMPLE);
        Recording joined = RecordingBuilder.withOtherIntervals("joined", sampled, builder -> {
            builder.addIntervals(trace, kind -> true);
            builder.addWakeUps(trace.intervals().wakeUps());
        });

        assertThat(wakeUps(joined)).containsExactly("7 by 21 at 500000000");
        assertThat(threadAt(joined, 21, 0)).isEqualTo(new SampledThread(20, 21, "gpu"));
        assertThat(joined.threads().withTid(7, 0)).isEqualTo(joined.threadOf(0));
        assertThat(sampled.tables().threads().size()).isOne();
    }

    @Test
    void aThreadWithoutSamplesHasItsLastName() throws IOException {
        Recording recording = readText(SAMPLE + """
                sh 9/9 [000] 1.100000: sched:sched_waking: comm=migration/0 pid=11 prio=0 target_cpu=000

                sleep 9/9 1.200000: PERF_RECORD_SWITCH OUT
                sleep 9/9 1.300000: PERF_RECORD_SWITCH IN
                """);

        assertThat(threadAt(recording, 9, 0).name()).isEqualTo("sleep");
    }

    @Test
    void perfettoGivesTheSameWakeUpsPlainAndCompact() throws IOException {
        FtraceBundle.Builder plain = FtraceBundle.newBuilder();
        plain.addEntriesBuilder()
                .setTimeNanos(100)
                .getSchedSwitchBuilder()
                .setNextTid(7)
                .setNextName("game");
        plain.addEntriesBuilder()
                .setTimeNanos(150)
                .setTid(7)
                .getSchedWakingBuilder()
                .setTid(8)
                .setName("loader");
        plain.addEntriesBuilder()
                .setTimeNanos(200)
                .getSchedSwitchBuilder()
                .setPreviousTid(7)
                .setPreviousState(1)
                .setNextTid(8);
        plain.addEntriesBuilder()
                .setTimeNanos(250)
                .setTid(8)
                .setFlags(9)
                .getSchedWakingBuilder()
                .setTid(7)
                .setName("game");
        FtraceBundle.Builder compact = FtraceBundle.newBuilder();
        compact.getCompactBuilder()
                .addAllNames(List.of("game", "loader"))
                .addAllTimeStepsNanos(List.of(100L, 100L))
                .addAllPreviousStates(List.of(0L, 1L))
                .addAllNextTids(List.of(7, 8))
                .addAllWakingTimeStepsNanos(List.of(150L, 100L))
                .addAllWokenTids(List.of(8, 7))
                .addAllWokenNameIndexes(List.of(1, 0))
                .addAllWakingFlags(List.of(1, 9));

        for (FtraceBundle.Builder bundle : List.of(plain, compact)) {
            Recording recording = readTrace(Packet.newBuilder().setFtrace(bundle));
            assertThat(wakeUps(recording)).containsExactly("8 by 7 at 150", "7 by 0 at 250");
            assertThat(threadAt(recording, 8, 150).name()).isEqualTo("loader");
        }
    }

    @Test
    void anIdThatPerfettoListsInAnotherProcessIsAnotherThread() throws IOException {
        Packet.Builder first = Packet.newBuilder();
        first.getProcessTreeBuilder().addThreadsBuilder().setTid(11).setPid(10).setName("RenderThread");
        Packet.Builder slice = Packet.newBuilder();
        slice.getFtraceBuilder()
                .addEntriesBuilder()
                .setTimeNanos(100)
                .setTid(11)
                .getPrintBuilder()
                .setText("B|10|draw");
        slice.getFtraceBuilder()
                .addEntriesBuilder()
                .setTimeNanos(200)
                .setTid(11)
                .getPrintBuilder()
                .setText("E|10");
        Packet.Builder second = Packet.newBuilder();
        second.getProcessTreeBuilder().addThreadsBuilder().setTid(11).setPid(50).setName("logd.reader");
        Recording recording = readTrace(first, slice, second);

        assertThat(threadAt(recording, 11, 200)).isEqualTo(new SampledThread(10, 11, "RenderThread"));
        assertThat(threadAt(recording, 11, 300)).isEqualTo(new SampledThread(50, 11, "logd.reader"));
    }

    private Recording readTrace(Packet.Builder... packets) throws IOException {
        try (OutputStream out = Files.newOutputStream(shop.folder().resolve("made.pftrace"))) {
            for (Packet.Builder packet : packets) {
                out.write('\n');
                packet.build().writeDelimitedTo(out);
            }
        }
        return read("made.pftrace");
    }

    private Recording readText(String text) throws IOException {
        Files.writeString(shop.folder().resolve("made.txt"), text);
        return read("made.txt");
    }

    private Recording read(String name) {
        return CaptureFiles.read(
                shop.folder().resolve(name), ReadOptions.defaults().withTimeline());
    }

    private static SampledThread threadAt(Recording recording, int tid, long timeNanos) {
        return recording.threads().get(recording.threads().withTid(tid, timeNanos));
    }

    private static List<String> wakeUps(Recording recording) {
        WakeUpTable table = recording.intervals().wakeUps();
        return IntStream.range(0, table.size())
                .mapToObj(row -> table.wokenTid(row) + " by " + table.wakerTid(row) + " at " + table.timeNanos(row))
                .toList();
    }

    private static List<String> intervals(Recording recording) {
        IntervalTable table = recording.intervals();
        return IntStream.range(0, table.size())
                .mapToObj(row -> table.kind(row) + " " + table.tid(row) + " " + table.startNanos(row) + " "
                        + table.endNanos(row))
                .toList();
    }
}
