package dev.hotpass.analyzer.search;

import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.model.Function;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.sums.Amounts;
import dev.hotpass.model.sums.SelfAndTotal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The stacks and functions of a recording that match a query, heaviest first. */
public final class Matches {
    /** A function in a stack. */
    public record Call(String name, String library, boolean isMatch) {}

    /** @param calls from the root to the leaf */
    public record Stack(String thread, List<Call> calls, Amount amount) {}

    /** Only the places where the function matched count. */
    public record MatchedFunction(String name, String library, Amount self, Amount total) {}

    private final Recording recording;

    /** The recording's stacks by function. A label is twice the function, plus one for a match. */
    private final StackTable calls = new StackTable();

    private final int[] callIds;
    private final BitSet matchingStacks = new BitSet();

    public Matches(Recording recording, Query query) {
        this.recording = recording;
        StackTable stacks = recording.stacks();
        Query.FrameMarks marks = new Query.FrameMarks(query, recording.tables());
        int[] functionsByFrame = recording.tables().functionsByFrame();
        BitSet opened = new BitSet();
        opened.set(StackTable.EMPTY, query.under() == null);
        callIds = new int[stacks.size()];
        for (int stack = 1; stack < stacks.size(); stack++) {
            int parent = stacks.parent(stack);
            int mark = marks.of(stacks.frame(stack));
            boolean isMatch = (mark & Query.FrameMarks.MATCH) != 0 && opened.get(parent);
            if (opened.get(parent) || (mark & Query.FrameMarks.OPENS) != 0) {
                opened.set(stack);
            }
            if (isMatch || matchingStacks.get(parent)) {
                matchingStacks.set(stack);
            }
            callIds[stack] =
                    calls.child(callIds[parent], functionsByFrame[stacks.frame(stack)] * 2 + (isMatch ? 1 : 0));
        }
    }

    public Event event() {
        return recording.event();
    }

    /** All the samples that were searched. */
    public Amount total() {
        return recording.total();
    }

    /** The samples with a match. */
    public Amount amount() {
        Amounts sum = new Amounts(1);
        SampleTable rows = recording.samples();
        for (int row = 0; row < rows.size(); row++) {
            if (matchingStacks.get(rows.stack(row))) {
                sum.add(0, rows.count(row), rows.weight(row));
            }
        }
        return sum.get(0);
    }

    /** Stacks of equal weight keep the order in which they were first sampled. */
    public List<Stack> stacks(long limit) {
        InternTable<String> threadNames = new InternTable<>();
        Map<Long, Amount> amounts = new LinkedHashMap<>();
        SampleTable rows = recording.samples();
        for (int row = 0; row < rows.size(); row++) {
            if (matchingStacks.get(rows.stack(row))) {
                long name = threadNames.intern(
                        recording.tables().threads().get(rows.thread(row)).name());
                amounts.merge(
                        name << 32 | callIds[rows.stack(row)],
                        new Amount(rows.count(row), rows.weight(row)),
                        Amount::plus);
            }
        }
        List<Map.Entry<Long, Amount>> heaviest = new ArrayList<>(amounts.entrySet());
        heaviest.sort((a, b) -> Long.compare(b.getValue().weight(), a.getValue().weight()));
        Map<Integer, Call> callsByLabel = new HashMap<>();
        List<Stack> stacks = new ArrayList<>();
        for (Map.Entry<Long, Amount> entry : heaviest.subList(0, (int) Math.min(limit, heaviest.size()))) {
            List<Call> path = new ArrayList<>();
            for (int label : calls.framesLeafFirst(entry.getKey().intValue())) {
                path.add(callsByLabel.computeIfAbsent(label, this::callOf));
            }
            Collections.reverse(path);
            stacks.add(new Stack(threadNames.get((int) (entry.getKey() >>> 32)), path, entry.getValue()));
        }
        return stacks;
    }

    public List<MatchedFunction> functions(long limit) {
        int[] labels = new int[recording.tables().functions().size() * 2];
        Arrays.setAll(labels, label -> label);
        SelfAndTotal byLabel =
                SelfAndTotal.of(calls, Amounts.byStack(recording.withStacks(calls, callIds)), labels, labels.length);
        List<MatchedFunction> functions = new ArrayList<>();
        for (int label = 1; label < labels.length; label += 2) {
            if (byLabel.total().samples(label) > 0) {
                Call call = callOf(label);
                functions.add(new MatchedFunction(
                        call.name,
                        call.library,
                        byLabel.self().get(label),
                        byLabel.total().get(label)));
            }
        }
        functions.sort(Comparator.comparingLong((MatchedFunction row) -> -row.total.weight())
                .thenComparing(MatchedFunction::name)
                .thenComparing(MatchedFunction::library));
        return functions.subList(0, (int) Math.min(limit, functions.size()));
    }

    private Call callOf(int label) {
        Function function = recording.tables().functions().get(label / 2);
        return new Call(function.name(), recording.tables().libraryOf(function).path(), label % 2 == 1);
    }
}
