package dev.hotpass.symbolizer.dwarf;

import dev.hotpass.symbolizer.bytes.ByteCursor;
import dev.hotpass.symbolizer.bytes.MalformedException;
import java.util.List;

/** Runs the byte code in {@code .debug_line} that spells out a unit's line table. */
final class LineProgram {
    private static final int EXTENDED = 0;
    private static final int COPY = 1;
    private static final int ADVANCE_PC = 2;
    private static final int ADVANCE_LINE = 3;
    private static final int SET_FILE = 4;
    private static final int CONST_ADD_PC = 8;
    private static final int FIXED_ADVANCE_PC = 9;
    private static final int END_SEQUENCE = 1;
    private static final int SET_ADDRESS = 2;

    private final ByteCursor code;
    private final int instructionSize;
    private final int lineBase;
    private final int lineRange;
    private final int firstSpecialOpcode;
    private final byte[] operandCounts;
    private final List<String> paths;
    private final LineTable.Builder table = new LineTable.Builder();
    private long address;
    private int file = 1;
    private int line = 1;

    LineProgram(Unit unit, ByteCursor in) {
        int offsetSize = Encoding.readOffsetSize(in);
        code = in.take(in.unsigned(offsetSize));
        int version = code.u16();
        code.skip(version >= 5 ? 2 : 0); // the sizes of an address and a segment selector
        ByteCursor header = code.take(code.unsigned(offsetSize));
        instructionSize = header.u8();
        header.skip(version >= 4 ? 2 : 1); // operations in an instruction; whether a row starts a statement
        lineBase = (byte) header.u8();
        lineRange = header.u8();
        if (lineRange == 0) {
            throw new MalformedException("a line table has a line range of zero");
        }
        firstSpecialOpcode = header.u8();
        operandCounts = header.bytes(firstSpecialOpcode - 1);
        paths = SourcePaths.read(unit, new Encoding(version, unit.encoding.addressSize(), offsetSize), header);
    }

    LineTable run() {
        while (code.hasRemaining()) {
            step(code.u8());
        }
        return table.build(paths);
    }

    private void step(int opcode) {
        if (opcode >= firstSpecialOpcode) {
            advance((opcode - firstSpecialOpcode) / lineRange);
            line += lineBase + (opcode - firstSpecialOpcode) % lineRange;
            table.addRow(address, file, line);
            return;
        }
        switch (opcode) {
            case EXTENDED -> stepExtended(code.take(code.uleb128()));
            case COPY -> table.addRow(address, file, line);
            case ADVANCE_PC -> advance(code.uleb128());
            case ADVANCE_LINE -> line += (int) code.sleb128();
            case SET_FILE -> file = (int) code.uleb128();
            case CONST_ADD_PC -> advance((255 - firstSpecialOpcode) / lineRange);
            case FIXED_ADVANCE_PC -> address += code.u16();
            default -> {
                for (int i = 0; i < operandCounts[opcode - 1]; i++) {
                    code.uleb128();
                }
            }
        }
    }

    private void stepExtended(ByteCursor instruction) {
        int opcode = instruction.hasRemaining() ? instruction.u8() : 0;
        if (opcode == SET_ADDRESS) {
            address = instruction.unsigned(instruction.remaining());
        } else if (opcode == END_SEQUENCE) {
            table.endSequence(address);
            address = 0;
            file = 1;
            line = 1;
        }
    }

    private void advance(long instructions) {
        address += instructions * instructionSize;
    }
}
