package dev.hotpass.analyzer.page;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.hotpass.analysis.context.Contexts;
import dev.hotpass.analyzer.frames.JudgedFrame;
import dev.hotpass.analyzer.report.Diff;
import dev.hotpass.analyzer.report.FrameChange;
import dev.hotpass.analyzer.report.ProgramChange;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.view.DiffView;
import dev.hotpass.analyzer.write.view.FrameChangeView;
import dev.hotpass.model.Function;
import dev.hotpass.model.InternTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What {@code diff} found, with the place on the page that each row leads to. */
final class ChangesDescription {
    /** Where frames lead a comparison, what it says of samples goes to the Changes tab. */
    private static final int PARAGRAPHS_IN_VERDICT = 2;

    /** One side's runs, and the series that shows each of those that are kept, by the run's number. */
    record Side(SideRuns runs, Map<Integer, Integer> seriesByRun) {
        private @Nullable Integer seriesOf(Optional<SideRuns.Run> run) {
            return run.map(found -> seriesByRun.get(found.number())).orElse(null);
        }
    }

    private ChangesDescription() {}

    static Fields of(PageTables tables, Diff diff, Side before, Side after) {
        Map<String, Integer> functions = idsOf(tables.functions, Function::name);
        Predicate<String> isRecovered =
                name -> functions.containsKey(name) && tables.recoveredFunctions.get(functions.get(name));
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
                                .map(stall -> stallOf(stall, before, after))
                                .toList())
                .with(
                        "programs",
                        diff.programs().stream()
                                .filter(row -> row.verdict() != ProgramChange.Verdict.SAME)
                                .map(row ->
                                        programOf(row, row.verdict() == ProgramChange.Verdict.GONE ? before : after))
                                .toList())
                .with("wholes", rowsOf(DiffView.wholeRows(diff), Map.of(), name -> false))
                .with(
                        "phases",
                        rowsOf(
                                diff.phases(),
                                idsOf(tables.phases, phase -> phase.compiler() + " " + phase.name()),
                                name -> false))
                .with(
                        "passes",
                        rowsOf(diff.passes(), idsOf(tables.passes, name -> name), diff.recoveredPasses()::contains))
                .with("functions", rowsOf(diff.functions(), functions, isRecovered))
                .with("totals", rowsOf(DiffView.changedTotals(diff), functions, isRecovered));
    }

    private static Fields stallOf(FrameChange.Stall stall, Side before, Side after) {
        Side side = stall.after().indexes().isEmpty() ? before : after;
        Optional<SideRuns.Run> run = side.runs.withStall(stall.name());
        return FrameChangeView.fieldsOf(stall)
                .with("series", side.seriesOf(run))
                .with(
                        "frame",
                        run.flatMap(found -> longestFrameOf(stall.name(), found))
                                .orElse(null));
    }

    private static Optional<Integer> longestFrameOf(String stall, SideRuns.Run run) {
        FrameChange.Frames held = requireNonNull(run.stalls().get(stall));
        return run.frames().orElseThrow().lateFrames().stream()
                .filter(frame -> frame.lengthNanos() == held.longestNanos()
                        && held.indexes().contains(frame.index()))
                .map(JudgedFrame::index)
                .findFirst();
    }

    private static Fields programOf(ProgramChange row, Side side) {
        return new Fields()
                .with("name", row.name())
                .with("before", row.beforeNanos())
                .with("after", row.afterNanos())
                .with("verdict", row.verdict().label())
                .with("series", side.seriesOf(side.runs.withProgram(row.name())));
    }

    private static List<Fields> rowsOf(List<Diff.Row> rows, Map<String, Integer> ids, Predicate<String> isRecovered) {
        return Lists.transform(
                rows,
                row -> new Fields()
                        .with("id", ids.getOrDefault(row.name(), Contexts.ABSENT))
                        .with("name", row.name())
                        .with("isRecovered", isRecovered.test(row.name()))
                        .with("before", row.beforeWeight())
                        .with("after", row.afterWeight())
                        .with("change", DiffView.labelledChangeOf(row))
                        .with("hasChanged", row.verdict() != Diff.Verdict.SAME)
                        .with("verdict", row.label()));
    }

    private static <T> Map<String, Integer> idsOf(InternTable<T> table, java.util.function.Function<T, String> name) {
        Map<String, Integer> ids = new HashMap<>();
        for (int id = 0; id < table.size(); id++) {
            ids.put(name.apply(table.get(id)), id);
        }
        return ids;
    }
}
