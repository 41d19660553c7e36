package dev.hotpass.analyzer.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.report.Diff;
import dev.hotpass.analyzer.transform.Filter;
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
    private @Nullable Diff diff;
    private final Map<String, Series> seriesByLabel = new LinkedHashMap<>();
    private final List<Filter.Flag> readingFlags;

    /** @param isComparison whether captures will come through {@link #addRun}, and through nothing else */
    public ReportPage(boolean isComparison, Filter filter, FrameOptions options, List<Filter.Flag> readingFlags) {
        this.readingFlags = readingFlags;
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
    public void addRun(String name, SelectedAnalysis shown, SelectedAnalysis compared, boolean isBefore) {
        seriesOf(isBefore ? BEFORE : AFTER)
                .add(name, shown, shown, compared.recording().tables());
        tables.mixesFormats |= shown != compared;
    }

    /** Lets the page hold the sources in these folders: those of the side before, and those of any other series. */
    public void addSources(Path beforeFolder, Path folder) {
        seriesByLabel.forEach((label, series) -> series.sourceFolder = label.equals(BEFORE) ? beforeFolder : folder);
    }

    /** Call it after the last run. */
    public void finishComparison(Diff found, Optional<FrameReport> beforeFrames, Optional<FrameReport> afterFrames) {
        diff = found;
        beforeFrames.ifPresent(requireNonNull(seriesByLabel.get(BEFORE))::setFrames);
        afterFrames.ifPresent(requireNonNull(seriesByLabel.get(AFTER))::setFrames);
    }

    /** For a page of one capture. Its frames are the same whichever event is shown. */
    public void setFrames(FrameReport frames) {
        seriesByLabel.values().forEach(series -> series.setFrames(frames));
    }

    /** Slices stand in for them in a trace that has none. */
    public boolean hasSamples() {
        return seriesByLabel.values().stream()
                .anyMatch(series -> series.rows.size() > 0 || series.compiles().hasSlicesAlone());
    }

    public void write(String title, Privacy privacy, Writer out) throws IOException {
        List<Series> allSeries = List.copyOf(seriesByLabel.values());

        ByteArrayOutputStream description = new ByteArrayOutputStream();
        try (Writer json = new OutputStreamWriter(new DeflaterOutputStream(description), UTF_8)) {
            Json.write(
                    PageDescription.of(
                            tables,
                            allSeries,
                            diff,
                            filter,
                            readingFlags,
                            options.orFrameRateOf(allSeries.get(0).facts()).framesPerSecond(),
                            privacy),
                    privacy,
                    json);
        }
        ByteArrayOutputStream columns = new ByteArrayOutputStream();
        try (OutputStream deflated = new DeflaterOutputStream(columns)) {
            PageColumns.write(tables, allSeries, deflated);
        }
        PageTemplate.write(privacy.of(title), description.toByteArray(), columns.toByteArray(), out);
    }

    private void add(String label, String name, SelectedAnalysis capture, SelectedAnalysis ofFirstEvent) {
        seriesOf(label).add(name, capture, ofFirstEvent, capture.recording().tables());
    }

    private Series seriesOf(String label) {
        return seriesByLabel.computeIfAbsent(label, unused -> new Series(label, tables, options.compiles()));
    }
}
