package dev.hotpass.analysis.diff;

import static dev.hotpass.analysis.Play.Detail.SAMPLES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analysis.Play;
import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.report.Diff;
import dev.hotpass.model.run.RunFacts;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Comparisons of unlike runs cannot pass. */
class LikenessTest {
    @ParameterizedTest
    @CsvSource({
        "OFF, OFF, 50, 1000,",
        "OFF, ON, 500, 1000, WARM_CACHE",
        "ON, OFF, 500, 1000, WARM_CACHE",
        "ON, ON, 500, 1000,",
        "ON, ON, 50, 1000, WARM_CACHE",
        "OFF, OFF, 250, 500, ENDED_EARLY",
        "OFF, OFF, 450, 900,"
    })
    void aWarmRunOrOneThatEndedEarlyIsUnlike(
            RunFacts.Cache before, RunFacts.Cache after, int compileMillis, int workMillis, Doubt.@Nullable Kind kind) {
        Diff diff = run(500, 1000, before).diffTo(run(compileMillis, workMillis, after), SAMPLES);
        assertThat(diff.unlike())
                .extracting(Doubt::kind)
                .isEqualTo(Stream.ofNullable(kind).toList());
        assertThat(diff.gate(0.5).result()).isEqualTo(kind == null ? Gate.Result.PASS : Gate.Result.UNKNOWN);
    }

    private static Play run(int compileMillis, int workMillis, RunFacts.Cache cache) {
        return Play.of("t;main;glLinkProgram " + compileMillis, "t;main;physics " + workMillis)
                .ending(0, cache);
    }
}
