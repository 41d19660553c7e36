package dev.hotpass.analysis.bench;

import com.google.common.math.Quantiles;
import dev.hotpass.analysis.statistics.Student;
import dev.hotpass.analyzer.report.Bench;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds by which power of a file's size its compile time grows, and the files that break that rule. */
final class Growth {
    private static final int MIN_FILES = 4;

    /** The largest file must be this many times the smallest. */
    private static final double MIN_SPREAD = 4;

    /** A file is judged by this many of the next smaller ones, and as many larger ones. */
    private static final int NEIGHBOURS = 3;

    private static final double COSTLY_FACTOR = 3;

    /** @param count its time, in samples or another unit that scatters about as they do */
    record Point(long bytes, double count) {}

    private Growth() {}

    /** Poisson regression on the logarithm of size, which copes with files that have no samples. Empty if the files cannot tell. */
    static Optional<Bench.GrowthRow> of(String name, List<Point> all) {
        List<Point> points = all.stream().filter(point -> point.bytes > 0).toList();
        LongSummaryStatistics sizes = points.stream()
                .filter(point -> point.count > 0)
                .mapToLong(Point::bytes)
                .summaryStatistics();
        if (points.size() < MIN_FILES
                || sizes.getCount() < 2
                || (double) sizes.getMax() < MIN_SPREAD * (double) sizes.getMin()) {
            return Optional.empty();
        }
        double[] logs = points.stream()
                .mapToDouble(point -> Math.log((double) point.bytes / (double) sizes.getMax()))
                .toArray();
        double total = points.stream().mapToDouble(Point::count).sum();
        double meanLog = IntStream.range(0, logs.length)
                        .mapToDouble(i -> logs[i] * points.get(i).count)
                        .sum()
                / total;
        // The likeliest power is the one whose shares have that same mean, which rises with the power.
        double low = -10;
        double high = 10;
        while (high - low > 1e-6) {
            double middle = (low + high) / 2;
            double[] shares = sharesAt(middle, logs);
            if (IntStream.range(0, logs.length)
                            .mapToDouble(i -> shares[i] * logs[i])
                            .sum()
                    < meanLog) {
                low = middle;
            } else {
                high = middle;
            }
        }
        double[] shares = sharesAt(low, logs);
        double information = 0;
        double scatter = 0;
        for (int i = 0; i < logs.length; i++) {
            information += total * shares[i] * Math.pow(logs[i] - meanLog, 2);
            scatter += Math.pow(points.get(i).count - total * shares[i], 2) / (total * shares[i]);
        }
        int freedom = logs.length - 2;
        double error =
                Student.quantile(PairedChange.RISK, freedom) * Math.sqrt(Math.max(1, scatter / freedom) / information);
        return error < 1 ? Optional.of(new Bench.GrowthRow(name, low, error)) : Optional.empty();
    }

    private static double[] sharesAt(double power, double[] logs) {
        double sum = Arrays.stream(logs).map(log -> Math.exp(power * log)).sum();
        return Arrays.stream(logs).map(log -> Math.exp(power * log) / sum).toArray();
    }

    /**
     * For each point, how many times it costs what its neighbours in size predict; zero unless that is far more. Neighbours, since a
     * cost of starting up bends the curve. A smaller one is scaled up by the square of the sizes, and a larger one not down at all.
     */
    static double[] excessesOf(List<Point> points) {
        List<Integer> bySize = IntStream.range(0, points.size())
                .boxed()
                .filter(i -> points.get(i).bytes > 0 && points.get(i).count > 0)
                .sorted(Comparator.comparingLong(i -> points.get(i).bytes))
                .toList();
        double[] excesses = new double[points.size()];
        for (int place = 0; bySize.size() >= MIN_FILES && place < bySize.size(); place++) {
            Point own = points.get(bySize.get(place));
            int ownPlace = place;
            double[] predictions = IntStream.rangeClosed(
                            Math.max(0, place - NEIGHBOURS), Math.min(bySize.size() - 1, place + NEIGHBOURS))
                    .filter(other -> other != ownPlace)
                    .mapToObj(other -> points.get(bySize.get(other)))
                    .mapToDouble(other ->
                            other.count * Math.pow(Math.max(1, (double) own.bytes / (double) other.bytes), 2))
                    .toArray();
            double factor = own.count / Quantiles.median().computeInPlace(predictions);
            excesses[bySize.get(place)] = factor > COSTLY_FACTOR ? factor : 0;
        }
        return excesses;
    }
}
