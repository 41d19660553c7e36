package dev.hotpass.formats.files;

import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.model.IntervalTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.Threads;
import dev.hotpass.model.WakeUpTable;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The part of a system trace that concerns the sampled processes, while they were sampled. Other apps' compiles are not
 * theirs, and what other processes ran is no doubt about them: an Android app compiles its shaders itself.
 */
final class AppTrace {
    private AppTrace() {}

    static Recording of(Recording trace, Recording sampled) {
        Set<Integer> pids = IntStream.range(0, sampled.threads().size())
                .mapToObj(thread -> sampled.threads().get(thread).pidOrTid())
                .collect(Collectors.toSet());
        RecordingBuilder part = new RecordingBuilder("", true);
        part.addFacts(trace.facts());
        IntSet tids = new IntOpenHashSet(pids);
        for (int id = 0; id < trace.threads().size(); id++) {
            SampledThread thread = trace.threads().get(id);
            if (pids.contains(thread.pidOrTid()) || sampled.threads().withTid(thread.tid()) != Threads.NONE) {
                tids.add(thread.tid());
                for (long nanos : trace.threads().firstAndLastNanos(id)) {
                    part.scheduling().seeThread(thread.pid(), thread.tid(), thread.name(), nanos);
                }
            }
        }
        long fromNanos = sampled.facts().startNanos();
        long toNanos = sampled.facts().endNanos();
        IntervalTable all = trace.intervals();
        for (int row = 0; row < all.size(); row++) {
            long startNanos = all.startNanos(row);
            long endNanos = all.endNanos(row);
            long sampledNanos = Math.min(endNanos, toNanos) - Math.max(startNanos, fromNanos);
            if (tids.contains(all.tid(row))
                    && sampledNanos * 2 >= (all.isDisplayFrame(row) ? endNanos - startNanos : 0)) {
                part.addInterval(all.kind(row), all.tid(row), startNanos, endNanos, all.label(row));
            }
        }
        WakeUpTable wakeUps = all.wakeUps();
        for (int row = 0; row < wakeUps.size(); row++) {
            int waker = wakeUps.wakerTid(row);
            if (tids.contains(wakeUps.wokenTid(row))) {
                part.wakeUp(
                        wakeUps.wokenTid(row),
                        waker > 0 && !tids.contains(waker) ? WakeUpTable.INTERRUPT : waker,
                        wakeUps.timeNanos(row));
            }
        }
        return part.build();
    }
}
