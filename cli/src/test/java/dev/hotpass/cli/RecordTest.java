package dev.hotpass.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code hotpass record}, with the real perf and with a stand-in for adb. */
class RecordTest {
    /**
     * A device whose storage is the folder {@code device}, at the API level {@code SDK}. Its commands are scripts in {@code
     * bin}. simpleperf's words are those of cmd_list.cpp, cmd_record.cpp and environment.cpp in Android 9, 12 and 15.
     */
    private static final String ADB = """
            echo "$@" >>adb.log
            export SDK=${SDK-28}
            [ "$1" = devices ] && exec printf "List of devices attached\\\\n${DEVICES-phone\\\\tdevice}\\\\n"
            [ "$3" = pull ] && exec cp "device/${4##*/}" "$5"
            PATH=$PWD/bin/device:$PATH exec sh -c "$(echo "$4" | sed -E 's#/data/(local/tmp|misc/perfetto-traces)#device#g')"
            """;

    private static final String SIMPLEPERF = """
            [ "$1" = list ] && exec printf '%s\\n' dwarf-based-call-graph trace-offcpu ${CLOCK-set-clockid}
            [ -z "$REFUSAL" ] || { echo "$REFUSAL" >&2; exit 1; }
            case "${CLOCK-set}$*" in record*--clockid*) echo 'Setting clockid is not supported by the kernel.'; exit 1; esac
            if [ -n "$RELEASE_BUILD" ]; then
              [ $SDK = 28 ] && echo "Package $3 doesn't exist or isn't debuggable." && exit 1
              echo "simpleperf_app_runner: package is neither debuggable nor profileable from shell: $3"; exit 1
            fi
            while [ "$1" != -o ]; do shift; done
            if [ -n "$STOPPED" ] || [ -e stopped ]; then
              sleep 0.3; touch waiting; echo "simpleperf I environment.cpp:545] Waiting for process of app" >&2
            fi
            cp capture "$2"
            [ -z "$HANG" ] || { echo $$ >recording; exec sleep 60; }
            """;

    /** That of Android 9 lacks --txt. The trace is whole only once it has been told to stop. */
    private static final String PERFETTO = """
            [ $SDK != 28 ] && [ -z "$NO_TRACE" ] || { echo 'Could not connect to the traced socket' >&2; exit 1; }
            cat >config
            while [ "$1" != -o ]; do shift; done
            : >"$2"; echo "$2" >tracing; echo 4242
            """;

    /** An app that starts before simpleperf waits for it has lost its start. */
    private static final String AM = """
            case $1 in
              get-current-user) echo 10 ;;
              force-stop) rm -f waiting; touch stopped ;;
              broadcast) echo "Broadcast completed: result=${RESULT-0}" ;;
              start) [ -e waiting ] || touch too-early; [ -n "$CRASH" ] || echo "$4" >started
            esac
            """;

    /** The app has two launcher activities, so resolving them gives the system's chooser. */
    private static final String CMD = """
            [ $2 = query-activities ] || exec echo android/com.android.internal.app.ResolverActivity
            [ -z "$ACTIVITY" ] || exec echo "$ACTIVITY"
            printf '2 activities found:\\n  Activity #0:\\n    priority=0\\n    com.example.game/.Main\\n  Activity #1:\\n    com.example.game/.Leaks\\n'
            """;

    private static final String PKILL = """
            case $2 in
              *data) [ ! -e recording ] || { kill $(cat recording); rm recording; } ;;
              *) [ ! -e tracing ] || { cp trace $(cat tracing); rm tracing; }
            esac
            """;

    @TempDir
    Path folder;

    private Shell phone() throws IOException {
        Shell shell = new Shell(folder);
        Files.createDirectories(folder.resolve("bin/device"));
        Files.writeString(Files.createDirectory(folder.resolve("device")).resolve("libllvm-glnext.so"), "a driver");
        shell.executable("adb", ADB);
        shell.executable("device/simpleperf", SIMPLEPERF);
        shell.executable("device/pm", "[ $2 = com.example.game ] && echo package:/data/app/base.apk");
        shell.executable(
                "device/dumpsys",
                "printf -- '---PROFILEDATA---\\nFlags,IntendedVsync,FrameCompleted,\\n0,1000000000,1040000000,\\n---PROFILEDATA---\\n'");
        shell.executable("device/pkill", PKILL);
        shell.executable("device/pgrep", "case $2 in *data) [ -e recording ] ;; *) [ -e tracing ]; esac");
        shell.executable("device/perfetto", PERFETTO);
        shell.executable("device/getprop", "case $1 in *sdk) echo $SDK ;; *traced) echo running; esac");
        shell.executable("device/pidof", "[ -z \"$STOPPED\" ] || [ -e started ]");
        shell.executable("device/am", AM);
        shell.executable("device/cmd", CMD);
        shell.executable("device/id", "echo 2000");
        shell.executable(
                "device/run-as", "[ -z \"$PROFILEABLE\" ] || { echo \"run-as: package not debuggable: $1\"; exit 1; }");
        Files.writeString(folder.resolve("device/libllvm-qgl.so"), "its passes");
        new AndroidTrace()
                .process(100, "com.example.game")
                .process(200, "com.android.systemui")
                .thread(200, 201, "RenderThread")
                .slice(100, 900, 901, "QueuePresentKHR")
                .slice(100, 999.5, 1000, "QueuePresentKHR")
                .slice(100, 1000.1, 1039.9, "Shader.CreateGPUProgram")
                .slice(100, 1040, 1040.5, "QueuePresentKHR")
                .slice(201, 950, 1030, "shader_compile")
                .frame(200, 950, 1035, true)
                .write(folder.resolve("trace"));
        String compile = "RenderThread;main;load;link@libllvm-glnext.so;x@../../../libGLES$(touch evil).so 40";
        Files.writeString(
                folder.resolve("capture"), Script.of(compile, "RenderThread;main;y@libGLES';touch evil;'.so 1"));
        return shell;
    }

    @Test
    void anAppGoesFromNothingToItsVerdict() throws Exception {
        Run run = phone().run("hotpass record --app com.example.game").succeeded();
        Path recording = folder.resolve("hotpass-recording");
        assertThat(run.out()).startsWith("1 of 1 frame was lost to shader compilation");
        assertThat(recording.resolve("binaries/data/libllvm-glnext.so")).hasContent("a driver");
        assertThat(recording.resolve("binaries/data/libllvm-qgl.so")).hasContent("its passes");
        assertThat(recording.resolve("report.html")).isNotEmptyFile();
        assertThat(recording.resolve("hotpass-recording.txt")).content().contains("shader-cache on");
        assertThat(folder.resolve("adb.log"))
                .content()
                .contains("--trace-offcpu", "--clockid monotonic")
                .doesNotContain("force-stop", "perfetto", "pull /data/libgame.so", "pull /data/../");
        assertThat(folder.resolve("evil")).doesNotExist();
        assertDeviceIsClean();
        assertThat(Run.json("frames", recording).get("late_count").asInt()).isEqualTo(1);
        Files.move(recording, Files.createDirectory(folder.resolve("runs")).resolve("first"));
        assertThat(Run.json("top", folder.resolve("runs")).get("samples").asInt())
                .isEqualTo(41);
    }

    @ParameterizedTest
    @ValueSource(ints = {29, 35})
    void aGameIsStartedAndGetsItsFramesFromPerfetto(int sdk) throws Exception {
        Run run = phone().run("SDK=" + sdk + " STOPPED=1 hotpass record --app com.example.game -o run")
                .succeeded();

        assertThat(run.out()).startsWith("1 of 1 frame was lost to shader compilation");
        assertThat(folder.resolve("run/hotpass-recording.txt")).content().contains("shader-cache off");
        assertThat(folder.resolve("started")).hasContent("com.example.game/.Main");
        assertThat(folder.resolve("too-early")).doesNotExist();
        assertThat(Files.readString(folder.resolve("config")).contains("compact_sched"))
                .isEqualTo(sdk > 29);
        assertThat(folder.resolve("config"))
                .content()
                .contains("sched_waking", "\"gfx\"", "frametimeline", "com.example.game");
        assertThat(folder.resolve("adb.log")).content().doesNotContain("gfxinfo");
        assertDeviceIsClean();
        // The game's slice is joined, and SystemUI's longer one is not the game's.
        assertThat(Run.json("compiles", folder.resolve("run"))
                        .get("compiles")
                        .valueStream()
                        .map(row -> row.get("tid") + " " + row.get("wall_ns")))
                .contains("100 39800000")
                .allMatch(row -> row.startsWith("100 "));

        Path packed = folder.resolve("packed-copy");
        Run.hotpass("pack", folder.resolve("run"), "-o", packed).succeeded();
        assertThat(PrivacyTest.textOfPack(packed)).doesNotContain("systemui");
        assertThat(Run.json("frames", packed).get("frames"))
                .isEqualTo(Run.json("frames", folder.resolve("run")).get("frames"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"SDK=31 NO_TRACE=1", "SDK=31 CLOCK="})
    void withoutATraceTheFramesAreGfxinfos(String setting) throws Exception {
        Run run = phone().run(setting + " hotpass record --app com.example.game -o run")
                .succeeded();

        assertThat(run.out()).startsWith("1 of 1 frame was lost");
        assertThat(folder.resolve("run/frames.txt")).exists();
        assertDeviceIsClean();
    }

    @ParameterizedTest
    @CsvSource({"A=1, off", "PROFILEABLE=1 RESULT=14, off", "PROFILEABLE=1, on"})
    void anAppIsRestartedForEachRunAndKeepsItsData(String setting, String cache) throws Exception {
        Run run = phone().run(setting + " SDK=35 hotpass record --runs 2 --app com.example.game -o runs")
                .succeeded();

        assertThat(run.out()).startsWith("2 of 2 runs lost frames to compiles.");
        assertThat(run.err().contains("may start warm")).isEqualTo(cache.equals("on"));
        assertThat(folder.resolve("runs/run-2/hotpass-recording.txt")).content().contains("shader-cache " + cache);
        assertThat(folder.resolve("too-early")).doesNotExist();
        List<String> calls = Files.readAllLines(folder.resolve("adb.log"));
        assertThat(calls).filteredOn(call -> call.contains("am start")).hasSize(2);
        assertThat(calls).noneMatch(call -> call.contains("pm clear"));
        assertThat(calls)
                .filteredOn(call -> call.contains("rm -rf"))
                .hasSize(2)
                .allSatisfy(
                        call -> assertThat(call.replaceFirst(".*rm -rf ", "").split(" "))
                                .allMatch(file -> file.matches(
                                        "/data/user_de/10/com.example.game/(code_)?cache/com\\.android\\..*_cache.*")));
        assertThat(folder.resolve("runs/run-2/binaries/data/libllvm-qgl.so")).hasContent("its passes");
        assertThat(Files.isSameFile(
                        folder.resolve("runs/run-1/binaries/data/libllvm-qgl.so"),
                        folder.resolve("runs/run-2/binaries/data/libllvm-qgl.so")))
                .isTrue();
        assertDeviceIsClean();
    }

    @Test
    void aRunningProgramIsRecordedAndLeftRunning() throws Exception {
        Tool.named("perf");
        Run run = new Shell(folder)
                .run(
                        "sh -c 'sha256sum /dev/zero & trap \"kill $!\" TERM; wait' >/dev/null 2>&1 & hotpass record --pid $! -d 1 -F 200 -o run; echo exit $?; kill $! && echo alive");

        assertThat(run.out()).endsWith("exit 0\nalive\n");
        assertThat(run.err()).contains("no frames, shaders' names or marks");
        assertThat(Run.json("info", folder.resolve("run")).at("/threads/0/name").asText())
                .isEqualTo("sha256sum");
        Run.hotpass("record", "--pid", 99_999_999).refused("no such process");
        Run.hotpass("record", "--pid", 1, "--runs", 2).refused("--runs needs to start the program");
    }

    @Test
    void sigtermLeavesNothingOnTheDevice() throws Exception {
        Run run = phone().run(
                        "SDK=35 HANG=1 hotpass record --app com.example.game & until [ -e recording ]; do sleep 0.1; done; kill $!; wait $!");

        assertThat(run.exitCode()).isEqualTo(143);
        assertThat(run.err()).endsWith("hotpass: interrupted. Nothing was kept.\n");
        assertThat(folder.resolve("hotpass-recording")).doesNotExist();
        assertDeviceIsClean();
    }

    @Test
    void anotherEventIsSampledOnRequest() throws Exception {
        Tool.named("perf");
        new Shell(folder)
                .run("hotpass record -e page-faults -o run -- glslangValidator --version")
                .succeeded();
        assertThat(Run.json("info", folder.resolve("run")).at("/events/0/name").asText())
                .startsWith("page-faults");
        new Shell(folder).run("hotpass record -e no-such-event -- true").refused("no-such-event");
    }

    @Test
    void ctrlCKeepsWhatWasRecorded() throws Exception {
        Run run = phone().run(
                        "set -m; SDK=35 HANG=1 hotpass record --app com.example.game & until [ -e recording ]; do sleep 0.1; done; kill -INT -- -$!; wait $!");
        assertThat(run.succeeded().out()).startsWith("1 of 1 frame was lost");
        assertDeviceIsClean();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "DEVICES=|com.example.game|sees no device",
                "DEVICES='a\\tdevice\\nb\\tdevice'|com.example.game|--serial: a, b",
                "DEVICES='a\\tunauthorized'|com.example.game|allow USB debugging",
                "A=1|com.other|not installed",
                "A=1|'a;touch evil'|package's name",
                "RELEASE_BUILD=1|com.example.game|Make it debuggable",
                "SDK=31 RELEASE_BUILD=1|com.example.game|Add <profileable",
                "SDK=35 REFUSAL=\"isn't debuggable/profileable.\"|com.example.game|Add <profileable",
                "SDK=35 STOPPED=1 CRASH=1|com.example.game|did not start",
                "STOPPED=1 ACTIVITY='No activity found'|com.example.game|is not running",
                "REFUSAL='no space'|com.example.game|no space"
            })
    void aFailureGetsItsRemedyAndLeavesNothing(String setting, String app, String remedy) throws Exception {
        Run run = phone().run(setting + " hotpass record --app " + app);
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains(remedy);
        assertThat(folder.resolve("hotpass-recording")).doesNotExist();
        assertDeviceIsClean();
    }

    @Test
    void aPerfThatIsMissingOrForbiddenGetsItsRemedy() throws Exception {
        Shell shell = new Shell(folder);
        shell.run("PATH=bin hotpass record -- game").refused("found no perf", "linux-perf");
        shell.executable("perf", "echo 'Consider adjusting /proc/sys/kernel/perf_event_paranoid' >&2; exit 255");
        shell.run("hotpass record -- game").refused("sysctl kernel.perf_event_paranoid=1");
        shell.executable(
                "perf",
                "echo 'WARNING: check /proc/sys/kernel/perf_event_paranoid' >&2; case $* in *32M*) exit 255; esac");
        shell.run("hotpass record -- game").refused("game: found no such program");
        shell.run("hotpass record -o bin -- game").refused("new or empty folder");
    }

    @Test
    void aProgramThatIsMissingOrFailsIsNamed() throws Exception {
        Tool.named("perf");
        new Shell(folder).run("hotpass record -- ./nope").refused("./nope: found no such program");
        assertThat(folder.resolve("hotpass-recording")).doesNotExist();
        Run crash = new Shell(folder)
                .run("ulimit -c 0; hotpass record --no-probe -- sh -c 'seq 3000000 >/dev/null; kill -SEGV $$'");
        assertThat(crash.err()).contains("sh was ended by signal 11");
        assertThat(crash.exitCode()).isEqualTo(3);
        assertThat(folder.resolve("hotpass-recording/probe.tsv")).doesNotExist();
    }

    /** The expected causes are what the game does in those frames, by its source. */
    @Test
    void theSampleGameGoesFromNothingToItsVerdict() throws Exception {
        Tool.named("perf");
        assumeTrue(
                Files.exists(Path.of("/usr/include/EGL/egl.h")) || "true".equals(System.getenv("CI")),
                "EGL's headers are absent");
        Tool.named("gcc")
                .run(
                        folder,
                        "-O1",
                        "-g",
                        "-fno-inline",
                        "-pthread",
                        "-o",
                        "game",
                        Run.sample("src/game.c"),
                        Run.sample("src/materials.c"),
                        "-lEGL",
                        "-lOpenGL",
                        "-lm");
        Run run = new Shell(folder)
                .run(
                        "LP_NUM_THREADS=0 LIBGL_ALWAYS_SOFTWARE=1 STOPWATCH=times hotpass record -o run -- ./game --hitches")
                .succeeded();
        assertThat(run.err()).contains("MB a second").doesNotContain("could not be copied");
        assertThat(folder.resolve("run/hotpass-recording.txt")).content().contains("shader-cache off");
        assertThat(run.out()).containsPattern("^\\d+ of 121 frames were lost").contains("run/report.html");
        assertThat(folder.resolve("run/report.html")).isNotEmptyFile();
        Files.delete(folder.resolve("game"));
        Path recording = folder.resolve("run");
        // The loading screen is frame 0.
        JsonNode frames = Run.json("frames", recording).get("frames");
        assertThat(frames.get(26).get("callers").toString()).contains("load_level");
        assertThat(frames.get(51).get("cause").asText()).isEqualTo("compile");
        // Some versions of Mesa compile again for the render thread's own context, so either part may be the larger.
        assertThat(frames.get(76).get("waited_for_compile_ns").asLong()).isPositive();
        assertThat(Run.named(Run.json("shaders", recording).get("programs"), "water")
                                .get("wall_ns")
                                .asLong()
                        / 1e6)
                .isCloseTo(ShadersTest.firstUses(folder.resolve("times")).get("water"), withinPercentage(10));

        Path packed = folder.resolve("packed-copy");
        Run.hotpass("pack", recording, "-o", packed).succeeded();
        Files.delete(recording.resolve("samples.unwound"));
        for (String command : List.of("frames", "shaders")) {
            assertThat(Run.json(command, packed).get("verdict"))
                    .isEqualTo(Run.json(command, recording).get("verdict"));
        }
        assertThat(Run.hotpass("convert", packed, "--to", "folded").out())
                .isEqualTo(Run.hotpass("convert", recording, "--to", "folded").out());
    }

    @Test
    void aProgramsOwnLogIsKept() throws Exception {
        Tool.named("perf");
        new Shell(folder)
                .run(
                        "hotpass record --no-probe -o run -- sh -c 'seq 3000000 >/dev/null; echo start_s,end_s >$HOTPASS_FRAMES'");
        assertThat(folder.resolve("run/frames.txt")).hasContent("start_s,end_s");
    }

    private void assertDeviceIsClean() {
        assertThat(folder.resolve("device").toFile().list())
                .containsExactlyInAnyOrder("libllvm-glnext.so", "libllvm-qgl.so");
    }
}
