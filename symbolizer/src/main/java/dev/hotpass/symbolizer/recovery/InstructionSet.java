package dev.hotpass.symbolizer.recovery;

import dev.hotpass.symbolizer.elf.Machine;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The few instruction patterns that recovery needs. It is no disassembler: what it finds is checked by its user. */
interface InstructionSet {
    /** How many bytes on each side of a frame's address {@link #callAt} is given. */
    int CALL_MARGIN_BYTES = 8;

    int NO_CONSTANT = -1;

    enum Call {
        NONE,
        DIRECT,
        /** Through a register or an object, as a virtual call is. */
        INDIRECT
    }

    /** What an instruction does with an address. */
    enum Use {
        COMPUTES,
        /** Reads the word there. */
        LOADS,
        CALLS,
        JUMPS
    }

    /** A scan may leave out what is not sought, where that saves time. */
    enum Sought {
        BRANCHES,
        OTHER_USES,
        ALL
    }

    interface Visitor {
        void visit(Use use, long elfAddress);
    }

    static @Nullable InstructionSet of(Machine machine, int wordSize) {
        return switch (machine) {
            case X86_64 -> wordSize == 8 ? new X86Instructions() : null;
            case AARCH64 -> wordSize == 8 ? new Arm64Instructions() : null;
            case ARM -> wordSize == 4 ? new Arm32Instructions() : null;
            default -> null;
        };
    }

    /**
     * Visits the addresses that a function's instructions hold, in their order. Branches that stay within {@code code}
     * are left out, and one that goes through a pointer gives that pointer's place.
     */
    void scan(ByteBuffer code, long elfAddress, Sought sought, Visitor visitor);

    /** The small number that a function does nothing but return, or {@link #NO_CONSTANT}. */
    int returnedConstant(ByteBuffer code);

    /**
     * The call that a caller's frame stands for. Recorders give the return address, or step back into the call.
     *
     * @param around {@link #CALL_MARGIN_BYTES} before the address, and as many from it on
     */
    Call callAt(ByteBuffer around, long elfAddress);
}
