package dev.hotpass.symbolizer.unwind;

import dev.hotpass.symbolizer.bytes.ByteCursor;
import dev.hotpass.symbolizer.unwind.UnwindRule.Kind;
import dev.hotpass.symbolizer.unwind.UnwindRule.Recovery;
import java.nio.ByteBuffer;

/**
 * Walks a copied stack from callee to caller. Set the registers, call {@link #start}, then {@link #step} with the rule
 * for each {@link #address} in turn. One unwinder serves any number of stacks, on one thread, without allocating.
 */
public final class Unwinder {
    /** What a step found. */
    public enum Step {
        CALLER,
        /** The frame has no caller: the stack is whole. */
        OUTERMOST,
        /** There is a caller, but the copy of the stack or the rules do not reach it. */
        CUT_OFF
    }

    private final Architecture architecture;
    private final ThreadState thread = new ThreadState();
    private final Expression expression = new Expression(thread);
    private final long[] recovered = new long[Long.SIZE];
    private long registersSet;
    private long address;
    private boolean interrupted;

    public Unwinder(Architecture architecture) {
        this.architecture = architecture;
    }

    /** Sets a register for the next {@link #start}, by its DWARF number. */
    public void setRegister(int number, long value) {
        thread.registers[number] = value;
        registersSet |= 1L << number;
    }

    /**
     * Starts on the {@code size} bytes at {@code offset}, which were copied from the stack pointer upwards.
     *
     * @return false if the program counter or the stack pointer was not set
     */
    public boolean start(ByteBuffer stack, int offset, int size) {
        thread.known = registersSet;
        registersSet = 0;
        thread.missing = false;
        thread.setStack(stack, offset, size, thread.register(architecture.stackPointer));
        address = thread.register(architecture.programCounter);
        interrupted = true;
        return !thread.missing;
    }

    /** A run-time address inside the frame's current instruction: for a caller, the last byte of its call. */
    public long address() {
        return address;
    }

    public Step step(UnwindRule rule) {
        if (rule.outermost) {
            return Step.OUTERMOST;
        }
        thread.missing = false;
        long stackPointer = thread.register(architecture.stackPointer);
        long cfa = recover(rule.cfa, 0);
        // Stacks grow down, and only a function that has made no call can be without a frame.
        if (thread.missing || cfa < stackPointer || (cfa == stackPointer && !interrupted)) {
            return Step.CUT_OFF;
        }
        restoreRegisters(rule, cfa);
        thread.missing = false;
        long returnAddress = thread.register(rule.returnRegister) & architecture.codeAddressMask;
        if (thread.missing) {
            return Step.CUT_OFF;
        }
        if (returnAddress == 0) {
            return Step.OUTERMOST;
        }
        thread.registers[architecture.programCounter] = returnAddress;
        interrupted = rule.signalFrame;
        address = interrupted ? returnAddress : returnAddress - 1;
        return Step.CALLER;
    }

    private void restoreRegisters(UnwindRule rule, long cfa) {
        Recovery[] registers = rule.registers;
        long known = thread.known;
        for (int i = 0; i < registers.length; i++) {
            Recovery register = registers[i];
            thread.missing = false;
            recovered[i] = recover(register, cfa);
            if (!thread.missing) {
                known |= 1L << register.target();
            } else if (wasPopped(register, cfa)) {
                recovered[i] = thread.registers[register.target()];
            } else {
                known &= ~(1L << register.target());
            }
        }
        thread.registers[architecture.stackPointer] = cfa;
        for (int i = 0; i < registers.length; i++) {
            thread.registers[registers[i].target()] = recovered[i];
        }
        thread.known = known;
    }

    /** In an epilogue, the rule may still name a slot below the stack pointer, whose value is back in its register. */
    private boolean wasPopped(Recovery register, long cfa) {
        return register.kind() == Kind.AT_CFA_OFFSET && thread.isBelowStack(cfa + register.offset());
    }

    private long recover(Recovery recovery, long cfa) {
        Kind kind = recovery.kind();
        if (kind == Kind.AT_CFA_OFFSET) {
            return thread.load(cfa + recovery.offset());
        } else if (kind == Kind.REGISTER_OFFSET) {
            return thread.register(recovery.source()) + recovery.offset();
        } else if (kind == Kind.CFA_OFFSET) {
            return cfa + recovery.offset();
        }
        ByteCursor program = recovery.expression();
        if (program == null) {
            thread.missing = true;
            return 0;
        }
        long value = expression.evaluate(program, cfa);
        return kind == Kind.AT_EXPRESSION ? thread.load(value) : value;
    }
}
