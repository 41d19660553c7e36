package dev.hotpass.symbolizer.dwarf;

import dev.hotpass.symbolizer.bytes.ByteCursor;
import dev.hotpass.symbolizer.elf.ElfFile;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** The DWARF sections of a file, each expanded at most once, when first read. */
final class DebugSections {
    private final ElfFile elf;
    private final Map<String, ByteBuffer> loaded = new HashMap<>();

    DebugSections(ElfFile elf) {
        this.elf = elf;
    }

    ByteCursor at(String name, long offset) {
        ByteBuffer bytes = loaded.get(name);
        if (bytes == null) {
            loaded.put(name, ByteCursor.EMPTY); // so that a damaged section is not expanded again for every address
            bytes = elf.bytes(name);
            loaded.put(name, bytes);
        }
        return ByteCursor.at(bytes, offset);
    }
}
