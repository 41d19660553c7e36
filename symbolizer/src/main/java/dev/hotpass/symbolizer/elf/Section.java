package dev.hotpass.symbolizer.elf;

/** A section header. */
public record Section(String name, long type, long flags, long elfAddress, long fileOffset, long size, long link) {
    static final long SYMTAB = 2;
    static final long RELA = 4;
    static final long NOTE = 7;
    static final long NOBITS = 8;
    static final long DYNSYM = 11;

    boolean isCode() {
        return (flags & 0x4) != 0;
    }

    boolean isCompressed() {
        return (flags & 0x800) != 0;
    }

    boolean hasBytes() {
        return type != NOBITS && size != 0;
    }

    public boolean holds(long address) {
        return Long.compareUnsigned(address - elfAddress, size) < 0;
    }
}
