package dev.hotpass.analysis.select;

import static dev.hotpass.analysis.Play.COMPILE;
import static dev.hotpass.analysis.Play.Detail.SAMPLES;
import static dev.hotpass.analysis.Play.MS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpass.analysis.Play;
import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.analyzer.transform.TimeRange;
import dev.hotpass.model.Recording;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** What each condition of a filter keeps. */
class ConditionsTest {
    private final Play play =
            Play.of("game;main;link;llvm::Module::emit@libllvm.so 2", "game;main;draw 1", "io;read;read;ModuleCache 1");

    @Test
    void eachConditionKeepsItsSamples() {
        assertThat(fold(Filter.builder().threads(List.of("^io")))).containsExactly("io;read;read;ModuleCache 1");
        assertThat(fold(Filter.builder().tids(List.of(1001)))).containsExactly("io;read;read;ModuleCache 1");
        assertThat(fold(Filter.builder().processes(List.of("game")).pids(List.of(1000))))
                .hasSize(3);
        assertThat(fold(Filter.builder().focus(List.of("libllvm"))))
                .containsExactly("game;main;link;llvm::Module::emit 2");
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

    private List<String> notesOn(Filter.Builder filter) {
        FilterAdvice advice = new FilterAdvice(filter.build());
        advice.see(play.analyse(SAMPLES).whole().recording());
        return advice.finish();
    }

    private List<String> fold(Filter.Builder filter) {
        Recording kept = play.keeping(filter).analyse(SAMPLES).recording();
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
