package dev.hotpass.formats.framelog;

import dev.hotpass.model.DisplayFrame;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a header line says of the rows below it. */
interface Columns {
    /** Null for a row that is no frame, by the log's own account. Throws {@link NumberFormatException} for a bad one. */
    @Nullable
    DisplayFrame frameOf(List<String> cells);

    /** Shown the first rows before any is read. */
    default void preview(List<String> cells) {}

    /** Asked after the last row: why the rows as a whole cannot be taken for frames. */
    default Optional<String> fault() {
        return Optional.empty();
    }

    /** Whether its times count from a zero of their own. */
    default boolean hasOwnClock() {
        return false;
    }

    /** Whether it does not say when frames were, so that a row which is missing moves all those after it. */
    default boolean hasLengthsAlone() {
        return false;
    }

    /** Whether other text may stand between and below the rows. */
    boolean allowsOtherText();
}
