package dev.hotpass.flamegraph;

/**
 * How a graph is drawn.
 *
 * @param subtitle a line below the title, or empty
 * @param icicle whether the root is at the top
 * @param unit what weights count: "nanoseconds", which are shown as ms, or a name such as "cycles" or "samples"
 */
public record FlameOptions(String title, String subtitle, int widthPixels, boolean icicle, String unit) {
    private static final int MIN_WIDTH_PIXELS = 200; // the buttons and the longest legend entry need this much

    public FlameOptions {
        if (widthPixels < MIN_WIDTH_PIXELS) {
            throw new IllegalArgumentException(
                    "a flame graph needs a width of at least " + MIN_WIDTH_PIXELS + " pixels, not " + widthPixels);
        }
    }
}
