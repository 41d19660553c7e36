package dev.hotpass.symbolizer.unwind;

import dev.hotpass.symbolizer.bytes.ByteCursor;
import dev.hotpass.symbolizer.bytes.MalformedException;
import dev.hotpass.symbolizer.unwind.UnwindRule.Kind;
import dev.hotpass.symbolizer.unwind.UnwindRule.Recovery;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a function's {@code DW_CFA} instructions as far as one address, to get the rule that holds there. */
final class FrameProgram {
    private static final int ADVANCE_LOC = 1;
    private static final int OFFSET = 2;
    private static final int RESTORE = 3;

    private static final int NOP = 0x00;
    private static final int SET_LOC = 0x01;
    private static final int ADVANCE_LOC1 = 0x02;
    private static final int ADVANCE_LOC2 = 0x03;
    private static final int ADVANCE_LOC4 = 0x04;
    private static final int OFFSET_EXTENDED = 0x05;
    private static final int RESTORE_EXTENDED = 0x06;
    private static final int UNDEFINED = 0x07;
    private static final int SAME_VALUE = 0x08;
    private static final int REGISTER = 0x09;
    private static final int REMEMBER_STATE = 0x0a;
    private static final int RESTORE_STATE = 0x0b;
    private static final int DEF_CFA = 0x0c;
    private static final int DEF_CFA_REGISTER = 0x0d;
    private static final int DEF_CFA_OFFSET = 0x0e;
    private static final int DEF_CFA_EXPRESSION = 0x0f;
    private static final int EXPRESSION = 0x10;
    private static final int OFFSET_EXTENDED_SF = 0x11;
    private static final int DEF_CFA_SF = 0x12;
    private static final int DEF_CFA_OFFSET_SF = 0x13;
    private static final int VAL_OFFSET = 0x14;
    private static final int VAL_OFFSET_SF = 0x15;
    private static final int VAL_EXPRESSION = 0x16;
    private static final int NEGATE_RA_STATE_WITH_PC = 0x2c;
    private static final int NEGATE_RA_STATE = 0x2d;
    private static final int GNU_ARGS_SIZE = 0x2e;
    private static final int GNU_NEGATIVE_OFFSET_EXTENDED = 0x2f;

    private static final int MAX_REMEMBERED = 64; // compilers nest one or two deep

    private record Row(Recovery cfa, List<@Nullable Recovery> registers) {}

    private final FrameSection section;
    private final FrameSection.Common common;
    private final List<Row> remembered = new ArrayList<>();
    private List<@Nullable Recovery> registers = new ArrayList<>();
    private List<@Nullable Recovery> initial;
    private Recovery cfa = Recovery.undefined(0);
    private long location;

    private FrameProgram(FrameSection section, FrameSection.Description function, Architecture architecture) {
        this.section = section;
        common = function.common();
        location = function.startAddress();
        while (registers.size() < architecture.registerCount) {
            registers.add(null);
        }
        initial = registers;
    }

    static UnwindRule ruleAt(
            FrameSection section, FrameSection.Description function, long elfAddress, Architecture architecture) {
        FrameSection.Common common = function.common();
        if (common.returnRegister() < 0 || common.returnRegister() >= architecture.registerCount) {
            throw new MalformedException("the return address is in unknown register " + common.returnRegister());
        }
        FrameProgram program = new FrameProgram(section, function, architecture);
        program.run(common.instructions().copy(), elfAddress);
        program.initial = new ArrayList<>(program.registers);
        program.run(function.instructions().copy(), elfAddress);
        List<Recovery> changed = new ArrayList<>();
        for (Recovery register : program.registers) {
            if (register != null) {
                changed.add(register);
            }
        }
        return new UnwindRule(
                program.cfa, changed.toArray(new Recovery[0]), common.returnRegister(), common.signalFrame());
    }

    private void run(ByteCursor in, long elfAddress) {
        while (in.hasRemaining() && Long.compareUnsigned(location, elfAddress) <= 0) {
            int opcode = in.u8();
            int operand = opcode & 0x3f;
            switch (opcode >> 6) {
                case ADVANCE_LOC -> location += operand * common.codeAlignment();
                case OFFSET -> set(Recovery.atCfa(operand, in.uleb128() * common.dataAlignment()));
                case RESTORE -> restore(operand);
                default -> runExtended(opcode, in);
            }
        }
    }

    private void runExtended(int opcode, ByteCursor in) {
        long factor = common.dataAlignment();
        switch (opcode) {
            // Whether the return address is signed does not matter: the unwinder always strips it.
            case NOP, NEGATE_RA_STATE, NEGATE_RA_STATE_WITH_PC -> {}
            case SET_LOC -> location = section.readAddress(in, common);
            case ADVANCE_LOC1 -> location += in.u8() * common.codeAlignment();
            case ADVANCE_LOC2 -> location += in.u16() * common.codeAlignment();
            case ADVANCE_LOC4 -> location += in.u32() * common.codeAlignment();
            case OFFSET_EXTENDED -> set(Recovery.atCfa(register(in), in.uleb128() * factor));
            case OFFSET_EXTENDED_SF -> set(Recovery.atCfa(register(in), in.sleb128() * factor));
            case GNU_NEGATIVE_OFFSET_EXTENDED -> set(Recovery.atCfa(register(in), -in.uleb128() * factor));
            case VAL_OFFSET -> set(new Recovery(register(in), Kind.CFA_OFFSET, 0, in.uleb128() * factor, null));
            case VAL_OFFSET_SF -> set(new Recovery(register(in), Kind.CFA_OFFSET, 0, in.sleb128() * factor, null));
            case RESTORE_EXTENDED -> restore(register(in));
            case UNDEFINED -> set(Recovery.undefined(register(in)));
            case SAME_VALUE -> set(register(in), null);
            case REGISTER -> set(Recovery.fromRegister(register(in), register(in), 0));
            case EXPRESSION -> set(new Recovery(register(in), Kind.AT_EXPRESSION, 0, 0, in.take(in.uleb128())));
            case VAL_EXPRESSION -> set(new Recovery(register(in), Kind.EXPRESSION, 0, 0, in.take(in.uleb128())));
            case DEF_CFA -> cfa = Recovery.fromRegister(0, register(in), in.uleb128());
            case DEF_CFA_SF -> cfa = Recovery.fromRegister(0, register(in), in.sleb128() * factor);
            case DEF_CFA_REGISTER -> cfa = Recovery.fromRegister(0, register(in), cfa.offset());
            case DEF_CFA_OFFSET -> cfa = Recovery.fromRegister(0, cfa.source(), in.uleb128());
            case DEF_CFA_OFFSET_SF -> cfa = Recovery.fromRegister(0, cfa.source(), in.sleb128() * factor);
            case DEF_CFA_EXPRESSION ->
                cfa = new Recovery(0, Kind.EXPRESSION, cfa.source(), cfa.offset(), in.take(in.uleb128()));
            case REMEMBER_STATE -> remember();
            case RESTORE_STATE -> recall();
            case GNU_ARGS_SIZE -> in.uleb128();
            default -> throw new MalformedException("unknown call frame instruction " + opcode);
        }
    }

    private void remember() {
        if (remembered.size() == MAX_REMEMBERED) {
            throw new MalformedException("call frame states nest more than " + MAX_REMEMBERED + " deep");
        }
        remembered.add(new Row(cfa, new ArrayList<>(registers)));
    }

    private void recall() {
        if (remembered.isEmpty()) {
            throw new MalformedException("a call frame state is restored that was never saved");
        }
        Row row = remembered.remove(remembered.size() - 1);
        cfa = row.cfa();
        registers = row.registers();
    }

    private static int register(ByteCursor in) {
        return (int) in.uleb128() & Integer.MAX_VALUE;
    }

    private void restore(int register) {
        set(register, register < initial.size() ? initial.get(register) : null);
    }

    private void set(Recovery recovery) {
        set(recovery.target(), recovery);
    }

    /** Vector and floating-point registers never lead to a caller, and are dropped. */
    private void set(int register, @Nullable Recovery recovery) {
        if (register < registers.size()) {
            registers.set(register, recovery);
        }
    }
}
