package dev.hotpass.model;

import org.jspecify.annotations.Nullable;

/**
 * A place in a function. Addresses that the capture lacks, or that the reader was not asked to keep, are
 * {@link #NO_ADDRESS}.
 *
 * @param listedAddress what the recording tool's own text shows: the run-time address for simpleperf, the file offset
 *     in Linux perf's call chains, the ELF address in a protobuf trace
 * @param elfAddress the address in the ELF file, as its symbol table counts
 * @param symbolOffset the {@code +0x1c} after the name in Linux perf's text
 * @param sourceLine {@code file:line}, or empty
 */
public record Frame(
        int function, long listedAddress, long elfAddress, long symbolOffset, String sourceLine, boolean inlined) {
    /** Not -1: perf prints that as the address of a frame it could not unwind. */
    public static final long NO_ADDRESS = Long.MIN_VALUE;

    /** A frame that stands for every place in the function. */
    public static Frame of(int function) {
        return at(function, NO_ADDRESS, NO_ADDRESS);
    }

    public static Frame at(int function, long listedAddress, long elfAddress) {
        return new Frame(function, listedAddress, elfAddress, NO_ADDRESS, "", false);
    }

    public Frame withFunction(int otherFunction) {
        return new Frame(otherFunction, listedAddress, elfAddress, symbolOffset, sourceLine, inlined);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Frame that
                && function == that.function
                && listedAddress == that.listedAddress
                && elfAddress == that.elfAddress
                && symbolOffset == that.symbolOffset
                && inlined == that.inlined
                && sourceLine.equals(that.sourceLine);
    }

    @Override
    public int hashCode() {
        return (Long.hashCode(listedAddress) * 31 + sourceLine.hashCode()) * 0x9E3779B1 + function;
    }
}
