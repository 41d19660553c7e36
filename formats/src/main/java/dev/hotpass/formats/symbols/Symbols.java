package dev.hotpass.formats.symbols;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.model.Source;
import dev.hotpass.analyzer.symbols.SymbolOptions;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.model.Recording;
import dev.hotpass.model.Tables;
import dev.hotpass.names.Mangling;
import dev.hotpass.symbolizer.BinaryStore;
import dev.hotpass.symbolizer.SearchPath;
import dev.hotpass.symbolizer.names.ProguardMapping;
import dev.hotpass.symbolizer.table.PerfMap;
import dev.hotpass.symbolizer.table.SymbolTable;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The binaries and mappings of one run. Thread-safe: captures that are read in parallel share it. */
public final class Symbols {

    private static final long MAX_PERF_MAP_BYTES = 1L << 30;
    private static final int RUST_HASH_LENGTH = 16;

    private final SymbolOptions options;
    private final @Nullable ProguardMapping javaNames;
    private @Nullable BinaryStore store;
    private @Nullable KernelSymbols kernel;

    /** Throws {@link InputException} if an option names a file or folder that cannot be used. */
    public Symbols(SymbolOptions options) {
        this.options = options;
        for (Path folder : options.symfs()) {
            if (!Files.isDirectory(folder)) {
                throw new InputException(folder + ": not a folder. Give --symfs the folder that holds the binaries.");
            }
        }
        javaNames = options.proguardMappings().isEmpty() ? null : readMappings(options.proguardMappings());
        if (options.kallsyms() != null) {
            kernel = new KernelSymbols(store(), KernelSymbols.readGiven(options.kallsyms()));
        }
    }

    public SymbolOptions options() {
        return options;
    }

    /**
     * The one naming stage: gives a capture of any format its final names, once it has been read.
     *
     * @param recovers whether unnamed frames are also gathered into functions, and lost passes put back
     */
    public Recording name(Recording recording, boolean recovers) {
        boolean mayHaveBinaries =
                options.needsAddresses() || recording.facts().source().has(Source.Trait.CHECKED_SYMBOLS);
        Recording named = recording;
        if (options.changesFrames() || mayHaveBinaries) {
            CheckedBinaries binaries = new CheckedBinaries(this, recording);
            named = options.changesFrames() ? new FrameNamer(this, javaNames, named, binaries).name() : named;
            named = mayHaveBinaries ? new FunctionRecovery(named, binaries, recovers).recover() : named;
            named = named.withFacts(binaries.withWarnings(named.facts()));
        }
        demangle(named.tables());
        return named;
    }

    /** Some tools leave names mangled. Frames keep their ids, so no stack has to change. */
    private static void demangle(Tables tables) {
        Int2IntOpenHashMap readableIds = new Int2IntOpenHashMap();
        for (int id = 0, count = tables.functions().size(); id < count; id++) {
            Function function = tables.functions().get(id);
            String readable = demangled(function.name());
            if (!readable.equals(function.name())) {
                readableIds.put(
                        id, tables.functions().intern(new Function(readable, function.library(), function.origin())));
            }
        }
        for (int id = 0; !readableIds.isEmpty() && id < tables.frames().size(); id++) {
            Frame frame = tables.frames().get(id);
            tables.frames()
                    .define(id, frame.withFunction(readableIds.getOrDefault(frame.function(), frame.function())));
        }
    }

    private static String demangled(String name) {
        if (name.startsWith("_Z") || name.startsWith("_R")) {
            return Mangling.demangle(name);
        }
        int hash = name.length() - RUST_HASH_LENGTH;
        if (!name.startsWith("::h", hash - 3) || !isHex(name, hash) || !(name.contains("$") || name.contains(".."))) {
            return name;
        }
        // A demangler that knows only C++ splits Rust's old names, and leaves their escapes and their hash.
        StringBuilder mangled = new StringBuilder("_ZN");
        for (String part : name.split("::", -1)) {
            mangled.append(part.length()).append(part);
        }
        String readable = Mangling.demangle(mangled.append('E').toString());
        return readable.startsWith("_ZN") ? name : readable.replace(name.substring(hash - 3), "");
    }

    private static boolean isHex(String text, int from) {
        return text.chars().skip(from).allMatch(HexFormat::isHexDigit);
    }

    public synchronized BinaryStore store() {
        if (store == null) {
            store = new BinaryStore(SearchPath.of(options.symfs()), options.debuginfod());
        }
        return store;
    }

    public synchronized KernelSymbols kernel() {
        if (kernel == null) {
            kernel = new KernelSymbols(store(), null);
        }
        return kernel;
    }

    /** The names in {@code /tmp/perf-PID.map}, or in a copy of it in a symbol folder; empty if there is none. */
    public SymbolTable perfMap(Library list) {
        List<Path> places = new ArrayList<>();
        for (Path folder : options.symfs()) {
            places.add(folder.resolve("tmp").resolve(list.fileName()));
            places.add(folder.resolve(list.fileName()));
        }
        places.add(Path.of(list.path()));
        for (Path place : places) {
            try {
                if (Files.isRegularFile(place) && Files.size(place) > 0 && Files.size(place) < MAX_PERF_MAP_BYTES) {
                    return PerfMap.parse(Files.readAllBytes(place));
                }
            } catch (IOException ignored) {
                // Another user's, as is common in /tmp. The frames stay unnamed, and info says what to supply.
            }
        }
        return SymbolTable.EMPTY;
    }

    private static ProguardMapping readMappings(List<Path> files) {
        try {
            return ProguardMapping.read(files);
        } catch (FileSystemException e) {
            throw InputException.of(String.valueOf(e.getFile()), e);
        } catch (IOException e) {
            throw new InputException(String.valueOf(e.getMessage()), e);
        }
    }
}
