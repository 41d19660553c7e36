package dev.hotpass.cli;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.formats.folder.Packing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

final class PackCommand extends Command {
    private static final String NOTHING_KEPT = "Nothing was kept.";

    private final Flags.Flag<Path> source =
            flags.operand("FILE", Path.class, "A recording's folder, or a capture such as perf.data.");
    private final Flags.Flag<Path> output = flags.output("-o --output", "The new folder. Required.");
    private final Flags.Flag<Boolean> withSources =
            flags.toggle("--with-sources", "Let the folder hold the shaders' sources.");
    private final Flags.Flag<Boolean> showPrivate = flags.showPrivate();
    private final SymbolFlags symbols = new SymbolFlags(flags);

    PackCommand() {
        super(
                "pack",
                "Make a small folder to share, which answers at once on any machine.",
                "hotpass-recording -o for-the-bug",
                "perf.data --symfs binary_cache --show-private -o run-12");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        if (!output.isGiven() || output.get().toString().equals("-")) {
            throw new InputException("give a name for the new folder with -o.");
        }
        terminal.onSignal(() -> Files.exists(output.get()) ? "Saved " + output.get() + "." : NOTHING_KEPT);
        try {
            Packing.pack(
                    source.get(),
                    symbols.options(terminal),
                    showPrivate.isGiven(),
                    withSources.isGiven(),
                    output.get());
        } catch (IOException e) {
            throw new InputException(
                    InputException.of(output.get() + ": cannot write", e).getMessage() + " " + NOTHING_KEPT, e);
        }
        terminal.summarize("Saved " + output.get() + ". Give that folder to any command.");
        return SUCCESS;
    }
}
