package dev.hotpass.formats.folded;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.formats.copy.CopyMarks;
import dev.hotpass.formats.input.Block;
import dev.hotpass.formats.input.BlockCutter;
import dev.hotpass.formats.input.ByteInterner;
import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.formats.input.Oddities;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.model.text.Printable;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;

/**
 * Reads one capture of folded stacks.
 *
 * <pre>
 * RenderThread;main;Slot&lt;void (int, float)&gt;::fire(int) const 250000
 * </pre>
 *
 * Names may hold spaces, so the weight is the last field. The first name is the thread's.
 */
public final class FoldedReader {
    private static final int MAX_LINE_BYTES = 256 << 20;
    private static final int MAX_DIGITS = 18;
    private static final int MAX_TITLE_LINES = 10_000;

    private final CaptureInput input;
    private final RecordingBuilder recording;
    private final ByteInterner names = new ByteInterner();
    private final IntArrayList framesByName = new IntArrayList();
    private final IntArrayList stacks = new IntArrayList();
    private final IntArrayList threads = new IntArrayList();
    private final FoldedWeights weights = new FoldedWeights();
    private final LongArrayList lineNumbers = new LongArrayList();
    private final Block block = new Block();
    private final Oddities commentedStacks = new Oddities();
    private final Oddities strayLines = new Oddities();
    private final Oddities damagedStacks = new Oddities();
    private long lineNumber;
    private int titleLineCount;
    private boolean hasSeenFrames;
    private boolean allHaveTwoNumbers = true;

    public FoldedReader(CaptureInput input, RecordingBuilder recording) {
        this.input = input;
        this.recording = recording;
    }

    /** Returns the line of each sample row. */
    public long[] read() throws IOException {
        BlockCutter cutter = new BlockCutter(input.stream(), FoldedReader::afterLastLine);
        while (cutter.next(block)) {
            if (block.length() > MAX_LINE_BYTES) {
                throw input.error(place(lineNumber + 1), "is longer than 256 MiB. Check that these are folded stacks.");
            }
            for (int at = 0; at < block.length(); at = block.lineEnd(at) + 1) {
                lineNumber++;
                readLine(at, block.lineEnd(at));
            }
        }
        if (!hasSeenFrames && (titleLineCount > 0 || weights.isEmpty())) {
            throw notACapture();
        } else if (hasSeenFrames && allHaveTwoNumbers && weights.size() > 1) {
            throw input.error(
                    place(lineNumbers.getLong(0)),
                    "every stack has two weights, as in a differential file. Give hotpass diff the two captures instead.");
        } else if (titleLineCount > 0) {
            recording.warn(
                    "passed over " + Numbers.counted(titleLineCount, "line") + " of text above the first stack.");
        }
        if (strayLines.count() > 0) {
            recording.warn("passed over " + Numbers.counted(strayLines.count(), "line")
                    + " of text among the stacks, from " + strayLines.first() + ".");
        }
        if (damagedStacks.count() > 0) {
            recording.warnOfLoss(
                    "passed over " + Numbers.counted(damagedStacks.count(), "stack") + " without a weight, from "
                            + damagedStacks.first() + ". Folded stacks look like \"thread;main;draw 12\".");
        }
        if (commentedStacks.count() > 0) {
            recording.warn("passed over " + Numbers.counted(commentedStacks.count(), "stack")
                    + " behind a comment sign, from " + commentedStacks.first() + ".");
        }
        if (hasSeenFrames && !weights.isEmpty()) {
            warnIfLikeText(0);
            warnIfLikeText(weights.size() - 1);
        }
        addSamples();
        return lineNumbers.toLongArray();
    }

    /** "Run of May 2026" and "Total 512" read as well as the line of a thread whose only stack is empty. */
    private void warnIfLikeText(int row) {
        int thread = threads.getInt(row);
        if (stacks.getInt(row) == StackTable.EMPTY && threads.indexOf(thread) == threads.lastIndexOf(thread)) {
            recording.warn(place(lineNumbers.getLong(row)) + ": took "
                    + Printable.excerpt(recording.tables().threads().get(thread).name())
                    + " for a thread without frames, of weight " + Numbers.grouped(weights.weight(row))
                    + ". If that line is a title or a total, delete it.");
        }
    }

    private static int afterLastLine(Block block, int searchedLength) {
        int cut = block.lineStart(searchedLength, block.length());
        return block.length() > MAX_LINE_BYTES ? block.length() : cut > searchedLength ? cut : 0;
    }

    private void readLine(int lineStart, int lineEnd) {
        int to = block.trimEnd(lineStart, lineEnd);
        int from = block.skipBlanks(lineStart, to);
        byte[] bytes = block.bytes();
        if (from == to) {
            return;
        }
        int weightStart = numberStart(from, to);
        if (bytes[from] == '#' && (from + 1 == to || Block.isBlank(bytes[from + 1]))) {
            CopyMarks.read(block.text(from + 1, to).strip(), recording);
            if (weightStart >= 0 && nameEnd(from, to) < to) {
                commentedStacks.add(lineNumber, block, from, to);
            }
            return;
        }
        boolean isUnterminated = lineEnd == block.length();
        if (weightStart < 0 || (isUnterminated && input.isCompressionCutShort())) {
            readLineWithoutWeight(from, to, isUnterminated);
            return;
        } else if (isUnterminated && to == lineEnd) {
            recording.warn(place(lineNumber) + " has no line ending. It was kept, but the file may be cut short.");
        }
        int stackEnd = block.trimEnd(from, weightStart);
        int threadEnd = nameEnd(from, stackEnd);
        if (threadEnd < stackEnd) {
            hasSeenFrames = true;
            allHaveTwoNumbers &= numberStart(from, stackEnd) >= 0;
        }
        if (weights.add(block.text(weightStart, to))) {
            String thread = block.text(from, threadEnd).replace("\uFEFF", "");
            threads.add(recording
                    .tables()
                    .threads()
                    .intern(new SampledThread(SampledThread.NO_ID, SampledThread.NO_ID, thread)));
            stacks.add(readStack(threadEnd + 1, stackEnd));

            lineNumbers.add(lineNumber);
        }
    }

    private void readLineWithoutWeight(int from, int to, boolean isUnterminated) {
        String line = block.text(from, to);
        if (hasSeenFrames && isUnterminated) {
            recording.warnOfLoss("ends inside a stack at " + place(lineNumber) + "; read "
                    + Numbers.counted(weights.size(), "whole stack") + ". Copy the file again.");
        } else if (hasSeenFrames) {
            (line.indexOf(';') > 0 ? damagedStacks : strayLines).add(lineNumber, block, from, to);
        } else if (line.indexOf(';') > 0
                && line.indexOf("; ") < 0
                && Character.isDigit(line.charAt(line.length() - 1))) {
            throw input.error(
                    place(lineNumber),
                    Printable.excerpt(line)
                            + " does not end in a weight. Folded stacks look like \"thread;main;draw 12\".");
        } else if (!weights.isEmpty() && nameEnd(from, to) == to) {
            throw input.error(
                    place(lineNumbers.getLong(0)),
                    "could be a title or a stack with a weight, and " + place(lineNumber)
                            + " is plain text. If these are folded stacks, delete the lines above them.");
        } else if (++titleLineCount > MAX_TITLE_LINES) {
            throw notACapture();
        }
    }

    private int readStack(int from, int to) {
        int stack = StackTable.EMPTY;
        int depth = 0;
        for (int at = from; at < to; ) {
            int end = nameEnd(at, to);
            int name = names.intern(block, at, end);
            if (name == framesByName.size()) {
                framesByName.add(frameNamed(at == end ? Function.UNKNOWN_NAME : block.text(at, end)));
            }
            if (++depth > StackTable.MAX_DEPTH) {
                throw input.error(place(lineNumber), "a stack is more than 1,048,576 frames deep. Shorten it.");
            }
            stack = recording.stacks().child(stack, framesByName.getInt(name));
            at = end + 1;
        }
        return stack;
    }

    private int frameNamed(String name) {
        // DTrace writes libGL.dylib`glLinkProgram, and libGL.dylib`0x7ff8 where it has no name.
        int tick = name.indexOf('`');
        if (tick > 0 && tick < name.length() - 1 && name.lastIndexOf(' ', tick) < 0 && name.indexOf('\'', tick) < 0) {
            String function = name.startsWith("0x", tick + 1) ? Function.UNKNOWN_NAME : name.substring(tick + 1);
            return recording
                    .tables()
                    .frames()
                    .intern(Frame.of(
                            recording.tables().internFunction(function, new Library(name.substring(0, tick), ""))));
        }
        // The Perl scripts write an unnamed frame as its file in brackets. Other tools bracket words, such as [idle].
        if (name.startsWith("[")
                && name.endsWith("]")
                && name.indexOf('.') > 1
                && name.indexOf(' ') < 0
                && Function.elfAddressIn(name) == Frame.NO_ADDRESS) {
            Library file = new Library(name.substring(1, name.length() - 1), "");
            return recording
                    .tables()
                    .frames()
                    .intern(Frame.of(recording.tables().internFunction(Function.UNKNOWN_NAME, file)));
        }
        String place = Function.withoutSourceFile(name);
        long elfAddress = Function.elfAddressIn(place);
        Library library = elfAddress == Frame.NO_ADDRESS
                ? Library.NONE
                : new Library(place.substring(0, place.lastIndexOf("[+")), "");
        return recording
                .tables()
                .frames()
                .intern(Frame.at(recording.tables().internFunction(name, library), Frame.NO_ADDRESS, elfAddress));
    }

    private void addSamples() {
        int event = recording.tables().events().intern(weights.settle(recording));
        for (int row = 0; row < weights.size(); row++) {
            long weight = weights.weight(row);
            recording.addSamples(
                    stacks.getInt(row),
                    threads.getInt(row),
                    event,
                    SampleTable.NO_TIME,
                    SampleTable.NO_CPU,
                    weight,
                    weights.sampleCount(row));
        }
    }

    /** Where the number that ends {@code [from, to)} starts, or -1 unless text and a blank precede one. */
    private int numberStart(int from, int to) {
        int start = digitsStart(from, to);
        int wholeEnd = to;
        if (start < to && to - start <= MAX_DIGITS && start > from && block.bytes()[start - 1] == '.') {
            wholeEnd = start - 1;
            start = digitsStart(from, wholeEnd);
        }
        return start < wholeEnd
                        && wholeEnd - start <= MAX_DIGITS
                        && start > from
                        && Block.isBlank(block.bytes()[start - 1])
                ? start
                : -1;
    }

    private int digitsStart(int from, int to) {
        int start = to;
        while (start > from && block.bytes()[start - 1] >= '0' && block.bytes()[start - 1] <= '9') {
            start--;
        }
        return start;
    }

    private int nameEnd(int from, int to) {
        int end = from;
        while (end < to && block.bytes()[end] != ';') {
            end++;
        }
        return end;
    }

    private InputException notACapture() {
        return input.error(
                "line 1",
                "this text holds neither perf script samples nor folded stacks. Give the recording itself, or what report_sample.py or perf script prints with its default fields.");
    }

    private static String place(long line) {
        return "line " + Numbers.grouped(line);
    }
}
