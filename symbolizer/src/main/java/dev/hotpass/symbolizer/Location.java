package dev.hotpass.symbolizer;

import dev.hotpass.symbolizer.bytes.ByteCursor;
import dev.hotpass.symbolizer.elf.ElfFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Where a binary may be: a file, or an entry of an APK.
 *
 * @param entry the path inside the archive, or "" for the file itself
 */
record Location(Path file, String entry) {
    static final String IN_ARCHIVE = "!/";

    private static final int MAX_ENTRY_BYTES = 1 << 30; // read into the heap; unstripped game engines reach 700 MiB

    /** A recorded path, such as {@code /data/base.apk!/lib/libfoo.so}, under {@code root} if one is given. */
    static @Nullable Location of(@Nullable Path root, String recordedPath) {
        int split = recordedPath.indexOf(IN_ARCHIVE);
        String outer = split < 0 ? recordedPath : recordedPath.substring(0, split);
        String entry = split < 0 ? "" : recordedPath.substring(split + IN_ARCHIVE.length());
        try {
            return new Location(root == null ? Path.of(outer) : Path.of(root.toString(), outer), entry);
        } catch (InvalidPathException e) {
            return null; // no file here can have that name
        }
    }

    /** Null where there is no ELF file. Only regular files are opened, since a device or a FIFO could block for ever. */
    @Nullable
    ElfFile open() throws IOException {
        // The files of /proc claim to be regular and empty, and reading some of them blocks.
        if (!Files.isRegularFile(file) || Files.size(file) < 4) {
            return null;
        }
        if (entry.isEmpty()) {
            try (InputStream in = Files.newInputStream(file)) {
                return isElf(in.readNBytes(4)) ? ElfFile.open(file) : null;
            }
        }
        try (ZipFile archive = new ZipFile(file.toFile())) {
            ZipEntry member = archive.getEntry(entry);
            byte[] bytes = member == null
                    ? new byte[0]
                    : archive.getInputStream(member).readNBytes(MAX_ENTRY_BYTES);
            return isElf(bytes) ? ElfFile.of(ByteCursor.wrap(bytes)) : null;
        }
    }

    private static boolean isElf(byte[] head) {
        return head.length >= 4 && ByteCursor.wrap(head).getInt(0) == ElfFile.MAGIC;
    }

    @Override
    public String toString() {
        return entry.isEmpty() ? file.toString() : file + IN_ARCHIVE + entry;
    }
}
