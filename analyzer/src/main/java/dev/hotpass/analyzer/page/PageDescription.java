package dev.hotpass.analyzer.page;

import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.frames.Cause;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.analyzer.report.PageOptions;
import dev.hotpass.analyzer.text.TextPattern;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.flamegraph.Layer;
import dev.hotpass.flamegraph.Palette;
import dev.hotpass.model.Function;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.text.Privacy;
import dev.hotpass.model.text.ShellWords;
import dev.hotpass.names.SymbolName;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The page's names, sentences and colours, which capture.js reads as JSON. */
final class PageDescription {

    private PageDescription() {}

    static Fields of(
            PageTables tables,
            List<Fields> series,
            @Nullable Fields changes,
            Filter filter,
            PageOptions extras,
            Privacy privacy) {
        return new Fields()
                .with("verdict", extras.verdict().isEmpty() ? null : extras.verdict())
                .with("series", series)
                // A thread that only waits has no sample, and gets its id as the series are written.
                .withDeferred("threads", () -> threadsOf(tables))
                .with("nodeCount", tables.stacks.size())
                .with("libraries", column(tables.libraries, privacy::ofPath))
                .with("palette", palette())
                .with(
                        "filters",
                        filter.flags().stream().map(PageDescription::flagOf).toList())
                .with(
                        "readingFlags",
                        extras.readingFlags().stream()
                                .map(PageDescription::flagOf)
                                .toList())
                .with("functions", functionsOf(tables))
                .with(
                        "phases",
                        column(
                                tables.phases,
                                phase -> new Fields().with("name", phase.name()).with("compiler", phase.compiler())))
                .with(
                        "passes",
                        IntStream.range(0, tables.passes.size())
                                .mapToObj(id -> passOf(tables, id))
                                .toList())
                .with("minSamplesToRank", Passes.MIN_SAMPLES_TO_RANK)
                .with(
                        "contexts",
                        new Fields()
                                .with("parents", column(tables.contexts, PageTables.Context::parent))
                                .with("phases", column(tables.contexts, PageTables.Context::phase))
                                .with("passes", column(tables.contexts, PageTables.Context::pass)))
                .with("changes", changes);
    }

    /** Other work has a remark, which says what it is. */
    private static Fields passOf(PageTables tables, int id) {
        Passes.WorkRow work = tables.workByPass.get(id);
        return work == null
                ? new Fields().with("name", tables.passes.get(id)).with("isRecovered", tables.recoveredPasses.get(id))
                : new Fields()
                        .with("name", SymbolName.label(work.name()).replace(SymbolName.RECOVERED_MARK, ""))
                        .with("isRecovered", work.name().endsWith(SymbolName.RECOVERED_MARK))
                        .with(
                                "work",
                                (work.kind().isEmpty() ? "work" : work.kind()) + " in "
                                        + work.phase().label());
    }

    private static List<Fields> threadsOf(PageTables tables) {
        List<String> processes = tables.processesByThread();
        return IntStream.range(0, tables.threads.size())
                .mapToObj(id -> threadOf(tables.threads.get(id), processes.get(id)))
                .toList();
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
                .with("compilerLayer", List.of(Layer.values()).indexOf(Layer.SHADER_COMPILER))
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
                        IntStream.range(0, tables.functions.size())
                                .mapToObj(id -> tables.recoveredFunctions.get(id) ? 1 : 0)
                                .toList())
                .with("wholes", tables.wholesByFunction)
                .with(
                        "layers",
                        tables.layersByFunction.stream().map(layers::indexOf).toList());
    }

    private static <T, V> List<V> column(InternTable<T> table, java.util.function.Function<T, V> field) {
        return IntStream.range(0, table.size()).mapToObj(table::get).map(field).toList();
    }
}
