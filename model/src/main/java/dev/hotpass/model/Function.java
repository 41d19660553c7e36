package dev.hotpass.model;

import dev.hotpass.analyzer.model.Library;
import dev.hotpass.names.SymbolName;
import org.jspecify.annotations.Nullable;

/** A name within a library. Each address that has no symbol is a function of its own: {@code libfoo.so[+29c3f0]}. */
public record Function(String name, int library, Origin origin) {
    /** Where a function's name came from. */
    public enum Origin {
        SYMBOL,
        /** Worked out from a binary that has no symbol for it. */
        RECOVERED,
        /** A bare address, or one of the hashes that newer Adreno drivers ship in place of names. */
        NONE
    }

    /** For a name as a capture or a symbol table gives it. */
    public Function(String name, int library) {
        this(
                name,
                library,
                name.endsWith(SymbolName.RECOVERED_MARK)
                        ? Origin.RECOVERED
                        : isName(name) ? Origin.SYMBOL : Origin.NONE);
    }

    /** Linux perf's name for any address without a symbol. */
    public static final String UNKNOWN_NAME = "[unknown]";

    /** Starts each of the hashes that newer Adreno drivers have in place of names. */
    public static final String HASH_PREFIX = "!!!0000!";

    private static final int MAX_ADDRESS_DIGITS = 16;

    /** Spells an address without a symbol as simpleperf does. */
    public static String unnamed(Library library, long elfAddress) {
        return library.fileName() + "[+" + Long.toHexString(elfAddress) + "]";
    }

    /** The address in a name made by {@link #unnamed}, or {@link Frame#NO_ADDRESS} for any other name. */
    public static long elfAddressIn(String name) {
        int end = name.length() - 1;
        if (end < 0 || name.charAt(end) != ']') {
            return Frame.NO_ADDRESS;
        }
        int start = end;
        while (start > 0 && name.charAt(start - 1) < 128 && Character.digit(name.charAt(start - 1), 16) >= 0) {
            start--;
        }
        boolean isAddress = start < end && end - start <= MAX_ADDRESS_DIGITS && name.startsWith("[+", start - 2);
        return isAddress ? Long.parseUnsignedLong(name, start, end, 16) : Frame.NO_ADDRESS;
    }

    /** The same function, in another table of libraries. */
    public Function in(int otherLibrary) {
        return new Function(name, otherLibrary, origin);
    }

    public boolean isNamed() {
        return origin != Origin.NONE;
    }

    private static boolean isName(String name) {
        return !name.equals(UNKNOWN_NAME)
                && !name.equals("unknown")
                && !name.startsWith(HASH_PREFIX)
                && elfAddressIn(name) == Frame.NO_ADDRESS;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Function that && library == that.library && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode() * 31 + library;
    }
}
