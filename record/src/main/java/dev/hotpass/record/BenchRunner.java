package dev.hotpass.record;

import com.google.common.base.Throwables;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.formats.files.CaptureFiles;
import dev.hotpass.formats.folder.BenchFolder;
import dev.hotpass.formats.folder.RecordingFolder;
import dev.hotpass.formats.input.ReadOptions;
import dev.hotpass.model.run.BenchTimes;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs several commands against each other, and records each. Commands that run at the same time on the same core are slowed
 * alike by a busy machine, so the ratio of their CPU times holds still. Closing it ends all that it started.
 */
public final class BenchRunner implements Closeable {
    public static final Duration DEFAULT_TIME = Duration.ofSeconds(40);

    /** A bench is long, so half of a recording's rate gives it samples enough, and costs half as much. */
    public static final int HERTZ = 500;

    /** Samples also fall in interrupts and in time that a hypervisor took, which the kernel may leave out of a process's. */
    private static final double SAMPLING_BIAS = 0.1;

    /**
     * @param commands each is split into words, and run without a shell. {@code {}} stands for a file, and {@code {scratch}} for an empty folder.
     * @param rounds zero to go on until the judge is satisfied, or the time is up
     * @param takesTurns whether only one command may run at a time
     * @param isSampled whether to record with perf, where that is possible
     */
    public record Settings(
            List<String> commands,
            List<Path> files,
            int rounds,
            Duration maxTime,
            int maxCores,
            boolean takesTurns,
            boolean isSampled) {
        public static Settings of(List<String> commands, List<Path> files) {
            return new Settings(commands, files, 0, DEFAULT_TIME, Integer.MAX_VALUE, false, true);
        }
    }

    /** Follows the times as they come in. */
    public interface Judge {
        boolean isSettled(BenchTimes times);

        default void see(Supplier<BenchTimes> times) {}
    }

    private final Settings settings;
    private final Recorder.Listener listener;
    private final List<CommandTemplate> commands;
    private final List<BenchTimes.File> files;
    private final Path temporary;
    private final List<BenchWorker> workers = new ArrayList<>();
    private final List<PerfRecorder> recorders = new CopyOnWriteArrayList<>();
    private final List<StartedProcesses> unrecorded = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Thread onSignal = new Thread(this::end);
    private volatile boolean isEnding;
    private volatile @Nullable BenchFolder unfinished;

    /** Throws {@link InputException} for a command or file that cannot work. */
    public BenchRunner(Settings settings, Recorder.Listener listener) throws IOException {
        this.settings = settings;
        this.listener = listener;
        commands = settings.commands().stream()
                .map(text -> CommandTemplate.of(text, !settings.files().isEmpty()))
                .toList();
        files = settings.files().stream().distinct().map(BenchRunner::describe).toList();
        if (!Program.isInstalled("bash") || !Program.isInstalled("taskset")) {
            throw new InputException("bench needs Linux, with bash and util-linux's taskset.");
        }
        refuseSharedOutputs();
        temporary = Files.createTempDirectory("hotpass-bench-");
        Runtime.getRuntime().addShutdownHook(onSignal);
    }

    private static BenchTimes.File describe(Path file) {
        if (!Files.exists(file)) {
            throw new InputException(file + ": found no such file for --each.");
        }
        return new BenchTimes.File(file.toString(), file.toFile().length());
    }

    /** Runs of one command meet too, on other cores. */
    private void refuseSharedOutputs() {
        commands.stream()
                .flatMap(command -> command.sharedOutput().stream())
                .findFirst()
                .filter(output -> !settings.takesTurns())
                .ifPresent(output -> {
                    throw new InputException("runs that go on together would all write " + output
                            + ". Write to {scratch}/NAME, which is each run's own folder, or give --in-turns.");
                });
    }

    /**
     * Runs the bench, once.
     *
     * @param path a new or empty folder; null for one that closing removes
     * @param shouldStop asked several times a second; it ends the bench early, which keeps the runs that were finished
     */
    public BenchFolder run(@Nullable Path path, Judge judge, BooleanSupplier shouldStop) throws IOException {
        BenchFolder folder = new BenchFolder(path == null ? temporary.resolve("bench") : path);
        folder.claim();
        unfinished = folder;
        List<Integer> cores = ProcFiles.ownCores().stream()
                .limit(settings.takesTurns() ? 1 : settings.maxCores())
                .limit(settings.rounds() > 0 ? (long) settings.rounds() * Math.max(1, files.size()) : Long.MAX_VALUE)
                .toList();
        BooleanSupplier stops = () -> isEnding || shouldStop.getAsBoolean();
        List<CompletableFuture<?>> recordings = new ArrayList<>();
        try {
            Perf perf = null;
            String whyUnsampled = "No samples were asked for.";
            try {
                perf = settings.isSampled()
                        ? Perf.find(Perf.CLOCK, HERTZ, false).oneOf(commands.size())
                        : null;
            } catch (InputException e) {
                whyUnsampled =
                        Perf.MISSING.equals(e.getMessage()) ? "perf is not installed." : String.valueOf(e.getMessage());
            }
            for (int command = 0; command < commands.size(); command++) {
                BenchWorker worker = new BenchWorker(temporary.resolve(Integer.toString(command)), cores);
                workers.add(worker);
                if (perf == null) {
                    startPlain(worker);
                } else {
                    recordings.add(startRecorded(worker, perf, folder.recordingOf(command), stops));
                }
            }
            BenchRounds rounds = new BenchRounds(
                    settings, commands, files, workers, perf == null ? whyUnsampled : "", judge, listener, stops);
            boolean hasTimes = rounds.run(cores.size(), threads);
            boolean wasStopped = stops.getAsBoolean();
            workers.forEach(BenchWorker::dismiss);
            unrecorded.forEach(StartedProcesses::endAll);
            if (!hasTimes) {
                throw new InputException("interrupted before any run was timed.");
            }
            recordings.forEach(CompletableFuture::join);
            for (int command = 0; command < recordings.size(); command++) {
                keepUnwound(folder.recordingOf(command));
                // A run that was stopped has samples, but no time.
                if (!wasStopped && showsUncountedTime(folder.recordingOf(command), workers.get(command))) {
                    rounds.noteUncountedProcess(command);
                }
            }
            folder.write(rounds.times());
            unfinished = null;
            recorders.forEach(Recorder::close);
            return folder;
        } catch (IOException | RuntimeException e) {
            isEnding = true;
            recorders.forEach(Recorder::abandon);
            releaseUnfinished();
            Throwable cause = e instanceof CompletionException ? Objects.requireNonNullElse(e.getCause(), e) : e;
            Throwables.throwIfUnchecked(cause);
            throw new IOException(cause.getMessage(), cause);
        }
    }

    private void startPlain(BenchWorker worker) {
        ProcessBuilder command = new ProcessBuilder(worker.words()).redirectError(ProcessBuilder.Redirect.DISCARD);
        PerfRecorder.restoreLocale(command.environment());
        StartedProcesses processes = new StartedProcesses();
        unrecorded.add(processes);
        worker.attach(processes.start(command, "bench needs bash."));
    }

    private CompletableFuture<?> startRecorded(
            BenchWorker worker, Perf perf, RecordingFolder folder, BooleanSupplier shouldStop) throws IOException {
        PerfRecorder recorder = new PerfRecorder(
                new PerfRecorder.Settings(worker.words(), HERTZ, 0, true, true),
                perf,
                worker::attach,
                new Recorder.Listener() {
                    @Override
                    public void warn(String message) {
                        if (!shouldStop.getAsBoolean()) {
                            listener.warn(message);
                        }
                    }
                });
        recorders.add(recorder);
        recorder.claim(folder.path());
        return CompletableFuture.runAsync(
                        () -> {
                            try {
                                recorder.record(OptionalDouble.empty(), null, shouldStop);
                            } catch (IOException e) {
                                throw InputException.of(folder.path().toString(), e);
                            }
                        },
                        threads)
                .whenComplete((unused, failure) -> {
                    if (failure != null) {
                        worker.fail(failure);
                    }
                });
    }

    /** The raw stacks of a bench are large, and need the very binaries that the next build replaces. */
    private static void keepUnwound(RecordingFolder recording) throws IOException {
        recording.keepUnwound();
        Files.delete(recording.capture());
    }

    /** perf follows every process, whereas the kernel's times hold only those that were waited for. */
    private static boolean showsUncountedTime(RecordingFolder recording, BenchWorker worker) {
        int count = CaptureFiles.read(recording.capture(), ReadOptions.defaults())
                .samples()
                .size();
        double expected = worker.countedNanos() / 1e9 * HERTZ;
        return count > (1 + SAMPLING_BIAS) * expected + 4 * Math.sqrt(expected + 1);
    }

    /** A sentence with the start of what a command printed in its last run. */
    public String printedBy(int command) {
        try {
            return printed(workers.get(command).output(0));
        } catch (IOException e) {
            return "";
        }
    }

    static String printed(String output) {
        return output.isEmpty() ? "It printed nothing." : "It printed: " + output;
    }

    private synchronized void releaseUnfinished() throws IOException {
        BenchFolder folder = unfinished;
        unfinished = null;
        if (folder != null) {
            folder.release();
        }
    }

    private synchronized void end() {
        isEnding = true;
        unrecorded.forEach(StartedProcesses::endAll);
        recorders.forEach(Recorder::abandon);
        threads.shutdown();
        try {
            if (!threads.awaitTermination(5, TimeUnit.SECONDS)) {
                threads.shutdownNow();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        try {
            releaseUnfinished();
            if (Files.exists(temporary)) {
                MoreFiles.deleteRecursively(temporary, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        } catch (IOException e) {
            listener.warn("could not remove " + temporary + ": " + e.getMessage());
        }
    }

    @Override
    public void close() {
        end();
        recorders.forEach(Recorder::close);
        try {
            Runtime.getRuntime().removeShutdownHook(onSignal);
        } catch (IllegalStateException alreadyStopping) {
            // The hook is doing the same.
        }
    }
}
