package dev.hotpass.symbolizer;

import dev.hotpass.symbolizer.bytes.MalformedException;
import dev.hotpass.symbolizer.elf.ElfFile;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** An ELF file that may be the one looked for. */
record Candidate(Location location, ElfFile elf) {
    /** Null where there is no such ELF file; if one is there but is damaged, {@code problems} is told why. */
    static @Nullable Candidate open(@Nullable Location location, Collection<String> problems) {
        if (location == null) {
            return null;
        }
        try {
            ElfFile elf = location.open();
            return elf == null ? null : new Candidate(location, elf);
        } catch (MalformedException e) {
            problems.add(damage(location, e));
        } catch (AccessDeniedException e) {
            problems.add(location + ": permission denied. Make it readable, or supply a copy.");
        } catch (IOException e) {
            problems.add(location + ": cannot be read: " + e.getMessage() + ". Supply a whole copy.");
        }
        return null;
    }

    static String damage(Location location, MalformedException cause) {
        return location + ": damaged ELF file: " + cause.getMessage() + ". Supply a whole copy.";
    }

    /** How much the file can say: the highest wins among copies of one binary. */
    int richness() {
        return (elf.hasDwarf() ? 4 : 0) + (elf.has(".symtab") ? 2 : 0) + (elf.hasCode() ? 1 : 0);
    }
}
