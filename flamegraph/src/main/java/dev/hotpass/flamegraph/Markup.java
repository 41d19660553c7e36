package dev.hotpass.flamegraph;

import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/** Buffers XML. Text comes out as ASCII, so the document is well formed in whatever encoding the writer has. */
final class Markup {
    private static final int FLUSH_CHARS = 1 << 16;
    private static final int CONTROL_PICTURES = 0x2400;
    private static final int REPLACEMENT_CHARACTER = 0xfffd;

    private final StringBuilder buffer = new StringBuilder();
    private final Writer writer;

    Markup(Writer writer) {
        this.writer = writer;
    }

    Markup raw(String markup) {
        buffer.append(markup);
        return this;
    }

    Markup number(long number) {
        buffer.append(number);
        return this;
    }

    Markup attribute(String name, String value) {
        return raw(" ").raw(name).raw("=\"").text(value).raw("\"");
    }

    /** A length that is not negative, to a hundredth of a pixel. */
    Markup attribute(String name, double pixels) {
        long hundredths = Math.round(pixels * 100);
        raw(" ").raw(name).raw("=\"").number(hundredths / 100);
        if (hundredths % 100 != 0) {
            raw(hundredths % 100 < 10 ? ".0" : ".").number(hundredths % 100);
        }
        return raw("\"");
    }

    /** Escapes text. XML cannot hold most control characters even as references, so they become their pictures. */
    Markup text(String text) {
        int copied = 0;
        for (int at = 0, next; at < text.length(); at = next) {
            int c = text.codePointAt(at);
            next = at + Character.charCount(c);
            String escape = escapeOf(c);
            if (escape != null) {
                buffer.append(text, copied, at).append(escape);
                copied = next;
            }
        }
        return raw(text.substring(copied));
    }

    /** Null for a character that stands for itself. */
    private static @Nullable String escapeOf(int c) {
        return switch (c) {
            case '<' -> "&lt;";
            case '>' -> "&gt;";
            case '&' -> "&amp;";
            case '"' -> "&quot;";
            default -> c >= ' ' && c < 0x7f ? null : "&#" + printable(c) + ";";
        };
    }

    private static int printable(int c) {
        if (c < ' ') {
            return CONTROL_PICTURES + c;
        }
        boolean surrogate = c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE;
        boolean turnsText = c == 0x61c
                || c == 0x200e
                || c == 0x200f
                || (c >= 0x2028 && c <= 0x202e)
                || (c >= 0x2066 && c <= 0x2069);
        return c < 0xa0 || surrogate || turnsText || c == 0xfffe || c == 0xffff ? REPLACEMENT_CHARACTER : c;
    }

    void flushIfFull() throws IOException {
        if (buffer.length() >= FLUSH_CHARS) {
            flush();
        }
    }

    void flush() throws IOException {
        writer.append(buffer);
        buffer.setLength(0);
    }
}
