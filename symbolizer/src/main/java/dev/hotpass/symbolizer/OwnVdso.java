package dev.hotpass.symbolizer;

import dev.hotpass.symbolizer.bytes.ByteCursor;
import dev.hotpass.symbolizer.bytes.MalformedException;
import dev.hotpass.symbolizer.elf.ElfFile;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The library that a Linux kernel maps into every process. No file holds it, but this process has it too. */
final class OwnVdso {
    private OwnVdso() {}

    // 7ffd4b5f2000-7ffd4b5f4000 r-xp 00000000 00:00 0    [vdso]
    /** Null on other systems. */
    static @Nullable Candidate read() {
        try (RandomAccessFile memory = new RandomAccessFile("/proc/self/mem", "r")) {
            for (String line : Files.readAllLines(Path.of("/proc/self/maps"), StandardCharsets.ISO_8859_1)) {
                if (line.endsWith(" [vdso]")) {
                    long start = Long.parseUnsignedLong(line, 0, line.indexOf('-'), 16);
                    long end = Long.parseUnsignedLong(line, line.indexOf('-') + 1, line.indexOf(' '), 16);
                    byte[] image = new byte[(int) (end - start)];
                    memory.seek(start);
                    memory.readFully(image);
                    return new Candidate(new Location(Path.of("[vdso]"), ""), ElfFile.of(ByteCursor.wrap(image)));
                }
            }
            return null;
        } catch (IOException | MalformedException e) {
            return null;
        }
    }
}
