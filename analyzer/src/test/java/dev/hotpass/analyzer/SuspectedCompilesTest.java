package dev.hotpass.analyzer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.CompileOptions;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.compile.Gate;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compiles in drivers without names. */
class SuspectedCompilesTest {
    private static final CompileOptions BUDGET = CompileOptions.DEFAULT.withBudget(8_000_000);

    @TempDir
    Path folder;

    @Test
    void theRenamedAdrenoStallIsSuspectedAndItsRuleMakesItCertain() {
        Compile real = Capture.open(Inputs.shared("captures/android/perf_display_bitmaps.data"))
                .compiles()
                .get(0);
        Path file = Inputs.shared("faults/compilers/simulated-mali-game.txt.zst");
        Compiles compiles = Captures.of(List.of(file)).build().compiles(BUDGET);
        assertThat(compiles.gate().orElseThrow().result()).isEqualTo(Gate.Result.UNKNOWN);
        assertThat(compiles.suspected()).singleElement().satisfies(suspect -> {
            assertThat(suspect.startNanos()).isGreaterThanOrEqualTo(real.startNanos());
            assertThat(suspect.endNanos()).isLessThan(real.endNanos() + 2_000_000);
            assertThat(suspect.wallNanos()).isGreaterThan(real.wallNanos() * 8 / 10);
        });
        Captures ruled = Captures.of(List.of(file))
                .rules(List.of(Inputs.written(folder, String.join("\n", compiles.suggestedRule()))))
                .build();
        assertThat(ruled.compiles(BUDGET).gate().orElseThrow().result()).isEqualTo(Gate.Result.FAIL);
        assertThat(ruled.passes().compile().samples())
                .isBetween(real.amount().samples() * 7 / 10, real.amount().samples());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "perf_with_interpreter_frames.data",
                "perf_with_kernel_symbols_available_true.data",
                "perf_with_trace_offcpu_v2.data"
            })
    void realDrawingRaisesNoSuspicion(String name) throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        Capture.open(Inputs.shared("captures/android/" + name))
                .export(Export.Format.PERF_SCRIPT)
                .writeTo(text);
        String nameless = text.toString(UTF_8)
                .replaceAll("(?m)^(\\s+\\w+) .* \\(/vendor/[^()]*\\)$", "$1 [unknown] (/vendor/libGLES_mali.so)");
        Compiles compiles = Capture.open(Inputs.written(folder, nameless)).compiles(BUDGET);
        assertThat(compiles.passes().quality().unnamedDriver()).isPositive();
        assertThat(compiles.suspected()).isEmpty();
        assertThat(compiles.doubts()).allMatch(doubt -> doubt.contains("lost 240 samples"));
    }
}
