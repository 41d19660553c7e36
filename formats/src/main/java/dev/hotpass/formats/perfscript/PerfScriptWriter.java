package dev.hotpass.formats.perfscript;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpass.formats.copy.CopyMarks;
import dev.hotpass.model.Frame;
import dev.hotpass.model.IntervalTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import dev.hotpass.model.listing.SampleText;
import dev.hotpass.model.text.Printable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Writes each sample as a header, its frames leaf first, and a blank line. These are the lines that grep numbers. */
public final class PerfScriptWriter {
    private static final int ADDRESS_COLUMNS = 16;

    private PerfScriptWriter() {}

    /** Returns a warning for each thing that the format cannot hold. */
    public static List<String> write(Recording recording, OutputStream out) throws IOException {
        String preamble = SampleText.preamble(recording);
        if (!preamble.isEmpty()) {
            out.write((Printable.of(preamble) + "\n").getBytes(UTF_8));
        }
        boolean hasNanos = needsNanos(recording);
        StackTable stacks = recording.stacks();
        byte[][] linesByFrame = new byte[recording.tables().frames().size()][];
        for (int row = 0; row < recording.samples().size(); row++) {
            out.write((Printable.of(SampleText.header(recording, row, hasNanos)) + "\n").getBytes(UTF_8));
            for (int stack = recording.samples().stack(row); stack != StackTable.EMPTY; stack = stacks.parent(stack)) {
                int frame = stacks.frame(stack);
                if (linesByFrame[frame] == null) {
                    linesByFrame[frame] = lineOf(recording.tables(), frame);
                }
                out.write(linesByFrame[frame]);
            }
            out.write('\n');
        }
        new SchedulingText(recording, hasNanos, out).write();
        List<String> losses = new ArrayList<>();
        boolean hasSlices = recording.intervals().has(IntervalTable.Kind.SLICE);
        String marks = CopyMarks.of(recording.facts(), hasSlices ? List.of(CopyMarks.Lack.SLICES) : List.of());
        if (!marks.isEmpty()) {
            out.write(("# " + marks + "\n").getBytes(UTF_8));
        }
        if (hasSlices) {
            losses.add("perf script text has no slices, so the copy cannot pass a gate. --to simpleperf keeps them.");
        }
        if (recording.total().samples() > recording.samples().size()) {
            losses.add("perf script text has no sample counts, so each stack became one sample of the whole weight.");
        }
        return losses;
    }

    private static boolean needsNanos(Recording recording) {
        SampleTable samples = recording.samples();
        IntervalTable intervals = recording.intervals();
        return samples.isTimeline()
                && LongStream.concat(
                                IntStream.range(0, samples.size()).mapToLong(samples::timeNanos),
                                IntStream.range(0, intervals.size()).mapToLong(intervals::startNanos))
                        .anyMatch(timeNanos -> timeNanos % 1000 != 0);
    }

    /** Other tools need an address and a library on every line, so those that a capture lacks are made up as perf does. */
    private static byte[] lineOf(Tables tables, int id) {
        Frame frame = tables.frames().get(id);
        boolean hasLibrary = frame.inlined()
                || !tables.libraryOf(tables.functionOf(id)).path().isEmpty();
        String text = (frame.listedAddress() == Frame.NO_ADDRESS ? "0 " : "")
                + SampleText.frame(tables, id)
                + (hasLibrary ? "" : " ([unknown])");
        return ("\t" + " ".repeat(ADDRESS_COLUMNS - text.indexOf(' ')) + Printable.of(text) + "\n").getBytes(UTF_8);
    }
}
