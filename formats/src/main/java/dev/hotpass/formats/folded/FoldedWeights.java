package dev.hotpass.formats.folded;

import com.google.common.math.LongMath;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.text.Numbers;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The numbers that end folded lines. Nothing in the file says whether they count samples or add up periods. */
final class FoldedWeights {
    /** Weights that are all multiples of this much or more are sums of periods, not numbers of samples. */
    private static final long MIN_PERIOD = 10_000;

    /** Among this many stacks some are rare. Among fewer, a long recording may have many samples of each. */
    private static final int MANY_STACKS = 20;

    private static final long MIN_PERIOD_OF_FEW_STACKS = 1_000_000;

    /** Fewer sample counts often share a factor by chance. */
    private static final int ENOUGH_FOR_DIVISOR = 8;

    /** Those of a clock at 1,000 and at 4,000 Hz. */
    private static final List<Long> USUAL_PERIODS = List.of(1_000_000L, 250_000L);

    private static final int MAX_SCALING_DIGITS = 9;

    private final LongArrayList weights = new LongArrayList();
    private final Map<Integer, BigDecimal> fractionalByRow = new HashMap<>();
    private long weightPerSample = 1;
    private boolean areCountsUnknown;

    /** Adds a decimal number, unless it is zero. Returns whether it did. */
    boolean add(String number) {
        BigDecimal value = new BigDecimal(number);
        if (value.signum() == 0) {
            return false;
        } else if (value.scale() > 0 && value.stripTrailingZeros().scale() > 0) {
            fractionalByRow.put(weights.size(), value);
        }
        weights.add(value.longValue());
        return true;
    }

    int size() {
        return weights.size();
    }

    boolean isEmpty() {
        return weights.isEmpty();
    }

    long weight(int row) {
        return weights.getLong(row);
    }

    long sampleCount(int row) {
        return areCountsUnknown ? 1 : weights.getLong(row) / weightPerSample;
    }

    /** Call after the last weight. Works out what they are, says so, and returns their event. */
    Event settle(RecordingBuilder recording) {
        makeWhole(recording);
        long period = 0;
        for (int row = 0; row < size() && period != 1; row++) {
            period = LongMath.gcd(period, weight(row));
        }
        long least = size() >= MANY_STACKS ? MIN_PERIOD : MIN_PERIOD_OF_FEW_STACKS;
        if (!areCountsUnknown && period >= MIN_PERIOD && size() > 1) {
            weightPerSample = size() < ENOUGH_FOR_DIVISOR ? usualPeriodIn(period) : period;
            recording.setProperty(
                    "period",
                    Numbers.grouped(weightPerSample)
                            + (weightPerSample == period
                                    ? " (the greatest common divisor of the weights)"
                                    : " (a usual one, which divides the weights)"));
        } else if (areCountsUnknown
                || weights.longStream().filter(weight -> weight >= least).count() * 2 > size()) {
            areCountsUnknown = true;
            recording.warn(
                    "its weights look like sums of periods, so the number of samples is unknown: each line counts as one,"
                            + " and there are no errors or verdicts. Give the recording itself, or fold it by sample counts.");
        }
        return areCountsUnknown ? Event.PERIODS : Event.SAMPLES;
    }

    /** Weights below one, such as seconds, are scaled up so that the least keeps three digits. */
    private void makeWhole(RecordingBuilder recording) {
        if (fractionalByRow.isEmpty()) {
            return;
        }
        BigDecimal least = Collections.min(fractionalByRow.values());
        areCountsUnknown = least.compareTo(BigDecimal.ONE) < 0;
        int digits = areCountsUnknown ? Math.min(MAX_SCALING_DIGITS, least.scale() - least.precision() + 3) : 0;
        for (int row = 0; row < size(); row++) {
            BigDecimal scaled = fractionalByRow
                    .getOrDefault(row, BigDecimal.valueOf(weight(row)))
                    .movePointRight(digits);
            weights.set(
                    row,
                    Math.max(
                            1,
                            scaled.setScale(0, RoundingMode.HALF_UP)
                                    .min(BigDecimal.valueOf(Long.MAX_VALUE))
                                    .longValue()));
        }
        recording.warn("has " + Numbers.counted(fractionalByRow.size(), "weight") + " with a fraction; "
                + (digits == 0 ? "" : "multiplied all by " + Numbers.grouped(LongMath.pow(10, digits)) + ", and ")
                + "rounded to whole numbers.");
    }

    private static long usualPeriodIn(long divisor) {
        return USUAL_PERIODS.stream()
                .filter(period -> divisor % period == 0)
                .findFirst()
                .orElse(divisor);
    }
}
