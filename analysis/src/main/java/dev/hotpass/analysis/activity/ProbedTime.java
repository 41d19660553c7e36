package dev.hotpass.analysis.activity;

import com.google.common.base.Suppliers;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Spans;
import dev.hotpass.model.run.ProbeLog;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** What a whole log of the probe says of time that no sample shows. */
public final class ProbedTime {
    private final Recording recording;
    private final Supplier<Set<Integer>> probedPids;
    private final Supplier<Spans> calls;

    ProbedTime(Recording recording) {
        this.recording = recording;
        ProbeLog log = recording.facts().probe();
        probedPids = Suppliers.memoize(() -> log.isWhole()
                ? log.presents().stream().map(present -> present.span().pid()).collect(Collectors.toSet())
                : Set.of());
        calls = Suppliers.memoize(() -> {
            Spans.Builder spans = new Spans.Builder();
            log.calls()
                    .forEach(call -> spans.add(
                            call.span().startNanos(),
                            call.span().endNanosOr(recording.facts().endNanos()) + 1));
            return spans.build();
        });
    }

    /** Whether the probe watched the thread's process present, and logged no build and no slow draw in a stretch of time. */
    public boolean rulesOutBuilds(int thread, long fromNanos, long toNanos) {
        return probedPids.get().contains(recording.threads().get(thread).pid())
                && calls.get().nanosWithin(fromNanos, toNanos) == 0;
    }
}
