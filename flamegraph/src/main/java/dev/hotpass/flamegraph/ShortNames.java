package dev.hotpass.flamegraph;

/** Shortens C++, Rust and Java symbols to the part that tells functions apart at a glance. */
public final class ShortNames {
    private static final String[] NUMBERED_CLONES = {
        ".llvm.", ".__uniq.", ".isra.", ".part.", ".constprop.", ".lto_priv.", ".cold."
    };
    private static final int RUST_HASH_DIGITS = 16;

    private ShortNames() {}

    /**
     * The qualified name, without return type, parameters, template arguments, anonymous namespaces and clone numbers.
     * LLVM's {@code PassModel<IR, X, ...>} keeps {@code X}. What is no such symbol comes back as it is.
     */
    public static String shorten(String symbol) {
        String name = new NameScanner(withoutRustHash(withoutCloneNumber(symbol))).qualifiedName();
        return name.isEmpty() ? symbol : name;
    }

    // nir_opt_dce.isra.0
    // core::fmt::write::h0123456789abcdef (.llvm.141)
    private static String withoutCloneNumber(String symbol) {
        int end = symbol.length();
        for (String clone : NUMBERED_CLONES) {
            int at = symbol.indexOf(clone);
            int number = at + clone.length();
            if (at > 0 && number < symbol.length() && Character.isDigit(symbol.charAt(number))) {
                end = Math.min(end, symbol.startsWith(" (", at - 2) ? at - 2 : at);
            }
        }
        return symbol.substring(0, end);
    }

    private static String withoutRustHash(String symbol) {
        int digits = symbol.length() - RUST_HASH_DIGITS;
        if (!symbol.startsWith("::h", digits - 3)) {
            return symbol;
        }
        for (int at = digits; at < symbol.length(); at++) {
            if (Character.digit(symbol.charAt(at), 16) < 0) {
                return symbol;
            }
        }
        return symbol.substring(0, digits - 3);
    }
}
