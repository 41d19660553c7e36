package dev.hotpass.formats.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.model.run.RunFacts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunFactsTest {
    @TempDir
    Path folder;

    private RunFacts read(String text) throws IOException {
        Files.writeString(folder.resolve("hotpass-recording.txt"), text);
        return new RecordingFolder(folder).facts();
    }

    @Test
    void theFactsComeBack() throws IOException {
        RunFacts facts = new RunFacts(
                OptionalDouble.of(59.94),
                RunFacts.Cache.ON,
                OptionalInt.of(139),
                List.of(new RunFacts.ProcessRole(7, "renderer")),
                List.of(new RunFacts.ProcessInput(8, 1000, 42, " deep\twater+100%é\n.frag ")),
                List.of(new RunFacts.RunMark("level 2: 100% + é #1", 2000)));
        new RecordingFolder(folder).mark(facts);

        assertThat(new RecordingFolder(folder).facts()).isEqualTo(facts);
        assertThat(facts.failure()).isEqualTo("was ended by signal 11");
    }

    @Test
    void whatAnEditorAddsIsNoDamage() throws IOException {
        assertThat(read("\uFEFF\r\nhotpass-recording 2 \r\n\r\nexit-code\t 7\r\n")
                        .exitCode())
                .hasValue(7);
    }

    @Test
    void aFolderOfFormatOneKnowsNothing() throws IOException {
        assertThat(read("hotpass-recording 1\nGive this folder to any hotpass command.\n"))
                .isEqualTo(RunFacts.UNKNOWN);
        assertThat(RunFacts.UNKNOWN.hasFailed()).isFalse();
    }

    @Test
    void whatCannotBeReadIsRefused() {
        for (String text : List.of("4\n", "2\nframe-rate 0\n", "2\nexit-code\n", "2\nshader-cache tepid\n")) {
            assertThatThrownBy(() -> read("hotpass-recording " + text))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("hotpass-recording.txt");
        }
    }
}
