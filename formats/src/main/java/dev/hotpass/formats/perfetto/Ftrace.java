package dev.hotpass.formats.perfetto;

import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.Scheduling;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.proto.perfetto.FtraceBundle;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The kernel's events. Names are always taken from them. Switches and wake-ups are kept only where the recording keeps intervals,
 * and then until the end, since each CPU's come in a bundle of their own.
 */
final class Ftrace {
    private enum Change {
        BLOCK,
        PREEMPT,
        WAKING,
        WAKING_IN_INTERRUPT,
        WAKEUP,
        WAKEUP_IN_INTERRUPT
    }

    private static final int BUNDLE_ON_BOOT_CLOCK = 0;
    private static final int BUNDLE_ON_RAW_CLOCK = 4;

    /** Our own id for the kernel's "global" and "local" clocks, which no snapshot reads. */
    private static final int KERNELS_OWN_CLOCK = -1;

    private static final int UNKNOWN_TID = -1;

    private final RecordingBuilder recording;
    private final TraceThreads threads;
    private final Slices slices;
    private final Clocks clocks;
    private final Int2IntOpenHashMap runningTidsByCpu = new Int2IntOpenHashMap();
    private final LongArrayList times = new LongArrayList();
    private final List<Change> changes = new ArrayList<>();

    /** The thread that had the CPU, and the one that got it or was woken. */
    private final IntArrayList runningTids = new IntArrayList();

    private final IntArrayList otherTids = new IntArrayList();
    private int clockId = Clocks.BOOT;
    private long switchCount;
    private long lossCount;

    /** Before version 34 no wake-up has flags, and later only compact ones. Without them a timer passes for whichever thread it interrupted. */
    private boolean showsInterrupts;

    Ftrace(RecordingBuilder recording, TraceThreads threads, Slices slices, Clocks clocks) {
        this.recording = recording;
        this.threads = threads;
        this.slices = slices;
        this.clocks = clocks;
        runningTidsByCpu.defaultReturnValue(UNKNOWN_TID);
    }

    void add(FtraceBundle bundle) {
        clockId = bundle.getClock() == BUNDLE_ON_BOOT_CLOCK
                ? Clocks.BOOT
                : bundle.getClock() == BUNDLE_ON_RAW_CLOCK ? Clocks.MONOTONIC_RAW : KERNELS_OWN_CLOCK;
        if (clockId != Clocks.BOOT && bundle.hasBootNanos()) {
            clocks.addReadings(clockId, bundle.getOwnNanos(), bundle.getBootNanos());
        }
        // A CPU's first bundle follows whatever the kernel dropped before the trace began.
        if (bundle.getFollowsLoss() && runningTidsByCpu.containsKey(bundle.getCpu())) {
            lossCount++;
        }
        if (bundle.getFollowsLoss() || !runningTidsByCpu.containsKey(bundle.getCpu())) {
            runningTidsByCpu.put(bundle.getCpu(), UNKNOWN_TID);
        }
        bundle.getEntriesList().forEach(entry -> add(entry, bundle.getCpu()));
        add(bundle.getCompact(), bundle.getCpu());
    }

    /** @param setsSpan whether the capture's span of time is to be that of the switches */
    void finish(boolean setsSpan) {
        int[] rows = IntStream.range(0, times.size()).toArray();
        IntArrays.stableSort(rows, (a, b) -> Long.compare(times.getLong(a), times.getLong(b)));
        for (int row : rows) {
            long timeNanos = clocks.nanosOf(clockId, times.getLong(row));
            Change change = changes.get(row);
            if (change == Change.BLOCK || change == Change.PREEMPT) {
                recording.switchOut(runningTids.getInt(row), timeNanos, change == Change.PREEMPT);
                recording.switchIn(otherTids.getInt(row), timeNanos);
                recording.coverTime(setsSpan ? timeNanos : SampleTable.NO_TIME);
            } else {
                recording
                        .scheduling()
                        .traceWakeUp(
                                change == Change.WAKING || change == Change.WAKING_IN_INTERRUPT
                                        ? Scheduling.WakeUpRecord.ON_WAKER
                                        : Scheduling.WakeUpRecord.ON_ANY_CORE,
                                otherTids.getInt(row),
                                showsInterrupts || runningTids.getInt(row) == 0 ? runningTids.getInt(row) : UNKNOWN_TID,
                                change == Change.WAKING_IN_INTERRUPT || change == Change.WAKEUP_IN_INTERRUPT,
                                timeNanos);
            }
        }
        IntStream.concat(runningTids.intStream(), otherTids.intStream())
                .distinct()
                .forEach(tid -> threads.list(tid, recording));
        if (switchCount > 0) {
            recording.setProperty("switches", Numbers.grouped(switchCount));
        }
        if (lossCount > 0) {
            recording.warnOfLoss("switches and slices are missing in " + Numbers.counted(lossCount, "place")
                    + ". Record with a larger buffer_size_kb in ftrace_config.");
        }
    }

    private void add(FtraceBundle.Entry entry, int cpu) {
        long nanos = entry.getTimeNanos();
        threads.passTime(new Stamp(clockId, nanos));
        if (entry.hasSchedSwitch()) {
            FtraceBundle.Switch change = entry.getSchedSwitch();
            threads.setName(change.getPreviousTid(), change.getPreviousName(), nanos);
            runningTidsByCpu.put(cpu, change.getPreviousTid());
            addSwitch(cpu, nanos, change.getPreviousState(), change.getNextTid(), change.getNextName());
        } else if (entry.hasSchedWaking() || entry.hasSchedWakeupNew() || entry.hasSchedWakeup()) {
            FtraceBundle.WakeUp woken = entry.hasSchedWaking()
                    ? entry.getSchedWaking()
                    : entry.hasSchedWakeup() ? entry.getSchedWakeup() : entry.getSchedWakeupNew();
            showsInterrupts |= entry.hasFlags();
            addWakeUp(
                    !entry.hasSchedWakeup(), entry.getFlags(), nanos, entry.getTid(), woken.getTid(), woken.getName());
        } else if (entry.hasPrint()) {
            slices.addMarker(entry.getTid(), entry.getPrint().getText(), new Stamp(clockId, nanos));
        } else if (entry.hasRename()) {
            FtraceBundle.Rename rename = entry.getRename();
            threads.setName(rename.hasTid() ? rename.getTid() : entry.getTid(), rename.getName(), nanos);
        } else if (entry.hasNewTask()) {
            threads.addNewTask(entry.getTid(), entry.getNewTask(), new Stamp(clockId, nanos));
        }
    }

    private void add(FtraceBundle.CompactSwitches compact, int cpu) {
        int count = compact.getTimeStepsNanosCount();
        if (compact.getPreviousStatesCount() != count || compact.getNextTidsCount() != count) {
            lossCount++;
            runningTidsByCpu.put(cpu, UNKNOWN_TID);
            return;
        }
        int wakingCount = Math.min(compact.getWakingTimeStepsNanosCount(), compact.getWokenTidsCount());
        showsInterrupts |= compact.getWakingFlagsCount() > 0;
        int waking = 0;
        long wakingNanos = 0;
        long nanos = 0;
        for (int i = 0; i <= count; i++) {
            nanos = i < count ? nanos + compact.getTimeStepsNanos(i) : Long.MAX_VALUE;
            for (; waking < wakingCount && wakingNanos + compact.getWakingTimeStepsNanos(waking) <= nanos; waking++) {
                wakingNanos += compact.getWakingTimeStepsNanos(waking);
                addWakeUp(
                        true,
                        waking < compact.getWakingFlagsCount() ? compact.getWakingFlags(waking) : 0,
                        wakingNanos,
                        runningTidsByCpu.get(cpu),
                        compact.getWokenTids(waking),
                        nameOf(
                                compact,
                                waking < compact.getWokenNameIndexesCount()
                                        ? compact.getWokenNameIndexes(waking)
                                        : -1));
            }
            if (i < count) {
                threads.passTime(new Stamp(clockId, nanos));
                addSwitch(
                        cpu,
                        nanos,
                        compact.getPreviousStates(i),
                        compact.getNextTids(i),
                        nameOf(compact, i < compact.getNextNameIndexesCount() ? compact.getNextNameIndexes(i) : -1));
            }
        }
    }

    private static String nameOf(FtraceBundle.CompactSwitches compact, int index) {
        return index >= 0 && index < compact.getNamesCount() ? compact.getNames(index) : "";
    }

    private void addSwitch(int cpu, long nanos, long leavingState, int enteringTid, String enteringName) {
        switchCount++;
        threads.setName(enteringTid, enteringName, nanos);
        int leavingTid = runningTidsByCpu.put(cpu, enteringTid);
        if (Scheduling.hasExited(leavingState)) {
            threads.addExit(leavingTid, new Stamp(clockId, nanos));
            leavingTid = UNKNOWN_TID;
        }
        keep(Scheduling.isRunnable(leavingState) ? Change.PREEMPT : Change.BLOCK, nanos, leavingTid, enteringTid);
    }

    private void addWakeUp(boolean isOnWaker, int flags, long nanos, int runningTid, int wokenTid, String wokenName) {
        threads.setName(wokenTid, wokenName, nanos);
        Change change = Scheduling.isInterrupt(flags)
                ? (isOnWaker ? Change.WAKING_IN_INTERRUPT : Change.WAKEUP_IN_INTERRUPT)
                : (isOnWaker ? Change.WAKING : Change.WAKEUP);
        keep(change, nanos, runningTid, wokenTid);
    }

    private void keep(Change change, long nanos, int runningTid, int otherTid) {
        if (recording.keepsIntervals()) {
            times.add(clocks.used(new Stamp(clockId, nanos)).nanos());
            changes.add(change);
            runningTids.add(runningTid);
            otherTids.add(otherTid);
        }
    }
}
