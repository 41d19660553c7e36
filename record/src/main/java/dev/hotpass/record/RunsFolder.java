package dev.hotpass.record;

import com.google.common.base.Strings;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.hotpass.formats.folder.RecordingFolder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/**
 * A folder of repeated runs that is being recorded. A run is made under a hidden name, which no command reads, so the
 * folder never shows one that is unfinished.
 */
public final class RunsFolder implements Closeable {
    private final Path path;
    private final boolean isNew;
    private final int plannedCount;
    private final List<RecordingFolder> finished = new CopyOnWriteArrayList<>();

    private RunsFolder(Path path, boolean isNew, int plannedCount) {
        this.path = path;
        this.isNew = isNew;
        this.plannedCount = plannedCount;
    }

    /** @param path a new folder, or one that shows nothing */
    public static RunsFolder at(Path path, int plannedCount) throws IOException {
        boolean isNew = !Files.exists(path);
        if (!isNew
                && (!Files.isDirectory(path)
                        || MoreFiles.listFiles(path).stream()
                                .anyMatch(entry -> !entry.toFile().isHidden()))) {
            throw ClaimedFolder.notEmpty(path);
        }
        Files.createDirectories(path);
        return new RunsFolder(path, isNew, plannedCount);
    }

    /** In a new folder of this name, with a number if that is taken. */
    public static RunsFolder numbered(Path stem, int plannedCount) throws IOException {
        return new RunsFolder(ClaimedFolder.createNumbered(stem), true, plannedCount);
    }

    public Path path() {
        return path;
    }

    public List<RecordingFolder> finished() {
        return List.copyOf(finished);
    }

    /** Where to record the next run. */
    public Path draft() {
        return path.resolve("." + nameOfNext());
    }

    /** Shows the run that was recorded in the {@link #draft}, once its recorder is closed. */
    public void finishRun() throws IOException {
        RecordingFolder run =
                new RecordingFolder(Files.move(draft(), path.resolve(nameOfNext()), StandardCopyOption.ATOMIC_MOVE));
        finished.add(run);
        if (finished.size() > 1 && Files.isDirectory(run.binaries())) {
            shareBinaries(run, finished.get(finished.size() - 2));
        }
    }

    /** Removes the {@link #draft}, once its recorder is closed. */
    public void discardRun() throws IOException {
        if (Files.exists(draft())) {
            MoreFiles.deleteRecursively(draft(), RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    /** The names sort as the runs were made. */
    private String nameOfNext() {
        return "run-"
                + Strings.padStart(
                        Integer.toString(finished.size() + 1),
                        Integer.toString(plannedCount).length(),
                        '0');
    }

    /** With hard links each run is still whole by itself. A disk that has none keeps the copies. */
    private static void shareBinaries(RecordingFolder run, RecordingFolder earlier) throws IOException {
        for (Path copy : filesIn(run.binaries())) {
            Path twin = earlier.binaries().resolve(run.binaries().relativize(copy));
            if (Files.isRegularFile(twin) && Files.mismatch(copy, twin) < 0) {
                try {
                    Files.move(
                            Files.createLink(run.path().resolve(".hotpass-link"), twin),
                            copy,
                            StandardCopyOption.ATOMIC_MOVE);
                } catch (FileSystemException | UnsupportedOperationException hasNoLinks) {
                    return;
                }
            }
        }
    }

    /** Of a recording or a folder of runs. A file with several names counts once. */
    public static long bytesIn(Path folder) throws IOException {
        Map<Object, Long> bytesByFile = new HashMap<>();
        for (Path file : filesIn(folder)) {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            bytesByFile.put(Objects.requireNonNullElse(attributes.fileKey(), file), attributes.size());
        }
        return bytesByFile.values().stream().mapToLong(Long::longValue).sum();
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> entries = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return entries.filter(Files::isRegularFile).toList();
        }
    }

    /** A folder that we made, and in which nothing was recorded, goes again. */
    @Override
    public void close() throws IOException {
        if (isNew && Files.isDirectory(path) && MoreFiles.listFiles(path).isEmpty()) {
            Files.deleteIfExists(path);
        }
    }
}
