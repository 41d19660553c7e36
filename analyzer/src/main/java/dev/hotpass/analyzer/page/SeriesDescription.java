package dev.hotpass.analyzer.page;

import com.google.common.collect.Maps;
import dev.hotpass.analysis.context.Contexts;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.Source;
import dev.hotpass.analyzer.model.Unit;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.view.Caveats;
import dev.hotpass.analyzer.write.view.Note;
import dev.hotpass.analyzer.write.view.Verdict;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.model.text.Privacy;
import dev.hotpass.model.text.ShellWords;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the page says of one series, beside its samples. */
final class SeriesDescription {

    private final Series series;
    private final Compiles compiles;
    private final Passes passes;
    private final Holdings held;
    private final PageRows rows;
    private final boolean isFiltered;
    private final boolean isAllWaiting;
    private final TimelineDescription timeline;

    SeriesDescription(Series series, Compiles compiles, Holdings held, boolean isFiltered, double framesPerSecond) {
        this.series = series;
        this.compiles = compiles;
        this.held = held;
        this.isFiltered = isFiltered;
        passes = compiles.passes();
        rows = held.rows.rows();
        isAllWaiting = !rows.waiting.isEmpty() && rows.waiting.cardinality() == rows.samples.size();
        timeline = new TimelineDescription(series, compiles, held, framesPerSecond);
    }

    Fields describe(PageTables tables, Privacy privacy) {
        List<Optional<FrameReport>> processes = series.frames().isEmpty()
                ? List.of(Optional.empty())
                : series.framesByProcess().stream().map(Optional::of).toList();
        return new Fields()
                .with("label", series.label)
                .with("eventFlag", "--event " + ShellWords.quoted(passes.event().name()))
                .with("hasSlicesAlone", compiles.hasSlicesAlone())
                .with("isTime", compiles.hasSlicesAlone() || passes.event().unit() == Unit.NANOSECONDS)
                .with("countsSamples", passes.event().countsSamples())
                .with("unitName", Numbers.unitName(passes.event()))
                .with("hasWaits", !rows.waiting.isEmpty())
                .with("isAllWaiting", isAllWaiting)
                .with("isTimed", isTimed())
                .with("rowCount", rows.samples.size())
                .with("runCount", passes.captureCount())
                .with(
                        "periodNanos",
                        compiles.captures().isEmpty()
                                ? 0
                                : compiles.captures().get(0).periodNanos())
                .with("compileSamples", passes.compile().samples())
                .with("facts", facts(privacy))
                .with("omissions", held.omissions())
                .with("processes", processes.stream().map(this::processOf).toList())
                .withAll(timeline.describe())
                .withDeferred("threads", () -> threads(tables));
    }

    /** All that depends on whose frames are shown. A series without frames has one such entry too. */
    private Fields processOf(Optional<FrameReport> frames) {
        Verdict ofCompiles = Verdict.of(compiles);
        Verdict verdict = frames.map(Verdict::of).orElse(ofCompiles);
        List<Note> notes = new ArrayList<>();
        series.facts().warnings().forEach(warning -> notes.add(Note.onMethod(warning)));
        notes.addAll(verdict.notes());
        notes.addAll(Caveats.of(compiles));
        // The page has the passes too, but its verdict is about them only for a compiler.
        Map<Boolean, List<Note>> byWeight = notes.stream()
                .collect(Collectors.partitioningBy(
                        note -> verdict.notes().contains(note) && note.matters(verdict.ranks())));
        List<Note> doubts = Note.withoutRepeats(byWeight.getOrDefault(true, List.of()));
        return new Fields()
                .with(
                        "verdict",
                        sentencesOf(
                                verdict, frames.isPresent() && !compiles.rows().isEmpty() ? ofCompiles.answer() : ""))
                .with("cure", verdict.cure())
                .with("doubt", doubts.isEmpty() ? "" : doubts.get(0).text())
                .with(
                        "warnings",
                        Note.withoutRepeats(
                                        Stream.concat(doubts.stream(), byWeight.getOrDefault(false, List.of()).stream())
                                                .toList())
                                .stream()
                                .skip(Math.min(1, doubts.size()))
                                .map(Note::text)
                                .toList())
                .with(
                        "frames",
                        frames.map(report -> FramesDescription.of(series, report, held, timeline))
                                .orElse(null));
    }

    private boolean isTimed() {
        return rows.samples.isTimeline() && (rows.samples.size() > 0 || compiles.hasSlicesAlone());
    }

    /** The answer, and the rest. */
    private List<String> sentencesOf(Verdict verdict, String totals) {
        if (series.frames().isEmpty() && isAllWaiting) {
            return List.of(
                    "Threads were waiting, off the CPU, for "
                            + Numbers.roughMillis(passes.total().weight()) + " ms in all, and for "
                            + Numbers.roughMillis(passes.compile().weight()) + " ms of that in a shader compiler.",
                    "Their waits overlap, so the sum can be longer than the capture.");
        } else if (series.frames().isEmpty()
                && isFiltered
                && compiles.rows().isEmpty()
                && compiles.suspected().isEmpty()
                && compiles.waits().isEmpty()
                && passes.compile().samples() == 0) {
            return List.of(
                    "The filters keep no shader compilation, in " + Numbers.amount(passes.total(), passes.event())
                            + ".",
                    "The rest of the capture may have some.");
        }
        return List.of(verdict.answer(), (verdict.rest() + " " + totals).strip());
    }

    private List<List<String>> facts(Privacy privacy) {
        CaptureFacts facts = series.facts();
        List<List<String>> pairs = new ArrayList<>();

        pairs.add(List.of("format", facts.format()));
        if (passes.captureCount() > 1) {
            pairs.add(List.of("captures", Numbers.grouped(passes.captureCount())));
        }
        if (isTimed()) {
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
    private List<Integer> threads(PageTables tables) {
        BitSet stalled = new BitSet();
        series.frames().ifPresent(frames -> stalled.set(series.threadId(frames.thread())));
        compiles.waits().forEach(wait -> stalled.set(series.threadId(wait.thread())));
        BitSet listed = (BitSet) stalled.clone();
        listed.or(timeline.linkedThreads);
        held.waits.forEach(wait -> listed.set(series.threadId(wait.worker())));
        held.compiles.forEach(compile -> listed.set(series.threadId(compile.thread())));
        int threadCount = tables.threads.size();
        long[] samples = new long[threadCount];
        long[] compileSamples = new long[threadCount];
        rows.addTo((stack, thread, context, isOffCpu, timeNanos, weight, count) -> {
            samples[thread] += count;
            compileSamples[thread] += context == Contexts.NONE ? 0 : count;
        });
        return IntStream.range(0, threadCount)
                .filter(thread -> samples[thread] > 0 || listed.get(thread))
                .boxed()
                .sorted(Comparator.comparing((Integer thread) -> !stalled.get(thread))
                        .thenComparingLong(thread -> -compileSamples[thread])
                        .thenComparingLong(thread -> -samples[thread]))
                .toList();
    }
}
