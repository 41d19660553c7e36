package dev.hotpass.charts;

import dev.hotpass.analyzer.report.Bench;
import dev.hotpass.analyzer.write.view.BenchView;
import dev.hotpass.model.text.Privacy;
import java.awt.BasicStroke;
import java.awt.Color;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.CategoryLabelPositions;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.renderer.category.StatisticalLineAndShapeRenderer;
import org.jfree.data.statistics.DefaultStatisticalCategoryDataset;

/** Each command's change from the first, with its error: the trend over a row of builds. */
public final class BenchChart {
    private static final int HEIGHT_PIXELS = 460;

    /** A label of its own for each command, however alike they read. */
    private record Place(int index, String label) implements Comparable<Place> {
        @Override
        public int compareTo(Place other) {
            return Integer.compare(index, other.index);
        }

        @Override
        public String toString() {
            return label;
        }
    }

    private BenchChart() {}

    public static Chart of(Bench bench) {
        DefaultStatisticalCategoryDataset points = new DefaultStatisticalCategoryDataset();
        for (Bench.CommandRow row : bench.commands()) {
            points.add(
                    Double.isFinite(row.change()) ? 100 * row.change() : 0,
                    Double.isFinite(row.error()) ? 100 * row.error() : 0,
                    "change",
                    new Place(points.getColumnCount(), Chart.label(row.label())));
        }
        StatisticalLineAndShapeRenderer renderer = new StatisticalLineAndShapeRenderer(true, true);
        renderer.setSeriesPaint(0, Chart.BLUE);
        renderer.setErrorIndicatorPaint(Color.DARK_GRAY);
        CategoryAxis names = Chart.styled(new CategoryAxis());
        if (bench.commands().size() > 4) {
            names.setCategoryLabelPositions(CategoryLabelPositions.UP_45);
        }
        CategoryPlot plot = new CategoryPlot(
                points, names, Chart.numberAxis("% more CPU time than the first, with 95% error"), renderer);
        plot.setRangeGridlinePaint(Chart.GRID);
        plot.addRangeMarker(new ValueMarker(0, Color.BLACK, new BasicStroke(1)));
        return new Chart("CPU time by command", Privacy.HIDE.of(BenchView.headline(bench)), plot, false, HEIGHT_PIXELS);
    }
}
