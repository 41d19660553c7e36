package dev.hotpass.analysis.select;

import static dev.hotpass.analysis.Play.COMPILE;
import static dev.hotpass.analysis.Play.Detail.SAMPLES;
import static dev.hotpass.analysis.Play.MS;
import static dev.hotpass.analysis.Play.WORK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpass.analysis.Play;
import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.transform.CpuMode;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.analyzer.transform.TimeRange;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Tables;
import dev.hotpass.model.listing.ListedSample;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What each condition of a filter keeps. */
class ConditionsTest {
    private final Play play =
            Play.of("game;main;link;llvm::Module::emit@libllvm.so 2", "game;main;draw 1", "io;read;read;ModuleCache 1");

    @Test
    void eachConditionKeepsItsSamples() {
        assertThat(fold(Filter.builder().threads(List.of("^io")))).containsExactly("io;read;read;ModuleCache 1");
        assertThat(fold(Filter.builder().tids(List.of(Play.MAIN_PID + 1))))
                .containsExactly("io;read;read;ModuleCache 1");
        assertThat(fold(Filter.builder().processes(List.of("game")).pids(List.of(Play.MAIN_PID))))
                .hasSize(3);
        assertThat(fold(Filter.builder().focus(List.of("libllvm"))))
                .containsExactly("game;main;link;llvm::Module::emit 2");
        assertThat(fold(Filter.builder().showFrom(List.of("link")))).containsExactly("game;link;llvm::Module::emit 2");
        assertThat(fold(Filter.builder().ignore(List.of("link", "read")))).containsExactly("game;main;draw 1");
        assertThat(fold(Filter.builder().hide(List.of("link|draw")).threads(List.of("game"))))
                .containsExactly("game;main 1", "game;main;llvm::Module::emit 2");
        assertThat(fold(Filter.builder().time(TimeRange.parse("1.002,1.003"))))
                .isEqualTo(fold(Filter.builder().time(TimeRange.parse("+1ms,+0.002s"))))
                .containsExactly("game;main;draw 1", "game;main;link;llvm::Module::emit 1");
    }

    @Test
    void afterSkipsTheLoadingScreen() {
        Play game = new Play();
        game.thread("RenderThread")
                .run(COMPILE, 50)
                .sleep(20)
                .run("clone;RunFrames", 30)
                .run(COMPILE, 5);
        assertThat(game.keeping(Filter.builder().after(List.of("RunFrames"))).compiles())
                .extracting(Compile::wallNanos)
                .containsExactly(5 * MS);
        assertThatThrownBy(() -> notesOn(Filter.builder().after(List.of("RunFarmes"))))
                .hasMessageContaining("no sampled function");
    }

    @Test
    void aNameThatNothingHasIsAMistakeAndAnEmptyTimeANote() {
        assertThatThrownBy(() -> notesOn(Filter.builder().threads(List.of("gane"))))
                .hasMessageContainingAll("no thread", "game");
        assertThatThrownBy(() -> notesOn(Filter.builder().processes(List.of("io"))))
                .hasMessageContaining("no process");
        assertThatThrownBy(() -> notesOn(Filter.builder().tids(List.of(7)))).hasMessageContaining("--tid");
        assertThat(notesOn(Filter.builder().time(TimeRange.parse("2,3"))))
                .singleElement()
                .asString()
                .contains("1.001000 to 1.004000");
        assertThat(notesOn(Filter.builder()
                        .time(TimeRange.parse("1.002,1.003"))
                        .threads(List.of("io"))
                        .processes(List.of("game"))
                        .after(List.of("draw"))))
                .isEmpty();
    }

    @Test
    void aWaitIsCutToTheSelectedTime() {
        Play game = new Play();
        game.thread("t").run(WORK, 10).waitIn(WORK, 80).run(WORK, 10);
        SelectedAnalysis kept = game.keeping(
                        Filter.builder().cpuMode(CpuMode.OFF).time(TimeRange.parse("1.05,1.07")))
                .analyse(SAMPLES);
        assertThat(kept.recording().total().weight()).isEqualTo(20 * MS);
    }

    /** A search keeps the same samples as they go by. */
    private long keptOneByOne(Filter filter) {
        Recording whole = play.record(SAMPLES);
        SampleRules rules = new SampleRules(
                filter, new EventChooser(filter, false), whole.tables(), filter.needsWholeCapture() ? whole : null);
        return IntStream.range(0, whole.samples().size())
                .filter(row -> rules.keeps(new Listed(
                        whole.tables(),
                        whole.samples().thread(row),
                        whole.samples().event(row),
                        whole.samples().timeNanos(row),
                        whole.samples().weight(row),
                        1,
                        IntArrayList.wrap(
                                whole.stacks().framesLeafFirst(whole.samples().stack(row))),
                        0,
                        List.of())))
                .count();
    }

    private record Listed(
            Tables tables,
            int thread,
            int event,
            long timeNanos,
            long weight,
            long count,
            IntList frames,
            long firstLine,
            List<String> lines)
            implements ListedSample {
        @Override
        public int depth() {
            return frames.size();
        }

        @Override
        public int frame(int index) {
            return frames.getInt(index);
        }

        @Override
        public long frameLine(int index) {
            return 0;
        }
    }

    private List<String> notesOn(Filter.Builder filter) {
        FilterAdvice advice = new FilterAdvice(filter.build());
        advice.see(play.analyse(SAMPLES).whole().recording());
        return advice.finish();
    }

    private List<String> fold(Filter.Builder filter) {
        Recording kept = play.keeping(filter).analyse(SAMPLES).recording();
        assertThat(keptOneByOne(filter.build())).isEqualTo(kept.samples().size());
        Map<String, Integer> counts = new TreeMap<>();
        for (int row = 0; row < kept.samples().size(); row++) {
            String stack = "";
            for (int frame : kept.stacks().framesLeafFirst(kept.samples().stack(row))) {
                stack = ";" + kept.tables().functionOf(frame).name() + stack;
            }
            counts.merge(kept.threads().get(kept.threadOf(row)).name() + stack, 1, Integer::sum);
        }
        return counts.entrySet().stream()
                .map(line -> line.getKey() + " " + line.getValue())
                .toList();
    }
}
