package dev.hotpass.record;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one command started. A process belongs to it by its parent, or, once that has gone, by a variable that
 * it inherited. A process group would be simpler, but would take the terminal from the program, and daemons leave it.
 */
final class StartedProcesses {
    private static final String VARIABLE = "HOTPASS_RUN";

    /** For a program to save its state. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    private static final Duration PAUSE = Duration.ofMillis(20);

    private final String id = UUID.randomUUID().toString();
    private final Set<ProcessHandle> members = new LinkedHashSet<>();
    private final Set<ProcessHandle> seen = new LinkedHashSet<>();
    private @Nullable Process first;

    synchronized Process start(ProcessBuilder command, String ifMissing) {
        ProcessHandle.allProcesses().forEach(seen::add);
        command.environment().put(VARIABLE, id);
        first = Program.start(command, ifMissing);
        members.add(first.toHandle());
        return first;
    }

    /** Returns those that are there now, but for the first. */
    synchronized List<ProcessHandle> refresh() {
        List<ProcessHandle> all = ProcessHandle.allProcesses().toList();
        Map<ProcessHandle, ProcessHandle> parentsOfNew = new HashMap<>();
        for (ProcessHandle process : all) {
            if (seen.add(process)) {
                process.parent().ifPresent(parent -> parentsOfNew.put(process, parent));
                if (ProcFiles.read(process, "environ").contains(VARIABLE + "=" + id)) {
                    members.add(process);
                }
            }
        }
        for (boolean grew = true; grew; ) {
            grew = false;
            for (Map.Entry<ProcessHandle, ProcessHandle> child : parentsOfNew.entrySet()) {
                grew |= members.contains(child.getValue()) && members.add(child.getKey());
            }
        }
        Set<ProcessHandle> alive = Set.copyOf(all);
        seen.retainAll(alive);
        members.retainAll(alive);
        List<ProcessHandle> others = new ArrayList<>(members);
        others.removeIf(process -> first != null && process.pid() == first.pid());
        return others;
    }

    /** Of those that outlast the first by more than a helper does, which ends when its parent has. */
    synchronized List<String> namesOfRemaining() {
        awaitOthers(GRACE.dividedBy(4));
        return refresh().stream()
                .filter(ProcFiles::isRunning)
                .map(ProcFiles::name)
                .distinct()
                .sorted()
                .toList();
    }

    /** Asks all to end, and then kills them. The first is only asked, and waited for: perf has its file to finish. */
    synchronized void endAll() {
        if (first == null) {
            return;
        }
        List<ProcessHandle> others = refresh();
        first.destroy();
        others.forEach(ProcessHandle::destroy);
        awaitOthers(GRACE);
        // One may start another just before it dies. One that is not ours to kill, or hangs in a driver, is given up.
        Instant deadline = Instant.now().plus(GRACE);
        do {
            refresh().forEach(ProcessHandle::destroyForcibly);
        } while (!awaitOthers(PAUSE) && Instant.now().isBefore(deadline));
        first.onExit().join();
    }

    private boolean awaitOthers(Duration limit) {
        Instant deadline = Instant.now().plus(limit);
        while (refresh().stream().anyMatch(ProcFiles::isRunning)) {
            if (Instant.now().isAfter(deadline)) {
                return false;
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        return true;
    }
}
