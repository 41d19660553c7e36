package dev.hotpass.analyzer.compile;

/**
 * Why a compile happened and how to avoid it, in a sentence each.
 *
 * @param isBesidePlay whether it ran before the first frame or on a worker, so that no warm-up would help
 */
public record Advice(String cause, String cure, boolean isBesidePlay) {
    public static final Advice NONE = new Advice("", "", false);

    /** Both sentences, or empty. */
    public String text() {
        return cure.isEmpty() ? "" : cause + " " + cure;
    }
}
