package dev.hotpass.formats.perfscript;

import static java.util.Objects.requireNonNull;

import dev.hotpass.analyzer.model.Library;
import dev.hotpass.formats.input.Block;
import dev.hotpass.formats.input.ByteInterner;
import dev.hotpass.formats.input.LineInterner;
import dev.hotpass.formats.input.ReadOptions;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.model.Tables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One worker's memory of the frame lines it has met, each parsed once. */
final class FrameCache {
    /** Address randomization makes ever new lines; past this much text the cache starts afresh. */
    private static final int MAX_BYTES = 32 << 20;

    /** An inlined frame depends on its caller, and so stays this way. */
    private static final int NOT_INTERNED = -1;

    private static final int NOT_A_FRAME = -2;

    private final LineInterner lines = new LineInterner();
    private final ByteInterner texts = lines.texts();
    /** Each line's frame in the recording, or one of the marks above. */
    private int[] framesByLine = new int[1 << 10];

    private final Map<Long, Integer> withSourceLines = new HashMap<>();
    private final ReadOptions options;

    /** Parsed in parallel, and let go once the recording has them. */
    private final List<@Nullable FrameLine> parsedLines = new ArrayList<>();

    FrameCache(ReadOptions options) {
        this.options = options;
    }

    boolean isFull() {
        return texts.byteCount() > MAX_BYTES;
    }

    /** The id of the line at {@code from}. */
    int lineAt(Block block, int from) {
        int line = lines.intern(block, from);
        if (line == parsedLines.size()) {
            remember(FrameLine.parse(block, from, from + lines.lastLength()));
        }
        return line;
    }

    /** Of the line that {@link #lineAt} found last, with its line feed. */
    int lastLength() {
        return lines.lastLength();
    }

    boolean isFrame(int line) {
        return framesByLine[line] != NOT_A_FRAME;
    }

    /** The id of a frame line together with the source line below it. */
    int withSourceLine(int line, Block block, int from, int to) {
        long pair = ((long) line << 32) | intern(block, from, to);
        Integer known = withSourceLines.get(pair);
        if (known == null) {
            // The two lines as one text: no single line holds a line feed before its end.
            Block both = texts.copyOf(line);
            FrameLine frame = requireNonNull(FrameLine.parse(both, 0, both.lineEnd(0)));
            both.append(block.bytes(), from, to - from);
            known = intern(both, 0, both.length());
            parsedLines.set(known, frame.withSourceLine(block.text(from, to).strip()));
            framesByLine[known] = NOT_INTERNED;
            withSourceLines.put(pair, known);
        }
        return known;
    }

    /** Replaces the line ids in {@code ids[from, to)}, leaf first, with the recording's frame ids. */
    void resolve(int[] ids, int from, int to, Tables tables) {
        for (int i = to - 1; i >= from; i--) {
            int frame = framesByLine[ids[i]];
            ids[i] =
                    frame != NOT_INTERNED ? frame : internFrame(ids[i], i + 1 < to ? ids[i + 1] : NOT_INTERNED, tables);
        }
    }

    private int internFrame(int id, int callerFrame, Tables tables) {
        FrameLine line = requireNonNull(parsedLines.get(id));
        Library library;
        if (!line.isInlined()) {
            library = new Library(line.libraryPath(), "");
        } else {
            library = callerFrame == NOT_INTERNED ? Library.NONE : tables.libraryOf(tables.functionOf(callerFrame));
        }
        int function = tables.internFunction(line.name(), library);
        // Where compiles are looked for, an unnamed frame's address is all that tells it from others.
        boolean keepsAddresses = options.keepsAddresses()
                || (options.requiresTimeline() && !line.sourceLine().isEmpty())
                || ((options.requiresTimeline() || options.keepsUnnamedPlaces())
                        && line.name().equals(Function.UNKNOWN_NAME)
                        && library.kind() == Library.Kind.NATIVE_FILE);
        int frame = tables.frames()
                .intern(
                        keepsAddresses
                                ? new Frame(
                                        function,
                                        line.address(),
                                        Function.elfAddressIn(line.name()),
                                        line.symbolOffset(),
                                        line.sourceLine(),
                                        line.isInlined())
                                : Frame.of(function));
        if (!line.isInlined()) {
            framesByLine[id] = frame;
            parsedLines.set(id, null);
        }
        return frame;
    }

    private int intern(Block block, int from, int to) {
        int line = texts.intern(block, from, to);
        if (line == parsedLines.size()) {
            remember(FrameLine.parse(block, from, to));
        }
        return line;
    }

    private void remember(@Nullable FrameLine parsed) {
        int line = parsedLines.size();
        if (line == framesByLine.length) {
            framesByLine = Arrays.copyOf(framesByLine, line * 2);
        }
        framesByLine[line] = parsed == null ? NOT_A_FRAME : NOT_INTERNED;
        parsedLines.add(parsed);
    }
}
