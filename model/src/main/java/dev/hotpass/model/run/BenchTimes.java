package dev.hotpass.model.run;

import java.util.List;
import java.util.Set;

/**
 * The CPU times that the kernel gave for the runs of a bench.
 *
 * @param commands as they were typed; the first is the baseline
 * @param files empty where the commands take none. Every job then has file 0.
 * @param sharesCore whether a job's commands ran together on one core, and not in turns
 * @param whyUnsampled why there are no recordings, as a sentence; empty if there are
 * @param leaveProcesses the commands, by index, that did not wait for all that they started
 */
public record BenchTimes(
        List<String> commands,
        List<File> files,
        List<Job> jobs,
        boolean sharesCore,
        String whyUnsampled,
        Set<Integer> leaveProcesses) {
    public record File(String name, long bytes) {}

    /** One run of every command on one file. */
    public record Job(int file, List<Long> cpuNanos) {}

    public int jobsPerRound() {
        return Math.max(1, files.size());
    }

    /** The whole ones. */
    public int rounds() {
        return jobs.size() / jobsPerRound();
    }

    public boolean isSampled() {
        return whyUnsampled.isEmpty();
    }
}
