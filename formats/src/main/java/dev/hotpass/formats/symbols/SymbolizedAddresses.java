package dev.hotpass.formats.symbols;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.symbols.SymbolOptions;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.symbolizer.Binary;
import dev.hotpass.symbolizer.SymbolNames;
import dev.hotpass.symbolizer.dwarf.SourceFrame;
import dev.hotpass.symbolizer.recovery.RecoveredFunction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * What one binary says of some addresses.
 *
 * @param warnings whole sentences, each starting with a file's name
 */
public record SymbolizedAddresses(String buildId, List<Row> rows, boolean hasSourceLines, List<String> warnings) {
    /**
     * A function at an address. Function and file are "" when unknown.
     *
     * @param depth 0 for the innermost function, and one more for each caller that it was inlined into
     */
    public record Row(long address, int depth, String function, String file, int line) {}

    /** The addresses are ELF addresses, unless {@code areFileOffsets}. */
    public static SymbolizedAddresses of(
            SymbolOptions options, String path, List<Long> addresses, boolean areFileOffsets) {
        Binary binary;
        try {
            binary = new Symbols(options).store().open(path);
        } catch (IOException e) {
            throw new InputException(String.valueOf(e.getMessage()), e);
        }
        List<Row> rows = new ArrayList<>();
        for (long address : addresses) {
            int depth = 0;
            long elfAddress = areFileOffsets ? binary.elfAddress(address) : address;
            List<SourceFrame> frames = binary.framesAt(elfAddress);
            for (SourceFrame frame : frames) {
                String name = SymbolNames.readable(frame.function());
                if ((name.isEmpty() || FunctionRecovery.isHash(name)) && depth == frames.size() - 1) {
                    RecoveredFunction found = binary.recoveredAt(elfAddress);
                    name = found == null || found.name().isEmpty() ? name : recoveredName(found, name, path);
                }
                rows.add(new Row(address, depth++, name, frame.file(), frame.line()));
            }
        }
        return new SymbolizedAddresses(binary.buildId(), List.copyOf(rows), binary.hasSourceLines(), binary.problems());
    }

    /** As a capture's frame there would read. */
    private static String recoveredName(RecoveredFunction found, String hash, String path) {
        String place = hash.isEmpty() ? Function.unnamed(new Library(path, ""), found.startAddress()) : hash;
        return found.isNamed()
                ? FunctionRecovery.marked(found.signature())
                : Function.inSourceFile(found.name(), place);
    }

    /** Reads hexadecimal, or a frame's name such as {@code libfoo.so[+29c3f0]}. */
    public static long parseAddress(String word) {
        long inFrameName = Function.elfAddressIn(word);
        if (inFrameName != Frame.NO_ADDRESS) {
            return inFrameName;
        }
        try {
            return Long.parseUnsignedLong(word.regionMatches(true, 0, "0x", 0, 2) ? word.substring(2) : word, 16);
        } catch (NumberFormatException e) {
            throw new InputException("'" + word + "' is not an address. Give it in hexadecimal, as 29c3f0.", e);
        }
    }
}
