package dev.hotpass.analysis.frames;

import static dev.hotpass.analysis.Play.MS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BeatsTest {
    @Test
    void onlyCleanFramesSetTheBeatAndOnlyNearThem() {
        IntPredicate isClean = index -> index >= 40 && index < 60;
        Beats beats = new Beats(100, index -> (isClean.test(index) ? 7 : 14) * MS, isClean, 50 * MS);
        assertThat(IntStream.range(0, 100).filter(index -> beats.at(index).shortNanos() == 7 * MS))
                .isEqualTo(IntStream.range(40 - Beats.REACH, 60 + Beats.REACH)
                        .boxed()
                        .toList());
        assertThat(beats.at(0).isKnown()).isFalse();
    }
}
