package dev.hotpass.analyzer.transform;

import dev.hotpass.analyzer.text.TextPattern;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which samples and frames count. A null or empty field keeps everything, except that without {@code event} only the
 * capture's first event counts.
 *
 * @param focus keeps samples with a frame whose function or library matches
 * @param ignore drops such samples
 * @param hide removes such frames, and keeps their samples
 */
public record Filter(
        @Nullable TextPattern thread,
        @Nullable TextPattern process,
        Set<Integer> pids,
        Set<Integer> tids,
        @Nullable String event,
        @Nullable CpuMode cpuMode,
        @Nullable TimeRange time,
        @Nullable TextPattern focus,
        @Nullable TextPattern ignore,
        @Nullable TextPattern hide) {
    public static final Filter NONE = new Filter(null, null, Set.of(), Set.of(), null, null, null, null, null, null);

    /** Whether it selects by thread or time. */
    boolean looksAtSamples() {
        return thread != null || process != null || !pids.isEmpty() || !tids.isEmpty() || time != null;
    }

    boolean looksAtFrames() {
        return focus != null || ignore != null || hide != null;
    }
}
