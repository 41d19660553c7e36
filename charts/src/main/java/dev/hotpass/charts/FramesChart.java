package dev.hotpass.charts;

import dev.hotpass.analyzer.frames.Cause;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.frames.JudgedFrame;
import dev.hotpass.analyzer.write.view.Verdict;
import java.awt.BasicStroke;
import java.awt.Color;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.StandardXYBarPainter;
import org.jfree.chart.renderer.xy.XYBarRenderer;
import org.jfree.data.xy.XYIntervalSeries;
import org.jfree.data.xy.XYIntervalSeriesCollection;

/** A bar for each frame, as high as it was long, and coloured by its cause if it was late. */
public final class FramesChart {
    /** About three pixels, so that one late frame among thousands still shows. */
    private static final double MIN_LATE_BAR_SHARE = 0.003;

    private static final int HEIGHT_PIXELS = 420;

    private FramesChart() {}

    public static Chart of(FrameReport report) {
        List<JudgedFrame> frames = report.frames();
        double halfLateWidth = Math.max(0.4, frames.size() * MIN_LATE_BAR_SHARE / 2);
        Map<Cause, XYIntervalSeries> late = new EnumMap<>(Cause.class);
        XYIntervalSeries onTime = new XYIntervalSeries("on time", false, true);
        for (JudgedFrame frame : frames) {
            double millis = (double) frame.lengthNanos() / 1e6;
            double half = frame.isLate() ? halfLateWidth : 0.4;
            (frame.isLate()
                            ? late.computeIfAbsent(
                                    frame.cause(), cause -> new XYIntervalSeries(cause.label(), false, true))
                            : onTime)
                    .add(frame.index(), frame.index() - half, frame.index() + half, millis, 0, millis);
        }
        XYBarRenderer renderer = new XYBarRenderer();
        renderer.setBarPainter(new StandardXYBarPainter());
        renderer.setShadowVisible(false);
        XYIntervalSeriesCollection bars = new XYIntervalSeriesCollection();
        late.forEach((cause, series) -> {
            renderer.setSeriesPaint(bars.getSeriesCount(), Chart.colourOf(cause));
            bars.addSeries(series);
        });
        renderer.setSeriesPaint(bars.getSeriesCount(), Chart.GREY);
        bars.addSeries(onTime);

        double allowedMillis = (double) report.options().frameNanos() / 1e6;
        NumberAxis indexes = Chart.numberAxis("frame");
        indexes.setAutoRangeIncludesZero(false);
        indexes.setLowerMargin(0.01);
        indexes.setUpperMargin(0.01);
        NumberAxis lengths = Chart.numberAxis("ms");
        lengths.setRange(
                0,
                1.05
                        * Math.max(
                                allowedMillis,
                                (double) frames.stream()
                                                .mapToLong(JudgedFrame::lengthNanos)
                                                .max()
                                                .orElse(0)
                                        / 1e6));
        XYPlot plot = new XYPlot(bars, indexes, lengths, renderer);
        plot.addRangeMarker(new ValueMarker(allowedMillis, Color.BLACK, new BasicStroke(1)));
        plot.setDomainGridlinesVisible(false);
        plot.setRangeGridlinePaint(Chart.GRID);
        String subtitle = Verdict.of(report).answer() + " The line is one frame at that rate.";
        return new Chart("Frame times", subtitle, plot, true, HEIGHT_PIXELS);
    }
}
