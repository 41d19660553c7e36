package dev.hotpass.analyzer.write.view;

import dev.hotpass.analysis.doubt.Doubt;
import dev.hotpass.analyzer.compile.Gate;
import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.report.Bench;
import dev.hotpass.analyzer.report.Diff;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.document.Table;
import dev.hotpass.model.text.Numbers;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code bench} report. */
public final class BenchView {
    private static final int NAMES_IN_SENTENCE = 3;

    /** Within a larger error, a change that matters could hide. */
    private static final double SMALL_ERROR = 0.01;

    private BenchView() {}

    /** {@code +2.1 ± 0.3%} */
    public static String changeOf(double change, double error) {
        return !Double.isFinite(change)
                ? "new"
                : Numbers.signedPercent(change).replace("%", "")
                        + (Double.isFinite(error) ? " ± " + Numbers.percent(error) : "%");
    }

    /** Whether a command is slower, and what accounts for that. */
    public static List<String> summary(Bench bench) {
        return Stream.of(headline(bench), blame(bench), growthOf(bench))
                .filter(text -> !text.isEmpty())
                .toList();
    }

    public static String headline(Bench bench) {
        List<Bench.CommandRow> commands = bench.commands();
        Bench.CommandRow first = commands.get(0);
        Bench.CommandRow last = bench.last();
        if (commands.size() == 1) {
            return first.label() + " takes " + Numbers.roughMillis(first.cpuNanos()) + " ms of CPU time"
                    + (bench.arePrograms()
                            ? "."
                            : " for " + Numbers.counted(bench.files().size(), "file") + ".");
        }
        String figure = changeOf(last.change(), last.error());
        String verdict = last.verdict() != Diff.Verdict.SAME
                ? last.label() + " is " + last.verdict().label() + " than " + first.label()
                : last.error() <= SMALL_ERROR && bench.doubts().isEmpty()
                        ? "No change shows from " + first.label() + " to " + last.label()
                        : "Cannot tell whether " + last.label() + " is slower than " + first.label();
        return verdict + ": " + figure + " of CPU time."
                + bench.step()
                        .map(step -> " The largest step is from "
                                + commands.get(step.after() - 1).label() + " to "
                                + commands.get(step.after()).label() + ": " + changeOf(step.change(), step.error())
                                + ".")
                        .orElse("");
    }

    private static String blame(Bench bench) {
        List<String> sentences = new ArrayList<>();
        Diff.Verdict whole = bench.last().verdict();
        String noun = bench.arePrograms() ? "program" : "file";
        for (Diff.Verdict verdict : List.of(Diff.Verdict.SLOWER, Diff.Verdict.FASTER)) {
            String heading = verdict == Diff.Verdict.SLOWER ? "Slower" : "Faster";
            List<String> rows = Stream.of(bench.passes(), bench.functions(), bench.phases())
                    .map(kind -> changed(kind, verdict))
                    .filter(names -> !names.isEmpty())
                    .findFirst()
                    .orElse(List.of());
            List<String> files = bench.files().stream()
                    .filter(file -> file.verdict() == verdict)
                    .map(file -> file.name() + " (" + changeOf(file.change(), Double.NaN) + ")")
                    .toList();
            if (!rows.isEmpty()) {
                sentences.add(heading + ": " + Wording.some(NAMES_IN_SENTENCE, rows) + ".");
            }
            if (!files.isEmpty() && bench.files().size() > 1) {
                sentences.add(heading + " in " + files.size() + " of "
                        + Numbers.counted(bench.files().size(), noun) + ": " + Wording.some(NAMES_IN_SENTENCE, files)
                        + ".");
            }
            if (rows.isEmpty() && verdict == whole && bench.whyUnsampled().isEmpty()) {
                sentences.add("No pass stands out from the rest.");
            }
        }
        return String.join(" ", sentences);
    }

    private static List<String> changed(List<Diff.Row> rows, Diff.Verdict verdict) {
        return rows.stream()
                .filter(row -> isChanged(row, verdict))
                .map(row -> row.name() + " ("
                        + (row.afterWeight() == 0 ? "gone" : changeOf(row.rawChange(), Double.NaN)) + ")")
                .toList();
    }

    /** The commands met the same machine, so a row that only fell behind the others is not slower. */
    private static boolean isChanged(Diff.Row row, Diff.Verdict verdict) {
        return row.verdict() == verdict
                && Math.abs(row.afterWeight() - row.beforeWeight()) > row.error()
                && (row.afterWeight() > row.beforeWeight()) == (verdict == Diff.Verdict.SLOWER);
    }

    private static String growthOf(Bench bench) {
        List<String> costly = bench.files().stream()
                .filter(file -> file.excess() > 0)
                .sorted(Comparator.comparingDouble(file -> -file.excess()))
                .map(file -> file.name() + " (" + Math.round(file.excess()) + " times)")
                .toList();
        String steepest = bench.growth().stream()
                .skip(1)
                .filter(row -> row.exponent() - row.error() > 1)
                .max(Comparator.comparingDouble(row -> row.exponent() - row.error()))
                .map(row -> ", and " + row.name() + " with the power " + powerOf(row))
                .orElse("");
        return (bench.growth().stream()
                                .findFirst()
                                .map(row -> "Time grows with size to the power " + powerOf(row) + steepest + ". ")
                                .orElse("")
                        + (costly.isEmpty()
                                ? ""
                                : "Far costlier than their size predicts: " + Wording.some(NAMES_IN_SENTENCE, costly)
                                        + "."))
                .strip();
    }

    private static String powerOf(Bench.GrowthRow row) {
        return Numbers.oneDecimal(row.exponent()) + " ± " + Numbers.oneDecimal(Math.max(0.05, row.error()));
    }

    public static Document of(Bench bench, OptionalDouble failAbove, int limit) {
        Document document = new Document();
        Optional<Gate> gate =
                failAbove.isPresent() ? Optional.of(bench.gate(failAbove.getAsDouble())) : Optional.empty();
        List<String> summary = new ArrayList<>(summary(bench));
        gate.ifPresent(found -> summary.add(
                switch (found.result()) {
                    case PASS ->
                        "Gate passed: no command is slower by more than " + Numbers.percent(failAbove.getAsDouble())
                                + ".";
                    case FAIL ->
                        "Gate failed: a command is slower by more than " + Numbers.percent(failAbove.getAsDouble())
                                + ".";
                    case UNKNOWN -> Wording.gateThatCannotTell(found);
                }));
        summary.forEach(document::paragraph);
        document.data()
                .with("summary", summary)
                .with("gate", gate.map(found -> found.result().label()).orElse(null))
                .with("rounds", bench.rounds());
        addCommands(document, bench);
        addPasses(document, bench, limit);
        addFiles(document, bench, limit);
        Table growth = new Table().numbers("power", "±").names("of");
        bench.growth().forEach(row -> growth.row(twoPlaces(row.exponent()), twoPlaces(row.error()), row.name()));
        document.table("Growth with size", growth)
                .data()
                .with(
                        "growth",
                        bench.growth().stream()
                                .map(row -> new Fields()
                                        .with("name", row.name())
                                        .with("exponent", DiffView.rounded(row.exponent()))
                                        .with("error", DiffView.rounded(row.error())))
                                .toList());
        List<String> notes = new ArrayList<>(
                gate.filter(found -> found.result() == Gate.Result.UNKNOWN).isPresent()
                        ? List.of()
                        : Doubt.inWords(bench.doubts()));
        if (!bench.whyUnsampled().isEmpty()) {
            notes.add("Passes are missing, and nothing shows that the commands compiled. " + bench.whyUnsampled());
        }
        notes.forEach(document::paragraph);
        document.data().with("notes", notes);
        return document;
    }

    private static String twoPlaces(double value) {
        return BigDecimal.valueOf(Math.round(value * 100), 2).toPlainString();
    }

    private static @Nullable BigDecimal finite(double value) {
        return Double.isFinite(value) ? DiffView.rounded(value) : null;
    }

    private static void addCommands(Document document, Bench bench) {
        Table table = new Table().numbers("CPU ms", "change").text("verdict").names("command");
        for (Bench.CommandRow row : bench.commands()) {
            boolean isFirst = table.isEmpty();
            table.row(
                    Numbers.millis(row.cpuNanos()),
                    isFirst ? "-" : changeOf(row.change(), row.error()),
                    isFirst
                            ? "baseline"
                            : row.verdict() == Diff.Verdict.SAME
                                            && (row.error() > SMALL_ERROR
                                                    || !bench.doubts().isEmpty())
                                    ? "inconclusive"
                                    : row.verdict().label(),
                    row.label());
        }
        List<Fields> rows = bench.commands().stream()
                .map(row -> new Fields()
                        .with("command", row.command())
                        .with("cpu_ns", row.cpuNanos())
                        .with("change", finite(row.change()))
                        .with("error", finite(row.error()))
                        .with("verdict", row.verdict().label()))
                .toList();
        document.table(
                        "Commands (the mean of " + Numbers.counted(bench.rounds(), "round")
                                + (bench.commands().size() == 1
                                        ? ")"
                                        : (bench.sharesCore() ? " on a shared core" : " in turns")
                                                + "; ± is the 95% error)"),
                        table)
                .data()
                .with("commands", rows);
        document.csv(rows, "command", "cpu_ns", "change", "error", "verdict");
    }

    private static void addPasses(Document document, Bench bench, int limit) {
        List<Diff.Row> shown = Cells.first(limit, bench.passes().isEmpty() ? bench.functions() : bench.passes());
        Table table = new Table()
                .text("verdict")
                .numbers("first ms", "last ms", "±", "change")
                .names("name");
        shown.forEach(row -> table.row(
                row.verdict() != Diff.Verdict.SAME && isChanged(row, row.verdict())
                        ? row.verdict().label()
                        : "-",
                Numbers.millis(row.beforeWeight()),
                Numbers.millis(row.afterWeight()),
                Numbers.millis(row.error()),
                changeOf(row.rawChange(), Double.NaN),
                row.name()));
        document.table((bench.passes().isEmpty() ? "Functions" : "Passes") + ", by self time in one round", table);
        Map.of("passes", bench.passes(), "phases", bench.phases(), "functions", bench.functions()).entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .forEach(kind -> document.data()
                        .with(
                                kind.getKey(),
                                Cells.first(limit, kind.getValue()).stream()
                                        .map(row -> DiffView.fieldsOf(row, true))
                                        .toList()));
        bench.profile().filter(profile -> bench.commands().size() == 1).ifPresent(profile -> {
            Table ranking = new Table().numbers("ms", "share").text("is").names("name", "phase");
            double scale = (double) bench.commands().get(0).cpuNanos()
                    / (double) profile.total().weight();
            List<Passes.RankedRow> rows = PassesView.supportedRows(profile, limit);
            rows.forEach(row -> ranking.row(
                    Numbers.millis(Math.round((double) row.self().weight() * scale)),
                    Numbers.percent(row.self().shareOf(profile.compile())),
                    kindOf(row),
                    row.name(),
                    row.phase().label()));
            document.table("Passes and other work, by self time in one round", ranking)
                    .data()
                    .with(
                            "profile",
                            rows.stream()
                                    .map(row -> new Fields()
                                            .with("name", row.name())
                                            .with("kind", kindOf(row))
                                            .with(
                                                    "cpu_ns",
                                                    Math.round(
                                                            (double) row.self().weight() * scale)))
                                    .toList());
        });
    }

    private static String kindOf(Passes.RankedRow row) {
        return row.kind().isEmpty() ? "work" : row.kind();
    }

    private static void addFiles(Document document, Bench bench, int limit) {
        boolean compares = bench.commands().size() > 1;
        String noun = bench.arePrograms() ? "program" : "file";
        List<Bench.FileRow> shown = Cells.first(limit, bench.files());
        Table table = (compares
                        ? new Table().text("verdict").numbers("first ms", "last ms", "change")
                        : new Table().numbers("CPU ms"))
                .numbers("bytes")
                .names(noun, "hottest pass");
        for (Bench.FileRow row : shown) {
            List<String> cells = new ArrayList<>(
                    compares
                            ? List.of(
                                    row.verdict() == Diff.Verdict.SAME
                                            ? "-"
                                            : row.verdict().label(),
                                    Numbers.millis(row.cpuNanos().get(0)),
                                    Numbers.millis(row.lastCpuNanos()),
                                    changeOf(row.change(), Double.NaN))
                            : List.of(Numbers.millis(row.cpuNanos().get(0))));
            cells.addAll(List.of(
                    row.bytes() == 0 ? "-" : Numbers.grouped(row.bytes()),
                    row.name(),
                    row.hottest().isEmpty() ? "-" : row.hottest()));
            table.row(cells);
        }
        document.table(bench.arePrograms() ? "Programs" : "Files", table)
                .data()
                .with(
                        "files",
                        shown.stream()
                                .map(row -> new Fields()
                                        .with("name", row.name())
                                        .with("bytes", row.bytes())
                                        .with("cpu_ns", row.cpuNanos())
                                        .with("change", finite(row.change()))
                                        .with("verdict", row.verdict().label())
                                        .with("hottest", row.hottest().isEmpty() ? null : row.hottest())
                                        .with("excess", row.excess() == 0 ? null : finite(row.excess())))
                                .toList());
        Cells.noteCut(document, limit, bench.files(), noun);
    }
}
