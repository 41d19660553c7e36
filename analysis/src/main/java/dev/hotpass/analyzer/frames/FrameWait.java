package dev.hotpass.analyzer.frames;

/**
 * What most of a frame's waiting was for.
 *
 * @param kind {@code present}, or that of a {@code gpu-wait} rule: {@code fence}, {@code finish} or {@code acquire}.
 *     Where no such call is known, it is {@link #THREAD}.
 * @param name the call's, or the thread's
 */
public record FrameWait(String kind, String name, long nanos) {
    public static final String THREAD = "thread";

    /** For a table, such as {@code fence: vkWaitForFences}. */
    public String label() {
        return kind + ": " + name;
    }

    /** To follow "waiting". */
    public String phrase() {
        return kind.equals(THREAD)
                ? "for the thread " + name
                : (kind.matches("[aeiou].*") ? "in an " : "in a ") + kind + " (" + name + ")";
    }
}
