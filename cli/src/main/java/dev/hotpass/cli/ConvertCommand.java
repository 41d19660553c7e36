package dev.hotpass.cli;

import dev.hotpass.analyzer.Captures;
import dev.hotpass.analyzer.Export;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.model.text.Numbers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

final class ConvertCommand extends Command {

    private enum Weight {
        PERIOD,
        SAMPLES
    }

    private final Flags.Flag<List<Path>> files = flags.operands("FILE", Path.class, 1, CaptureFlags.FILES_HELP);
    private final Flags.Flag<Export.Format> target = flags.choice(
            "--to",
            "FORMAT",
            Export.Format.values(),
            "folded, perf-script, simpleperf, pprof, gecko, perfetto or parquet. Required.");
    private final Flags.Flag<Weight> weight =
            flags.choice("--weight", "period|samples", Weight.values(), "What ends a folded line (default: period).");
    private final Flags.Flag<Path> output =
            flags.output("-o --output", "Write here, and not to standard output; for parquet, a folder.");

    private final FrameFlags frames = new FrameFlags(flags);
    private final CaptureFlags captures = CaptureFlags.withRules(flags);

    ConvertCommand() {
        super(
                "convert",
                "Write captures in another tool's format.",
                "app.trace --to folded --weight samples",
                "perf.data --to simpleperf -o app.trace",
                "perf.data --to pprof -o app.pb.gz",
                "perf.data --to perfetto --frames frames.tsv -o app.pftrace",
                "captures/ --to parquet -o tables");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        checkFlags(terminal);
        Captures opened = captures.open(files.get(), terminal);
        boolean countsSamples = target.get() == Export.Format.FOLDED && weight.or(Weight.PERIOD) == Weight.SAMPLES;
        Export export = countsSamples
                ? opened.exportSampleCounts()
                : target.get() == Export.Format.PERFETTO
                        ? opened.exportToPerfetto(frames.options())
                        : opened.export(target.get());
        if (export.unmentionedLostSamples() > 0) {
            terminal.note("the result will not show that the recording has "
                    + Numbers.counted(export.unmentionedLostSamples(), "lost sample") + ".");
        }
        if (target.get() == Export.Format.PARQUET) {
            Map<String, OutputFile.Content> tables = new LinkedHashMap<>();
            export.tables()
                    .forEach((name, table) ->
                            tables.put(name, out -> table.writeTo(out).forEach(terminal::warn)));
            OutputFolder.write(output.get(), tables);
        } else {
            terminal.write(output.orNull(), out -> export.writeTo(out).forEach(terminal::warn));
        }
        return SUCCESS;
    }

    private void checkFlags(Terminal terminal) {
        if (!target.isGiven()) {
            throw new InputException("say what to convert to, such as --to folded. See hotpass convert --help.");
        }
        boolean hasPath = output.isGiven() && !output.get().toString().equals("-");
        boolean isBinary = target.get() == Export.Format.SIMPLEPERF
                || target.get() == Export.Format.PPROF
                || target.get() == Export.Format.PERFETTO;
        if (frames.options().namesSource() && target.get() != Export.Format.PERFETTO) {
            throw new InputException("only --to perfetto holds frames. Leave out the flag that gives them.");
        }
        if (target.get() == Export.Format.PARQUET && !hasPath) {
            throw new InputException("--to parquet writes three files. Give a folder for them with -o.");
        } else if (isBinary && !hasPath && terminal.columns() > 0) {
            throw new InputException("that format is binary. Give a file with -o, or a pipe.");
        }
    }
}
