package dev.hotpass.flamegraph;

import dev.hotpass.names.SymbolName;
import java.util.List;

/**
 * The text in a box, shortened where it says least. The font is monospaced, so what fits is known without measuring it.
 * labels.js has the same rule, for a zoom and for the report page.
 *
 * @param full the name without parameters and template arguments
 * @param brief its class and method
 * @param stem the one of those two that says more
 */
record Label(String full, String brief, String stem) {
    static final double COLUMN_PIXELS = 6.65; // common monospaced fonts advance 0.6 em, and the size is 11 px
    static final int PADDING_PIXELS = 3;
    private static final int MIN_COLUMNS = 3;
    private static final int MAX_COLUMNS = 1_000; // more than a 6K screen shows
    private static final int FIRST_WIDE_CHARACTER = 0x2e80; // CJK and emoji take two columns

    /** A narrower label has no column to spare for a second ellipsis. */
    private static final int MIN_COLUMNS_TO_MARK_START = 8;

    /** Every pass, task or closure has such a method, so its class says more. */
    private static final List<String> COMMON_METHODS =
            List.of("run", "Run", "runImpl", "Process", "{pass}", "operator()", "<init>", "cold");

    /** These tell nothing once the words before them are gone. */
    private static final List<String> COMMON_ENDINGS = List.of("Pass", "Impl", "Legacy", "Base", "Manager");

    /** So many capitals at the start of a name are a vendor's or a project's, as in QGPUScheduler. */
    private static final int MIN_PREFIX_CAPITALS = 4;

    static Label of(FlameFrame frame) {
        if (frame.layer() == Layer.THREAD) {
            String name = cut(frame.name(), MAX_COLUMNS);
            return new Label(name, name, name);
        }
        return of(cut(SymbolName.label(frame.name()), MAX_COLUMNS));
    }

    static Label of(String full) {
        // Italics say that a name was recovered.
        String name = full.endsWith(SymbolName.RECOVERED_MARK)
                ? full.substring(0, full.length() - SymbolName.RECOVERED_MARK.length())
                : full;
        int model = name.indexOf("PassModel<");
        int modelEnd = name.indexOf('>', Math.max(model, 0));
        if (model >= 0 && modelEnd > 0) {
            int start = Math.max(name.indexOf('<', model), name.lastIndexOf(':', modelEnd)) + 1;
            return new Label(full, "<" + name.substring(start), name.substring(start, modelEnd));
        }
        String separator = name.contains("::") ? "::" : ".";
        boolean isScoped =
                separator.equals("::") || (name.indexOf(' ') < 0 && name.indexOf('[') < 0 && name.indexOf('@') < 0);
        int ownerStart = 0;
        int memberStart = 0;
        for (int at = 0, depth = 0; isScoped && at < name.length(); at++) {
            char c = name.charAt(at);
            depth += "<({".indexOf(c) >= 0 ? 1 : ">)}".indexOf(c) >= 0 ? -1 : 0;
            if (depth == 0 && at >= memberStart && name.startsWith(separator, at)) {
                ownerStart = memberStart;
                memberStart = at + separator.length();
            } else if (c == '/' && separator.equals(".")) {
                ownerStart = at + 1; // cmd/compile/internal/ssa.Compile
                memberStart = at + 1;
            }
        }
        String member = name.substring(memberStart);
        boolean isCommon = member.isEmpty()
                || isDigit(member.charAt(0))
                || COMMON_METHODS.contains(member)
                || member.startsWith("runOn")
                || member.startsWith("virtual#");
        return new Label(
                full,
                name.substring(ownerStart),
                isCommon && ownerStart < memberStart
                        ? name.substring(ownerStart, memberStart - separator.length())
                        : member);
    }

    static int columnsIn(double boxPixels) {
        int columns = (int) ((boxPixels - 2 * PADDING_PIXELS) / COLUMN_PIXELS);
        return columns < MIN_COLUMNS ? 0 : columns;
    }

    /**
     * First the namespaces go, then the class or a common method, then the first words if they are a prefix, an address's library, or a
     * neighbour has them too, and they would take much of the room. The end goes last.
     *
     * @param neighbours the labels in its row
     */
    String fit(int columns, List<Label> neighbours) {
        if (fits(full, columns) || fits(brief, columns)) {
            return fits(full, columns) ? full : brief;
        }
        boolean isAmbiguous = false;
        for (Label other : neighbours) {
            isAmbiguous |= other.stem.equals(stem) && !other.brief.equals(brief) && brief.endsWith(stem);
        }
        String text = isAmbiguous ? brief : stem;
        if (fits(text, columns)) {
            return text;
        }
        int alike = 0;
        while (alike < text.length() && isCapital(text.charAt(alike))) {
            alike++;
        }
        alike = alike > MIN_PREFIX_CAPITALS ? alike : 0;
        int address = text.lastIndexOf("[+");
        alike = address < 0 ? alike : address + "[+".length();
        for (Label other : neighbours) {
            alike = Math.max(alike, alikeLength(text, isAmbiguous ? other.brief : other.stem));
        }
        int start = Math.min(alike, text.length() - 1);
        while (start > 0 && !startsTellingWord(text, start)) {
            start--;
        }
        if (3 * start <= columns) {
            return cut(text, columns);
        }
        String rest = text.substring(start);
        int spareColumns = columns - columnsOf(rest);
        return spareColumns > 0
                ? cut(text.substring(0, start), spareColumns) + rest
                : cut((columns < MIN_COLUMNS_TO_MARK_START ? "" : "…") + rest, columns);
    }

    /** How many characters two different names begin with alike. */
    private static int alikeLength(String text, String other) {
        int length = 0;
        while (length < Math.min(text.length(), other.length()) && text.charAt(length) == other.charAt(length)) {
            length++;
        }
        return text.equals(other) ? 0 : length;
    }

    private static int columnsOf(String text) {
        int columns = 0;
        for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
            columns += text.codePointAt(at) < FIRST_WIDE_CHARACTER ? 1 : 2;
        }
        return columns;
    }

    // QGPU|Literal|Lowering, nir_|opt_|dce, libfoo.|so[+|29c3f0]
    private static boolean startsTellingWord(String text, int at) {
        for (String ending : COMMON_ENDINGS) {
            if (text.startsWith(ending, at)) {
                return false;
            }
        }
        char before = text.charAt(at - 1);
        char own = text.charAt(at);
        if (!isAlphanumeric(before)) {
            return before < 128 && isAlphanumeric(own);
        }
        return isCapital(own) && (!isCapital(before) || (at + 1 < text.length() && isSmall(text.charAt(at + 1))));
    }

    private static boolean isAlphanumeric(char c) {
        return isCapital(c) || isSmall(c) || isDigit(c);
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isCapital(char c) {
        return c >= 'A' && c <= 'Z';
    }

    private static boolean isSmall(char c) {
        return c >= 'a' && c <= 'z';
    }

    /** The text if it fits, or else its start and an ellipsis. */
    static String cut(String text, int columns) {
        return fits(text, columns) ? text : text.substring(0, fittingChars(text, columns - 1)) + "…";
    }

    private static boolean fits(String text, int columns) {
        // No character takes more than two columns, so a short text needs no counting.
        return 2 * text.length() <= columns || fittingChars(text, columns) == text.length();
    }

    private static int fittingChars(String text, int columns) {
        int at = 0;
        for (int used = 0; at < text.length(); ) {
            int c = text.codePointAt(at);
            used += c < FIRST_WIDE_CHARACTER ? 1 : 2;
            if (used > columns) {
                break;
            }
            at += Character.charCount(c);
        }
        return at;
    }
}
