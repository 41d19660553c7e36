package dev.hotpass.symbolizer.elf;

import dev.hotpass.symbolizer.bytes.ByteCursor;
import dev.hotpass.symbolizer.table.SymbolTable;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.TreeMap;

/** Names the stubs through which a binary calls other libraries, {@code malloc@plt}, which have no symbols. */
public final class PltSymbols {
    public static final String SUFFIX = "@plt";

    private PltSymbols() {}

    /** Whether the address is in one of the sections of stubs. */
    public static boolean isStub(ElfFile elf, long elfAddress) {
        for (Section section : elf.sections()) {
            if (section.holds(elfAddress)
                    && (section.name().startsWith(".plt") || section.name().equals(".iplt"))) {
                return true;
            }
        }
        return false;
    }

    /**
     * Stubs are in the order of the table slots that their relocations fill.
     *
     * @param functions names the targets that a relocation gives by address, as it does for indirect functions
     */
    public static SymbolTable read(ElfFile elf, SymbolTable functions) {
        Section relocations = elf.section(elf.has(".rela.plt") ? ".rela.plt" : ".rel.plt");
        // With indirect branch tracking, x86 code calls a second table, which has no header.
        Section secondTable = elf.section(".plt.sec");
        Section stubs = secondTable != null ? secondTable : elf.section(".plt");
        if (relocations == null || stubs == null || elf.machine() == Machine.OTHER) {
            return SymbolTable.EMPTY;
        }
        Map<Long, String> targets = targetsBySlot(elf, relocations, functions);
        long headerSize = secondTable != null ? 0 : elf.machine() == Machine.AARCH64 ? 32 : 16;
        long stubSize = 16;
        if (elf.machine() == Machine.ARM) {
            boolean lld = stubs.size() == 32 + 16L * targets.size();
            headerSize = lld ? 32 : 20;
            stubSize = lld ? 16 : 12;
        } else if (elf.machine() == Machine.AARCH64 && stubs.size() == headerSize + 24L * targets.size()) {
            stubSize = 24; // with branch target identification or pointer authentication
        }
        SymbolTable.Builder symbols = new SymbolTable.Builder();
        long address = stubs.elfAddress() + headerSize;
        for (String target : targets.values()) {
            if (!target.isEmpty() && stubs.holds(address)) {
                symbols.add(address, stubSize, SymbolTable.Binding.GLOBAL, target + SUFFIX);
            }
            address += stubSize;
        }
        return symbols.build();
    }

    private static Map<Long, String> targetsBySlot(ElfFile elf, Section relocations, SymbolTable functions) {
        int wordSize = elf.wordSize();
        Section table = elf.linkedTo(relocations);
        ByteBuffer entries = elf.bytes(table);
        ByteBuffer names = elf.bytes(elf.linkedTo(table));
        Map<Long, String> targets = new TreeMap<>();
        for (ByteCursor in = new ByteCursor(elf.bytes(relocations)); in.hasRemaining(); ) {
            long slot = in.unsigned(wordSize);
            long symbol = in.unsigned(wordSize) >>> (wordSize == 8 ? 32 : 8);
            long addend = relocations.type() == Section.RELA ? in.unsigned(wordSize) : 0;
            if (symbol != 0) {
                long nameOffset = ByteCursor.at(entries, symbol * (wordSize == 8 ? 24 : 16))
                        .u32();
                targets.put(slot, ByteCursor.at(names, nameOffset).string());
            } else {
                int resolver = functions.find(addend);
                targets.put(slot, resolver == SymbolTable.NONE ? "" : functions.name(resolver));
            }
        }
        return targets;
    }
}
