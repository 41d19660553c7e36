package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keeps the manual in step with the program. That the figures are right is for other tests to show. */
class ManualTest {
    @ParameterizedTest
    @ValueSource(strings = {"README.md", "docs/walk-through.md"})
    void commandsPrintWhatIsShown(String page) throws IOException {
        List<String> examples = matches("(?ms)^\\$ hotpass (.*?)(?=^\\$ |^```)", Run.ROOT.resolve(page));
        assertThat(examples).isNotEmpty();
        for (String example : examples) {
            String[] commandAndOutput = example.split("\n", 2);
            Run run = hotpass(Stream.of(commandAndOutput[0].split(" "))
                    .map(word -> word.startsWith("samples/") ? Run.ROOT.resolve(word) : word)
                    .toArray());
            assertThat(run.out())
                    .containsSubsequence(Stream.of(commandAndOutput[1].split("…\n"))
                            .filter(part -> !part.isEmpty())
                            .toList());
        }
    }

    @Test
    void linksLeadToFilesAndTheirHeadings() throws IOException {
        try (Stream<Path> docs = Files.list(Run.ROOT.resolve("docs"))) {
            for (Path page : Stream.concat(docs.filter(Files::isRegularFile), Stream.of(Run.ROOT.resolve("README.md")))
                    .toList()) {
                for (String target : matches("\\]\\((?!https:)([^)]+)", page)) {
                    String[] parts = target.split("#");
                    Path file = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
                    assertThat(file).exists();
                    if (parts.length > 1) {
                        assertThat(matches("(?m)^#+ (.*)", file))
                                .map(title -> title.toLowerCase(Locale.ROOT)
                                        .replaceAll("[^\\w -]", "")
                                        .replace(' ', '-'))
                                .as(page + ": " + target)
                                .contains(parts[1]);
                    }
                }
            }
        }
    }

    @Test
    void theExampleRulesFindTheirCompiler(@TempDir Path folder) throws IOException {
        String example = matches("(?s)```\n(hotpass-rules .*?)```", Run.ROOT.resolve("docs/rules.md"))
                .get(0);
        Path rules = Files.writeString(folder.resolve("rules"), example);
        Path capture = Files.writeString(
                folder.resolve("capture"), "t;draw 5\nt;engine::Translator::run();engine::opt::Fold::apply(int) 3\n");
        assertThat(Run.named(Run.json("passes", capture, "--rules", rules).get("passes"), "Fold")
                        .get("self_samples")
                        .asInt())
                .isEqualTo(3);
    }

    private static List<String> matches(String pattern, Path page) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(page))
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
