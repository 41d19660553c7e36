package dev.hotpass.analysis.statistics;

import org.apache.commons.numbers.gamma.RegularizedBeta;

/** Student's t distribution. The degrees of freedom need not be whole. */
public final class Student {
    private Student() {}

    /** Two-sided. */
    public static double tail(double tSquared, double freedom) {
        return RegularizedBeta.value(freedom / (freedom + tSquared), freedom / 2, 0.5);
    }

    /** The t whose two-sided tail is the given chance. */
    public static double quantile(double chance, double freedom) {
        double low = 0;
        double high = 1e9;
        while (high - low > 1e-7 * high) {
            double middle = (low + high) / 2;
            if (tail(middle * middle, freedom) > chance) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return high;
    }
}
