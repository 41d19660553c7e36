package dev.hotpass.charts;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotpass.analyzer.frames.Cause;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.model.Unit;
import dev.hotpass.model.text.Printable;
import dev.hotpass.model.text.Privacy;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.Axis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.title.TextTitle;

/** A finished chart, and the look that all of them share. */
public final class Chart {
    /** The kinds of picture file. */
    public enum Kind {
        PNG,
        SVG;

        public static Kind of(Path file) {
            String name = file.toString().toLowerCase(Locale.ROOT);
            if (!name.endsWith(".png") && !name.endsWith(".svg")) {
                throw new InputException("--chart " + file + ": give a name that ends in .png or .svg.");
            }
            return name.endsWith(".png") ? PNG : SVG;
        }
    }

    // From the Okabe-Ito palette, which colour-blind readers can tell apart.
    static final Color VERMILION = new Color(0xd55e00);
    static final Color BLUE = new Color(0x0072b2);
    static final Color GREY = new Color(0xa0a0a0);
    static final Color GRID = new Color(0xdddddd);
    static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 13);

    private static final int WIDTH_PIXELS = 1000;
    private static final int MAX_LABEL_LENGTH = 52;

    private final JFreeChart chart;
    private final int heightPixels;

    Chart(String title, String subtitle, Plot plot, boolean hasLegend, int heightPixels) {
        this.heightPixels = heightPixels;
        plot.setBackgroundPaint(Color.WHITE);
        plot.setOutlineVisible(false);
        plot.setNoDataMessageFont(FONT);
        chart = new JFreeChart(title, FONT.deriveFont(Font.BOLD, 17), plot, hasLegend);
        chart.setBackgroundPaint(Color.WHITE);
        chart.addSubtitle(new TextTitle(printable(subtitle), FONT));
        if (hasLegend) {
            chart.getLegend().setItemFont(FONT);
        }
    }

    public void write(Kind kind, OutputStream out) throws IOException {
        if (kind == Kind.PNG) {
            // Given a plain stream, ImageIO would buffer in the temporary folder.
            try (ImageOutputStream png = new MemoryCacheImageOutputStream(out)) {
                ImageIO.write(chart.createBufferedImage(WIDTH_PIXELS, heightPixels), "png", png);
            }
            return;
        }
        try {
            SVGGeneratorContext context = SVGGeneratorContext.createDefault(DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .newDocument());
            SVGGraphics2D graphics = new SVGGraphics2D(context, false);
            graphics.setSVGCanvasSize(new Dimension(WIDTH_PIXELS, heightPixels));
            chart.draw(graphics, new Rectangle2D.Double(0, 0, WIDTH_PIXELS, heightPixels));
            StringWriter svg = new StringWriter();
            graphics.stream(svg, true);
            out.write(svg.toString().getBytes(UTF_8));
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }

    static NumberAxis numberAxis(String title) {
        NumberAxis axis = styled(new NumberAxis(printable(title)));
        axis.setNumberFormatOverride(new DecimalFormat("#,##0.###", DecimalFormatSymbols.getInstance(Locale.ROOT)));
        return axis;
    }

    static <A extends Axis> A styled(A axis) {
        axis.setLabelFont(FONT);
        axis.setTickLabelFont(FONT);
        return axis;
    }

    /** A long name loses its middle, since names that start alike mostly differ at the end. */
    static String label(String name) {
        String text = printable(Privacy.HIDE.of(name));
        if (text.codePointCount(0, text.length()) <= MAX_LABEL_LENGTH) {
            return text;
        }
        int half = MAX_LABEL_LENGTH / 2;
        return text.substring(0, text.offsetByCodePoints(0, half - 1)) + "…"
                + text.substring(text.offsetByCodePoints(text.length(), -half));
    }

    /** XML also bars two characters that do no harm elsewhere. */
    private static String printable(String text) {
        return Printable.of(text).replace("\ufffe", "\\ufffe").replace("\uffff", "\\uffff");
    }

    /** Milliseconds, or the count itself. */
    static double value(long weight, Event event) {
        return event.unit() == Unit.NANOSECONDS ? (double) weight / 1e6 : (double) weight;
    }

    static Color colourOf(Cause cause) {
        return new Color(cause.rgb());
    }
}
