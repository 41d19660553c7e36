package dev.hotpass.analyzer.write.view;

import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.model.Unit;
import dev.hotpass.analyzer.report.Diff;
import dev.hotpass.analyzer.report.ProgramChange;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.document.Table;
import dev.hotpass.model.text.Numbers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** The {@code diff} report. */
public final class DiffView {
    private static final int NAMES_IN_SENTENCE = 3;

    private DiffView() {}

    /** What became of the frames, if there are any; then what changed, and how the whole did. */
    public static List<String> summary(Diff diff) {
        List<String> paragraphs = new ArrayList<>();
        if (!diff.unlike().isEmpty()) {
            paragraphs.add("Cannot tell what changed, since the runs are not alike. "
                    + String.join(" ", Doubt.inWords(diff.unlike())));
        }
        diff.frames().ifPresent(frames -> {
            paragraphs.add(FrameChangeView.headline(frames));
            paragraphs.add(FrameChangeView.details(frames, diff.unlike().isEmpty() ? diff.programs() : List.of()));
        });
        paragraphs.addAll(summaryOfSamples(diff));
        return paragraphs;
    }

    private static List<String> summaryOfSamples(Diff diff) {
        if (!diff.event().countsSamples()) {
            return List.of(
                    "Inconclusive: the weights are sums of periods and the number of samples is unknown, so no change can be told from noise. Give the recordings themselves, or fold them by sample counts.",
                    "Overall: " + weights(diff.total(), diff) + " per run ("
                            + Numbers.signedPercent(diff.total().change()) + ").");
        }
        boolean hasCompiler = !diff.phases().isEmpty();
        List<Diff.Row> rows = new ArrayList<>(hasCompiler ? diff.passes() : diff.functions());
        rows.addAll(diff.phases());
        rows.addAll(hasCompiler ? List.of(diff.compile()) : List.of());
        String changes =
                (listed("Slower", rows, Diff.Verdict.SLOWER) + listed("Faster", rows, Diff.Verdict.FASTER)).strip();
        Diff.Row total = diff.total();
        String overall = "Overall: " + weights(total, diff) + " per run (" + Numbers.signedPercent(total.change())
                + "), from "
                + Numbers.counted(diff.beforeRuns(), "run") + " before and " + diff.afterRuns() + " after. "
                + (!diff.hasRepeats()
                        ? "Only repeated runs on both sides can tell that from a slower or faster machine."
                        : total.verdict() == Diff.Verdict.SAME
                                ? (total.isInconclusive()
                                        ? "That is inconclusive: the runs differ as much among themselves."
                                        : "That is within the spread of the runs.")
                                : "That is " + total.verdict().label() + " than the spread of the runs explains.")
                + " Most functions and passes changed by " + Numbers.signedPercent(diff.machineFactor() - 1)
                + " alike, as on a slower or faster machine; a \"levelled\" change has that taken out.";
        String nothing = diff.compile().isInconclusive() && hasCompiler
                ? "No phase or pass stands out from the rest."
                : "No " + (hasCompiler ? "phase or pass" : "function") + " changed by more than noise.";
        return List.of(
                changes.isEmpty() || diff.tradesPlaces()
                        ? suspectedWork(diff)
                                + movedWork(diff)
                                + doubtfulCompileTime(diff)
                                + (changes.isEmpty() ? nothing : changes)
                        : (movedWork(diff) + doubtfulCompileTime(diff) + changes + " " + suspectedWork(diff)).strip(),
                overall);
    }

    private static String doubtfulCompileTime(Diff diff) {
        Diff.Row compile = diff.compile();
        return !compile.isInconclusive()
                ? ""
                : "Inconclusive: compile time went from " + weights(compile, diff) + " ("
                        + changeOf(compile.rawChange(), compile)
                        + "), which these runs cannot tell from noise or a busy machine. About " + diff.runsToSettle(0)
                        + " runs before and as many after would settle it. ";
    }

    private static String weights(Diff.Row row, Diff diff) {
        boolean isTime = diff.event().unit() == Unit.NANOSECONDS;
        LongFunction<String> spelling = isTime ? Numbers::roughMillis : Numbers::grouped;
        return spelling.apply(row.beforeWeight()) + " to " + spelling.apply(row.afterWeight()) + " "
                + Numbers.unitName(diff.event());
    }

    /** Between a driver with names and one without, compile time only seems to come or go. */
    private static String suspectedWork(Diff diff) {
        if (diff.suspected().verdict() == Diff.Verdict.SAME) {
            return "";
        }
        return (diff.tradesPlaces() ? "Cannot tell for certain: time" : "Time")
                + " that may be compiling, but cannot be named, "
                + (diff.suspected().verdict() == Diff.Verdict.SLOWER ? "rose" : "fell") + " from "
                + weights(diff.suspected(), diff) + "; it is in no phase or pass. ";
    }

    /** Warming shaders up on another thread cures a stutter and changes no pass. */
    private static String movedWork(Diff diff) {
        Diff.Row felt = diff.felt();
        return !diff.hasBackgroundCompiles() || felt.verdict() == Diff.Verdict.SAME
                ? ""
                : "Compiling that holds up render and main threads "
                        + (felt.verdict() == Diff.Verdict.FASTER ? "fell" : "rose") + " from " + weights(felt, diff)
                        + ". ";
    }

    /** Compile time, the part of it that is felt if that is not all, and suspected compile time, where there is any. */
    public static List<Diff.Row> wholeRows(Diff diff) {
        return (diff.hasBackgroundCompiles()
                        ? Stream.of(diff.felt(), diff.compile(), diff.suspected())
                        : Stream.of(diff.compile(), diff.suspected()))
                .filter(row -> row.beforeWeight() + row.afterWeight() > 0)
                .toList();
    }

    /** The functions whose total time changed, which are the callers of what did. */
    public static List<Diff.Row> changedTotals(Diff diff) {
        return diff.functionTotals().stream()
                .filter(row -> row.verdict() != Diff.Verdict.SAME)
                .toList();
    }

    public static List<String> caveatsOf(Diff diff) {
        List<String> notes =
                new ArrayList<>(diff.frames().map(FrameChangeView::doubtsOf).orElse(List.of()));
        if (diff.incompleteRuns() > 0) {
            notes.add(Numbers.counted(diff.incompleteRuns(), "run")
                    + " could not be read whole, so what is missing there looks like a change.");
        }
        if (diff.quality().lacksCallGraphs()) {
            notes.add("A capture has no call graphs, so its phases and passes are incomplete. Record with -g.");
        }
        if (diff.fewestSamples() < Caveats.FEW_SAMPLES && diff.event().countsSamples()) {
            notes.add("A capture has only " + Numbers.counted(diff.fewestSamples(), "sample")
                    + ", so even a large change can hide in the noise. Record for longer, or sample faster.");
        }
        if (!diff.quality().strippedCompilers().isEmpty()) {
            notes.add(Caveats.stripped(diff.quality(), 1).text());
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
                .with("total", fieldsOf(diff.total(), diff))
                .with("compile", fieldsOf(diff.compile(), diff))
                .with("suspected", fieldsOf(diff.suspected(), diff))
                .with(
                        "runs_needed",
                        diff.compile().isInconclusive() && diff.event().countsSamples() ? diff.runsToSettle(0) : null)
                .with("gate", null)
                .with("render_and_main_compiles", fieldsOf(diff.felt(), diff));
        if (failAbove.isPresent()) {
            List<Diff.Row> failures = diff.slowerByMoreThan(failAbove.getAsDouble());
            String threshold = "slower by more than " + Numbers.percent(failAbove.getAsDouble());
            Gate gate = diff.gate(failAbove.getAsDouble());
            summary.add(
                    switch (gate.result()) {
                        case PASS ->
                            "Gate passed: no phase or pass, nor compile time as a whole, is significantly " + threshold
                                    + ".";
                        case FAIL ->
                            listed("Gate failed, " + threshold, failures, Diff.Verdict.SLOWER)
                                    .strip();
                        case UNKNOWN ->
                            "Gate cannot tell: nothing is certainly " + threshold + ", but that cannot be ruled out. "
                                    + String.join(" ", gate.doubts());
                    });
            document.data().with("gate", gate.result().label());
            document.data().with("failed", gate.result() == Gate.Result.FAIL);
        }
        summary.forEach(document::paragraph);
        document.data().with("summary", summary);
        document.data().with("frames", null);
        diff.frames().ifPresent(frames -> FrameChangeView.addTo(document, frames, limit));
        addPrograms(document, diff.programs(), limit);
        document.table("As a whole", tableOf(diff, wholeRows(diff), Set.of()));
        addRows(document, diff, "Phases", "phases", "phase", diff.phases(), limit);
        addRows(document, diff, "Passes, by self time", "passes", "pass", diff.passes(), limit);
        addRows(document, diff, "Functions, by self time", "functions", "function", diff.functions(), limit);

        addRows(
                document,
                diff,
                "Functions whose total time changed",
                "function_totals",
                "function_total",
                changedTotals(diff),
                limit);
        List<String> notes = caveatsOf(diff);
        notes.forEach(document::paragraph);
        document.data().with("notes", notes);
        return document;
    }

    private static void addPrograms(Document document, List<ProgramChange> programs, int limit) {
        List<ProgramChange> changed = programs.stream()
                .filter(row -> row.verdict() != ProgramChange.Verdict.SAME)
                .toList();
        Table table =
                new Table().text("verdict").numbers("before ms", "after ms").names("program");
        Cells.first(limit, changed)
                .forEach(row -> table.row(
                        row.verdict().label(),
                        Numbers.millis(row.beforeNanos()),
                        Numbers.millis(row.afterNanos()),
                        row.name()));
        document.table("Programs that changed, of " + Numbers.grouped(programs.size()), table)
                .data()
                .with(
                        "programs",
                        programs.stream()
                                .map(row -> new Fields()
                                        .with("name", row.name())
                                        .with("before_ns", row.beforeNanos())
                                        .with("after_ns", row.afterNanos())
                                        .with("verdict", row.verdict().label()))
                                .toList());
        Cells.noteCut(document, limit, changed, "program");
    }

    /** For a place without column heads: the change, which says that it is levelled where that makes a difference. */
    public static String labelledChangeOf(Diff.Row row) {
        return changeOf(row) + (changeOf(row).equals(changeOf(row.rawChange(), row)) ? "" : " levelled");
    }

    /** {@code +200.0%}, {@code new} or {@code gone}. */
    private static String changeOf(Diff.Row row) {
        return changeOf(row.change(), row);
    }

    private static String changeOf(double change, Diff.Row row) {
        return Double.isInfinite(change)
                ? "new"
                : row.afterWeight() == 0 && row.beforeWeight() > 0 ? "gone" : Numbers.signedPercent(change);
    }

    private static String listed(String heading, List<Diff.Row> rows, Diff.Verdict verdict) {
        List<String> names = rows.stream()
                .filter(row -> row.verdict() == verdict)
                .map(row -> row.name() + " (" + labelledChangeOf(row) + ")")
                .toList();
        String more = names.size() > NAMES_IN_SENTENCE ? " and " + (names.size() - NAMES_IN_SENTENCE) + " more" : "";
        return names.isEmpty()
                ? ""
                : heading + ": " + String.join(", ", Cells.first(NAMES_IN_SENTENCE, names)) + more + ". ";
    }

    private static void addRows(
            Document document, Diff diff, String title, String field, String kind, List<Diff.Row> rows, int limit) {
        List<Diff.Row> shown = Cells.first(limit, rows);
        boolean arePasses = kind.equals("pass");
        Set<String> recovered = arePasses ? diff.recoveredPasses() : Set.of();
        Function<Diff.Row, Fields> fields = row ->
                arePasses ? fieldsOf(row, diff).with("recovered", recovered.contains(row.name())) : fieldsOf(row, diff);
        List<Fields> data = shown.stream().map(fields).toList();
        document.table(title, tableOf(diff, shown, recovered)).data().with(field, data);
        document.csvOfKind(
                kind,
                data,
                "name",
                "before_weight",
                "after_weight",
                "error",
                "change",
                "p_value",
                "verdict",
                "raw_change",
                "inconclusive",
                "recovered");
        Cells.noteCut(document, limit, rows, "row");
    }

    private static Table tableOf(Diff diff, List<Diff.Row> rows, Set<String> recovered) {
        Unit unit = diff.event().unit();
        String unitName = Numbers.unitName(diff.event());
        Table table = new Table()
                .text("verdict")
                .numbers("before " + unitName, "after " + unitName, "±", "raw", "levelled")
                .names("name");
        for (Diff.Row row : rows) {
            table.row(
                    row.label(),
                    Numbers.weight(row.beforeWeight(), unit),
                    Numbers.weight(row.afterWeight(), unit),
                    diff.event().countsSamples() ? Numbers.weight(row.error(), unit) : "-",
                    changeOf(row.rawChange(), row),
                    changeOf(row),
                    Wording.pass(row.name(), recovered.contains(row.name())));
        }
        return table;
    }

    private static Fields fieldsOf(Diff.Row row, Diff diff) {
        return fieldsOf(row, diff.event().countsSamples());
    }

    static Fields fieldsOf(Diff.Row row, boolean hasError) {
        return new Fields()
                .with("name", row.name())
                .with("before_weight", row.beforeWeight())
                .with("after_weight", row.afterWeight())
                .with("verdict", row.verdict().label())
                .with("error", hasError ? row.error() : null)
                .with("change", Double.isInfinite(row.change()) ? null : rounded(row.change()))
                .with("p_value", rounded(row.pValue()))
                .with("raw_change", Double.isInfinite(row.rawChange()) ? null : rounded(row.rawChange()))
                .with("inconclusive", row.isInconclusive());
    }

    /** The last bits of a logarithm may differ between machines; six places do not. */
    static BigDecimal rounded(double value) {
        return BigDecimal.valueOf(value).setScale(6, RoundingMode.HALF_UP);
    }
}
