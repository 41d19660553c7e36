package dev.hotpass.analysis.samples;

import static dev.hotpass.analysis.Play.COMPILE;
import static dev.hotpass.analysis.Play.WORK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analysis.Play;
import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.ThreadKind;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThreadKindsTest {
    private final Play play = new Play();

    @ParameterizedTest
    @CsvSource({"FEngine::loop, clone, RENDER", "Thread-3, clone;android_main, MAIN", "Job.Worker 1, clone, BACKGROUND"
    })
    void knowsEnginesThreads(String thread, String callers, ThreadKind kind) {
        play.thread(thread).run(callers + ";glLinkProgram", 5);
        assertThat(play.compiles()).extracting(Compile::threadKind).containsExactly(kind);
    }

    @Test
    void aNameThatAWorkerInheritedDoesNotMakeItARenderThread() {
        play.thread("RenderThread").run(WORK, 5);
        play.thread("RenderThread").run(WORK, 1).rename("Worker").run(COMPILE, 30);
        assertThat(play.compiles()).extracting(Compile::threadKind).containsExactly(ThreadKind.BACKGROUND);
        assertThat(play.keeping("Render").compiles()).isEmpty();
    }

    @Test
    void aThreadsLongNameFitsItsCutOneAndALaterRuleWins() {
        List.of("SceneSubmission", "game:sh0", "RenderJobs")
                .forEach(name -> play.thread(name).run(COMPILE, 5));
        assertThat(play.withRules("render-thread SceneSubmissionThread game:*", "background-thread RenderJobs")
                        .compiles())
                .extracting(Compile::threadKind)
                .containsExactly(ThreadKind.RENDER, ThreadKind.RENDER, ThreadKind.BACKGROUND);
    }
}
