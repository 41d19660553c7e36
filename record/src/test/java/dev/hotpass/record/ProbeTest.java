package dev.hotpass.record;

import static dev.hotpass.model.run.BuildCall.Kind.COMPILE;
import static dev.hotpass.model.run.BuildCall.Kind.FIRST_BIND;
import static dev.hotpass.model.run.BuildCall.Kind.FIRST_DRAW;
import static dev.hotpass.model.run.BuildCall.Kind.LINK;
import static dev.hotpass.model.run.BuildCall.Kind.LOAD_BINARY;
import static dev.hotpass.model.run.BuildCall.Kind.PIPELINE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hotpass.formats.folder.RecordingFolder;
import dev.hotpass.model.run.BuildCall;
import dev.hotpass.model.run.CallSpan;
import dev.hotpass.model.run.ProbeLog;
import dev.hotpass.model.run.ShaderProgram;
import dev.hotpass.probe.Probe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The probe on Mesa's software drivers, built with AddressSanitizer and UndefinedBehaviorSanitizer. */
class ProbeTest {
    private static final Path PROBE = Path.of(System.getProperty("hotpass.root"), "probe");

    @TempDir
    static Path built;

    private static String sanitizerRuntime;

    @TempDir
    Path folder;

    private Program program;

    @BeforeAll
    static void build() throws IOException {
        Tools.need("gcc", "/usr/include/GLES3/gl32.h", "/usr/include/EGL/egl.h", "/usr/include/vulkan/vk_layer.h");
        Path sources = PROBE.resolve("src/test/c");
        Tools.run(
                PROBE.resolve("compile"),
                built.resolve("probe.so"),
                "gcc",
                "-fsanitize=address,undefined",
                "-fno-sanitize-recover=all",
                "-Wall",
                "-Wextra",
                "-Werror");
        Tools.run(
                "gcc",
                "-D_GNU_SOURCE",
                "-pie",
                "-fPIE",
                sources.resolve("host.c"),
                sources.resolve("vulkan_abi.c"),
                "-o",
                built.resolve("host"));
        Tools.run(
                "gcc",
                "-shared",
                "-fPIC",
                sources.resolve("gl_scene.c"),
                "-lEGL",
                "-lGLESv2",
                "-o",
                built.resolve("gl.so"));
        Tools.run(
                "gcc",
                "-shared",
                "-fPIC",
                sources.resolve("vulkan_scene.c"),
                "-lvulkan",
                "-o",
                built.resolve("vulkan.so"));
        Tools.run(
                "gcc",
                "-D_GNU_SOURCE",
                "-shared",
                "-fPIC",
                sources.resolve("binary_scene.c"),
                "-o",
                built.resolve("binary.so"));
        sanitizerRuntime = Tools.run("gcc", "-print-file-name=libasan.so").strip();
    }

    private ProbeLog record(Object... words) throws IOException {
        RecordingFolder recording = new RecordingFolder(folder);
        try (Probe probe = Probe.unpack()) {
            ProcessBuilder command = new ProcessBuilder().redirectErrorStream(true);
            Map<String, String> environment = command.environment();
            environment.putAll(Map.of(
                    "LIBGL_ALWAYS_SOFTWARE",
                    "1",
                    "MESA_SHADER_CACHE_DISABLE",
                    "true",
                    "ASAN_OPTIONS",
                    "detect_leaks=0"));
            environment.remove("LD_PRELOAD");
            probe.addTo(environment);
            String library = environment.remove("LD_PRELOAD");
            Files.copy(built.resolve("probe.so"), Path.of(library), StandardCopyOption.REPLACE_EXISTING);
            command.command(Tools.words(words).stream()
                    .map(word -> word.replace("$PROBE", sanitizerRuntime + ":" + library))
                    .toList());
            program = Program.finish(command.start());
            probe.save(recording.probeLog(), recording.shaders(), Map.of());
        }
        ProbeLog log = recording.probe().orElseThrow();
        assertThat(log.gaps()).isEmpty();
        return log;
    }

    private static List<BuildCall> calls(ProbeLog log, BuildCall.Kind kind) {
        return log.calls().stream().filter(call -> call.kind() == kind).toList();
    }

    @ParameterizedTest
    @CsvSource({"linked, exit, 0", "dlsym, exit, 0", "getproc, kill, 137"})
    void glIsLoggedHoweverItIsFoundAndHoweverItEnds(String way, String ending, int exitCode) throws IOException {
        ProbeLog log = record("env", "LD_PRELOAD=$PROBE", built.resolve("host"), built.resolve("gl.so"), way, ending);

        assertThat(program.exitCode()).as(program.output()).isEqualTo(exitCode);
        assertThat(program.output().lines().filter(line -> line.startsWith("pixel")))
                .containsExactly("pixel 00ff00 error 0", "pixel 0000ff error 0", "pixel ff0000 error 0");
        assertThat(log.presents()).hasSize(5);
        assertThat(log.presents().get(3).span().pid())
                .as("the forked child's")
                .isNotEqualTo(log.presents().get(4).span().pid());
        assertThat(calls(log, LINK))
                .extracting(call -> call.program().label())
                .containsExactly("lava", "moss", "../ice\t\n");
        assertThat(calls(log, COMPILE)).hasSize(6);
        assertThat(calls(log, LOAD_BINARY))
                .extracting(call -> call.program().label(), BuildCall::origin)
                .containsExactly(tuple("moss", BuildCall.Origin.REJECTED_BINARY));
        assertThat(log.programs().get(0).sources().stream().map(folder::resolve))
                .anySatisfy(source -> assertThat(source)
                        .hasContent("#version 300 es\nout lowp vec4 c; void main() { c = vec4(1, 0, 0, 1); }"));
        assertThat(folder.resolve("shaders").toFile().list()).hasSize(4);

        List<BuildCall> draws = calls(log, FIRST_DRAW);
        assertThat(draws).extracting(call -> call.program().label()).containsExactly("moss", "lava", "../ice\t\n");
        List<String> stopwatch = program.output()
                .lines()
                .filter(line -> line.startsWith("stopwatch"))
                .toList();
        for (int index = 0; index < draws.size(); index++) {
            long startNanos = Long.parseLong(stopwatch.get(index).split(" ")[1]);
            long endNanos = Long.parseLong(stopwatch.get(index).split(" ")[2]);
            CallSpan span = draws.get(index).span();
            // The start is worked out from the processor's counter, which the clock may drift from by 0.05%.
            assertThat(span.startNanos()).isBetween(startNanos - 100_000, span.endNanos() - 1);
            assertThat(span.endNanos()).isLessThanOrEqualTo(endNanos);
        }
    }

    @Test
    void vulkanPipelinesHaveTheirNamesSourcesAndFeedback() throws IOException {
        ProbeLog log = record("env", "LD_PRELOAD=$PROBE", built.resolve("host"), built.resolve("vulkan.so"));

        assertThat(program.exitCode()).as(program.output()).isZero();
        assertThat(log.programs()).extracting(ShaderProgram::label).containsExactly("blur.comp", "cull");
        assertThat(log.programs())
                .allSatisfy(each ->
                        assertThat(folder.resolve(each.sources().get(0))).hasSize(35 * 4));
        assertThat(calls(log, PIPELINE)).hasSize(2);
        List<String[]> rows = Files.readAllLines(folder.resolve("probe.tsv")).stream()
                .filter(line -> line.startsWith("pipeline\t"))
                .map(line -> line.split("\t"))
                .toList();
        assertThat(program.output()).contains("feedback " + rows.get(0)[9] + "\n");
        assertThat(rows.get(1)[8])
                .as("the flags of the feedback that the layer asked for")
                .isEqualTo("1");
        assertThat(calls(log, FIRST_BIND))
                .extracting(call -> call.program().label())
                .containsExactly("cull");
    }

    @Test
    void aPipelineBinaryIsAHitUnlessTheDriverRefusesIt() throws IOException {
        ProbeLog log = record("env", "LD_PRELOAD=$PROBE", built.resolve("host"), built.resolve("binary.so"));

        assertThat(program.exitCode()).as(program.output()).isZero();
        assertThat(log.calls())
                .extracting(BuildCall::kind, call -> call.program().name(), BuildCall::origin)
                .containsExactly(
                        tuple(LOAD_BINARY, "fresh", BuildCall.Origin.CACHE),
                        tuple(LOAD_BINARY, "fresh", BuildCall.Origin.CACHE),
                        tuple(LOAD_BINARY, "stale", BuildCall.Origin.REJECTED_BINARY),
                        tuple(PIPELINE, "stale", BuildCall.Origin.REJECTED_BINARY));
    }

    /** With a large window, the driver's threads need milliseconds for each frame. */
    @ParameterizedTest
    @CsvSource({
        "vkcube, --c 5 --width 1200 --height 1000, vk(AcquireNextImageKHR|WaitForFences|DeviceWaitIdle)",
        "glmark2, -s 1200x1000 --frame-end finish -b bump:nframes=5:duration=60, glFinish"
    })
    void slowWaitsAreLogged(String name, String flags, String calls) throws IOException {
        Tools.need("xvfb-run", name);
        ProbeLog log =
                record("xvfb-run", "-a", "sh", "-c", "LP_NUM_THREADS=2 LD_PRELOAD=$PROBE exec " + name + " " + flags);

        assertThat(program.exitCode()).as(program.output()).isZero();
        assertThat(log.waits())
                .isNotEmpty()
                .allMatch(wait -> wait.function().matches(calls) && wait.nanos() >= 500_000);
    }

    @ParameterizedTest
    @CsvSource({"vkcube, --c 20, vkQueuePresentKHR", "glmark2, -s 64x64 -b build:nframes=20:duration=60, glXSwapBuffers"
    })
    void anUnchangedProgramInAWindowGivesItsFramesAndItsProgram(String name, String flags, String present)
            throws IOException {
        Tools.need("xvfb-run", name);
        ProbeLog log = record("xvfb-run", "-a", "sh", "-c", "LD_PRELOAD=$PROBE exec " + name + " " + flags);

        assertThat(program.exitCode()).as(program.output()).isZero();
        assertThat(log.presents())
                .hasSize(20)
                .allMatch(each -> each.span().function().equals(present));
        assertThat(log.programs())
                .singleElement()
                .satisfies(each -> assertThat(each.sources()).hasSize(2));
    }
}
