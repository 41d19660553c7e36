package dev.hotpass.symbolizer.unwind;

import dev.hotpass.symbolizer.bytes.ByteCursor;
import dev.hotpass.symbolizer.bytes.MalformedException;

/** Evaluates the {@code DW_OP} programs with which stubs, signal frames and realigned stacks locate their callers. */
final class Expression {
    private static final int MAX_STEPS = 1000; // real ones take about ten; a branch can loop

    private final long[] stack = new long[64];
    private final ThreadState thread;
    private int depth;

    Expression(ThreadState thread) {
        this.thread = thread;
    }

    /** A program that is damaged, or needs what was not recorded, marks the thread's state as missing. */
    long evaluate(ByteCursor program, long cfa) {
        depth = 0;
        try {
            push(cfa);
            ByteCursor in = program.copy();
            for (int steps = 0; steps < MAX_STEPS; steps++) {
                if (!in.hasRemaining()) {
                    return pop();
                }
                step(in.u8(), in);
            }
            throw new MalformedException("an expression does not end");
        } catch (MalformedException e) {
            thread.missing = true;
            return 0;
        }
    }

    private void step(int opcode, ByteCursor in) {
        if (opcode >= 0x30 && opcode < 0x50) { // lit0 to lit31
            push(opcode - 0x30);
            return;
        }
        if (opcode >= 0x70 && opcode < 0x90) { // breg0 to breg31
            push(thread.register(opcode - 0x70) + in.sleb128());
            return;
        }
        switch (opcode) {
            case 0x06 -> push(thread.load(pop())); // deref
            case 0x08 -> push(in.u8()); // const1u
            case 0x09 -> push((byte) in.u8());
            case 0x0a -> push(in.u16());
            case 0x0b -> push((short) in.u16());
            case 0x0c -> push(in.u32());
            case 0x0d -> push(in.s32());
            case 0x0e, 0x0f -> push(in.u64());
            case 0x10 -> push(in.uleb128());
            case 0x11 -> push(in.sleb128()); // consts
            case 0x12 -> push(peek(0)); // dup
            case 0x13 -> pop(); // drop
            case 0x14 -> push(peek(1)); // over
            case 0x15 -> push(peek(in.u8())); // pick
            case 0x16 -> sink(1); // swap
            case 0x17 -> sink(2); // rot
            case 0x19 -> push(Math.abs(pop()));
            case 0x1f -> push(-pop());
            case 0x20 -> push(~pop());
            case 0x23 -> push(pop() + in.uleb128()); // plus_uconst
            case 0x28, 0x2f -> { // bra, skip
                short distance = (short) in.u16();
                in.seek((long) in.position() + (opcode == 0x2f || pop() != 0 ? distance : 0));
            }
            case 0x92 -> push(thread.register(in.uleb128()) + in.sleb128()); // bregx
            case 0x94 -> push(thread.load(pop()) & -1L >>> (64 - 8 * in.u8())); // deref_size
            case 0x96 -> {} // nop
            default -> {
                long right = pop();
                push(binary(opcode, pop(), right));
            }
        }
    }

    private static long binary(int opcode, long left, long right) {
        if (right == 0 && (opcode == 0x1b || opcode == 0x1d)) {
            throw new MalformedException("an expression divides by zero");
        }
        return switch (opcode) {
            case 0x1a -> left & right;
            case 0x1b -> left / right;
            case 0x1c -> left - right;
            case 0x1d -> Long.remainderUnsigned(left, right);
            case 0x1e -> left * right;
            case 0x21 -> left | right;
            case 0x22 -> left + right;
            case 0x24 -> left << right;
            case 0x25 -> left >>> right;
            case 0x26 -> left >> right;
            case 0x27 -> left ^ right;
            case 0x29 -> left == right ? 1 : 0;
            case 0x2a -> left >= right ? 1 : 0;
            case 0x2b -> left > right ? 1 : 0;
            case 0x2c -> left <= right ? 1 : 0;
            case 0x2d -> left < right ? 1 : 0;
            case 0x2e -> left != right ? 1 : 0;
            default -> throw new MalformedException("unknown operation " + opcode + " in an expression");
        };
    }

    /** Moves the top value below the next {@code count}. */
    private void sink(int count) {
        long top = peek(0);
        for (int i = 0; i < count; i++) {
            stack[depth - 1 - i] = peek(i + 1);
        }
        stack[depth - 1 - count] = top;
    }

    private void push(long value) {
        if (depth == stack.length) {
            throw new MalformedException("an expression overflows its stack");
        }
        stack[depth++] = value;
    }

    private long peek(int below) {
        if (below >= depth) {
            throw new MalformedException("an expression reads below its stack");
        }
        return stack[depth - 1 - below];
    }

    private long pop() {
        long top = peek(0);
        depth--;
        return top;
    }
}
