package dev.hotpass.analysis.activity;

import dev.hotpass.analysis.activity.StackTraits.Trait;
import dev.hotpass.analysis.context.CutOffRepair;
import dev.hotpass.analysis.context.SampleContexts;
import dev.hotpass.analysis.marks.Mark;
import dev.hotpass.analysis.samples.Presents;
import dev.hotpass.analysis.samples.SampleOrder;
import dev.hotpass.analysis.timeline.Timelines;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Span;
import dev.hotpass.model.Spans;
import dev.hotpass.model.sums.Tally;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/** What each sample of a recording was doing, and the spans in which each thread compiled or may have. Immutable. */
public final class Activities {
    /** Even steady drawing reaches a new address now and then, so a shorter burst of them says nothing. */
    public static final long MIN_UNUSUAL_NANOS = 4_000_000;

    private final SampleContexts contexts;
    private final SampleOrder order;
    private final StackTraits traits;
    private final ProbedTime probed;
    private final Doing[] doingsByRow;

    private final List<List<Activity>> compiles = new ArrayList<>();
    private final List<List<Activity>> possible = new ArrayList<>();

    /** @param lateFrames those that show what ordinary frames do not do */
    public Activities(
            SampleContexts contexts,
            SampleOrder order,
            Timelines timelines,
            StackTraits traits,
            Presents presents,
            Spans lateFrames) {
        this.contexts = contexts;
        this.order = order;
        this.traits = traits;
        Recording recording = contexts.recording();
        probed = new ProbedTime(recording);
        doingsByRow = new Doing[recording.samples().size()];
        for (int row = 0; row < doingsByRow.length; row++) {
            doingsByRow[row] = byOwnStack(row);
        }
        markBlindRuns();
        Bursts bursts = new Bursts(order, timelines, presents);

        if (traits.hasOpaqueFrames()) {
            doubtDriverCode(
                    new OrdinaryPlaces(contexts, order, timelines, traits, presents, lateFrames), bursts, lateFrames);
        }
        for (int thread = 0; thread < recording.threads().size(); thread++) {
            List<Mark> marks = contexts.marksOf(thread);
            compiles.add(bursts.of(thread, contexts::compiles, marks, Doing.COMPILE, false));
            possible.add(
                    timelines.areMeasured() && !hasDoubt(thread)
                            ? compiles.get(thread)
                            : bursts.of(thread, row -> of(row).mayBeCompile(), marks, Doing.UNSEEN, true).stream()
                                    .map(this::named)
                                    .toList());
        }
    }

    private boolean hasDoubt(int thread) {
        for (int index = order.firstOf(thread); index < order.firstOf(thread + 1); index++) {
            if (of(order.row(index)).isDoubt()) {
                return true;
            }
        }
        return false;
    }

    public ProbedTime probed() {
        return probed;
    }

    public Doing of(int row) {
        return doingsByRow[row];
    }

    /** The thread's certain compiles, in time order. */
    public List<Activity> compilesOf(int thread) {
        return compiles.get(thread);
    }

    /** All that may be compiling, in time order. It encloses the certain compiles, and is longer where doubt adjoins one. */
    public List<Activity> possibleOf(int thread) {
        return possible.get(thread);
    }

    /** The thread's slices that mark a compile and overlap a stretch of time, in time order. */
    public List<Mark> marksIn(int thread, long fromNanos, long toNanos) {
        return Span.overlapping(contexts.marksOf(thread), fromNanos, toNanos);
    }

    /** The thread's samples after one time and up to another, as rows in time order. */
    public IntList rowsIn(int thread, long fromNanos, long toNanos) {
        IntArrayList rows = new IntArrayList();
        for (int index = order.firstAfter(thread, fromNanos), end = order.firstAfter(thread, toNanos);
                index < end;
                index++) {
            rows.add(order.row(index));
        }
        return rows;
    }

    private Doing byOwnStack(int row) {
        if (contexts.compiles(row)) {
            return Doing.COMPILE;
        } else if (contexts.loadsCache(row)) {
            return traits.has(row, Trait.STRIPPED) ? Doing.OPAQUE_CACHE_LOAD : Doing.CACHE_LOAD;
        }
        return traits.has(row, Trait.HINT)
                ? Doing.HINTED_COMPILE
                : traits.has(row, Trait.DRIVER) ? Doing.DRAWING : Doing.WORK;
    }

    /** A few blind stacks among whole ones hide no compile. A run of them can. */
    private void markBlindRuns() {
        for (int first = 0, end = 1; first < order.size(); first = end++) {
            if (isBlind(first)) {
                int thread = order.thread(first);
                while (end < order.firstOf(thread + 1) && isBlind(end)) {
                    end++;
                }
                boolean hasNeighbour = first > order.firstOf(thread) || end < order.firstOf(thread + 1);
                for (int index = first;
                        index < end && (!hasNeighbour || end - first > CutOffRepair.MAX_RUN_BETWEEN_NEIGHBOURS);
                        index++) {
                    doingsByRow[order.row(index)] = Doing.NO_STACK;
                }
            }
        }
    }

    private boolean isBlind(int index) {
        int row = order.row(index);
        return of(row) == Doing.WORK && traits.isBlind(row);
    }

    private void doubtDriverCode(OrdinaryPlaces ordinary, Bursts bursts, Spans lateFrames) {
        IntPredicate isNew = row -> of(row) == Doing.DRAWING && traits.has(row, Trait.OPAQUE) && !ordinary.explain(row);
        IntPredicate isUnusual = isNew.and(row -> !ordinary.isInLoop(row)).or(row -> of(row).isSuspected());
        ordinary.longVisits().forEach(rows -> doubt(rows, isUnusual, Doing.UNUSUAL_DRIVER_CODE, true));
        for (int thread = 0; thread < contexts.recording().threads().size(); thread++) {
            for (Activity burst :
                    bursts.of(thread, isUnusual.or(contexts::compiles), List.of(), Doing.UNUSUAL_DRIVER_CODE, false)) {
                doubt(rowsIn(thread, burst.fromNanos(), burst.toNanos()), isUnusual, burst.doing(), true);
            }
            // In a late frame the unusual samples count however they are scattered.
            rowsByFrame(thread, lateFrames).forEach(rows -> doubt(rows, isUnusual, Doing.UNUSUAL_DRIVER_CODE, false));
            for (Activity burst : bursts.of(thread, isNew, List.of(), Doing.NEW_DRIVER_CODE, false)) {
                doubt(rowsIn(thread, burst.fromNanos(), burst.toNanos()), isNew, burst.doing(), true);
            }
        }
        // However short, a stray into a compiler's depths can be the one that tips a frame over.
        for (int index = 0; index < order.size(); index++) {
            int row = order.row(index);
            if (of(row) == Doing.DRAWING
                    && isUnusual.test(row)
                    && !probed.rulesOutBuilds(
                            order.thread(index), order.timeNanos(index) - 1, order.timeNanos(index))) {
                doingsByRow[row] = Doing.NEW_DRIVER_CODE;
            }
        }
    }

    private Collection<IntList> rowsByFrame(int thread, Spans frames) {
        Map<Integer, IntList> byFrame = new TreeMap<>();
        for (int index = order.firstOf(thread); frames.size() > 0 && index < order.firstOf(thread + 1); index++) {
            long timeNanos = order.timeNanos(index);
            if (frames.nanosWithin(timeNanos - 1, timeNanos) > 0) {
                byFrame.computeIfAbsent(frames.firstEndingAfter(timeNanos - 1), unused -> new IntArrayList())
                        .add(order.row(index));
            }
        }
        return byFrame.values();
    }

    /**
     * Doubts the unusual ones among some samples, if there are enough, and the blind stacks among them.
     *
     * @param isBurst whether a third must be unusual or compiling. All that the driver does among them then goes with them.
     */
    private void doubt(IntList rows, IntPredicate isUnusual, Doing doing, boolean isBurst) {
        long unusualCount = rows.intStream().filter(isUnusual).count();
        if (unusualCount * order.periodNanos() >= MIN_UNUSUAL_NANOS
                && (!isBurst
                        || (unusualCount
                                                + rows.intStream()
                                                        .filter(contexts::compiles)
                                                        .count())
                                        * 3
                                > rows.size())) {
            for (int row : rows.toIntArray()) {
                if ((of(row) == Doing.DRAWING && (isUnusual.test(row) || (isBurst && traits.has(row, Trait.OPAQUE))))
                        || ((of(row) == Doing.WORK || of(row) == Doing.NO_STACK) && traits.isBlind(row))) {
                    doingsByRow[row] = doing;
                }
            }
        }
    }

    /** Names a burst for the doubt that most of its samples have. With none, it is certain. */
    private Activity named(Activity burst) {
        Tally<Doing> doubts = new Tally<>();
        for (int row :
                rowsIn(burst.thread(), burst.fromNanos(), burst.toNanos()).toIntArray()) {
            if (of(row).isDoubt()) {
                doubts.add(of(row), new Amount(1, 1));
            }
        }
        return new Activity(burst.thread(), burst.fromNanos(), burst.toNanos(), doubts.heaviestOr(Doing.COMPILE));
    }
}
