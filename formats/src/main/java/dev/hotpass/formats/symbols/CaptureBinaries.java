package dev.hotpass.formats.symbols;

import dev.hotpass.analyzer.model.Library;
import dev.hotpass.symbolizer.Binary;
import dev.hotpass.symbolizer.BinaryStore;
import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the binaries of one capture, and gathers what its user should be told about them. */
public final class CaptureBinaries {
    private final Symbols symbols;
    private final boolean mayHaveRunHere;
    private final @Nullable Path captureFile;
    private final Set<Binary> found = new LinkedHashSet<>();
    private final Set<String> problems = new TreeSet<>();

    /** With {@code mayHaveRunHere}, this machine's file at a recorded path is taken even without a build ID. */
    public CaptureBinaries(Symbols symbols, boolean mayHaveRunHere, @Nullable Path captureFile) {
        this.symbols = symbols;
        this.mayHaveRunHere = mayHaveRunHere;
        this.captureFile = captureFile;
    }

    public @Nullable Binary find(Library library) {
        if (library.fileName().isEmpty()) {
            return null;
        }
        BinaryStore.Lookup lookup = symbols.store().find(library.path(), library.buildId(), mayHaveRunHere);
        if (lookup.binary() == null && !library.hostPath().equals(library.path())) {
            lookup = symbols.store().find(library.hostPath(), library.buildId(), mayHaveRunHere);
        }
        problems.addAll(lookup.problems());
        Binary binary = lookup.binary();
        if (binary != null && found.add(binary) && library.buildId().isEmpty() && isNewer(binary, library)) {
            problems.add(library.path() + ": changed after the recording, which has no build ID to check it by, so its"
                    + " names may be wrong. Record with --buildid-mmap.");
        }
        return binary;
    }

    /** A sentence for each file that was found and could not be used, or not in full. */
    public Set<String> problems() {
        for (Binary binary : found) {
            problems.addAll(binary.problems());
        }
        return problems;
    }

    private boolean isNewer(Binary binary, Library library) {
        return captureFile != null
                && binary.location().equals(library.path())
                && new File(library.path()).lastModified()
                        > captureFile.toFile().lastModified();
    }
}
