package dev.hotpass.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;
import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.primitives.Bytes;
import dev.hotpass.model.run.RunFacts.RunMark;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The file that {@code $HOTPASS_MARKS} names. It is a plain one, so that any language can write it, and no writer ever
 * blocks. A line gets the time at which inotify woke us for it. On a busy machine that can be long after, so the
 * file's own time, which the kernel took in the writer's call, limits it.
 */
final class MarksFile implements Closeable {
    static final String VARIABLE = "HOTPASS_MARKS";

    /** The file is read whole at each change, since a writer may have begun it anew. */
    static final int MAX_BYTES = 64 << 10;

    /** A file's time is that of the kernel's last tick, and those come at least this often. */
    private static final Duration MAX_TICK = Duration.ofMillis(10);

    private final Path folder;
    private final List<RunMark> marks = new ArrayList<>();

    /** When the content was first seen to have each of its lengths. */
    private final NavigableMap<Integer, Long> nanosByLength = new TreeMap<>();

    private byte[] content = new byte[0];
    private long lastLookNanos = System.nanoTime();
    private boolean isFull;
    private @Nullable WatchService changes;

    private MarksFile(Path folder) {
        this.folder = folder;
    }

    /** In a temporary folder, which closing removes. Nothing is watched yet. */
    static MarksFile create() throws IOException {
        MarksFile file =
                new MarksFile(Files.createTempDirectory("hotpass-marks-").toAbsolutePath());
        // The first line must not wait for the classes that read it to load.
        Files.writeString(file.path(), "\n");
        file.look();
        Files.writeString(file.path(), "");
        file.look();
        return file;
    }

    Path folder() {
        return folder;
    }

    Path path() {
        return folder.resolve("marks");
    }

    /** Where the user has no inotify instance left, the calls of {@link #look} have to do. */
    void watch() {
        try {
            WatchService service = folder.getFileSystem().newWatchService();
            changes = service;
            folder.register(service, ENTRY_CREATE, ENTRY_MODIFY);
            Thread watcher = new Thread(() -> lookAtEachChange(service), "hotpass-marks");
            watcher.setDaemon(true);
            watcher.start();
        } catch (IOException ignored) {
            // The file's own time still places each line to a tick.
        }
    }

    private void lookAtEachChange(WatchService service) {
        try {
            while (true) {
                WatchKey key = service.take();
                key.pollEvents();
                key.reset();
                look();
            }
        } catch (InterruptedException | ClosedWatchServiceException ignored) {
            // The recording is over.
        }
    }

    /** Call it several times a second. */
    synchronized void look() {
        long startNanos = System.nanoTime();
        if (isFull || !Files.isRegularFile(path(), LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        try (InputStream in = Files.newInputStream(path())) {
            byte[] now = in.readNBytes(MAX_BYTES + 1);
            if (!Arrays.equals(now, content)) {
                Instant written = Files.getLastModifiedTime(path()).toInstant();
                long agoNanos = Math.max(
                        0,
                        Duration.between(written.plus(MAX_TICK), Instant.now()).toNanos());
                accept(now, Math.max(lastLookNanos, System.nanoTime() - agoNanos));
            }
            lastLookNanos = startNanos;
        } catch (IOException ignored) {
            // The program is replacing the file, and the next look finds the new one.
        }
    }

    private void accept(byte[] now, long timeNanos) {
        if (Arrays.mismatch(content, now) < content.length) {
            takeLines();
        }
        isFull = now.length > MAX_BYTES;
        content = isFull ? Arrays.copyOf(now, Bytes.lastIndexOf(now, (byte) '\n') + 1) : now;
        nanosByLength.putIfAbsent(content.length, timeNanos);
    }

    /** A last line needs no line end. */
    private void takeLines() {
        for (int start = 0, end = 0; start < content.length; start = ++end) {
            while (end < content.length && content[end] != '\n') {
                end++;
            }
            String name = new String(content, start, end - start, UTF_8)
                    .replace("\uFEFF", "")
                    .strip();
            if (!name.isEmpty()) {
                marks.add(new RunMark(
                        name, requireNonNull(nanosByLength.ceilingEntry(end)).getValue()));
            }
        }
        content = new byte[0];
        nanosByLength.clear();
    }

    /** Call it once, when the program has ended. */
    synchronized List<RunMark> finish() {
        look();
        takeLines();
        return List.copyOf(marks);
    }

    /** Whether later lines were left out. */
    synchronized boolean isFull() {
        return isFull;
    }

    @Override
    public void close() throws IOException {
        if (changes != null) {
            changes.close();
        }
        if (Files.exists(folder)) {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }
}
