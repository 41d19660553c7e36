package dev.hotpass.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.hotpass.analyzer.compile.CompilerRules;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** The flag that extends the compiler rules. */
final class RuleFlags {
    private final Flags.Flag<List<Path>> files;
    private final FutureTask<CompilerRules> loading = new FutureTask<>(this::parse);

    RuleFlags(Flags flags) {
        files = flags.values("--rules", "FILE", Path.class, "Further rules, for your own engine or compiler.");
    }

    CompilerRules rules(Terminal terminal) {
        return load(terminal).get();
    }

    /** Loads the bundled rules while the capture is being read; a user's are checked before that starts. */
    Supplier<CompilerRules> load(Terminal terminal) {
        if (files.isGiven()) {
            terminal.protect(files.get());
            loading.run();
            get();
        } else {
            new Thread(loading, "hotpass-rules").start();
        }
        return this::get;
    }

    private CompilerRules get() {
        try {
            return loading.get();
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private CompilerRules parse() {
        return CompilerRules.with(files.or(List.of()));
    }
}
