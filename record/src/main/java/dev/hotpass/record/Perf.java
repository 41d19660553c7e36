package dev.hotpass.record;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.hotpass.analyzer.model.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The best {@code perf record} that this perf, kernel and user allow, found by trying. */
record Perf(String event, int hertz, List<String> extras) {
    static final String CLOCK = "cpu-clock";

    /** The most that perf copies. With its default of 8 KiB, many of a compiler's stacks are cut off. */
    static final int STACK_BYTES = 65528;

    static final String MISSING =
            "found no perf. Install it: linux-perf on Debian, linux-tools-generic on Ubuntu, perf on Fedora and Arch. For a phone, give --app.";

    private static final String COMPRESSION = "--compression-level=1";
    /** The kernel's part of the stack is what shows an interrupt in the text of {@code perf script}. */
    private static final String WAKE_UPS = "--event=sched:sched_waking/call-graph=fp,max-stack=16/";

    /** Of each list, the first that works is used. Buffers come largest first: the default holds eight samples. */
    private static final List<List<String>> CHOICES = List.of(
            List.of("--no-bpf-event"), // Watching for BPF programs delays perf's exit by a second.
            List.of(COMPRESSION),
            List.of("--buildid-mmap"),
            List.of("--mmap-pages=32M", "--mmap-pages=4M", "--mmap-pages=1M"));

    private static final String BUFFER = "--mmap-pages=";

    /** For one of several perfs. The last holds four samples. */
    private static final List<String> SHARED_BUFFERS = List.of("32M", "4M", "2M", "1M", "512K", "256K");

    /** Two perfs use up what a user may lock in all, so the third shows how every later one fares. */
    private static final int MAX_TRIED_TOGETHER = 3;

    /** @param wantsWakeUps they are recorded only beside the clock */
    static Perf find(String event, int hertz, boolean wantsWakeUps) throws IOException {
        List<List<String>> choices = new ArrayList<>(CHOICES);
        if (wantsWakeUps && event.equals(CLOCK)) {
            choices.add(List.of(WAKE_UPS));
        }
        Perf best = new Perf(
                event, hertz, choices.stream().map(flags -> flags.get(0)).toList());
        if (best.attempt().succeeded()) {
            return best;
        }
        Perf perf = plainest(event, hertz);
        for (List<String> flags : choices) {
            for (String flag : flags) {
                Perf better = new Perf(
                        event,
                        hertz,
                        Stream.concat(perf.extras.stream(), Stream.of(flag)).toList());
                if (better.attempt().succeeded()) {
                    perf = better;
                    break;
                }
            }
        }
        return perf;
    }

    private static Perf plainest(String event, int hertz) throws IOException {
        Perf plain = new Perf(event, hertz, List.of());
        Program attempt = plain.attempt();
        if (attempt.succeeded()) {
            return plain;
        }
        // Some kernels refuse an ordinary user any stack, unless perf says that it wants none of the kernel's part.
        Perf userOnly = new Perf(event, hertz, List.of("--user-callchains"));
        if (userOnly.attempt().succeeded()) {
            return userOnly;
        }
        // Only now does the message count: a perf that works may name this setting too, in a harmless warning.
        throw new InputException(
                attempt.output().contains("perf_event_paranoid")
                        ? "perf may not record here: kernel.perf_event_paranoid forbids it. Run sudo sysctl kernel.perf_event_paranoid=1. In a container, allow CAP_PERFMON too."
                        : "perf cannot record " + (event.equals(CLOCK) ? "" : event + " ") + "here: "
                                + attempt.excerpt());
    }

    /** With the largest buffers that so many perfs can have at once: an ordinary user may lock only a little memory. */
    Perf oneOf(int count) throws IOException {
        if (count == 1) {
            return this;
        }
        for (String size : SHARED_BUFFERS) {
            Perf sized = new Perf(
                    event,
                    hertz,
                    Stream.concat(extras.stream().filter(flag -> !flag.startsWith(BUFFER)), Stream.of(BUFFER + size))
                            .toList());
            if (sized.attempt(Math.min(count, MAX_TRIED_TOGETHER)).succeeded()) {
                return sized;
            }
        }
        throw new InputException(
                "perf may not lock enough memory to record " + count + " commands at once. Raise ulimit -l.");
    }

    boolean compresses() {
        return extras.contains(COMPRESSION);
    }

    boolean recordsWakeUps() {
        return extras.contains(WAKE_UPS);
    }

    List<String> words(Path file, List<String> command) {
        return Stream.of(words(file), List.of("--"), command)
                .flatMap(List::stream)
                .toList();
    }

    /** perf follows the threads and processes that these start later, and never signals any. */
    List<String> wordsToAttach(Path file, List<ProcessHandle> processes) {
        String pids =
                processes.stream().map(process -> Long.toString(process.pid())).collect(Collectors.joining(","));
        return Stream.concat(words(file).stream(), Stream.of("--pid=" + pids)).toList();
    }

    private List<String> words(Path file) {
        List<String> words = new ArrayList<>(List.of("perf", "record"));
        // --freq would apply to the wake-ups too, and thin them out.
        words.addAll(
                recordsWakeUps()
                        ? List.of("--event=cpu-clock/freq=" + hertz + ",name=cpu-clock/")
                        : List.of("--event=" + event, "--freq=" + hertz));
        words.addAll(List.of(
                "--clockid=monotonic",
                "--switch-events",
                "--call-graph=dwarf," + STACK_BYTES,
                "--no-buildid-cache",
                "--output=" + file.toAbsolutePath()));
        words.addAll(extras);

        return words;
    }

    private Program attempt() throws IOException {
        return attempt(1);
    }

    /** Each perf records the next, so that all hold their buffers at once. */
    private Program attempt(int count) throws IOException {
        Path scratch = Files.createTempDirectory("hotpass");
        try {
            List<String> command = List.of("true");
            for (int i = 0; i < count; i++) {
                command = words(scratch.resolve(i + ".data"), command);
            }
            return Program.run(command, MISSING);
        } finally {
            MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }
}
