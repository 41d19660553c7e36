package dev.hotpass.cli;

import dev.hotpass.analyzer.symbols.SymbolOptions;
import dev.hotpass.analyzer.write.view.SourceView;
import dev.hotpass.formats.symbols.SymbolizedAddresses;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

final class SymbolizeCommand extends Command {
    private final Flags.Flag<Path> binary =
            flags.operand("BINARY", Path.class, "An ELF file, or app.apk!/lib/arm64-v8a/libfoo.so.");
    private final Flags.Flag<List<String>> addresses = flags.operands(
            "ADDRESS", String.class, 1, "In hexadecimal, or as libfoo.so[+29c3f0]; - reads them from standard input.");
    private final Flags.Flag<Boolean> fileOffsets =
            flags.toggle("--file-offsets", "They are offsets in the file, as in the call chains of perf script.");
    private final Flags.Flag<List<Path>> symfs =
            flags.values("--symfs", "DIR", Path.class, "A folder that holds a debug file or an unstripped copy.");
    private final DebuginfodFlag debuginfod = new DebuginfodFlag(flags);
    private final ReportFlags report = new ReportFlags(flags);

    SymbolizeCommand() {
        super(
                "symbolize",
                "Give the function, inlined callers, file and line of addresses in a binary.",
                "libfoo.so 29c3f0 0x278104",
                "libfoo.so 'libfoo.so[+29c3f0]' --symfs app/build --format json");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        SymbolOptions.Builder symbols = SymbolOptions.builder().symfs(symfs.or(List.of()));
        debuginfod.addTo(symbols, terminal);
        String path = binary.get().toString();
        SymbolizedAddresses result =
                SymbolizedAddresses.of(symbols.build(), path, parseAddresses(), fileOffsets.isGiven());
        for (String warning : result.warnings()) {
            terminal.warn(warning);
        }
        if (!result.hasSourceLines()) {
            terminal.note(path + " has no DWARF, so no lines. Give the folder of an unstripped copy with --symfs.");
        }
        report.write(SourceView.of(result), terminal);
        return SUCCESS;
    }

    private List<Long> parseAddresses() throws IOException {
        List<Long> parsed = new ArrayList<>();
        for (String operand : addresses.get()) {
            String text = operand.equals("-") ? new String(System.in.readAllBytes(), StandardCharsets.UTF_8) : operand;
            for (String word : text.split("\\s+")) {
                if (!word.isEmpty()) {
                    parsed.add(SymbolizedAddresses.parseAddress(word));
                }
            }
        }
        return parsed;
    }
}
