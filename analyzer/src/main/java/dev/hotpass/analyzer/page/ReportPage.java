package dev.hotpass.analyzer.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.report.Diff;
import dev.hotpass.analyzer.report.PageOptions;
import dev.hotpass.analyzer.transform.CpuMode;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.analyzer.write.document.Fields;
import dev.hotpass.analyzer.write.document.Json;
import dev.hotpass.model.text.Privacy;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.DeflaterOutputStream;
import org.jspecify.annotations.Nullable;

/** One offline page. It takes captures one at a time, and keeps of each only what the page shows. */
public final class ReportPage {
    private static final String BEFORE = "before";
    private static final String AFTER = "after";

    private final PageTables tables;
    private final Filter filter;
    private final FrameOptions options;
    private final PageLimits limits;
    private final SideRuns beforeRuns = new SideRuns();
    private final SideRuns afterRuns = new SideRuns();
    private @Nullable Fields changes;
    private final Map<String, Series> seriesByLabel = new LinkedHashMap<>();
    private final PageOptions extras;

    /** @param isComparison whether captures will come through {@link #addRun}, and through nothing else */
    public ReportPage(
            boolean isComparison, Filter filter, FrameOptions options, PageOptions extras, PageLimits limits) {
        this.limits = limits;
        this.extras = extras;
        this.filter = filter;
        this.options = options;
        tables = new PageTables(isComparison);
    }

    /** Adds a capture that was narrowed to events which add up. */
    public void add(String name, SelectedAnalysis capture) {
        add(
                seriesByLabel.isEmpty()
                        ? capture.recording().event().name()
                        : seriesByLabel.keySet().iterator().next(),
                name,
                capture,
                capture);
    }

    /** Adds a capture whose events the reader is to choose among. Those on the CPU come first. */
    public void addEventsApart(String name, List<SelectedAnalysis> byEvent) {
        List<SelectedAnalysis> sampled = new ArrayList<>(byEvent);
        sampled.removeIf(selected -> selected.recording().samples().size() == 0);
        sampled.sort(
                Comparator.comparing(selected -> selected.recording().event().offCpu()));
        for (SelectedAnalysis selected : sampled) {
            Event event = selected.recording().event();
            // A clock without periods counts samples, which do not add to another capture's nanoseconds.
            add(event.lacksPeriods() ? event.name() + " (no periods)" : event.name(), name, selected, sampled.get(0));
        }
    }

    /**
     * Adds a run to one side of a comparison. The runs before come first.
     *
     * @param compared the run, less what the other side's format lacks
     */
    @SuppressWarnings("ReferenceEquality") // A run that lacks nothing is compared as it is shown.
    public void addRun(
            String name,
            SelectedAnalysis shown,
            SelectedAnalysis compared,
            Optional<FrameReport> frames,
            boolean isBefore) {
        (isBefore ? beforeRuns : afterRuns)
                .add(name, shown, compared.recording().tables(), frames);
        seriesOf(isBefore ? BEFORE : AFTER)
                .add(name, shown, shown, compared.recording().tables());
        tables.mixesFormats |= shown != compared;
    }

    /** Lets the page hold the sources in these folders: those of the side before, and those of any other series. */
    public void addSources(Path beforeFolder, Path folder) {
        seriesByLabel.forEach((label, series) -> series.sourceFolder = label.equals(BEFORE) ? beforeFolder : folder);
    }

    /** Call it after the last run. */
    public void finishComparison(Diff diff) {
        changes = ChangesDescription.of(tables, diff, finishSide(BEFORE, beforeRuns), finishSide(AFTER, afterRuns));
    }

    /** A side of one run has that run's frames. Of several, each that a row leads to becomes a series of its own. */
    private ChangesDescription.Side finishSide(String label, SideRuns runs) {
        Map<Integer, Integer> seriesByRun = new HashMap<>();
        for (SideRuns.Run run : runs.kept()) {
            String ownLabel = runs.count() == 1 ? label : label + ", run " + run.number() + " of " + runs.count();
            Series series = seriesOf(ownLabel);
            if (runs.count() > 1) {
                series.add(run.name(), run.analysis(), run.analysis(), run.named());
            }
            series.setFrames(run.frames().stream().toList());
            seriesByRun.put(run.number(), List.copyOf(seriesByLabel.keySet()).indexOf(ownLabel));
        }
        return new ChangesDescription.Side(runs, seriesByRun);
    }

    /**
     * For a page of one capture. Its frames are the same whichever event is shown.
     *
     * @param reports one for each process; the page opens on the first
     */
    public void setFrames(List<FrameReport> reports) {

        seriesByLabel.values().forEach(series -> series.setFrames(reports));
    }

    /** Slices stand in for them in a trace that has none. */
    public boolean hasSamples() {
        return seriesByLabel.values().stream()
                .anyMatch(series -> series.hasSamples() || series.compiles().hasSlicesAlone());
    }

    public void write(String title, Privacy privacy, Writer out) throws IOException {
        List<Series> allSeries = List.copyOf(seriesByLabel.values());

        double framesPerSecond = options.orFrameRateOf(allSeries.get(0).facts()).framesPerSecond();
        boolean isFiltered = filter.looksAtThreads()
                || filter.looksAtTimes()
                || filter.looksAtStacks()
                || filter.cpuMode() == CpuMode.OFF;
        List<Fields> described = new ArrayList<>();
        List<PageRows> rows = new ArrayList<>();
        for (Series series : allSeries) {
            Compiles compiles = series.compiles();
            Holdings held = new Holdings(series, compiles, limits);
            rows.add(held.rows.rows());
            described.add(new SeriesDescription(series, compiles, held, isFiltered, framesPerSecond)
                    .describe(tables, privacy));
        }

        ByteArrayOutputStream description = new ByteArrayOutputStream();
        try (Writer json = new OutputStreamWriter(new DeflaterOutputStream(description), UTF_8)) {
            Json.writeCompactly(PageDescription.of(tables, described, changes, filter, extras, privacy), privacy, json);
        }
        ByteArrayOutputStream columns = new ByteArrayOutputStream();
        try (OutputStream deflated = new DeflaterOutputStream(columns)) {
            PageColumns.write(tables, rows, deflated);
        }
        PageTemplate.write(privacy.of(title), description.toByteArray(), columns.toByteArray(), out);
    }

    private void add(String label, String name, SelectedAnalysis capture, SelectedAnalysis ofFirstEvent) {
        seriesOf(label).add(name, capture, ofFirstEvent, capture.recording().tables());
    }

    private Series seriesOf(String label) {
        return seriesByLabel.computeIfAbsent(label, unused -> new Series(label, tables, options.compiles(), limits));
    }
}
