package dev.hotpass.symbolizer.dwarf;

import dev.hotpass.symbolizer.bytes.ByteCursor;
import dev.hotpass.symbolizer.elf.ElfFile;
import dev.hotpass.symbolizer.table.RangeIndex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The DWARF of one file. It reads a unit's functions and lines when an address first falls in it. Not thread-safe. */
public final class DebugInfo {
    /** An inlined call leads to its abstract function, and that to a declaration. The bound ends a damaged cycle. */
    private static final int MAX_NAME_HOPS = 8;

    private final DebugSections sections;
    private final TreeMap<Long, Unit> unitsByOffset = new TreeMap<>();
    private final Map<Integer, String> namesByEntry = new HashMap<>();
    private @Nullable RangeIndex<Unit> unitsByAddress;

    public DebugInfo(ElfFile elf) {
        sections = new DebugSections(elf);
    }

    /** The source frames at an address, innermost first, with names still mangled; empty where DWARF has none. */
    public List<SourceFrame> frames(long elfAddress) {
        Unit unit = units().first(elfAddress);
        if (unit == null) {
            return List.of();
        }
        LineTable lines = unit.lines();
        Scope scope = unit.scopeAt(elfAddress);
        List<SourceFrame> frames = new ArrayList<>();
        frames.add(lines.locate(scope == null ? "" : name(scope), elfAddress));
        while (scope != null) {
            Scope caller = scope.caller();
            if (caller != null) {
                frames.add(new SourceFrame(name(caller), lines.path(scope.callFile()), scope.callLine()));
            }
            scope = caller;
        }
        return frames;
    }

    private RangeIndex<Unit> units() {
        if (unitsByAddress == null) {
            RangeIndex.Builder<Unit> index = new RangeIndex.Builder<>();
            try {
                readUnits(index);
            } finally {
                unitsByAddress = index.build(); // damage is met once, and costs only the units after it
            }
        }
        return unitsByAddress;
    }

    private void readUnits(RangeIndex.Builder<Unit> index) {
        Map<Long, Abbreviations> tables = new HashMap<>();
        for (ByteCursor in = sections.at(".debug_info", 0); in.hasRemaining(); ) {
            int offset = in.position();
            int offsetSize = Encoding.readOffsetSize(in);
            Unit unit = new Unit(sections, offset, offsetSize, in.take(in.unsigned(offsetSize)), tables);
            unitsByOffset.put((long) offset, unit);
            CodeRanges.add(unit, unit.root, unit, index);
        }
    }

    private String name(Scope scope) {
        String name = namesByEntry.get(scope.entryOffset());
        if (name == null) {
            name = readName(scope.entryOffset());
            namesByEntry.put(scope.entryOffset(), name);
        }
        return name;
    }

    /** The linkage name, which has the namespaces and parameters, wherever it is; failing that, the plain name. */
    private String readName(long entryOffset) {
        String plainName = "";
        Entry entry = new Entry();
        long offset = entryOffset;
        for (int hop = 0; hop < MAX_NAME_HOPS; hop++) {
            Map.Entry<Long, Unit> holder = unitsByOffset.floorEntry(offset);
            if (holder == null) {
                break;
            }
            Unit unit = holder.getValue();
            unit.read(sections.at(".debug_info", offset), entry);
            if (entry.has(Entry.LINKAGE_NAME)) {
                return unit.string(entry, Entry.LINKAGE_NAME);
            }
            plainName = plainName.isEmpty() ? unit.string(entry, Entry.NAME) : plainName;
            offset = unit.reference(
                    entry, entry.has(Entry.ABSTRACT_ORIGIN) ? Entry.ABSTRACT_ORIGIN : Entry.SPECIFICATION);
        }
        return plainName;
    }
}
