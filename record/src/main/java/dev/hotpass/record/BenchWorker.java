package dev.hotpass.record;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs one command of a bench again and again, on any of some cores, and tells the CPU time of each run. Java cannot ask for that
 * time, so a bash on each core does. They live as long as the bench, which lets one perf record all of a command's runs.
 */
final class BenchWorker {
    /** Passes each line of standard input, a lane's number, on to that lane. */
    private static final String ROUTER = """
    lane=$1 folder=$2; shift 2
    for core; do
      exec {pipe}> >(exec taskset -c "$core" bash -p -c "$lane" lane "$folder" "${#pipes[@]}")
      pipes+=("$pipe")
    done
    while read -r number; do echo >&"${pipes[number]}"; done
    for pipe in "${pipes[@]}"; do exec {pipe}>&-; done
    wait
    """;

    /**
     * A request is a count, that many variables, and the command's words. The answer has the lane, the exit code, whether a process
     * is left in the command's group, and the user and system times of all runs so far, whose rounding therefore never adds up. Then come the shell's own.
     */
    private static final String LANE = """
    set -m
    while read -r; do
      mapfile -d '' words <"$1/$2.request"
      (export "${words[@]:1:words[0]}"; exec -- "${words[@]:words[0]+1}") </dev/null >"$1/$2.output" 2>&1 &
      wait $!; code=$?
      kill -0 -- -$!; gone=$?
      times >"$1/$2.times"; { read -r own; read -r used; } <"$1/$2.times"
      echo "$2 $code $gone $used $own"
    done
    """;

    private static final Pattern ANSWER =
            Pattern.compile("(\\d+) (\\d+) (\\d+)" + " (\\d+)m(\\d+)\\D(\\d{3})s".repeat(4));
    private static final long POLL_MILLIS = 100;
    private static final int MAX_OUTPUT_BYTES = 4096;

    record Run(int exitCode, long cpuNanos, boolean leftProcesses) {}

    private final Path folder;
    private final List<Integer> cores;
    private final List<BlockingQueue<MatchResult>> answers = new ArrayList<>();
    private final long[] usedNanos;
    private final long[] shellNanos;
    private final CompletableFuture<Process> process = new CompletableFuture<>();
    private volatile boolean hasEnded;

    /** @param folder for its own files; it must not exist */
    BenchWorker(Path folder, List<Integer> cores) throws IOException {
        this.folder = Files.createDirectory(folder).toAbsolutePath();
        this.cores = cores;
        usedNanos = new long[cores.size()];
        shellNanos = new long[cores.size()];
        cores.forEach(core -> answers.add(new LinkedBlockingQueue<>()));
    }

    /** What to start, and then give to {@link #attach}. */
    List<String> words() {
        return Stream.concat(
                        Stream.of("bash", "-p", "-c", ROUTER, "hotpass-bench", LANE, folder.toString()),
                        cores.stream().map(String::valueOf))
                .toList();
    }

    void attach(Process started) {
        Thread reader = new Thread(() -> {
            try {
                started.inputReader()
                        .lines()
                        .map(ANSWER::matcher)
                        .filter(Matcher::matches)
                        .forEach(answer ->
                                answers.get(Integer.parseInt(answer.group(1))).add(answer));
            } catch (UncheckedIOException closed) {
                // Whoever waits for an answer learns that none will come.
            } finally {
                hasEnded = true;
            }
        });
        reader.setDaemon(true);
        reader.start();
        process.complete(started);
    }

    /** Ends the waiting of a worker that could not be started. */
    void fail(Throwable cause) {
        process.completeExceptionally(cause);
    }

    /** Gives a lane's next run an empty scratch folder and empty caches. */
    void prepare(int lane, CommandTemplate command, String file) throws IOException {
        Path own = folder.resolve(Integer.toString(lane));
        if (Files.exists(own)) {
            MoreFiles.deleteRecursively(own, RecursiveDeleteOption.ALLOW_INSECURE);
        }
        Path scratch = Files.createDirectories(own.resolve("scratch"));
        Map<String, String> variables =
                new TreeMap<>(Map.of("HOTPASS_SCRATCH", scratch.toString(), "HOTPASS_INPUT", file));
        ColdCaches.at(own.resolve("caches")).addTo(variables);
        List<String> request = new ArrayList<>(List.of(Integer.toString(variables.size())));
        variables.forEach((name, value) -> request.add(name + "=" + value));
        request.addAll(command.wordsFor(file, scratch));
        Files.writeString(folder.resolve(lane + ".request"), String.join("\0", request) + "\0");
    }

    synchronized void start(int lane) throws IOException {
        OutputStream requests = process.join().getOutputStream();
        requests.write((lane + "\n").getBytes(StandardCharsets.US_ASCII));
        requests.flush();
    }

    /** Empty if it is told to stop first. */
    Optional<Run> await(int lane, BooleanSupplier shouldStop) throws IOException, InterruptedException {
        while (!shouldStop.getAsBoolean()) {
            boolean hadEnded = hasEnded;
            MatchResult answer = answers.get(lane).poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
            if (answer != null) {
                long beforeNanos = usedNanos[lane];
                usedNanos[lane] = nanosAt(answer, 4) + nanosAt(answer, 7);
                shellNanos[lane] = nanosAt(answer, 10) + nanosAt(answer, 13);
                return Optional.of(new Run(
                        Integer.parseInt(answer.group(2)),
                        usedNanos[lane] - beforeNanos,
                        answer.group(3).equals("0")));
            } else if (hadEnded && !shouldStop.getAsBoolean()) {
                throw new IOException("the shell that runs the commands ended early. It must be bash 4.4 or newer");
            }
        }
        return Optional.empty();
    }

    /** The CPU time of all runs so far, and of the shells around them. */
    long countedNanos() {
        return Arrays.stream(usedNanos).sum() + Arrays.stream(shellNanos).sum();
    }

    private static long nanosAt(MatchResult answer, int group) {
        return Duration.ofMinutes(Long.parseLong(answer.group(group)))
                .plusSeconds(Long.parseLong(answer.group(group + 1)))
                .plusMillis(Long.parseLong(answer.group(group + 2)))
                .toNanos();
    }

    /** The start of what a lane's last run printed, as one line. */
    String output(int lane) throws IOException {
        try (InputStream in = Files.newInputStream(folder.resolve(lane + ".output"))) {
            return new Program(0, new String(in.readNBytes(MAX_OUTPUT_BYTES), StandardCharsets.UTF_8)).excerpt();
        }
    }

    /** It ends once its runs have. */
    void dismiss() {
        try {
            if (process.isDone() && !process.isCompletedExceptionally()) {
                process.join().getOutputStream().close();
            }
        } catch (IOException alreadyEnded) {
            // There is nothing left to dismiss.
        }
    }
}
