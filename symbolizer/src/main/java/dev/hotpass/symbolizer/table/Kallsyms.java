package dev.hotpass.symbolizer.table;

import dev.hotpass.symbolizer.bytes.ByteCursor;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/**
 * The kernel's functions, by run-time address, from a copy of {@code /proc/kallsyms}.
 *
 * @param textAddress where {@code _text} was in the boot that the copy is from, or 0
 * @param stextAddress the same for {@code _stext}
 */
public record Kallsyms(SymbolTable symbols, long textAddress, long stextAddress) {
    public static final Kallsyms EMPTY = new Kallsyms(SymbolTable.EMPTY, 0, 0);

    /** Bounds the last function before a gap, which would otherwise claim unlisted code such as BPF programs. */
    private static final long MAX_FUNCTION_BYTES = 1 << 20;

    // ffffffffc0a01230 t nf_hook_slow	[nf_tables]
    /** Takes over {@code text}. A list whose addresses the kernel hid, as zeros, gives no symbols. */
    public static Kallsyms parse(byte[] text) {
        byte[] textName = "_text".getBytes(StandardCharsets.US_ASCII);
        byte[] stextName = "_stext".getBytes(StandardCharsets.US_ASCII);
        ByteBuffer names = ByteCursor.wrap(text);
        SymbolTable.Builder symbols = new SymbolTable.Builder();
        long textAddress = 0;
        long stextAddress = 0;
        TextLines line = new TextLines(text);
        while (line.next()) {
            long address = line.hex();
            int type = line.letter() | 0x20;
            if (address == 0 || (type != 't' && type != 'w') || line.atLineEnd() || text[line.position()] == '$') {
                continue;
            }
            textAddress = line.restIs(textName) ? address : textAddress;
            stextAddress = line.restIs(stextName) ? address : stextAddress;
            line.dropBracketedSuffix();
            long limit = AddressOrder.below(address, -MAX_FUNCTION_BYTES) ? address + MAX_FUNCTION_BYTES : -1;
            symbols.add(address, 0, limit, SymbolTable.Binding.LISTED, names, line.position());
        }
        return new Kallsyms(symbols.build(), textAddress, stextAddress);
    }
}
