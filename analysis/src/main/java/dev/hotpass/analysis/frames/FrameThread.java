package dev.hotpass.analysis.frames;

import dev.hotpass.analysis.CompileAnalysis;
import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analyzer.compile.ThreadKind;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.model.IntervalTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Spans;
import dev.hotpass.model.Threads;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Chooses the thread whose time explains the frames. */
final class FrameThread {
    private FrameThread() {}

    /** Among the selected threads: a render thread, else the one that marked the frames, else a main one; then the busiest. */
    static int of(String name, SelectedAnalysis selected, FrameSource source, Spans inFrames) {
        CompileAnalysis analysis = selected.whole();
        Recording recording = analysis.recording();
        long[] sampleCounts = new long[recording.threads().size()];
        for (int row = 0; row < recording.samples().size(); row++) {
            long timeNanos = recording.samples().timeNanos(row);
            sampleCounts[recording.threadOf(row)] += inFrames.nanosWithin(timeNanos, timeNanos + 1);
        }
        // The ranking below would choose it too, but only after counting every switch of the recording.
        if (source.isPresentedByItsThread()
                && source.thread() != Threads.NONE
                && selected.selection().keepsThread(source.thread())
                && sampleCounts[source.thread()] > 0) {
            return source.thread();
        }
        // A system trace samples slowly or not at all, and knows of a thread's work from its switches and slices.
        long[] traceCounts = new long[sampleCounts.length];
        IntervalTable intervals = recording.intervals();
        for (int row = 0; row < intervals.size(); row++) {
            long timeNanos = intervals.endNanos(row) - 1;
            int thread = intervals.isDisplayFrame(row)
                    ? Threads.NONE
                    : recording.threads().withTid(intervals.tid(row), timeNanos);
            if (thread != Threads.NONE) {
                traceCounts[thread] += inFrames.nanosWithin(timeNanos, timeNanos + 1);
            }
        }
        int pid = source.thread() == Threads.NONE
                ? SampledThread.NO_ID
                : recording.threads().get(source.thread()).pid();
        return IntStream.range(0, sampleCounts.length)
                .filter(selected.selection()::keepsThread)
                .boxed()
                .max(Comparator.comparing((Integer thread) -> pid == SampledThread.NO_ID
                                || recording.threads().get(thread).pid() == pid)
                        .thenComparing(thread -> sampleCounts[thread] + traceCounts[thread] > 0)
                        .thenComparing(thread -> source.isPresentedByItsThread() && thread == source.thread())
                        .thenComparing(thread -> analysis.threadKind(thread) == ThreadKind.RENDER)
                        .thenComparing(thread -> thread == source.thread())
                        .thenComparing(thread -> analysis.threadKind(thread) == ThreadKind.MAIN)
                        .thenComparing(thread -> sampleCounts[thread])
                        .thenComparing(thread -> traceCounts[thread]))
                .orElseThrow(() -> new InputException(
                        name + ": no thread meets all the filters. hotpass info lists the threads."));
    }
}
