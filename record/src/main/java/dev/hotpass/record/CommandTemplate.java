package dev.hotpass.record;

import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.model.text.Printable;
import dev.hotpass.model.text.ShellWords;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One command of a bench, with places for a file and for a scratch folder. */
record CommandTemplate(String text, List<String> words) {
    static final String FILE = "{}";
    static final String SCRATCH = "{scratch}";
    private static final Pattern PLACE = Pattern.compile(Pattern.quote(FILE) + "|" + Pattern.quote(SCRATCH));
    private static final Set<String> OPERATORS =
            Set.of("|", "||", "&&", ";", "&", "<", ">", ">>", "2>", "2>&1", ">/dev/null", "2>/dev/null");

    static CommandTemplate of(String text, boolean hasFiles) {
        List<String> words = ShellWords.split(text);
        String name = Printable.excerpt(text);
        if (words.isEmpty()) {
            throw new InputException("a command is empty. Give each as one quoted string.");
        } else if (words.stream().anyMatch(OPERATORS::contains)) {
            throw new InputException(
                    name + ": no shell runs it, so it can have no pipe or redirection. Put those in a script.");
        } else if (hasFiles != text.contains(FILE)) {
            throw new InputException(name
                    + (hasFiles
                            ? ": has no {} for the files of --each. Put it where the file goes."
                            : ": has {}, but no files for it. Give them with --each."));
        } else if (!PLACE.matcher(words.get(0)).find() && !Program.isInstalled(words.get(0))) {
            throw new InputException(words.get(0) + ": found no such program. Check its name, and that it may be run.");
        }
        return new CommandTemplate(text, words);
    }

    /** A file's name stays within its word, and is never taken for an option or a place. */
    List<String> wordsFor(String file, Path scratch) {
        return words.stream()
                .map(word -> PLACE.matcher(word)
                        .replaceAll(place -> Matcher.quoteReplacement(
                                place.group().equals(FILE)
                                        ? (file.startsWith("-") ? "./" : "") + file
                                        : scratch.toString())))
                .toList();
    }

    /** The file after {@code -o}, unless it is a device or in the scratch folder. */
    Optional<String> sharedOutput() {
        int flag = Math.max(words.lastIndexOf("-o"), words.lastIndexOf("--output"));
        return words.stream()
                .skip(flag + 1L)
                .findFirst()
                .filter(word -> flag >= 0 && !word.equals("-") && !word.startsWith("/dev/") && !word.contains(SCRATCH));
    }
}
