package dev.hotpass.symbolizer.unwind;

/** An instruction set whose stacks can be unwound, with its registers by DWARF number. */
public enum Architecture {
    X86_64(17, 6, 7, 16, -1L),
    /** User addresses have 48 bits. Above them a return address may carry a pointer authentication code. */
    AARCH64(33, 29, 31, 32, (1L << 48) - 1);

    static final int LINK_REGISTER = 30;

    final int registerCount;
    final int framePointer;
    final int stackPointer;
    final int programCounter;
    final long codeAddressMask;

    Architecture(int registerCount, int framePointer, int stackPointer, int programCounter, long codeAddressMask) {
        this.registerCount = registerCount;
        this.framePointer = framePointer;
        this.stackPointer = stackPointer;
        this.programCounter = programCounter;
        this.codeAddressMask = codeAddressMask;
    }
}
