package dev.hotpass.symbolizer.table;

import dev.hotpass.symbolizer.bytes.ByteCursor;
import java.nio.ByteBuffer;

/** The {@code perf-PID.map} file in which a JIT compiler lists its code, by run-time address. */
public final class PerfMap {
    private PerfMap() {}

    // 7f3a5c0012a0 1c0 LazyCompile:*draw app.js:12
    /** Takes over {@code text}. Lines of any other shape are skipped. */
    public static SymbolTable parse(byte[] text) {
        ByteBuffer names = ByteCursor.wrap(text);
        SymbolTable.Builder symbols = new SymbolTable.Builder();
        TextLines line = new TextLines(text);
        while (line.next()) {
            long start = line.hex();
            long size = line.hex();
            if (start != 0 && size != 0 && !line.atLineEnd()) {
                symbols.add(start, size, start, SymbolTable.Binding.LISTED, names, line.position());
            }
        }
        return symbols.build();
    }
}
