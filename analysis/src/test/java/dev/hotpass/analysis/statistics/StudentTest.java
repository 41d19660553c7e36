package dev.hotpass.analysis.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StudentTest {
    /** The values are mpmath's. */
    @ParameterizedTest
    @CsvSource({
        "0, 4, 1",
        "2, 2.5, 0.157391495757966",
        "40, 12, 3.85122958077203e-14",
        "1.9, 2000, 0.0575768205596654",
        "1e6, 1, 6.36619772367369e-7"
    })
    void isTwoSided(double t, double freedom, double p) {
        assertThat(Student.tail(t * t, freedom)).isCloseTo(p, withinPercentage(1e-8));
    }
}
