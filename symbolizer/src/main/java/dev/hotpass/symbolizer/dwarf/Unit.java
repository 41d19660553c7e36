package dev.hotpass.symbolizer.dwarf;

import dev.hotpass.symbolizer.bytes.ByteCursor;
import dev.hotpass.symbolizer.bytes.MalformedException;
import dev.hotpass.symbolizer.table.RangeIndex;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A unit of {@code .debug_info}. Its header and root entry are read at once; functions and lines when first needed. */
final class Unit {
    final DebugSections sections;
    final Encoding encoding;
    final Entry root = new Entry();

    private final int offset;
    private final ByteCursor children;
    private final Abbreviations abbreviations;
    private @Nullable RangeIndex<Scope> scopes;
    private @Nullable LineTable lines;

    /** {@code in} holds the unit from its version on; {@code offset} is where its length field starts. */
    Unit(DebugSections sections, int offset, int offsetSize, ByteCursor in, Map<Long, Abbreviations> tables) {
        this.sections = sections;
        this.offset = offset;
        int version = in.u16();
        if (version < 2 || version > 5) {
            throw new MalformedException("the unit at offset " + offset + " has DWARF version " + version);
        }
        int kind = version == 5 ? in.u8() : 1;
        int addressSize = version == 5 ? in.u8() : 0;
        long tableOffset = in.unsigned(offsetSize);
        encoding = new Encoding(version, version == 5 ? addressSize : in.u8(), offsetSize);
        in.skip(
                switch (kind) {
                    case 2, 6 -> 8 + offsetSize; // a type's signature and offset
                    case 4, 5 -> 8; // the ID of a split unit
                    default -> 0;
                });
        Abbreviations shared = tables.get(tableOffset);
        abbreviations = shared != null ? shared : new Abbreviations(sections.at(".debug_abbrev", tableOffset));
        tables.put(tableOffset, abbreviations);
        root.read(in, abbreviations, encoding);
        children = in;
    }

    /** The innermost function, inlined or not, whose code holds the address. */
    @Nullable
    Scope scopeAt(long elfAddress) {
        if (scopes == null) {
            RangeIndex.Builder<Scope> builder = new RangeIndex.Builder<>();
            try {
                Scope.collect(this, children.copy(), builder);
            } finally {
                scopes = builder.build(); // damage is met once, and costs only the entries after it
            }
        }
        return scopes.last(elfAddress);
    }

    LineTable lines() {
        if (lines == null) {
            lines = LineTable.EMPTY;
            if (root.has(Entry.LINE_TABLE)) {
                lines = new LineProgram(this, sections.at(".debug_line", root.value(Entry.LINE_TABLE))).run();
            }
        }
        return lines;
    }

    boolean read(ByteCursor in, Entry entry) {
        return entry.read(in, abbreviations, encoding);
    }

    /** The offset in {@code .debug_info} that the attribute refers to; -1 when it is absent or in another file. */
    long reference(Entry entry, int attribute) {
        int form = entry.form(attribute);
        if (form >= Encoding.REF1 && form <= Encoding.REF_UDATA) {
            return offset + entry.value(attribute);
        }
        return form == Encoding.REF_ADDR ? entry.value(attribute) : -1;
    }

    long address(Entry entry, int attribute) {
        long value = entry.value(attribute);
        return Encoding.isAddressIndex(entry.form(attribute)) ? indexedAddress(value) : value;
    }

    long indexedAddress(long index) {
        int size = encoding.addressSize();
        return sections.at(".debug_addr", root.value(Entry.ADDRESS_BASE) + index * size)
                .unsigned(size);
    }

    String string(Entry entry, int attribute) {
        return string(entry.form(attribute), entry.value(attribute), ".debug_info");
    }

    /** The string that a value read from {@code section} stands for; "" when it is absent or in another file. */
    String string(int form, long value, String section) {
        return switch (form) {
            case Encoding.STRING -> sections.at(section, value).string();
            case Encoding.STRP -> sections.at(".debug_str", value).string();
            case Encoding.LINE_STRP -> sections.at(".debug_line_str", value).string();
            case Encoding.STRX, Encoding.STRX1, Encoding.STRX2, Encoding.STRX3, Encoding.STRX4 -> {
                int size = encoding.offsetSize();
                long slot = root.value(Entry.STRING_OFFSETS_BASE) + value * size;
                long stringOffset = sections.at(".debug_str_offsets", slot).unsigned(size);
                yield sections.at(".debug_str", stringOffset).string();
            }
            default -> "";
        };
    }
}
