package dev.hotpass.charts;

import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.compile.ThreadKind;
import dev.hotpass.analyzer.compile.Wait;
import dev.hotpass.analyzer.frames.Cause;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.model.text.Numbers;
import java.awt.Color;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.StandardXYBarPainter;
import org.jfree.chart.renderer.xy.XYBarRenderer;
import org.jfree.data.xy.XYIntervalSeries;
import org.jfree.data.xy.XYIntervalSeriesCollection;

/** A lane for each thread, with a bar for each compile. */
public final class TimelineChart {
    private static final int MAX_LANES = 40;
    private static final double HALF_BAR = 0.3;

    /** About a pixel, so that a short compile in a long capture still shows. */
    private static final double MIN_BAR_SHARE = 0.0015;

    private TimelineChart() {}

    /** Every capture is drawn from its own start. */
    public static Chart of(Compiles compiles) {
        double lengthMillis = 1;
        for (Compiles.Origin capture : compiles.captures()) {
            lengthMillis = Math.max(
                    lengthMillis,
                    (double) (capture.facts().endNanos() - capture.facts().startNanos()) / 1e6);
        }
        Set<SampledThread> threads = new LinkedHashSet<>();
        compiles.byThread().forEach(group -> threads.add(group.longest().thread()));
        compiles.suspected().forEach(row -> threads.add(row.thread()));
        compiles.waits().forEach(wait -> threads.add(wait.thread()));
        Bars bars = new Bars(compiles, threads.stream().limit(MAX_LANES).toList(), lengthMillis * MIN_BAR_SHARE);
        for (Compile row : compiles.suspected()) {
            bars.add(BarKind.SUSPECTED, row.capture(), row.thread(), row.startNanos(), row.wallNanos());
        }
        for (Compile row : compiles.rows()) {
            bars.add(
                    row.threadKind() == ThreadKind.BACKGROUND ? BarKind.BACKGROUND : BarKind.FELT,
                    row.capture(),
                    row.thread(),
                    row.startNanos(),
                    row.wallNanos());
        }
        for (Wait wait : compiles.waits()) {
            bars.add(
                    BarKind.WAIT,
                    wait.capture(),
                    wait.thread(),
                    wait.startNanos(),
                    wait.endNanos() - wait.startNanos());
        }
        String subtitle = Numbers.counted(compiles.rows().size(), "compile") + ", "
                + Numbers.amount(compiles.passes().compile(), compiles.passes().event())
                + (compiles.suspected().isEmpty()
                        ? ""
                        : "; " + Numbers.counted(compiles.suspected().size(), "suspected compile"))
                + (threads.size() > MAX_LANES ? "; showing the " + MAX_LANES + " busiest threads" : "");
        return new Chart(
                "Shader compiles",
                subtitle,
                plotOf(bars, lengthMillis),
                true,
                160 + 40 * Math.max(1, bars.lanes.size()));
    }

    /** Later kinds are drawn first, so that a suspected burst lies behind the certain compiles within it. */
    private enum BarKind {
        FELT,
        BACKGROUND,
        WAIT,
        SUSPECTED
    }

    private record Bars(
            Compiles compiles, List<SampledThread> lanes, double minMillis, Map<BarKind, XYIntervalSeries> byKind) {
        Bars(Compiles compiles, List<SampledThread> lanes, double minMillis) {
            this(compiles, lanes, minMillis, new EnumMap<>(BarKind.class));
        }

        void add(BarKind kind, int capture, SampledThread thread, long startNanos, long lengthNanos) {
            int lane = lanes.indexOf(thread);
            double start = (double) (startNanos
                            - compiles.captures().get(capture).facts().startNanos())
                    / 1e6;
            if (lane >= 0) {
                byKind.computeIfAbsent(kind, unused -> new XYIntervalSeries(labelOf(kind), false, true))
                        .add(
                                start,
                                start,
                                start + Math.max((double) lengthNanos / 1e6, minMillis),
                                lane,
                                lane - HALF_BAR,
                                lane + HALF_BAR);
            }
        }
    }

    private static String labelOf(BarKind kind) {
        return switch (kind) {
            case FELT -> "render or main thread";
            case BACKGROUND -> "background thread";
            case WAIT -> "waiting for a compile";
            case SUSPECTED -> "suspected";
        };
    }

    private static Color colourOf(BarKind kind) {
        return switch (kind) {
            case FELT -> Chart.colourOf(Cause.COMPILE);
            case BACKGROUND -> Chart.BLUE;
            case WAIT -> Chart.colourOf(Cause.WAITED_FOR_COMPILE);
            case SUSPECTED -> Chart.colourOf(Cause.SUSPECTED_COMPILE);
        };
    }

    private static XYPlot plotOf(Bars found, double lengthMillis) {
        List<String> laneNames = found.lanes.stream()
                .map(thread -> Chart.label(thread.name()) + " " + thread.tid())
                .toList();
        XYBarRenderer renderer = new XYBarRenderer();
        renderer.setUseYInterval(true);
        renderer.setBarPainter(new StandardXYBarPainter());
        renderer.setShadowVisible(false);
        XYIntervalSeriesCollection bars = new XYIntervalSeriesCollection();
        found.byKind.forEach((kind, series) -> {
            renderer.setSeriesPaint(bars.getSeriesCount(), colourOf(kind));
            bars.addSeries(series);
        });
        NumberAxis time = Chart.numberAxis("ms from the capture's start");
        time.setRange(0, lengthMillis * 1.02);
        SymbolAxis lanes = Chart.styled(new SymbolAxis(null, laneNames.toArray(new String[0])));
        lanes.setInverted(true);
        lanes.setGridBandsVisible(false);
        lanes.setRange(-0.5, Math.max(1, laneNames.size()) - 0.5);
        XYPlot plot = new XYPlot(bars, time, lanes, renderer);
        plot.setDomainGridlinePaint(Chart.GRID);
        plot.setRangeGridlinePaint(Chart.GRID);
        plot.setNoDataMessage("No shader compilation was found.");
        return plot;
    }
}
