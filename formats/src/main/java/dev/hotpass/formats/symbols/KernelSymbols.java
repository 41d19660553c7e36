package dev.hotpass.formats.symbols;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.symbolizer.BinaryStore;
import dev.hotpass.symbolizer.BuildIds;
import dev.hotpass.symbolizer.bytes.ByteCursor;
import dev.hotpass.symbolizer.elf.ElfFile;
import dev.hotpass.symbolizer.table.Kallsyms;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses the list of kernel symbols for a capture. Each file is read once. Thread-safe. */
public final class KernelSymbols {
    private static final int MAX_BYTES = 1 << 28; // a distribution's kernel lists some 15 MiB

    private final BinaryStore store;
    private final @Nullable Kallsyms given;
    private final Map<Path, Kallsyms> lists = new HashMap<>();

    KernelSymbols(BinaryStore store, @Nullable Kallsyms given) {
        this.store = store;
        this.given = given;
    }

    static Kallsyms readGiven(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            Kallsyms list = Kallsyms.parse(in.readNBytes(MAX_BYTES));
            if (list.symbols().size() == 0) {
                throw new InputException(file + ": lists no kernel function with an address."
                        + " Copy /proc/kallsyms as root, since others are shown zeros.");
            }
            return list;
        } catch (IOException e) {
            throw InputException.of(file.toString(), e);
        }
    }

    /** The list from {@code --kallsyms}, or an empty one. */
    Kallsyms given() {
        return given == null ? Kallsyms.EMPTY : given;
    }

    /**
     * The user's list; else the capture's own; else this machine's, if it provably runs the recorded kernel, or perf has
     * kept that kernel's list.
     *
     * @param textAddress where the kernel's code began in the recorded boot, or 0
     */
    public synchronized Kallsyms find(byte @Nullable [] recorded, String buildId, String release, long textAddress) {
        if (given != null) {
            return given;
        } else if (recorded != null) {
            return Kallsyms.parse(recorded);
        }
        Path live = Path.of("/proc/kallsyms");
        if (buildId.isEmpty()) {
            boolean mayBeLive =
                    textAddress != 0 && (release.isEmpty() || release.equals(System.getProperty("os.version")));
            Kallsyms list = mayBeLive ? read(live) : Kallsyms.EMPTY;
            return list.textAddress() == textAddress || list.stextAddress() == textAddress ? list : Kallsyms.EMPTY;
        }
        // The cached copy goes first, since the kernel takes a tenth of a second to print its own. It is from whichever
        // boot perf first saw, though, so it names modules only if the kernel is still in the same place.
        Kallsyms cached = read(store.cachedKallsyms(buildId));
        if (cached.textAddress() == textAddress && textAddress != 0) {
            return cached;
        }
        String liveBuildId = ElfFile.buildIdInNotes(ByteCursor.wrap(bytesOf(Path.of("/sys/kernel/notes"))));
        Kallsyms list = BuildIds.same(buildId, liveBuildId) ? read(live) : Kallsyms.EMPTY;
        return list.symbols().size() > 0 ? list : cached;
    }

    private Kallsyms read(Path file) {
        Kallsyms list = lists.get(file);
        if (list == null) {
            list = Kallsyms.parse(bytesOf(file));
            lists.put(file, list);
        }
        return list;
    }

    /** Empty for a file that is absent or not ours to read, as these usually are. */
    private static byte[] bytesOf(Path file) {
        if (!Files.isRegularFile(file)) {
            return new byte[0];
        }
        try (InputStream in = new FileInputStream(file.toFile())) {
            return in.readAllBytes();
        } catch (IOException e) {
            return new byte[0];
        }
    }
}
