package dev.hotpass.formats.files;

import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.listing.ListedSample;
import dev.hotpass.model.listing.ListingSink;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.HashMap;
import java.util.Map;

/** Builds a recording from listed samples, and remembers where in the text each stood. Empty for a binary capture. */
final class LineNumbers implements ListingSink {
    private final RecordingBuilder recording;
    private final LongArrayList firstLines = new LongArrayList();

    /** Only for samples whose frames do not simply follow the header, one a line. */
    private final Map<Integer, long[]> frameLinesByRow = new HashMap<>();

    private boolean isOneLineEach;

    LineNumbers(RecordingBuilder recording) {
        this.recording = recording;
    }

    @Override
    public boolean accept(ListedSample sample) {
        int stack = StackTable.EMPTY;
        long[] lines = new long[sample.depth()];
        for (int i = lines.length - 1; i >= 0; i--) {
            stack = recording.stacks().child(stack, sample.frame(i));
            lines[i] = sample.frameLine(i);
        }
        if (lines.length > 0 && lines[lines.length - 1] != sample.firstLine() + lines.length) {
            frameLinesByRow.put(firstLines.size(), lines);
        }
        firstLines.add(sample.firstLine());
        recording.addSample(
                stack, sample.thread(), sample.event(), sample.timeNanos(), SampleTable.NO_CPU, sample.weight());
        return true;
    }

    @Override
    public void flush() {}

    void setOneLineEach(long[] lines) {
        firstLines.addElements(0, lines);
        isOneLineEach = true;
    }

    boolean isOneLineEach() {
        return isOneLineEach;
    }

    /** @param ifConverted the line that the sample has in a conversion to text */
    long firstLine(int row, long ifConverted) {
        return row < firstLines.size() ? firstLines.getLong(row) : ifConverted;
    }

    long frameLine(int row, long firstLine, int index) {
        long[] lines = frameLinesByRow.isEmpty() ? null : frameLinesByRow.get(row);
        if (lines != null) {
            return lines[Math.min(index, lines.length - 1)];
        }
        return isOneLineEach ? firstLine : firstLine + 1 + index;
    }
}
