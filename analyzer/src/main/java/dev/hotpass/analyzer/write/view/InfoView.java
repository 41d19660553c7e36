package dev.hotpass.analyzer.write.view;

import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.analyzer.model.Unit;
import dev.hotpass.analyzer.report.Info;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.document.Table;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.run.RunFacts;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.model.text.SymbolAdvice;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The {@code info} report. */
public final class InfoView {
    private InfoView() {}

    public static Document of(Info info, int limit) {
        Document document = new Document();
        addFacts(document, info);
        addMarks(document, info.facts(), limit);
        addEvents(document, info);
        addThreads(document, info, limit);
        addUnnamedLibraries(document, info, limit);
        document.data().with("warnings", info.facts().warnings());
        return document;
    }

    private static void addFacts(Document document, Info info) {
        CaptureFacts facts = info.facts();
        Table table = new Table().text("").names("").row("format", facts.format());
        Fields properties = new Fields();
        for (Map.Entry<String, String> property : facts.properties().entrySet()) {
            table.row(property.getKey(), property.getValue());
            properties.with(property.getKey(), property.getValue());
        }
        boolean hasTimes = facts.startNanos() != SampleTable.NO_TIME;
        if (hasTimes) {
            table.row(
                    "duration",
                    Numbers.millis(facts.endNanos() - facts.startNanos()) + " ms, from "
                            + Numbers.seconds(facts.startNanos(), RoundingMode.FLOOR) + " to "
                            + Numbers.seconds(facts.endNanos(), RoundingMode.CEILING));
        }
        table.row("samples", Numbers.grouped(info.sampleCount()))
                .row("lost samples", Numbers.grouped(facts.lostSamples()));
        if (info.hasCallGraphs()) {
            table.row(
                    "cut-off stacks",
                    Numbers.grouped(info.cutOffSamples()) + " ("
                            + Numbers.percent((double) info.cutOffSamples() / (double) Math.max(1, info.sampleCount()))
                            + ")");
        } else {
            table.row("call graphs", "none; record with -g to see callers");
        }
        if (facts.unendedOffCpuSamples() > 0) {
            table.row("unended waits", facts.unendedOffCpuSamples() + " (left out: their threads never ran again)");
        }
        document.table("", table)
                .data()
                .with("format", facts.format())
                .with("samples", info.sampleCount())
                .with("lost_samples", facts.lostSamples())
                .with("cut_off_samples", info.cutOffSamples())
                .with("unended_off_cpu_samples", facts.unendedOffCpuSamples())
                .with("call_graphs", info.hasCallGraphs())
                .with("start_ns", hasTimes ? facts.startNanos() : null)
                .with("end_ns", hasTimes ? facts.endNanos() : null)
                .with("properties", properties);
    }

    private static void addMarks(Document document, CaptureFacts facts, int limit) {
        List<RunFacts.RunMark> marks = Cells.first(limit, facts.run().marks());
        if (!marks.isEmpty()) {
            Table table = new Table().numbers("at").names("mark");
            marks.forEach(mark ->
                    table.row(Numbers.roughSeconds(Math.max(0, mark.timeNanos() - facts.startNanos())), mark.name()));
            document.table("", table);
            Cells.noteCut(document, limit, facts.run().marks(), "mark");
        }
        document.data()
                .with(
                        "marks",
                        marks.stream()
                                .map(mark ->
                                        new Fields().with("name", mark.name()).with("time_ns", mark.timeNanos()))
                                .toList());
    }

    private static void addEvents(Document document, Info info) {
        Table table = new Table().names("event").numbers("samples", "weight").text("");
        List<Fields> events = new ArrayList<>();
        for (Info.EventRow row : info.events()) {
            Event event = row.event();
            table.row(
                    event.name(),
                    Numbers.grouped(row.amount().samples()),
                    Numbers.weight(row.amount().weight(), event.unit()),
                    (event.unit() == Unit.NANOSECONDS ? "ms" : "") + (event.offCpu() ? " off the CPU" : ""));
            events.add(new Fields()
                    .with("name", event.name())
                    .with("unit", event.unit().label())
                    .withAmount("", row.amount())
                    .with("off_cpu", event.offCpu()));
        }
        document.table("", table).data().with("events", events);
        addCsv(document, "event", events);
    }

    private static void addThreads(Document document, Info info, int limit) {
        Table table = new Table().numbers("samples", "pid/tid").names("thread");
        List<Fields> threads = new ArrayList<>();
        for (Info.ThreadRow row : Cells.first(limit, info.threads())) {
            SampledThread thread = row.thread();
            table.row(
                    Numbers.grouped(row.samples()),
                    thread.ids(),
                    thread.name() + Wording.roleOf(thread.pid(), info.facts()));
            threads.add(new Fields()
                    .with("pid", thread.pidOrTid())
                    .with("tid", thread.tid())
                    .with("name", thread.name())
                    .with("samples", row.samples()));
        }
        document.table("", table).data().with("threads", threads);
        Cells.noteCut(document, limit, info.threads(), "thread");
        addCsv(document, "thread", threads);
    }

    private static void addUnnamedLibraries(Document document, Info info, int limit) {
        List<Fields> libraries = new ArrayList<>();
        if (!info.unnamedLibraries().isEmpty()) {
            Info.EventRow first = info.events().get(0);
            Table table = Cells.amountColumns(new Table(), "", first.event())
                    .names("library")
                    .text("supply");
            for (Info.UnnamedLibrary row : Cells.first(limit, info.unnamedLibraries())) {
                List<String> cells = Cells.of(row.amount(), first.amount(), first.event());
                cells.addAll(List.of(row.library().path(), SymbolAdvice.phrase(row.library())));
                table.row(cells);
                libraries.add(new Fields()
                        .with("name", row.library().path())
                        .with("build_id", row.library().buildId())
                        .withAmount("", row.amount())
                        .with("supply", SymbolAdvice.phrase(row.library())));
            }
            document.table("Libraries with unnamed frames", table);
            Cells.noteCut(document, limit, info.unnamedLibraries(), "row");
        }
        document.data().with("unnamed_libraries", libraries);
        addCsv(document, "unnamed_library", libraries);
    }

    private static void addCsv(Document document, String kind, List<Fields> rows) {
        document.csvOfKind(kind, rows, "name", "pid", "tid", "samples", "weight", "unit");
    }
}
