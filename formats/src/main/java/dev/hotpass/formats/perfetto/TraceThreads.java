package dev.hotpass.formats.perfetto;

import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.SampleTable;
import dev.hotpass.proto.perfetto.FtraceBundle;
import dev.hotpass.proto.perfetto.ProcessTree;
import dev.hotpass.proto.perfetto.Track;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The names and processes of a trace's threads, gathered from all the packets that mention them. An id that turns up in
 * another process has been given out again, and is another thread from then on.
 */
final class TraceThreads {
    private static final long CLONE_THREAD = 0x10000;

    private record Name(String text, long sinceNanos) {}

    /** One thread among those that bore an id. */
    private static final class Bearer {
        final int pid;
        final Stamp firstSeen;

        /** The name that came with its process id, and the one that its program gave it. */
        String listedName = "";

        String ownName = "";

        Bearer(int pid, Stamp firstSeen) {
            this.pid = pid;
            this.firstSeen = firstSeen;
        }
    }

    /** All that is known of one id. The CPUs' events come in no order, so it is sorted out only when asked for. */
    private static final class History {
        final List<Bearer> bearers = new ArrayList<>(1);
        final List<Name> kernelNames = new ArrayList<>(1);

        /** When a bearer began or ended. */
        final List<Stamp> changes = new ArrayList<>(0);

        int creatorTid = SampledThread.NO_ID;
    }

    private final Clocks clocks;
    private final Int2ObjectOpenHashMap<History> histories = new Int2ObjectOpenHashMap<>();
    private final Map<Integer, String> processNames = new HashMap<>();
    private Stamp latest = new Stamp(Clocks.BOOT, 0);

    TraceThreads(Clocks clocks) {
        this.clocks = clocks;
    }

    /** Lists of processes may have no time, and then hold from the latest one before them in the file. */
    void passTime(Stamp stamp) {
        latest = stamp.nanos() > latest.nanos() ? stamp : latest;
    }

    void add(ProcessTree tree) {
        for (ProcessTree.Process process : tree.getProcessesList()) {
            addProcess(process.getPid(), process.getCommandLineCount() == 0 ? "" : process.getCommandLine(0));
        }
        for (ProcessTree.Thread thread : tree.getThreadsList()) {
            Bearer bearer = bearerOf(thread.getTid(), thread.getPid(), latest);
            bearer.listedName = thread.getName().isEmpty() ? bearer.listedName : thread.getName();
        }
    }

    void add(Track track) {
        if (track.hasProcess()) {
            addProcess(track.getProcess().getPid(), track.getProcess().getName());
        }
        if (track.hasThread()) {
            Track.Thread thread = track.getThread();
            Bearer bearer = bearerOf((int) thread.getTid(), thread.getPid(), latest);
            // The program's own name for a thread is not cut to the kernel's 15 characters.
            bearer.ownName = thread.getName().isEmpty() ? bearer.ownName : thread.getName();
        }
    }

    void addNewTask(int creatorTid, FtraceBundle.NewTask task, Stamp stamp) {
        setName(task.getTid(), task.getName(), stamp.nanos());
        History history = historyOf(task.getTid());
        history.changes.add(stamp);
        history.creatorTid = creatorTid;
        setProcess(
                task.getTid(), (task.getCloneFlags() & CLONE_THREAD) == 0 ? task.getTid() : pidOf(creatorTid), stamp);
    }

    void addExit(int tid, Stamp stamp) {
        historyOf(tid).changes.add(new Stamp(stamp.clockId(), stamp.nanos() + 1));
    }

    /** A name by the kernel, at a time on its clock. */
    void setName(int tid, String name, long sinceNanos) {
        if (name.isEmpty()) {
            return;
        }
        List<Name> names = historyOf(tid).kernelNames;
        int last = names.size() - 1;
        // A run of one name is kept as its first and its latest mention.
        if (last < 1
                || !names.get(last).text.equals(name)
                || !names.get(last - 1).text.equals(name)) {
            names.add(new Name(name, sinceNanos));
        } else if (sinceNanos > names.get(last).sinceNanos) {
            names.set(last, new Name(names.get(last).text, sinceNanos));
        }
    }

    void setProcess(int tid, int pid, Stamp stamp) {
        if (pid > 0) {
            bearerOf(tid, pid, stamp);
        }
    }

    /** That of the id's latest bearer, or else of the thread that created it. */
    int pidOf(int tid) {
        History history = histories.get(tid);
        return ownPidOf(tid) > 0 || history == null ? ownPidOf(tid) : ownPidOf(history.creatorTid);
    }

    /** Gives a sampled thread its row in the recording. */
    int intern(int pid, int tid, RecordingBuilder recording) {
        Bearer bearer = bearerOf(tid, pid, latest);
        return recording.tables().threads().intern(describe(tid, bearer, recording));
    }

    /** Lists each bearer of an id in the recording, sampled or not, with the time for which it bore the id. */
    void list(int tid, RecordingBuilder recording) {
        List<Bearer> bearers = historyOf(tid).bearers;
        bearerOf(tid, SampledThread.NO_ID, latest);
        for (int i = 0; i < bearers.size(); i++) {
            SampledThread thread = describe(tid, bearers.get(i), recording);
            for (int edge = i; edge <= i + 1; edge++) {
                long timeNanos = edge == 0
                        ? 0
                        : edge == bearers.size()
                                ? SampleTable.NO_TIME
                                : clocks.nanosOf(startOf(tid, edge)) - (edge - i);
                recording.scheduling().seeThread(thread.pid(), tid, thread.name(), timeNanos);
            }
        }
    }

    /** Lists all the threads of these processes. */
    void listProcesses(Set<Integer> pids, RecordingBuilder recording) {
        for (int pid : pids) {
            setProcess(pid, pid, new Stamp(latest.clockId(), 0));
            list(pid, recording);
        }
        for (Map.Entry<Integer, History> id : new TreeMap<>(histories).entrySet()) {
            if (pids.contains(pidOf(id.getKey()))
                    || id.getValue().bearers.stream().anyMatch(bearer -> pids.contains(bearer.pid))) {
                list(id.getKey(), recording);
            }
        }
    }

    private SampledThread describe(int tid, Bearer bearer, RecordingBuilder recording) {
        int pid = bearer.pid > 0 ? bearer.pid : pidOf(tid);
        String processName = processNames.getOrDefault(pid, "");
        if (!processName.isEmpty()) {
            recording.setProcessName(pid, processName);
        }
        for (String name :
                List.of(bearer.ownName, kernelNameOf(tid, bearer), bearer.listedName, tid == pid ? processName : "")) {
            if (!name.isEmpty()) {
                return new SampledThread(pid, tid, name);
            }
        }
        return new SampledThread(pid, tid, tid == 0 ? "swapper" : ":" + tid);
    }

    /** The latest while it bore the id. */
    private String kernelNameOf(int tid, Bearer bearer) {
        History history = historyOf(tid);
        int index = history.bearers.indexOf(bearer);
        long toNanos =
                index + 1 < history.bearers.size() ? startOf(tid, index + 1).nanos() : Long.MAX_VALUE;
        Name last =
                new Name("", index == 0 ? Long.MIN_VALUE : startOf(tid, index).nanos());
        for (Name name : history.kernelNames) {
            last = name.sinceNanos >= last.sinceNanos && name.sinceNanos < toNanos ? name : last;
        }
        return last.text;
    }

    /** A later bearer starts at the last exit or birth before it was seen, where the trace has one. */
    private Stamp startOf(int tid, int index) {
        History history = historyOf(tid);
        Stamp seen = history.bearers.get(index).firstSeen;
        long earlierNanos = history.bearers.get(index - 1).firstSeen.nanos();
        return history.changes.stream()
                .filter(change -> change.nanos() > earlierNanos && change.nanos() <= seen.nanos())
                .max(Comparator.comparingLong(Stamp::nanos))
                .orElse(new Stamp(seen.clockId(), seen.nanos() + 1));
    }

    /** Without a process id, it is the latest. */
    private Bearer bearerOf(int tid, int pid, Stamp seen) {
        List<Bearer> bearers = historyOf(tid).bearers;
        for (int i = bearers.size() - 1; i >= 0; i--) {
            if (pid <= 0 || bearers.get(i).pid == pid) {
                return bearers.get(i);
            }
        }
        Bearer added = new Bearer(pid > 0 ? pid : SampledThread.NO_ID, seen);
        if (bearers.size() == 1 && bearers.get(0).pid <= 0) {
            Bearer unplaced = bearers.remove(0);
            added.listedName = unplaced.listedName;
            added.ownName = unplaced.ownName;
        }
        int place = bearers.size();
        while (place > 0 && bearers.get(place - 1).firstSeen.nanos() > seen.nanos()) {
            place--;
        }
        bearers.add(place, added);
        return added;
    }

    private int ownPidOf(int tid) {
        History history = histories.get(tid);
        return history == null || history.bearers.isEmpty()
                ? SampledThread.NO_ID
                : history.bearers.get(history.bearers.size() - 1).pid;
    }

    private History historyOf(int tid) {
        return histories.computeIfAbsent(tid, unused -> new History());
    }

    private void addProcess(int pid, String name) {
        setProcess(pid, pid, latest);
        if (!name.isEmpty()) {
            // A program that sets its own title, as Chromium does, has its arguments in the first word.
            processNames.put(pid, name.contains(" -") ? name.substring(0, name.indexOf(" -")) : name);
        }
    }
}
