package dev.hotpass.formats.perfscript;

import dev.hotpass.formats.input.Block;
import dev.hotpass.formats.input.BlockCutter;
import dev.hotpass.model.SampleTable;

/** Cuts text before its last whole sample header. */
final class SampleBoundary implements BlockCutter.Boundary {
    /** Room for 10,000 frames of 25 kB each. */
    static final int MAX_SAMPLE_BYTES = 256 << 20;

    private final HeaderLine header = new HeaderLine();
    private final TextHead head;

    SampleBoundary(TextHead head) {
        this.head = head;
    }

    /** @param head what the capture's first headers look like */
    static boolean parseHeader(HeaderLine header, Block block, int from, int to, TextHead head) {
        byte first = block.bytes()[from];
        if (first == '\t' && FrameLine.parse(block, from, to) != null) {
            return false;
        } else if (header.parse(block, from, to)) {
            // Among timed samples, "Run 3 results:" is a title unless it has frames.
            return header.timeNanos != SampleTable.NO_TIME
                    || head != TextHead.TIMED_HEADERS
                    || header.hasFrame()
                    || header.hasCallChain();
        } else if (head == TextHead.BARE_HEADERS && first != '#' && !Block.isBlank(first)) {
            header.parseBare(block, from, to);
            return true;
        }
        return false;
    }

    /** An overlong sample is cut where it stands, and the reader refuses the block for its size. */
    @Override
    public int lastIn(Block block, int searchedLength) {
        int lineEnd = block.lineStart(searchedLength, block.length());
        while (lineEnd > searchedLength) {
            int lineStart = block.lineStart(0, lineEnd - 1);
            if (block.bytes()[lineStart] != '\t' && parseHeader(header, block, lineStart, lineEnd, head)) {
                return lineStart;
            }
            lineEnd = lineStart;
        }
        return block.length() > MAX_SAMPLE_BYTES + BlockCutter.BLOCK_BYTES ? block.length() : 0;
    }
}
