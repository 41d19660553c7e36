package dev.hotpass.model.text;

/** Keeps text from a capture from acting on a terminal or breaking a line-based format. */
public final class Printable {
    private Printable() {}

    /** Replaces control characters, and those that reorder text, with their escapes. Tabs stay. */
    public static String of(String text) {
        int first = 0;
        while (first < text.length() && !acts(text.charAt(first))) {
            first++;
        }
        if (first == text.length()) {
            return text;
        }
        StringBuilder safe = new StringBuilder().append(text, 0, first);
        for (int i = first; i < text.length(); i++) {
            char c = text.charAt(i);
            if (acts(c)) {
                safe.append(c < 0x10 ? "\\x0" : c < 0x100 ? "\\x" : c < 0x1000 ? "\\u0" : "\\u")
                        .append(Integer.toHexString(c));
            } else {
                safe.append(c);
            }
        }
        return safe.toString();
    }

    /** The start of a line, quoted for a message. */
    public static String excerpt(String line) {
        String text = line.strip();
        return "\"" + of(text.length() > 60 ? text.substring(0, 60) + "…" : text) + "\"";
    }

    /** Whether the character controls a terminal, ends a line or changes the direction of text. */
    public static boolean acts(char c) {
        if (c < 0x7f) {
            return c < ' ' && c != '\t';
        }
        return c <= 0x9f
                || c == 0x61c
                || c == 0x200e
                || c == 0x200f
                || (c >= 0x2028 && c <= 0x202e)
                || (c >= 0x2066 && c <= 0x2069);
    }
}
