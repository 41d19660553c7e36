package dev.hotpass.flamegraph;

import static dev.hotpass.flamegraph.Folded.OPTIONS;
import static dev.hotpass.flamegraph.Folded.svg;
import static dev.hotpass.flamegraph.Folded.tree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;

import dev.hotpass.flamegraph.Drawing.Drawn;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FlameGraphTest {
    private static final List<FlameFrame> ONE_FRAME = List.of(new FlameFrame("recurse", "", Layer.APP, false));

    @Test
    void boxesAreAsWideAsTheirTotalsAndSortedByName() throws Exception {
        assertThat(new Drawing(tree("main;link;emit 3", "main;draw 5", "main;link 1", "main 1", "idle;wait 0")).boxes())
                .extracting(Drawn::label, Drawn::x, Drawn::width)
                .containsExactly(
                        tuple("all", 10.0, 1000.0),
                        tuple("main", 10.0, 1000.0),
                        tuple("draw", 10.0, 500.0),
                        tuple("link", 510.0, 400.0),
                        tuple("emit", 510.0, 300.0));
    }

    @Test
    void flamesGrowUpAndIciclesDown() throws Exception {
        FlameTree tree = tree("main;draw 1");
        Drawing flame = new Drawing(tree);
        Drawing icicle = new Drawing(tree, new FlameOptions("", "", 1020, true, "samples"));
        assertThat(flame.box("draw").y()).isLessThan(flame.box("main").y());
        assertThat(icicle.box("draw").y()).isGreaterThan(icicle.box("main").y());
    }

    @Test
    void tooltipsGiveLibrarySamplesAndWeight() throws Exception {
        FlameTree tree = tree("main;void a::link(int)@/lib/libgl.so 1500", "main 3000");
        Drawn link = new Drawing(tree).box("void a::link(int)");
        assertThat(link.label()).isEqualTo("a::link");
        assertThat(link.tooltip())
                .containsExactly("void a::link(int)", "/lib/libgl.so", "1,500 samples, 1,500.00 ms, 33.33%");
        assertThat(new Drawing(tree, new FlameOptions("", "", 1020, false, "cycles"))
                        .box("main")
                        .tooltip())
                .contains("4,500 samples, 4,500,000,000 cycles, 100.00%");
    }

    @Test
    void narrowBoxesKeepTheEndOfTheQualifiedName() throws Exception {
        String name = "android::uirenderer::Canvas::draw()";
        assertThat(new Drawing(tree(
                                "a;" + name + " 30",
                                "b;" + name + " 10",
                                "c;" + name + " 5",
                                "d;" + name + " 1",
                                "e 54"))
                        .boxes())
                .filteredOn(box -> box.name().equals(name))
                .extracting(Drawn::label)
                .containsExactly("android::uirenderer::Canvas::draw", "Canvas::draw", "draw", "");
    }

    @Test
    void aLabelLosesWhatItsNeighboursAlsoSay() throws Exception {
        Drawing drawing = new Drawing(tree(
                "t;QGPULiteralLoweringPass::runOnModule 4",
                "t;QGPUScheduler::runOnMachineFunction 4",
                "t;nir_opt_algebraic 4",
                "t;nir_opt_dce 4",
                "t;InstCombinePass::run 6",
                "t;InstCombiner::run 6",
                "t;Parser::visit 6",
                "t;Emitter::visit 6",
                "t;libGLESv2_adreno.so[+1db2e0] 10",
                "t 50"));
        assertThat(drawing.boxes().subList(2, 11))
                .extracting(Drawn::label)
                .containsExactly(
                        "Emitter…",
                        "…Combin…",
                        "…Combin…",
                        "Parser:…",
                        "Lite…",
                        "Sche…",
                        "libGLE…1db2e0]",
                        "alge…",
                        "n…dce");
    }

    @Test
    void bytesDependOnNeitherNodeOrderNorLocale() {
        String expected = svg(tree("t;f@b.so 1234", "t;f@a.so;g 2", "s;g 3"), OPTIONS);
        Locale original = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("ar-EG"));
        try {
            assertThat(svg(tree("s;g 3", "t;f@a.so;g 2", "t;f@b.so 1234"), OPTIONS))
                    .isEqualTo(expected);
        } finally {
            Locale.setDefault(original);
        }
    }

    @Test
    void aFunctionKeepsItsColourAndTheLegendNamesTheLayersDrawn() throws Exception {
        Drawing drawing = new Drawing(tree("main;f@gl.so 1"));
        assertThat(drawing.texts("legend")).containsExactly("Thread", "GPU driver");
        assertThat(drawing.box("f").fill())
                .isEqualTo(new Drawing(tree("t;a 9", "t;b;f@gl.so 2")).box("f").fill())
                .isNotEqualTo(new Drawing(tree("main;f 1")).box("f").fill());
    }

    @Test
    void theHighlightedShareCountsRecursionOnce() throws Exception {
        Drawing drawing = new Drawing(tree("main;f!;g;f! 2", "main;f! 1", "main;g 5"));
        assertThat(drawing.texts("highlighted")).containsExactly("Highlighted: 3 samples, 3.00 ms, 37.50%");
        assertThat(drawing.box("f").fill()).isEqualTo(Palette.HIGHLIGHT);
    }

    @Test
    void boxesLeftOutAreReportedAndStillCounted() throws Exception {
        Drawing drawing = new Drawing(Folded.withManyTinyBoxes());
        assertThat(drawing.boxes()).extracting(Drawn::name).containsExactly("all", "main", "wide");
        assertThat(drawing.texts("omitted").get(0)).startsWith("Left out: boxes narrower than 0.1 px.");
        assertThat(drawing.box("main").tooltip()).contains("100,000 samples, 100,000.00 ms, 100.00%");
        assertThat(drawing.texts("highlighted")).containsExactly("Highlighted: 1,000 samples, 1,000.00 ms, 1.00%");
    }

    @Test
    void aDifferenceShowsWhatVanishedAndWhatIsNew() throws Exception {
        Drawing drawing = new Drawing(tree("t;gone 2>0", "t;new 0>1", "t;same 4>4", "t;slower 1>3"));
        assertThat(drawing.boxes().subList(2, 6))
                .extracting(Drawn::name, Drawn::width, box -> box.tooltip().get(3))
                .containsExactly(
                        tuple("gone", 200.0, "change: -2.00 ms (gone)"),
                        tuple("new", 100.0, "change: +1.00 ms (new)"),
                        tuple("same", 400.0, "change: none"),
                        tuple("slower", 300.0, "change: +2.00 ms (+200.00%)"));
        assertThat(drawing.boxes().subList(2, 6)).extracting(Drawn::fill).doesNotHaveDuplicates();
        assertThat(drawing.box("slower").tooltip())
                .contains("before: 1 sample, 1.00 ms, 14.29%", "after: 3 samples, 3.00 ms, 37.50%");
        assertThat(drawing.texts("legend")).startsWith("gone").endsWith("new");
    }

    @Test
    void textFromACaptureStaysText() throws Exception {
        String hostile = "]]></title><script>x</script>&\"\0\n\ud800\uffff\ud83d\ude00";
        FlameOptions options = new FlameOptions(hostile, hostile, 1020, false, hostile);
        Drawing drawing = new Drawing(tree(hostile + "@" + hostile + " 1"), options);
        assertThat(drawing.document.getElementsByTagName("script").getLength()).isOne();
        assertThat(drawing.boxes().get(1).name())
                .isEqualTo("]]></title><script>x</script>&\"␀␊\ufffd\ufffd\ud83d\ude00");
    }

    @Test
    void drawsAStackTenThousandDeepAndHoldsAHugeNameOnce() throws Exception {
        int depth = 10_000;
        long[] weights = new long[depth];
        weights[depth - 1] = 1;
        List<FlameFrame> frames = List.of(new FlameFrame("f<" + "a<".repeat(50_000), "", Layer.APP, false));
        FlameTree tree =
                new FlameTree(frames, IntStream.range(-1, depth - 1).toArray(), new int[depth], weights, weights);
        assertThat(new Drawing(tree).boxes()).hasSize(depth + 1);
        assertThat(svg(tree, OPTIONS).length()).isLessThan(depth * 1_500);
    }

    @Test
    void anEmptyTreeDrawsItsRoot() throws Exception {
        assertThat(new Drawing(tree()).box("all").tooltip()).contains("0 samples, 0.00 ms, 0.00%");
    }

    @Test
    void refusesColumnsThatAreNoTree() {
        long[] one = {1};
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new FlameTree(ONE_FRAME, new int[] {0}, new int[] {0}, one, one))
                .withMessageContaining("parent");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new FlameTree(ONE_FRAME, new int[] {-1}, new int[] {1}, one, one))
                .withMessageContaining("frame");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> tree("a;b 1").withBaseline(one, one))
                .withMessageContaining("rows");
    }
}
