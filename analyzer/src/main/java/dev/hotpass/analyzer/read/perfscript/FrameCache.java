package dev.hotpass.analyzer.read.perfscript;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.hotpass.analyzer.model.Frame;
import dev.hotpass.analyzer.model.Function;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.model.Tables;
import dev.hotpass.analyzer.read.Block;
import dev.hotpass.analyzer.read.ByteInterner;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One worker's memory of the frame lines it has met, each parsed once.
 *
 * <p>A frame is usually followed by the same caller as last time. So each line remembers its successor, and a right
 * guess costs one vectorized compare: no search for the line's end, and no hash.
 */
final class FrameCache {
    static final int NO_LINE = -1;

    /** Address randomization makes ever new lines; past this much text the cache starts afresh. */
    private static final int MAX_BYTES = 32 << 20;

    private static final int NOT_INTERNED = -1;

    private final ByteInterner texts = new ByteInterner();
    private final Map<Long, Integer> withSourceLines = new HashMap<>();
    private final boolean keepsAddresses;
    private @Nullable FrameLine[] lines = new FrameLine[1 << 10];
    private int[] successors = new int[lines.length];

    /** Each line's frame in the profile. An inlined frame depends on its caller, and is never kept here. */
    private int[] frameIds = new int[lines.length];

    FrameCache(boolean keepsAddresses) {
        this.keepsAddresses = keepsAddresses;
    }

    boolean isFull() {
        return texts.byteCount() > MAX_BYTES;
    }

    /** The id of the line at {@code from}, which follows line {@code previous}. */
    int lineAt(Block block, int from, int previous) {
        int guess = previous == NO_LINE ? NO_LINE : successors[previous];
        if (guess != NO_LINE && texts.standsAt(guess, block, from)) {
            return guess;
        }
        int line = intern(block, from, block.lineEnd(from) + 1);
        if (previous != NO_LINE) {
            successors[previous] = line;
        }
        return line;
    }

    /** With its line feed. */
    int length(int line) {
        return texts.length(line);
    }

    boolean isFrame(int line) {
        return lines[line] != null;
    }

    FrameLine frameLine(int line) {
        return requireNonNull(lines[line]);
    }

    /** The id of a frame line together with the source line below it. */
    int withSourceLine(int line, Block block, int from, int to) {
        long key = (long) line << 32 | intern(block, from, to);
        Integer known = withSourceLines.get(key);
        if (known == null) {
            // The key holds no line feed's worth of real text, so it never equals a line of the capture.
            Block name = Block.of(Long.toString(key).getBytes(US_ASCII));
            known = intern(name, 0, name.length());
            lines[known] = frameLine(line).withSourceLine(block.text(from, to).strip());
            withSourceLines.put(key, known);
        }
        return known;
    }

    /** Replaces the line ids in {@code ids[from, to)}, leaf first, with the profile's frame ids. */
    void resolve(int[] ids, int from, int to, Tables tables) {
        for (int i = to - 1; i >= from; i--) {
            int frame = frameIds[ids[i]];
            ids[i] =
                    frame != NOT_INTERNED ? frame : internFrame(ids[i], i + 1 < to ? ids[i + 1] : NOT_INTERNED, tables);
        }
    }

    private int internFrame(int id, int callerFrame, Tables tables) {
        FrameLine line = frameLine(id);
        Library library;
        if (!line.isInlined()) {
            library = new Library(line.libraryPath(), "");
        } else {
            library = callerFrame == NOT_INTERNED ? Library.NONE : tables.libraryOf(tables.functionOf(callerFrame));
        }
        int function = tables.internFunction(line.name(), library);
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
            frameIds[id] = frame;
        }
        return frame;
    }

    private int intern(Block block, int from, int to) {
        int knownCount = texts.size();
        int line = texts.intern(block, from, to);
        if (line == knownCount) {
            remember(line, FrameLine.parse(block, from, to));
        }
        return line;
    }

    private void remember(int line, @Nullable FrameLine parsed) {
        if (line == lines.length) {
            lines = Arrays.copyOf(lines, line * 2);
            successors = Arrays.copyOf(successors, line * 2);
            frameIds = Arrays.copyOf(frameIds, line * 2);
        }
        lines[line] = parsed;
        successors[line] = NO_LINE;
        frameIds[line] = NOT_INTERNED;
    }
}
