package dev.hotpass.symbolizer.dwarf;

import dev.hotpass.symbolizer.bytes.ByteCursor;
import java.util.Arrays;

/** The attributes of one debugging information entry that locate and name code. Reused from entry to entry. */
final class Entry {
    static final int NAME = 0;
    static final int LINKAGE_NAME = 1;
    static final int ABSTRACT_ORIGIN = 2;
    static final int SPECIFICATION = 3;
    static final int LOW_PC = 4;
    static final int HIGH_PC = 5;
    static final int RANGES = 6;
    static final int CALL_FILE = 7;
    static final int CALL_LINE = 8;
    static final int LINE_TABLE = 9;
    static final int COMPILE_DIRECTORY = 10;
    static final int STRING_OFFSETS_BASE = 11;
    static final int ADDRESS_BASE = 12;
    static final int RANGE_LISTS_BASE = 13;
    private static final int UNUSED = 14;

    static final long TAG_INLINED_SUBROUTINE = 0x1d;
    static final long TAG_SUBPROGRAM = 0x2e;

    private final int[] forms = new int[UNUSED + 1];
    private final long[] values = new long[UNUSED + 1];
    long tag;
    boolean hasChildren;

    /** Reads the entry at the cursor; false for the null entry that ends a list of children. */
    boolean read(ByteCursor in, Abbreviations abbreviations, Encoding encoding) {
        Arrays.fill(forms, Encoding.ABSENT);
        long code = in.uleb128();
        if (code == 0) {
            return false;
        }
        Abbreviations.Layout layout = abbreviations.get(code);
        tag = layout.tag;
        hasChildren = layout.hasChildren;
        long[] attributes = layout.attributes;
        for (int i = 0; i < attributes.length; i += 3) {
            int slot = slotOf((int) attributes[i]);
            int form = (int) (attributes[i + 1] == Encoding.INDIRECT ? in.uleb128() : attributes[i + 1]);
            forms[slot] = form;
            values[slot] = form == Encoding.IMPLICIT_CONST ? attributes[i + 2] : encoding.read(in, form);
        }
        return true;
    }

    boolean has(int attribute) {
        return forms[attribute] != Encoding.ABSENT;
    }

    int form(int attribute) {
        return forms[attribute];
    }

    /** The value as stored, or 0 when the entry has none. */
    long value(int attribute) {
        return has(attribute) ? values[attribute] : 0;
    }

    private static int slotOf(int attributeCode) {
        return switch (attributeCode) {
            case 0x03 -> NAME;
            case 0x10 -> LINE_TABLE;
            case 0x11 -> LOW_PC;
            case 0x12 -> HIGH_PC;
            case 0x1b -> COMPILE_DIRECTORY;
            case 0x31 -> ABSTRACT_ORIGIN;
            case 0x47 -> SPECIFICATION;
            case 0x55 -> RANGES;
            case 0x58 -> CALL_FILE;
            case 0x59 -> CALL_LINE;
            case 0x6e, 0x2007 -> LINKAGE_NAME;
            case 0x72 -> STRING_OFFSETS_BASE;
            case 0x73, 0x2133 -> ADDRESS_BASE;
            case 0x74 -> RANGE_LISTS_BASE;
            default -> UNUSED;
        };
    }
}
