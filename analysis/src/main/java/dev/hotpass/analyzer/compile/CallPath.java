package dev.hotpass.analyzer.compile;

import dev.hotpass.analyzer.model.Amount;
import java.util.List;

/** One way in which work was asked for: up to four callers, innermost first. */
public record CallPath(List<Caller> callers, Amount amount) {
    /** Enough to get past an engine's own layers, and still one line of a table. */
    public static final int MAX_CALLERS = 4;
}
