package dev.hotpass.analysis.frames;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import dev.hotpass.analysis.CallerChains;
import dev.hotpass.analysis.CompileAnalysis;
import dev.hotpass.analysis.Culprit;
import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.path.Piece;
import dev.hotpass.analyzer.compile.Caller;
import dev.hotpass.analyzer.frames.Cause;
import dev.hotpass.analyzer.frames.FrameWait;
import dev.hotpass.analyzer.frames.Step;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.text.TextPattern;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.Threads;
import dev.hotpass.model.sums.Tally;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Says who is behind the parts of a frame's path. A frame's steps come back here whenever they are read, on any thread,
 * so its lock guards what it remembers.
 */
final class FrameCallers {

    private final SelectedAnalysis selected;
    private final CompileAnalysis analysis;
    private final int thread;
    private final CallerChains chains;
    private final SliceChains slices;
    private final Supplier<GpuWaits> gpuWaits;

    /** Who is behind one cause of a frame. */
    record Who(List<Caller> callers, Optional<FrameWait> waitedFor) {}

    FrameCallers(SelectedAnalysis selected, int thread, @Nullable TextPattern app) {
        this.selected = selected;
        this.thread = thread;
        analysis = selected.whole();
        chains = selected.callerChains(app);
        slices = new SliceChains(analysis.recording());
        gpuWaits = Suppliers.memoize(() -> new GpuWaits(analysis));
    }

    synchronized Optional<Culprit> culpritOf(List<Piece> pieces) {
        return Culprit.of(thread, pieces, selected, chains);
    }

    /** For a late frame that mostly waited: the call that it waited in, else the work that it waited for, else the thread. */
    synchronized Who ofWait(List<Piece> path) {
        List<Piece> waits = path.stream()
                .filter(piece -> Causes.of(piece) == Cause.OTHER_WAIT)
                .toList();
        Optional<GpuWaits.Found> call = gpuWaits.get().during(waits);
        if (call.isPresent()) {
            FrameWait wait = call.get().waitedFor();
            List<Caller> chain = analysis.hasSlicesAlone()
                    ? slices.around(waits)
                    : chains.heaviestStackOf(call.get().rows());
            return new Who(
                    chain.stream()
                            .filter(caller -> !caller.name().equals(wait.name()))
                            .toList(),
                    Optional.of(wait));
        }
        List<Caller> chain = of(Cause.OTHER_WAIT, path);
        Tally<Integer> byThread = new Tally<>();
        waits.stream()
                .filter(Piece::isAwaited)
                .forEach(piece -> byThread.add(piece.via(), new Amount(1, piece.lengthNanos())));
        if (!chain.isEmpty() || byThread.sum().weight() * 2 <= Piece.nanosOf(waits, piece -> true)) {
            return new Who(chain, Optional.empty());
        }
        int awaited = byThread.heaviestOr(thread);
        return new Who(
                chain,
                Optional.of(new FrameWait(
                        FrameWait.THREAD,
                        analysis.recording().threads().get(awaited).name(),
                        byThread.get(awaited).weight())));
    }

    /** A wait for plain work names that work. Where the waker did little, the place of the wait says more. */
    synchronized List<Caller> of(Cause cause, List<Piece> path) {
        List<Piece> pieces = path.stream()
                .filter(piece -> cause == Cause.STARVED ? !piece.isAwaited() : Causes.of(piece) == cause)
                .toList();
        if (analysis.hasSlicesAlone()) {
            return slices.around(pieces);
        } else if (cause != Cause.OTHER_WAIT) {
            return heaviestStackOf(pieces);
        }
        long workedNanos = Piece.nanosOf(pieces, piece -> Causes.of(piece.doing()) != Cause.OTHER_WAIT);
        List<Caller> work =
                workedNanos * 2 > Piece.nanosOf(pieces, piece -> true) ? heaviestStackOf(pieces) : List.of();
        return !work.isEmpty() || pieces.isEmpty()
                ? work
                : chains.heaviestStackOf(IntArrayList.toList(analysis.activities()
                        .rowsIn(
                                waiterOf(pieces),
                                path.get(0).fromNanos() - 1,
                                path.get(path.size() - 1).toNanos() - 1)
                        .intStream()
                        .filter(analysis.recording()::isOffCpu)));
    }

    /** A frame's own threads are one or two. */
    private int waiterOf(List<Piece> waits) {
        Piece longest = Collections.max(waits, Comparator.comparingLong(Piece::lengthNanos));
        return longest.isAwaited() ? thread : longest.thread();
    }

    /** Generated code has no callers. The whole stacks that lie among its samples are those of the same call. */
    private synchronized List<Caller> heaviestStackOf(List<Piece> pieces) {
        IntList rows = selected.rowsOf(pieces, doing -> true);
        long cutOffCount =
                rows.intStream().filter(analysis.contexts()::isCutOff).count();
        if (cutOffCount * 2 > rows.size() && pieces.stream().noneMatch(Piece::isAwaited)) {
            int[] cutOff =
                    rows.intStream().filter(analysis.contexts()::isCutOff).toArray();
            SampleTable samples = analysis.recording().samples();
            rows = analysis.activities()
                    .rowsIn(
                            analysis.recording().threadOf(cutOff[0]),
                            samples.timeNanos(cutOff[0]) - 1,
                            samples.timeNanos(cutOff[cutOff.length - 1]));
        }
        return chains.heaviestStackOf(rows);
    }

    List<Step> stepsOf(List<Piece> path) {
        Threads threads = analysis.recording().threads();
        // Most reports show few frames' steps, and finding callers is most of a frame's cost.
        return Lists.transform(PathSteps.of(path), pieces -> {
            Piece first = pieces.get(0);
            Cause cause = Causes.of(first.doing());
            return new Step(
                    threads.get(first.thread()),
                    cause,
                    first.fromNanos(),
                    pieces.get(pieces.size() - 1).toNanos(),
                    Piece.nanosOf(pieces, piece -> true),
                    Lists.transform(first.waiters(), threads::get),
                    pieces.stream().anyMatch(Piece::isInferred),
                    first.doing().isDoubt(),
                    cause.mayBeCompile()
                            ? culpritOf(pieces).map(Culprit::callers).orElse(List.of())
                            : heaviestStackOf(pieces));
        });
    }
}
