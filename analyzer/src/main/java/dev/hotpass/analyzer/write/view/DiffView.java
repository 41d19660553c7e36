package dev.hotpass.analyzer.write.view;

import dev.hotpass.analyzer.model.Unit;
import dev.hotpass.analyzer.report.Diff;
import dev.hotpass.analyzer.text.Numbers;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.document.Table;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/** The {@code diff} report. */
public final class DiffView {
    private static final int NAMES_IN_SENTENCE = 3;

    private DiffView() {}

    /** What changed, and then how the whole did. */
    public static List<String> summary(Diff diff) {
        boolean hasCompiler = !diff.phases().isEmpty();
        List<Diff.Row> rows = new ArrayList<>(hasCompiler ? diff.passes() : diff.functions());
        rows.addAll(diff.phases());
        String changes =
                (listed("Slower", rows, Diff.Verdict.SLOWER) + listed("Faster", rows, Diff.Verdict.FASTER)).strip();
        Diff.Row total = diff.total();
        Unit unit = diff.event().unit();
        String overall = "Overall: " + Numbers.weight(total.beforeWeight(), unit) + " to "
                + Numbers.weight(total.afterWeight(), unit) + " " + Numbers.unitName(diff.event())
                + " a run (" + Numbers.signedPercent(total.change()) + "), from "
                + Numbers.counted(diff.beforeRuns(), "run") + " before and " + diff.afterRuns() + " after. "
                + (!diff.hasRepeats()
                        ? "Only repeated runs on both sides can tell that from a slower or faster machine."
                        : total.verdict() == Diff.Verdict.SAME
                                ? "That is within the spread of the runs."
                                : "That is " + total.verdict().label() + " than the spread of the runs explains.")
                + " The unchanged bulk moved by " + Numbers.signedPercent(diff.machineFactor() - 1)
                + "; each row's change has that taken out.";
        return List.of(
                movedWork(diff)
                        + (changes.isEmpty()
                                ? "No " + (hasCompiler ? "phase or pass" : "function") + " changed by more than noise."
                                : changes),
                overall);
    }

    /** Warming shaders up on another thread cures a stutter and changes no pass. */
    private static String movedWork(Diff diff) {
        Diff.Row felt = diff.felt();
        Unit unit = diff.event().unit();
        return !diff.hasBackgroundCompiles() || felt.verdict() == Diff.Verdict.SAME
                ? ""
                : "Compiling on render and main threads " + (felt.verdict() == Diff.Verdict.FASTER ? "fell" : "rose")
                        + " from " + Numbers.weight(felt.beforeWeight(), unit) + " to "
                        + Numbers.weight(felt.afterWeight(), unit) + " " + Numbers.unitName(diff.event()) + ". ";
    }

    private static List<String> caveatsOf(Diff diff) {
        List<String> notes = new ArrayList<>();
        if (diff.quality().lacksCallGraphs()) {
            notes.add("A capture has no call graphs, so its phases and passes are incomplete. Record with -g.");
        }
        if (diff.fewestSamples() < Caveats.FEW_SAMPLES) {
            notes.add("A capture has only " + Numbers.counted(diff.fewestSamples(), "sample")
                    + ", so even a large change can hide in the noise. Record for longer, or sample faster.");
        }
        if (!diff.quality().strippedCompilers().isEmpty()) {
            notes.add(Caveats.stripped(diff.quality()));
        }
        return notes;
    }

    public static Document of(Diff diff, OptionalDouble failAbove, int limit) {
        Document document = new Document();
        List<String> summary = new ArrayList<>(summary(diff));
        document.data()
                .with("unit", diff.event().unit().label())
                .with("event", diff.event().name())
                .with("before_runs", diff.beforeRuns())
                .with("after_runs", diff.afterRuns())
                .with("machine_factor", rounded(diff.machineFactor()))
                .with("total", fieldsOf(diff.total()))
                .with("render_and_main_compiles", fieldsOf(diff.felt()));
        if (failAbove.isPresent()) {
            List<Diff.Row> failures = diff.slowerByMoreThan(failAbove.getAsDouble());
            String threshold = "slower by more than " + Numbers.percent(failAbove.getAsDouble());
            summary.add(
                    failures.isEmpty()
                            ? "Gate passed: no phase or pass is significantly " + threshold + "."
                            : listed("Gate failed, " + threshold, failures, Diff.Verdict.SLOWER)
                                    .strip());
            document.data().with("failed", !failures.isEmpty());
        }
        summary.forEach(document::paragraph);
        document.data().with("summary", summary);
        addRows(document, diff, "Phases", "phases", "phase", diff.phases(), limit);
        addRows(document, diff, "Passes, by self time", "passes", "pass", diff.passes(), limit);
        addRows(document, diff, "Functions, by self time", "functions", "function", diff.functions(), limit);
        List<Diff.Row> changedCallers = diff.functionTotals().stream()
                .filter(row -> row.verdict() != Diff.Verdict.SAME)
                .toList();
        addRows(
                document,
                diff,
                "Functions whose total time changed",
                "function_totals",
                "function_total",
                changedCallers,
                limit);
        List<String> notes = caveatsOf(diff);
        notes.forEach(document::paragraph);
        document.data().with("notes", notes);
        return document;
    }

    /** {@code +200.0%}, {@code new} or {@code gone}. */
    public static String changeOf(Diff.Row row) {
        return Double.isInfinite(row.change())
                ? "new"
                : row.afterWeight() == 0 && row.beforeWeight() > 0 ? "gone" : Numbers.signedPercent(row.change());
    }

    private static String listed(String heading, List<Diff.Row> rows, Diff.Verdict verdict) {
        List<String> names = rows.stream()
                .filter(row -> row.verdict() == verdict)
                .map(row -> row.name() + " (" + changeOf(row) + ")")
                .toList();
        String more = names.size() > NAMES_IN_SENTENCE ? " and " + (names.size() - NAMES_IN_SENTENCE) + " more" : "";
        return names.isEmpty()
                ? ""
                : heading + ": " + String.join(", ", Cells.first(NAMES_IN_SENTENCE, names)) + more + ". ";
    }

    private static void addRows(
            Document document, Diff diff, String title, String field, String kind, List<Diff.Row> rows, int limit) {
        Unit unit = diff.event().unit();
        String unitName = Numbers.unitName(diff.event());
        Table table = new Table()
                .text("verdict")
                .numbers("before " + unitName, "after " + unitName, "±", "change")
                .names("name");
        List<Fields> data = new ArrayList<>();
        List<Fields> csv = new ArrayList<>();
        for (Diff.Row row : Cells.first(limit, rows)) {
            table.row(
                    row.verdict().label(),
                    Numbers.weight(row.beforeWeight(), unit),
                    Numbers.weight(row.afterWeight(), unit),
                    Numbers.weight(row.error(), unit),
                    changeOf(row),
                    row.name());
            data.add(fieldsOf(row));
            csv.add(fieldsOf(row).with("kind", kind));
        }
        document.table(title, table)
                .csv(csv, "kind", "name", "before_weight", "after_weight", "error", "change", "p_value", "verdict")
                .data()
                .with(field, data);
        Cells.noteCut(document, limit, rows, "row");
    }

    private static Fields fieldsOf(Diff.Row row) {
        return new Fields()
                .with("name", row.name())
                .with("before_weight", row.beforeWeight())
                .with("after_weight", row.afterWeight())
                .with("verdict", row.verdict().label())
                .with("error", row.error())
                .with("change", Double.isInfinite(row.change()) ? null : rounded(row.change()))
                .with("p_value", rounded(row.pValue()));
    }

    /** The last bits of a logarithm may differ between machines; six places do not. */
    private static BigDecimal rounded(double value) {
        return BigDecimal.valueOf(value).setScale(6, RoundingMode.HALF_UP);
    }
}
