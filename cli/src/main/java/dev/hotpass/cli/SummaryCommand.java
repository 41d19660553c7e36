package dev.hotpass.cli;

import static java.util.Objects.requireNonNull;

import dev.hotpass.analyzer.BenchResults;
import dev.hotpass.analyzer.Captures;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.report.Bench;
import dev.hotpass.analyzer.write.document.Document;
import dev.hotpass.analyzer.write.view.BenchView;
import dev.hotpass.analyzer.write.view.SummaryView;
import dev.hotpass.model.text.ShellWords;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.BinaryOperator;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** What runs when files are given without a command. */
final class SummaryCommand extends Command {
    private final Flags.Flag<List<Path>> files = flags.operands("FILE", Path.class, 1, CaptureFlags.FILES_HELP);
    private final FrameFlags frames = new FrameFlags(flags);
    private final ReportFlags report = new ReportFlags(flags);
    private final CaptureFlags captures = CaptureFlags.withRules(flags);

    SummaryCommand() {
        super(
                "summary",
                "Give the verdict on one screen. This is what hotpass FILE does.",
                "perf.data",
                "perf.data --frames frames.tsv");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        if (files.get().size() == 1 && BenchResults.isBench(files.get().get(0))) {
            Bench bench = BenchResults.read(files.get().get(0), captures.open(List.of(), terminal), command -> "");
            report.write(
                    BenchView.of(
                            bench,
                            OptionalDouble.empty(),
                            report.format().isForPeople() ? BenchCommand.ROWS : Integer.MAX_VALUE),
                    terminal);
            return SUCCESS;
        }
        FrameOptions options = frames.options();
        Captures opened = captures.open(files.get(), terminal);
        report.write(verdictOn(opened, options, this::commandLine), terminal);
        return SUCCESS;
    }

    /** @param command makes a command line from a command's name and further flags */
    static Document verdictOn(Captures captures, FrameOptions options, BinaryOperator<String> command) {
        return captures.ownFramesOfRuns(options)
                .map(runs -> SummaryView.ofRuns(runs, command))
                .orElseGet(() -> captures.framesOrCompiles(
                        options,
                        frames -> SummaryView.ofFrames(frames, command),
                        compiles -> SummaryView.ofCompiles(compiles, command)));
    }

    /** Repeats the files, and those of the given flags that the other command takes too. */
    private String commandLine(String name, String moreFlags) {
        CommandSpec other = requireNonNull(Commands.named(name)).spec();
        List<String> words = new ArrayList<>(List.of("hotpass", name));
        files.get()
                .forEach(file -> words.add(ShellWords.quoted(
                        file.toString().startsWith("-") && !file.toString().equals("-")
                                ? "./" + file
                                : file.toString())));
        for (OptionSpec option : flags.given()) {
            String flag = option.longestName();
            if (other.findOption(flag) != null
                    && !flag.equals("--output")
                    && !flag.equals("--format")
                    && !moreFlags.contains(flag + " ")) {
                option.originalStringValues()
                        .forEach(value ->
                                words.add(option.arity().max() == 0 ? flag : flag + " " + ShellWords.quoted(value)));
            }
        }
        return (String.join(" ", words) + " " + moreFlags).strip();
    }
}
