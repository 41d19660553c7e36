package dev.hotpass.model;

import dev.hotpass.analyzer.model.Library;
import dev.hotpass.names.SymbolName;
import org.jspecify.annotations.Nullable;

/**
 * A name within a library. Each address that has no symbol is a function of its own: {@code libfoo.so[+29c3f0]}. If its
 * source file is known, that comes first, and it is still unnamed: {@code Scheduler.cpp: libfoo.so[+29c3f0] (recovered)}.
 */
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
                !isName(withoutSourceFile(name))
                        ? Origin.NONE
                        : name.endsWith(SymbolName.RECOVERED_MARK) ? Origin.RECOVERED : Origin.SYMBOL);
    }

    /** Linux perf's name for any address without a symbol. */
    public static final String UNKNOWN_NAME = "[unknown]";

    /** Starts each of the hashes that newer Adreno drivers have in place of names. */
    public static final String HASH_PREFIX = "!!!0000!";

    private static final int MAX_ADDRESS_DIGITS = 16;
    private static final String AFTER_SOURCE_FILE = ": ";

    /** Spells an address without a symbol as simpleperf does. */
    public static String unnamed(Library library, long elfAddress) {
        return library.fileName() + "[+" + Long.toHexString(elfAddress) + "]";
    }

    /** @param place an address as {@link #unnamed} spells it, or a hash */
    public static String inSourceFile(String fileName, String place) {
        return fileName + AFTER_SOURCE_FILE + place + SymbolName.RECOVERED_MARK;
    }

    /** The place in a name made by {@link #inSourceFile}; any other name as it is. */
    public static String withoutSourceFile(String name) {
        int end = name.length() - SymbolName.RECOVERED_MARK.length();
        int separator = name.endsWith(SymbolName.RECOVERED_MARK) ? name.indexOf(AFTER_SOURCE_FILE) : -1;
        String place = separator < 0 || separator + AFTER_SOURCE_FILE.length() > end
                ? name
                : name.substring(separator + AFTER_SOURCE_FILE.length(), end);
        return separator >= 0 && (place.startsWith(HASH_PREFIX) || addressEnding(place) != Frame.NO_ADDRESS)
                ? place
                : name;
    }

    /** The address in an unnamed function's name, or {@link Frame#NO_ADDRESS} for any other name. */
    public static long elfAddressIn(String name) {
        return addressEnding(withoutSourceFile(name));
    }

    private static long addressEnding(String name) {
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
                && addressEnding(name) == Frame.NO_ADDRESS;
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
