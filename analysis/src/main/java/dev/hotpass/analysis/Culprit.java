package dev.hotpass.analysis;

import dev.hotpass.analysis.activity.Activities;
import dev.hotpass.analysis.activity.Activity;
import dev.hotpass.analysis.activity.Doing;
import dev.hotpass.analysis.marks.Mark;
import dev.hotpass.analysis.path.Piece;
import dev.hotpass.analysis.shaders.Diagnosis;
import dev.hotpass.analyzer.compile.Advice;
import dev.hotpass.analyzer.compile.CallPath;
import dev.hotpass.analyzer.compile.Caller;
import dev.hotpass.analyzer.compile.Trigger;
import dev.hotpass.analyzer.compile.Work;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.model.Threads;
import dev.hotpass.model.sums.Tally;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The compiling, certain or suspected, that held a path up longest on one thread, and who asked for it.
 *
 * @param paths the chains of callers, heaviest first
 */
public record Culprit(int thread, Work work, List<CallPath> paths, Trigger trigger) {
    /** Empty if no piece is a compile or a suspected one, or if a filter on stacks keeps none. */
    public static Optional<Culprit> of(int waiter, List<Piece> pieces, SelectedAnalysis selected, CallerChains chains) {
        Predicate<Doing> compiles = Doing::looksLikeCompile;
        Tally<Integer> byThread = new Tally<>();
        pieces.stream()
                .filter(piece -> compiles.test(piece.doing()))
                .forEach(piece -> byThread.add(piece.thread(), new Amount(1, piece.lengthNanos())));
        int thread = byThread.heaviestOr(Threads.NONE);
        List<Piece> own = pieces.stream()
                .filter(piece -> piece.thread() == thread && compiles.test(piece.doing()))
                .toList();
        if (own.isEmpty()) {
            return Optional.empty();
        }
        Activities activities = selected.whole().activities();
        IntList rows = IntArrayList.toList(
                selected.rowsOf(own, compiles).intStream().filter(row -> compiles.test(activities.of(row))));
        List<Mark> marks = selected.keepsSlices()
                ? activities.marksIn(
                        thread, own.get(0).fromNanos(), own.get(own.size() - 1).toNanos())
                : List.of();
        return rows.isEmpty() && marks.isEmpty()
                ? Optional.empty()
                : Optional.of(of(waiter, pieces, thread, rows, marks, selected.whole(), chains));
    }

    /** One thread's own compile. There must be some samples or some marks. */
    public static Culprit of(
            Activity compile, IntList rows, List<Mark> marks, CompileAnalysis analysis, CallerChains chains) {
        Piece whole = new Piece(compile.thread(), compile.fromNanos(), compile.toNanos(), compile.doing());
        return of(compile.thread(), List.of(whole), compile.thread(), rows, marks, analysis, chains);
    }

    /** Samples say more than marks do of the work and its callers. */
    private static Culprit of(
            int waiter,
            List<Piece> path,
            int thread,
            IntList rows,
            List<Mark> marks,
            CompileAnalysis analysis,
            CallerChains chains) {
        List<CallPath> paths = chains.pathsOf(rows);
        Work work = marks.isEmpty() || rows.intStream().anyMatch(analysis.contexts()::compiles)
                ? WorkSummary.of(analysis, rows)
                : WorkSummary.of(marks);
        Piece longest = path.stream()
                .filter(piece -> piece.thread() == thread)
                .max(Comparator.comparing((Piece piece) -> piece.doing().looksLikeCompile())
                        .thenComparingLong(Piece::lengthNanos))
                .orElseThrow();
        Diagnosis.Finding finding = analysis.diagnosis()
                .ofCompile(waiter, path, longest, rows, chains.triggerOf(rows), !paths.isEmpty() || !marks.isEmpty());
        return new Culprit(
                thread,
                work.with(finding.programs(), work.isShader() ? finding.advice() : Advice.NONE),
                paths.isEmpty() && !marks.isEmpty()
                        ? List.of(new CallPath(marks.get(0).callers(), Amount.ZERO))
                        : paths,
                finding.trigger());
    }

    /** The heaviest chain, innermost first. */
    public List<Caller> callers() {
        return paths.isEmpty() ? List.of() : paths.get(0).callers();
    }
}
