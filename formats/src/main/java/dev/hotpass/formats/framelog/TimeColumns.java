package dev.hotpass.formats.framelog;

import static java.util.Objects.requireNonNullElse;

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
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An app's own log. Its columns are found by name, and each name ends in its unit: {@code start_s}, {@code End (ms)}. Any
 * two of start, end and length place a frame. With lengths alone, each frame starts where the one before it ended.
 */
final class TimeColumns implements Columns {
    private static final Pattern NAME = Pattern.compile(
            "(?:frame)?(start|begin|end|finish|stop|duration|length|delta|(?<=frame)time)(?:time|timestamp)?(s|sec|secs|seconds|ms|msec|millis|milliseconds|us|usec|micros|microseconds|ns|nsec|nanos|nanoseconds)?");

    /** The last letter of "Frame times" is no unit. */
    private static final Pattern PLURAL = Pattern.compile("(?:[Tt]ime|[Dd]uration|[Ll]ength|[Dd]elta)s$");

    /** A spreadsheet shows 3.02E+12 and saves what it shows. A time that is rounded so far places no frame. */
    private static final BigDecimal COARSEST_STEP_NANOS = BigDecimal.valueOf(100_000);

    /** By chance, one log in 3.6 million would have this many frames, each longer than the last. */
    private static final int MIN_RISING_ROWS = 10;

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

    /** Null in a log of lengths alone. */
    private final @Nullable Column startOrEnd;

    private final boolean placesEnds;
    private final Column endOrLength;
    private final int headerCellCount;
    private final char delimiter;
    private final NumberStyle style;

    private long elapsedNanos;
    private long lastLengthNanos = -1;
    private int rowCount;
    private int risingCount;

    private TimeColumns(
            @Nullable Column startOrEnd, boolean placesEnds, Column endOrLength, int headerCellCount, char delimiter) {
        this.startOrEnd = startOrEnd;
        this.placesEnds = placesEnds;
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
                    case "delta", "time" -> "step";
                    default -> "end";
                };
                if (name.group(2) == null || PLURAL.matcher(cells.get(index)).find()) {
                    unitless.add(role);
                } else {
                    columns.putIfAbsent(
                            role,
                            new Column(index, shiftOf(name.group(2)), role.equals("length") || role.equals("step")));
                }
            }
        }
        Column start = columns.get("start");
        Column end = columns.get("end");
        Column length = columns.getOrDefault("length", columns.get("step"));
        if (start != null && (end != null || length != null)) {
            return new TimeColumns(start, false, requireNonNullElse(end, length), cells.size(), delimiter);
        }
        unitless.addAll(columns.keySet());
        if (unitless.contains("start") && unitless.size() > 1) {
            throw new NumberFormatException("a column's name lacks its unit");
        }
        // "Frame time (ms),16.6" is a total.
        boolean hasNumber = cells.stream().anyMatch(cell -> !cell.isEmpty() && Character.isDigit(cell.charAt(0)));
        return length == null || hasNumber ? null : new TimeColumns(end, true, length, cells.size(), delimiter);
    }

    @Override
    public void preview(List<String> cells) {
        if (startOrEnd != null) {
            style.learnFrom(startOrEnd.textIn(cells));
        }
        style.learnFrom(endOrLength.textIn(cells));
    }

    @Override
    public DisplayFrame frameOf(List<String> cells) {
        if (hasSplitNumber(cells)) {
            throw new NumberFormatException(
                    "the row has more cells than the header, as when a number holds a decimal comma or a thousands separator. Save it with tabs between the cells");
        }
        if (startOrEnd == null) {
            return nextOfLength(endOrLength.nanosIn(cells, style));
        }
        long startNanos = startOrEnd.nanosIn(cells, style) - (placesEnds ? endOrLength.nanosIn(cells, style) : 0);
        long endNanos = endOrLength.nanosIn(cells, style) + (endOrLength.isLength ? startNanos : 0);
        if (endNanos < startNanos) {
            throw new NumberFormatException("the frame ends before it starts");
        }
        return DisplayFrame.of(startNanos, endNanos);
    }

    private DisplayFrame nextOfLength(long lengthNanos) {
        if (lengthNanos > Long.MAX_VALUE / 2 - elapsedNanos) {
            throw new NumberFormatException("the lengths so far are too large for their column's unit");
        }
        rowCount++;
        risingCount += lengthNanos > lastLengthNanos ? 1 : 0;
        lastLengthNanos = lengthNanos;
        elapsedNanos += lengthNanos;
        return DisplayFrame.of(elapsedNanos - lengthNanos, elapsedNanos);
    }

    @Override
    public Optional<String> fault() {
        return rowCount >= MIN_RISING_ROWS && risingCount == rowCount
                ? Optional.of(
                        "its frame times only ever rise, so they are moments and not lengths. Log each frame's start and end, or its duration.")
                : Optional.empty();
    }

    @Override
    public boolean hasOwnClock() {
        return hasLengthsAlone();
    }

    @Override
    public boolean hasLengthsAlone() {
        return startOrEnd == null;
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
                && cells.get(Math.max(startOrEnd == null ? 0 : startOrEnd.index, endOrLength.index) + 1)
                        .matches("[0-9][0-9.]*");
    }

    private static int shiftOf(String unit) {
        return unit.startsWith("s")
                ? 9
                : unit.startsWith("n") ? 0 : unit.startsWith("ms") || unit.startsWith("milli") ? 6 : 3;
    }
}
