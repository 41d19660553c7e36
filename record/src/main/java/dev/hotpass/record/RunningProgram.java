package dev.hotpass.record;

import dev.hotpass.analyzer.model.InputException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A program that someone else started, with the processes that it has started. We only ever read it. */
record RunningProgram(ProcessHandle process, String name) {
    static RunningProgram withPid(long pid) {
        ProcessHandle process = ProcessHandle.of(pid)
                .filter(ProcFiles::isRunning)
                .orElseThrow(() -> new InputException(
                        "--pid " + pid + ": no such process is running. pidof NAME gives a program's pid."));
        if (ProcFiles.read(process, "maps").isEmpty()) {
            throw new InputException(
                    "--pid " + pid + ": that process is not yours to read. Record as its user, or as root.");
        }
        return new RunningProgram(process, ProcFiles.name(process));
    }

    /** Less hotpass and its perf, which descend from it if it is our own shell. */
    List<ProcessHandle> processes() {
        Set<ProcessHandle> own = Stream.concat(
                        Stream.of(ProcessHandle.current()),
                        ProcessHandle.current().descendants())
                .collect(Collectors.toSet());
        return Stream.concat(
                        Stream.of(process),
                        process.descendants().filter(other -> !own.contains(other) && ProcFiles.isRunning(other)))
                .toList();
    }
}
