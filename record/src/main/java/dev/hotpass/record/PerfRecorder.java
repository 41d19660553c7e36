package dev.hotpass.record;

import static java.util.Objects.requireNonNull;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.formats.folder.RecordingFolder;
import dev.hotpass.formats.perfdata.container.PerfFile;
import dev.hotpass.model.run.RunFacts;
import dev.hotpass.model.text.Numbers;
import java.io.IOException;
import java.nio.file.Files;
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

    private static final int KILLED = 137;

    private static final int MAX_ATTACHMENTS = 5;

    /** A perf that gave up as it attached has written no more than the maps of the processes. */
    private static final long MAX_HEAD_BYTES = 1 << 20;

    /**
     * @param seconds zero to record until the program ends
     * @param isCold whether the drivers get {@link ColdCaches}
     */
    public record Settings(List<String> command, int hertz, int seconds, boolean isCold, boolean usesProbe) {}

    private final Settings settings;
    private final StartedProcesses processes = new StartedProcesses();

    private final RunEnvironment environment = new RunEnvironment(listener);
    private final Containers containers = new Containers();

    private String event = Perf.CLOCK;
    private @Nullable Consumer<Process> partner;
    private @Nullable Perf perf;
    private @Nullable RunningProgram running;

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

    /**
     * Records a program that is running, and leaves it so. It cannot be given the probe, empty caches or a file for marks.
     *
     * @param seconds zero to record until it ends
     */
    public static PerfRecorder attachedTo(long pid, int hertz, int seconds, Listener listener) {
        RunningProgram program = RunningProgram.withPid(pid);
        PerfRecorder recorder =
                new PerfRecorder(new Settings(List.of(program.name()), hertz, seconds, false, false), listener);
        recorder.running = program;
        return recorder;
    }

    /** Samples this event of perf's, such as {@code instructions}, and not the clock. Call it before recording. */
    public PerfRecorder sampling(String eventName) {
        event = eventName;
        return this;
    }

    @Override
    void prepare() throws IOException {
        perf = perf != null ? perf : Perf.find(event, settings.hertz, true);
        if (running == null && !Program.isInstalled(program())) {
            throw new InputException(program() + ": found no such program. Check its name, and that it may be run.");
        }
        if (!perf.recordsWakeUps() && event.equals(Perf.CLOCK)) {
            listener.note(
                    "perf may not record wake-ups here, so whom a thread waited for is inferred, and a gate may be unable to tell. They need root, or kernel.perf_event_paranoid=-1 and a readable /sys/kernel/tracing.");
        }
        if (running == null) {
            environment.prepare(settings.isCold, settings.usesProbe, partner == null);
        } else {
            listener.note(
                    program()
                            + " is already running, so it has no probe and uses its own shader caches. You get its compiles, their callers and their passes, but no frames, shaders' names or marks. For those, start it with hotpass record -- COMMAND.");
        }
    }

    @Override
    RunFacts run(ClaimedFolder claimed, BooleanSupplier shouldStop) throws IOException {
        RecordingFolder folder = claimed.folder;
        announce(folder);
        RunFacts.Cache cache = settings.isCold ? RunFacts.Cache.OFF : RunFacts.Cache.ON;
        if (partner == null) {
            // If we are killed, the folder is a recording as it stands, of a run that was cut short.
            folder.mark(RunFacts.UNKNOWN.withCache(cache).withExitCode(KILLED));
            environment.keepProbeIn(folder);
        }
        ProcessNotes notes = new ProcessNotes(environment::logsAllOf);
        OptionalInt exitCode = watch(start(folder), notes, shouldStop);
        for (int count = 1; count < MAX_ATTACHMENTS && !shouldStop.getAsBoolean() && failedToAttach(folder); count++) {
            Files.deleteIfExists(folder.capture());
            exitCode = watch(start(folder), notes, shouldStop);
        }
        // perf gives the program's exit code as its own, so only the file shows whether it recorded.
        if (!Files.isRegularFile(folder.capture()) || Files.size(folder.capture()) == 0) {
            throw new InputException("perf recorded nothing. Check that " + program() + " runs.");
        }
        claimed.releaseRoom();
        environment.saveLog(folder, notes.unloggedNamesByPid());
        if (!PerfFile.wasFinished(folder.capture())) {
            processes.endAll();
            exitCode = OptionalInt.empty();
        } else if (isAbandoned()) {
            // Nobody chose to stop here, so the rest of the run is missing.
            exitCode = OptionalInt.of(TERMINATED);
        }
        RunFacts facts = new RunFacts(
                OptionalDouble.empty(),
                cache,
                exitCode,
                notes.roles(),
                environment.inputs(),
                environment.finishMarks());
        if (facts.hasFailed()) {
            listener.warn(program() + " " + facts.failure() + ", so the recording may lack what you meant to record.");
        }
        return facts;
    }

    private Process start(RecordingFolder folder) {
        ProcessBuilder command = new ProcessBuilder(
                running == null
                        ? requireNonNull(perf).words(folder.capture(), settings.command)
                        : requireNonNull(perf).wordsToAttach(folder.capture(), running.processes()));
        command = partner == null ? command.inheritIO() : command.redirectError(ProcessBuilder.Redirect.DISCARD);
        restoreLocale(command.environment());
        environment.addTo(command.environment(), folder);
        Process started = processes.start(command, Perf.MISSING);
        if (partner != null) {
            partner.accept(started);
        }
        return started;
    }

    /** perf gives up without a word if a thread ends just as it attaches. */
    private boolean failedToAttach(RecordingFolder folder) throws IOException {
        long bytes = folder.capture().toFile().length();
        return running != null
                && ProcFiles.isRunning(running.process())
                && bytes < MAX_HEAD_BYTES
                && (bytes == 0 || !PerfFile.wasFinished(folder.capture()));
    }

    /** The launcher may have set a locale for Java's sake. */
    static void restoreLocale(Map<String, String> environment) {
        String own = environment.remove("HOTPASS_USER_LC_ALL");
        if (own != null) {
            environment.compute("LC_ALL", (name, value) -> own.isEmpty() ? null : own);
        }
    }

    @Override
    public void keepNames(RecordingFolder folder, SampledBinaries sampled) throws IOException {
        folder.keepUnwound(containers.roots());
        keepEach(sampled.of(false), library -> LocalBinaries.keep(library, containers.roots(), folder));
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
    void removeTemporaryFiles() {
        environment.close();
        try {
            containers.close();
        } catch (IOException e) {
            listener.warn("could not let go of a container: " + e.getMessage());
        }
    }

    private static long freeMegabytes(RecordingFolder folder) throws IOException {
        return Files.getFileStore(folder.path()).getUsableSpace() / 1_000_000;
    }

    private void announce(RecordingFolder folder) throws IOException {
        listener.announce("Recording at " + Numbers.grouped(settings.hertz) + " Hz. Each busy thread adds up to "
                + Numbers.grouped((long) settings.hertz * Perf.STACK_BYTES / 1_000_000) + " MB a second"
                + (requireNonNull(perf).compresses() ? " before compression, which leaves a few percent of that" : "")
                + "; " + Numbers.grouped(freeMegabytes(folder))
                + " MB are free. Ctrl-C ends "
                + (running == null ? "it." : "the recording, and " + program() + " runs on."));
    }

    /** Returns the program's exit code, if it ended by itself. */
    private OptionalInt watch(Process perfProcess, ProcessNotes notes, BooleanSupplier shouldStop) {
        long startNanos = System.nanoTime();
        long limitNanos = settings.seconds > 0 ? TimeUnit.SECONDS.toNanos(settings.seconds) : Long.MAX_VALUE;
        boolean hasEnded = false;
        while (!hasEnded && !shouldStop.getAsBoolean() && System.nanoTime() - startNanos < limitNanos) {
            environment.tend();
            if (partner == null) {
                List<ProcessHandle> recorded = running == null ? processes.refresh() : running.processes();
                notes.look(recorded);
                containers.look(recorded);
            }
            hasEnded = Program.endsWithin(perfProcess, POLL_MILLIS);
        }
        environment.stopLogging();
        // Ctrl-C reaches the program too, so its exit then says nothing about it.
        boolean wasStopped = !hasEnded || shouldStop.getAsBoolean();
        List<String> remaining = wasStopped ? List.of() : processes.namesOfRemaining();
        if (!remaining.isEmpty()) {
            listener.warn("the recording ended with " + program() + ", which left " + String.join(", ", remaining)
                    + " running. To record that too, have it wait for what it starts.");
        }
        if (wasStopped || settings.seconds > 0 || partner != null) {
            processes.endAll();
        }
        return wasStopped || running != null ? OptionalInt.empty() : OptionalInt.of(perfProcess.exitValue());
    }

    private String program() {
        return settings.command.get(0);
    }
}
