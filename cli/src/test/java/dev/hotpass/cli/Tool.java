package dev.hotpass.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A program on the PATH. Without it a test is skipped, except in CI. */
record Tool(Path path) {
    static Tool named(String name) {
        Optional<Path> found = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(found.isPresent() || "true".equals(System.getenv("CI")), name + " is not on PATH");
        assertThat(found).as("%s on PATH", name).isPresent();
        return new Tool(found.get());
    }

    /** Expects success, and returns what it printed on either stream. */
    String run(Path folder, Object... arguments) throws IOException, InterruptedException {
        List<String> command = Stream.concat(Stream.of(path), Stream.of(arguments))
                .map(String::valueOf)
                .toList();
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as("exit code of %s: %s", command, output).isZero();
        return output;
    }
}
