package dev.hotpass.analyzer.model;

/**
 * A number of samples, and what they weigh together.
 *
 * @param squaredWeights the sum of each sample's weight squared, which is the variance of {@code weight}
 */
public record Amount(long samples, long weight, double squaredWeights) {
    public static final Amount ZERO = new Amount(0, 0);

    /** The standard normal's two-sided 95% point. */
    public static final double Z_95 = 1.96;

    /** For samples of equal weight. */
    public Amount(long samples, long weight) {
        this(samples, weight, squaresOfEqual(samples, weight));
    }

    public static double squaresOfEqual(long samples, long weight) {
        return samples == 0 ? 0 : (double) weight / (double) samples * (double) weight;
    }

    /** Throws {@link InputException} if the sum leaves the range of a weight, as damaged captures make it. */
    public Amount plus(Amount other) {
        long sum = weight + other.weight;
        if (sum < 0 && weight >= 0 && other.weight >= 0) {
            throw overweight("the captures");
        }
        return new Amount(samples + other.samples, sum, squaredWeights + other.squaredWeights);
    }

    public Amount minus(Amount other) {
        return new Amount(
                samples - other.samples, weight - other.weight, Math.max(0, squaredWeights - other.squaredWeights));
    }

    /** Half the width of the 95% interval around the weight, taking the samples to arrive as a Poisson process. */
    public long weightError() {
        return samples == 0 ? 0 : Math.round(Z_95 * Math.sqrt(squaredWeights));
    }

    /** By more than the sampling error of the difference. It takes four samples to exceed none. */
    public boolean clearlyExceeds(Amount other) {
        return weight - other.weight > plus(other).weightError();
    }

    public double shareOf(Amount whole) {
        return whole.weight == 0 ? 0 : (double) weight / (double) whole.weight;
    }

    /** The refusal of weights whose sum does not fit. */
    public static InputException overweight(String captureName) {
        return new InputException(
                captureName + ": sample weights add up to more than 2^63. The capture is damaged; record it again.");
    }
}
