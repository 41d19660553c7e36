package dev.hotpass.analyzer.model;

/** A number of samples, and what they weigh together. */
public record Amount(long samples, long weight) {
    public static final Amount ZERO = new Amount(0, 0);

    /** The standard normal's two-sided 95% point. */
    private static final double Z_95 = 1.96;

    public Amount plus(Amount other) {
        return new Amount(samples + other.samples, weight + other.weight);
    }

    public Amount minus(Amount other) {
        return new Amount(samples - other.samples, weight - other.weight);
    }

    /** Half the width of the 95% interval around the weight, taking the number of samples as Poisson. */
    public long weightError() {
        return samples == 0 ? 0 : Math.round(Z_95 * (double) weight / Math.sqrt((double) samples));
    }

    public double shareOf(Amount whole) {
        return whole.weight == 0 ? 0 : (double) weight / (double) whole.weight;
    }
}
