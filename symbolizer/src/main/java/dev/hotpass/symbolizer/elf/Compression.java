package dev.hotpass.symbolizer.elf;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.hotpass.symbolizer.bytes.ByteCursor;
import dev.hotpass.symbolizer.bytes.MalformedException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.InflaterInputStream;
import org.tukaani.xz.XZInputStream;

/** Expands compressed sections. Memory follows the bytes that really come out, not the size that a header claims. */
final class Compression {
    private static final int MAX_BYTES = Integer.MAX_VALUE - 16;
    private static final int XZ_MEMORY_KIB = 80 << 10; // xz -9 needs 65 MiB
    private static final int MAX_MINI_DEBUG_BYTES = 256 << 20; // only symbols: the largest known are tens of MiB

    private Compression() {}

    /** A section with the {@code SHF_COMPRESSED} flag. */
    static ByteBuffer expand(String name, ByteBuffer section, int wordSize) {
        ByteCursor in = new ByteCursor(section);
        long method = in.u32();
        in.skip(wordSize - 4);
        long size = in.unsigned(wordSize);
        in.skip(wordSize);
        return expand(name, in, method, size);
    }

    /** A {@code .zdebug_} section: "ZLIB", a big-endian size, and the stream. */
    static ByteBuffer expandLegacy(String name, ByteBuffer section) {
        ByteCursor in = ByteCursor.at(section, 4);
        long size = Long.reverseBytes(in.u64());
        return expand(name, in, 1, size);
    }

    static ByteBuffer expandMiniDebugInfo(ByteBuffer section) {
        try (InputStream in = new XZInputStream(rest(new ByteCursor(section)), XZ_MEMORY_KIB)) {
            return ByteCursor.wrap(in.readNBytes(MAX_MINI_DEBUG_BYTES));
        } catch (IOException e) {
            throw new MalformedException(".gnu_debugdata is not whole xz data");
        }
    }

    private static ByteBuffer expand(String name, ByteCursor compressed, long method, long size) {
        if (method != 1 && method != 2) {
            throw new MalformedException(name + " is compressed by unknown method " + method);
        }
        if (size < 0 || size > MAX_BYTES) {
            throw new MalformedException(name + " would expand to more than 2 GiB");
        }
        InputStream source = rest(compressed);
        try (InputStream in = method == 1 ? new InflaterInputStream(source) : new ZstdInputStreamNoFinalizer(source)) {
            return ByteCursor.wrap(in.readNBytes((int) size));
        } catch (IOException e) {
            throw new MalformedException(name + " does not decompress: " + e.getMessage());
        }
    }

    private static InputStream rest(ByteCursor in) {
        return new ByteArrayInputStream(in.bytes(in.remaining()));
    }
}
