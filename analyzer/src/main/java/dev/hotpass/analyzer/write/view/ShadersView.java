package dev.hotpass.analyzer.write.view;

import dev.hotpass.analyzer.compile.ProgramCost;
import dev.hotpass.analyzer.compile.Shaders;
import dev.hotpass.analyzer.compile.WarmUpCheck;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.document.Table;
import dev.hotpass.model.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code shaders} report. */
public final class ShadersView {
    private static final int ITEMS_IN_CELL = 3;

    private ShadersView() {}

    public static Document of(Shaders shaders, Optional<WarmUpCheck> check, int limit) {
        Document document = new Document();
        String verdict = headline(shaders);
        String advice = adviceOf(shaders);
        document.paragraph(verdict)
                .data()
                .with("verdict", verdict)
                .with("advice", advice)
                .with("unit", shaders.event().unit().label());
        if (!advice.isEmpty()) {
            document.paragraph(advice);
        }
        check.ifPresent(found -> document.paragraph(sentenceOf(found)));
        List<Shaders.Program> shown = Cells.first(limit, shaders.programs());
        boolean showsStates = shown.stream().anyMatch(row -> !row.differsIn().isEmpty());
        boolean areFiles = shaders.capture().drawsNothing();
        Table table = areFiles ? tableOfFiles(shown) : tableOfPrograms(shown, shaders, showsStates);
        document.table(
                        (areFiles ? "Files" : "Programs")
                                + (shaders.runCount() > 1 ? " (the mean of " + shaders.runCount() + " runs)" : ""),
                        table)
                .data()
                .with("programs", shown.stream().map(ShadersView::fieldsOf).toList());
        Cells.noteCut(document, limit, shaders.programs(), areFiles ? "file" : "program");
        List<Note> notes = new ArrayList<>();
        if (shown.stream().anyMatch(Shaders.Program::isInferred)) {
            notes.add(Note.onAnswer(
                    "A ~ marks time that only the order of calls ties to the program: the driver compiled later on a thread of its own, or one call created several.",
                    ""));
        }
        if (!shaders.untiedFrames().isEmpty()) {
            notes.add(Note.onAnswer(
                    "No logged call shows which program was compiled in "
                            + (shaders.untiedFrames().size() == 1 ? "frame " : "frames ")
                            + Wording.some(ITEMS_IN_CELL, shaders.untiedFrames()) + ".",
                    ""));
        }
        notes.addAll(Note.of(shaders.reasons()));
        notes.addAll(Caveats.ofWarmCache(shaders.capture(), shaders.stalling().isEmpty()));
        Note.addTo(document, Wording.besideGate(notes, check.map(WarmUpCheck::gate)), false);
        document.data()
                .with("gate", check.map(found -> found.gate().result().label()).orElse(null))
                .with(
                        "warm_up",
                        check.map(found -> new Fields()
                                        .with("still_stalling", namesOf(found.stillStalling()))
                                        .with("new", namesOf(found.newlyStalling()))
                                        .with("cured_count", found.curedCount()))
                                .orElse(null))
                .with("runs", shaders.runCount())
                .with(
                        "notes",
                        Stream.concat(check.map(ShadersView::sentenceOf).stream(), Note.textsOf(notes).stream())
                                .toList());
        return document.csv(
                shown.stream()
                        .map(row -> fieldsOf(row)
                                .with(
                                        "frames",
                                        row.frames().stream()
                                                .map(String::valueOf)
                                                .collect(Collectors.joining(";")))
                                .with("callers", String.join(";", Wording.namesOf(row.callers())))
                                .with("sources", String.join(";", sourcesOf(row)))
                                .with(
                                        "pass",
                                        row.hottestPass()
                                                .map(Shaders.PassTime::name)
                                                .orElse("")))
                        .toList(),
                "id",
                "name",
                "outcome",
                "wall_ns",
                "stall_ns",
                "frames",
                "pass",
                "callers",
                "sources",
                "inferred",
                "cpu_ns",
                "bytes");
    }

    private static Table tableOfFiles(List<Shaders.Program> rows) {
        Table table = new Table().numbers("CPU ms", "wall ms", "bytes").names("file", "hottest pass");
        rows.forEach(row -> table.row(
                Numbers.millis(row.cpuNanos()),
                Numbers.millis(row.wallNanos()),
                bytesOf(row),
                row.program().name(),
                hottestOf(row)));
        return table;
    }

    private static Table tableOfPrograms(List<Shaders.Program> rows, Shaders shaders, boolean showsStates) {
        Table table = new Table()
                .numbers("wall ms", "CPU ms", "in frames ms", "bytes")
                .names("program")
                .text("outcome", "late frames");
        (showsStates ? table.names("differs in") : table).names("hottest pass", "asked for by", "source");
        for (Shaders.Program row : rows) {
            List<String> cells = new ArrayList<>(List.of(
                    (row.isInferred() ? "~" : "") + Numbers.millis(row.wallNanos()),
                    Numbers.millis(row.cpuNanos()),
                    shaders.hasFrames() ? Numbers.millis(row.stallNanos()) : "-",
                    bytesOf(row),
                    row.program().name(),
                    row.outcome().label(),
                    row.frames().isEmpty() && !shaders.reasons().isEmpty()
                            ? "cannot tell"
                            : Wording.some(ITEMS_IN_CELL, row.frames())));
            if (showsStates) {
                cells.add(row.differsIn().isEmpty() ? "-" : Wording.some(ITEMS_IN_CELL, row.differsIn()));
            }
            cells.add(hottestOf(row));
            cells.add(row.callers().isEmpty() ? "-" : Wording.chain(Cells.first(2, row.callers())));
            cells.add(Wording.some(ITEMS_IN_CELL, sourcesOf(row)));
            table.row(cells);
        }
        return table;
    }

    private static String bytesOf(Shaders.Program row) {
        return row.program().bytes() == 0 ? "-" : Numbers.grouped(row.program().bytes());
    }

    private static String hottestOf(Shaders.Program row) {
        return row.hottestPass()
                .map(pass -> Wording.pass(pass.name(), pass.isRecovered()))
                .orElse("-");
    }

    /** About the program that speaks for those that made frames late, or for all where frames are not known. */
    private static String adviceOf(Shaders shaders) {
        return ProgramCost.leading((shaders.hasFrames() ? shaders.stalling() : shaders.programs())
                        .stream()
                                .map(row -> new ProgramCost(
                                        row.program(),
                                        shaders.hasFrames() ? row.stallNanos() : row.wallNanos(),
                                        row.outcome(),
                                        row.isInferred(),
                                        row.causeAndCure()))
                                .toList())
                .map(cost -> Wording.about(cost.program().name(), cost.advice().text()))
                .orElse("");
    }

    public static String headline(Shaders shaders) {
        if (shaders.programs().isEmpty()) {
            return "No program is left. Check the filters.";
        }
        Shaders.Program first = shaders.programs().get(0);
        int stallingCount = shaders.stalling().size();
        boolean areFiles = shaders.capture().drawsNothing();
        ToLongFunction<Shaders.Program> nanosOf = areFiles ? Shaders.Program::cpuNanos : Shaders.Program::wallNanos;
        return Numbers.counted(shaders.programs().size(), areFiles ? "file" : "program") + " took "
                + Numbers.roughMillis(
                        shaders.programs().stream().mapToLong(nanosOf).sum())
                + (areFiles
                        ? " ms of CPU time."
                        : " ms to build"
                                + (stallingCount > 0
                                        ? ", and " + Numbers.grouped(stallingCount) + " made frames late"
                                                + (shaders.possiblyLostCount() > shaders.lostCount()
                                                        ? ", or may have."
                                                        : ".")
                                        : shaders.reasons().isEmpty() ? ", and none made a frame late." : "."))
                + " The costliest, " + first.program().name() + ", took "
                + Numbers.roughMillis(nanosOf.applyAsLong(first))
                + " ms"
                + first.hottestPass()
                        .map(pass -> "; its hottest pass is " + Wording.pass(pass.name(), pass.isRecovered()))
                        .orElse("")
                + ".";
    }

    private static String sentenceOf(WarmUpCheck check) {
        String cured = Numbers.counted(check.curedCount(), "listed program") + " no longer stalled a frame.";
        return switch (check.gate().result()) {
            case PASS -> "Gate passed: " + cured;
            case FAIL ->
                "Gate failed. Still stalling: " + Wording.some(10, namesOf(check.stillStalling())) + ". New: "
                        + Wording.some(10, namesOf(check.newlyStalling())) + ". " + cured;
            case UNKNOWN -> Wording.gateThatCannotTell(check.gate());
        };
    }

    private static Fields fieldsOf(Shaders.Program row) {
        return new Fields()
                .with("id", row.program().id())
                .with("name", row.program().name())
                .with("sources", sourcesOf(row))
                .with("outcome", row.outcome().label())
                .with(
                        "outcomes",
                        row.nanosByOutcome().entrySet().stream()
                                .map(part -> new Fields()
                                        .with("outcome", part.getKey().label())
                                        .with("wall_ns", part.getValue()))
                                .toList())
                .with("differs_in", row.differsIn())
                .with("wall_ns", row.wallNanos())
                .with("cpu_ns", row.cpuNanos())
                .with("bytes", row.program().bytes() == 0 ? null : row.program().bytes())
                .with("stall_ns", row.stallNanos())
                .with("frames", row.frames())
                .with("callers", Wording.namesOf(row.callers()))
                .with(
                        "passes",
                        row.passes().stream()
                                .map(pass -> new Fields()
                                        .with("name", pass.name())
                                        .with("self_weight", pass.selfWeight())
                                        .with("recovered", pass.isRecovered()))
                                .toList())
                .with(
                        "hottest_pass",
                        row.hottestPass().map(Shaders.PassTime::name).orElse(null))
                .with("inferred", row.isInferred())
                .with("advice", row.advice());
    }

    private static List<String> sourcesOf(Shaders.Program row) {
        return row.program().sources().stream()
                .map(source -> source.toString().replace('\\', '/'))
                .toList();
    }

    private static List<String> namesOf(List<Shaders.Program> rows) {
        return rows.stream().map(row -> row.program().name()).toList();
    }
}
