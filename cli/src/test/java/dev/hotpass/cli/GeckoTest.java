package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads the export as the format's documentation says to: each table through its schema. */
class GeckoTest {
    private static final String CAPTURE = """
            game 7/8 [000] 5.000000: 250000 cpu-clock:
            \t  10 main (/data/app/game)

            audio 7/9 [001] 5.000100: 250000 cpu-clock:
            \t  ffffffff81000010 schedule ([kernel.kallsyms])

            Render 7/8 [000] 5.001250: 250000 cpu-clock:
            \t  20 SOLinker::linkShaders(int) (/vendor/lib64/libllvm-glnext.so)
            \t  10 main (/data/app/game)

            """;

    @TempDir
    Path folder;

    @Test
    void samplesKeepTheirThreadsTimesStacksAndLayers() throws IOException {
        Run run = export(CAPTURE).succeeded();
        JsonNode recording = run.json();
        assertThat(run.err()).isEmpty();
        assertThat(recording.at("/meta/interval").asDouble()).isEqualTo(0.25);
        assertThat(recording.at("/meta/categories").findValuesAsText("color")).contains("grey");
        assertThat(samplesOf(recording))
                .containsExactly(
                        "Render 7/8 at 0: main (in game) App",
                        "Render 7/8 at 1.25: SOLinker::linkShaders(int) (in libllvm-glnext.so) Shader compiler,"
                                + " main (in game) App",
                        "audio 7/9 at 0.1: schedule (in [kernel.kallsyms]) Kernel");
    }

    /** Threads are prepared in batches, and these fill several. */
    @Test
    void everyOneOfManyThreadsHasItsOwnTables() throws IOException {
        StringBuilder capture = new StringBuilder();
        List<String> expected = new ArrayList<>();
        for (int tid = 100; tid < 300; tid++) {
            capture.append("worker 7/" + tid + " 5." + tid + "000: 250000 cpu-clock:\n\t20 job" + tid % 7
                    + " (/game)\n\t10 main (/game)\n\n");
            expected.add("worker 7/" + tid + " at " + (tid - 100) + ": job" + tid % 7
                    + " (in game) App, main (in game) App");
        }
        assertThat(samplesOf(export(capture.toString()).succeeded().json())).isEqualTo(expected);
    }

    @Test
    void saysWhatTheFormatCannotHold() throws IOException {
        assertThat(export(CAPTURE.replaceFirst("250000", "9")).succeeded().err())
                .contains("unequal weights");
        export("main;draw 3\n").refused("needs timestamps");
    }

    private Run export(String text) throws IOException {
        return hotpass("convert", Files.writeString(folder.resolve("capture"), text), "--to", "gecko");
    }

    private static List<String> samplesOf(JsonNode recording) {
        List<String> samples = new ArrayList<>();
        for (JsonNode thread : recording.get("threads")) {
            for (int row = 0; row < thread.at("/samples/data").size(); row++) {
                List<String> frames = new ArrayList<>();
                for (JsonNode stack = cell(thread, "samples", row, "stack");
                        !stack.isNull();
                        stack = cell(thread, "stackTable", stack.asInt(), "prefix")) {
                    int frame =
                            cell(thread, "stackTable", stack.asInt(), "frame").asInt();
                    JsonNode name = thread.at("/stringTable/" + cell(thread, "frameTable", frame, "location"));
                    JsonNode layer = recording.at("/meta/categories/" + cell(thread, "frameTable", frame, "category"));
                    frames.add(name.asText() + " " + layer.get("name").asText());
                }
                samples.add(thread.get("name").asText() + " " + thread.get("pid") + "/" + thread.get("tid") + " at "
                        + cell(thread, "samples", row, "time") + ": " + String.join(", ", frames));
            }
        }
        return samples;
    }

    private static JsonNode cell(JsonNode thread, String table, int row, String column) {
        return thread.get(table).at("/data/" + row + "/" + thread.get(table).at("/schema/" + column));
    }
}
