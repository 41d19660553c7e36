package dev.hotpass.analyzer.transform;

import com.google.common.math.LongMath;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.model.text.Printable;
import java.math.BigDecimal;

/** A span of time that includes both its ends. Each end is on the capture's clock, or counts from its start. */
public record TimeRange(long fromNanos, boolean isFromRelative, long toNanos, boolean isToRelative) {
    private static final String[] UNITS = {"ns", "us", "ms", "s"};

    /** Reads {@code 684943.45,684943.52} or {@code +1.5s,+2s}; either end may be left out. */
    public static TimeRange parse(String text) {
        String[] ends = text.split(",", -1);
        if (ends.length != 2) {
            throw new InputException(
                    "--time " + text + ": give two times with a comma between, such as 52.1,52.4 or +1.5s,+2s.");
        }
        String from = ends[0].strip();
        String to = ends[1].strip();
        TimeRange range = new TimeRange(
                from.isEmpty() ? 0 : parseNanos(from), from.startsWith("+"),
                to.isEmpty() ? Long.MAX_VALUE : parseNanos(to), to.startsWith("+"));
        if (range.isFromRelative == range.isToRelative && range.fromNanos > range.toNanos) {
            throw new InputException("--time " + text + ": the range ends before it starts. Swap the two times.");
        }
        return range;
    }

    /** Reads {@code 8ms}, {@code 250us} or {@code 1.5s}; a bare number is seconds. */
    public static long parseNanos(String text) {
        String number = text;
        int decimalShift = 9;
        for (int unit = 0; unit < UNITS.length; unit++) {
            if (text.endsWith(UNITS[unit])) {
                number = text.substring(0, text.length() - UNITS[unit].length()).strip();
                decimalShift = 3 * unit;
                break;
            }
        }
        if (!number.matches("\\+?(\\d{1,18}(\\.\\d{0,18})?|\\.\\d{1,18})")) {
            throw new InputException(Printable.excerpt(text) + " is no time. Write it like 52.1, 1.5s, 8ms or 250us.");
        }
        BigDecimal nanos = new BigDecimal(number).movePointRight(decimalShift);
        return nanos.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue();
    }

    /** Both times are on the capture's clock. */
    public static TimeRange between(long fromNanos, long toNanos) {
        return new TimeRange(fromNanos, false, toNanos, false);
    }

    /** As {@link #parse} reads it. */
    String text() {
        return textOf(fromNanos, isFromRelative) + ","
                + (toNanos == Long.MAX_VALUE ? "" : textOf(toNanos, isToRelative));
    }

    private static String textOf(long nanos, boolean isRelative) {
        return (isRelative ? "+" : "")
                + BigDecimal.valueOf(nanos, 9).stripTrailingZeros().toPlainString() + "s";
    }

    public long fromOnClock(long captureStartNanos) {
        return isFromRelative ? LongMath.saturatedAdd(captureStartNanos, fromNanos) : fromNanos;
    }

    public long toOnClock(long captureStartNanos) {
        return isToRelative ? LongMath.saturatedAdd(captureStartNanos, toNanos) : toNanos;
    }
}
