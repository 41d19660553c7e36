package dev.hotpass.analyzer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpass.analyzer.compile.Caller;
import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.CompileOptions;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.compile.ThreadKind;
import dev.hotpass.analyzer.compile.Trigger;
import dev.hotpass.analyzer.transform.CpuMode;
import dev.hotpass.analyzer.transform.Filter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a compile starts and ends, who asked for it, and who waited. */
class CompilesTest {
    private static final String COMPILE = "clone;load;glLinkProgram";
    private static final String DRAW = "clone;draw";
    private static final CompileOptions BUDGET = CompileOptions.DEFAULT.withBudget(8_000_000);

    @TempDir
    Path folder;

    private final Scene scene = new Scene();
    private final Scene.Actor render = scene.thread("RenderThread");

    @Test
    void aShortCompileInEveryFrameIsNoLongStall() {
        for (int frame = 0; frame < 40; frame++) {
            render.run(COMPILE, 1).run(DRAW, 7);
        }
        for (Capture capture : List.of(scene.open(folder), scene.open(folder).focusedOn("glLink"))) {
            assertThat(capture.compiles())
                    .extracting(Compile::wallNanos)
                    .hasSize(40)
                    .containsOnly(1_000_000L);
            assertThat(resultOf(capture.compiles(BUDGET))).isEqualTo(Gate.Result.PASS);
        }
    }

    @Test
    void otherWorkInsideALongCompileDoesNotSplitIt() {
        render.run(COMPILE, 20).run(DRAW, 7).run(COMPILE, 20).block(6).run(COMPILE, 20);
        assertTimes(scene.open(folder), 73, 60);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void preemptionDoesNotSplitACompile(boolean withSwitches) {
        render.run(COMPILE + ";parse", 40)
                .preempt(30)
                .run(COMPILE, 30)
                .preempt(60)
                .run(COMPILE, 4)
                .preempt(60)
                .run(COMPILE, 4);
        Capture capture = Capture.open(scene.write(folder, withSwitches));
        assertTimes(capture, 228, 78);
        assertThat(capture.compiles().get(0).starvedNanos()).isEqualTo(150_000_000);
    }

    @Test
    void slicesThatMayBeOneCompileAreNoAllClear() {
        for (int slice = 0; slice < 10; slice++) {
            render.run(COMPILE, 3).preempt(40);
        }
        assertThat(resultOf(scene.open(folder).compiles(BUDGET))).isEqualTo(Gate.Result.FAIL);
        assertThat(resultOf(Capture.open(scene.write(folder, false)).compiles(BUDGET)))
                .isEqualTo(Gate.Result.UNKNOWN);
    }

    @Test
    void aRenamedThreadIsOneThread() {
        render.rename("Thread-3").run(COMPILE, 20).rename("RenderThread").run(COMPILE, 20);
        Capture capture = scene.open(folder);
        assertTimes(capture, 40, 40);
        assertTimes(capture.onThreads("Render"), 40, 40);
        assertThat(capture.info().threads())
                .extracting(row -> row.thread().name())
                .containsExactly("RenderThread");
    }

    @Test
    void aNameThatAWorkerInheritedDoesNotMakeItARenderThread() {
        render.run(DRAW, 5);
        scene.thread("RenderThread").run(DRAW, 1).rename("Worker").run(COMPILE, 30);
        assertThat(scene.open(folder).compiles())
                .extracting(Compile::threadKind)
                .containsExactly(ThreadKind.BACKGROUND);
        assertThat(scene.open(folder).onThreads("Render").compiles()).isEmpty();
    }

    @Test
    void cyclesAreTimedByTheCompilesOwnSamplingRate() {
        for (int i = 0; i < 340; i++) {
            render.sample(i < 300 ? DRAW : COMPILE, i < 300 ? 250 : 1000, "500000 cpu-cycles");
        }
        assertTimes(scene.open(folder), 40, 40);
    }

    @Test
    void aPeriodThatGrowsNeitherSplitsNorShortensACompile() {
        for (int i = 0; i < 310; i++) {
            render.sample(
                    i < 300 ? DRAW : COMPILE, i < 300 ? 100 : 9000, (i < 300 ? 100_000 : 9_000_000) + " task-clock");
        }
        assertTimes(scene.open(folder), 90, 90);
    }

    @Test
    void waitingIsNoCpuTime() {
        render.run(COMPILE, 10).waitIn(COMPILE, 80).run(COMPILE, 10);
        Capture both = scene.open(folder)
                .filtered(Filter.builder().cpuMode(CpuMode.BOTH).build());
        assertTimes(scene.open(folder), 100, 20);
        assertTimes(both, 100, 20);
        assertThat(both.compiles().get(0).waitNanos()).isEqualTo(80_000_000);
    }

    @ParameterizedTest
    @CsvSource({"FEngine::loop, clone, RENDER", "Thread-3, clone;android_main, MAIN", "Job.Worker 1, clone, BACKGROUND"
    })
    void knowsEnginesThreads(String thread, String callers, ThreadKind kind) {
        scene.thread(thread).run(callers + ";glLinkProgram", 5);
        assertThat(scene.open(folder).compiles())
                .extracting(Compile::threadKind)
                .containsExactly(kind);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aWaitForAWorkerIsAStallAlsoUnderAFilter(boolean withSwitches) {
        Scene.Actor worker = scene.thread("Worker").block(160).run("clone;build;glLinkProgram", 100);
        render.calmFrames(10).waitFor(worker).calmFrames(10);
        Compiles compiles = Capture.open(scene.write(folder, withSwitches))
                .onThreads("Render")
                .compiles(BUDGET);
        assertThat(compiles.rows()).isEmpty();
        assertThat(compiles.waits()).singleElement().satisfies(wait -> {
            assertThat(wait.compileNanos()).isBetween(100_000_000L, 101_000_000L);
            assertThat(wait.callers()).extracting(Caller::name).containsExactly("build");
            assertThat(wait.isInferred()).isTrue();
        });
        assertThat(resultOf(compiles)).isEqualTo(withSwitches ? Gate.Result.FAIL : Gate.Result.UNKNOWN);
    }

    @Test
    void aWaitThatPollsIsOneWait() {
        scene.thread("Worker").run(COMPILE, 60);
        for (int nap = 0; nap < 30; nap++) {
            render.block(2).sample(DRAW, 20, "1 page-faults");
        }
        render.run(DRAW, 5);
        assertThat(scene.open(folder).compiles(BUDGET).waits())
                .singleElement()
                .satisfies(wait -> assertThat(wait.compileNanos()).isBetween(59_000_000L, 61_000_000L));
    }

    @Test
    void aBackgroundCompileIsNoStallWhereverItEnds() {
        for (int millis = 100; millis < 116; millis++) {
            Scene calm = new Scene();
            calm.thread("RenderThread").calmFrames(20);
            calm.thread("Worker").run(COMPILE, millis);
            assertThat(calm.open(folder).compiles(BUDGET).waits()).isEmpty();
        }
    }

    @Test
    void aChainStepsOverWrappers() {
        render.run(
                "clone;loop;SpawnExplosion;std::invoke;rhi::Draw;glDrawArrays@libGLESv2.so;glLinkProgram@libGLESv2.so",
                9);
        Capture capture = scene.open(folder);
        assertThat(capture.compiles().get(0).callers())
                .extracting(Caller::name)
                .containsExactly("rhi::Draw", "SpawnExplosion", "loop");
        assertThat(capture.compiles().get(0).trigger()).isEqualTo(Trigger.DRAW);
        assertThat(capture.compiles(CompileOptions.DEFAULT.withApp(List.of("Spawn")))
                        .rows()
                        .get(0)
                        .callers())
                .extracting(Caller::name)
                .containsExactly("SpawnExplosion");
        Path rules = Scene.written(folder, "hotpass-rules 1\nwrapper rhi::*\n");
        assertThat(capture.withRules(List.of(rules))
                        .compiles()
                        .get(0)
                        .callers()
                        .get(0)
                        .name())
                .isEqualTo("SpawnExplosion");
    }

    @Test
    void anUnnamedCallerIsItsLibraryAndAddress() {
        render.run("clone;1a2b@libflutter.so;glLinkProgram", 9);
        assertThat(scene.open(folder).compiles().get(0).caller()).isEqualTo("libflutter.so[+1a2b]");
    }

    @ParameterizedTest
    @CsvSource({"6, ''", "40, GVN"})
    void aPassIsNamedOnlyIfItStandsOut(int millis, String pass) {
        render.run(COMPILE + ";GVN::runOnFunction", millis).run(COMPILE + ";DSE::runOnFunction", 5);
        assertThat(scene.open(folder).compiles().get(0).pass()).isEqualTo(pass);
    }

    @Test
    void afterSkipsTheLoadingScreen() {
        render.run(COMPILE, 50).block(20).run("clone;RunFrames", 30).run(COMPILE, 5);
        assertThat(scene.open(folder)
                        .filtered(Filter.builder().after(List.of("RunFrames")).build())
                        .compiles())
                .extracting(Compile::wallNanos)
                .containsExactly(5_000_000L);
        assertThatThrownBy(() -> scene.open(folder)
                        .filtered(Filter.builder().after(List.of("RunFarmes")).build()))
                .hasMessageContaining("no sampled function");
    }

    /** The counts are those of simpleperf's own report of this capture. */
    @Test
    void theAdrenoStallIsThreeProgramsFromTwoDrawPaths() {
        Compile compile = Capture.open(Scene.shared("captures/android/perf_display_bitmaps.data"))
                .compiles()
                .get(0);
        assertThat(List.of(compile.work().programs(), compile.work().shaders())).containsExactly(3, 6);
        assertThat(compile.paths()).extracting(path -> path.amount().samples()).containsExactly(174L, 63L);
        assertThat(compile.pass()).isEmpty();
    }

    private static Gate.Result resultOf(Compiles compiles) {
        return compiles.gate().orElseThrow().result();
    }

    private static void assertTimes(Capture capture, long wallMillis, long cpuMillis) {
        assertThat(capture.compiles()).hasSize(1);
        Compile compile = capture.compiles().get(0);
        assertThat(List.of(compile.wallNanos(), compile.cpu().weight()))
                .containsExactly(wallMillis * 1_000_000, cpuMillis * 1_000_000);
    }
}
