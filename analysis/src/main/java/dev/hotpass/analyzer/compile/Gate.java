package dev.hotpass.analyzer.compile;

import dev.hotpass.analysis.doubt.Doubt;
import java.util.List;
import java.util.Locale;

/**
 * The answer to "is it within the limit?". A gate works out two figures: what certainly went to compiles, and the most
 * that can have. It fails if the first breaks the limit, passes only if the second is within it, and otherwise cannot tell.
 *
 * @param reasons why it cannot be told; empty unless the result is {@code UNKNOWN}
 */
public record Gate(Result result, List<Doubt> reasons) {
    /** A gate passes only a capture that it could judge. */
    public enum Result {
        PASS,
        FAIL,
        UNKNOWN;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The reasons in words. */
    public List<String> doubts() {
        return Doubt.inWords(reasons);
    }
}
