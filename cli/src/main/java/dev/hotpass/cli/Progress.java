package dev.hotpass.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongConsumer;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A bar for the bytes read. It appears only on a terminal, and only once the work has proved long. */
final class Progress implements LongConsumer, AutoCloseable {
    private static final long QUIET_NANOS = 700_000_000;
    private static final int BAR_COLUMNS = 72;

    private final Terminal terminal;
    private final List<Path> files;
    private final long startNanos = System.nanoTime();
    private long byteCount;
    private @Nullable ProgressBar bar;

    private Progress(Terminal terminal, List<Path> files) {
        this.terminal = terminal;
        this.files = files;
    }

    static Progress of(Terminal terminal, List<Path> files) {
        return new Progress(terminal, files);
    }

    @Override
    public synchronized void accept(long bytes) {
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
    public synchronized void close() {
        if (bar != null) {
            bar.close();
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
