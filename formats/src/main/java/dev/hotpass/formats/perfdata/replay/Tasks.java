package dev.hotpass.formats.perfdata.replay;

import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.formats.perfdata.naming.AddressSpace;
import dev.hotpass.formats.perfdata.naming.Modules;
import dev.hotpass.model.RecordingBuilder;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import org.jspecify.annotations.Nullable;

/** The threads as of the record being read. The threads of a process share its address space. */
final class Tasks {
    private static final int NOT_INTERNED = -1;

    static final class Task {
        final int pid;
        final int tid;
        final AddressSpace space;
        private @Nullable String name;
        private int threadId = NOT_INTERNED;

        private Task(int pid, int tid, AddressSpace space) {
            this.pid = pid;
            this.tid = tid;
            this.space = space;
        }
    }

    private final RecordingBuilder recording;
    private final Modules modules;
    private final boolean isSimpleperf;
    private final Int2ObjectOpenHashMap<Task> tasksByTid = new Int2ObjectOpenHashMap<>();

    Tasks(RecordingBuilder recording, Modules modules, boolean isSimpleperf) {
        this.recording = recording;
        this.modules = modules;
        this.isSimpleperf = isSimpleperf;
    }

    Task get(int pid, int tid) {
        Task task = tasksByTid.get(tid);
        return task != null && task.pid == pid ? task : create(pid, tid);
    }

    /** The task's row in the recording, under the name that it has now. */
    int threadId(Task task) {
        if (task.threadId == NOT_INTERNED) {
            String unnamed = isSimpleperf ? "unknown" : task.tid == 0 ? "swapper" : ":" + task.tid;
            SampledThread thread = new SampledThread(task.pid, task.tid, task.name == null ? unnamed : task.name);
            task.threadId = recording.tables().threads().intern(thread);
        }
        return task.threadId;
    }

    /** Lists a thread that may have no sample. */
    void see(int pid, int tid, long timeNanos) {
        if (tid > 0 && recording.keepsIntervals()) {
            String name = get(pid, tid).name;
            recording.scheduling().seeThread(pid, tid, name == null ? "" : name, timeNanos);
        }
    }

    void rename(Task task, @Nullable String name) {
        task.name = name;
        task.threadId = NOT_INTERNED;
        if (name != null && task.pid == task.tid) {
            recording.setProcessName(task.pid, name);
        }
    }

    /** {@code copiesMaps} is false for the forks that perf makes up to announce processes that were already running. */
    void fork(int pid, int tid, int parentPid, int parentTid, boolean copiesMaps) {
        if (tid == parentTid || (pid != tid && pid != parentPid)) {
            return;
        }
        Task parent = get(parentPid, parentTid);
        // Linux perf's exits are not followed, since samples come after them; so a known ID here is a reused one.
        Task child = isSimpleperf ? get(pid, tid) : create(pid, tid);
        rename(child, parent.name);
        if (pid != parentPid && copiesMaps) {
            child.space.inherit(parent.space);
        }
    }

    void exit(int pid, int tid) {
        Task task = tasksByTid.get(tid);
        if (isSimpleperf && task != null && task.pid == pid) {
            tasksByTid.remove(tid);
        }
    }

    private Task create(int pid, int tid) {
        Task process = pid == tid ? null : get(pid, pid);
        Task task = new Task(pid, tid, process == null ? modules.newAddressSpace(pid) : process.space);
        task.name = isSimpleperf && process != null ? process.name : null;
        tasksByTid.put(tid, task);
        return task;
    }
}
