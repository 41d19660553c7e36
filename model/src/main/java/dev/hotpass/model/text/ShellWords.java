package dev.hotpass.model.text;

/** Words for a POSIX shell. */
public final class ShellWords {
    private ShellWords() {}

    /** The word as it is if that is safe, and else in single quotes. */
    public static String quoted(String word) {
        return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
