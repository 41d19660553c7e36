package dev.hotpass.flamegraph;

import dev.hotpass.names.SymbolName;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes a flame graph as one self-contained SVG. Labels and tooltips are plain SVG and show with scripts off; the
 * script adds zoom and search. The same stacks give the same bytes, whatever the order of the nodes.
 */
public final class FlameGraph {
    static final int MARGIN_PIXELS = 10;
    private static final int ROW_PIXELS = 17;
    private static final int TOOLTIP_COLUMNS = 400; // a tooltip repeats in every box, and names reach 100 kB
    private static final int MIN_HEIGHT_PIXELS = 240; // room for the script's tooltip

    private final FlameOptions options;
    private final boolean differential;
    private final long divisor;
    private final int innerPixels;
    private final Layout layout;
    private final Figures figures;
    private final FrameTable frames = new FrameTable();
    private final Markup out;

    private FlameGraph(FlameTree tree, FlameOptions options, Writer writer) {
        this.options = options;
        this.differential = tree.baselineSelf != null;
        this.innerPixels = options.widthPixels() - 2 * MARGIN_PIXELS;
        this.layout = new Layout(tree, innerPixels);
        this.figures = new Figures(options.unit(), differential, layout.root.total, tree.divisor);
        this.divisor = tree.divisor;
        this.out = new Markup(writer);
    }

    /** Writes the graph, in ASCII. The writer is neither flushed nor closed. */
    public static void write(FlameTree tree, FlameOptions options, Writer writer) throws IOException {
        new FlameGraph(tree, options, writer).writeDocument();
    }

    private void writeDocument() throws IOException {
        StringWriter header = new StringWriter();
        Markup headerMarkup = new Markup(header);
        int topPixels = new Header(headerMarkup, options).write(layout, figures, differential);
        headerMarkup.flush();

        writeStart(Math.max(MIN_HEIGHT_PIXELS, topPixels + (layout.maxDepth + 1) * ROW_PIXELS + MARGIN_PIXELS));
        out.raw("<g id=\"header\"").attribute("data-height", topPixels).raw(">\n");
        out.raw("<rect width=\"100%\" fill=\"#fff\"")
                .attribute("height", topPixels - 1)
                .raw("/>\n");
        out.raw(header.toString()).raw("</g>\n");
        out.raw("<g id=\"boxes\"").attribute("data-unit", options.unit());
        out.attribute("data-left", MARGIN_PIXELS).attribute("data-width", innerPixels);
        out.attribute("data-column", Label.COLUMN_PIXELS).attribute("data-padding", Label.PADDING_PIXELS);
        if (divisor > 1) {
            out.attribute("data-divisor", (double) divisor);
        }
        out.raw(differential ? " class=\"differential\">\n" : ">\n");
        List<List<Label>> labelsByDepth = labelsByDepth();
        for (Box box : layout.boxes) {
            writeBox(
                    box,
                    labelsByDepth.get(box.depth),
                    topPixels + ROW_PIXELS * (options.icicle() ? box.depth : layout.maxDepth - box.depth));
            out.flushIfFull();
        }
        out.raw("</g>\n");
        frames.write(out);
        out.raw("<script><![CDATA[\n")
                .raw(Assets.script())
                .raw("]]></script>\n</svg>\n")
                .flush();
    }

    private void writeStart(int heightPixels) throws IOException {
        out.raw("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\"");
        out.attribute("width", options.widthPixels()).attribute("height", heightPixels);
        out.attribute("viewBox", "0 0 " + options.widthPixels() + " " + heightPixels);
        out.raw(" font-family=\"Menlo, Consolas, 'DejaVu Sans Mono', monospace\" font-size=\"11\">\n");
        out.raw("<title>").text(options.title()).raw("</title>\n");
        out.raw("<style><![CDATA[\n").raw(Assets.style()).raw("]]></style>\n");
        out.raw("<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n");
    }

    /** The labels in each row. */
    private List<List<Label>> labelsByDepth() {
        List<List<Label>> rows = new ArrayList<>();
        for (int depth = 0; depth <= layout.maxDepth; depth++) {
            rows.add(new ArrayList<>());
        }
        for (Box box : layout.boxes) {
            if (Label.columnsIn(widthOf(box)) > 0) {
                rows.get(box.depth).add(frames.intern(box.frame).label());
            }
        }
        return rows;
    }

    private double pixelsOf(long units) {
        return units * ((double) innerPixels / Math.max(1, layout.root.span));
    }

    private double widthOf(Box box) {
        return box.depth == 0 ? innerPixels : pixelsOf(box.span);
    }

    private void writeBox(Box box, List<Label> neighbours, int y) {
        FrameTable.Entry entry = frames.intern(box.frame);
        double x = MARGIN_PIXELS + pixelsOf(box.start);
        double width = widthOf(box);

        out.raw(box.frame.highlighted() ? "<g class=\"highlighted\"" : "<g");
        if (box.frame.name().endsWith(SymbolName.RECOVERED_MARK)) {
            out.attribute("font-style", "italic");
        }
        writeData(box, entry.id());
        out.raw("><title>").text(Label.cut(box.frame.name(), TOOLTIP_COLUMNS)).raw("\n");
        if (!box.frame.library().isEmpty()) {
            out.text(Label.cut(box.frame.library(), TOOLTIP_COLUMNS)).raw("\n");
        }
        for (String line : figures.describe(box.total, "\n").split("\n")) {
            out.text(line).raw("\n");
        }
        out.raw("</title><rect").attribute("x", x).attribute("y", y);
        out.attribute("width", width).attribute("height", ROW_PIXELS - 1);
        out.attribute("fill", Palette.fill(box, differential)).raw("/>");
        int columns = Label.columnsIn(width);
        if (columns > 0) {
            out.raw("<text").attribute("x", x + Label.PADDING_PIXELS).attribute("y", y + 12);
            out.raw(">").text(entry.label().fit(columns, neighbours)).raw("</text>");
        }
        out.raw("</g>\n");
    }

    /** The numbers that graph.js reads. */
    private void writeData(Box box, int frameId) {
        out.raw(" data-box=\"").number(frameId).raw(" ").number(box.depth).raw(box.pruned ? " 1 " : " 0 ");
        out.number(box.start).raw(" ").number(box.span);
        out.raw(" ").number(box.total.weight).raw(" ").number(box.total.samples);
        if (differential) {
            out.raw(" ").number(box.total.baselineWeight).raw(" ").number(box.total.baselineSamples);
        }
        out.raw("\"");
    }
}
