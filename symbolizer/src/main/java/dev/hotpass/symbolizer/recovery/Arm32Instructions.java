package dev.hotpass.symbolizer.recovery;

import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * 32-bit ARM and Thumb. An address is a distance, from a pool of literals after the code or from {@code movw} and
 * {@code movt}, that a later instruction adds to the program counter. Addresses of Thumb code keep their low bit.
 */
final class Arm32Instructions implements InstructionSet {
    static final int MAX_VENEER_BYTES = 16;

    private static final int IP = 12;
    private static final int PC = 15;
    private static final int THUMB_RETURN = 0x4770;
    /** {@code bx pc; nop}, with which the GNU linkers' veneers start. ARM code follows. */
    private static final int THUMB_TO_ARM = 0x46c04778;

    private static final int ARM_RETURN = 0xe12fff1e;
    private static final int WORDS_THAT_TELL_THE_MODE = 16;
    private static final int PROLOGUE_WORDS = 3;

    private final Map<Long, Boolean> isThumbByFunction = new HashMap<>();

    /** Takes note of a function's mode, from the low bit of an address of it. The first word on it counts. */
    void learnMode(long addressWithThumbBit) {
        isThumbByFunction.putIfAbsent(addressWithThumbBit & ~1L, (addressWithThumbBit & 1) != 0);
    }

    boolean knowsMode(long function) {
        return isThumbByFunction.containsKey(function);
    }

    @Override
    public void scan(ByteBuffer code, long elfAddress, Sought sought, Visitor visitor) {
        new Scan(code, elfAddress, isArm(code, elfAddress), visitor, false).run();
    }

    /**
     * As {@link #scan}, for code that may be several functions: with the calls that stay within it, and with the low
     * bit set in branches to Thumb code.
     */
    void scanForStarts(ByteBuffer code, long elfAddress, Visitor visitor) {
        new Scan(code, elfAddress, isArm(code, elfAddress), visitor, true).run();
    }

    // 2003   movs r0, #3        e3a00003   mov r0, #3
    // 4770   bx lr              e12fff1e   bx lr
    @Override
    public int returnedConstant(ByteBuffer code) {
        if (code.limit() >= 4 && (code.getInt(0) & 0xffffff00) == (THUMB_RETURN << 16 | 0x2000)) {
            return code.get(0) & 0xff;
        }
        boolean fits = code.limit() >= 8 && (code.getInt(0) & 0xffffff00) == 0xe3a00000 && code.getInt(4) == ARM_RETURN;
        return fits ? code.get(0) & 0xff : NO_CONSTANT;
    }

    /** The mode is not known here, so the patterns that the other mode rarely has are tried first. */
    @Override
    public Call callAt(ByteBuffer around, long elfAddress) {
        int here = CALL_MARGIN_BYTES - ((int) elfAddress & 1);
        for (int at = here - 4; at <= here; at += 2) {
            if ((around.getInt(at) & 0xc000f800) == 0xc000f000) { // bl, blx
                return Call.DIRECT;
            }
        }
        if ((around.getShort(here - 2) & 0xff87) == 0x4780 || (around.getShort(here) & 0xff87) == 0x4780) {
            return Call.INDIRECT;
        }
        int word = CALL_MARGIN_BYTES - ((int) elfAddress & 3);
        Call before = word == CALL_MARGIN_BYTES ? armCallOf(around.getInt(word - 4)) : Call.NONE;
        return before == Call.NONE ? armCallOf(around.getInt(word)) : before;
    }

    private static Call armCallOf(int word) {
        if ((word & 0x0ffffff0) == 0x012fff30) {
            return Call.INDIRECT;
        }
        return word >>> 24 == 0xeb || word >>> 25 == 0x7d ? Call.DIRECT : Call.NONE;
    }

    /** Unwind tables do not give the mode. ARM's first instruction, and most others, have the condition "always". */
    private boolean isArm(ByteBuffer code, long elfAddress) {
        Boolean isThumb = isThumbByFunction.get(elfAddress);
        if (isThumb != null) {
            return !isThumb;
        } else if (elfAddress % 4 != 0 || code.limit() < 4 || code.getInt(0) >>> 29 != 7) {
            return false;
        }
        int words = Math.min(code.limit() / 4, WORDS_THAT_TELL_THE_MODE);
        int unconditional = 0;
        int leading = 0;
        for (int i = 0; i < words; i++) {
            unconditional += code.getInt(4 * i) >>> 28 == 0xe ? 1 : 0;
            leading += unconditional == i + 1 ? 1 : 0;
        }
        // Thumb's "ldr r3, [pc]; push.w" reads as ARM's "push {…, lr}" too, but then no prologue follows.
        boolean pushes = (code.getInt(0) & 0xffffc000) == 0xe92d4000;
        return unconditional * 2 > words || (pushes && leading >= PROLOGUE_WORDS);
    }

    private static final class Scan {
        private final ByteBuffer code;
        private final long start;
        private final Visitor visitor;
        private final boolean seeksStarts;
        /** By halfword: literals and tables of branches, which must not be read as instructions. */
        private final BitSet data = new BitSet();

        private final int[] values = new int[16];
        /** A bit for each register whose value is a constant that awaits its use, and one for each address. */
        private int constants;

        private int addresses;
        private boolean isArm;

        Scan(ByteBuffer code, long start, boolean isArm, Visitor visitor, boolean seeksStarts) {
            this.code = code;
            this.start = start;
            this.isArm = isArm;
            this.visitor = visitor;
            this.seeksStarts = seeksStarts;
        }

        void run() {
            for (int at = 0; at + 2 <= code.limit(); ) {
                int first = code.getShort(at) & 0xffff;
                int length = isArm || (first >= 0xe800 && !data.get(at / 2)) ? 4 : 2;
                if (!data.get(at / 2) && at + length <= code.limit()) {
                    if (isArm) {
                        arm(at, code.getInt(at));
                    } else if (at + 4 <= code.limit() && code.getInt(at) == THUMB_TO_ARM && (start + at) % 4 == 0) {
                        isArm = true;
                        length = 4;
                    } else if (length == 2) {
                        narrowThumb(at, first);
                    } else {
                        wideThumb(at, first, code.getShort(at + 2) & 0xffff);
                    }
                }
                at += length;
            }
        }

        private void arm(int at, int word) {
            int target = word >> 12 & 15;
            int base = word >> 16 & 15;
            int sign = (word & 1 << 23) == 0 ? -1 : 1;
            if ((word & 0x0e000000) == 0x0a000000) { // b, bl, blx
                boolean exchanges = word >>> 28 == 15;
                int offset = at + 8 + (word << 8 >> 6) + (exchanges ? word >> 23 & 2 : 0);
                branch(exchanges || (word & 1 << 24) != 0 ? Use.CALLS : Use.JUMPS, offset, exchanges);
            } else if ((word & 0x0f7f0000) == 0x051f0000) { // ldr r, [pc, #immediate]
                loadLiteral(target, at + 8 + sign * (word & 0xfff));
            } else if ((word & 0x0f3f0e00) == 0x0d1f0a00) { // vldr
                markData(at + 8 + sign * 4 * (word & 0xff), (word & 0x100) == 0 ? 4 : 8);
            } else if ((word & 0x0fb00000) == 0x03000000) { // movw, movt
                moveHalf(target, base << 12 | (word & 0xfff), (word & 1 << 22) != 0);
            } else if ((word & 0x0fff0ff0) == 0x008f0000) { // add r, pc, r
                addCounter(target, word & 15, at + 8);
                if (target == PC) {
                    jumpThrough(PC);
                }
            } else if (word == 0xe08cc00f) { // add ip, ip, pc
                addCounter(IP, IP, at + 8);
            } else if (word == 0xe12fff1c) { // bx ip
                jumpThrough(IP);
            } else if ((word & 0x0ff00ff0) == 0x07900000) { // ldr r, [r, r]
                setAddress(PC, (int) start + at + 8);
                loadIndexed(base, word & 15);
            } else if ((word & 0xfffcf000) == 0xe28cc000 && (base == PC || isAddress(base))) { // add ip, in a stub
                int immediate = Integer.rotateRight(word & 0xff, word >> 7 & 30);
                setAddress(target, (base == PC ? (int) start + at + 8 : values[base]) + immediate);
            } else if ((word & 0xfffff000) == 0xe5bcf000 && isAddress(base)) { // ldr pc, [ip, #immediate]!
                visit(Use.JUMPS, values[base] + (word & 0xfff));
            }
        }

        private void narrowThumb(int at, int half) {
            if ((half & 0xf800) == 0x4800) { // ldr r, [pc, #immediate]
                loadLiteral(half >> 8 & 7, alignedCounter(at) + 4 * (half & 0xff));
            } else if ((half & 0xff78) == 0x4478) { // add r, pc
                int register = (half >> 4 & 8) | (half & 7);
                addCounter(register, register, at + 4);
            } else if (half == 0x4760) { // bx ip
                jumpThrough(IP);
            } else if ((half & 0xfe00) == 0x5800) { // ldr r, [r, r]
                loadIndexed(half >> 3 & 7, half >> 6 & 7);
            } else if ((half & 0xf800) == 0xe000) { // b
                branch(Use.JUMPS, at + 4 + (half << 21 >> 20), true);
            }
        }

        private void wideThumb(int at, int first, int second) {
            int sign = (first & 0x80) == 0 ? -1 : 1;
            if ((first & 0xf800) == 0xf000 && (second & 0x8000) != 0 && (second & 0x5000) != 0) { // b, bl, blx
                int negative = first >> 10 & 1;
                int high = (~(second >> 13 ^ negative) & 1) << 23 | (~(second >> 11 ^ negative) & 1) << 22;
                int offset = -negative << 24 | high | (first & 0x3ff) << 12 | (second & 0x7ff) << 1;
                boolean toThumb = (second & 0x1000) != 0;
                int counter = toThumb ? at + 4 : alignedCounter(at);
                branch((second & 0x4000) == 0 ? Use.JUMPS : Use.CALLS, counter + offset, toThumb);
            } else if ((first & 0xff7f) == 0xf85f) { // ldr.w r, [pc, #immediate]
                loadLiteral(second >> 12, alignedCounter(at) + sign * (second & 0xfff));
            } else if ((first & 0xff3f) == 0xed1f && (second & 0x0e00) == 0x0a00) { // vldr
                markData(alignedCounter(at) + sign * 4 * (second & 0xff), (second & 0x100) == 0 ? 4 : 8);
            } else if ((first & 0xfb70) == 0xf240 && second < 0x8000) { // movw, movt
                int half = (first & 15) << 12 | (first & 0x400) << 1 | (second & 0x7000) >> 4 | (second & 0xff);
                moveHalf(second >> 8 & 15, half, (first & 0x80) != 0);
            } else if ((first & 0xfff0) == 0xf850 && (second & 0x0ff0) == 0) { // ldr.w r, [r, r]
                loadIndexed(first & 15, second & 15);
            } else if (first == 0xe8df && (second & 0xffe0) == 0xf000) { // tbb, tbh
                markBranchTable(at + 4, (second & 0x10) == 0 ? 1 : 2);
            }
        }

        /** The table ends where its nearest forward target starts. */
        private void markBranchTable(int table, int entryBytes) {
            int end = code.limit();
            for (int at = table; at + entryBytes <= end; at += entryBytes) {
                int target = table + 2 * (entryBytes == 1 ? code.get(at) & 0xff : code.getShort(at) & 0xffff);
                end = target > at ? Math.min(end, target) : end;
            }
            markData(table, end - table);
        }

        private int alignedCounter(int at) {
            return (int) ((start + at + 4 & ~3L) - start);
        }

        private void branch(Use use, int offset, boolean toThumb) {
            if (offset < 0 || offset >= code.limit() || (seeksStarts && use == Use.CALLS)) {
                visit(use, (int) start + offset + (seeksStarts && toThumb ? 1 : 0));
            }
        }

        private void loadLiteral(int register, int offset) {
            if (offset >= 0 && offset + 4 <= code.limit()) {
                markData(offset, 4);
                setConstant(register, code.getInt(offset));
            }
        }

        private void markData(int offset, int byteCount) {
            if (offset >= 0) {
                data.set(offset / 2, (offset + byteCount) / 2);
            }
        }

        private void moveHalf(int register, int half, boolean isTop) {
            setConstant(register, isTop ? half << 16 | (values[register] & 0xffff) : half);
        }

        private void addCounter(int target, int distance, int counterOffset) {
            if (isConstant(distance)) {
                setAddress(target, (int) start + counterOffset + values[distance]);
                visit(Use.COMPUTES, values[target]);
            }
        }

        /** So ends a veneer, with which a linker extends a branch that does not reach. */
        private void jumpThrough(int register) {
            if (isAddress(register) && code.limit() <= MAX_VENEER_BYTES) {
                visit(Use.JUMPS, seeksStarts ? values[register] : values[register] & ~1);
            }
        }

        /** From the program counter, or as GCC has it, from the start of the global offset table. */
        private void loadIndexed(int base, int index) {
            if (isAddress(base) && isConstant(index)) {
                constants &= ~(1 << index);
                visit(Use.LOADS, values[base] + values[index]);
            }
        }

        private void visit(Use use, int address) {
            visitor.visit(use, Integer.toUnsignedLong(address));
        }

        private void setConstant(int register, int value) {
            values[register] = value;
            constants |= 1 << register;
            addresses &= ~(1 << register);
        }

        private void setAddress(int register, int value) {
            values[register] = value;
            addresses |= 1 << register;
            constants &= ~(1 << register);
        }

        private boolean isConstant(int register) {
            return (constants & 1 << register) != 0;
        }

        private boolean isAddress(int register) {
            return (addresses & 1 << register) != 0;
        }
    }
}
