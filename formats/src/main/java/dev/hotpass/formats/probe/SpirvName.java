package dev.hotpass.formats.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a SPIR-V module calls itself. */
final class SpirvName {
    private static final int MAGIC = 0x07230203;
    private static final int HEADER_BYTES = 20;
    private static final int MAX_TEXT_BYTES = 500;
    private static final int OP_SOURCE = 3;
    private static final int OP_NAME = 5;
    private static final int OP_STRING = 7;
    private static final int OP_ENTRY_POINT = 15;
    private static final int OP_FUNCTION = 54;

    /** What compilers put where they have no name. */
    private static final Set<String> NO_NAMES = Set.of("main", "stdin", "<stdin>", "unknown", "shader");

    private final Map<Integer, String> textsById = new HashMap<>();
    private final List<Integer> fileIds = new ArrayList<>();
    private final List<Integer> entryIds = new ArrayList<>();
    private final List<Integer> stringIds = new ArrayList<>();

    private SpirvName() {}

    /** Its source file; or else the name of its function, if it has one entry point. A damaged module gives none. */
    static Optional<String> in(byte[] module) {
        ByteBuffer words = ByteBuffer.wrap(module).order(ByteOrder.LITTLE_ENDIAN);
        if (module.length < HEADER_BYTES || words.getInt(0) != MAGIC) {
            return Optional.empty();
        }
        SpirvName names = new SpirvName();
        // An instruction's first word holds its length in words above its opcode. Names come before all functions.
        for (int at = HEADER_BYTES, bytes; at + Integer.BYTES <= module.length; at += bytes) {
            bytes = (words.getInt(at) >>> 16) * Integer.BYTES;
            if (bytes == 0 || at + bytes > module.length || words.getChar(at) == OP_FUNCTION) {
                break;
            }
            names.accept(words.getChar(at), words.slice(at, bytes).order(ByteOrder.LITTLE_ENDIAN));
        }
        return names.best();
    }

    private void accept(int opcode, ByteBuffer instruction) {
        IntBuffer operands = instruction.asIntBuffer();
        if (opcode == OP_SOURCE && operands.limit() > 3) {
            fileIds.add(operands.get(3));
        } else if (opcode == OP_ENTRY_POINT && operands.limit() > 3) {
            entryIds.add(operands.get(2));
            textsById.put(operands.get(2), textAt(3, instruction));
        } else if ((opcode == OP_NAME || opcode == OP_STRING) && operands.limit() > 2) {
            textsById.put(operands.get(1), textAt(2, instruction));
            if (opcode == OP_STRING) {
                stringIds.add(operands.get(1));
            }
        }
    }

    /** With the debug information of NonSemantic.Shader, the file is only among the strings. */
    private Optional<String> best() {
        return Stream.of(
                        textsOf(fileIds),
                        textsOf(stringIds)
                                .flatMap(text -> GlslName.in(
                                        "//" + text.lines().findFirst().orElse(""))
                                        .stream()),
                        textsOf(entryIds.size() == 1 ? entryIds : List.of()))
                .flatMap(texts -> texts)
                .flatMap(text -> GlslName.fileNameOf(text).stream())
                .filter(name -> !NO_NAMES.contains(name))
                .findFirst();
    }

    private Stream<String> textsOf(List<Integer> ids) {
        return ids.stream().map(id -> textsById.getOrDefault(id, ""));
    }

    private static String textAt(int word, ByteBuffer instruction) {
        byte[] bytes = new byte[Math.min(MAX_TEXT_BYTES, instruction.limit() - word * Integer.BYTES)];
        instruction.get(word * Integer.BYTES, bytes);
        int end = Bytes.indexOf(bytes, (byte) 0);
        return new String(bytes, 0, end < 0 ? bytes.length : end, UTF_8);
    }
}
