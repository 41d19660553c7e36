package dev.hotpass.analyzer.symbols;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.model.Profile;

/** The binaries and mappings of one run. Thread-safe: captures that are read in parallel share it. */
public final class Symbols {
    private final SymbolOptions options;

    public Symbols(SymbolOptions options) {
        this.options = options;
    }

    public SymbolOptions options() {
        return options;
    }

    /** Applies the options to a capture of any format, once it has been read. */
    public Profile name(Profile profile) {
        if (options.changesFrames()) {
            throw new InputException("naming frames from other files is not supported.");
        }
        return profile;
    }
}
