package dev.hotpass.symbolizer.dwarf;

import dev.hotpass.symbolizer.bytes.ByteCursor;
import dev.hotpass.symbolizer.bytes.MalformedException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** A table in {@code .debug_abbrev}, read only as far as the codes that are asked for. */
final class Abbreviations {
    /** Compilers give an entry a few dozen at most. Without a bound, attributes of no bytes make a walk quadratic. */
    private static final int MAX_ATTRIBUTES = 255;

    /** The layout that entries with one code share. */
    static final class Layout {
        final long tag;
        final boolean hasChildren;
        /** For each attribute: its name, its form, and its value if the form is an implicit constant. */
        final long[] attributes;

        Layout(long tag, boolean hasChildren, long[] attributes) {
            this.tag = tag;
            this.hasChildren = hasChildren;
            this.attributes = attributes;
        }
    }

    private final ByteCursor unread;
    private final Map<Long, Layout> byCode = new HashMap<>();

    Abbreviations(ByteCursor table) {
        unread = table;
    }

    Layout get(long code) {
        Layout layout = byCode.get(code);
        while (layout == null) {
            long next = unread.copy().uleb128();
            if (next == 0) {
                throw new MalformedException("abbreviation " + code + " is not in .debug_abbrev");
            }
            byCode.put(unread.uleb128(), readLayout());
            layout = byCode.get(code);
        }
        return layout;
    }

    private Layout readLayout() {
        long tag = unread.uleb128();
        boolean hasChildren = unread.u8() != 0;
        long[] attributes = new long[3 * 8];
        for (int length = 0; length <= 3 * MAX_ATTRIBUTES; length += 3) {
            long name = unread.uleb128();
            long form = unread.uleb128();
            if (name == 0 && form == 0) {
                return new Layout(tag, hasChildren, Arrays.copyOf(attributes, length));
            }
            if (length == attributes.length) {
                attributes = Arrays.copyOf(attributes, length * 2);
            }
            attributes[length] = name;
            attributes[length + 1] = form;
            attributes[length + 2] = form == Encoding.IMPLICIT_CONST ? unread.sleb128() : 0;
        }
        throw new MalformedException("an abbreviation has more than " + MAX_ATTRIBUTES + " attributes");
    }
}
