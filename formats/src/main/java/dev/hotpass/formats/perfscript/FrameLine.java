package dev.hotpass.formats.perfscript;

import dev.hotpass.formats.input.Block;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import org.jspecify.annotations.Nullable;

/**
 * One frame as text: {@code address symbol[+0xoffset] (library)}.
 *
 * <pre>
 *       7a10c04000 Slot&lt;void (int, float)&gt;::fire(int) const+0x2a (/opt/My Game (x64)/game)
 * </pre>
 *
 * Symbol and library may both hold spaces and parentheses, so the library is found by balancing from the right.
 */
record FrameLine(long address, String name, long symbolOffset, String libraryPath, String sourceLine) {
    private static final int MAX_HEX_DIGITS = 16;

    /** Returns null unless the line starts with an address. */
    static @Nullable FrameLine parse(Block block, int from, int to) {
        byte[] bytes = block.bytes();
        int end = block.trimEnd(from, to);
        int start = block.skipBlanks(from, end);
        int addressEnd = hexEnd(bytes, start, end);
        if (addressEnd == start
                || addressEnd - start > MAX_HEX_DIGITS
                || (addressEnd < end && !Block.isBlank(bytes[addressEnd]))) {
            return null;
        }
        int nameStart = block.skipBlanks(addressEnd, end);
        int open = libraryOpening(bytes, nameStart, end);
        if (open < 0) {
            end = endOfInnerLibrary(bytes, nameStart, end);
            open = libraryOpening(bytes, nameStart, end);
        }
        String libraryPath = open < 0 ? "" : block.text(open + 1, end - 1);
        int nameEnd = open < 0 ? end : block.trimEnd(nameStart, open);
        int digits = nameEnd;
        while (digits > nameStart && hexValue(bytes[digits - 1]) >= 0) {
            digits--;
        }
        long symbolOffset = Frame.NO_ADDRESS;
        if (digits < nameEnd
                && digits - 3 > nameStart
                && bytes[digits - 3] == '+'
                && bytes[digits - 2] == '0'
                && bytes[digits - 1] == 'x') {
            symbolOffset = hex(bytes, digits, nameEnd);
            nameEnd = digits - 3;
        }
        String name = nameStart == nameEnd ? Function.UNKNOWN_NAME : block.text(nameStart, nameEnd);
        return new FrameLine(hex(bytes, start, addressEnd), name, symbolOffset, libraryPath, "");
    }

    /** perf gives an inlined frame no library; it is that of its caller. */
    boolean isInlined() {
        return libraryPath.equals("inlined");
    }

    /** Whether the line surely ran to its end, rather than to a parenthesis within the symbol. */
    boolean endsInLibrary() {
        return libraryPath.startsWith("/") || libraryPath.startsWith("[") || libraryPath.equals("unknown");
    }

    /** Adds the line that {@code -F +srcline} prints below a frame, such as {@code emit.cc:88 (inlined)}. */
    FrameLine withSourceLine(String line) {
        String mark = " (inlined)";
        boolean inlined = line.endsWith(mark);
        String place = inlined ? line.substring(0, line.length() - mark.length()) : line;
        int colon = place.lastIndexOf(':');
        boolean isKnown = colon > 0
                && colon + 1 < place.length()
                && Character.isDigit(place.charAt(colon + 1))
                && !place.startsWith("??");
        return new FrameLine(address, name, symbolOffset, inlined ? "inlined" : libraryPath, isKnown ? place : "");
    }

    static int hexEnd(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && hexValue(bytes[at]) >= 0) {
            at++;
        }
        return at;
    }

    /** The offset of the parenthesis that opens the library, or -1 if the line names none. */
    private static int libraryOpening(byte[] bytes, int from, int end) {
        if (end == from || bytes[end - 1] != ')') {
            return -1;
        }
        int depth = 0;
        boolean holdsSlash = false;
        for (int at = end - 1; at >= from; at--) {
            holdsSlash |= bytes[at] == '/';
            if (bytes[at] == ')') {
                depth++;
            } else if (bytes[at] == '(' && --depth <= 0 && Block.isBlank(bytes[at - 1])) {
                // "(.llvm.123)" is a clone suffix, on a line that was printed without libraries.
                boolean isCloneSuffix = bytes[at + 1] == '.' && bytes[at + 2] != '/' && bytes[at + 2] != '.';
                return isCloneSuffix ? -1 : at;
            } else if (bytes[at] == '(' && bytes[at + 1] == '/' && Block.isBlank(bytes[at - 1])) {
                return at; // A path with an unmatched closing parenthesis.
            } else if (depth == 0 && !holdsSlash) {
                return -1; // The parameters of a symbol, on a line that was printed without libraries.
            }
        }
        return -1;
    }

    // 55781a06f1c6 leaf+0x1d (/bin/game) ilen: 4 insn: 48 83 c0 01
    /** The end of a library that further fields follow, or else {@code end}. */
    private static int endOfInnerLibrary(byte[] bytes, int from, int end) {
        int depth = 0;
        for (int at = from; at + 1 < end; at++) {
            if (bytes[at] == '('
                    && (depth > 0
                            || (Block.isBlank(bytes[at - 1]) && (bytes[at + 1] == '/' || bytes[at + 1] == '[')))) {
                depth++;
            } else if (bytes[at] == ')' && depth > 0 && --depth == 0 && Block.isBlank(bytes[at + 1])) {
                return at + 1;
            }
        }
        return end;
    }

    private static long hex(byte[] bytes, int from, int to) {
        long value = 0;
        for (int at = from; at < to; at++) {
            value = value << 4 | hexValue(bytes[at]);
        }
        return value;
    }

    private static int hexValue(byte b) {
        if (b >= '0' && b <= '9') {
            return b - '0';
        }
        int lower = b | 0x20;
        return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
    }
}
