package dev.hotpass.symbolizer.dwarf;

import dev.hotpass.symbolizer.bytes.ByteCursor;
import dev.hotpass.symbolizer.bytes.MalformedException;
import dev.hotpass.symbolizer.table.RangeIndex;

/** Reads the addresses that an entry covers: one span, or a list in {@code .debug_ranges} or {@code .debug_rnglists}. */
final class CodeRanges {
    private static final int END_OF_LIST = 0;
    private static final int BASE_ADDRESSX = 1;
    private static final int STARTX_ENDX = 2;
    private static final int STARTX_LENGTH = 3;
    private static final int OFFSET_PAIR = 4;
    private static final int BASE_ADDRESS = 5;
    private static final int START_END = 6;
    private static final int START_LENGTH = 7;

    private CodeRanges() {}

    static <T> void add(Unit unit, Entry entry, T value, RangeIndex.Builder<T> index) {
        if (entry.has(Entry.LOW_PC) && entry.has(Entry.HIGH_PC)) {
            long low = unit.address(entry, Entry.LOW_PC);
            int form = entry.form(Entry.HIGH_PC);
            boolean isLength = form != Encoding.ADDR && !Encoding.isAddressIndex(form);
            index.add(low, unit.address(entry, Entry.HIGH_PC) + (isLength ? low : 0), value);
        } else if (entry.has(Entry.RANGES) && unit.encoding.version() < 5) {
            addPairs(unit, unit.sections.at(".debug_ranges", entry.value(Entry.RANGES)), value, index);
        } else if (entry.has(Entry.RANGES)) {
            long offset = entry.value(Entry.RANGES);
            if (entry.form(Entry.RANGES) == Encoding.RNGLISTX) {
                long base = unit.root.value(Entry.RANGE_LISTS_BASE);
                int size = unit.encoding.offsetSize();
                offset = base
                        + unit.sections
                                .at(".debug_rnglists", base + offset * size)
                                .unsigned(size);
            }
            addList(unit, unit.sections.at(".debug_rnglists", offset), value, index);
        }
    }

    private static <T> void addPairs(Unit unit, ByteCursor in, T value, RangeIndex.Builder<T> index) {
        int size = unit.encoding.addressSize();
        long baseMark = size == 8 ? -1 : 0xffffffffL;
        long base = unit.address(unit.root, Entry.LOW_PC);
        while (true) {
            long start = in.unsigned(size);
            long end = in.unsigned(size);
            if (start == 0 && end == 0) {
                return;
            } else if (start == baseMark) {
                base = end;
            } else {
                index.add(base + start, base + end, value);
            }
        }
    }

    private static <T> void addList(Unit unit, ByteCursor in, T value, RangeIndex.Builder<T> index) {
        int size = unit.encoding.addressSize();
        long base = unit.address(unit.root, Entry.LOW_PC);
        boolean baseWasDropped = false;
        for (int kind = in.u8(); kind != END_OF_LIST; kind = in.u8()) {
            switch (kind) {
                case BASE_ADDRESSX, BASE_ADDRESS -> {
                    base = kind == BASE_ADDRESS ? in.unsigned(size) : unit.indexedAddress(in.uleb128());
                    baseWasDropped = base == 0 || base == -1;
                }
                case OFFSET_PAIR -> {
                    long start = base + in.uleb128();
                    long end = base + in.uleb128();
                    index.add(start, baseWasDropped ? start : end, value);
                }
                case STARTX_ENDX ->
                    index.add(unit.indexedAddress(in.uleb128()), unit.indexedAddress(in.uleb128()), value);
                case START_END -> index.add(in.unsigned(size), in.unsigned(size), value);
                case STARTX_LENGTH, START_LENGTH -> {
                    long start = kind == START_LENGTH ? in.unsigned(size) : unit.indexedAddress(in.uleb128());
                    index.add(start, start + in.uleb128(), value);
                }
                default -> throw new MalformedException("unknown kind " + kind + " in .debug_rnglists");
            }
        }
    }
}
