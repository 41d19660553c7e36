package dev.hotpass.formats.perfscript;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpass.formats.copy.CopyMarks;
import dev.hotpass.formats.input.Block;
import dev.hotpass.formats.input.Oddities;
import dev.hotpass.formats.input.ReadOptions;
import dev.hotpass.formats.input.TextFinder;
import dev.hotpass.model.listing.ListingSink;
import dev.hotpass.model.listing.SampleText;
import dev.hotpass.model.text.Printable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The grammar of {@code perf script} text, applied to one block. A sample is a header and the frames up to the next
 * header. Blank lines mean nothing, so that a file which gained or lost some reads the same.
 */
final class BlockParser {
    /** A line that cannot be read, by its number within the block. */
    record Fault(int line, String causeAndAdvice) {}

    private enum State {
        BEFORE_SAMPLES,
        IN_SAMPLE,
        /** The header's line held the sample's only frame. */
        AFTER_ONE_LINER,
        AFTER_BLANK,
        /** Its frames are passed over with its header. */
        IN_DAMAGED_SAMPLE,
        /** A blank line and then one that is no header: frames here would belong to a header that was misread. */
        AFTER_STRAY_LINE
    }

    final SampleBatch batch = new SampleBatch();
    final SwitchLines switches = new SwitchLines();
    final HeaderCache sources = new HeaderCache();
    final Map<String, String> properties = new LinkedHashMap<>();
    final Oddities strayLines = new Oddities();
    final Oddities damagedSamples = new Oddities();
    final Oddities damagedFrames = new Oddities();
    final List<String> declaredEvents = new ArrayList<>();
    final List<String> copyMarks = new ArrayList<>();
    final Oddities headlessFrames = new Oddities();
    final Oddities framesAfterBlank = new Oddities();
    FrameCache frames;
    int lineCount;
    long lostSamples;

    @Nullable
    Fault fault;

    private final Block block;
    private final ReadOptions options;
    private final TextHead head;
    private final @Nullable TextFinder requiredText;
    private final HeaderLine header = new HeaderLine();
    private State state = State.BEFORE_SAMPLES;
    private int nextRequiredOffset;
    private int lastStrayLine;
    private int lastStrayOffset;

    /** @param requiredText see {@link ListingSink#requiredText} */
    BlockParser(Block block, ReadOptions options, TextHead head, String requiredText) {
        this.requiredText = requiredText.isEmpty() ? null : new TextFinder(block, requiredText.getBytes(UTF_8));
        this.block = block;
        this.options = options;
        this.head = head;
        this.frames = new FrameCache(options);
    }

    /** Parses the block, which must end in a line feed. */
    void parse() {
        if (frames.isFull()) {
            frames = new FrameCache(options);
        }
        batch.clear();
        switches.clear();
        lineCount = 0;
        lostSamples = 0;
        state = State.BEFORE_SAMPLES;
        nextRequiredOffset = -1;
        if (requiredText != null) {
            requiredText.rewind();
        }
        int at = 0;
        while (at < block.length() && fault == null) {
            at = parseCallChain(parseLine(at));
        }
        batch.close();
    }

    /** Whether nothing marks the end of the block's last sample. */
    boolean endsInOpenSample() {
        return state == State.IN_SAMPLE;
    }

    /** The fast path: the run of tab-led frames that follows a header. Returns the offset after it. */
    private int parseCallChain(int from) {
        if (state != State.IN_SAMPLE) {
            return from;
        }
        byte[] bytes = block.bytes();
        int at = from;
        while (at < block.length() && bytes[at] == '\t') {
            at = requiredText == null ? at : skipUnwantedFrames(requiredText, at);
            int line = frames.lineAt(block, at);
            if (!frames.isFrame(line)) {
                break;
            }
            batch.addFrame(line, lineCount++);
            at += frames.lastLength();
        }
        return at;
    }

    /** Passes over frames that lack the required text, by their line ends alone. Returns the next line to parse. */
    private int skipUnwantedFrames(TextFinder wanted, int from) {
        if (nextRequiredOffset < from) {
            nextRequiredOffset = wanted.next(from);
        }
        byte[] bytes = block.bytes();
        int at = from;
        // Only a line with another frame below it is passed over: perf pads an address with spaces, or fills the field.
        for (int next = block.lineEnd(at) + 1;
                next <= nextRequiredOffset
                        && next < block.length()
                        && bytes[next] == '\t'
                        && (bytes[next + 1] == ' ' || bytes[next + 1] == 'f');
                next = block.lineEnd(at) + 1) {
            at = next;
            lineCount++;
        }
        return at;
    }

    /** Parses a line of any kind. Returns the offset after it. */
    private int parseLine(int from) {
        int to = block.lineEnd(from) + 1;
        if (block.skipBlanks(from, to) == to) {
            if (state == State.IN_SAMPLE || state == State.AFTER_ONE_LINER) {
                state = State.AFTER_BLANK;
            }
        } else if (SampleBoundary.parseHeader(header, block, from, to, head)) {
            openSample(from);
        } else {
            parseOtherLine(from, to);
        }
        lineCount++;
        return to;
    }

    private void openSample(int from) {
        if (header.restStart < header.end() && header.isSideRecord()) {
            lostSamples += header.lostCount();
            switches.read(header, block);
            state = State.BEFORE_SAMPLES;
            return;
        } else if (header.hasDamagedPeriod()) {
            damagedSamples.add(lineCount, block, from, header.end());
            state = State.IN_DAMAGED_SAMPLE;
            return;
        } else if (header.isLinuxSwitch()) {
            switches.readPayload(header, block);
        }
        batch.open(sources.intern(block, header), header, lineCount, from);
        state = State.IN_SAMPLE;
        if (header.restStart < header.end() && header.frameStart() < header.end()) {
            batch.addFrame(frames.lineAt(block, header.frameStart()), lineCount);
            state = State.AFTER_ONE_LINER;
        }
    }

    private void parseOtherLine(int from, int to) {
        byte first = block.bytes()[from];
        FrameLine frame = FrameLine.parse(block, from, to);
        // Editors turn the leading tab into spaces, and chat windows drop it.
        if (frame != null
                && (first == '\t'
                        || (frame.endsInLibrary() && block.bytes()[block.trimEnd(from, to) - 1] == ')')
                        || frame.isInlined()
                        || (first == ' ' && state == State.IN_SAMPLE))) {
            addFrame(from, to);
            return;
        }
        String text = block.text(from, to).strip();
        boolean followsFrame = (state == State.IN_SAMPLE || state == State.AFTER_ONE_LINER)
                && batch.lastDepth() > 0
                && batch.frameLines[batch.frameCount - 1] == lineCount - 1;
        if (first == '#') {
            parseComment(text);
        } else if (text.equals("tracing data:")
                || (first == '\t' && block.bytes()[from + 1] == '\t')
                || text.startsWith("ABI:")
                || text.startsWith("insn:")
                || text.startsWith("ilen:")) {
            // A tracepoint's fields from report_sample.py, or perf's dump of the registers or the instruction.
        } else if (first == ' ' && followsFrame && !text.contains("  ")) {
            // "  emit.cc:88". Padding inside the line would mark a sample whose header could not be read.
            int last = batch.frameCount - 1;
            batch.frames[last] = frames.withSourceLine(batch.frames[last], block, from, to);
        } else if (first == '\t' && state == State.IN_SAMPLE) {
            damagedFrames.add(lineCount, block, from, to);
        } else {
            strayLines.add(lineCount, block, from, to);
            if (state != State.IN_SAMPLE && state != State.BEFORE_SAMPLES) {
                state = State.AFTER_STRAY_LINE;
                lastStrayLine = lineCount;
                lastStrayOffset = from;
            }
        }
    }

    private void addFrame(int from, int to) {
        switch (state) {
            case BEFORE_SAMPLES -> {
                headlessFrames.add(lineCount, block, from, to);
                return;
            }
            case IN_DAMAGED_SAMPLE -> {
                return;
            }
            case AFTER_STRAY_LINE -> {
                String line = Printable.excerpt(block.text(lastStrayOffset, block.lineEnd(lastStrayOffset)));
                fault = new Fault(
                        lastStrayLine,
                        line
                                + " has frames below it but is no sample header. Mend or delete that sample, or print the capture again.");
                return;
            }
            case AFTER_BLANK -> framesAfterBlank.add(lineCount, block, from, to);
            case AFTER_ONE_LINER -> batch.frameCount--; // That was a data address; the call chain starts here.
            case IN_SAMPLE -> {}
        }
        batch.addFrame(frames.lineAt(block, from), lineCount);
        state = State.IN_SAMPLE;
    }

    // # cmdline : simpleperf record -g
    private void parseComment(String line) {
        // perf's own lines go on with attributes, and list events that have no samples too.
        if (line.startsWith(SampleText.EVENT_DECLARATION) && !line.contains(", ")) {
            declaredEvents.add(line.substring(SampleText.EVENT_DECLARATION.length()));
        }
        if (CopyMarks.isMarks(line.substring(1).strip())) {
            copyMarks.add(line.substring(1).strip());
        }
        int separator = line.indexOf(" : ");
        String name = switch (separator < 0 ? "" : line.substring(1, separator).strip()) {
            case "cmdline" -> "command";
            case "product_props" -> "device";
            case "hostname" -> "host";
            case "arch" -> "architecture";
            case "os release", "kernel_version" -> "kernel";
            case "app_package_name" -> "app";
            case "android_version" -> "android";
            default -> "";
        };
        if (!name.isEmpty()) {
            properties.put(name, line.substring(separator + 3));
        }
    }
}
