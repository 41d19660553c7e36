package dev.hotpass.record;

import static java.util.Objects.requireNonNull;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.formats.folder.RecordingFolder;
import dev.hotpass.model.run.RunFacts;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Records one run of a program into a folder. Close it after {@link #keepNames}. Until then a signal ends the
 * program and {@linkplain #abandon abandons} the folder. That waits for this object's lock, which all writing holds.
 */
public abstract sealed class Recorder implements Closeable permits AndroidRecorder, PerfRecorder {
    /** Hears what a user should. */
    public interface Listener {
        default void announce(String message) {}

        default void note(String message) {}

        default void warn(String message) {}
    }

    /** Lists the files that a recording's samples ran in, as {@code Captures::sampledBinaries} does. */
    public interface SampledBinaries {
        List<Library> of(boolean onlyDriversAndCompilers);
    }

    /** Returns false if a binary cannot be had. */
    interface Keeper {
        boolean keeps(Library library) throws IOException;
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

    final boolean isAbandoned() {
        return isAbandoned;
    }

    final void refuseIfAbandoned() {
        if (isAbandoned) {
            throw new InputException("the recording was interrupted.");
        }
    }

    /** Unwinds and names the samples, and copies the binaries that a later question may need. Call it before closing. */
    public abstract void keepNames(RecordingFolder folder, SampledBinaries sampled) throws IOException;

    final void keepEach(List<Library> libraries, Keeper keeper) throws IOException {
        for (Library library : libraries) {
            synchronized (this) {
                refuseIfAbandoned();
                if (!keeper.keeps(library)) {
                    listener.warn(library.path() + ": could not be copied, so its frames may lack names.");
                }
            }
        }
    }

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

    void removeTemporaryFiles() {}

    /** Throws if the capture is not all that the run should have left. */
    void checkCapture(RecordingFolder folder) throws IOException {}

    abstract void prepare() throws IOException;

    /** Leaves the capture, and the frames if it can get them. */
    abstract RunFacts run(ClaimedFolder claimed, BooleanSupplier shouldStop) throws IOException;
}
