package dev.hotpass.model.text;

import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.Unit;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Numbers as people read them, the same in every locale. */
public final class Numbers {
    private Numbers() {}

    /** {@code 81,220} */
    public static String grouped(long value) {
        StringBuilder digits = new StringBuilder(Long.toString(value));
        for (int at = digits.length() - 3; at > (value < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** {@code 1 sample}, {@code 1,024 samples} */
    public static String counted(long count, String noun) {
        String plural = noun.endsWith("s") ? "es" : "s";
        return grouped(count) + " " + noun + (count == 1 ? "" : plural);
    }

    /** {@code 131.25}, without the unit. */
    public static String millis(long nanos) {
        return BigDecimal.valueOf(nanos, 6).setScale(2, RoundingMode.HALF_UP).toPlainString();
    }

    /** For a sentence, without the unit: {@code 1,142}, {@code 61} or {@code 2.4}. */
    public static String roughMillis(long nanos) {
        return millisToPlaces(nanos, nanos >= 9_950_000 || nanos == 0 ? 0 : nanos >= 995_000 ? 1 : 2);
    }

    /** {@code 366 ± 19}, without the unit. Digits that the error makes meaningless are left out. */
    public static String roughMillis(long nanos, long errorNanos) {
        int places = errorNanos >= 2_950_000 ? 0 : errorNanos >= 295_000 ? 1 : 2;
        return millisToPlaces(nanos, places) + " ± " + millisToPlaces(errorNanos, places);
    }

    /** {@code +1.204113s,+1.312950s}: a range to paste after {@code --time}, counted from the capture's start. */
    public static String timeRange(long fromNanos, long toNanos, long captureStartNanos) {
        return "+" + seconds(Math.max(0, fromNanos - captureStartNanos), RoundingMode.FLOOR) + "s,+"
                + seconds(Math.max(0, toNanos - captureStartNanos), RoundingMode.CEILING) + "s";
    }

    /** {@code 1.204 s}, for a time since the capture's start. */
    public static String roughSeconds(long nanos) {
        return BigDecimal.valueOf(Math.max(0, nanos), 9)
                        .setScale(3, RoundingMode.FLOOR)
                        .toPlainString() + " s";
    }

    /** {@code 60} or {@code 59.94} */
    public static String plain(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    private static String millisToPlaces(long nanos, int places) {
        BigDecimal millis = BigDecimal.valueOf(nanos, 6).setScale(places, RoundingMode.HALF_UP);
        return places == 0 ? grouped(millis.longValue()) : millis.toPlainString();
    }

    /** {@code 684943.455005}. The mode lets a range be rounded outwards. */
    public static String seconds(long nanos, RoundingMode mode) {
        return BigDecimal.valueOf(nanos, 9).setScale(6, mode).toPlainString();
    }

    /** {@code 12.6%} for 0.126. */
    public static String percent(double share) {
        return oneDecimal(share * 100) + "%";
    }

    /** {@code +12.6%} for 0.126. */
    public static String signedPercent(double change) {
        return (Math.round(change * 1000) >= 0 ? "+" : "") + percent(change);
    }

    public static String oneDecimal(double value) {
        return BigDecimal.valueOf(Math.round(value * 10), 1).toPlainString();
    }

    /** Milliseconds or a count, without the unit. */
    public static String weight(long weight, Unit unit) {
        return unit == Unit.NANOSECONDS ? millis(weight) : grouped(weight);
    }

    /** {@code 525 samples, 131.25 ms}, {@code 12 samples, 912,346 cycles}, or the samples alone if that is all. */
    public static String amount(Amount amount, Event event) {
        if (!event.countsSamples()) {
            return grouped(amount.weight()) + " " + unitName(event);
        }
        String samples = counted(amount.samples(), "sample");
        boolean weighsItsCount = event.unit() == Unit.COUNT && amount.samples() == amount.weight();
        return weighsItsCount
                ? samples
                : samples + ", " + weight(amount.weight(), event.unit()) + " " + unitName(event);
    }

    /** {@link #amount}, and the event where the unit does not name it: {@code 525 samples, 131.25 ms of cpu-clock}. */
    public static String amountOfEvent(Amount amount, Event event) {
        String text = amount(amount, event);
        return text.endsWith(" " + event.name()) || event.equals(Event.SAMPLES) ? text : text + " of " + event.name();
    }

    /** {@code 61 ± 8 ms}, for a sentence. */
    public static String withError(Amount amount, Event event) {
        if (!event.countsSamples()) {
            return amount(amount, event);
        }
        return (event.unit() == Unit.NANOSECONDS
                        ? roughMillis(amount.weight(), amount.weightError())
                        : grouped(amount.weight()) + " ± " + grouped(amount.weightError()))
                + " " + unitName(event);
    }

    /** {@code ms}, or the name of what was counted. */
    public static String unitName(Event event) {
        if (event.unit() == Unit.NANOSECONDS) {
            return "ms";
        }
        boolean countsSamples = event.equals(Event.SAMPLES) || event.lacksPeriods();
        return countsSamples ? "count" : event.baseName();
    }
}
