package dev.hotpass.analyzer.report;

import java.util.Locale;

/** One program's mean time on the CPU to build, before and after. */
public record ProgramChange(String name, long beforeNanos, long afterNanos, Verdict verdict) {
    /** New and gone are facts. Slower and faster are judged against a fixed margin, and are no test of significance. */
    public enum Verdict {
        NEW,
        SLOWER,
        GONE,
        FASTER,
        SAME;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
