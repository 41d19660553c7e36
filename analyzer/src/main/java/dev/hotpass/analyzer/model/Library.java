package dev.hotpass.analyzer.model;

import org.jspecify.annotations.Nullable;

/**
 * A mapped file, by its path on the recorded machine. Both fields are empty when the capture does not give them.
 *
 * @param buildId lower-case hexadecimal
 */
public record Library(String path, String buildId) {
    public static final Library NONE = new Library("", "");

    private static final String DELETED = " (deleted)";

    /** The last part of the path, less the kernel's mark for a deleted file. */
    public String fileName() {
        int end = path.endsWith(DELETED) ? path.length() - DELETED.length() : path.length();
        return path.substring(path.lastIndexOf('/', end) + 1, end);
    }

    // Written out in every table row: the generated methods cost tens of milliseconds to link at start-up.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Library that && path.equals(that.path) && buildId.equals(that.buildId);
    }

    @Override
    public int hashCode() {
        return path.hashCode();
    }
}
