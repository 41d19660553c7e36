package dev.hotpass.analyzer.model;

import dev.hotpass.model.Threads;
import org.jspecify.annotations.Nullable;

/** A thread's ids, and one of its names. {@link Threads} knows which of these are one thread. */
public record SampledThread(int pid, int tid, String name) {
    /** Linux perf's default text gives the thread id alone, and folded stacks give neither id. */
    public static final int NO_ID = -1;

    /** The process id where the capture gives one, and else the thread id, which equals it on a main thread. */
    public int pidOrTid() {
        return pid == NO_ID ? tid : pid;
    }

    /** {@code 4101/4107}, or as much of that as is known. */
    public String ids() {
        return tid == NO_ID ? "" : pid == NO_ID ? Integer.toString(tid) : pid + "/" + tid;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SampledThread that && pid == that.pid && tid == that.tid && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return (name.hashCode() * 31 + pid) * 31 + tid;
    }
}
