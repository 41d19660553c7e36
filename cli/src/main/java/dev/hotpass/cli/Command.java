package dev.hotpass.cli;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.model.text.NearNames;
import java.io.IOException;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** One command. Its flags are declared through picocli's programmatic model: annotations would double start-up time. */
abstract class Command {
    static final int SUCCESS = 0;

    /** No match, or a failed gate. */
    static final int NEGATIVE = 1;

    static final int BAD_INPUT = 2;
    /** A gate that neither passed nor failed. */
    static final int CANNOT_TELL = 3;

    static final int HELP_COLUMNS = 100;

    final Flags flags;

    private final CommandSpec spec;

    /** @param examples command lines, without the leading {@code hotpass NAME} */
    Command(String name, String summary, String... examples) {
        spec = CommandSpec.create().name(name);
        flags = new Flags(spec);
        String[] footer = new String[examples.length];
        for (int i = 0; i < examples.length; i++) {
            footer[i] = "  hotpass " + name + " " + examples[i].replace("%", "%%");
        }
        spec.usageMessage()
                .width(HELP_COLUMNS)
                .longOptionsMaxWidth(30)
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .header(summary)
                .footerHeading("%nExamples:%n")
                .footer(footer);
    }

    abstract int run(Terminal terminal) throws IOException;

    /** The finished model. Call it once, after the subclass has declared its flags. */
    final CommandSpec spec() {
        return spec.addOption(OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Show this help.")
                .build());
    }

    final int execute(Terminal terminal, String... arguments) throws IOException {
        CommandLine line = new CommandLine(spec())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(false);
        try {
            if (line.parseArgs(arguments).isUsageHelpRequested()) {
                spec.name("hotpass " + spec.name());
                terminal.print(line.getUsageMessage(CommandLine.Help.Ansi.OFF));
                return SUCCESS;
            }
        } catch (CommandLine.ParameterException e) {
            // Every flag of one letter is equally near to every other.
            boolean isUnknownFlag = e instanceof CommandLine.UnmatchedArgumentException unmatched
                    && unmatched.isUnknownOption()
                    && unmatched.getUnmatched().get(0).length() > 2;
            String advice = isUnknownFlag
                    ? NearNames.advice(
                                    ((CommandLine.UnmatchedArgumentException) e)
                                            .getUnmatched()
                                            .get(0),
                                    spec.optionsMap().keySet())
                            + " "
                    : "";
            throw new InputException(e.getMessage() + ". " + advice + "See hotpass " + spec.name() + " --help.", e);
        }
        flags.checkOutputs();
        return run(terminal);
    }
}
