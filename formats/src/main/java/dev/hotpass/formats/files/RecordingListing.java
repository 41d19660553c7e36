package dev.hotpass.formats.files;

import dev.hotpass.model.Recording;
import dev.hotpass.model.Tables;
import dev.hotpass.model.listing.ListedSample;
import dev.hotpass.model.listing.SampleText;
import java.util.ArrayList;
import java.util.List;

/** Steps through a recording's samples as if they were text: a header, the frames leaf first, a blank line. */
final class RecordingListing implements ListedSample {
    private final Recording recording;
    private final LineNumbers numbers;
    private int row = -1;
    private int[] frames = new int[0];
    private long firstLine;
    private long nextLine;

    RecordingListing(Recording recording, LineNumbers numbers) {
        this.recording = recording;
        this.numbers = numbers;
        nextLine = SampleText.preamble(recording).isEmpty() ? 1 : 2;
    }

    boolean advance() {
        if (++row == recording.samples().size()) {
            return false;
        }
        frames = recording.stacks().framesLeafFirst(recording.samples().stack(row));
        firstLine = numbers.firstLine(row, nextLine);
        nextLine = firstLine + frames.length + 2;
        return true;
    }

    @Override
    public Tables tables() {
        return recording.tables();
    }

    @Override
    public int thread() {
        return recording.samples().thread(row);
    }

    @Override
    public int event() {
        return recording.samples().event(row);
    }

    @Override
    public long timeNanos() {
        return recording.samples().timeNanos(row);
    }

    @Override
    public long weight() {
        return recording.samples().weight(row);
    }

    @Override
    public long count() {
        return recording.samples().count(row);
    }

    @Override
    public int depth() {
        return frames.length;
    }

    @Override
    public int frame(int index) {
        return frames[index];
    }

    @Override
    public long frameLine(int index) {
        return numbers.frameLine(row, firstLine, index);
    }

    @Override
    public long firstLine() {
        return firstLine;
    }

    @Override
    public List<String> lines() {
        if (numbers.isOneLineEach()) {
            return List.of(SampleText.folded(tables(), thread(), frames, weight()));
        }
        List<String> lines = new ArrayList<>(List.of(SampleText.header(recording, row)));
        for (int frame : frames) {
            lines.add(SampleText.frame(recording.tables(), frame));
        }
        lines.add("");
        return lines;
    }
}
