package dev.hotpass.analysis.shaders;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * A driver may return at once and compile later, on a thread of its own. This guesses for which of one process's calls:
 * the draws and binds of the latest frame that has any that no compile has answered, or else its links and pipelines.
 * Failing those it goes on with the last compile's. A call is forgotten once its frame must have been shown.
 */
final class DeferredCompiles {
    private static final int MAX_FRAMES_IN_FLIGHT = 3;

    private final int pid;
    private final PresentCounts presents;
    private final Deque<Request> later;
    private List<Request> last = List.of();
    private long lastEndNanos;

    /** @param requests the process's that may have left a compile behind, in order of start */
    DeferredCompiles(int pid, List<Request> requests, PresentCounts presents) {
        this.pid = pid;
        this.presents = presents;
        later = new ArrayDeque<>(requests);
    }

    /** Whether any call has come before the compiles so far. */
    boolean hasBegun() {
        return lastEndNanos != 0;
    }

    /** Empty if no call is near enough. Compiles must come in order of start. */
    List<Request> behind(long fromNanos, long toNanos) {
        List<Request> pending = new ArrayList<>();
        while (!later.isEmpty() && later.getFirst().call().span().startNanos() <= fromNanos) {
            pending.add(later.removeFirst());
        }
        if (pending.isEmpty() && !hasBegun()) {
            return List.of();
        }
        pending.removeIf(
                request -> presents.between(pid, request.call().span().endNanos(), fromNanos) > MAX_FRAMES_IN_FLIGHT);
        List<Request> uses =
                pending.stream().filter(request -> request.reason().isUse()).toList();
        if (!uses.isEmpty()) {
            long latestNanos = uses.get(uses.size() - 1).call().span().startNanos();
            last = uses.stream()
                    .filter(use -> presents.between(pid, use.call().span().startNanos(), latestNanos) == 0)
                    .toList();
        } else if (!pending.isEmpty() || presents.between(pid, lastEndNanos, fromNanos) > MAX_FRAMES_IN_FLIGHT) {
            last = pending;
        }
        lastEndNanos = Math.max(lastEndNanos, toNanos);
        return last;
    }
}
