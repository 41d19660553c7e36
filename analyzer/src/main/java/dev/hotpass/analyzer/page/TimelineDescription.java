package dev.hotpass.analyzer.page;

import com.google.common.collect.Lists;
import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.compile.ThreadKind;
import dev.hotpass.analyzer.compile.Wait;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.view.Wording;
import dev.hotpass.model.Spans;
import dev.hotpass.model.text.Numbers;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What the page draws along the time axis beside samples: compiles, waits, thread states and frames. Times count from each capture's start. */
final class TimelineDescription {
    /** The threads that a frame's path leads to. It is complete once the frames have been written. */
    final BitSet linkedThreads = new BitSet();

    private final Series series;
    private final Compiles compiles;
    private final Holdings held;
    private final double framesPerSecond;
    private long endNanos;

    TimelineDescription(Series series, Compiles compiles, Holdings held, double framesPerSecond) {
        this.held = held;
        this.series = series;
        this.compiles = compiles;
        this.framesPerSecond = framesPerSecond;
        endNanos = series.durationNanos();
    }

    /** Its lists are lazy, since they may be long. Write it after the frames, which can outlast the samples. */
    Fields describe() {
        long startNanos = series.facts().startNanos();
        Compile blamed = BlamedCompile.of(compiles).orElse(null);
        record Marked(Compile compile, boolean isSuspected) {}
        List<Marked> marks = Stream.concat(
                        held.compiles.stream().map(row -> new Marked(row, false)),
                        held.suspected.stream().map(row -> new Marked(row, true)))
                .sorted(Comparator.comparingLong(
                                (Marked mark) -> sinceStart(mark.compile.capture(), mark.compile.startNanos()))
                        .thenComparingInt(mark -> series.threadId(mark.compile.thread())))
                .toList();
        return new Fields()
                .with(
                        "compiles",
                        Lists.transform(
                                marks,
                                mark -> compileOf(mark.compile)
                                        .with("isSuspected", mark.isSuspected)
                                        .with("isBlamed", mark.compile.equals(blamed))))
                .with("blamedName", blamed == null ? null : BlamedCompile.nameOf(blamed, compiles))
                .with("waits", Lists.transform(held.waits, this::waitOf))
                .with(
                        "marks",
                        Lists.transform(
                                series.facts().run().marks(),
                                mark -> new Fields()
                                        .with("name", mark.name())
                                        .with("at", Math.max(0, mark.timeNanos() - startNanos))))
                .with(
                        "pooling",
                        held.rows.stepNanos() == 0
                                ? null
                                : new Fields()
                                        .with("stepNanos", held.rows.stepNanos())
                                        .with("exact", stepsOf(held.rows.exact(), 0)))
                .with(
                        "states",
                        held.states.stream()
                                .map(thread -> new Fields()
                                        .with("thread", thread.thread())
                                        .with("blocked", stepsOf(thread.blocked(), startNanos))
                                        .with("starved", stepsOf(thread.starved(), startNanos)))
                                .toList())
                .with("shaders", ShadersDescription.of(series))
                .with(
                        "suggestedRule",
                        series.frames()
                                .map(FrameReport::suggestedRule)
                                .filter(lines -> !lines.isEmpty())
                                .orElse(compiles.suggestedRule()))
                .withDeferred("durationNanos", () -> endNanos);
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
                .with("programs", Wording.inPrograms(compile.work().programCosts()))
                .with("caller", Wording.chain(compile.callers()));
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
    private static List<Long> stepsOf(Spans spans, long startNanos) {
        List<Long> steps = new LongArrayList();
        long lastNanos = startNanos;
        for (int i = 0; i < spans.size(); lastNanos = spans.endNanos(i++)) {
            steps.add(spans.startNanos(i) - lastNanos);
            steps.add(spans.lengthNanos(i));
        }
        return steps;
    }

    void reach(long timeNanos) {
        endNanos = Math.max(endNanos, timeNanos);
    }

    Fields spanOf(long fromNanos, long toNanos) {
        reach(toNanos);
        return new Fields().with("from", Math.max(0, fromNanos)).with("to", Math.max(0, toNanos));
    }

    private long sinceStart(int capture, long timeNanos) {
        return timeNanos - compiles.captures().get(capture).facts().startNanos();
    }
}
