package dev.hotpass.analyzer.write.view;

import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.compile.Phase;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.Unit;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.document.Table;
import dev.hotpass.model.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The {@code passes} report. */
public final class PassesView {
    private PassesView() {}

    public static Document of(Passes passes, int limit) {
        Event event = passes.event();
        Document document = Cells.about(event, passes.total());
        document.data()
                .with("captures", passes.captureCount())
                .withAmountAndError("compile_", passes.compile(), passes.event())
                .withAmount("outside_passes_", passes.compile().minus(passes.inPasses()));

        if (passes.compile().samples() == 0) {
            document.paragraph(Caveats.noKnownCompiler(passes));
        } else {
            document.paragraph("Compile time: " + Numbers.withError(passes.compile(), event) + ", or "
                    + Numbers.percent(passes.compile().shareOf(passes.total())) + " of "
                    + (passes.captureCount() > 1 ? Numbers.counted(passes.captureCount(), "capture") : "the capture")
                    + (event.countsSamples()
                            ? ". That is " + Numbers.grouped(passes.compile().samples()) + " of "
                                    + Numbers.counted(passes.total().samples(), "sample")
                                    + "; ± is the 95% sampling error."
                            : ". The number of samples is unknown, and so is the error."));
        }
        runsNeeded(passes).ifPresent(document::paragraph);
        List<Note> notes = Caveats.of(passes);
        Note.addTo(document, notes, true);
        addRanking(document, passes, limit);
        addPhases(document, passes);
        addData(document, passes, limit);
        document.data()
                .with("ranking_incomplete", passes.isRankingIncomplete())
                .with("too_few_samples", passes.hasTooFewSamplesToRank())
                .with("runs_needed", passes.runsToRank())
                .with("hottest", passes.hottest().map(Passes.RankedRow::name).orElse(null));
        Caveats.addFields(document, passes);
        document.data()
                .with(
                        "notes",
                        Stream.concat(runsNeeded(passes).stream(), Note.textsOf(notes).stream())
                                .toList());
        document.data().with("unreadable_captures", passes.unreadableCount());
        return document;
    }

    public static Optional<String> runsNeeded(Passes passes) {
        return passes.runsToRank() <= passes.captureCount()
                ? Optional.empty()
                : Optional.of("Too few samples to rank the smaller rows: about " + passes.runsToRank()
                        + " such runs would have enough. hotpass record --runs " + passes.runsToRank()
                        + " makes them.");
    }

    /** The first rows of the ranking, as far as the samples tell each from nothing at all. */
    public static List<Passes.RankedRow> supportedRows(Passes passes, int limit) {
        return passes.ranking().stream()
                .takeWhile(row -> limit == Integer.MAX_VALUE
                        || !passes.event().countsSamples()
                        || row.self().clearlyExceeds(Amount.ZERO))
                .limit(limit)
                .toList();
    }

    static void addRanking(Document document, Passes passes, int limit) {
        Unit unit = passes.event().unit();
        boolean hasSpread = passes.captureCount() > 1;
        Table table = amountColumns("self ", passes.event()).numbers("total " + Numbers.unitName(passes.event()));
        table = (hasSpread ? table.numbers("median", "p95") : table).text("is").names("name", "phase");
        List<Passes.RankedRow> shown = supportedRows(passes, limit);
        Amount rest = passes.compile();
        for (Passes.RankedRow row : shown) {
            java.util.function.Function<ToLongFunction<Passes.PassRow>, String> ofPass = figure -> row.pass()
                    .map(pass -> Numbers.weight(figure.applyAsLong(pass), unit))
                    .orElse("-");
            List<String> cells =
                    cells(row.self(), passes, ofPass.apply(pass -> pass.total().weight()));
            cells.addAll(
                    hasSpread
                            ? List.of(
                                    ofPass.apply(Passes.PassRow::medianWeight), ofPass.apply(Passes.PassRow::p95Weight))
                            : List.of());
            cells.addAll(List.of(
                    row.kind().isEmpty() ? "work" : row.kind(),
                    row.name(),
                    row.phase().label()));
            table.row(cells);
            rest = rest.minus(row.self());
        }
        document.table(
                "Passes and other work" + (hasSpread ? " (median and p95 are of self in each capture)" : ""), table);
        int restCount = passes.ranking().size() - shown.size();
        if (restCount > 0) {
            document.paragraph((shown.isEmpty()
                            ? Numbers.counted(restCount, "small row")
                            : Numbers.counted(restCount, "smaller row"))
                    + (restCount == 1 ? " holds " : " hold ") + Numbers.amount(rest, passes.event())
                    + "; --limit 0 shows all.");
        }
    }

    private static void addPhases(Document document, Passes passes) {
        Table table = amountColumns("", passes.event()).names("compiler", "phase");
        List<Fields> compilers = new ArrayList<>();
        List<Fields> phases = new ArrayList<>();
        for (Passes.CompilerRow compiler : passes.compilers()) {
            compilers.add(new Fields()
                    .with("name", compiler.name())
                    .withAmountAndError("", compiler.amount(), passes.event()));
            List<Passes.PhaseRow> own = passes.phases().stream()
                    .filter(row -> row.phase().compiler().equals(compiler.name()))
                    .toList();
            if (passes.compilers().size() > 1 && own.size() > 1) {
                table.row(cells(compiler.amount(), passes, compiler.name(), "(all)"));
            }
            for (Passes.PhaseRow row : own) {
                table.row(
                        cells(row.amount(), passes, compiler.name(), row.phase().name()));
                phases.add(new Fields()
                        .with("name", row.phase().name())
                        .with("compiler", compiler.name())
                        .withAmountAndError("", row.amount(), passes.event()));
            }
        }
        document.table("Phases", table).data().with("compilers", compilers).with("phases", phases);
    }

    private static void addData(Document document, Passes passes, int limit) {
        List<Fields> rows = new ArrayList<>();
        List<Fields> unnamed = new ArrayList<>();
        List<Fields> work = new ArrayList<>();
        List<Fields> csv = new ArrayList<>();
        for (Passes.PassRow row : Cells.first(limit, passes.passes())) {
            Fields fields = inPhase(row.name(), row.phase())
                    .withAmountAndError("self_", row.self(), passes.event())
                    .withAmountAndError("total_", row.total(), passes.event())
                    .with("median_weight", row.medianWeight())
                    .with("p95_weight", row.p95Weight())
                    .with("recovered", row.isRecovered());
            rows.add(fields);
            csv.add(new Fields().with("kind", "pass").withAll(fields));
        }
        for (Passes.UnnamedPass row : Cells.first(limit, passes.unnamedPasses())) {
            unnamed.add(new Fields()
                    .with("name", row.name())
                    .with("library", row.library().path())
                    .withAmountAndError("", row.amount()));
            csv.add(new Fields()
                    .with("kind", "unnamed_pass")
                    .with("name", row.name())
                    .withAmountAndError("self_", row.amount()));
        }
        for (Passes.WorkRow row : Cells.first(limit, passes.work())) {
            work.add(inPhase(row.name(), row.phase())
                    .with("library", row.library())
                    .with("kind", row.kind())
                    .withAmountAndError("", row.amount(), passes.event()));
            if (!row.kind().equals(Passes.WorkRow.UNNAMED_PASS)) {
                csv.add(inPhase(row.name(), row.phase())
                        .with("kind", "work")
                        .withAmountAndError("self_", row.amount(), passes.event()));
            }
        }
        document.data().with("passes", rows).with("unnamed_passes", unnamed).with("work", work);
        document.csv(
                csv,
                "kind",
                "name",
                "compiler",
                "phase",
                "self_samples",
                "self_weight",
                "self_error",
                "total_samples",
                "total_weight",
                "median_weight",
                "p95_weight",
                "recovered");
    }

    private static Fields inPhase(String name, Phase phase) {
        return new Fields()
                .with("name", name)
                .with("compiler", phase.compiler())
                .with("phase", phase.name());
    }

    private static Table amountColumns(String prefix, Event event) {
        return new Table().numbers(prefix + Numbers.unitName(event), "±", "share", "samples");
    }

    private static List<String> cells(Amount amount, Passes passes, String... more) {
        List<String> cells = Cells.of(amount, passes.compile(), passes.event());
        cells.add(
                1,
                passes.event().countsSamples()
                        ? Numbers.weight(amount.weightError(), passes.event().unit())
                        : "-");
        cells.addAll(List.of(more));
        return cells;
    }
}
