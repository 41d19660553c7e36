package dev.hotpass.analyzer.write.html;

import dev.hotpass.analyzer.compile.Contexts;
import dev.hotpass.analyzer.compile.Phase;
import dev.hotpass.analyzer.model.InternTable;
import dev.hotpass.analyzer.report.Diff;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.view.DiffView;
import dev.hotpass.flamegraph.Layer;
import dev.hotpass.flamegraph.ShortNames;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The page's names and sentences, which capture.js reads as JSON. */
final class PageDescription {
    private PageDescription() {}

    static Fields of(PageTables tables, List<Series> allSeries, @Nullable Diff diff, double framesPerSecond) {
        return new Fields()
                .with("nodeCount", tables.stacks.size())
                .with("libraries", column(tables.libraries, path -> path))
                .with("layers", Arrays.stream(Layer.values()).map(Layer::label).toList())
                .with("functions", functionsOf(tables))
                .with(
                        "threads",
                        tables.threads.stream()
                                .map(thread ->
                                        new Fields().with("name", thread.name()).with("tid", thread.tid()))
                                .toList())
                .with("phases", column(tables.phases, PageDescription::phaseOf))
                .with("passes", column(tables.passes, name -> new Fields().with("name", name)))
                .with(
                        "contexts",
                        new Fields()
                                .with("parents", column(tables.contexts, PageTables.Context::parent))
                                .with("phases", column(tables.contexts, PageTables.Context::phase))
                                .with("passes", column(tables.contexts, PageTables.Context::pass)))
                .with(
                        "series",
                        allSeries.stream()
                                .map(series -> SeriesDescription.of(series, tables.threads.size(), framesPerSecond))
                                .toList())
                .with("changes", diff == null ? null : changesOf(tables, diff));
    }

    private static Fields phaseOf(Phase phase) {
        return new Fields().with("name", phase.name()).with("compiler", phase.compiler());
    }

    private static Fields functionsOf(PageTables tables) {
        List<Layer> layers = List.of(Layer.values());
        return new Fields()
                .with("names", column(tables.functions, function -> function.name()))
                .with("shortNames", column(tables.functions, function -> ShortNames.shorten(function.name())))
                .with("libraries", column(tables.functions, function -> function.library()))
                .with(
                        "layers",
                        tables.layersByFunction.stream().map(layers::indexOf).toList());
    }

    private static Fields changesOf(PageTables tables, Diff diff) {
        return new Fields()
                .with("verdict", DiffView.summary(diff))
                .with("phases", rowsOf(diff.phases(), column(tables.phases, p -> p.compiler() + " " + p.name())))
                .with("passes", rowsOf(diff.passes(), column(tables.passes, name -> name)))
                .with("functions", rowsOf(diff.functions(), tables.diffKeysByFunction));
    }

    /** A row's id is absent if it stands for several, as a function's does for its overloads. */
    private static List<Fields> rowsOf(List<Diff.Row> rows, List<String> namesById) {
        Map<String, Integer> ids = new HashMap<>();
        for (int id = 0; id < namesById.size(); id++) {
            ids.merge(namesById.get(id), id, (a, b) -> Contexts.ABSENT);
        }
        return rows.stream()
                .map(row -> new Fields()
                        .with("id", ids.getOrDefault(row.name(), Contexts.ABSENT))
                        .with("name", row.name())
                        .with("before", row.beforeWeight())
                        .with("after", row.afterWeight())
                        .with("change", DiffView.changeOf(row))
                        .with("verdict", row.verdict().label()))
                .toList();
    }

    private static <T, V> List<V> column(InternTable<T> table, Function<T, V> field) {
        return IntStream.range(0, table.size()).mapToObj(table::get).map(field).toList();
    }
}
