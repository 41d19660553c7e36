package dev.hotpass.cli;

import static java.util.Objects.requireNonNull;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.opening.BundledRules;
import dev.hotpass.model.text.NearNames;
import dev.hotpass.model.text.Printable;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The table of commands. Only the one that is asked for is ever built, since start-up is most of a small job. */
final class Commands {
    static final List<String> NAMES = List.of(
            "record",
            "summary",
            "frames",
            "shaders",
            "compiles",
            "passes",
            "info",
            "grep",
            "flame",
            "top",
            "tree",
            "diff",
            "bench",
            "report",
            "convert",
            "pack",
            "symbolize");

    private static final List<String> USING_RULES =
            List.of("summary", "frames", "shaders", "compiles", "passes", "flame", "diff", "report");

    private Commands() {}

    static @Nullable Command named(String name) {
        return switch (name) {
            case "record" -> new RecordCommand();
            case "summary" -> new SummaryCommand();
            case "frames" -> new FramesCommand();
            case "shaders" -> new ShadersCommand();
            case "info" -> new InfoCommand();
            case "grep" -> new GrepCommand();
            case "flame" -> new FlameCommand();
            case "passes" -> new PassesCommand();
            case "compiles" -> new CompilesCommand();
            case "diff" -> new DiffCommand();
            case "bench" -> new BenchCommand();
            case "top" -> new TopCommand();
            case "tree" -> new TreeCommand();
            case "report" -> new ReportCommand();
            case "convert" -> new ConvertCommand();
            case "pack" -> new PackCommand();
            case "symbolize" -> new SymbolizeCommand();
            default -> null;
        };
    }

    static int run(Terminal terminal, String... arguments) throws IOException {
        String first = arguments.length == 0 ? "" : arguments[0];
        if (USING_RULES.contains(first)) {
            BundledRules.startLoading(); // The other core is idle while flags are parsed.
        }
        Command command = named(first);
        if (command != null) {
            return command.execute(terminal, Arrays.copyOfRange(arguments, 1, arguments.length));
        }
        switch (first) {
            case "--version", "-V" -> terminal.print("hotpass " + version() + "\n");
            case "--help", "-h", "help" -> {
                if (arguments.length > 1) {
                    return run(terminal, arguments[1], "--help");
                }
                terminal.print(tree().getUsageMessage(CommandLine.Help.Ansi.OFF));
            }
            case "" ->
                throw new InputException("give a capture, or a command: " + String.join(", ", NAMES)
                        + ". hotpass --help explains them.");
            default -> {
                if (!looksLikeFile(first)) {
                    throw new InputException(
                            "unknown command " + Printable.excerpt(first) + ". " + NearNames.advice(first, NAMES));
                }
                BundledRules.startLoading();
                return new SummaryCommand().execute(terminal, arguments);
            }
        }
        return Command.SUCCESS;
    }

    /** A word that is neither a path nor an existing file is a mistyped command. */
    private static boolean looksLikeFile(String word) {
        return word.equals("-")
                || word.contains(".")
                || word.contains("/")
                || word.contains("\\")
                || new File(word).exists();
    }

    /** Every command under one root, for help, completion and the manual. */
    static CommandLine tree() {
        CommandSpec root = CommandSpec.create()
                .name("hotpass")
                .mixinStandardHelpOptions(true)
                .version("hotpass " + version());
        root.usageMessage()
                .width(Command.HELP_COLUMNS)
                .header(
                        "Finds shader compilation and hot compiler passes in simpleperf, Linux perf and Perfetto recordings.")
                .footerHeading("%nExamples:%n")
                .footer(
                        "  hotpass record -- ./game",
                        "  hotpass perf.data",
                        "  hotpass frames perf.data --frames frames.tsv",
                        "  hotpass compiles perf.data",
                        "  hotpass passes app.trace",
                        "  hotpass grep refs:Module app.trace",
                        "  hotpass flame perf.data -o flame.svg",
                        "  hotpass COMMAND --help");
        for (String name : NAMES) {
            root.addSubcommand(name, requireNonNull(named(name)).spec());
        }
        return new CommandLine(root);
    }

    private static String version() {
        return Objects.requireNonNullElse(Commands.class.getPackage().getImplementationVersion(), "(not packaged)");
    }
}
