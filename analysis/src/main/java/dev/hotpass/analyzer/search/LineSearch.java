package dev.hotpass.analyzer.search;

import dev.hotpass.analysis.select.SampleRules;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.model.Tables;
import dev.hotpass.model.listing.ListedSample;
import dev.hotpass.model.listing.ListingSink;
import java.io.IOException;
import java.util.List;

/** Finds the matching lines of one capture as its samples go by, keeping nothing for each. */
public final class LineSearch implements ListingSink {
    /** Makes the output for each file in turn. */
    public interface Outputs {
        /** @param followsMatches whether an earlier file had any */
        Output open(String fileName, boolean followsMatches) throws IOException;
    }

    /** Takes what is found. */
    public interface Output {
        /** For a search that only counts. */
        Output NOWHERE = new Output() {
            @Override
            public void match(long lineNumber, Tables tables, int frame) {}
        };

        /** Whether {@link #context} needs to be called. */
        default boolean showsContext() {
            return false;
        }

        /** Whether an inlined frame's library matters, which only its callers can tell. */
        default boolean showsLibraries() {
            return false;
        }

        void match(long lineNumber, Tables tables, int frame) throws IOException;

        default void context(long lineNumber, String line) throws IOException {}

        /** Whether the last match is still owed lines of context. */
        default boolean awaitsContext() {
            return false;
        }

        default void flush() throws IOException {}
    }

    /** @param searched the samples that passed the filter, up to where the search stopped */
    public record Totals(long lineCount, Amount matching, Amount searched, Event event) {
        public static final Totals NONE = new Totals(0, Amount.ZERO, Amount.ZERO, Event.SAMPLES);

        public Totals plus(Totals other) {
            return new Totals(
                    lineCount + other.lineCount,
                    matching.plus(other.matching),
                    searched.plus(other.searched),
                    searched.samples() > 0 ? event : other.event);
        }
    }

    private final Query query;
    private final Tables tables;
    private final SampleRules rules;
    private final Query.FrameMarks marks;
    private final long maxLines;
    private final Output output;
    private long lineCount;
    private long matchingSamples;
    private long matchingWeight;
    private long searchedSamples;
    private long searchedWeight;
    private int event = -1;

    public LineSearch(Query query, Tables tables, SampleRules rules, long maxLines, Output output) {
        this.query = query;
        this.tables = tables;
        this.rules = rules;
        this.marks = new Query.FrameMarks(query, tables);
        this.maxLines = maxLines;
        this.output = output;
    }

    @Override
    public boolean accept(ListedSample sample) throws IOException {
        if (lineCount > 0 && lineCount == maxLines) {
            // Only the last match's context is left, and it ends at a sample that the filter drops.
            if (!rules.keeps(sample)) {
                return false;
            }
            offerContext(sample, sample.lines(), 0, Long.MAX_VALUE);
            return output.awaitsContext();
        } else if (!rules.keeps(sample)) {
            return true;
        }
        event = event < 0 ? sample.event() : event;
        searchedSamples += sample.count();
        searchedWeight += sample.weight();
        if (searchedWeight < 0) {
            throw Amount.overweight("the capture");
        }
        long earlierLineCount = lineCount;
        List<String> lines = output.showsContext() ? sample.lines() : List.of();
        int nextContext = 0;
        int end = Math.min(eligibleDepth(sample), rules.shownDepth(sample));
        for (int i = 0; i < end && lineCount < maxLines; i++) {
            int frame = sample.frame(i);
            if ((marks.of(frame) & Query.FrameMarks.MATCH) != 0 && !rules.hides(frame)) {
                long lineNumber = sample.frameLine(i);
                nextContext = Math.max(nextContext, offerContext(sample, lines, nextContext, lineNumber) + 1);
                output.match(lineNumber, tables, frame);
                lineCount++;
            }
        }
        offerContext(sample, lines, nextContext, Long.MAX_VALUE);
        if (lineCount > earlierLineCount) {
            matchingSamples += sample.count();
            matchingWeight += sample.weight();
        }
        return lineCount < maxLines || output.awaitsContext();
    }

    @Override
    public String requiredText() {
        return rules.looksAtFrames() || output.showsContext() || output.showsLibraries() ? "" : query.requiredText();
    }

    @Override
    public void flush() throws IOException {
        output.flush();
    }

    public Totals totals() {
        return new Totals(
                lineCount,
                new Amount(matchingSamples, matchingWeight),
                new Amount(searchedSamples, searchedWeight),
                event < 0 ? Event.SAMPLES : tables.events().get(event));
    }

    /** How many frames, from the leaf, lie below the outermost one that {@code --under} matches. */
    private int eligibleDepth(ListedSample sample) {
        if (query.under() == null) {
            return sample.depth();
        }
        int index = sample.depth() - 1;
        while (index > 0 && (marks.of(sample.frame(index)) & Query.FrameMarks.OPENS) == 0) {
            index--;
        }
        return index;
    }

    /** Offers the lines from index {@code from} up to the given number, and returns that line's index. */
    private int offerContext(ListedSample sample, List<String> lines, int from, long beforeLineNumber)
            throws IOException {
        int end = (int) Math.min(lines.size(), beforeLineNumber - sample.firstLine());
        for (int index = from; index < end; index++) {
            output.context(sample.firstLine() + index, lines.get(index));
        }
        return end;
    }
}
