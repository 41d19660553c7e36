package dev.hotpass.analysis.select;

import static dev.hotpass.analysis.Play.Detail.SAMPLES;
import static dev.hotpass.analysis.Play.MS;
import static dev.hotpass.analysis.Play.WORK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpass.analysis.Play;
import dev.hotpass.analyzer.transform.CpuMode;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.model.Recording;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two events are never added together. */
class EventChooserTest {
    private final Play play = new Play();

    EventChooserTest() {
        play.thread("t")
                .run(WORK, 10)
                .waitIn(WORK, 80)
                .sample(WORK, MS, "cycles:u", 700)
                .sample(WORK, MS, "cycles", 30);
    }

    @ParameterizedTest
    @CsvSource({
        ",, 10000000, 2",
        ", ON, 10000000, 1",
        ", OFF, 80000000, 0",
        ", BOTH, 90000000, 1",
        "cycles,, 30, 0",
        "cycles:u,, 700, 0",
        "sched:sched_switch,, 80000000, 0"
    })
    void oneEventOnTheCpuCountsAndWhatIsLeftOutIsNoted(
            @Nullable String event, @Nullable CpuMode mode, long weight, int noteCount) {
        Filter.Builder filter = Filter.builder();
        Optional.ofNullable(event).ifPresent(filter::event);
        Optional.ofNullable(mode).ifPresent(filter::cpuMode);
        Recording recording = play.record(SAMPLES);
        EventChooser chooser = new EventChooser(filter.build(), false);
        assertThat(new Selection(recording, filter.build(), chooser.choose(recording))
                        .samples()
                        .total()
                        .weight())
                .isEqualTo(weight);
        assertThat(chooser.finish()).hasSize(noteCount);
    }

    @Test
    void whatWasNotRecordedOrCannotBeAddedIsRefused() {
        assertThatThrownBy(() -> choose(play, Filter.builder().event("cylces")))
                .hasMessageContainingAll("no samples", "cycles");
        assertThatThrownBy(() -> choose(play, Filter.builder().event("cycles").cpuMode(CpuMode.BOTH)))
                .hasMessageContaining("cannot add");
        assertThatThrownBy(() -> choose(Play.of("t;main 1"), Filter.builder().cpuMode(CpuMode.OFF)))
                .hasMessageContaining("no off-CPU");
    }

    @ParameterizedTest
    @CsvSource({"task-clock, true", "cycles, false"})
    void theFirstCaptureSettlesWhatIsMeasured(String event, boolean addsUp) {
        EventChooser chooser = new EventChooser(Filter.NONE, false);
        chooser.choose(play.record(SAMPLES));
        Play later = new Play();
        later.thread("t").sample(WORK, MS, event, MS);
        assertThat(chooser.measuresSomethingElse(later.record(SAMPLES))).isEqualTo(!addsUp);
        assertThat(chooser.choose(later.record(SAMPLES)).kept().isEmpty()).isEqualTo(!addsUp);
    }

    @Test
    void twoClocksOfOneCaptureCountItsTimeOnce() {
        play.thread("u").sample(WORK, MS, "task-clock", MS);
        assertThat(play.analyse(SAMPLES).recording().total().weight()).isEqualTo(10 * MS);
        assertThat(new EventChooser(Filter.NONE, false)
                        .choose(play.record(SAMPLES))
                        .kept()
                        .cardinality())
                .isOne();
    }

    private static void choose(Play play, Filter.Builder filter) {
        EventChooser chooser = new EventChooser(filter.build(), false);
        chooser.choose(play.record(SAMPLES));
        chooser.finish();
    }
}
