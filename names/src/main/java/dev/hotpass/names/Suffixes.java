package dev.hotpass.names;

/** Removes what compilers, linkers and profilers append to a function's name. */
final class Suffixes {
    /** Each counts only before a digit, since {@code com.example.part.Wheel} is a package. */
    private static final String[] NUMBERED_CLONES = {
        ".llvm.", ".__uniq.", ".isra.", ".part.", ".constprop.", ".lto_priv.", ".specialized.", ".__part.", ".cold."
    };

    private static final String[] VARIANT_MARKS = {" (.", " [clone .", "@"};
    private static final String[] VARIANT_ENDINGS = {".cold", ".cfi", ".cfi_jt", ".kd", ".localalias"};

    /** What the tools that fold stacks append to inlined, kernel and JIT frames; and our own mark. */
    private static final String[] FOLDED_MARKS = {"_[i]", "_[k]", "_[j]", " (inlined)", SymbolName.RECOVERED_MARK};

    private static final String RUST_HASH_MARK = "::h";
    private static final int RUST_HASH_DIGITS = 16;

    private static final int MODULE_HASH_DIGITS = 32;

    private Suffixes() {}

    /**
     * Less the hash of its source file, which LLVM adds to a local function's name for control-flow integrity, as in
     * Android's own libraries: {@code _ZL6verifyv$09bf97eb2c0d684adb6d215f7005036e.cfi}.
     */
    static String withoutModuleHash(String symbol) {
        int dollar = symbol.indexOf('$') < 0 ? -1 : symbol.lastIndexOf('$'); // only the first search is vectorized
        int end = dollar + 1 + MODULE_HASH_DIGITS;
        boolean isHash = dollar > 0
                && end <= symbol.length()
                && (end == symbol.length() || symbol.charAt(end) == '.')
                && isHex(symbol, dollar + 1, end);
        return isHash ? symbol.substring(0, dollar) + symbol.substring(end) : symbol;
    }

    /** Less the numbers that differ from build to build. {@code .cold} and {@code @plt} tell a reader something. */
    static String withoutNumbers(String whole) {
        String symbol = withoutModuleHash(whole);
        return symbol.substring(0, beforeRustHash(symbol, beforeCloneNumber(symbol)));
    }

    /** Less the numbers, and all else that marks a part, a copy or a stub of the function. */
    static String withoutVariant(String whole) {
        String symbol = withoutModuleHash(whole);
        int end = symbol.length();
        if (symbol.indexOf('.') >= 0 || symbol.indexOf('@') >= 0) {
            end = beforeCloneNumber(symbol);
            for (String mark : VARIANT_MARKS) {
                int at = symbol.indexOf(mark, 1);
                end = at > 0 && at < end && !symbol.startsWith(" (...", at) ? at : end;
            }
            for (String ending : VARIANT_ENDINGS) {
                end -= end > ending.length() && symbol.startsWith(ending, end - ending.length()) ? ending.length() : 0;
            }
        }
        return symbol.substring(0, beforeRustHash(symbol, end));
    }

    static String withoutFoldedMark(String symbol) {
        for (String mark : FOLDED_MARKS) {
            if (symbol.endsWith(mark) && symbol.length() > mark.length()) {
                return symbol.substring(0, symbol.length() - mark.length());
            }
        }
        return symbol;
    }

    // nir_opt_dce.isra.0
    // core::fmt::write::h0123456789abcdef (.llvm.141)
    private static int beforeCloneNumber(String symbol) {
        for (int dot = symbol.indexOf('.', 1); dot >= 0; dot = symbol.indexOf('.', dot + 1)) {
            for (String clone : NUMBERED_CLONES) {
                int number = dot + clone.length();
                if (number < symbol.length()
                        && Character.isDigit(symbol.charAt(number))
                        && symbol.startsWith(clone, dot)) {
                    return beforeBracket(symbol, dot);
                }
            }
        }
        return symbol.length();
    }

    /** Demanglers print a clone suffix in brackets, which go with it. */
    private static int beforeBracket(String symbol, int dot) {
        for (String mark : VARIANT_MARKS) {
            int start = dot + 1 - mark.length();
            if (start > 0 && symbol.startsWith(mark, start)) {
                return start;
            }
        }
        return dot;
    }

    private static int beforeRustHash(String symbol, int end) {
        int start = end - RUST_HASH_DIGITS - RUST_HASH_MARK.length();
        return start > 0 && symbol.startsWith(RUST_HASH_MARK, start) && isHex(symbol, end - RUST_HASH_DIGITS, end)
                ? start
                : end;
    }

    private static boolean isHex(String symbol, int start, int end) {
        for (int at = start; at < end; at++) {
            if (Character.digit(symbol.charAt(at), 16) < 0) {
                return false;
            }
        }
        return true;
    }
}
