package dev.hotpass.analyzer;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The files that tests open. */
final class Inputs {
    private Inputs() {}

    /** A file of the third-party material beside the checkout. Without it a test is skipped, except in CI. */
    static Path shared(String name) {
        Path folder = Path.of(System.getProperty("hotpass.root")).resolveSibling("shared");
        assumeTrue(Files.isDirectory(folder) || "true".equals(System.getenv("CI")), "../shared is absent");
        return folder.resolve(name);
    }

    static Path sample(String name) {
        return Path.of(System.getProperty("hotpass.root"), "samples", name);
    }

    static Path written(Path folder, String text) {
        try {
            return Files.writeString(Files.createTempFile(folder, "scene", ""), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** {@code perf script} text of samples 1 ms apart, from 1 s on. A frame written {@code name@libfoo.so} lies in that library. */
    static Path perfScript(Path folder, int countOfEach, String... stacks) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < countOfEach * stacks.length; i++) {
            text.append(String.format(Locale.ROOT, "t 100/100 1.%03d000: 1000000 cpu-clock:\n", i + 1));
            for (String frame : Lists.reverse(List.of(stacks[i / countOfEach].split(";")))) {
                String[] nameAndLibrary = (frame + "@libgame.so").split("@");
                text.append("\t1000 " + nameAndLibrary[0] + " (/data/" + nameAndLibrary[1] + ")\n");
            }
            text.append('\n');
        }
        return written(folder, text.toString());
    }
}
