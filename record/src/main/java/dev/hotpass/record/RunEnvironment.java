package dev.hotpass.record;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.formats.folder.RecordingFolder;
import dev.hotpass.model.run.ProbeLog;
import dev.hotpass.model.run.RunFacts;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.probe.Probe;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a program that we start is given: empty caches, the probe, and a file for its marks. Closing removes them. */
final class RunEnvironment implements Closeable {
    /** Steam's container shows a game only some folders, and also those that this lists. */
    private static final String STEAM_SHARED_FOLDERS = "PRESSURE_VESSEL_FILESYSTEMS_RW";

    private final Recorder.Listener listener;
    private @Nullable ColdCaches caches;
    private @Nullable Probe probe;
    private @Nullable MarksFile marks;

    /** It is empty until it is prepared. */
    RunEnvironment(Recorder.Listener listener) {
        this.listener = listener;
    }

    void prepare(boolean isCold, boolean usesProbe, boolean takesMarks) {
        String temporary = System.getProperty("java.io.tmpdir");
        try {
            caches = isCold ? ColdCaches.create() : null;
        } catch (IOException e) {
            throw InputException.of("cannot make empty shader caches in " + temporary, e);
        }
        try {
            marks = takesMarks ? MarksFile.create() : null;
        } catch (IOException e) {
            throw InputException.of("cannot make a file for marks in " + temporary, e);
        }
        try {
            probe = usesProbe ? Probe.unpack() : null;
        } catch (IOException e) {
            listener.warn("recording without the probe, which logs frames and shaders: " + e.getMessage() + ".");
        }
    }

    void addTo(Map<String, String> environment, RecordingFolder folder) {
        List<Path> shared =
                new ArrayList<>(List.of(folder.path().toAbsolutePath().normalize()));
        environment.put("HOTPASS_FRAMES", folder.frames().toAbsolutePath().toString());
        if (caches != null) {
            caches.addTo(environment);
            shared.add(caches.folder());
        }
        if (probe != null) {
            probe.addTo(environment);
            shared.add(probe.folder());
        }
        if (marks != null) {
            environment.put(MarksFile.VARIABLE, marks.path().toString());
            shared.add(marks.folder());
            marks.watch();
        }
        shared.stream()
                .map(Path::toString)
                .filter(path -> !path.contains(":"))
                .forEach(path -> environment.merge(STEAM_SHARED_FOLDERS, path, (theirs, ours) -> theirs + ":" + ours));
    }

    /** Stacks pass through it, and it is gone with the temporary folder. */
    void keepProbeIn(RecordingFolder folder) throws IOException {
        if (probe != null) {
            LocalBinaries.copy(
                    probe.library(),
                    folder.placeFor(probe.library().toRealPath().toString()).orElseThrow());
        }
    }

    /** @param maps a process's {@code /proc/PID/maps} */
    boolean logsAllOf(String maps) {
        return probe == null || probe.isLoggingIn(maps);
    }

    /** Call it several times a second while the program runs. */
    void tend() {
        if (probe != null) {
            probe.makeRoom();
        }
        if (marks != null) {
            marks.look();
        }
    }

    void stopLogging() {
        if (probe != null) {
            probe.stopLogging();
        }
    }

    void saveLog(RecordingFolder folder, Map<Long, String> unloggedNamesByPid) throws IOException {
        if (probe == null) {
            return;
        }
        try {
            probe.save(folder.probeLog(), folder.shaders(), unloggedNamesByPid);
            ProbeLog log = folder.probe().orElseThrow();
            if (!log.presents().isEmpty() || !log.calls().isEmpty()) {
                listener.announce(
                        "The probe logged " + Numbers.counted(log.presents().size(), "frame") + " and "
                                + Numbers.counted(log.programs().size(), "program") + ".");
            }
            log.gaps().forEach(gap -> listener.warn("the probe's log is not whole: " + gap + "."));
        } catch (IOException | InputException e) {
            Files.deleteIfExists(folder.probeLog());
            listener.warn("could not save the probe's log of frames and shaders: " + e.getMessage());
        }
    }

    List<RunFacts.ProcessInput> inputs() throws IOException {
        return probe == null
                ? List.of()
                : probe.inputs().stream()
                        .map(input ->
                                new RunFacts.ProcessInput(input.pid(), input.startNanos(), input.bytes(), input.path()))
                        .toList();
    }

    /** Call it once, when the program has ended. */
    List<RunFacts.RunMark> finishMarks() {
        if (marks == null) {
            return List.of();
        }
        List<RunFacts.RunMark> written = marks.finish();
        if (marks.isFull()) {
            listener.warn("$HOTPASS_MARKS grew beyond " + MarksFile.MAX_BYTES / 1024 + " KiB, so only its first "
                    + Numbers.counted(written.size(), "mark") + " are kept.");
        }
        return written;
    }

    @Override
    public void close() {
        for (Closeable files : Arrays.<@Nullable Closeable>asList(probe, caches, marks)) {
            try {
                if (files != null) {
                    files.close();
                }
            } catch (IOException e) {
                listener.warn("could not remove a temporary file: " + e.getMessage());
            }
        }
        probe = null;
        caches = null;
        marks = null;
    }
}
