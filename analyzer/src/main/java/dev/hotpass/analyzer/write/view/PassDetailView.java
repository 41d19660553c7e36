package dev.hotpass.analyzer.write.view;

import dev.hotpass.analyzer.compile.PassDetail;
import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.document.Table;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.names.SymbolName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The {@code passes --explain} report. */
public final class PassDetailView {
    /** A function under which this much of the pass runs, and which does little itself, explains nothing. */
    private static final double WRAPPER_SHARE = 0.95;

    private final PassDetail detail;
    private final Amount total;
    private final Document document;
    private final List<Fields> csvRows = new ArrayList<>();

    private PassDetailView(PassDetail detail) {
        this.detail = detail;
        total = detail.pass().total();
        document = Cells.about(detail.event(), total);
    }

    public static Document of(PassDetail detail, int limit) {
        PassDetailView view = new PassDetailView(detail);
        view.addHeadline();
        view.addCosts();
        view.addFunctions(
                "Heaviest callees",
                "callees",
                "callee",
                Cells.first(
                        limit,
                        detail.callees().stream()
                                .filter(callee -> !view.isWrapper(callee))
                                .toList()));
        view.addFunctions(
                "Where the samples end",
                "leaves",
                "leaf",
                Cells.first(
                        limit,
                        detail.callees().stream()
                                .filter(callee -> callee.self().samples() > 0)
                                .sorted(Comparator.comparingLong(
                                        callee -> -callee.self().weight()))
                                .toList()));
        view.addLines(limit);
        view.addNotes();
        return view.document.csv(
                view.csvRows,
                "kind",
                "name",
                "library",
                "self_samples",
                "self_weight",
                "total_samples",
                "total_weight");
    }

    private void addHeadline() {
        Passes.PassRow pass = detail.pass();
        document.paragraph(Wording.pass(pass.name(), pass.isRecovered())
                        + (detail.kind() == PassDetail.Kind.PHASE
                                ? ""
                                : ", in " + pass.phase().label()) + ": " + Numbers.withError(total, detail.event())
                        + " in "
                        + Numbers.counted(total.samples(), "sample") + ", "
                        + Numbers.percent(total.shareOf(detail.compile())) + " of compile time.")
                .data()
                .with("pass", pass.name())
                .with("kind", detail.kind().name().toLowerCase(Locale.ROOT))
                .with("recovered", pass.isRecovered())
                .with("compiler", pass.phase().compiler())
                .with("phase", pass.phase().name())
                .withAmountAndError("self_", pass.self())
                .withAmountAndError("total_", total)
                .withAmount("compile_", detail.compile())
                .with("kernel_frames", detail.hasKernelFrames());
    }

    private void addCosts() {
        Table table = Cells.amountColumns(new Table(), "", detail.event()).names("spent on");
        addCost(table, "allocation", "allocation_", detail.allocation());
        addCost(table, "page faults", "page_fault_", detail.pageFaults());
        addCost(table, "locks", "lock_", detail.locks());
        document.table("", table);
    }

    private void addCost(Table table, String name, String prefix, Amount amount) {
        List<String> cells = Cells.of(amount, total, detail.event());
        cells.add(name);
        table.row(cells);
        document.data().withAmount(prefix, amount);
        addCsv("cost", List.of(Cells.selfAndTotalFields(name, "", amount, amount)));
    }

    private void addFunctions(String title, String field, String kind, List<PassDetail.Callee> callees) {
        Table table = Cells.selfAndTotalColumns(detail.event()).names("function", "library");
        List<Fields> rows = new ArrayList<>();
        for (PassDetail.Callee callee : callees) {
            table.row(Cells.selfAndTotal(
                    callee.self(),
                    callee.total(),
                    total,
                    detail.event(),
                    SymbolName.label(callee.name()),
                    Cells.fileName(callee.library())));
            rows.add(Cells.selfAndTotalFields(callee.name(), callee.library(), callee.self(), callee.total()));
        }
        document.table(title, table).data().with(field, rows);
        addCsv(kind, rows);
    }

    private void addLines(int limit) {
        Table table = Cells.amountColumns(new Table(), "", detail.event()).names("line", "function");
        List<Fields> rows = new ArrayList<>();
        for (PassDetail.Line line : Cells.first(limit, detail.lines())) {
            List<String> cells = Cells.of(line.amount(), total, detail.event());
            cells.addAll(List.of(Cells.fileName(line.line()), SymbolName.label(line.function())));
            table.row(cells);
            rows.add(new Fields()
                    .with("line", line.line())
                    .with("function", line.function())
                    .withAmount("", line.amount()));
            addCsv("line", List.of(Cells.selfAndTotalFields(line.line(), "", line.amount(), line.amount())));
        }
        document.table("Hottest lines of the compiler's own code", table).data().with("lines", rows);
    }

    private void addNotes() {
        List<String> notes = new ArrayList<>();
        Amount nested = total.minus(detail.pass().self());
        if (nested.samples() > 0) {
            notes.add((detail.kind() == PassDetail.Kind.PASS
                            ? "Of this, in the passes that it runs: "
                            : "Of this, in rows of their own: ")
                    + Numbers.amount(nested, detail.event()) + ".");
        }
        if (!detail.hasKernelFrames()) {
            notes.add(
                    "The capture has no kernel frames, so page faults cannot be seen. Record as root, and without :u.");
        }
        notes.forEach(document::paragraph);
        document.data().with("notes", notes);
    }

    private boolean isWrapper(PassDetail.Callee callee) {
        return callee.total().minus(callee.self()).shareOf(total) >= WRAPPER_SHARE;
    }

    private void addCsv(String kind, List<Fields> rows) {
        rows.forEach(row -> csvRows.add(new Fields().with("kind", kind).withAll(row)));
    }
}
