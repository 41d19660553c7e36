package dev.hotpass.cli;

import static dev.hotpass.cli.Message.fields;
import static dev.hotpass.cli.Run.hotpass;
import static dev.hotpass.cli.Run.json;
import static dev.hotpass.cli.Run.sample;
import static dev.hotpass.cli.Run.shared;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.luben.zstd.Zstd;
import dev.hotpass.formats.files.CaptureFiles;
import dev.hotpass.formats.input.ReadOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real trace's figures come from Perfetto's trace processor and from a count of its packets. */
class PerfettoTest {
    private static final String REAL = "captures/perfetto/android12-sampling.pftrace";
    private static final long MS = 1_000_000;
    private static final long BOOT_AHEAD_OF_MONOTONIC = 5_000 * MS;
    private static final int APP = 100;
    private static final int RENDER = 101;
    private static final int WORKER = 102;

    @TempDir
    Path folder;

    @Test
    void theRealTraceHasItsKnownFigures() {
        JsonNode info = json("info", shared(REAL));
        assertThat(info.get("samples").asInt()).isEqualTo(684);
        assertThat(info.get("lost_samples").asInt()).isEqualTo(58);
        assertThat(info.get("cut_off_samples").asInt()).isEqualTo(136);
        assertThat(info.get("start_ns").asLong()).isEqualTo(3958539411500L);
        assertThat(info.at("/properties/switches").asText()).isEqualTo("24,698");
        assertThat(info.at("/properties/frames").asText()).isEqualTo("161, of which 152 presented late");
        assertThat(info.get("warnings")).isEmpty();
        List<String> first = hotpass("convert", shared(REAL), "--to", "perf-script").lines().stream()
                .takeWhile(line -> !line.isEmpty())
                .toList();
        assertThat(first).hasSize(1 + 33);
        assertThat(first.get(0)).startsWith("traced_probes\t446/446 [002] 3958.539411500: 20000000 cpu-clock");
        assertThat(first.get(1)).contains("smp_call_function_many_cond ([kernel.kallsyms])");
        assertThat(first.get(33)).contains("__libc_init (/apex/com.android.runtime/lib64/bionic/libc.so)");
    }

    /** Long enough for several threads to start. Traces may be joined end to end. */
    @Test
    void aLongTraceWithACutEndReadsTheSameForAnyNumberOfJobs() throws IOException {
        byte[] once = hotpass("convert", sample("stutter.trace"), "--to", "perfetto")
                .succeeded()
                .bytes();
        int copies = 1 + 10_000_000 / once.length;
        Path trace = folder.resolve("long.pftrace");
        try (OutputStream out = Files.newOutputStream(trace)) {
            for (int copy = 0; copy < copies; copy++) {
                out.write(once);
            }
            out.write(once, 0, 3);
        }
        assertThat(json("info", trace, "--jobs", 8).get("samples").asInt()).isEqualTo(1_947 * copies);
        Run parallel = hotpass("top", trace, "--jobs", 8).succeeded();
        assertThat(parallel.err()).contains(String.format(Locale.ROOT, "at byte %,d;", once.length * copies));
        assertThat(parallel.out()).isEqualTo(hotpass("top", trace, "--jobs", 1).out());
    }

    @Test
    void theLauncherHasItsFramesWithAndroidsVerdict() {
        JsonNode report = json("frames", shared(REAL), "--pid", 1323);
        assertThat(report.get("frame_count").asInt()).isEqualTo(37);
        assertThat(report.get("thread").asText()).isEqualTo("RenderThread");
        assertThat(report.get("frames").findValuesAsText("source_verdict"))
                .filteredOn(verdict -> verdict.startsWith("late"))
                .hasSize(32);
        assertThat(json("frames", shared(REAL), "--tid", 2328)
                        .get("frame_count")
                        .asInt())
                .isEqualTo(37);
        Run other = hotpass("frames", shared(REAL), "--pid", 446);
        assertThat(other.exitCode()).isEqualTo(2);
        assertThat(other.err()).contains("no frames of a selected process", "pid 1323 with 37 frames");
    }

    /** The process with most frames, SystemUI, compiles nothing. */
    @Test
    void ofSeveralAppsTheAnswerIsOnOneThatCompiledAndNamesTheOthers() {
        for (String command : List.of("frames", "summary")) {
            assertThat(hotpass(command, shared(REAL), "--verbose").succeeded().out())
                    .contains(
                            "3 of 37 frames of com.google.android.apps.nexuslauncher (pid 1323) were lost",
                            "chrome (pid 10296) compiled during late frames of its own. Choose it with --pid.",
                            "a sample every 20 ms");
        }
    }

    @Test
    void withoutATimelineNothingOfTheSchedulingIsKept() {
        assertThat(CaptureFiles.read(shared(REAL), ReadOptions.defaults())
                        .intervals()
                        .size())
                .isZero();
        assertThat(CaptureFiles.read(shared(REAL), ReadOptions.defaults().withTimeline())
                        .intervals()
                        .size())
                .isGreaterThan(10_000);
    }

    @Test
    void bothPacketFormsGiveTheSameStacks() throws IOException {
        Message counter = fields(1, 1, 2, "cpu-clock", 3, 1, 5, 1000);
        Path trace = file(
                threads(),
                fields(10, 1, 13, 1, 59, fields(12, fields(1, fields(4, 1, 2, 1000))), 12, stacks("main", "draw")),
                fields(10, 1, 8, MS, 66, fields(1, 0, 2, APP, 3, RENDER, 4, 1, 6, 77 * MS)),
                fields(10, 2, 13, 1, 12, stacks("main", "draw").and(48, fields(1, 1, 2, APP, 3, RENDER), 50, counter)),
                fields(10, 2, 8, 2 * MS, 135, fields(2, 1, 6, 1, 10, 1, 11, 1000)),
                fields(
                        10,
                        2,
                        8,
                        3 * MS,
                        135,
                        fields(
                                1,
                                fields(3, RENDER),
                                5,
                                fields(1, fields(1, "main"), 1, fields(1, "draw")),
                                9,
                                counter,
                                11,
                                1000)));
        assertThat(hotpass("convert", trace, "--to", "folded").lines())
                .containsExactly("RenderThread;main;draw 3000000");
    }

    @Test
    void internedStateBelongsToASequenceAndCanBeCleared() throws IOException {
        Path trace = file(
                threads(),
                fields(10, 1, 12, stacks("main", "one")),
                fields(10, 2, 12, stacks("main", "two")),
                perfSample(1, MS),
                perfSample(2, 2 * MS),
                fields(10, 1, 13, 1, 12, stacks("main", "three")),
                perfSample(1, 3 * MS),
                fields(10, 2, 41, 1),
                perfSample(2, 4 * MS),
                fields(10, 1, 66, fields(17, 5)),
                fields(10, 1, 66, fields(18, 2)),
                fields(10, 1, 66, fields(18, 4)));
        assertThat(Script.fold(trace))
                .containsExactly("RenderThread;main;one 1", "RenderThread;main;three 1", "RenderThread;main;two 1");
        assertThat(json("info", trace).get("lost_samples").asInt()).isEqualTo(1 + 5 + 1);
        assertThat(hotpass("compiles", trace, "--budget", "1s").exitCode()).isEqualTo(3);
    }

    @Test
    void aCounterThatRanOnThroughOtherWorkIsNoSamplesWeight() throws IOException {
        List<Message> packets = new ArrayList<>(List.of(
                threads(),
                fields(10, 1, 59, fields(12, fields(1, fields(4, 10, 2, 1000))), 12, stacks("main", "draw"))));
        for (long millis : new long[] {50, 52, 51, 90, 91}) {
            packets.add(fields(10, 1, 8, millis * MS, 66, fields(2, APP, 3, RENDER, 4, 1, 6, millis * 3000)));
        }
        JsonNode top = json("top", file(packets.toArray(Message[]::new)));
        assertThat(top.get("event").asText()).isEqualTo("cpu-cycles");
        assertThat(top.get("weight").asLong()).isEqualTo(5 * 3000);
    }

    @Test
    void appendedSymbolsAndJavaNamesApply() throws IOException {
        Path trace = file(
                threads(),
                fields(10, 1, 12, stacks("a.b.c", "", "")),
                perfSample(1, MS),
                fields(
                        61,
                        fields(
                                1,
                                "/data/com.game/libgame.so",
                                2,
                                new byte[] {1, 2},
                                3,
                                fields(1, 0x20, 2, fields(1, "inner"), 2, fields(1, "outer")))),
                fields(
                        64,
                        fields(1, "com.game", 3, fields(1, "a.b", 2, "com.game.View", 4, fields(1, "c", 2, "draw")))));
        assertThat(Script.fold(trace)).containsExactly("RenderThread;com.game.View.draw;outer;inner;libgame.so[+30] 1");
        assertThat(json("info", trace).at("/unnamed_libraries/0/build_id").asText())
                .isEqualTo("0102");
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "compact", "zlib", "zstd"})
    void slicesAloneGiveCompilesAndFrames(String form) throws IOException {
        byte[] plain = systemTrace(form.equals("compact"));
        ByteArrayOutputStream deflated = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(deflated)) {
            out.write(plain);
        }
        Path trace = form.equals("zlib")
                ? file(fields(50, deflated.toByteArray()))
                : form.equals("zstd") ? file(fields(133, Zstd.compress(plain))) : file(plain);
        JsonNode compiles = json("compiles", trace);
        assertThat(compiles.get("verdict").asText()).contains("measured by slices");
        assertThat(compiles.get("compiles")).hasSize(2);
        assertFields(
                compiles.at("/compiles/0"),
                "measured_by=slices",
                "wall_ns=40000000",
                "cpu_ns=34000000",
                "starved_ns=4000000",
                "wait_ns=2000000",
                "programs=2",
                "error=0",
                "compiler=Skia",
                "phase=driver_link_program",
                "caller=DrawFrames",
                "thread_kind=render");
        assertFields(compiles.at("/waits/0"), "worker=worker", "compile_ns=30000000", "inferred=true");
        JsonNode frames = json("frames", trace);
        assertFields(frames, "measured_by=slices", "thread=RenderThread", "frame_count=3", "late_count=2");
        assertFields(frames.at("/frames/0"), "late=false", "source_verdict=on time");
        assertFields(
                frames.at("/frames/1"),
                "cause=compile",
                "compile_ns=36000000",
                "starved_ns=4000000",
                "other_work_ns=10000000",
                "source_verdict=late: app deadline missed",
                "programs=2");
        assertFields(frames.at("/frames/2"), "cause=waited-for-compile", "waited_for_compile_ns=30000000");
        assertThat(hotpass("compiles", trace, "--budget", "39ms").exitCode()).isEqualTo(1);
        assertThat(hotpass("compiles", trace, "--budget", "41ms").exitCode()).isZero();
        assertThat(hotpass("frames", trace, "--max-late", "1").exitCode())
                .as("with a short wait that only timing shows")
                .isEqualTo(3);
    }

    @Test
    void aRuleNamesAnEnginesOwnSlicesAndWithoutItNoGatePasses() throws IOException {
        Message ownClock = fields(1, fields(1, 64, 2, 7, 3, 1, 4, 1000), 1, fields(1, 6, 2, 1000 * MS));
        Path trace = file(
                fields(
                        10,
                        1,
                        13,
                        1,
                        59,
                        fields(58, 64, 11, fields(11, 9)),
                        6,
                        ownClock,
                        12,
                        fields(2, fields(1, 1, 2, "Build PSO"))),
                fields(10, 1, 60, fields(1, 9, 4, fields(1, APP, 2, RENDER, 5, "RenderThread"))),
                fields(10, 1, 8, 5_000, 11, fields(9, 1, 10, 1)),
                fields(10, 1, 8, 30_000, 11, fields(9, 2)));
        Run unruled = hotpass("compiles", trace, "--budget", "16ms");
        assertThat(unruled.exitCode()).isEqualTo(3);
        assertThat(unruled.out()).startsWith("Cannot tell");
        Path rules = Files.writeString(folder.resolve("rules"), "hotpass-rules 1\ncompiler Engine\nslice Build*PSO\n");
        assertFields(
                json("compiles", trace, "--rules", rules).at("/compiles/0"),
                "compiler=Engine",
                "start_ns=1005000000",
                "wall_ns=30000000");
    }

    @Test
    void aTraceGivesFramesToARecordingOnAnotherClock() throws IOException {
        Path text = Script.file(
                folder,
                "game;main;update 20",
                "RenderThread;start_thread;load;glLinkProgram 40",
                "game;main;update 20");
        long start = 1_000 * MS + BOOT_AHEAD_OF_MONOTONIC;
        Path trace = file(snapshot(), frameStart(1, start + 18 * MS, 2, 64), frameEnd(1, start + 62 * MS));
        JsonNode frames = json("frames", text, "--frames", trace);
        assertFields(frames, "thread=RenderThread", "frame_count=1");
        assertFields(
                frames.at("/frames/0"),
                "start_ns=1018000000",
                "cause=compile",
                "source_verdict=late: app deadline missed");
    }

    @Test
    void aCompileThatBothSamplesAndSlicesShowIsListedOnce() throws IOException {
        Path trace = file(
                threads(),
                fields(
                        10,
                        1,
                        59,
                        fields(12, fields(1, fields(4, 1, 2, 100))),
                        12,
                        stacks("main", "load", "glLinkProgram")),
                perfSample(1, 20 * MS),
                perfSample(1, 30 * MS),
                fields(1, fields(2, marker(5, RENDER, "B|100|shader_compile"), 2, marker(38, RENDER, "E|100"))));
        JsonNode rows = json("compiles", trace).get("compiles");
        assertThat(rows).hasSize(1);
        assertFields(rows.get(0), "measured_by=slices", "wall_ns=33000000", "caller=load");
    }

    @Test
    void anExportReadsBackWithItsCompilesAndFramesAsSlices() throws IOException {
        Path capture = shared("captures/scenes/named.perf-script.zst");
        Path log = shared("captures/scenes/named.frames.tsv");
        Path trace = file(hotpass("convert", capture, "--to", "perfetto", "--frames", log)
                .succeeded()
                .bytes());
        assertThat(json("top", trace).get("weight"))
                .isEqualTo(json("top", capture).get("weight"));
        int compileCount =
                json("compiles", capture, "--limit", 0).get("compiles").size();
        int waitCount = json("compiles", capture, "--limit", 0).get("waits").size();
        assertThat(json("info", trace).at("/properties/slices").asInt()).isEqualTo(250 + compileCount + waitCount);
    }

    @Test
    void anExportKeepsEveryStackAndWeight() throws IOException {
        for (Path capture :
                List.of(sample("stutter.trace"), shared("faults/inputs/sampled-group.data"), shared(REAL))) {
            Path trace = file(
                    hotpass("convert", capture, "--to", "perfetto").succeeded().bytes());
            assertThat(json("top", trace, "--limit", 0).get("rows"))
                    .isEqualTo(json("top", capture, "--limit", 0).get("rows"));
        }
        hotpass("convert", Files.writeString(folder.resolve("folded"), "a;b 1\n"), "--to", "perfetto")
                .refused("no timestamps");
    }

    @Test
    void aCutInsideAnyPacketWarnsOrIsRefused() throws IOException {
        List<Message> packets = List.of(
                snapshot(),
                threads(),
                fields(10, 1, 12, stacks("main", "draw")),
                perfSample(1, MS),
                perfSample(1, 2 * MS));
        Message whole = fields();
        for (Message packet : packets) {
            int start = whole.bytes().length;
            byte[] bytes = whole.and(1, packet).bytes();
            for (int length = start + 1; length < bytes.length; length++) {
                Run run = hotpass("info", file(Arrays.copyOf(bytes, length)));
                if (run.exitCode() == 0) {
                    assertThat(run.err()).contains("cut short");
                } else {
                    run.refused();
                }
            }
        }
    }

    @Test
    void mutationsNeverCrash() throws IOException {
        ByteArrayOutputStream both = new ByteArrayOutputStream();
        both.writeBytes(systemTrace(true));
        both.writeBytes(systemTrace(false));
        both.writeBytes(fields(
                        1,
                        fields(10, 1, 12, stacks("main", "glLinkProgram")),
                        1,
                        perfSample(1, 1030 * MS),
                        1,
                        perfSample(1, 1031 * MS))
                .bytes());
        Random random = new Random(1);
        for (int round = 0; round < 600; round++) {
            byte[] mutated = round % 2 == 0 ? both.toByteArray() : systemTrace(true);
            random.ints(1 + random.nextInt(4), 0, mutated.length).forEach(at -> mutated[at] = (byte) random.nextInt());
            Run run = round % 5 == 4
                    ? hotpass("convert", file(mutated), "--to", "perfetto")
                    : hotpass(List.of("frames", "compiles", "info", "summary").get(round % 5), file(mutated));
            if (run.exitCode() != 0) {
                assertThat(run.exitCode()).isEqualTo(2);
                assertThat(run.err()).doesNotContain("internal error");
            }
        }
    }

    /**
     * Three frames. In the second the render thread builds two programs in 40 ms, of which it is preempted for 4 and
     * blocked for 2. In the third it waits for a worker's compile of 30 ms.
     */
    private static byte[] systemTrace(boolean isCompact) {
        long[][] switches = {
            {1000, 0, 0, RENDER},
            {1030, RENDER, 256, 0},
            {1034, 0, 0, RENDER},
            {1040, RENDER, 2, 0},
            {1042, 0, 0, RENDER},
            {1102, RENDER, 1, WORKER},
            {1133, WORKER, 1, RENDER},
            {1140, RENDER, 1, 0}
        };
        Message bundle = fields(1, 0);
        Message compact = fields(5, "");
        for (int i = 0; i < switches.length; i++) {
            long[] change = switches[i];
            compact.and(
                    1,
                    new long[] {(change[0] - (i == 0 ? 0 : switches[i - 1][0])) * MS},
                    2,
                    new long[] {change[2]},
                    3,
                    new long[] {change[3]},
                    6,
                    new long[] {0});
            if (!isCompact) {
                bundle.and(2, fields(1, change[0] * MS, 4, fields(2, change[1], 4, change[2], 6, change[3])));
            }
        }
        Message early = fields(
                1,
                1,
                2,
                marker(1020, RENDER, "B|100|DrawFrames"),
                2,
                marker(1025, RENDER, "B|100|shader_compile"),
                2,
                marker(1026, RENDER, "B|100|driver_link_program"),
                2,
                marker(1027, RENDER, "C|100|count|3"));
        Message late = fields(
                1,
                2,
                2,
                marker(1054, RENDER, "E|100"),
                2,
                marker(1055, RENDER, "E"),
                2,
                marker(1055, RENDER, "B|100|shader_compile"),
                2,
                marker(1065, RENDER, "E|100"),
                2,
                marker(1070, RENDER, "E|100"),
                2,
                marker(1103, WORKER, "B|100|shader_compile"),
                2,
                marker(1133, WORKER, "E|100"));
        return traceOf(
                snapshot(),
                threads(),
                fields(1, late),
                fields(1, isCompact ? bundle.and(4, compact) : bundle),
                fields(1, early),
                frameStart(1, 1001 * MS, 1, 1),
                frameEnd(1, 1010 * MS),
                frameStart(2, 1020 * MS, 2, 64),
                frameEnd(2, 1070 * MS),
                frameStart(3, 1100 * MS, 2, 64),
                frameEnd(3, 1138 * MS));
    }

    private static Message snapshot() {
        return fields(6, fields(1, fields(1, 6, 2, BOOT_AHEAD_OF_MONOTONIC + 1), 1, fields(1, 3, 2, 1)));
    }

    private static Message threads() {
        return fields(
                2,
                fields(
                        1,
                        fields(1, APP, 3, "com.game"),
                        2,
                        fields(1, RENDER, 2, "RenderThread", 3, APP),
                        2,
                        fields(1, WORKER, 2, "worker", 3, APP)));
    }

    /** Interns stack 1, whose frames are at 0x10, 0x20 and so on of one library. */
    private static Message stacks(String... rootFirst) {
        Message interned = fields(
                17,
                fields(1, 1, 2, "data"),
                17,
                fields(1, 2, 2, "com.game"),
                17,
                fields(1, 3, 2, "libgame.so"),
                16,
                fields(1, 1, 2, new byte[] {1, 2}),
                19,
                fields(1, 1, 2, 1, 7, 1, 7, 2, 7, 3));
        Message stack = fields(1, 1);
        for (int id = 1; id <= rootFirst.length; id++) {
            interned.and(5, fields(1, id, 2, rootFirst[id - 1]), 6, fields(1, id, 2, id, 3, 1, 4, 0x10 * id));
            stack.and(2, id);
        }
        return interned.and(7, stack);
    }

    private static Message perfSample(int sequence, long nanos) {
        return fields(10, sequence, 8, nanos, 66, fields(2, APP, 3, RENDER, 4, 1, 6, nanos));
    }

    private static Message marker(long millis, int tid, String text) {
        return fields(1, millis * MS, 2, tid, 3, fields(2, text + "\n"));
    }

    private static Message frameStart(int cookie, long nanos, int presentation, int jank) {
        return fields(8, nanos, 76, fields(4, fields(1, cookie, 4, APP, 6, presentation, 9, jank)));
    }

    private static Message frameEnd(int cookie, long nanos) {
        return fields(8, nanos, 76, fields(5, fields(1, cookie)));
    }

    private static byte[] traceOf(Message... packets) {
        Message trace = fields();
        Stream.of(packets).forEach(packet -> trace.and(1, packet));
        return trace.bytes();
    }

    private static void assertFields(JsonNode row, String... namesAndValues) {
        assertThat(row.propertyStream()
                        .map(field -> field.getKey() + "=" + field.getValue().asText()))
                .contains(namesAndValues);
    }

    private Path file(Message... packets) throws IOException {
        return file(traceOf(packets));
    }

    private Path file(byte[] bytes) throws IOException {
        return Files.write(folder.resolve("trace"), bytes);
    }
}
