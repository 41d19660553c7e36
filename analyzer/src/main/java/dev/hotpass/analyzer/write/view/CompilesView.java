package dev.hotpass.analyzer.write.view;

import dev.hotpass.analyzer.compile.Caller;
import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.compile.Wait;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.document.Table;
import dev.hotpass.model.text.Numbers;
import java.util.ArrayList;
import java.util.List;

/** The {@code compiles} report. */
public final class CompilesView {
    private final Compiles compiles;
    private final CompileTables tables;
    private final int limit;
    private final Document document;

    private CompilesView(Compiles compiles, double framesPerSecond, int limit) {
        this.compiles = compiles;
        this.limit = limit;
        tables = new CompileTables(compiles, framesPerSecond);
        document = Cells.about(compiles.passes().event(), compiles.passes().total());
    }

    public static Document of(Compiles compiles, double framesPerSecond, int limit) {
        CompilesView view = new CompilesView(compiles, framesPerSecond, limit);
        Verdict verdict = Verdict.of(compiles);
        verdict.beginReport(view.document);
        List<String> texts = new ArrayList<>();
        compiles.gate().ifPresent(gate -> {
            texts.add(gateOf(compiles, gate));
            view.document
                    .paragraph(texts.get(0))
                    .data()
                    .with("budget_ns", compiles.budgetNanos().orElse(0))
                    .with("over_budget", compiles.overBudgetCount())
                    .with("doubts", gate.doubts());
        });
        view.document
                .data()
                .withAmountAndError("compile_", compiles.passes().compile())
                .with("frame_rate", framesPerSecond)
                .with("estimated", compiles.isEstimate())
                .with("measured_by", compiles.hasSlicesAlone() ? "slices" : "samples")
                .with(
                        "suspected_ns",
                        compiles.suspected().stream()
                                .mapToLong(row -> row.cpu().weight())
                                .sum())
                .with("gate", compiles.gate().map(gate -> gate.result().label()).orElse(null));

        view.addCompiles();
        view.addWaits();
        view.addSuspected();
        view.addThreads();
        view.addCallers();
        List<Note> notes = view.notes();
        notes.addAll(verdict.notes());
        Note.addTo(view.document, Wording.besideGate(notes, compiles.gate()), false);
        texts.addAll(Note.textsOf(notes));
        Caveats.addFields(view.document, compiles.passes());
        view.document.data().with("notes", texts);
        return view.document;
    }

    /** Whether the budget was kept, in a sentence or a few. */
    static String gateOf(Compiles compiles, Gate gate) {
        String budget = Numbers.millis(compiles.budgetNanos().orElse(0)) + " ms.";
        List<String> culprits = new ArrayList<>();
        if (compiles.compilesOverBudget() > 0) {
            culprits.add(Numbers.counted(compiles.compilesOverBudget(), "compile"));
        }
        if (compiles.waitsOverBudget() > 0) {
            culprits.add(Numbers.counted(compiles.waitsOverBudget(), "wait") + " for a compile");
        }
        return switch (gate.result()) {
            case PASS -> "Within budget: no compile ran longer than " + budget;
            case FAIL -> "Over budget: " + String.join(" and ", culprits) + " ran longer than " + budget;
            case UNKNOWN -> Wording.gateThatCannotTell(gate) + " The budget is " + budget;
        };
    }

    private List<Note> notes() {
        List<Note> notes = new ArrayList<>();
        if (compiles.isEstimate() && !compiles.rows().isEmpty()) {
            notes.add(new Note(
                    Note.Kind.METHOD,
                    0,
                    compiles.passes().event().name()
                            + " is no clock, so CPU times are estimates from the sampling rate.",
                    "Record with -e cpu-clock for measured ones."));
        }
        if (compiles.rows().stream().anyMatch(tables::mayMissPrograms)) {
            notes.add(Note.onAnswer(
                    "A + marks programs so short that some fall between samples: there were at least that many.", ""));
        }
        if (compiles.waits().stream().anyMatch(Wait::isInferred)) {
            notes.add(Caveats.INFERRED_WAKERS);
        }
        if (compiles.rows().stream()
                .anyMatch(row -> row.starvedNanos() > 0
                        && !compiles.captures().get(row.capture()).hasSwitches())) {
            notes.add(Caveats.INFERRED_STATES);
        }
        return notes;
    }

    private void addCompiles() {
        List<Compile> shown = Cells.longest(limit, compiles.rows(), Compile::wallNanos);
        List<Fields> rows = shown.stream().map(tables::fieldsOf).toList();
        document.table(
                        compiles.hasSlicesAlone()
                                ? "Compiles (measured by slices)"
                                : "Compiles (± is the 95% sampling error)",
                        tables.ofCompiles(shown, true))
                .data()
                .with("compiles", rows);
        Cells.noteLongest(document, limit, compiles.rows(), "compile");
        document.csv(
                shown.stream()
                        .map(row ->
                                tables.fieldsOf(row).with("callers", String.join(";", Wording.namesOf(row.callers()))))
                        .toList(),
                "start_ns",
                "end_ns",
                "tid",
                "thread",
                "thread_kind",
                "samples",
                "weight",
                "error",
                "wall_ns",
                "cpu_ns",
                "frames",
                "compiler",
                "entered_through",
                "caller",
                "phase",
                "pass",
                "capture",
                "wait_ns",
                "starved_ns",
                "programs",
                "shaders",
                "callers");
    }

    private void addWaits() {
        List<Wait> shown = Cells.longest(limit, compiles.waits(), Wait::stalledNanos);
        document.table("Waits for another thread's compile", tables.ofWaits(shown))
                .data()
                .with("waits", shown.stream().map(tables::fieldsOf).toList());
        Cells.noteLongest(document, limit, compiles.waits(), "wait");
    }

    private void addSuspected() {
        List<Compile> shown = Cells.longest(limit, compiles.suspected(), Compile::wallNanos);
        document.table("Suspected compiles (not counted in the totals)", tables.ofCompiles(shown, false))
                .data()
                .with("suspected", shown.stream().map(tables::fieldsOf).toList());
        Cells.noteLongest(document, limit, compiles.suspected(), "suspected compile");
        Wording.addSuggestedRule(document, compiles.suggestedRule());
    }

    private void addThreads() {
        List<Compiles.Group> groups = compiles.byThread();
        Table table = groupColumns().text("kind", "pid/tid").names("thread");
        List<Fields> rows = new ArrayList<>();
        for (Compiles.Group group : Cells.first(limit, groups)) {
            Compile longest = group.longest();
            table.row(cellsOf(
                    group,
                    longest.threadKind().label(),
                    longest.thread().ids(),
                    longest.thread().name()));
            rows.add(withTotals(CompileTables.threadFields(longest.thread(), longest.threadKind()), group));
        }
        document.table("By thread", table).data().with("threads", rows);
        Cells.noteCut(document, limit, groups, "thread");
    }

    private void addCallers() {
        List<Compiles.Group> groups = compiles.byChain();
        Table table = groupColumns().names("library", "asked for by");
        List<Fields> rows = new ArrayList<>();
        for (Compiles.Group group : Cells.first(limit, groups)) {
            List<Caller> callers = group.longest().callers();
            table.row(cellsOf(
                    group,
                    callers.isEmpty() ? "" : Cells.fileName(callers.get(0).library()),
                    Wording.chain(callers)));
            rows.add(withTotals(new Fields().with("callers", Wording.namesOf(callers)), group));
        }
        document.table("By caller", table)
                .data()
                .with(
                        "callers",
                        Cells.first(limit, compiles.byCaller()).stream()
                                .map(group -> withTotals(
                                        new Fields()
                                                .with("caller", group.longest().caller()),
                                        group))
                                .toList())
                .with("chains", rows);
        Cells.noteCut(document, limit, groups, "caller");
    }

    private Table groupColumns() {
        return tables.timeColumns(new Table()).numbers("samples", "compiles", "longest ms");
    }

    private List<String> cellsOf(Compiles.Group group, String... names) {
        List<String> cells = new ArrayList<>(tables.timeCells(group.cpu(), group.waitNanos()));
        cells.addAll(List.of(
                Numbers.grouped(group.amount().samples()),
                Numbers.grouped(group.count()),
                Numbers.millis(group.longest().wallNanos())));
        cells.addAll(List.of(names));
        return cells;
    }

    private static Fields withTotals(Fields key, Compiles.Group group) {
        return key.with("compiles", group.count())
                .withAmountAndError("", group.amount())
                .with("longest_wall_ns", group.longest().wallNanos());
    }
}
