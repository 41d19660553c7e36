package dev.hotpass.cli;

import dev.hotpass.analyzer.RuleFiles;
import dev.hotpass.analyzer.compile.CompilerRules;
import dev.hotpass.analyzer.model.SideTask;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** The flag that extends the compiler rules. */
final class RuleFlags {
    private final Flags.Flag<List<Path>> files;

    RuleFlags(Flags flags) {
        files = flags.values("--rules", "FILE", Path.class, "Further rules, for your own engine or compiler.");
    }

    CompilerRules rules(Terminal terminal) {
        return load(terminal).get();
    }

    /** Loads the bundled rules while the capture is being read; a user's are checked before that starts. */
    Supplier<CompilerRules> load(Terminal terminal) {
        Supplier<CompilerRules> rules = new SideTask<>(() -> RuleFiles.load(files.or(List.of())));
        if (files.isGiven()) {
            terminal.protect(files.get());
            CompilerRules checked = rules.get();
            return () -> checked;
        }
        return rules;
    }
}
