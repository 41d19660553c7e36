package dev.hotpass.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One run of the command line, and what it printed. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Run(int exitCode, byte[] bytes, String err) {
    static final Path ROOT = Path.of(System.getProperty("hotpass.root"));

    /** Runs in this process. Arguments may be paths or numbers. */
    static Run hotpass(Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int exitCode = Main.run(
                new Terminal(out, err, 0, false),
                Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Run(exitCode, out.toByteArray(), err.toString(UTF_8));
    }

    /** Runs with {@code --format json}, and expects success. */
    static JsonNode json(Object... arguments) {
        return hotpass(Stream.concat(Stream.of(arguments), Stream.of("--format", "json"))
                        .toArray())
                .succeeded()
                .json();
    }

    /** A file of the third-party material beside the checkout. Without it a test is skipped, except in CI. */
    static Path shared(String name) {
        Path folder = ROOT.resolveSibling("shared");
        assumeTrue(Files.isDirectory(folder) || "true".equals(System.getenv("CI")), "../shared is absent");
        return folder.resolve(name);
    }

    static Path sample(String name) {
        return ROOT.resolve("samples").resolve(name);
    }

    /** The one element of an array whose {@code name} is the given one. */
    static JsonNode named(JsonNode rows, String name) {
        List<JsonNode> found = rows.valueStream()
                .filter(row -> row.get("name").asText().equals(name))
                .toList();
        assertThat(found).as("rows named %s", name).hasSize(1);
        return found.get(0);
    }

    String out() {
        return new String(bytes, UTF_8);
    }

    List<String> lines() {
        return out().lines().toList();
    }

    JsonNode json() {
        try {
            return new ObjectMapper().readTree(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Run succeeded() {
        assertThat(exitCode).as("exit code, with standard error: %s", err).isZero();
        return this;
    }

    /** Expects exit code 2 and one line, which holds each of the given parts. */
    void refused(String... parts) {
        assertThat(exitCode).as("exit code, with standard error: %s", err).isEqualTo(2);
        assertThat(err).hasLineCount(1).startsWith("hotpass: ").doesNotContain("internal error");
        Stream.of(parts).forEach(part -> assertThat(err).contains(part));
    }
}
