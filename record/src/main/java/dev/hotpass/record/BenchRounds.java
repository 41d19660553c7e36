package dev.hotpass.record;

import com.google.common.collect.Lists;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.model.run.BenchTimes;
import dev.hotpass.model.run.RunFacts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** Hands a bench's jobs to its cores, round after round, and collects their times. */
final class BenchRounds {
    /** The spread of a file's times needs two. */
    private static final int MIN_ROUNDS = 2;

    private final BenchRunner.Settings settings;
    private final List<CommandTemplate> commands;
    private final List<BenchTimes.File> files;
    private final List<BenchWorker> workers;
    private final String whyUnsampled;
    private final BenchRunner.Judge judge;
    private final Recorder.Listener listener;
    private final BooleanSupplier shouldStop;
    private final List<BenchTimes.Job> jobs = new ArrayList<>();
    private final Set<Integer> leaveProcesses = new TreeSet<>();
    private final AtomicBoolean hasNamedLongRun = new AtomicBoolean();
    private final int jobsPerRound;
    private long startNanos;
    private int startedCount;
    private boolean isOver;
    private volatile boolean hasFailed;

    BenchRounds(
            BenchRunner.Settings settings,
            List<CommandTemplate> commands,
            List<BenchTimes.File> files,
            List<BenchWorker> workers,
            String whyUnsampled,
            BenchRunner.Judge judge,
            Recorder.Listener listener,
            BooleanSupplier shouldStop) {
        this.settings = settings;
        this.commands = commands;
        this.files = files;
        this.workers = workers;
        jobsPerRound = Math.max(1, files.size());
        this.whyUnsampled = whyUnsampled;
        this.judge = judge;
        this.listener = listener;
        this.shouldStop = () -> hasFailed || shouldStop.getAsBoolean();
    }

    /** Returns whether any run was timed. Throws if a command fails. */
    boolean run(int laneCount, ExecutorService threads) {
        startNanos = System.nanoTime();
        CompletableFuture.allOf(IntStream.range(0, laneCount)
                        .mapToObj(lane -> CompletableFuture.runAsync(() -> runLane(lane), threads))
                        .toArray(CompletableFuture[]::new))
                .join();
        return !times().jobs().isEmpty();
    }

    private void runLane(int lane) {
        boolean hasEnded = false;
        try {
            // The first run reads the programs from the disk, and is not counted.
            runJob(lane, lane % jobsPerRound, 0);
            for (int number = nextJob(); number >= 0; number = nextJob()) {
                int file = number % jobsPerRound;
                runJob(lane, file, file + number / jobsPerRound).ifPresent(this::add);
            }
            hasEnded = true;
        } catch (IOException e) {
            if (!shouldStop.getAsBoolean()) {
                throw InputException.of("cannot run the commands", e);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            if (!hasEnded) {
                hasFailed = true;
            }
        }
    }

    /** Negative once there are enough. A round is never begun that would end after the time is up. */
    private synchronized int nextJob() {
        int round = startedCount / jobsPerRound;
        if (startedCount % jobsPerRound == 0 && !isOver) {
            isOver = settings.rounds() > 0
                    ? round >= settings.rounds()
                    : round >= MIN_ROUNDS
                            && !jobs.isEmpty()
                            && ((System.nanoTime() - startNanos) / round * (round + 1)
                                            > settings.maxTime().toNanos()
                                    || judge.isSettled(times()));
        }
        return isOver || shouldStop.getAsBoolean() ? -1 : startedCount++;
    }

    /** @param turn chooses the command that starts first */
    private Optional<BenchTimes.Job> runJob(int lane, int file, int turn) throws IOException, InterruptedException {
        String name = files.isEmpty() ? "" : files.get(file).name();
        List<Integer> order = IntStream.range(0, commands.size())
                .mapToObj(i -> (i + turn) % commands.size())
                .toList();
        Map<Integer, Long> nanosByCommand = new TreeMap<>();
        for (List<Integer> together : Lists.partition(order, settings.takesTurns() ? 1 : order.size())) {
            for (int command : together) {
                workers.get(command).prepare(lane, commands.get(command), name);
            }
            for (int command : together) {
                workers.get(command).start(lane);
            }
            for (int command : together) {
                BenchWorker.Run run = await(command, lane, name).orElse(null);
                if (run == null || shouldStop.getAsBoolean()) {
                    return Optional.empty();
                }
                check(run, command, lane, name);
                nanosByCommand.put(command, run.cpuNanos());
            }
        }
        return Optional.of(new BenchTimes.Job(file, List.copyOf(nanosByCommand.values())));
    }

    /** Only the user knows whether a run that outlasts the whole bench's time hangs, so it is named and not ended. */
    private Optional<BenchWorker.Run> await(int command, int lane, String file)
            throws IOException, InterruptedException {
        BenchWorker worker = workers.get(command);
        long fromNanos = System.nanoTime();
        Optional<BenchWorker.Run> run = worker.await(
                lane,
                () -> shouldStop.getAsBoolean()
                        || System.nanoTime() - fromNanos > settings.maxTime().toNanos());
        if (run.isEmpty() && !shouldStop.getAsBoolean() && !hasNamedLongRun.getAndSet(true)) {
            listener.warn(commands.get(command).text() + ": is still running" + (file.isEmpty() ? "" : " on " + file)
                    + " after " + settings.maxTime().toSeconds() + " s. If it hangs, Ctrl-C ends it.");
        }
        return run.isEmpty() ? worker.await(lane, shouldStop) : run;
    }

    private synchronized void check(BenchWorker.Run run, int command, int lane, String file) throws IOException {
        if (run.exitCode() != 0) {
            throw new InputException(commands.get(command).text() + ": " + RunFacts.failureOf(run.exitCode())
                    + (file.isEmpty() ? "" : " on " + file) + ", so it cannot be timed. "
                    + BenchRunner.printed(workers.get(command).output(lane)));
        } else if (run.leftProcesses()) {
            noteUncountedProcess(command);
        }
    }

    synchronized void noteUncountedProcess(int command) {
        leaveProcesses.add(command);
    }

    private synchronized void add(BenchTimes.Job job) {
        jobs.add(job);
        judge.see(this::times);
    }

    synchronized BenchTimes times() {
        return new BenchTimes(
                settings.commands(),
                files,
                List.copyOf(jobs),
                !settings.takesTurns(),
                whyUnsampled,
                new TreeSet<>(leaveProcesses));
    }
}
