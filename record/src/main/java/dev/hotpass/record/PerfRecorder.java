package dev.hotpass.record;

import static java.util.Objects.requireNonNull;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.formats.folder.RecordingFolder;
import dev.hotpass.formats.perfdata.container.PerfFile;
import dev.hotpass.model.run.ProbeLog;
import dev.hotpass.model.run.RunFacts;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.probe.Probe;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Records a program on this machine with Linux perf, and the probe. */
public final class PerfRecorder extends Recorder {
    public static final int DEFAULT_HERTZ = 1000;

    /** Each look at the processes costs a few milliseconds of a core that the program may want. */
    private static final long POLL_MILLIS = 200;

    /** What a shell gives for a program that SIGTERM ended. */
    private static final int TERMINATED = 143;

    /**
     * @param seconds zero to record until the program ends
     * @param isCold whether the drivers get {@link ColdCaches}
     */
    public record Settings(List<String> command, int hertz, int seconds, boolean isCold, boolean usesProbe) {}

    private final Settings settings;
    private final StartedProcesses processes = new StartedProcesses();

    private String event = Perf.CLOCK;
    private @Nullable Consumer<Process> partner;
    private @Nullable Perf perf;
    private @Nullable Probe probe;
    private @Nullable ColdCaches caches;

    public PerfRecorder(Settings settings, Listener listener) {
        super(listener);
        this.settings = settings;
    }

    /** For a program that we talk to through its standard input and output. The partner gets it once it has started. */
    PerfRecorder(Settings settings, Perf perf, Consumer<Process> partner, Listener listener) {
        this(settings, listener);
        this.perf = perf;
        this.partner = partner;
    }

    /** Samples this event of perf's, such as {@code instructions}, and not the clock. Call it before recording. */
    public PerfRecorder sampling(String eventName) {
        event = eventName;
        return this;
    }

    @Override
    void prepare() throws IOException {
        perf = perf != null ? perf : Perf.find(event, settings.hertz, true);
        if (!Program.isInstalled(program())) {
            throw new InputException(program() + ": found no such program. Check its name, and that it may be run.");
        }
        if (!perf.recordsWakeUps() && event.equals(Perf.CLOCK)) {
            listener.note(
                    "perf may not record wake-ups here, so whom a thread waited for is inferred, and a gate may be unable to tell. They need root, or kernel.perf_event_paranoid=-1 and a readable /sys/kernel/tracing.");
        }
        try {
            caches = settings.isCold ? ColdCaches.create() : null;
        } catch (IOException e) {
            throw InputException.of("cannot make empty shader caches in " + System.getProperty("java.io.tmpdir"), e);
        }
        try {
            probe = settings.usesProbe ? Probe.unpack() : null;
        } catch (IOException e) {
            listener.warn("recording without the probe, which logs frames and shaders: " + e.getMessage() + ".");
        }
    }

    @Override
    RunFacts run(ClaimedFolder claimed, BooleanSupplier shouldStop) throws IOException {
        RecordingFolder folder = claimed.folder;
        announce(folder);
        ProcessBuilder command = new ProcessBuilder(requireNonNull(perf).words(folder.capture(), settings.command));
        command = partner == null ? command.inheritIO() : command.redirectError(ProcessBuilder.Redirect.DISCARD);
        command.environment()
                .put("HOTPASS_FRAMES", folder.frames().toAbsolutePath().toString());
        restoreLocale(command.environment());
        if (caches != null) {
            caches.addTo(command.environment());
        }
        if (probe != null) {
            probe.addTo(command.environment());
        }
        ProcessNotes notes = new ProcessNotes(probe == null ? maps -> true : probe::isLoggingIn);
        Process started = processes.start(command, Perf.MISSING);
        if (partner != null) {
            partner.accept(started);
        }
        OptionalInt exitCode = watch(started, notes, shouldStop);
        // perf gives the program's exit code as its own, so only the file shows whether it recorded.
        if (!Files.isRegularFile(folder.capture()) || Files.size(folder.capture()) == 0) {
            throw new InputException("perf recorded nothing. Check that " + program() + " runs.");
        }
        claimed.releaseRoom();
        if (probe != null) {
            saveLog(probe, folder, notes);
        }
        if (!PerfFile.wasFinished(folder.capture())) {
            processes.endAll();
            exitCode = OptionalInt.empty();
        } else if (isAbandoned()) {
            // Nobody chose to stop here, so the rest of the run is missing.
            exitCode = OptionalInt.of(TERMINATED);
        }
        RunFacts facts = new RunFacts(
                OptionalDouble.empty(),
                settings.isCold ? RunFacts.Cache.OFF : RunFacts.Cache.ON,
                exitCode,
                notes.roles(),
                probe == null
                        ? List.of()
                        : probe.inputs().stream()
                                .map(input -> new RunFacts.ProcessInput(
                                        input.pid(), input.startNanos(), input.bytes(), input.path()))
                                .toList());
        if (facts.hasFailed()) {
            listener.warn(program() + " " + facts.failure() + ", so the recording may lack what you meant to record.");
        }
        return facts;
    }

    /** The launcher may have set a locale for Java's sake. */
    static void restoreLocale(Map<String, String> environment) {
        String own = environment.remove("HOTPASS_USER_LC_ALL");
        if (own != null) {
            environment.compute("LC_ALL", (name, value) -> own.isEmpty() ? null : own);
        }
    }

    @Override
    public boolean fetchesOnlyDrivers() {
        return false;
    }

    /** Stacks are unwound whenever the capture is read, so it needs every binary as it was. */
    @Override
    boolean fetch(String recordedPath, Path copy) throws IOException {
        Path original = Path.of(recordedPath);
        boolean isThere = Files.isRegularFile(original) && Files.isReadable(original);
        if (isThere) {
            Files.copy(original, copy);
        }
        return isThere;
    }

    @Override
    void checkCapture(RecordingFolder folder) throws IOException {
        if (!PerfFile.wasFinished(folder.capture())) {
            throw new InputException(folder.path() + ": perf stopped before it finished its file, with "
                    + Numbers.grouped(freeMegabytes(folder))
                    + " MB free on that disk. If the disk is full, make room, or record to another with -o.");
        }
    }

    @Override
    List<String> temporaryBinaries() {
        return probe == null ? List.of() : List.of(probe.library().toString());
    }

    @Override
    void removeTemporaryFiles() {
        for (Closeable files : Arrays.<@Nullable Closeable>asList(probe, caches)) {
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
    }

    private static long freeMegabytes(RecordingFolder folder) throws IOException {
        return Files.getFileStore(folder.path()).getUsableSpace() / 1_000_000;
    }

    private void announce(RecordingFolder folder) throws IOException {
        listener.announce("Recording at " + Numbers.grouped(settings.hertz) + " Hz. Each busy thread adds up to "
                + Numbers.grouped((long) settings.hertz * Perf.STACK_BYTES / 1_000_000) + " MB a second"
                + (requireNonNull(perf).compresses() ? " before compression, which leaves a few percent of that" : "")
                + "; " + Numbers.grouped(freeMegabytes(folder))
                + " MB are free. Ctrl-C ends it.");
    }

    /** Returns the program's exit code, if it ended by itself. */
    private OptionalInt watch(Process perfProcess, ProcessNotes notes, BooleanSupplier shouldStop) {
        long startNanos = System.nanoTime();
        long limitNanos = settings.seconds > 0 ? TimeUnit.SECONDS.toNanos(settings.seconds) : Long.MAX_VALUE;
        boolean hasEnded = false;
        while (!hasEnded && !shouldStop.getAsBoolean() && System.nanoTime() - startNanos < limitNanos) {
            if (probe != null) {
                probe.makeRoom();
            }
            if (partner == null) {
                notes.look(processes.refresh());
            }
            hasEnded = Program.endsWithin(perfProcess, POLL_MILLIS);
        }
        if (probe != null) {
            probe.stopLogging();
        }
        // Ctrl-C reaches the program too, so its exit then says nothing about it.
        boolean wasStopped = !hasEnded || shouldStop.getAsBoolean();
        List<String> remaining = wasStopped ? List.of() : processes.namesOfRemaining();
        if (!remaining.isEmpty()) {
            listener.warn("the recording ended with " + program() + ", which left " + String.join(", ", remaining)
                    + " running. To record that too, have it wait for what it starts.");
        }
        if (wasStopped || settings.seconds > 0) {
            processes.endAll();
        }
        return wasStopped ? OptionalInt.empty() : OptionalInt.of(perfProcess.exitValue());
    }

    private void saveLog(Probe probe, RecordingFolder folder, ProcessNotes notes) throws IOException {
        try {
            probe.save(folder.probeLog(), folder.shaders(), notes.unloggedNamesByPid());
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

    private String program() {
        return settings.command.get(0);
    }
}
