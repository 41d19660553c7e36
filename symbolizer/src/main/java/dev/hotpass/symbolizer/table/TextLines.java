package dev.hotpass.symbolizer.table;

import java.util.Arrays;

/** Walks the lines and fields of a symbol list in place. It ends each line with a zero, as names need. */
final class TextLines {
    private final byte[] text;
    private int position;
    private int lineEnd;
    private int nextLine;

    TextLines(byte[] text) {
        this.text = text;
    }

    boolean next() {
        if (nextLine >= text.length) {
            return false;
        }
        position = nextLine;
        int end = position;
        while (end < text.length && text[end] != '\n') {
            end++;
        }
        nextLine = end + 1;
        lineEnd = end > position && text[end - 1] == '\r' ? end - 1 : end;
        if (lineEnd < text.length) {
            text[lineEnd] = 0;
        }
        return true;
    }

    int position() {
        return position;
    }

    boolean atLineEnd() {
        return position >= lineEnd;
    }

    /** Reads a hexadecimal field and the space after it; 0 when the field is anything else. */
    long hex() {
        if (position + 1 < lineEnd && text[position] == '0' && text[position + 1] == 'x') {
            position += 2;
        }
        long value = 0;
        while (position < lineEnd) {
            int c = text[position++];
            if (c == ' ') {
                return value;
            }
            int letter = (c | 0x20) - 'a';
            if (c >= '0' && c <= '9') {
                value = value << 4 | (c - '0');
            } else if (letter >= 0 && letter < 6) {
                value = value << 4 | (letter + 10);
            } else {
                return 0;
            }
        }
        return 0;
    }

    /** Reads a field of one character and the space after it. */
    int letter() {
        position += 2;
        return position <= lineEnd ? text[position - 2] : 0;
    }

    /** Ends the rest of the line at its tab, if a bracketed word follows one. */
    void dropBracketedSuffix() {
        if (text[lineEnd - 1] == ']') {
            for (int i = position; i < lineEnd; i++) {
                if (text[i] == '\t' || text[i] == ' ') {
                    text[i] = 0;
                    return;
                }
            }
        }
    }

    boolean restIs(byte[] expected) {
        return lineEnd - position == expected.length
                && Arrays.equals(text, position, lineEnd, expected, 0, expected.length);
    }
}
