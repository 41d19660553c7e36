package dev.hotpass.analyzer.write.view;

import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.Unit;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.document.Table;
import dev.hotpass.model.text.Numbers;
import java.util.ArrayList;
import java.util.List;

/** The {@code passes} report. */
public final class PassesView {
    private PassesView() {}

    public static Document of(Passes passes, int limit) {
        Event event = passes.event();
        Amount outside = passes.compile().minus(passes.inPasses());
        Document document = Cells.about(event, passes.total());
        document.data()
                .with("captures", passes.captureCount())
                .withAmountAndError("compile_", passes.compile(), passes.event())
                .withAmount("outside_passes_", outside);
        List<String> notes = new ArrayList<>();
        if (passes.compile().samples() == 0) {
            document.paragraph(Caveats.noKnownCompiler(passes));
        } else {
            document.paragraph("Compile time: " + Numbers.withError(passes.compile(), event)
                    + (event.countsSamples()
                            ? " in " + Numbers.counted(passes.compile().samples(), "sample")
                            : "") + ", "
                    + Numbers.percent(passes.compile().shareOf(passes.total())) + " of "
                    + Numbers.amount(passes.total(), event)
                    + (passes.captureCount() > 1 ? " in " + Numbers.counted(passes.captureCount(), "capture") : "")
                    + (event.countsSamples()
                            ? ". ± is the 95% sampling error."
                            : ". The number of samples is unknown, and so is the error."));
            notes.add("Outside any pass: " + Numbers.amount(outside, event) + ", "
                    + Numbers.percent(outside.shareOf(passes.compile())) + " of compile time.");
        }
        if (passes.hasTooFewSamplesToRank()) {
            notes.add("Too few samples to rank the passes: the first has "
                    + passes.passes().get(0).self().samples()
                    + ". Record more compiles, or sample faster, and give all the captures together.");
        }
        List<String> warnings = passes.isRankingIncomplete() ? List.of(Caveats.incompleteRanking(passes)) : List.of();
        warnings.forEach(document::paragraph);
        addPhases(document, passes);
        addPasses(document, passes, limit);
        document.data().with("ranking_incomplete", passes.isRankingIncomplete());
        document.data().with("too_few_samples", passes.hasTooFewSamplesToRank());
        Caveats.addTo(document, passes, notes, Caveats.of(passes), warnings);
        document.data().with("unreadable_captures", passes.unreadableCount());
        return document;
    }

    private static void addPhases(Document document, Passes passes) {
        Table table = amountColumns("", passes.event()).names("compiler", "phase");
        List<Fields> compilers = new ArrayList<>();
        List<Fields> phases = new ArrayList<>();
        for (Passes.CompilerRow compiler : passes.compilers()) {
            compilers.add(new Fields()
                    .with("name", compiler.name())
                    .withAmountAndError("", compiler.amount(), passes.event()));
            if (passes.compilers().size() > 1) {
                table.row(cells(compiler.amount(), passes, compiler.name(), "(all)"));
            }
            for (Passes.PhaseRow row : passes.phases()) {
                if (row.phase().compiler().equals(compiler.name())) {
                    table.row(cells(
                            row.amount(), passes, compiler.name(), row.phase().name()));
                    Fields name = new Fields().with("name", row.phase().name()).with("compiler", compiler.name());
                    phases.add(name.withAmountAndError("", row.amount(), passes.event()));
                }
            }
        }
        document.table("Phases", table).data().with("compilers", compilers).with("phases", phases);
    }

    private static void addPasses(Document document, Passes passes, int limit) {
        Unit unit = passes.event().unit();
        boolean hasSpread = passes.captureCount() > 1;
        Table table =
                amountColumns("self ", passes.event()).numbers("total " + Numbers.unitName(passes.event()), "samples");
        table = (hasSpread ? table.numbers("median", "p95") : table).names("pass", "phase");
        List<Fields> rows = new ArrayList<>();
        List<Fields> csv = new ArrayList<>();
        for (Passes.PassRow row : Cells.first(limit, passes.passes())) {
            List<String> cells = cells(
                    row.self(),
                    passes,
                    Numbers.weight(row.total().weight(), unit),
                    Numbers.grouped(row.total().samples()));
            cells.addAll(
                    hasSpread
                            ? List.of(Numbers.weight(row.medianWeight(), unit), Numbers.weight(row.p95Weight(), unit))
                            : List.of());
            cells.addAll(List.of(
                    Wording.pass(row.name(), row.isRecovered()),
                    row.phase().compiler() + " " + row.phase().name()));
            table.row(cells);
            Fields fields = new Fields()
                    .with("name", row.name())
                    .with("compiler", row.phase().compiler())
                    .with("phase", row.phase().name())
                    .withAmountAndError("self_", row.self(), passes.event())
                    .withAmountAndError("total_", row.total(), passes.event())
                    .with("median_weight", row.medianWeight())
                    .with("p95_weight", row.p95Weight())
                    .with("recovered", row.isRecovered());
            rows.add(fields);
            csv.add(new Fields().with("kind", "pass").withAll(fields));
        }
        document.table(hasSpread ? "Passes (median and p95 are of self in each capture)" : "Passes", table)
                .data()
                .with("passes", rows);
        Cells.noteCut(document, limit, passes.passes(), "pass");
        addUnnamedPasses(document, passes, limit, csv);
        addCsv(document, csv);
    }

    private static void addUnnamedPasses(Document document, Passes passes, int limit, List<Fields> csv) {
        Table table = amountColumns("", passes.event()).names("place");
        List<Fields> rows = new ArrayList<>();
        for (Passes.UnnamedPass row : Cells.first(limit, passes.unnamedPasses())) {
            table.row(cells(row.amount(), passes, row.name()));
            rows.add(new Fields()
                    .with("name", row.name())
                    .with("library", row.library().path())
                    .withAmountAndError("", row.amount()));
            csv.add(new Fields()
                    .with("kind", "unnamed_pass")
                    .with("name", row.name())
                    .withAmountAndError("self_", row.amount()));
        }
        document.table("Unnamed passes (inferred from the shape of the stacks; counted as outside any pass)", table)
                .data()
                .with("unnamed_passes", rows);
        Cells.noteCut(document, limit, passes.unnamedPasses(), "unnamed pass");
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

    private static void addCsv(Document document, List<Fields> rows) {
        document.csv(
                rows,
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
}
