package dev.hotpass.charts;

import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.report.Diff;
import dev.hotpass.analyzer.write.view.DiffView;
import dev.hotpass.analyzer.write.view.FrameChangeView;
import dev.hotpass.analyzer.write.view.PassesView;
import dev.hotpass.analyzer.write.view.Wording;
import dev.hotpass.model.text.Numbers;
import java.awt.Color;
import java.awt.Font;
import java.awt.Paint;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.chart.renderer.category.StatisticalBarRenderer;
import org.jfree.data.category.CategoryDataset;
import org.jfree.data.category.DefaultCategoryDataset;
import org.jfree.data.statistics.DefaultStatisticalCategoryDataset;

/** Horizontal bars for the hot passes, and for what a change did to them. */
public final class BarCharts {
    private static final int MAX_BARS = 20;
    private static final int MAX_CHANGED_BARS = 200;
    private static final int MARGIN_PIXELS = 150;
    private static final int PALE_ALPHA = 80;

    /** A row's key in a data set, which would merge two rows of one label. The axis shows its {@code toString}. */
    private record Category(int place, String label) implements Comparable<Category> {
        @Override
        public int compareTo(Category other) {
            return Integer.compare(place, other.place);
        }

        @Override
        public String toString() {
            return label;
        }
    }

    private BarCharts() {}

    /** The ranking of passes and other work. The subtitle says how much the rest holds. */
    public static Chart ofPasses(Passes passes) {
        Event event = passes.event();
        DefaultStatisticalCategoryDataset bars = new DefaultStatisticalCategoryDataset();
        List<Passes.RankedRow> rows = PassesView.supportedRows(passes, MAX_BARS).stream()
                .filter(row -> row.self().samples() > 0)
                .toList();
        Amount remaining = passes.compile();
        for (Passes.RankedRow row : rows) {
            addBar(
                    bars,
                    row.name().equals(Passes.WorkRow.SCATTERED)
                            ? "scattered in " + row.phase().label()
                            : Chart.label(row.name())
                                    + (row.pass().isPresent() || row.kind().isEmpty() ? "" : " (" + row.kind() + ")"),
                    row.self(),
                    event);
            remaining = remaining.minus(row.self());
        }
        Amount rest = remaining;
        StatisticalBarRenderer renderer = new StatisticalBarRenderer() {
            @Override
            public Paint getItemPaint(int row, int column) {
                return rows.get(column).pass().isPresent() ? Chart.VERMILION : Chart.BLUE;
            }
        };
        renderer.setErrorIndicatorPaint(Color.DARK_GRAY);
        CategoryPlot plot = plotOf(
                bars,
                renderer,
                "self " + Numbers.unitName(event) + ", with 95% sampling error",
                rest.samples() == 0 ? "No shader compilation was found." : "Too few samples.");
        plot.getRangeAxis().setLowerBound(0);
        String subtitle = "Compile time: " + Numbers.amount(passes.compile(), event)
                + ". Passes are orange, and other work is blue."
                + (rest.samples() == 0
                        ? ""
                        : " Smaller rows hold " + Numbers.percent(rest.shareOf(passes.compile())) + ".")
                + (passes.passes().isEmpty()
                                && !passes.quality().strippedCompilers().isEmpty()
                        ? " The compiler is stripped, so its passes have no names."
                        : "")
                + (passes.runsToRank() > passes.captureCount() ? " Too few samples to rank the smaller rows." : "");
        return new Chart(
                "Where compile time goes",
                subtitle,
                plot,
                false,
                MARGIN_PIXELS + 24 * Math.max(2, bars.getColumnCount()));
    }

    public static Chart ofDiff(Diff diff) {
        // All that changed comes first, and the heaviest of the rest fill the picture up.
        List<Diff.Row> changed = Stream.of(DiffView.wholeRows(diff), diff.phases(), diff.passes(), diff.functions())
                .flatMap(List::stream)
                .filter(row -> row.verdict() != Diff.Verdict.SAME)
                .toList();
        List<Diff.Row> rows = new ArrayList<>(changed.subList(0, Math.min(MAX_CHANGED_BARS, changed.size())));
        (diff.passes().isEmpty() ? diff.functions() : diff.passes())
                .stream()
                        .filter(row -> row.verdict() == Diff.Verdict.SAME && row.beforeWeight() + row.afterWeight() > 0)
                        .limit(Math.max(0, MAX_BARS - rows.size()))
                        .forEach(rows::add);
        DefaultCategoryDataset bars = new DefaultCategoryDataset();
        List<Category> recovered = new ArrayList<>();
        for (Diff.Row row : rows) {
            boolean isRecovered = diff.recoveredPasses().contains(row.name());
            String label = Wording.pass(Chart.label(row.name()), isRecovered)
                    + (row.verdict() == Diff.Verdict.SAME && !row.isInconclusive() ? "" : " (" + row.label() + ")");
            Category category = new Category(bars.getColumnCount(), label);
            if (isRecovered) {
                recovered.add(category);
            }
            bars.addValue(Chart.value(row.beforeWeight(), diff.event()), "before", category);
            bars.addValue(Chart.value(row.afterWeight(), diff.event()), "after", category);
        }
        BarRenderer renderer = new BarRenderer() {
            @Override
            public Paint getItemPaint(int side, int column) {
                Color colour = side == 0 ? Chart.GREY : Chart.BLUE;
                return rows.get(column).isInconclusive()
                        ? new Color(colour.getRed(), colour.getGreen(), colour.getBlue(), PALE_ALPHA)
                        : colour;
            }
        };
        renderer.setSeriesPaint(0, Chart.GREY);
        renderer.setSeriesPaint(1, Chart.BLUE);
        renderer.setItemMargin(0);
        CategoryPlot plot =
                plotOf(bars, renderer, "self " + Numbers.unitName(diff.event()) + " per run", "No samples.");
        recovered.forEach(
                category -> plot.getDomainAxis().setTickLabelFont(category, Chart.FONT.deriveFont(Font.ITALIC)));
        String subtitle = diff.frames()
                        .map(frames -> FrameChangeView.headline(frames) + " ")
                        .orElse("") + "Overall "
                + Numbers.signedPercent(diff.total().change())
                + (changed.size() > MAX_CHANGED_BARS
                        ? ". These are the first " + MAX_CHANGED_BARS + " of " + changed.size() + " rows that"
                        : changed.isEmpty() ? ". None of these rows" : ". Only the rows marked slower or faster")
                + " changed by more than noise."
                + (rows.stream().anyMatch(Diff.Row::isInconclusive) ? " Of the pale rows, these runs cannot tell." : "")
                + (diff.compile().isInconclusive() ? " Compile time as a whole is inconclusive." : "");
        return new Chart(
                "Before and after", subtitle, plot, true, MARGIN_PIXELS + 30 * Math.max(2, bars.getColumnCount()));
    }

    private static void addBar(DefaultStatisticalCategoryDataset bars, String name, Amount amount, Event event) {
        if (amount.samples() > 0) {
            bars.add(
                    Chart.value(amount.weight(), event),
                    Chart.value(event.countsSamples() ? amount.weightError() : 0, event),
                    "self",
                    new Category(bars.getColumnCount(), name + ": " + Numbers.counted(amount.samples(), "sample")));
        }
    }

    private static CategoryPlot plotOf(CategoryDataset bars, BarRenderer renderer, String axisTitle, String ifEmpty) {
        renderer.setBarPainter(new StandardBarPainter());
        renderer.setShadowVisible(false);
        renderer.setMaximumBarWidth(0.35);
        CategoryAxis names = Chart.styled(new CategoryAxis());
        names.setMaximumCategoryLabelWidthRatio(0.6f);
        names.setLowerMargin(0.01);
        names.setUpperMargin(0.01);
        CategoryPlot plot = new CategoryPlot(bars, names, Chart.numberAxis(axisTitle), renderer);
        plot.setOrientation(PlotOrientation.HORIZONTAL);
        plot.setRangeGridlinePaint(Chart.GRID);
        plot.setNoDataMessage(ifEmpty);
        return plot;
    }
}
