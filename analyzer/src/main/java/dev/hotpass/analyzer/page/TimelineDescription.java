package dev.hotpass.analyzer.page;

import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.compile.ThreadKind;
import dev.hotpass.analyzer.compile.Wait;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.view.Wording;
import dev.hotpass.model.Spans;
import dev.hotpass.model.text.Numbers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What the page draws along the time axis beside samples: compiles, waits, thread states and frames. Times count from each capture's start. */
final class TimelineDescription {
    /** The threads that a frame's path leads to. It is complete after {@link #describe}. */
    final BitSet linkedThreads = new BitSet();

    private final Series series;
    private final Compiles compiles;
    private final double framesPerSecond;
    private long endNanos;

    TimelineDescription(Series series, Compiles compiles, double framesPerSecond) {
        this.series = series;
        this.compiles = compiles;
        this.framesPerSecond = framesPerSecond;
        endNanos = series.durationNanos();
    }

    Fields describe() {
        Compile longest = compiles.longest()
                .or(() -> compiles.suspected().stream().max(Comparator.comparingLong(Compile::wallNanos)))
                .orElse(null);
        record Marked(Compile compile, boolean isSuspected) {}
        List<Fields> marks = Stream.concat(
                        compiles.rows().stream().map(row -> new Marked(row, false)),
                        compiles.suspected().stream().map(row -> new Marked(row, true)))
                .sorted(Comparator.comparingLong(
                                (Marked mark) -> sinceStart(mark.compile.capture(), mark.compile.startNanos()))
                        .thenComparingInt(mark -> series.threadId(mark.compile.thread())))
                .map(mark -> compileOf(mark.compile)
                        .with("isSuspected", mark.isSuspected)
                        .with("isLongest", mark.compile.equals(longest)))
                .toList();
        return new Fields()
                .with("compiles", marks)
                .with("waits", compiles.waits().stream().map(this::waitOf).toList())
                .with(
                        "states",
                        series.states.stream()
                                .map(thread -> new Fields()
                                        .with("thread", thread.thread())
                                        .with("blocked", stepsOf(thread.blocked()))
                                        .with("starved", stepsOf(thread.starved())))
                                .toList())
                .with(
                        "frames",
                        series.frames()
                                .map(report -> FramesDescription.of(series, report, this))
                                .orElse(null))
                .with("shaders", ShadersDescription.of(series))
                .with(
                        "suggestedRule",
                        series.frames()
                                .map(FrameReport::suggestedRule)
                                .filter(lines -> !lines.isEmpty())
                                .orElse(compiles.suggestedRule()))
                .with("durationNanos", endNanos);
    }

    private Fields compileOf(Compile compile) {
        return spanOf(
                        sinceStart(compile.capture(), compile.startNanos()),
                        sinceStart(compile.capture(), compile.endNanos()))
                .with("thread", series.threadId(compile.thread()))
                .withAmount("", compile.amount())
                .with("wallNanos", compile.wallNanos())
                .with(
                        "frames",
                        compile.threadKind() == ThreadKind.BACKGROUND
                                ? "-"
                                : Numbers.oneDecimal(compile.frames(framesPerSecond)))
                .with("compiler", compile.compiler())
                .with("programs", Wording.inPrograms(compile.work().programNames()))
                .with("caller", compile.callers().isEmpty() ? "" : Wording.chain(compile.callers()));
    }

    private Fields waitOf(Wait wait) {
        return spanOf(sinceStart(wait.capture(), wait.startNanos()), sinceStart(wait.capture(), wait.endNanos()))
                .with("thread", series.threadId(wait.thread()))
                .with("worker", series.threadId(wait.worker()))
                .with("stalledNanos", wait.stalledNanos())
                .with("suspectedNanos", wait.suspectedNanos())
                .with("isSuspected", wait.suspectedNanos() > wait.compileNanos())
                .with("isWorkerLeftOut", series.leavesOut(wait.worker()))
                .with("pass", wait.work().pass())
                .with("isInferred", wait.isInferred())
                .with("caller", Wording.chain(wait.callers()));
    }

    /** Each start and end as the distance from the one before, which packs far better than the times. */
    private List<Long> stepsOf(Spans spans) {
        List<Long> steps = new ArrayList<>();
        long lastNanos = series.facts().startNanos();
        for (int i = 0; i < spans.size(); lastNanos = spans.endNanos(i++)) {
            steps.add(spans.startNanos(i) - lastNanos);
            steps.add(spans.lengthNanos(i));
        }
        return steps;
    }

    Fields spanOf(long fromNanos, long toNanos) {
        endNanos = Math.max(endNanos, toNanos);
        return new Fields().with("from", Math.max(0, fromNanos)).with("to", Math.max(0, toNanos));
    }

    private long sinceStart(int capture, long timeNanos) {
        return timeNanos - compiles.captures().get(capture).facts().startNanos();
    }
}
