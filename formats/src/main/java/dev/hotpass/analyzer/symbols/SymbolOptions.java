package dev.hotpass.analyzer.symbols;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.model.text.Printable;
import dev.hotpass.symbolizer.debuginfod.Debuginfod;
import dev.hotpass.symbolizer.debuginfod.DebuginfodSettings;
import dev.hotpass.symbolizer.debuginfod.DownloadProgress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where names come from, beyond the capture itself. Make one with {@link #builder}.
 *
 * @param symfs folders that hold the recorded binaries
 * @param expandsInlines give inlined calls frames of their own
 * @param findsSourceLines fill in each frame's file and line
 * @param debuginfod asked for the files that this machine lacks; without it no request is made
 */
public record SymbolOptions(
        List<Path> symfs,
        List<Path> proguardMappings,
        @Nullable Path kallsyms,
        boolean expandsInlines,
        boolean findsSourceLines,
        boolean showsArtFrames,
        @Nullable Debuginfod debuginfod) {
    public static final SymbolOptions NONE = builder().build();

    /** Options that never use the network. */
    public SymbolOptions(
            List<Path> symfs,
            List<Path> proguardMappings,
            @Nullable Path kallsyms,
            boolean expandsInlines,
            boolean findsSourceLines,
            boolean showsArtFrames) {
        this(symfs, proguardMappings, kallsyms, expandsInlines, findsSourceLines, showsArtFrames, null);
    }

    public static Builder builder() {
        return new Builder();
    }

    /** They are searched after the earlier ones. */
    public SymbolOptions withMoreSymfs(List<Path> folders) {
        return new SymbolOptions(
                Stream.concat(symfs.stream(), folders.stream()).toList(),
                proguardMappings,
                kallsyms,
                expandsInlines,
                findsSourceLines,
                showsArtFrames,
                debuginfod);
    }

    public SymbolOptions withSourceLines() {
        return new SymbolOptions(symfs, proguardMappings, kallsyms, expandsInlines, true, showsArtFrames, debuginfod);
    }

    /** Whether readers must keep each frame's addresses for these options to work. */
    public boolean needsAddresses() {
        return !symfs.isEmpty() || kallsyms != null || expandsInlines || findsSourceLines || debuginfod != null;
    }

    /** Whether they could give a frame another name than the capture and this machine's binaries do. */
    public boolean asksForOtherNames() {
        return !symfs.isEmpty()
                || kallsyms != null
                || expandsInlines
                || debuginfod != null
                || showsArtFrames
                || !proguardMappings.isEmpty();
    }

    /** Whether the frames of a text capture may change after it has been read. */
    public boolean changesFrames() {
        return needsAddresses() || !proguardMappings.isEmpty();
    }

    /** A download's progress as one line of text, which is empty once it is over. */
    private record DownloadStatus(Consumer<String> line) implements DownloadProgress {
        private static final int MEGABYTE = 1_000_000;

        @Override
        public void advanced(String name, long receivedBytes, long totalBytes) {
            String total = totalBytes > 0 ? " of " + Numbers.grouped(totalBytes / MEGABYTE) : "";
            line.accept("fetching " + Printable.of(name) + ": " + Numbers.grouped(receivedBytes / MEGABYTE) + total
                    + " MB");
        }

        @Override
        public void ended() {
            line.accept("");
        }
    }

    /** Starts with no source of names but the capture. */
    public static final class Builder {
        private final List<Path> symfs = new ArrayList<>();
        private final List<Path> proguardMappings = new ArrayList<>();
        private @Nullable Path kallsyms;
        private boolean expandsInlines;
        private boolean showsArtFrames;
        private @Nullable Debuginfod debuginfod;

        private Builder() {}

        public Builder symfs(List<Path> folders) {
            symfs.addAll(folders);
            return this;
        }

        public Builder proguardMappings(List<Path> files) {
            proguardMappings.addAll(files);
            return this;
        }

        /** A copy of the recorded machine's {@code /proc/kallsyms}. */
        public Builder kallsyms(Path file) {
            kallsyms = file;
            return this;
        }

        public Builder expandInlines(boolean isWanted) {
            expandsInlines = isWanted;
            return this;
        }

        public Builder showArtFrames(boolean isWanted) {
            showsArtFrames = isWanted;
            return this;
        }

        /**
         * Lets hotpass fetch missing files from the servers that {@code DEBUGINFOD_URLS} lists.
         *
         * @param status is given a line of progress several times a second, and an empty one after each download
         * @throws InputException if the environment lists no server, or has a setting that cannot be used
         */
        public Builder debuginfod(Consumer<String> status) {
            try {
                debuginfod = new Debuginfod(DebuginfodSettings.of(System.getenv()), new DownloadStatus(status));
            } catch (IllegalArgumentException e) {
                throw new InputException(String.valueOf(e.getMessage()), e);
            }
            return this;
        }

        public SymbolOptions build() {
            return new SymbolOptions(
                    List.copyOf(symfs),
                    List.copyOf(proguardMappings),
                    kallsyms,
                    expandsInlines,
                    false,
                    showsArtFrames,
                    debuginfod);
        }
    }
}
