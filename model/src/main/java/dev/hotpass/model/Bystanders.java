package dev.hotpass.model;

import dev.hotpass.analyzer.model.SampledThread;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The threads that a recording names only because the scheduler touched them meanwhile. They tell what else its maker
 * was running, and no answer mentions them: their process has no sample, slice or frame, and no chain of wake-ups leads
 * from them to one that has.
 */
public final class Bystanders {
    private Bystanders() {}

    /** The same recording, in which they and their processes go by their ids. */
    public static Recording unnamedIn(Recording recording) {
        Threads threads = recording.threads();
        BitSet involved = threadsOfRecordedProcesses(recording);
        addWakers(recording.intervals().wakeUps(), threads, involved);
        IntSet pids = pidsOf(involved, threads);
        BitSet bystanders = new BitSet();
        for (int id = 0; id < threads.size(); id++) {
            // A process goes by the name of its main thread.
            bystanders.set(
                    id, !involved.get(id) && !pids.contains(threads.get(id).tid()));
        }
        Threads unnamed = threads.withoutNamesOf(bystanders);
        Tables tables = new Tables(recording.tables());
        for (int alias = 0; alias < tables.threads().size(); alias++) {
            if (bystanders.get(threads.idOf(alias))) {
                tables.threads().define(alias, unnamed.get(threads.idOf(alias)));
            }
        }
        Map<Integer, String> processNames = new HashMap<>(recording.facts().processNames());
        processNames.replaceAll((pid, name) -> pids.contains((int) pid) ? name : Threads.nameFor(pid));
        return new Recording(
                tables,
                recording.stacks(),
                recording.samples(),
                unnamed,
                recording.intervals(),
                recording
                        .facts()
                        .withTexts(
                                recording.facts().properties(),
                                Collections.unmodifiableMap(processNames),
                                recording.facts().warnings()),
                recording.defaultEvent());
    }

    private static BitSet threadsOfRecordedProcesses(Recording recording) {
        Threads threads = recording.threads();
        BitSet recorded = new BitSet();
        for (int row = 0; row < recording.samples().size(); row++) {
            recorded.set(recording.threadOf(row));
        }
        IntervalTable intervals = recording.intervals();
        for (int row = 0; row < intervals.size(); row++) {
            if (intervals.kind(row) == IntervalTable.Kind.SLICE || intervals.isDisplayFrame(row)) {
                add(threads.withTid(intervals.tid(row), intervals.startNanos(row)), recorded);
            }
        }
        IntSet pids = pidsOf(recorded, threads);
        for (int id = 0; id < threads.size(); id++) {
            if (pids.contains(threads.get(id).pid())) {
                recorded.set(id);
            }
        }
        return recorded;
    }

    /** A path goes back in time, from a thread to its waker. So one pass from the last wake-up finds all on any path. */
    private static void addWakers(WakeUpTable wakeUps, Threads threads, BitSet involved) {
        int[] rows = IntStream.range(0, wakeUps.size()).toArray();
        IntArrays.stableSort(rows, (a, b) -> Long.compare(wakeUps.timeNanos(a), wakeUps.timeNanos(b)));
        for (int row : IntArrays.reverse(rows)) {
            int woken = threads.withTid(wakeUps.wokenTid(row), wakeUps.timeNanos(row));
            if (wakeUps.wakerTid(row) > 0 && woken != Threads.NONE && involved.get(woken)) {
                add(threads.withTid(wakeUps.wakerTid(row), wakeUps.timeNanos(row)), involved);
            }
        }
    }

    private static void add(int id, BitSet ids) {
        if (id != Threads.NONE) {
            ids.set(id);
        }
    }

    private static IntSet pidsOf(BitSet ids, Threads threads) {
        IntSet pids = new IntOpenHashSet();
        ids.stream().forEach(id -> pids.add(threads.get(id).pidOrTid()));
        pids.remove(SampledThread.NO_ID);
        return pids;
    }
}
