package dev.hotpass.cli;

import dev.hotpass.analyzer.model.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Declares a command's flags and operands. Each gives back a handle that yields its value after parsing. */
final class Flags {
    /** A flag or operand of type {@code T}. */
    static final class Flag<T> {
        private final ArgSpec spec;

        private Flag(ArgSpec spec) {
            this.spec = spec;
        }

        boolean isGiven() {
            return !spec.originalStringValues().isEmpty();
        }

        /** For operands and required flags, and for others once {@link #isGiven}. */
        T get() {
            return spec.getValue();
        }

        T or(T fallback) {
            return isGiven() ? get() : fallback;
        }

        @Nullable
        T orNull() {
            return isGiven() ? get() : null;
        }
    }

    /** The label of a folder that is searched for some files, and not read whole. */
    private static final String SEARCHED_FOLDER = "DIR";

    private final CommandSpec command;
    private final List<ArgSpec> outputs = new ArrayList<>();
    private final List<ArgSpec> pictures = new ArrayList<>();
    private @Nullable Flag<Boolean> showPrivate;

    Flags(CommandSpec command) {
        this.command = command;
    }

    /** @param names such as {@code "-i --ignore-case"} */
    Flag<Boolean> toggle(String names, String description) {
        return add(builder(names, description).type(boolean.class).arity("0"));
    }

    <T> Flag<T> value(String names, String label, Class<T> type, String description) {
        return add(builder(names, description).paramLabel(label).type(type));
    }

    /** A file or folder to write. Every other flag or operand of type {@link Path} counts as an input. */
    Flag<Path> output(String names, String description) {
        Flag<Path> output = value(names, "FILE", Path.class, description);
        outputs.add(output.spec);
        return output;
    }

    /** An output whose ending chooses its format. */
    Flag<Path> picture(String names, String description) {
        Flag<Path> picture = output(names, description);
        pictures.add(picture.spec);
        return picture;
    }

    /** The file that takes the place of standard output. */
    Flag<Path> mainOutput() {
        return output("-o --output", "Write here, and not to standard output.");
    }

    /** One flag for all that a command writes to be shared. */
    Flag<Boolean> showPrivate() {
        if (showPrivate == null) {
            showPrivate = toggle(
                    "--show-private",
                    "Keep arguments, the host's name and private folders in a page, picture, Markdown or packed folder.");
        }
        return showPrivate;
    }

    /** Shows the guard all that the parsed command line reads and writes. */
    void checkOutputs() {
        OutputGuard guard = new OutputGuard();
        for (ArgSpec argument : command.args()) {
            boolean isPath = argument.auxiliaryTypes()[0] == Path.class;
            for (String value : argument.originalStringValues()) {
                if (argument instanceof OptionSpec option && outputs.contains(option)) {
                    guard.writes(option.shortestName(), Path.of(value), pictures.contains(option));
                } else if (value.equals("-") && (isPath || argument.isPositional())) {
                    guard.readsStandardInput();
                } else if (isPath && !argument.paramLabel().equals(SEARCHED_FOLDER)) {
                    guard.reads(Path.of(value));
                }
            }
        }
        OptionSpec mainOutput = command.findOption("--output");
        if (mainOutput == null || mainOutput.originalStringValues().isEmpty()) {
            guard.writesStandardOutput();
        }
        guard.check();
    }

    /** A flag that may be given many times. */
    <T> Flag<List<T>> values(String names, String label, Class<T> type, String description) {
        OptionSpec.Builder option =
                builder(names, description).paramLabel(label).type(List.class).auxiliaryTypes(type);
        return add(type == Integer.class ? option.splitRegex(",") : option);
    }

    /** A flag that takes all the words up to the next flag. */
    <T> Flag<List<T>> list(String names, String label, Class<T> type, String description) {
        return add(builder(names, description)
                .paramLabel(label)
                .arity("1..*")
                .type(List.class)
                .auxiliaryTypes(type));
    }

    /** A whole number of at least {@code min}. */
    Flag<Integer> count(String names, int min, String description) {
        return add(
                builder(names, description).paramLabel("N").type(Integer.class).converters(new Count(min)));
    }

    /** One of an enum's constants, spelt in lower case with hyphens. */
    <E extends Enum<E>> Flag<E> choice(String names, String label, E[] constants, String description) {
        Choice<E> choice = new Choice<>(constants);
        return add(builder(names, description)
                .paramLabel(label)
                .type(constants[0].getDeclaringClass())
                .converters(choice)
                .completionCandidates(choice.byName.keySet()));
    }

    <T> Flag<T> operand(String label, Class<T> type, String description) {
        return add(PositionalParamSpec.builder()
                .index(String.valueOf(command.positionalParameters().size()))
                .arity("1")
                .paramLabel(label)
                .type(type)
                .description(description));
    }

    /** All the remaining operands. */
    <T> Flag<List<T>> operands(String label, Class<T> type, int minCount, String description) {
        return add(PositionalParamSpec.builder()
                .index(command.positionalParameters().size() + "..*")
                .arity(minCount + "..*")
                .paramLabel(label)
                .type(List.class)
                .auxiliaryTypes(type)
                .description(description));
    }

    /** The flags on the parsed command line. */
    List<OptionSpec> given() {
        return command.options().stream()
                .filter(option -> !option.originalStringValues().isEmpty())
                .toList();
    }

    /** Reads {@code 10%} or {@code 10} as 0.1. */
    static double share(String flagName, String text) {
        String number = text.endsWith("%") ? text.substring(0, text.length() - 1) : text;
        if (!number.matches("\\d{1,9}(\\.\\d*)?|\\.\\d+")) {
            throw new InputException(flagName + " " + text + ": give a percentage, such as 10%.");
        }
        return Double.parseDouble(number) / 100;
    }

    private static OptionSpec.Builder builder(String names, String description) {
        return OptionSpec.builder(names.split(" ")).description(description.replace("%", "%%"));
    }

    private <T> Flag<T> add(OptionSpec.Builder builder) {
        OptionSpec option = builder.build();
        command.addOption(option);
        return new Flag<>(option);
    }

    private <T> Flag<T> add(PositionalParamSpec.Builder builder) {
        PositionalParamSpec operand =
                builder.required(builder.arity().min() > 0).build();
        command.addPositional(operand);
        return new Flag<>(operand);
    }

    private record Count(int min) implements CommandLine.ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < min) {
                throw new CommandLine.TypeConversionException("give a whole number of at least " + min);
            }
            return Integer.valueOf(text);
        }
    }

    private static final class Choice<E extends Enum<E>> implements CommandLine.ITypeConverter<E> {
        private final Map<String, E> byName = new LinkedHashMap<>();

        Choice(E[] constants) {
            for (E constant : constants) {
                byName.put(constant.name().toLowerCase(Locale.ROOT).replace('_', '-'), constant);
            }
        }

        @Override
        public E convert(String text) {
            E constant = byName.get(text.toLowerCase(Locale.ROOT));
            if (constant == null) {
                throw new CommandLine.TypeConversionException("choose from " + String.join(", ", byName.keySet()));
            }
            return constant;
        }
    }
}
