package dev.hotpass.analysis.marks;

import dev.hotpass.analysis.rules.CompilerRules;
import dev.hotpass.analyzer.compile.CallPath;
import dev.hotpass.analyzer.compile.Caller;
import dev.hotpass.analyzer.compile.Phase;
import dev.hotpass.model.IntervalTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.run.ShaderProgram;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds the slices that the rules take for compiles. */
public final class Marks {
    private final IntervalTable intervals;
    private final CompilerRules rules;
    private final Map<String, String> compilersBySlice = new HashMap<>();

    private Marks(IntervalTable intervals, CompilerRules rules) {
        this.intervals = intervals;
        this.rules = rules;
    }

    /** Each thread's in time order, none inside another. */
    public static Map<Integer, List<Mark>> byThread(Recording recording, CompilerRules rules) {
        IntervalTable intervals = recording.intervals();
        Map<Integer, IntArrayList> rowsByThread = new HashMap<>();
        // Backwards, so that of two slices with the same ends the outer one, which was closed last, comes first.
        for (int row = intervals.size() - 1; row >= 0; row--) {
            if (intervals.kind(row) == IntervalTable.Kind.SLICE) {
                rowsByThread
                        .computeIfAbsent(
                                recording.threads().withTid(intervals.tid(row), intervals.startNanos(row)),
                                thread -> new IntArrayList())
                        .add(row);
            }
        }
        Marks finder = new Marks(intervals, rules);
        Map<Integer, List<Mark>> marks = new HashMap<>();
        rowsByThread.forEach((thread, rows) -> marks.put(thread, finder.among(rows.toIntArray())));
        return marks;
    }

    private List<Mark> among(int[] rows) {
        IntArrays.stableSort(
                rows,
                (a, b) -> intervals.startNanos(a) != intervals.startNanos(b)
                        ? Long.compare(intervals.startNanos(a), intervals.startNanos(b))
                        : Long.compare(intervals.endNanos(b), intervals.endNanos(a)));
        List<Mark> marks = new ArrayList<>();
        Deque<Integer> around = new ArrayDeque<>();
        Mark open = null;
        for (int row : rows) {
            long startNanos = intervals.startNanos(row);
            while (!around.isEmpty() && intervals.endNanos(around.getFirst()) <= startNanos) {
                around.pop();
            }
            String compiler = compilersBySlice.computeIfAbsent(intervals.label(row), rules::compilerOfSlice);
            if (open != null && startNanos < open.toNanos() && !around.isEmpty()) {
                long lengthNanos = Math.min(open.toNanos(), intervals.endNanos(row)) - startNanos;
                open.ownNanosByName().merge(intervals.label(row), lengthNanos, Long::sum);
                open.ownNanosByName().merge(intervals.label(around.getFirst()), -lengthNanos, Long::sum);
            } else if (!compiler.isEmpty()) {
                open = new Mark(
                        startNanos,
                        intervals.endNanos(row),
                        new Phase(compiler, Phase.OTHER),
                        new TreeMap<>(Map.of(intervals.label(row), intervals.endNanos(row) - startNanos)),
                        around.stream()
                                .limit(CallPath.MAX_CALLERS)
                                .map(outer -> new Caller(intervals.label(outer), "", ""))
                                .toList(),
                        rules.namesProgram(intervals.label(row))
                                ? new ShaderProgram(intervals.label(row), intervals.label(row), List.of())
                                : null);
                marks.add(open);
            }
            around.push(row);
        }
        return marks;
    }
}
