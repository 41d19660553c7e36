package dev.hotpass.analysis.diff;

import static dev.hotpass.analysis.Play.Detail.SAMPLES;
import static dev.hotpass.analysis.Play.MS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpass.analysis.Play;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.model.Source;
import dev.hotpass.model.Recording;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommonGroundTest {
    private static final Source FULL =
            Source.of("full", Source.Trait.TIMES, Source.Trait.UNITS, Source.Trait.LIBRARIES);
    private static final Source FOLDED = Source.of("folded");

    private final Recording full = Play.of("t;main;emit@libLLVM.so 100")
            .stating(builder -> builder.setSource(FULL))
            .record(SAMPLES);

    @ParameterizedTest
    @ValueSource(longs = {1, MS})
    void foldedWeightsAreCountsOrPeriodsWhicheverIsNearer(long weight) {
        Recording folded = sampled(FOLDED, "samples", weight);
        Recording converted = new CommonGround(List.of(folded, full), List.of()).inCommonUnit("folded", folded);
        assertThat(converted.event()).isEqualTo(full.event());
        assertThat(List.of(converted.total().samples(), converted.total().weight()))
                .containsExactly(120L, 120 * MS);
    }

    @Test
    void anotherEventIsRefused() {
        Recording cycles = sampled(FULL, "cycles", 1000);
        assertThatThrownBy(() -> new CommonGround(List.of(full, cycles), List.of()).inCommonUnit("cycles", cycles))
                .hasMessageContaining("cannot be compared");
    }

    @Test
    void whatOneFormatLacksIsLeftOutOfAll() {
        assertThat(new CommonGround(List.of(full), List.of(FULL)).levelled(full))
                .isSameAs(full);
        for (Source other : List.of(FOLDED, Source.of("pprof", Source.Trait.UNITS, Source.Trait.LIBRARIES))) {
            Recording levelled = new CommonGround(List.of(full), List.of(FULL, other)).levelled(full);
            assertThat(levelled.total()).isEqualTo(full.total());
            assertThat(levelled.samples().isTimeline()).isFalse();
            assertThat(levelled.tables()
                            .libraryOf(levelled.tables().functionOf(1))
                            .equals(Library.NONE))
                    .isEqualTo(other.equals(FOLDED));
        }
    }

    private static Recording sampled(Source source, String event, long weight) {
        Play play = new Play().stating(builder -> builder.setSource(source));
        Play.Actor thread = play.thread("t");
        IntStream.range(0, 120).forEach(i -> thread.sample("main;emit", MS, event, weight));
        return play.record(SAMPLES);
    }
}
