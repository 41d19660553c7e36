package dev.hotpass.analyzer.page;

import com.google.common.collect.Maps;
import dev.hotpass.analysis.context.Contexts;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.Source;
import dev.hotpass.analyzer.model.Unit;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.view.Caveats;
import dev.hotpass.analyzer.write.view.FramesView;
import dev.hotpass.analyzer.write.view.Headline;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.model.text.Privacy;
import dev.hotpass.model.text.ShellWords;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** What the page says of one series, beside its samples. */
final class SeriesDescription {

    private SeriesDescription() {}

    static Fields of(Series series, PageTables tables, boolean isFiltered, double framesPerSecond, Privacy privacy) {
        Compiles compiles = series.compiles();
        Passes passes = compiles.passes();
        TimelineDescription timeline = new TimelineDescription(series, compiles, framesPerSecond);
        Fields alongTime = timeline.describe();
        List<String> warnings = new ArrayList<>(series.facts().warnings());
        warnings.addAll(compiles.hasSlicesAlone() ? Caveats.of(compiles) : Caveats.of(passes));
        series.frames().ifPresent(frames -> warnings.addAll(frames.notes()));
        boolean isAllWaiting = !series.waitingRows.isEmpty() && series.waitingRows.cardinality() == series.rows.size();
        return new Fields()
                .with("label", series.label)
                .with("eventFlag", "--event " + ShellWords.quoted(passes.event().name()))
                .with("hasSlicesAlone", compiles.hasSlicesAlone())
                .with("isTime", compiles.hasSlicesAlone() || passes.event().unit() == Unit.NANOSECONDS)
                .with("countsSamples", passes.event().countsSamples())
                .with("unitName", Numbers.unitName(passes.event()))
                .with("hasWaits", !series.waitingRows.isEmpty())
                .with("isAllWaiting", isAllWaiting)
                .with("isTimed", isTimed(series))
                .with("rowCount", series.rows.size())
                .with("runCount", passes.captureCount())
                .with(
                        "periodNanos",
                        compiles.captures().isEmpty()
                                ? 0
                                : compiles.captures().get(0).periodNanos())
                .with("compileSamples", passes.compile().samples())
                .with(
                        "verdict",
                        firstSentenceAndRest(verdictOf(series, compiles, isAllWaiting, isFiltered, framesPerSecond)))
                .with("facts", factsOf(series, passes, privacy))
                .with("warnings", warnings.stream().distinct().toList())
                .with("threads", threadsOf(series, compiles, timeline.linkedThreads, tables.threads.size()))
                .withAll(alongTime);
    }

    private static List<String> firstSentenceAndRest(String text) {
        return List.of(text.split("(?<=\\.) ", 2));
    }

    private static boolean isTimed(Series series) {
        return series.rows.isTimeline()
                && (series.rows.size() > 0 || series.compiles().hasSlicesAlone());
    }

    private static String verdictOf(
            Series series, Compiles compiles, boolean isAllWaiting, boolean isFiltered, double framesPerSecond) {
        Passes passes = compiles.passes();
        String onCompiles = isTimed(series) ? Headline.of(compiles, framesPerSecond) : Headline.ofUntimed(passes);
        if (isAllWaiting) {
            onCompiles = "Threads were waiting, off the CPU, for "
                    + Numbers.roughMillis(passes.total().weight()) + " ms in all, and for "
                    + Numbers.roughMillis(passes.compile().weight())
                    + " ms of that in a shader compiler. Their waits overlap, so the sum can be longer than the capture.";
        } else if (isFiltered
                && compiles.rows().isEmpty()
                && compiles.suspected().isEmpty()
                && compiles.waits().isEmpty()
                && passes.compile().samples() == 0) {
            onCompiles = "The filters keep no shader compilation, in " + Numbers.amount(passes.total(), passes.event())
                    + ". The rest of the capture may have some.";
        }
        // The worst frame says what the longest stall would, so the totals are all that is left to add.
        return series.frames().isEmpty()
                ? onCompiles
                : FramesView.headline(series.frames().get()) + " "
                        + firstSentenceAndRest(onCompiles).get(0);
    }

    private static List<List<String>> factsOf(Series series, Passes passes, Privacy privacy) {
        CaptureFacts facts = series.facts();
        List<List<String>> pairs = new ArrayList<>();
        pairs.add(List.of("format", facts.format()));
        if (passes.captureCount() > 1) {
            pairs.add(List.of("captures", Numbers.grouped(passes.captureCount())));
        }
        if (isTimed(series)) {
            pairs.add(List.of("duration", Numbers.millis(series.durationNanos()) + " ms"));
        }
        pairs.add(List.of("samples", Numbers.grouped(passes.total().samples())));
        if (facts.source().has(Source.Trait.TIMES)) {
            pairs.add(List.of("lost", Numbers.grouped(facts.lostSamples())));
        }
        Maps.filterKeys(facts.properties(), privacy::showsProperty)
                .forEach((name, value) -> pairs.add(List.of(name, value)));
        return pairs;
    }

    /** First the frames' thread and those that waited for a compile, then those that compile, then the busiest. */
    private static List<Integer> threadsOf(Series series, Compiles compiles, BitSet linked, int threadCount) {
        BitSet stalled = new BitSet();
        series.frames().ifPresent(frames -> stalled.set(series.threadId(frames.thread())));
        compiles.waits().forEach(wait -> stalled.set(series.threadId(wait.thread())));
        BitSet listed = (BitSet) stalled.clone();
        listed.or(linked);
        compiles.waits().forEach(wait -> listed.set(series.threadId(wait.worker())));
        compiles.rows().forEach(compile -> listed.set(series.threadId(compile.thread())));
        long[] samples = new long[threadCount];
        long[] compileSamples = new long[threadCount];
        SampleTable rows = series.rows;
        for (int row = 0; row < rows.size(); row++) {
            samples[rows.thread(row)] += rows.count(row);
            compileSamples[rows.thread(row)] += series.contextsByRow.getInt(row) == Contexts.NONE ? 0 : rows.count(row);
        }
        return IntStream.range(0, threadCount)
                .filter(thread -> samples[thread] > 0 || listed.get(thread))
                .boxed()
                .sorted(Comparator.comparing((Integer thread) -> !stalled.get(thread))
                        .thenComparingLong(thread -> -compileSamples[thread])
                        .thenComparingLong(thread -> -samples[thread]))
                .toList();
    }
}
