package dev.hotpass.analyzer.read.formats;

import dev.hotpass.analyzer.model.ListedSample;
import dev.hotpass.analyzer.model.Profile;
import dev.hotpass.analyzer.model.SampleText;
import dev.hotpass.analyzer.model.Tables;
import java.util.ArrayList;
import java.util.List;

/** Steps through a profile's samples as if they were text: a header, the frames leaf first, a blank line. */
final class ProfileListing implements ListedSample {
    private final Profile profile;
    private final LineNumbers numbers;
    private int row = -1;
    private int[] frames = new int[0];
    private long firstLine;
    private long nextLine = 1;

    ProfileListing(Profile profile, LineNumbers numbers) {
        this.profile = profile;
        this.numbers = numbers;
    }

    boolean advance() {
        if (++row == profile.samples().size()) {
            return false;
        }
        frames = profile.stacks().framesLeafFirst(profile.samples().stack(row));
        firstLine = numbers.firstLine(row, nextLine);
        nextLine = firstLine + frames.length + 2;
        return true;
    }

    @Override
    public Tables tables() {
        return profile.tables();
    }

    @Override
    public int thread() {
        return profile.samples().thread(row);
    }

    @Override
    public int event() {
        return profile.samples().event(row);
    }

    @Override
    public long timeNanos() {
        return profile.samples().timeNanos(row);
    }

    @Override
    public long weight() {
        return profile.samples().weight(row);
    }

    @Override
    public long count() {
        return profile.samples().count(row);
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
        List<String> lines = new ArrayList<>(List.of(SampleText.header(profile, row)));
        for (int frame : frames) {
            lines.add(SampleText.frame(profile.tables(), frame));
        }
        lines.add("");
        return lines;
    }
}
