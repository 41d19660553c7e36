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
    private final BooleanSupplier shouldStop;
    private final List<BenchTimes.Job> jobs = new ArrayList<>();
    private final Set<Integer> leaveProcesses = new TreeSet<>();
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
            BooleanSupplier shouldStop) {
        this.settings = settings;
        this.commands = commands;
        this.files = files;
        this.workers = workers;
        jobsPerRound = Math.max(1, files.size());
        this.whyUnsampled = whyUnsampled;
        this.judge = judge;
        this.shouldStop = () -> hasFailed || shouldStop.getAsBoolean();
    }

    /** Throws if a command fails. */
    BenchTimes run(int laneCount, ExecutorService threads) {
        startNanos = System.nanoTime();
        CompletableFuture.allOf(IntStream.range(0, laneCount)
                        .mapToObj(lane -> CompletableFuture.runAsync(() -> runLane(lane), threads))
                        .toArray(CompletableFuture[]::new))
                .join();
        return times();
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
                BenchWorker.Run run =
                        workers.get(command).await(lane, shouldStop).orElse(null);
                if (run == null || shouldStop.getAsBoolean()) {
                    return Optional.empty();
                }
                check(run, command, lane, name);
                nanosByCommand.put(command, run.cpuNanos());
            }
        }
        return Optional.of(new BenchTimes.Job(file, List.copyOf(nanosByCommand.values())));
    }

    private synchronized void check(BenchWorker.Run run, int command, int lane, String file) throws IOException {
        if (run.exitCode() != 0) {
            throw new InputException(commands.get(command).text() + ": " + RunFacts.failureOf(run.exitCode())
                    + (file.isEmpty() ? "" : " on " + file) + ", so it cannot be timed. "
                    + BenchRunner.printed(workers.get(command).output(lane)));
        } else if (run.leftProcesses()) {
            leaveProcesses.add(command);
        }
    }

    private synchronized void add(BenchTimes.Job job) {
        jobs.add(job);
        judge.see(this::times);
    }

    private synchronized BenchTimes times() {
        return new BenchTimes(
                settings.commands(),
                files,
                List.copyOf(jobs),
                !settings.takesTurns(),
                whyUnsampled,
                new TreeSet<>(leaveProcesses));
    }
}
