package dev.hotpass.symbolizer.unwind;

import dev.hotpass.symbolizer.bytes.ByteCursor;
import org.jspecify.annotations.Nullable;

/**
 * How to get the caller's registers at one address: a row of the call frame table. The canonical frame address (CFA) is
 * the caller's stack pointer. Immutable.
 */
public final class UnwindRule {
    /** Nothing is known of the code, so the stack is cut off here. */
    public static final UnwindRule NONE = new UnwindRule(Recovery.undefined(0), new Recovery[0], 0, false);

    /**
     * Where one value of the caller is.
     *
     * @param target the register that gets the value
     */
    record Recovery(
            int target,
            Kind kind,
            int source,
            long offset,
            @Nullable ByteCursor expression) {
        static Recovery undefined(int target) {
            return new Recovery(target, Kind.UNDEFINED, 0, 0, null);
        }

        static Recovery atCfa(int target, long offset) {
            return new Recovery(target, Kind.AT_CFA_OFFSET, 0, offset, null);
        }

        static Recovery fromRegister(int target, int source, long offset) {
            return new Recovery(target, Kind.REGISTER_OFFSET, source, offset, null);
        }
    }

    enum Kind {
        UNDEFINED,
        AT_CFA_OFFSET,
        CFA_OFFSET,
        REGISTER_OFFSET,
        AT_EXPRESSION,
        EXPRESSION
    }

    final Recovery cfa;
    /** Registers that are not listed keep their values. */
    final Recovery[] registers;

    final int returnRegister;
    /** The caller was interrupted, so its address is that of an instruction, not the one after a call. */
    final boolean signalFrame;
    /** The code declares that it has no caller, as {@code _start} and {@code clone} do. */
    final boolean outermost;

    UnwindRule(Recovery cfa, Recovery[] registers, int returnRegister, boolean signalFrame) {
        this.cfa = cfa;
        this.registers = registers;
        this.returnRegister = returnRegister;
        this.signalFrame = signalFrame;
        boolean noCaller = false;
        for (Recovery register : registers) {
            noCaller |= register.target() == returnRegister && register.kind() == Kind.UNDEFINED;
        }
        outermost = noCaller;
    }

    /** The rule for code without call frame information, such as a JIT's: trust the frame pointer. */
    public static UnwindRule framePointer(Architecture architecture) {
        int framePointer = architecture.framePointer;
        int returnRegister = returnRegister(architecture);
        Recovery[] saved = {Recovery.atCfa(framePointer, -16), Recovery.atCfa(returnRegister, -8)};
        return new UnwindRule(Recovery.fromRegister(0, framePointer, 16), saved, returnRegister, false);
    }

    /** The rule for code that has not touched the stack since it was called, such as a linker's stub. */
    public static UnwindRule justCalled(Architecture architecture) {
        boolean pushed = architecture == Architecture.X86_64;
        int returnRegister = returnRegister(architecture);
        Recovery[] saved = pushed ? new Recovery[] {Recovery.atCfa(returnRegister, -8)} : new Recovery[0];
        Recovery cfa = Recovery.fromRegister(0, architecture.stackPointer, pushed ? 8 : 0);
        return new UnwindRule(cfa, saved, returnRegister, false);
    }

    private static int returnRegister(Architecture architecture) {
        return architecture == Architecture.X86_64 ? architecture.programCounter : Architecture.LINK_REGISTER;
    }
}
