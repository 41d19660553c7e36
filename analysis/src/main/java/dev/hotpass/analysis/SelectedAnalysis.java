package dev.hotpass.analysis;

import com.google.common.base.Suppliers;
import dev.hotpass.analysis.activity.Activity;
import dev.hotpass.analysis.activity.Doing;
import dev.hotpass.analysis.context.Contexts;
import dev.hotpass.analysis.path.Piece;
import dev.hotpass.analysis.select.Selection;
import dev.hotpass.analysis.shaders.Build;
import dev.hotpass.analyzer.compile.Quality;
import dev.hotpass.analyzer.compile.ThreadKind;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.text.TextPattern;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.Spans;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Threads;
import dev.hotpass.model.sums.Amounts;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An analysis seen through a selection. Passes, compiles, frames, diffs and the page all count from this, and so agree. */
public final class SelectedAnalysis {
    private final CompileAnalysis whole;
    private final Selection selection;
    private final Recording recording;
    private final int[] wholeRows;
    private final Supplier<List<Stall>> stalls = Suppliers.memoize(this::findStalls);
    private final int @Nullable [] wholeStacks;

    /** @param selection over the analysis's own recording */
    public SelectedAnalysis(CompileAnalysis whole, Selection selection) {
        this.whole = whole;
        this.selection = selection;
        recording = selection.samples();
        wholeStacks = selection.originalStacks();
        wholeRows = new int[recording.samples().size()];
        for (int row = 0, kept = 0; kept < wholeRows.length; row++) {
            if (selection.keepsRow(row)) {
                wholeRows[kept++] = row;
            }
        }
    }

    private SelectedAnalysis(SelectedAnalysis same, CompileAnalysis whole) {
        this.whole = whole;
        selection = same.selection;
        recording = same.recording;
        wholeRows = same.wholeRows;
        wholeStacks = same.wholeStacks;
    }

    /** The same selection of {@link CompileAnalysis#withFrames}. */
    public SelectedAnalysis withFrames(int thread, List<DisplayFrame> frames, Spans late) {
        return new SelectedAnalysis(this, whole.withFrames(thread, frames, late));
    }

    public CompileAnalysis whole() {
        return whole;
    }

    public Selection selection() {
        return selection;
    }

    /** The selected samples. The rows and stacks of the methods below are this recording's. */
    public Recording recording() {
        return recording;
    }

    public Contexts contexts() {
        return whole.contexts().tree();
    }

    /** {@link Contexts#NONE} outside any compile. */
    public int contextOf(int row) {
        return whole.contexts().of(wholeRows[row]);
    }

    /** By frames alone, before cut-off stacks are attributed. */
    public int contextOfStack(int stack) {
        return whole.contexts().byStack().of(wholeStacks == null ? stack : wholeStacks[stack]);
    }

    /** @param app if given, whatever does not match it is stepped over */
    public CallerChains callerChains(@Nullable TextPattern app) {
        return new CallerChains(whole.contexts(), whole.traits(), selection, app);
    }

    public Quality quality() {
        return QualityCheck.of(whole.contexts(), wholeRows);
    }

    /** The loading of cached binaries. */
    public Amount cacheLoads() {
        Amount loads = Amount.ZERO;
        for (int row : wholeRows) {
            loads = whole.contexts().loadsCache(row) ? loads.plus(amountOf(row)) : loads;
        }
        return loads;
    }

    /** Of one of the {@link #wholeRows}, with a wait cut to the selected time. */
    public Amount amountOf(int wholeRow) {
        return new Amount(whole.recording().samples().count(wholeRow), selection.weightOf(wholeRow));
    }

    /** The selected samples, as rows of the whole recording. Not to be changed. */
    public int[] wholeRows() {
        return wholeRows;
    }

    /** The samples that may be compile work, and are not certainly. Without times none can be told. */
    public Amount suspected() {
        Amount suspected = Amount.ZERO;
        for (int i = 0; whole.recording().samples().isTimeline() && i < wholeRows.length; i++) {
            Doing doing = whole.activities().of(wholeRows[i]);
            suspected = doing.isSuspected() || doing == Doing.OPAQUE_CACHE_LOAD
                    ? suspected.plus(amountOf(wholeRows[i]))
                    : suspected;
        }
        return suspected;
    }

    /** The compile work that stalled a render or main thread: its own, and what it waited for on other threads. */
    public Amount felt() {
        if (contexts().size() == 1) {
            return Amount.ZERO;
        }
        BitSet feltRows = new BitSet();
        for (int row : wholeRows) {
            feltRows.set(row, whole.threadKind(whole.recording().threadOf(row)) != ThreadKind.BACKGROUND);
        }
        for (Stall stall : whole.recording().samples().isTimeline() ? stalls() : List.<Stall>of()) {
            rowsOf(stall.pieces(), doing -> doing == Doing.COMPILE).forEach(feltRows::set);
        }
        return feltRows.stream()
                .filter(whole.contexts()::compiles)
                .mapToObj(this::amountOf)
                .reduce(Amount.ZERO, Amount::plus);
    }

    /** The selected waits of render and main threads. A filter on threads applies to the one that waits. */
    public List<Stall> stalls() {
        return stalls.get();
    }

    private List<Stall> findStalls() {
        List<Stall> stalls = new ArrayList<>();
        for (int thread = 0; thread < whole.recording().threads().size(); thread++) {
            int waiter = thread;
            if (whole.threadKind(thread) != ThreadKind.BACKGROUND && selection.keepsThread(thread)) {
                Stall.of(thread, whole, other -> isJudgedItself(other, waiter)).stream()
                        .filter(stall -> selection.keepsInterval(stall.fromNanos(), stall.toNanos()))
                        .forEach(stalls::add);
            }
        }
        return stalls;
    }

    /**
     * Whether a wait for a thread is left out, since that thread's own row tells of it. Every process has a main thread,
     * and most lie idle until some chain of wake-ups reaches them, so these stall only for their own workers.
     */
    private boolean isJudgedItself(int worker, int waiter) {
        Threads threads = whole.recording().threads();
        ThreadKind kind = whole.threadKind(worker);
        return selection.keepsThread(worker)
                && (kind == ThreadKind.RENDER
                        || (whole.threadKind(waiter) == ThreadKind.MAIN
                                && (kind == ThreadKind.MAIN
                                        || threads.get(worker).pid()
                                                != threads.get(waiter).pid())));
    }

    /** The whole recording's rows on the CPU in the pieces of some kinds, as far as a filter on stacks keeps them. */
    public IntList rowsOf(List<Piece> pieces, Predicate<Doing> isWanted) {
        IntArrayList rows = new IntArrayList();
        SampleTable samples = whole.recording().samples();
        for (Piece piece : pieces) {
            if (isWanted.test(piece.doing())) {
                for (int row : whole.activities()
                        .rowsIn(piece.thread(), piece.fromNanos(), piece.toNanos())
                        .toIntArray()) {
                    if (!whole.recording().isOffCpu(row) && selection.keepsStack(samples.stack(row))) {
                        rows.add(row);
                    }
                }
            }
        }
        return rows;
    }

    /** The selected stretches that went into programs. */
    public List<Build> builds() {
        return whole.builds().all().stream()
                .filter(build -> selection.keepsThread(build.thread())
                        && selection.filter().keeps(build.program())
                        && selection.keepsInterval(build.fromNanos(), build.toNanos()))
                .toList();
    }

    /** Whether its thread and its time are selected. */
    public boolean keeps(Activity activity) {
        return selection.keepsThread(activity.thread())
                && selection.keepsInterval(activity.fromNanos(), activity.toNanos());
    }

    /** A slice has no stack, so it cannot be what a filter on stacks focuses on. */
    public boolean keepsSlices() {
        return selection.keepsStack(StackTable.EMPTY);
    }

    public Amounts byContext() {
        Amounts amounts = Amounts.withErrors(contexts().size());
        for (int row = 0; row < wholeRows.length; row++) {
            amounts.add(
                    contextOf(row),
                    recording.samples().count(row),
                    recording.samples().weight(row));
        }
        return amounts;
    }
}
