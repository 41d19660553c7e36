package dev.hotpass.record;

import static java.util.Objects.requireNonNull;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.formats.folder.RecordingFolder;
import dev.hotpass.model.run.RunFacts;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.Collection;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Records one run of a program into a folder. Close it once the binaries are copied. Until then a signal ends the
 * program and {@linkplain #abandon abandons} the folder. That waits for this object's lock, which all writing holds.
 */
public abstract sealed class Recorder implements Closeable permits AndroidRecorder, PerfRecorder {
    /** Hears what a user should. */
    public interface Listener {
        default void announce(String message) {}

        default void note(String message) {}

        default void warn(String message) {}
    }

    final Listener listener;
    private final Thread onSignal = new Thread(this::abandon);
    private boolean isChecked;
    private boolean hasRun;
    private @Nullable ClaimedFolder claimed;
    private volatile boolean isAbandoned;
    private String whatIsKept = "Nothing was kept.";

    Recorder(Listener listener) {
        this.listener = listener;
    }

    /** Takes a new or empty folder, which no other recorder can then take. */
    public final synchronized void claim(Path path) throws IOException {
        Runtime.getRuntime().addShutdownHook(onSignal);
        claimed = ClaimedFolder.at(path, listener::note);
    }

    /** Takes a new folder of this name, with a number if that exists. */
    public final synchronized void claimNumbered(Path stem) throws IOException {
        Runtime.getRuntime().addShutdownHook(onSignal);
        claimed = ClaimedFolder.numbered(stem);
    }

    /** Throws {@link InputException}, with the remedy, if it cannot record here. {@link #record} calls it too. */
    public final synchronized void check() throws IOException {
        if (!isChecked) {
            prepare();
            isChecked = true;
        }
    }

    /** Claims the folder, and records into it. */
    public final RecordingFolder record(
            Path path, OptionalDouble framesPerSecond, @Nullable Path frameLog, BooleanSupplier shouldStop)
            throws IOException {
        claim(path);
        return record(framesPerSecond, frameLog, shouldStop);
    }

    /**
     * Records into the folder that was claimed. Where that fails, it abandons the folder and says what is kept.
     *
     * @param frameLog a log that the program writes, to keep in the folder
     * @param shouldStop asked several times a second; it ends the recording early, which keeps what it has
     */
    public final synchronized RecordingFolder record(
            OptionalDouble framesPerSecond, @Nullable Path frameLog, BooleanSupplier shouldStop) throws IOException {
        refuseIfAbandoned();
        check();
        ClaimedFolder claimed = requireNonNull(this.claimed);
        RecordingFolder folder = claimed.folder;
        hasRun = true;
        try {
            FileTime logTimeBefore =
                    frameLog != null && Files.exists(frameLog) ? Files.getLastModifiedTime(frameLog) : null;
            claimed.reserveRoom();
            claimed.mark(
                    run(claimed, () -> isAbandoned || shouldStop.getAsBoolean()).withFramesPerSecond(framesPerSecond));
            if (frameLog != null
                    && Files.isRegularFile(frameLog)
                    && !Files.getLastModifiedTime(frameLog).equals(logTimeBefore)) {
                Files.copy(frameLog, folder.frames(), StandardCopyOption.REPLACE_EXISTING);
            } else if (frameLog != null) {
                listener.warn(frameLog + ": the program did not write it, so the recording lacks that log.");
            }
            if (Files.isRegularFile(folder.frames()) && Files.size(folder.frames()) == 0) {
                Files.delete(folder.frames());
            }
            refuseIfAbandoned();
            checkCapture(folder);
            return folder;
        } catch (IOException | InputException e) {
            throw abandonFor(e);
        }
    }

    /**
     * Ends the recording, and frees its folder's name for the next try. Whatever was recorded moves to a folder beside
     * it. Any thread may call it, and again. Returns a sentence that says what is kept.
     */
    public final String abandon() {
        isAbandoned = true;
        synchronized (this) {
            if (claimed != null) {
                keepTemporaryBinaries(claimed.folder);
                whatIsKept = claimed.setAside();
                claimed = null;
            }
            removeTemporaryFiles();
            return whatIsKept;
        }
    }

    /** Abandons the folder, and returns the failure with what is kept. */
    public final synchronized InputException abandonFor(Exception failure) {
        String cause = failure instanceof IOException unwritten && claimed != null
                ? InputException.of(claimed.folder.path() + ": cannot write", unwritten)
                        .getMessage()
                : failure.getMessage();
        return new InputException(cause + " " + abandon(), failure);
    }

    /** Stacks that were not unwound yet pass through them. */
    private void keepTemporaryBinaries(RecordingFolder folder) {
        try {
            for (String binary : folder.isMarked() ? temporaryBinaries() : List.<String>of()) {
                copy(folder, binary);
            }
        } catch (IOException ignored) {
            // The disk is full. Whoever reads the samples is told which binary is missing.
        }
    }

    final boolean isAbandoned() {
        return isAbandoned;
    }

    final void refuseIfAbandoned() {
        if (isAbandoned) {
            throw new InputException("the recording was interrupted.");
        }
    }

    /** Keeps these binaries in the folder, from where the program ran. */
    public final void copyBinaries(RecordingFolder folder, Collection<String> recordedPaths) throws IOException {
        for (String recordedPath : recordedPaths) {
            copyWithCompanions(folder, recordedPath);
        }
    }

    private synchronized void copyWithCompanions(RecordingFolder folder, String recordedPath) throws IOException {
        refuseIfAbandoned();
        if (!copy(folder, recordedPath)) {
            listener.warn(recordedPath + ": could not be copied, so its frames may lack names.");
        }
        for (String companion : companionsOf(recordedPath)) {
            copy(folder, companion);
        }
    }

    private boolean copy(RecordingFolder folder, String recordedPath) throws IOException {
        Path copy = folder.placeFor(recordedPath).orElse(null);
        if (copy == null || Files.exists(copy)) {
            return true;
        }
        Files.createDirectories(requireNonNull(copy.getParent()));
        return fetch(recordedPath, copy);
    }

    /** Binaries that are worth having beside a sampled one, if they exist. */
    List<String> companionsOf(String recordedPath) {
        return List.of();
    }

    /** Whether only drivers and compilers are worth copying. */
    public abstract boolean fetchesOnlyDrivers();

    @Override
    public final synchronized void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(onSignal);
        } catch (IllegalStateException alreadyStopping) {
            return;
        }
        if (!hasRun) {
            var unused = abandon();
        }
        whatIsKept = claimed == null ? whatIsKept : "The recording is saved in " + claimed.folder.path() + ".";
        claimed = null;
        removeTemporaryFiles();
    }

    List<String> temporaryBinaries() {
        return List.of();
    }

    void removeTemporaryFiles() {}

    /** Throws if the capture is not all that the run should have left. */
    void checkCapture(RecordingFolder folder) throws IOException {}

    abstract void prepare() throws IOException;

    /** Leaves the capture, and the frames if it can get them. */
    abstract RunFacts run(ClaimedFolder claimed, BooleanSupplier shouldStop) throws IOException;

    /** Returns false if the binary cannot be read. */
    abstract boolean fetch(String recordedPath, Path copy) throws IOException;
}
