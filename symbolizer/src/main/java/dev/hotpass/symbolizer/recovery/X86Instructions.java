package dev.hotpass.symbolizer.recovery;

import java.nio.ByteBuffer;

/** x86-64. Instructions vary in length, so every byte is tried as an opcode, and some of what is found is chance. */
final class X86Instructions implements InstructionSet {
    private static final int END_BRANCH = 0xfa1e0ff3;
    private static final int MAX_CALL_BYTES = 7;

    /**
     * The length of each instruction that holds an address, by its first two bytes, or else 0. The first byte alone
     * would let through so many that the processor would keep guessing the branch wrongly.
     */
    private static final byte[] BRANCH_LENGTHS = new byte[1 << 16];

    private static final byte[] OTHER_LENGTHS = new byte[1 << 16];

    private static final byte[] ALL_LENGTHS = new byte[1 << 16];

    private static final Use[] USES = new Use[1 << 16];
    private static final int SHORT_JUMP_BYTES = 2;
    private static final int VECTOR_LOAD_BYTES = 7;

    static {
        for (int next = 0; next < 256; next++) {
            define(0xeb, next, SHORT_JUMP_BYTES, Use.JUMPS);
            define(0xe8, next, 5, Use.CALLS);
            define(0xe9, next, 5, Use.JUMPS);
            if ((next & 0xf0) == 0x80) {
                define(0x0f, next, 6, Use.JUMPS); // conditional
            }
            if (isRelative(next)) {
                define(0x8d, next, 6, Use.COMPUTES); // lea
                define(0x8b, next, 6, Use.LOADS); // mov
                define(0x03, next, 6, Use.LOADS); // add
            }
        }
        define(0xff, 0x15, 6, Use.CALLS); // through a pointer
        define(0xff, 0x25, 6, Use.JUMPS); // through a pointer
        // With movq and movhps, compilers load two pointers to store them at once.
        define(0x0f, 0x7e, VECTOR_LOAD_BYTES, Use.LOADS);
        define(0x0f, 0x16, VECTOR_LOAD_BYTES, Use.LOADS);
    }

    // 48 8d 05 23 00 cb 04   lea 0x4cb0023(%rip),%rax
    @Override
    public void scan(ByteBuffer code, long elfAddress, Sought sought, Visitor visitor) {
        byte[] lengths = switch (sought) {
            case BRANCHES -> BRANCH_LENGTHS;
            case OTHER_USES -> OTHER_LENGTHS;
            case ALL -> ALL_LENGTHS;
        };
        byte[] bytes = new byte[code.limit()];
        code.get(0, bytes);
        for (int at = nextCandidate(bytes, lengths, 0);
                at < bytes.length - 1;
                at = nextCandidate(bytes, lengths, at + 1)) {
            int head = headAt(bytes, at);
            int length = lengths[head];
            if (length > bytes.length - at || (length == VECTOR_LOAD_BYTES && !isRelative(bytes[at + 2]))) {
                continue;
            }
            int end = at + length;
            long offset = (long) end + (length == SHORT_JUMP_BYTES ? bytes[end - 1] : intBefore(bytes, end));
            if (offset < 0 || offset >= bytes.length) {
                visitor.visit(USES[head], elfAddress + offset);
            }
        }
    }

    // b8 03 00 00 00   mov $3,%eax
    // c3               ret
    @Override
    public int returnedConstant(ByteBuffer code) {
        int at = code.limit() >= 4 && code.getInt(0) == END_BRANCH ? 4 : 0;
        boolean keepsFramePointer = code.limit() >= at + 4 && code.getInt(at) == 0xe5894855;
        at += keepsFramePointer ? 4 : 0;
        int moveBytes = code.limit() - at - (keepsFramePointer ? 2 : 1);
        if (moveBytes == 2 && code.getShort(at) == (short) 0xc031) { // xor %eax,%eax
            return 0;
        }
        return moveBytes == 5 && code.get(at) == (byte) 0xb8 ? code.getInt(at + 1) : NO_CONSTANT;
    }

    @Override
    public Call callAt(ByteBuffer around, long elfAddress) {
        Call call = Call.NONE;
        for (int end = CALL_MARGIN_BYTES; end <= CALL_MARGIN_BYTES + 1; end++) {
            if (around.get(end - 5) == (byte) 0xe8 || around.getShort(end - 6) == 0x15ff) {
                return Call.DIRECT;
            }
            for (int length = 2; length <= MAX_CALL_BYTES; length++) {
                int operand = around.get(end - length + 1) & 0xff;
                if (around.get(end - length) == (byte) 0xff
                        && (operand & 0x38) == 0x10
                        && lengthWith(operand) == length) {
                    call = Call.INDIRECT;
                }
            }
        }
        return call;
    }

    /** A loop of its own, which the JIT compiles at once and apart from any visitor. */
    private static int nextCandidate(byte[] code, byte[] lengths, int from) {
        int at = from;
        while (at < code.length - 1 && lengths[headAt(code, at)] == 0) {
            at++;
        }
        return at;
    }

    private static int headAt(byte[] code, int at) {
        return (code[at] & 0xff) << 8 | (code[at + 1] & 0xff);
    }

    /** The length of a one-byte opcode with this ModRM byte. */
    private static int lengthWith(int operand) {
        int indexBytes = (operand & 7) == 4 ? 1 : 0;
        return switch (operand >> 6) {
            case 0 -> 2 + indexBytes;
            case 1 -> 3 + indexBytes;
            case 2 -> 6 + indexBytes;
            default -> 2;
        };
    }

    private static void define(int opcode, int next, int lengthInBytes, Use use) {
        byte[] lengths = use == Use.CALLS || use == Use.JUMPS ? BRANCH_LENGTHS : OTHER_LENGTHS;
        lengths[opcode << 8 | next] = (byte) lengthInBytes;
        ALL_LENGTHS[opcode << 8 | next] = (byte) lengthInBytes;
        USES[opcode << 8 | next] = use;
    }

    /** Whether a ModRM byte names memory by its distance from the next instruction. */
    private static boolean isRelative(int operand) {
        return (operand & 0xc7) == 0x05;
    }

    private static int intBefore(byte[] code, int end) {
        return (code[end - 4] & 0xff)
                | (code[end - 3] & 0xff) << 8
                | (code[end - 2] & 0xff) << 16
                | code[end - 1] << 24;
    }
}
