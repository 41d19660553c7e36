package dev.hotpass.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Output in windows of different widths. */
class TerminalTest {
    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();

    private String top(Path capture, int columns) {
        screen.reset();
        Main.run(new Terminal(screen, screen, columns, true), "top", capture.toString());
        return screen.toString(UTF_8);
    }

    @Test
    void aNarrowWindowStillShowsNames(@TempDir Path folder) {
        Path capture = Script.file(folder, "t;compileTheShader" + "x".repeat(200) + " 1");
        assertThat(top(capture, 50)).contains("compileTheShader");
        assertThat(top(capture, 120).lines()).allMatch(line -> line.length() <= 120);
    }

    @Test
    void theStatusLineNeverWraps() {
        new Terminal(screen, screen, 20, true).showStatus("reading");
        assertThat(screen.toString(UTF_8)).containsSubsequence("\033[?7l", "reading", "\033[?7h");
    }
}
