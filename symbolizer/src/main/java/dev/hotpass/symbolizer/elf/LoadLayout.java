package dev.hotpass.symbolizer.elf;

import java.util.ArrayList;
import java.util.List;

/** Turns file offsets, which a memory map gives, into the ELF addresses that symbols and DWARF use. */
final class LoadLayout {
    private final Segment[] loads;

    LoadLayout(List<Segment> segments) {
        boolean codeDropped = false;
        for (Segment segment : segments) {
            codeDropped |= segment.isCode() && segment.fileSize() < segment.memorySize();
        }
        loads = (codeDropped ? asLinked(segments) : segments).toArray(new Segment[0]);
    }

    long elfAddress(long fileOffset) {
        long bias = 0;
        boolean sawCode = false;
        for (Segment segment : loads) {
            if (segment.loads(fileOffset)) {
                return fileOffset - segment.fileOffset() + segment.elfAddress();
            }
            if (segment.isCode() && !sawCode) {
                bias = segment.elfAddress() - segment.fileOffset();
                sawCode = true;
            }
        }
        return fileOffset + bias;
    }

    /**
     * A separate debug file has lost its segments' offsets. Linkers put each at the first free offset that is congruent
     * to its address, which gives them back.
     */
    private static List<Segment> asLinked(List<Segment> segments) {
        List<Segment> linked = new ArrayList<>();
        long free = 0;
        for (Segment load : segments) {
            if (load.type() == Segment.LOAD) {
                long offset = free + ((load.elfAddress() - free) & (Math.max(load.align(), 1) - 1));
                long size = load.memorySize();
                linked.add(new Segment(Segment.LOAD, load.flags(), offset, load.elfAddress(), size, size, 0));
                free = offset + size;
            }
        }
        return linked;
    }
}
