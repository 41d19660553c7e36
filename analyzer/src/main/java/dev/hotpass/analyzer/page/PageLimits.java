package dev.hotpass.analyzer.page;

/**
 * The most that a page holds of one series. They bound its size, and the time and memory to write it and to open it.
 *
 * @param rows of samples; beyond them, samples are pooled
 * @param listed of late frames, of compiles and of waits, each
 * @param bars of the other frames, which only the strip shows
 * @param states of the spans in which a thread was blocked or starved
 */
public record PageLimits(int rows, int listed, int bars, int states) {
    public static final PageLimits DEFAULT = new PageLimits(2_000_000, 50_000, 100_000, 500_000);
}
