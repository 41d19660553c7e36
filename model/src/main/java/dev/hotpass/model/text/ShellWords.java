package dev.hotpass.model.text;

import dev.hotpass.analyzer.model.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Words for a POSIX shell. */
public final class ShellWords {
    private static final Pattern PIECE =
            Pattern.compile("\\s+|'([^']*+)'|\"((?:[^\"\\\\]++|\\\\.)*+)\"|\\\\(.)|([^\\s'\"\\\\]++)", Pattern.DOTALL);

    private ShellWords() {}

    /** Splits a line as a shell does, by its spaces, quotes and backslashes. Nothing is expanded. */
    public static List<String> split(String line) {
        List<String> words = new ArrayList<>();
        Matcher piece = PIECE.matcher(line);
        boolean isInWord = false;
        for (int at = 0; at < line.length(); at = piece.end()) {
            if (!piece.region(at, line.length()).lookingAt()) {
                throw new InputException(Printable.excerpt(line) + ": has a quote or a backslash that is left open.");
            }
            String text = piece.group(2) != null
                    ? piece.group(2).replaceAll("\\\\([\"\\\\$`])", "$1")
                    : Stream.of(1, 3, 4)
                            .map(piece::group)
                            .filter(Objects::nonNull)
                            .findFirst()
                            .orElse(null);
            if (text != null) {
                words.add((isInWord ? words.remove(words.size() - 1) : "") + text);
            }
            isInWord = text != null;
        }
        return words;
    }

    /** The word as it is if that is safe, and else in single quotes. */
    public static String quoted(String word) {
        return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
