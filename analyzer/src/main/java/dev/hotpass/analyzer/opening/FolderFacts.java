package dev.hotpass.analyzer.opening;

import com.google.common.base.Suppliers;
import dev.hotpass.formats.folder.RecordingFolder;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SideTask;
import dev.hotpass.model.run.ProbeLog;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;

/** Gives a recording what its folder knows of the run. */
public final class FolderFacts {
    private final boolean needsCalls;
    private final Optional<RecordingFolder> folder;
    private final Supplier<ProbeLog> probe;

    /**
     * Starts on the probe's log, which takes as long to read as the samples.
     *
     * @param needsCalls whether to read that log and the system trace too
     */
    public FolderFacts(Path file, boolean needsCalls) {

        this.needsCalls = needsCalls;
        folder = RecordingFolder.around(file);
        probe = needsCalls && folder.isPresent()
                ? new SideTask<>(() -> folder.flatMap(RecordingFolder::probe).orElse(ProbeLog.NONE))
                : Suppliers.ofInstance(ProbeLog.NONE);
    }

    public Recording addedTo(Recording sampled) {
        if (folder.isEmpty()) {
            return sampled;
        }
        Recording recording = needsCalls ? folder.get().withTrace(sampled) : sampled;
        return recording.withFacts(recording.facts().withRun(folder.get().facts(), probe.get()));
    }
}
