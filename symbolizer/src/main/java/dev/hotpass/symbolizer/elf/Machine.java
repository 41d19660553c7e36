package dev.hotpass.symbolizer.elf;

/** The instruction set of an ELF file. */
public enum Machine {
    X86,
    X86_64,
    ARM,
    AARCH64,
    OTHER;

    static Machine of(int headerField) {
        return switch (headerField) {
            case 3 -> X86;
            case 40 -> ARM;
            case 62 -> X86_64;
            case 183 -> AARCH64;
            default -> OTHER;
        };
    }
}
