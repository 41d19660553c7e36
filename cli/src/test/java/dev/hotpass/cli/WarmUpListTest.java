package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A list is replaced only by a run that could have shown every program on it. */
class WarmUpListTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "hotpass-recording.txt | cache off        | cache on      | may have been warm",
                "hotpass-recording.txt | exit-code 0      | exit-code 139 | signal 11",
                "probe.tsv             | (?s)\\nend\\t.*  | ''            | cut short"
            })
    void aRunThatMayHaveMissedStallsEmptiesNoList(String file, String pattern, String replacement, String cause)
            throws IOException {
        Path list = folder.resolve("list");
        Path run = copyOf("meadow-fixed", file, pattern, replacement);
        assertThat(hotpass("shaders", run, "--warm-up-list", list).exitCode()).isEqualTo(3);
        assertThat(list).doesNotExist();

        hotpass("shaders", Run.sample("meadow"), "--warm-up-list", list).succeeded();
        Run second = hotpass("shaders", run, "--warm-up-list", list);

        assertThat(second.exitCode()).isEqualTo(3);
        assertThat(second.err()).contains("is left as it was", "3 programs", cause);
        assertThat(list).content().contains("water", "fire", "glass");
    }

    @Test
    void aLogThatIsCutShortStartsAListAndShortensNone() throws IOException {
        Path list = folder.resolve("list");
        Path cut = copyOf("meadow", "probe.tsv", "(?s)\tfire\n.*", "");
        assertThat(hotpass("shaders", cut, "--warm-up-list", list).succeeded().err())
                .contains("may lack programs");
        assertThat(list).content().contains("water").doesNotContain("glass");

        hotpass("shaders", Run.sample("meadow"), "--warm-up-list", list).succeeded();
        hotpass("shaders", cut, "--warm-up-list", list, "--allow-unknown").succeeded();
        assertThat(list).content().contains("glass");
    }

    @Test
    void aWholeColdRunReplacesIt() throws IOException {
        Path list = folder.resolve("list");
        hotpass("shaders", Run.sample("meadow"), "--warm-up-list", list).succeeded();
        hotpass("shaders", Run.sample("meadow-fixed"), "--warm-up-list", list).succeeded();

        assertThat(list).content().hasLineCount(2);
    }

    @Test
    void aTabInALabelAddsNoColumn() throws IOException {
        Path list = folder.resolve("list");
        hotpass("shaders", copyOf("meadow", "probe.tsv", "\tfire", "\tfi%09re"), "--warm-up-list", list)
                .succeeded();

        assertThat(Files.readAllLines(list).subList(2, 5))
                .allSatisfy(line -> assertThat(line.split("\t")).hasSize(3));
        assertThat(list).content().contains("fi\\x09re");
    }

    @Test
    void aListThatASpreadsheetSavedIsTheSame() throws IOException {
        Path list = folder.resolve("list");
        hotpass("shaders", Run.sample("meadow"), "--warm-up-list", list).succeeded();
        Files.writeString(list, Files.readString(list).replace("\t", "\";\"").replaceAll("(?m)^.+$", "\"$0\";"));
        assertThat(hotpass("shaders", Run.sample("meadow"), "--check-warm-up", list)
                        .out())
                .contains("Still stalling: water, fire, glass.");

        Files.writeString(list, Files.readString(list) + "level two\n");
        hotpass("shaders", Run.sample("meadow"), "--check-warm-up", list)
                .refused("\"level two\" does not begin with a program's id");
    }

    private Path copyOf(String sample, String file, String pattern, String replacement) throws IOException {
        Path copy = folder.resolve("copy");
        hotpass("pack", Run.sample(sample), "-o", copy).succeeded();
        assertThat(copy.resolve(file)).content().containsPattern(pattern);
        Files.writeString(
                copy.resolve(file), Files.readString(copy.resolve(file)).replaceAll(pattern, replacement));
        return copy;
    }
}
