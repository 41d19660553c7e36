package dev.hotpass.formats.perfscript;

import dev.hotpass.model.Function;
import dev.hotpass.model.Tables;
import dev.hotpass.model.unwinding.ThreadEntries;
import java.util.BitSet;

/**
 * Judges a capture's final sample when no blank line ends it. The file may have been cut between two frames, or an
 * editor may have trimmed its end; only the outermost frame can tell which.
 */
final class LastSample {
    private final BitSet rootFrames = new BitSet();
    private boolean hasSeenSample;

    /** @param rootFrame negative for a sample without frames */
    void noteWholeSample(int rootFrame) {
        hasSeenSample = true;
        if (rootFrame >= 0) {
            rootFrames.set(rootFrame);
        }
    }

    /** Whether the capture has frames at all, and so blank lines between samples. */
    boolean expectsBlankLine(int rootFrame) {
        return rootFrame >= 0 || !hasSeenSample || !rootFrames.isEmpty();
    }

    boolean seemsWhole(int rootFrame, Tables tables) {
        if (rootFrame < 0) {
            return !expectsBlankLine(rootFrame);
        }
        Function root = tables.functionOf(rootFrame);
        boolean othersReachOutermost = false;
        for (int frame = rootFrames.nextSetBit(0); frame >= 0; frame = rootFrames.nextSetBit(frame + 1)) {
            othersReachOutermost |=
                    ThreadEntries.isOutermost(tables.functionOf(frame).name());
        }
        if (othersReachOutermost || ThreadEntries.isOutermost(root.name())) {
            return ThreadEntries.isOutermost(root.name());
        }
        return !hasSeenSample || ThreadEntries.isEntry(root.name()) || wasRoot(root, tables);
    }

    private boolean wasRoot(Function function, Tables tables) {
        return rootFrames.stream().anyMatch(frame -> tables.functionOf(frame).equals(function));
    }
}
