package dev.hotpass.record;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.formats.folder.RecordingFolder;
import dev.hotpass.model.run.RunFacts;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The folder of a recording that is being made, which no other may use. Until the run's facts are saved it holds a
 * locked file. If that is there and not locked, its recorder was killed.
 */
final class ClaimedFolder {
    private static final String CLAIM = ".hotpass-claim";
    private static final String DRAFTS = ".{hotpass-*,samples.unwound}";

    /** The claim holds this much of the disk, for the facts and the probe's log of a run that fills the rest. */
    private static final int RESERVED_BYTES = 1 << 20;

    final RecordingFolder folder;
    private final Path path;
    private final boolean isNew;
    private final FileChannel claim;

    private ClaimedFolder(Path path, boolean isNew) throws IOException {
        this.path = path;
        this.isNew = isNew;
        folder = new RecordingFolder(path);
        claim = FileChannel.open(path.resolve(CLAIM), CREATE, WRITE);
    }

    /** @param path a new or empty folder, or one whose recorder was killed */
    static ClaimedFolder at(Path path, Consumer<String> notes) throws IOException {
        if (!Files.exists(path)) {
            Files.createDirectories(path.toAbsolutePath().resolveSibling(""));
        }
        boolean isNew = create(path);
        if (!Files.isDirectory(path) || !(entriesOf(path).isEmpty() || Files.exists(path.resolve(CLAIM)))) {
            throw notEmpty(path);
        }
        ClaimedFolder claimed = new ClaimedFolder(path, isNew);
        claimed.lock();
        if (claimed.claim.size() > 0 && Files.exists(path.resolve(CLAIM))) {
            notes.accept(path + " was left by a hotpass that was killed. " + claimed.setAside());
            return at(path, notes);
        } else if (entriesOf(path).size() > 1) {
            claimed.claim.close();
            Files.deleteIfExists(path.resolve(CLAIM));
            throw notEmpty(path);
        }
        return claimed;
    }

    /** In a new folder of this name, with a number if that is taken. */
    static ClaimedFolder numbered(Path stem) throws IOException {
        ClaimedFolder claimed = new ClaimedFolder(createNumbered(stem), true);
        claimed.lock();
        return claimed;
    }

    static Path createNumbered(Path stem) throws IOException {
        return firstFree(stem.toString(), ClaimedFolder::create);
    }

    void reserveRoom() throws IOException {
        Channels.newOutputStream(claim).write(new byte[RESERVED_BYTES]);
    }

    /** Keeps one block, for the facts. */
    void releaseRoom() throws IOException {
        claim.truncate(1);
    }

    /** The claim becomes the folder's mark, which needs no further room. */
    void mark(RunFacts facts) throws IOException {
        Channels.newOutputStream(claim.truncate(1).position(0)).write(RecordingFolder.markOf(facts));
        Files.move(path.resolve(CLAIM), folder.markFile(), StandardCopyOption.ATOMIC_MOVE);
        claim.close();
    }

    /** Frees the name for the next try, and returns a sentence on what is kept. */
    String setAside() {
        boolean hasSamples = folder.capture().toFile().length() > 0;
        try (claim) {
            try (DirectoryStream<Path> drafts = Files.newDirectoryStream(path, DRAFTS)) {
                for (Path draft : drafts) {
                    Files.deleteIfExists(draft);
                }
            }
            if (hasSamples) {
                return whatIsKeptIn(moveAway());
            }
            remove();
        } catch (IOException e) {
            return hasSamples
                    ? whatIsKeptIn(path) + " Move or remove it before you record there again."
                    : "Nothing was kept.";
        }
        return "Nothing was kept.";
    }

    /** A folder that was there before may be a mount point or someone's working folder, so only its files move. */
    private Path moveAway() throws IOException {
        Path named = path.normalize().toString().matches("[./]*") ? path.toRealPath() : path.normalize();
        if (isNew) {
            // A new folder takes a block of the disk, which may be full.
            return Files.move(
                    path, firstFree(named + "-partial", name -> !Files.exists(name, LinkOption.NOFOLLOW_LINKS)));
        }
        Path place = firstFree(named + "-partial", ClaimedFolder::create);
        for (Path entry : entriesOf(path)) {
            try {
                Files.move(entry, place.resolve(entry.getFileName()), StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException onAnotherDisk) {
                Files.delete(place);
                throw onAnotherDisk;
            }
        }
        return place;
    }

    private void remove() throws IOException {
        for (Path member : folder.members()) {
            if (Files.exists(member)) {
                MoreFiles.deleteRecursively(member, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        }
        if (isNew) {
            Files.delete(path);
        }
    }

    private static String whatIsKeptIn(Path place) {
        RecordingFolder kept = new RecordingFolder(place);
        return "What was recorded is kept in " + (kept.isMarked() ? place : kept.capture())
                + ", which any command takes.";
    }

    private void lock() throws IOException {
        boolean isOurs;
        try {
            isOurs = claim.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            isOurs = false;
        } catch (IOException hasNoLocks) {
            isOurs = claim.size() == 0;
        }
        if (!isOurs) {
            claim.close();
            throw new InputException(path + ": another hotpass is recording into it. Give another name.");
        }
    }

    private interface Attempt {
        boolean takes(Path name) throws IOException;
    }

    private static Path firstFree(String stem, Attempt attempt) throws IOException {
        Path name = Path.of(stem);
        for (int number = 2; !attempt.takes(name); number++) {
            name = Path.of(stem + "-" + number);
        }
        return name;
    }

    /** Of several processes that try at once, it is true for one. */
    private static boolean create(Path folder) throws IOException {
        try {
            Files.createDirectory(folder);
            return true;
        } catch (FileAlreadyExistsException e) {
            return false;
        }
    }

    private static List<Path> entriesOf(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        }
    }

    static InputException notEmpty(Path path) {
        return new InputException(path + ": a recording needs a new or empty folder. Give another name.");
    }
}
