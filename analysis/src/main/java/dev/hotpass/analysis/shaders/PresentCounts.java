package dev.hotpass.analysis.shaders;

import dev.hotpass.model.run.CallSpan;
import dev.hotpass.model.run.Present;
import dev.hotpass.model.run.ProbeLog;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** How many frames each process had presented at any time, by the probe's log. Immutable. */
final class PresentCounts {
    private final Map<Integer, long[]> endsByPid = new HashMap<>();

    PresentCounts(ProbeLog log) {
        log.presents().stream()
                .map(Present::span)
                .collect(Collectors.groupingBy(CallSpan::pid))
                .forEach((pid, spans) -> endsByPid.put(
                        pid,
                        spans.stream().mapToLong(CallSpan::endNanos).sorted().toArray()));
    }

    int between(int pid, long fromNanos, long toNanos) {
        return until(pid, toNanos) - until(pid, fromNanos);
    }

    /** False for a process that never presented, since it may have frames that the log does not show. */
    boolean isBeforeFirst(int pid, long timeNanos) {
        return endsByPid.containsKey(pid) && until(pid, timeNanos) == 0;
    }

    private int until(int pid, long timeNanos) {
        int found = Arrays.binarySearch(endsByPid.getOrDefault(pid, new long[0]), timeNanos);
        return found >= 0 ? found + 1 : -found - 1;
    }
}
