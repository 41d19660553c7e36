package dev.hotpass.analyzer.opening;

import dev.hotpass.analysis.rules.CompilerRules;
import dev.hotpass.model.SideTask;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rules in the jar, loaded once, beside other work, when they are first asked for or expected. Internal. */
public final class BundledRules implements Supplier<CompilerRules> {
    private static @Nullable Supplier<CompilerRules> loading;

    public BundledRules() {}

    /** For whoever knows early that the rules will be needed. */
    public static void startLoading() {
        var unused = loading();
    }

    @Override
    public CompilerRules get() {
        try {
            return loading().get();
        } catch (OutOfMemoryError e) {
            forget(); // A later question may have the memory.
            throw e;
        }
    }

    private static synchronized void forget() {
        loading = null;
    }

    private static synchronized Supplier<CompilerRules> loading() {
        if (loading == null) {
            // No lambda: the first one of a run takes milliseconds to link, and that can wait for the other thread.
            loading = new SideTask<>(new Callable<>() {
                @Override
                public CompilerRules call() {
                    return CompilerRules.bundled();
                }
            });
        }
        return loading;
    }
}
