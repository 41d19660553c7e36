package dev.hotpass.flamegraph;

import java.util.List;

/** Everything above the boxes: title, totals, notes, legend and buttons. Its height follows from what it holds. */
final class Header {
    private static final int LINE_PIXELS = 18;
    private static final int SWATCH_PIXELS = 11;
    private static final int BUTTONS_PIXELS = 200;
    private static final int MIN_TITLE_PIXELS = 300; // in a narrower graph the buttons get a line of their own
    private static final double TITLE_COLUMN_PIXELS = 9.7;

    private final Markup out;
    private final FlameOptions options;
    private final int innerPixels;
    private int baselineY = 26;

    Header(Markup out, FlameOptions options) {
        this.out = out;
        this.options = options;
        this.innerPixels = options.widthPixels() - 2 * FlameGraph.MARGIN_PIXELS;
    }

    /** Returns the height in pixels. */
    int write(Layout layout, Figures figures, boolean differential) {
        titleAndButtons();
        paragraph("subtitle", options.subtitle());
        paragraph("total", figures.describe(layout.root.total, "; ").replace(", 100.00%", ""));
        if (layout.hasHighlights) {
            paragraph("highlighted", "Highlighted: " + figures.describe(layout.highlighted, "; "));
        }
        if (differential) {
            paragraph("widths", "Each stack is as wide as the larger of before and after. Colour shows its change.");
        }
        if (layout.omitsBoxes) {
            paragraph(
                    "omitted",
                    "Left out: boxes narrower than " + layout.minBoxPixels
                            + " px. Their callers' totals include them.");
        }
        baselineY += LINE_PIXELS + 2;
        legend(Palette.legend(layout, differential));
        baselineY += LINE_PIXELS + 2;
        text("id=\"matched\"", FlameGraph.MARGIN_PIXELS, "");
        return baselineY + 8;
    }

    private void titleAndButtons() {
        boolean oneLine = innerPixels >= MIN_TITLE_PIXELS + BUTTONS_PIXELS;
        int columns = (int) ((innerPixels - (oneLine ? BUTTONS_PIXELS : 0)) / TITLE_COLUMN_PIXELS);
        text("id=\"title\"", FlameGraph.MARGIN_PIXELS, Label.cut(options.title(), columns));
        baselineY += oneLine ? 0 : LINE_PIXELS;
        int right = options.widthPixels() - FlameGraph.MARGIN_PIXELS;
        String button = " class=\"button\" role=\"button\" tabindex=\"0\" text-anchor=\"end\" display=\"none\"";
        text("id=\"reset\"" + button, right - 112, "Reset zoom");
        text("id=\"search\"" + button, right, "Search (Ctrl-F)");
        baselineY += 2;
    }

    /** Wraps at spaces. */
    private void paragraph(String id, String words) {
        int columns = (int) (innerPixels / Label.COLUMN_PIXELS);
        out.raw("<g class=\"note\"").attribute("id", id).raw(">\n");
        for (int start = 0; start < words.length(); ) {
            int end = Math.min(words.length(), start + columns);
            int space = words.lastIndexOf(' ', end - 1);
            if (end < words.length() && space > start) {
                end = space + 1;
            }
            baselineY += LINE_PIXELS;
            text("", FlameGraph.MARGIN_PIXELS, words.substring(start, end));
            start = end;
        }
        out.raw("</g>\n");
    }

    private void legend(List<Palette.Swatch> swatches) {
        out.raw("<g id=\"legend\">\n");
        double x = FlameGraph.MARGIN_PIXELS;
        for (Palette.Swatch swatch : swatches) {
            double pixels = SWATCH_PIXELS + 5 + swatch.label().length() * Label.COLUMN_PIXELS;
            if (x + pixels > FlameGraph.MARGIN_PIXELS + innerPixels) {
                x = FlameGraph.MARGIN_PIXELS;
                baselineY += LINE_PIXELS;
            }
            out.raw("<rect rx=\"2\"").attribute("x", x).attribute("y", baselineY - SWATCH_PIXELS + 1.5);
            out.attribute("width", SWATCH_PIXELS).attribute("height", SWATCH_PIXELS);
            out.attribute("fill", swatch.colour()).raw("/>");
            text("", x + SWATCH_PIXELS + 5, swatch.label());
            x += pixels + 16;
        }
        out.raw("</g>\n");
    }

    private void text(String attributes, double x, String text) {
        out.raw(attributes.isEmpty() ? "<text" : "<text ")
                .raw(attributes)
                .attribute("x", x)
                .attribute("y", baselineY);
        out.raw(">").text(text).raw("</text>\n");
    }
}
