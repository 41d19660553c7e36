package dev.hotpass.analyzer.read.perfscript;

import static java.util.Objects.requireNonNull;

import dev.hotpass.analyzer.model.Frame;
import dev.hotpass.analyzer.model.Function;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.model.Tables;
import dev.hotpass.analyzer.read.Block;
import dev.hotpass.analyzer.read.ByteInterner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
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

    /** A line's tags: the line that followed it last, and its frame in the profile. */
    private static final int SUCCESSOR = 0;

    private static final int FRAME = 1;

    /** An inlined frame depends on its caller, and so stays this way. */
    private static final int NOT_INTERNED = -1;

    private static final int NOT_A_FRAME = -2;

    private final ByteInterner texts = new ByteInterner();
    private final Map<Long, Integer> withSourceLines = new HashMap<>();
    private final boolean keepsAddresses;

    /** Parsed in parallel, and let go once the profile has them. */
    private final List<@Nullable FrameLine> parsedLines = new ArrayList<>();

    FrameCache(boolean keepsAddresses) {
        this.keepsAddresses = keepsAddresses;
    }

    boolean isFull() {
        return texts.byteCount() > MAX_BYTES;
    }

    /** The id of the line at {@code from}, which follows line {@code previous}. */
    int lineAt(Block block, int from, int previous) {
        int guess = previous == NO_LINE ? NO_LINE : texts.tag(previous, SUCCESSOR);
        if (guess != NO_LINE && texts.standsAt(guess, block, from)) {
            return guess;
        }
        int line = intern(block, from, block.lineEnd(from) + 1);
        if (previous != NO_LINE) {
            texts.setTag(previous, SUCCESSOR, line);
        }
        return line;
    }

    /** With its line feed. */
    int length(int line) {
        return texts.length(line);
    }

    boolean isFrame(int line) {
        return texts.tag(line, FRAME) != NOT_A_FRAME;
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
            texts.setTag(known, FRAME, NOT_INTERNED);
            withSourceLines.put(pair, known);
        }
        return known;
    }

    /** Replaces the line ids in {@code ids[from, to)}, leaf first, with the profile's frame ids. */
    void resolve(int[] ids, int from, int to, Tables tables) {
        for (int i = to - 1; i >= from; i--) {
            int frame = texts.tag(ids[i], FRAME);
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
            texts.setTag(id, FRAME, frame);
            parsedLines.set(id, null);
        }
        return frame;
    }

    private int intern(Block block, int from, int to) {
        int line = texts.intern(block, from, to);
        if (line == parsedLines.size()) {
            remember(line, FrameLine.parse(block, from, to));
        }
        return line;
    }

    private void remember(int line, @Nullable FrameLine parsed) {
        parsedLines.add(parsed);
        texts.setTag(line, SUCCESSOR, NO_LINE);
        texts.setTag(line, FRAME, parsed == null ? NOT_A_FRAME : NOT_INTERNED);
    }
}
