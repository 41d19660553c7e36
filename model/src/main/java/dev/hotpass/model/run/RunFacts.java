package dev.hotpass.model.run;

import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;

/**
 * What a recording's folder keeps about its run, beside the samples.
 *
 * @param framesPerSecond the frame rate, if one was given
 * @param exitCode how the program ended by itself, as a shell gives it: 128 + N for the signal N. It is empty where hotpass ended the program as the user asked, and where that is not known.
 * @param processes those that had a role, in order of pid
 * @param inputs the processes that were started on one source file, as a compiler is
 * @param marks in time order
 */
public record RunFacts(
        OptionalDouble framesPerSecond,
        Cache cache,
        OptionalInt exitCode,
        List<ProcessRole> processes,
        List<ProcessInput> inputs,
        List<RunMark> marks) {
    public static final RunFacts UNKNOWN =
            new RunFacts(OptionalDouble.empty(), Cache.UNKNOWN, OptionalInt.empty(), List.of(), List.of(), List.of());

    private static final int SIGNAL_BASE = 128;
    private static final int MAX_SIGNAL = 64;

    /** Whether the user's own shader caches, which the drivers keep, were in use. */
    public enum Cache {
        /** The run was cold: its caches were empty ones of its own, or turned off. */
        OFF,
        /** They were, and so may have been warm. */
        ON,
        UNKNOWN
    }

    /** @param role such as {@code gpu-process}; it tells processes of one name apart */
    public record ProcessRole(int pid, String role) {}

    /** @param path as the process was given it */
    public record ProcessInput(int pid, long startNanos, long bytes, String path) {}

    /** A line that the program wrote to {@code $HOTPASS_MARKS}, and when, on {@code CLOCK_MONOTONIC}. */
    public record RunMark(String name, long timeNanos) {}

    public RunFacts {
        marks = List.copyOf(marks);
        processes = List.copyOf(processes);
        inputs = List.copyOf(inputs);
    }

    /** Whether the program crashed, or ended with an error. */
    public boolean hasFailed() {
        return exitCode.orElse(0) != 0;
    }

    /** For a sentence about a program that {@link #hasFailed}, such as "was ended by signal 11". */
    public String failure() {
        return failureOf(exitCode.orElseThrow());
    }

    public static String failureOf(int code) {
        return code > SIGNAL_BASE && code <= SIGNAL_BASE + MAX_SIGNAL
                ? "was ended by signal " + (code - SIGNAL_BASE)
                : "ended with exit code " + code;
    }

    /** Empty for a process without one. */
    public String roleOf(int pid) {
        return processes.stream()
                .filter(process -> process.pid == pid)
                .map(ProcessRole::role)
                .findFirst()
                .orElse("");
    }

    public RunFacts withFramesPerSecond(OptionalDouble rate) {
        return new RunFacts(rate, cache, exitCode, processes, inputs, marks);
    }

    public RunFacts withCache(Cache state) {
        return new RunFacts(framesPerSecond, state, exitCode, processes, inputs, marks);
    }

    public RunFacts withExitCode(int code) {
        return new RunFacts(framesPerSecond, cache, OptionalInt.of(code), processes, inputs, marks);
    }

    public RunFacts withPaths(UnaryOperator<String> shown, UnaryOperator<String> shownInText) {
        return new RunFacts(
                framesPerSecond,
                cache,
                exitCode,
                processes,
                inputs.stream()
                        .map(input ->
                                new ProcessInput(input.pid, input.startNanos, input.bytes, shown.apply(input.path)))
                        .toList(),
                marks.stream()
                        .map(mark -> new RunMark(shownInText.apply(mark.name), mark.timeNanos))
                        .toList());
    }
}
