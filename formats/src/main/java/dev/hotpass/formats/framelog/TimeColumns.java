package dev.hotpass.formats.framelog;

import com.google.common.math.LongMath;
import dev.hotpass.model.DisplayFrame;
import dev.hotpass.model.text.Printable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An app's own log. Its columns are found by name, and each name ends in its unit: {@code start_s}, {@code End (ms)}. */
final class TimeColumns implements Columns {
    private static final Pattern NAME = Pattern.compile(
            "(?:frame)?(start|begin|end|finish|stop|duration|length)(?:time|timestamp)?(s|sec|secs|seconds|ms|msec|millis|milliseconds|us|usec|micros|microseconds|ns|nsec|nanos|nanoseconds)?");

    /** A spreadsheet shows 3.02E+12 and saves what it shows. A time that is rounded so far places no frame. */
    private static final BigDecimal COARSEST_STEP_NANOS = BigDecimal.valueOf(100_000);

    private static final long NOT_PLAIN = -1;
    private static final int MAX_PLAIN_DIGITS = 18;

    private record Column(int index, int decimalShift, boolean isLength) {
        String textIn(List<String> cells) {
            return index < cells.size() ? cells.get(index) : "";
        }

        long nanosIn(List<String> cells, NumberStyle style) {
            String text = textIn(cells);
            long plain = style.pointsAreDecimal() ? plainNanosIn(text) : NOT_PLAIN;
            return plain != NOT_PLAIN ? plain : roundedNanosIn(text, style);
        }

        /** Nearly every cell is digits and a point, and a whole number of nanoseconds. Those need no BigDecimal. */
        private long plainNanosIn(String text) {
            int point = text.indexOf('.');
            int wholeDigits = point < 0 ? text.length() : point;
            int missingZeros = decimalShift - (point < 0 ? 0 : text.length() - point - 1);
            if (wholeDigits == 0 || missingZeros < 0 || wholeDigits + decimalShift > MAX_PLAIN_DIGITS) {
                return NOT_PLAIN;
            }
            long digits = 0;
            for (int at = 0; at < text.length(); at++) {
                char next = text.charAt(at);
                if (next >= '0' && next <= '9') {
                    digits = 10 * digits + (next - '0');
                } else if (at != point) {
                    return NOT_PLAIN;
                }
            }
            return digits * LongMath.pow(10, missingZeros);
        }

        private long roundedNanosIn(String text, NumberStyle style) {
            BigDecimal number = style.parse(text, decimalShift == 0);
            if (!isLength
                    && text.toLowerCase(Locale.ROOT).matches(".*e\\+0*[1-9].*")
                    && number.ulp().movePointRight(decimalShift).compareTo(COARSEST_STEP_NANOS) > 0) {
                throw new NumberFormatException(
                        Printable.excerpt(text)
                                + " has lost its last digits, as when a spreadsheet saves it. Give the log as the app wrote it");
            }
            BigDecimal nanos = number.movePointRight(decimalShift).setScale(0, RoundingMode.HALF_UP);
            if (nanos.compareTo(BigDecimal.valueOf(Long.MAX_VALUE / 2)) > 0) {
                throw new NumberFormatException(Printable.excerpt(text) + " is too large for its column's unit");
            }
            return nanos.longValue();
        }
    }

    private final Column start;
    private final Column endOrLength;
    private final int headerCellCount;
    private final char delimiter;
    private final NumberStyle style;

    private TimeColumns(Column start, Column endOrLength, int headerCellCount, char delimiter) {
        this.start = start;
        this.endOrLength = endOrLength;
        this.headerCellCount = headerCellCount;
        this.delimiter = delimiter;
        style = new NumberStyle(delimiter == ';');
    }

    /** Null if the cells are no such header. Throws {@link NumberFormatException} if they lack only their units. */
    static @Nullable TimeColumns of(List<String> cells, char delimiter) {
        Map<String, Column> columns = new HashMap<>();
        Set<String> unitless = new HashSet<>();
        for (int index = 0; index < cells.size(); index++) {
            Matcher name = NAME.matcher(cells.get(index)
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[µμ]", "u")
                    .replaceAll("[^\\p{L}\uFFFD]", ""));
            if (name.matches()) {
                String role = switch (name.group(1)) {
                    case "start", "begin" -> "start";
                    case "duration", "length" -> "length";
                    default -> "end";
                };
                if (name.group(2) == null) {
                    unitless.add(role);
                } else {
                    columns.putIfAbsent(role, new Column(index, shiftOf(name.group(2)), role.equals("length")));
                }
            }
        }
        Column start = columns.get("start");
        Column endOrLength = columns.getOrDefault("end", columns.get("length"));
        if (start != null && endOrLength != null) {
            return new TimeColumns(start, endOrLength, cells.size(), delimiter);
        }
        unitless.addAll(columns.keySet());
        if (unitless.contains("start") && unitless.size() > 1) {
            throw new NumberFormatException("a column's name lacks its unit");
        }
        return null;
    }

    @Override
    public void preview(List<String> cells) {
        style.learnFrom(start.textIn(cells));
        style.learnFrom(endOrLength.textIn(cells));
    }

    @Override
    public DisplayFrame frameOf(List<String> cells) {
        if (hasSplitNumber(cells)) {
            throw new NumberFormatException(
                    "the row has more cells than the header, as when a number holds a decimal comma or a thousands separator. Save it with tabs between the cells");
        }
        long startNanos = start.nanosIn(cells, style);
        long endNanos = endOrLength.nanosIn(cells, style) + (endOrLength.isLength ? startNanos : 0);
        if (endNanos < startNanos) {
            throw new NumberFormatException("the frame ends before it starts");
        }
        return DisplayFrame.of(startNanos, endNanos);
    }

    @Override
    public boolean allowsOtherText() {
        return false;
    }

    /** A remark behind the times may hold the delimiter, and moves none of them. */
    private boolean hasSplitNumber(List<String> cells) {
        return (delimiter == ',' || delimiter == ' ')
                && cells.size() > headerCellCount
                && !cells.get(headerCellCount).isEmpty()
                && cells.get(Math.max(start.index, endOrLength.index) + 1).matches("[0-9][0-9.]*");
    }

    private static int shiftOf(String unit) {
        return unit.startsWith("s")
                ? 9
                : unit.startsWith("n") ? 0 : unit.startsWith("ms") || unit.startsWith("milli") ? 6 : 3;
    }
}
