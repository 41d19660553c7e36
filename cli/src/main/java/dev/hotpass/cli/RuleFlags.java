package dev.hotpass.cli;

import dev.hotpass.analyzer.compile.CompilerRules;
import java.nio.file.Path;
import java.util.List;

/** The flag that extends the compiler rules. */
final class RuleFlags {
    private final Flags.Flag<List<Path>> files;

    RuleFlags(Flags flags) {
        files = flags.values("--rules", "FILE", Path.class, "Further rules, for your own engine or compiler.");
    }

    CompilerRules rules(Terminal terminal) {
        terminal.protect(files.or(List.of()));
        return CompilerRules.with(files.or(List.of()));
    }
}
