package dev.hotpass.model.listing;

import dev.hotpass.model.Tables;
import java.util.List;

/** One sample as numbered lines of text. It is valid only during the call that passes it. */
public interface ListedSample {
    Tables tables();

    int thread();

    int event();

    long timeNanos();

    long weight();

    long count();

    int depth();

    /** The frame at {@code index}, counting from the leaf. */
    int frame(int index);

    /** The number of the line that shows the frame at {@code index}. */
    long frameLine(int index);

    /** The number of the first of {@link #lines}. */
    long firstLine();

    /** Every line from this sample's header up to the next one's. */
    List<String> lines();
}
