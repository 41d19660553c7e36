package dev.hotpass.analyzer.text;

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

    /** {@code 60.50 ± 7.62 ms} */
    public static String withError(Amount amount, Event event) {
        return weight(amount.weight(), event.unit()) + " ± " + weight(amount.weightError(), event.unit()) + " "
                + unitName(event);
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
