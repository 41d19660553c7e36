package dev.hotpass.symbolizer.elf;

import dev.hotpass.symbolizer.bytes.MalformedException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file's bytes by offset. A debug file can pass the 2 GiB of one buffer: its far parts are mapped when asked for. */
final class FileBytes {
    private final ByteBuffer head;
    private final long size;
    private final @Nullable Path path;

    FileBytes(ByteBuffer bytes) {
        this(bytes, bytes.limit(), null);
    }

    private FileBytes(ByteBuffer head, long size, @Nullable Path path) {
        this.head = head;
        this.size = size;
        this.path = path;
    }

    static FileBytes map(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            long size = channel.size();
            long mapped = Math.min(size, Integer.MAX_VALUE);
            return new FileBytes(channel.map(FileChannel.MapMode.READ_ONLY, 0, mapped), size, path);
        }
    }

    long size() {
        return size;
    }

    ByteBuffer slice(long offset, long length, String what) {
        if (offset < 0 || length < 0 || length > size - offset) {
            throw new MalformedException(
                    what + " at byte " + Long.toUnsignedString(offset) + " runs past the end of the file");
        }
        if (offset + length <= head.limit()) {
            return head.slice((int) offset, (int) length).order(ByteOrder.LITTLE_ENDIAN);
        }
        if (path == null || length > Integer.MAX_VALUE) {
            throw new MalformedException(what + " is larger than 2 GiB");
        }
        try (FileChannel channel = FileChannel.open(path)) {
            return channel.map(FileChannel.MapMode.READ_ONLY, offset, length).order(ByteOrder.LITTLE_ENDIAN);
        } catch (IOException e) {
            throw new MalformedException(what + " cannot be read: " + e.getMessage());
        }
    }
}
