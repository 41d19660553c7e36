package dev.hotpass.analyzer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.report.Top;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.analyzer.transform.TimeRange;
import dev.hotpass.model.sums.Tally;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The laws that hold for all filters, on a real recording. */
class FilterTest {
    private static final Capture STUTTER = Capture.open(Inputs.sample("stutter.trace"));

    @TempDir
    Path folder;

    @Test
    void aNameIsLookedForInTheWholeRecording() {
        assertThat(STUTTER.during(0, 1).onThreads("RenderThread").top().rows()).isEmpty();
        assertThatThrownBy(() -> STUTTER.during(0, 1).onThreads("RenderTread"))
                .hasMessageContaining("Did you mean RenderThread");
    }

    @Test
    void stacksThatHidingEmptiesHaveARow() {
        Top top = STUTTER.filtered(
                        Filter.builder().hide(List.of("\\[unknown\\]")).build())
                .top();
        assertThat(top.rows().stream().mapToLong(row -> row.self().weight()).sum())
                .isEqualTo(top.total().weight());
    }

    @Test
    void filtersCommuteAndNoneSplitsOrJoinsACompile() {
        Random random = new Random(9);
        Map<Long, Compile> whole =
                STUTTER.compiles().stream().collect(Collectors.toMap(Compile::startNanos, compile -> compile));
        int lighterCount = 0;
        for (int round = 0; round < 40; round++) {
            List<Filter> filters =
                    new ArrayList<>(List.of(randomFilter(random), randomFilter(random), randomFilter(random)));
            Capture one = chained(filters);
            Collections.reverse(filters);
            assertThat(chained(filters).top()).isEqualTo(one.top());
            assertThat(chained(filters).compiles()).isEqualTo(one.compiles());
            assertThat(one.compiles())
                    .extracting(Compile::startNanos)
                    .doesNotHaveDuplicates()
                    .isSubsetOf(whole.keySet());
            for (Compile compile : one.compiles()) {
                assertThat(compile.endNanos())
                        .isEqualTo(whole.get(compile.startNanos()).endNanos());
                lighterCount += compile.amount().weight()
                                < whole.get(compile.startNanos()).amount().weight()
                        ? 1
                        : 0;
            }
            assertThat(one.compiles().stream()
                            .mapToLong(compile -> compile.amount().weight())
                            .sum())
                    .isEqualTo(one.passes().compile().weight());
        }
        assertThat(lighterCount).isGreaterThan(10);
    }

    @Test
    void timeWindowsAddUpToTheWhole() {
        Random random = new Random(4);
        CaptureFacts facts = STUTTER.info().facts();
        for (int round = 0; round < 5; round++) {
            Tally<String> passes = new Tally<>();
            long weight = 0;
            for (long from = facts.startNanos(), to; from <= facts.endNanos(); from = to + 1) {
                to = from + random.nextInt(400_000_000);
                Passes window = STUTTER.during(from, to).passes();
                window.passes().forEach(pass -> passes.add(pass.name(), pass.self()));
                weight += window.total().weight();
            }
            assertThat(weight).isEqualTo(STUTTER.top().total().weight());
            assertThat(STUTTER.passes().passes())
                    .isNotEmpty()
                    .allMatch(pass ->
                            passes.get(pass.name()).weight() == pass.self().weight());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"FOLDED", "PERF_SCRIPT", "SIMPLEPERF", "PPROF"})
    void everyExportReadsBackWithTheSameTotals(Export.Format format) throws IOException {
        Random random = new Random(2);
        for (int round = 0; round < 4; round++) {
            Capture selected = STUTTER.filtered(randomFilter(random));
            Path file = folder.resolve("export");
            try (OutputStream out = Files.newOutputStream(file)) {
                selected.export(format).writeTo(out);
            }
            assertThat(selfWeights(Capture.open(file))).isNotEmpty().isEqualTo(selfWeights(selected));
        }
    }

    private static Map<String, Long> selfWeights(Capture capture) {
        return capture.top().rows().stream()
                .collect(Collectors.toMap(Top.Row::name, row -> row.self().weight(), Long::sum));
    }

    private static Capture chained(List<Filter> filters) {
        Capture capture = STUTTER;
        for (Filter filter : filters) {
            capture = capture.filtered(filter);
        }
        return capture;
    }

    private static Filter randomFilter(Random random) {
        List<String> pattern = List.of(
                List.of("llvm", "RAGreedy|malloc", "nir_", "SelectionDAG").get(random.nextInt(4)));
        int fromMillis = random.nextInt(1500);
        return (switch (random.nextInt(5)) {
                    case 0 -> Filter.builder().threads(List.of("Render"));
                    case 1 ->
                        Filter.builder()
                                .time(TimeRange.parse(
                                        "+" + fromMillis + "ms,+" + (fromMillis + 300 + random.nextInt(1500)) + "ms"));
                    case 2 -> Filter.builder().focus(pattern);
                    case 3 -> Filter.builder().ignore(pattern);
                    default -> Filter.builder().hide(pattern);
                })
                .build();
    }
}
