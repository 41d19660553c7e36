package dev.hotpass.analyzer.symbols;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where names come from, beyond the capture itself.
 *
 * @param symfs folders that hold the recorded binaries
 * @param expandsInlines give inlined calls frames of their own
 * @param findsSourceLines fill in each frame's file and line
 */
public record SymbolOptions(
        List<Path> symfs,
        List<Path> proguardMappings,
        @Nullable Path kallsyms,
        boolean expandsInlines,
        boolean findsSourceLines,
        boolean showsArtFrames) {
    public static final SymbolOptions NONE = new SymbolOptions(List.of(), List.of(), null, false, false, false);

    /** Whether readers must keep each frame's addresses for these options to work. */
    public boolean needsAddresses() {
        return !symfs.isEmpty() || kallsyms != null || expandsInlines || findsSourceLines;
    }

    /** Whether the frames of a text capture may change after it has been read. */
    public boolean changesFrames() {
        return needsAddresses() || !proguardMappings.isEmpty();
    }
}
