package dev.hotpass.analyzer.page;

import dev.hotpass.analysis.context.Contexts;
import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.frames.Cause;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.analyzer.report.Diff;
import dev.hotpass.analyzer.report.FrameChange;
import dev.hotpass.analyzer.report.ProgramChange;
import dev.hotpass.analyzer.text.TextPattern;
import dev.hotpass.analyzer.transform.CpuMode;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.view.DiffView;
import dev.hotpass.analyzer.write.view.FrameChangeView;
import dev.hotpass.flamegraph.Layer;
import dev.hotpass.flamegraph.Palette;
import dev.hotpass.model.Function;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.text.Privacy;
import dev.hotpass.model.text.ShellWords;
import dev.hotpass.names.SymbolName;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The page's names, sentences and colours, which capture.js reads as JSON. */
final class PageDescription {
    /** Where frames lead a comparison, what it says of samples goes to the Changes tab. */
    private static final int PARAGRAPHS_IN_VERDICT = 2;

    private PageDescription() {}

    static Fields of(
            PageTables tables,
            List<Series> allSeries,
            @Nullable Diff diff,
            Filter filter,
            List<Filter.Flag> readingFlags,
            double framesPerSecond,
            Privacy privacy) {
        // First, since a thread that only waits has no sample, and gets its id here.
        List<Fields> series = allSeries.stream()
                .map(one -> SeriesDescription.of(
                        one,
                        tables,
                        filter.looksAtThreads()
                                || filter.looksAtTimes()
                                || filter.looksAtStacks()
                                || filter.cpuMode() == CpuMode.OFF,
                        framesPerSecond,
                        privacy))
                .toList();
        List<String> processes = tables.processesByThread();
        return new Fields()
                .with("nodeCount", tables.stacks.size())
                .with("libraries", column(tables.libraries, privacy::ofPath))
                .with("palette", palette())
                .with(
                        "filters",
                        filter.flags().stream().map(PageDescription::flagOf).toList())
                .with(
                        "readingFlags",
                        readingFlags.stream().map(PageDescription::flagOf).toList())
                .with("functions", functionsOf(tables))
                .with(
                        "threads",
                        IntStream.range(0, tables.threads.size())
                                .mapToObj(id -> threadOf(tables.threads.get(id), processes.get(id)))
                                .toList())
                .with(
                        "phases",
                        column(
                                tables.phases,
                                phase -> new Fields().with("name", phase.name()).with("compiler", phase.compiler())))
                .with(
                        "passes",
                        IntStream.range(0, tables.passes.size())
                                .mapToObj(id -> new Fields()
                                        .with("name", tables.passes.get(id))
                                        .with("isRecovered", tables.recoveredPasses.get(id)))
                                .toList())
                .with("minSamplesToRank", Passes.MIN_SAMPLES_TO_RANK)
                .with(
                        "contexts",
                        new Fields()
                                .with("parents", column(tables.contexts, PageTables.Context::parent))
                                .with("phases", column(tables.contexts, PageTables.Context::phase))
                                .with("passes", column(tables.contexts, PageTables.Context::pass)))
                .with("series", series)
                .with("changes", diff == null ? null : changesOf(tables, diff));
    }

    private static Fields flagOf(Filter.Flag flag) {
        return new Fields()
                .with("name", flag.name())
                .with("text", flag.name() + (flag.value().isEmpty() ? "" : " " + ShellWords.quoted(flag.value())));
    }

    private static Fields threadOf(SampledThread thread, String process) {
        return new Fields()
                .with("name", thread.name())
                .with("tid", thread.tid())
                .with("process", process)
                .with(
                        "flag",
                        thread.tid() == SampledThread.NO_ID
                                ? "--thread " + ShellWords.quoted("^" + TextPattern.quote(thread.name()) + "$")
                                : "--tid " + thread.tid());
    }

    private static Fields palette() {
        return new Fields()
                .with(
                        "layers",
                        Stream.of(Layer.values())
                                .map(layer -> new Fields()
                                        .with("label", layer.label())
                                        .with("fill", Palette.colourOf(layer)))
                                .toList())
                .with("thread", Palette.colourOf(Layer.THREAD))
                .with("pass", Palette.HIGHLIGHT)
                .with("changes", Palette.changeColours())
                .with("changeRatios", Palette.CHANGE_RATIOS)
                .with(
                        "causes",
                        Stream.of(Cause.values())
                                .map(cause -> new Fields()
                                        .with("label", cause.label())
                                        .with("fill", "#" + HexFormat.of().toHexDigits(cause.rgb(), 6)))
                                .toList());
    }

    private static Fields functionsOf(PageTables tables) {
        List<Layer> layers = List.of(Layer.values());
        return new Fields()
                .with("names", column(tables.functions, Function::name))
                .with("shortNames", column(tables.functions, function -> SymbolName.label(function.name())))
                .with("libraries", column(tables.functions, Function::library))
                .with(
                        "recovered",
                        column(tables.functions, function -> function.origin() == Function.Origin.RECOVERED ? 1 : 0))
                .with(
                        "layers",
                        tables.layersByFunction.stream().map(layers::indexOf).toList());
    }

    private static Fields changesOf(PageTables tables, Diff diff) {
        List<String> functions = column(tables.functions, Function::name);
        List<String> summary = DiffView.summary(diff);
        return new Fields()
                .with("verdict", summary.subList(0, PARAGRAPHS_IN_VERDICT))
                .with("notes", summary.subList(PARAGRAPHS_IN_VERDICT, summary.size()))
                .with("warnings", DiffView.caveatsOf(diff))
                .with("hasFrames", diff.frames().isPresent())
                .with("mixesFormats", tables.mixesFormats)
                .with(
                        "stalls",
                        diff.frames().map(FrameChange::stalls).orElse(List.of()).stream()
                                .map(FrameChangeView::fieldsOf)
                                .toList())
                .with(
                        "programs",
                        diff.programs().stream()
                                .filter(row -> row.verdict() != ProgramChange.Verdict.SAME)
                                .map(row -> new Fields()
                                        .with("name", row.name())
                                        .with("before", row.beforeNanos())
                                        .with("after", row.afterNanos())
                                        .with("verdict", row.verdict().label()))
                                .toList())
                .with("wholes", rowsOf(DiffView.wholeRows(diff), List.of()))
                .with(
                        "phases",
                        rowsOf(diff.phases(), column(tables.phases, phase -> phase.compiler() + " " + phase.name())))
                .with("passes", rowsOf(diff.passes(), column(tables.passes, name -> name)))
                .with("functions", rowsOf(diff.functions(), functions))
                .with("totals", rowsOf(DiffView.changedTotals(diff), functions));
    }

    private static List<Fields> rowsOf(List<Diff.Row> rows, List<String> namesById) {
        Map<String, Integer> ids = new HashMap<>();
        for (int id = 0; id < namesById.size(); id++) {
            ids.put(namesById.get(id), id);
        }
        return rows.stream()
                .map(row -> new Fields()
                        .with("id", ids.getOrDefault(row.name(), Contexts.ABSENT))
                        .with("name", row.name())
                        .with("before", row.beforeWeight())
                        .with("after", row.afterWeight())
                        .with("change", DiffView.labelledChangeOf(row))
                        .with("hasChanged", row.verdict() != Diff.Verdict.SAME)
                        .with("verdict", row.label()))
                .toList();
    }

    private static <T, V> List<V> column(InternTable<T> table, java.util.function.Function<T, V> field) {
        return IntStream.range(0, table.size()).mapToObj(table::get).map(field).toList();
    }
}
