package dev.hotpass.model.unwinding;

import dev.hotpass.analyzer.model.Library;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Gives back the callers that one large frame cut off. A recorder copies at most 64 KB of a stack, so every stack through a larger
 * frame ends there, and that function never shows a caller. The whole stacks beside them in time have the callers.
 */
public final class LostCallers {
    /** The frame that stands between the callers that were inferred and the stack as it was recorded. */
    public static final String MARK = "[callers inferred]";

    /** Fewer stacks can end in one function by chance. */
    private static final int MIN_SAMPLES = 10;

    private final Recording recording;
    private final StackTable stacks;
    private final int[] functionsByFrame;

    /** Stacks by function, so that two calls from one function are one. */
    private final StackTable calls = new StackTable();

    private final Int2IntOpenHashMap callsByStack = new Int2IntOpenHashMap();

    /** For each of the calls, a stack that makes it. */
    private final IntArrayList stacksByCall = IntArrayList.of(StackTable.EMPTY);

    private LostCallers(Recording recording) {
        this.recording = recording;
        stacks = recording.stacks();
        functionsByFrame = recording.tables().functionsByFrame();
    }

    /** The recording itself if it has no such stacks, or no times. Rows keep their numbers. */
    public static Recording restoredIn(Recording recording) {
        return recording.samples().isTimeline() && recording.samples().size() > MIN_SAMPLES
                ? new LostCallers(recording).restore()
                : recording;
    }

    /** The stacks whose callers were inferred. */
    public static BitSet stacksIn(Recording recording) {
        BitSet marks = new BitSet();
        // It is added last.
        int last = recording.tables().functions().size() - 1;
        if (last >= 0 && recording.tables().functions().get(last).name().equals(MARK)) {
            marks.set(last);
        }
        return marks.isEmpty() ? marks : recording.stacksHolding(marks);
    }

    private Recording restore() {
        int[] rootsByStack = neverCalledRoots();
        SampleTable rows = recording.samples();
        int[] counts = new int[recording.tables().functions().size() + 1];
        BitSet lacking = new BitSet();
        for (int row = 0; row < rows.size(); row++) {
            counts[rootsByStack[rows.stack(row)]]++;
        }
        for (int row = 0; row < rows.size(); row++) {
            int root = rootsByStack[rows.stack(row)];
            if (root > 0 && counts[root] >= MIN_SAMPLES) {
                lacking.set(row);
            }
        }
        BitSet cutOff = lacking.isEmpty() ? lacking : CutOffStacks.rowsOf(recording);
        lacking.and(cutOff);
        if (lacking.isEmpty()) {
            return recording;
        }
        int[] callsByRow = sharedByNeighbours(lacking, cutOff);
        keepUsualCallers(callsByRow, lacking, rootsByStack);
        return lacking.stream().allMatch(row -> callsByRow[row] == StackTable.EMPTY) ? recording : grafted(callsByRow);
    }

    /** For each stack, its outermost function's id plus one, if that is a native one which calls others and is never called; else zero. */
    private int[] neverCalledRoots() {
        Tables tables = recording.tables();
        BitSet files = new BitSet();
        for (int id = 0; id < tables.libraries().size(); id++) {
            files.set(id, tables.libraries().get(id).kind() == Library.Kind.NATIVE_FILE);
        }
        int[] roots = new int[stacks.size()];
        BitSet ruledOut = new BitSet();
        BitSet callers = new BitSet();
        for (int stack = 1; stack < roots.length; stack++) {
            int function = functionsByFrame[stacks.frame(stack)];
            int above = roots[stacks.parent(stack)];
            if (above == 0) {
                // perf ends a stack that it could not unwind with an address in no file.
                Function root = tables.functions().get(function);
                roots[stack] = root.isNamed() || files.get(root.library()) ? function + 1 : 0;
                if (!files.get(root.library()) || ThreadEntries.isEntry(root.name())) {
                    ruledOut.set(function + 1);
                }
            } else {
                roots[stack] = above;
                callers.set(above);
                if (above != function + 1) {
                    ruledOut.set(function + 1);
                }
            }
        }
        callers.andNot(ruledOut);
        Arrays.setAll(roots, stack -> callers.get(roots[stack]) ? roots[stack] : 0);
        return roots;
    }

    /** What the whole stacks before and after each row have in common. */
    private int[] sharedByNeighbours(BitSet lacking, BitSet cutOff) {
        int[] order = rowsOfThreadsWith(lacking);
        int[] callsByRow = new int[recording.samples().size()];
        for (int first = 0, end = 1; first < order.length; first = end++) {
            int thread = recording.threadOf(order[first]);
            if (cutOff.get(order[first])) {
                while (end < order.length && cutOff.get(order[end]) && recording.threadOf(order[end]) == thread) {
                    end++;
                }
                boolean isBetween = first > 0
                        && end < order.length
                        && recording.threadOf(order[first - 1]) == thread
                        && recording.threadOf(order[end]) == thread;
                int shared = isBetween ? calls.shared(callOf(order[first - 1]), callOf(order[end])) : StackTable.EMPTY;
                for (int at = first; at < end; at++) {
                    callsByRow[order[at]] = lacking.get(order[at]) ? shared : StackTable.EMPTY;
                }
            }
        }
        return callsByRow;
    }

    /** By thread, and within a thread by time. */
    private int[] rowsOfThreadsWith(BitSet some) {
        BitSet threads = new BitSet();
        some.stream().forEach(row -> threads.set(recording.threadOf(row)));
        SampleTable rows = recording.samples();
        int[] order = IntStream.range(0, rows.size())
                .filter(row -> threads.get(recording.threadOf(row)))
                .toArray();
        IntArrays.stableSort(
                order,
                (a, b) -> recording.threadOf(a) == recording.threadOf(b)
                        ? Long.compare(rows.timeNanos(a), rows.timeNanos(b))
                        : Integer.compare(recording.threadOf(a), recording.threadOf(b)));
        return order;
    }

    private int callOf(int row) {
        IntArrayList unseen = new IntArrayList();
        int stack = recording.samples().stack(row);
        for (; stack != StackTable.EMPTY && !callsByStack.containsKey(stack); stack = stacks.parent(stack)) {
            unseen.add(stack);
        }
        int call = callsByStack.get(stack);
        while (!unseen.isEmpty()) {
            stack = unseen.popInt();
            call = calls.child(call, functionsByFrame[stacks.frame(stack)]);
            callsByStack.put(stack, call);
            if (call == stacksByCall.size()) {
                stacksByCall.add(stack);
            }
        }
        return call;
    }

    /** Two neighbours can share a deep call by chance. So a caller stays only if most of that function's stacks have it. */
    private void keepUsualCallers(int[] callsByRow, BitSet lacking, int[] rootsByStack) {
        Map<Integer, IntArrayList> rowsByRoot = new HashMap<>();
        lacking.stream()
                .forEach(row -> rowsByRoot
                        .computeIfAbsent(rootsByStack[recording.samples().stack(row)], unused -> new IntArrayList())
                        .add(row));
        for (IntArrayList rows : rowsByRoot.values()) {
            Int2IntOpenHashMap ends = new Int2IntOpenHashMap();
            rows.forEach((int row) -> ends.addTo(callsByRow[row], 1));
            Int2IntOpenHashMap counts = new Int2IntOpenHashMap();
            ends.forEach((end, count) -> {
                for (int call = end; call != StackTable.EMPTY; call = calls.parent(call)) {
                    counts.addTo(call, count);
                }
            });
            int placedCount = rows.size() - ends.get(StackTable.EMPTY);
            rows.forEach((int row) -> {
                while (callsByRow[row] != StackTable.EMPTY && counts.get(callsByRow[row]) * 3L < placedCount * 2L) {
                    callsByRow[row] = calls.parent(callsByRow[row]);
                }
            });
        }
    }

    private Recording grafted(int[] callsByRow) {
        Tables tables = recording.tables().copy();
        int mark = tables.frames()
                .append(Frame.of(tables.functions()
                        .append(new Function(MARK, tables.libraries().intern(Library.NONE), Function.Origin.NONE))));
        StackTable restored = stacks.copy();
        SampleTable rows = recording.samples().withStacks(row -> {
            int stack = recording.samples().stack(row);
            if (callsByRow[row] != StackTable.EMPTY) {
                int[] frames = stacks.framesLeafFirst(stack);
                stack = restored.child(stacksByCall.getInt(callsByRow[row]), mark);
                for (int i = frames.length - 1; i >= 0; i--) {
                    boolean isLostRoot = i == frames.length - 1
                            && tables.libraryOf(tables.functionOf(frames[i])).kind() != Library.Kind.NATIVE_FILE;
                    stack = isLostRoot ? stack : restored.child(stack, frames[i]);
                }
            }
            return stack;
        });
        return new Recording(
                tables,
                restored,
                rows,
                recording.threads(),
                recording.intervals(),
                recording.facts(),
                recording.defaultEvent());
    }
}
