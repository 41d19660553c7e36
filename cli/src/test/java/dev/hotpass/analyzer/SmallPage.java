package dev.hotpass.analyzer;

import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.page.PageLimits;
import dev.hotpass.analyzer.report.PageOptions;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes a page within limits so small that a short recording counts as long. */
public final class SmallPage {
    private SmallPage() {}

    public static Path write(Path file, Captures captures, FrameOptions frames, PageLimits limits) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            captures.page("small", frames, PageOptions.DEFAULT, limits).writeTo(out);
        }
        return file;
    }
}
