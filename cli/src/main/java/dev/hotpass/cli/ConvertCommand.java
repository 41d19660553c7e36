package dev.hotpass.cli;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.model.Profile;
import dev.hotpass.analyzer.write.export.FoldedWriter;
import dev.hotpass.analyzer.write.export.PerfScriptWriter;
import dev.hotpass.analyzer.write.export.TraceWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

final class ConvertCommand extends Command {
    private enum Target {
        FOLDED,
        PERF_SCRIPT,
        SIMPLEPERF
    }

    private enum Weight {
        PERIOD,
        SAMPLES
    }

    private final Flags.Flag<List<Path>> files = flags.operands("FILE", Path.class, 1, CaptureFlags.FILES_HELP);
    private final Flags.Flag<Target> target =
            flags.choice("--to", "FORMAT", Target.values(), "folded, perf-script or simpleperf. Required.");
    private final Flags.Flag<Weight> weight =
            flags.choice("--weight", "period|samples", Weight.values(), "What ends a folded line (default: period).");
    private final Flags.Flag<Path> output =
            flags.value("-o --output", "FILE", Path.class, "Write here, and not to standard output.");
    private final CaptureFlags captures = new CaptureFlags(flags);

    ConvertCommand() {
        super(
                "convert",
                "Write captures in another tool's format.",
                "app.trace --to folded --weight samples",
                "perf.data --to simpleperf -o app.trace");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        if (!target.isGiven()) {
            throw new InputException("say what to convert to, such as --to folded. See hotpass convert --help.");
        } else if (target.get() == Target.SIMPLEPERF && !output.isGiven() && terminal.columns() > 0) {
            throw new InputException("that format is binary. Give a file with -o, or a pipe.");
        }
        Reading reading = target.get() == Target.FOLDED
                ? captures.reading(terminal)
                : captures.reading(
                        terminal,
                        CaptureFlags.Need.TIMELINE,
                        CaptureFlags.Need.ADDRESSES,
                        CaptureFlags.Need.ALL_EVENTS);
        Profile profile = reading.merged(files.get());
        terminal.write(output.orNull(), out -> {
            switch (target.get()) {
                case FOLDED -> FoldedWriter.write(profile, weight.or(Weight.PERIOD) == Weight.SAMPLES, out);
                case PERF_SCRIPT -> PerfScriptWriter.write(profile, out);
                case SIMPLEPERF -> TraceWriter.write(profile, out).forEach(terminal::warn);
            }
        });
        return SUCCESS;
    }
}
