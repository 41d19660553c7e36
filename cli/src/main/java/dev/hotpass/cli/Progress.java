package dev.hotpass.cli;

import dev.hotpass.analyzer.Captures;
import dev.hotpass.model.text.Numbers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Shows what happens while captures are read. A bar appears only on a terminal, and only once the work has proved long. */
final class Progress implements Captures.Listener {
    private static final long QUIET_NANOS = 700_000_000;
    private static final int BAR_COLUMNS = 72;

    private final Terminal terminal;
    private List<Path> files = List.of();
    private long startNanos;
    private long byteCount;
    private @Nullable ProgressBar bar;

    Progress(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void warn(String sentence) {
        terminal.warn(sentence);
    }

    @Override
    public void note(String sentence) {
        terminal.note(sentence);
    }

    @Override
    public void passedOver(int readCount, int unreadableCount) {
        terminal.summarize("Read " + Numbers.counted(readCount, "capture") + "; " + Numbers.grouped(unreadableCount)
                + " unreadable.");
    }

    @Override
    public synchronized void starting(List<Path> toRead) {
        files = toRead;
        startNanos = System.nanoTime();
        byteCount = 0;
    }

    @Override
    public synchronized void read(long bytes) {
        byteCount += bytes;
        if (bar != null) {
            bar.stepTo(byteCount);
        } else if (terminal.showsProgress() && System.nanoTime() - startNanos > QUIET_NANOS) {
            bar = new ProgressBarBuilder()
                    .setTaskName("reading")
                    .setInitialMax(totalBytes())
                    .setUnit(" MB", 1_000_000)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(200)
                    .setConsumer(new DelegatingProgressBarConsumer(terminal::showStatus, BAR_COLUMNS))
                    .build()
                    .stepTo(byteCount);
        }
    }

    @Override
    public synchronized void finished() {
        if (bar != null) {
            bar.close();
            bar = null;
            terminal.showStatus("");
        }
    }

    /** Negative, for a bar without an end, when any input is a pipe. */
    private long totalBytes() {
        long total = 0;
        for (Path file : files) {
            if (!Files.isRegularFile(file)) {
                return -1;
            }
            total += file.toFile().length();
        }
        return total;
    }
}
