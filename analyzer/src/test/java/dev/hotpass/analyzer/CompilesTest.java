package dev.hotpass.analyzer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analyzer.compile.Caller;
import dev.hotpass.analyzer.compile.Compile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles through the Java API. */
class CompilesTest {
    @TempDir
    Path folder;

    /** The counts are those of simpleperf's own report of this capture. */
    @Test
    void theAdrenoStallIsThreeProgramsFromTwoDrawPaths() {
        Compile compile = Capture.open(Inputs.shared("captures/android/perf_display_bitmaps.data"))
                .compiles()
                .get(0);
        assertThat(List.of(compile.work().programs(), compile.work().shaders())).containsExactly(3, 6);
        assertThat(compile.paths()).extracting(path -> path.amount().samples()).containsExactly(174L, 63L);
        assertThat(compile.pass()).isEmpty();
    }

    @Test
    void rulesComeFromAFileAndADeadOneIsAWarning() {
        Path file = Inputs.perfScript(folder, 9, "clone;Spawn;rhi::Draw;glLinkProgram");
        List<Path> rules = List.of(Inputs.written(folder, "hotpass-rules 1\nwrapper rhi::*\nruntime rhi::*\n"));
        assertThat(Capture.open(file).withRules(rules).compiles().get(0).callers())
                .extracting(Caller::name)
                .containsExactly("Spawn");
        List<String> warnings = new ArrayList<>();
        Captures.of(List.of(file))
                .rules(rules)
                .listener(new Captures.Listener() {
                    @Override
                    public void warn(String sentence) {
                        warnings.add(sentence);
                    }
                })
                .build();
        assertThat(warnings).singleElement().asString().contains("line 3", "can never match");
    }
}
