package dev.hotpass.analysis.samples;

import dev.hotpass.analysis.rules.CompilerRules;
import dev.hotpass.analysis.rules.Role;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.IntervalTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.Spans;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.run.Present;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** The instants at which threads are known to have presented a frame. Samples catch only some. Immutable. */
public final class Presents {
    /** 20 Hz. No game paces itself more slowly, so a longer wait or a longer stay in a driver is no part of an ordinary frame. */
    public static final long SLOWEST_BEAT_NANOS = 50_000_000;

    private final Map<Integer, Spans> byThread;

    private Presents(Map<Integer, Spans> byThread) {
        this.byThread = byThread;
    }

    /** From the probe's log, and from the samples and the slices of the calls that the rules name. */
    public static Presents of(Recording recording, CompilerRules rules, IntFunction<Role> rolesByFrame) {
        Map<Integer, Spans.Builder> found = new HashMap<>();
        BitSet presenting = new BitSet();
        StackTable stacks = recording.stacks();
        for (int stack = 1; stack < stacks.size(); stack++) {
            if (presenting.get(stacks.parent(stack))
                    || rolesByFrame.apply(stacks.frame(stack)).presents()) {
                presenting.set(stack);
            }
        }
        SampleTable samples = recording.samples();
        for (int row = 0; !presenting.isEmpty() && row < samples.size(); row++) {
            if (presenting.get(samples.stack(row))) {
                add(found, recording.threadOf(row), samples.timeNanos(row));
            }
        }
        IntervalTable intervals = recording.intervals();
        Map<String, Boolean> presentsByName = new HashMap<>();
        for (int row = 0; row < intervals.size(); row++) {
            if (intervals.kind(row) == IntervalTable.Kind.SLICE
                    && presentsByName.computeIfAbsent(intervals.label(row), rules::isPresentCall)) {
                add(
                        found,
                        recording.threads().withTid(intervals.tid(row), intervals.startNanos(row)),
                        intervals.endNanos(row));
            }
        }
        for (Present present : recording.facts().probe().presents()) {
            add(
                    found,
                    recording
                            .threads()
                            .withTid(present.span().tid(), present.span().startNanos()),
                    present.span().endNanos());
        }
        Map<Integer, Spans> byThread = new HashMap<>();
        found.forEach((thread, instants) -> byThread.put(thread, instants.build()));
        return new Presents(byThread);
    }

    /** These, and the ends of one thread's frames. */
    public Presents with(int thread, List<DisplayFrame> frames) {
        Map<Integer, Spans.Builder> found =
                new HashMap<>(Map.of(thread, new Spans.Builder().addAll(byThread.getOrDefault(thread, Spans.NONE))));
        frames.forEach(frame -> add(found, thread, frame.endNanos()));
        Map<Integer, Spans> all = new HashMap<>(byThread);
        found.forEach((presenter, instants) -> all.put(presenter, instants.build()));
        return new Presents(all);
    }

    /** Each span is one nanosecond long. */
    public Spans of(int thread) {
        return byThread.getOrDefault(thread, Spans.NONE);
    }

    public boolean hasAny(int thread) {
        return byThread.containsKey(thread);
    }

    /** Whether the thread presented after one time and before another. */
    public boolean liesBetween(int thread, long afterNanos, long beforeNanos) {
        return byThread.getOrDefault(thread, Spans.NONE).nanosWithin(afterNanos + 1, beforeNanos) > 0;
    }

    private static void add(Map<Integer, Spans.Builder> found, int thread, long timeNanos) {
        found.computeIfAbsent(thread, unused -> new Spans.Builder()).add(timeNanos, timeNanos + 1);
    }
}
