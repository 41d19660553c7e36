package dev.hotpass.analyzer.opening;

import static java.util.Objects.requireNonNull;

import dev.hotpass.analysis.Analyses;
import dev.hotpass.analysis.select.SampleRules;
import dev.hotpass.analyzer.search.LineSearch;
import dev.hotpass.analyzer.search.Query;
import dev.hotpass.analyzer.transform.Filter;
import dev.hotpass.formats.files.Listings;
import dev.hotpass.formats.input.ReadOptions;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Tables;
import dev.hotpass.model.listing.ListingSink;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A search of one file's lines. Its output opens only once the file has proved to be a capture. */
public final class FileSearch implements Listings.Sinks {
    private final Query query;
    private final long maxLines;
    private final Visit visit;
    private final java.util.function.Function<Recording, Analyses> analyses;
    private final LineSearch.Outputs outputs;
    private final String fileName;
    private final boolean followsMatches;
    private @Nullable SampleRules rules;
    private @Nullable LineSearch lines;

    public FileSearch(
            Query query,
            long maxLines,
            Visit visit,
            java.util.function.Function<Recording, Analyses> analyses,
            LineSearch.Outputs outputs,
            String fileName,
            boolean followsMatches) {
        this.query = query;
        this.maxLines = maxLines;
        this.visit = visit;
        this.analyses = analyses;
        this.outputs = outputs;
        this.fileName = fileName;
        this.followsMatches = followsMatches;
    }

    /** Returns the capture's tables and facts. */
    public Recording run(Path file, ReadOptions options, Filter filter) {
        Listings.Foresight foresight = !filter.needsWholeCapture()
                ? Listings.Foresight.NONE
                : filter.needsWholeStacks() ? Listings.Foresight.STACKS : Listings.Foresight.THREADS;
        Recording listed = Listings.list(file, options, foresight, this);
        visit.close(listed, requireNonNull(rules));
        return listed;
    }

    /** What was found, even if the file turned out to be damaged further on. */
    public LineSearch.Totals totals() {
        return lines == null ? LineSearch.Totals.NONE : lines.totals();
    }

    @Override
    public ListingSink open(Tables tables, @Nullable Recording whole) throws IOException {
        rules = visit.rulesFor(tables, whole == null ? null : analyses.apply(whole));
        lines = new LineSearch(query, tables, rules, maxLines, outputs.open(fileName, followsMatches));
        return lines;
    }
}
