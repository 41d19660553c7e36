package dev.hotpass.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Measures the bars in the pixels of each chart. A script's samples are a millisecond each. */
class ChartTest {
    private static final int VERMILION = 0xd55e00;
    private static final int BLUE = 0x0072b2;
    private static final int GREY = 0xa0a0a0;

    /** A legend's swatch and a letter are smaller than this one way or the other. */
    private static final int MIN_BAR_WIDTH = 16;

    private static final int MIN_BAR_HEIGHT = 4;

    @TempDir
    Path folder;

    @Test
    void aPassHasABarAsLongAsItsSelfTime() throws IOException {
        Path capture = Script.file(
                folder,
                "t;glLinkProgram;GVN::runOnFunction 200",
                "t;glLinkProgram;DSE::runOnFunction 400",
                "t;glLinkProgram 100",
                "t;draw 900");
        BufferedImage chart = draw("passes", capture);
        assertProportional(widths(chart, VERMILION, BLUE), 400, 200, 100);
    }

    @Test
    void aDiffHasTwoBarsForEachRowHoweverAlikeTheLabels() throws IOException {
        String start = "t;main;" + "a".repeat(60);
        String end = "z".repeat(60);
        Path before = Script.file(folder, start + 1 + end + " 40", start + 2 + end + " 20");
        Path after = Script.file(folder, start + 1 + end + " 50", start + 2 + end + " 22");
        assertProportional(widths(draw("diff", before, after), GREY, BLUE), 40, 20, 50, 22);
    }

    @Test
    void aDiffShowsCompilingThatLeftTheRenderThread() throws IOException {
        Run.hotpass(
                        "diff",
                        Run.sample("stutter.trace"),
                        Run.sample("stutter-fixed.perf-script.zst"),
                        "--chart",
                        folder.resolve("chart.svg"))
                .succeeded();
        assertThat(Files.readString(folder.resolve("chart.svg"))
                        .contains("compiling on render and main threads (faster)"))
                .isTrue();
    }

    @Test
    void aCutLabelKeepsItsEnd() throws IOException {
        String start = "t;main;" + "a".repeat(60);
        Path capture = Script.file(folder, start + "First 40", start + "Second 20");
        Run.hotpass("diff", capture, capture, "--chart", folder.resolve("chart.svg"))
                .succeeded();
        assertThat(Files.readString(folder.resolve("chart.svg"))).contains("aFirst", "aSecond");
    }

    @Test
    void aCompileHasABarAtItsTimeInItsThreadsLane() throws IOException {
        Path capture = Script.file(
                folder,
                "RenderThread;main;glLinkProgram 100",
                "RenderThread;main;draw 200",
                "RenderThread;main;glLinkProgram 50",
                "worker;job;glLinkProgram 70");
        BufferedImage chart = draw("compiles", capture);
        List<Rectangle> felt = bars(chart, VERMILION);
        Rectangle background = bars(chart, BLUE).get(0);
        assertProportional(widths(chart, VERMILION, BLUE), 100, 50, 70);
        int origin = felt.get(0).x;
        assertProportional(List.of(felt.get(0).width, felt.get(1).x - origin, background.x - origin), 100, 300, 350);
        assertThat(felt.get(1).y).isEqualTo(felt.get(0).y).isLessThan(background.y - background.height);
    }

    @Test
    void aLateFrameHasABarAsHighAsItWasLong() throws IOException {
        Path capture = Script.file(
                folder,
                "RenderThread;main;glLinkProgram 100",
                "RenderThread;main;draw 10",
                "RenderThread;main;glLinkProgram 50");
        Path log = Files.writeString(
                folder.resolve("log"), "start_ms,end_ms\n999.5,1099.5\n1099.5,1109.5\n1109.5,1159.5\n");
        List<Rectangle> bars = bars(draw("frames", capture, "--frames", log, "--frame-rate", 60), VERMILION);
        // The line of one frame's time crosses each bar, 16.7 ms above its foot.
        assertProportional(List.of(bars.get(0).height, bars.get(1).height), 83, 33);
        assertThat(bars.get(0).x).isLessThan(bars.get(1).x);
    }

    private BufferedImage draw(Object... arguments) throws IOException {
        Path file = folder.resolve("chart.png");
        Run.hotpass(Stream.concat(Stream.of(arguments), Stream.of("--chart", file))
                        .toArray())
                .succeeded();
        return ImageIO.read(file.toFile());
    }

    private static void assertProportional(List<Integer> pixels, int... millis) {
        assertThat(pixels).hasSize(millis.length);
        double pixelsPerMilli = (double) pixels.get(0) / millis[0];
        for (int i = 0; i < millis.length; i++) {
            assertThat(pixels.get(i) / pixelsPerMilli)
                    .isCloseTo(millis[i], within(0.01 * millis[0] + 0.02 * millis[i]));
        }
    }

    private static List<Integer> widths(BufferedImage chart, int firstColour, int secondColour) {
        return Stream.concat(bars(chart, firstColour).stream(), bars(chart, secondColour).stream())
                .map(bar -> bar.width)
                .toList();
    }

    /** From the top, then from the left. A bar is measured along its top edge, which no error bar crosses. */
    private static List<Rectangle> bars(BufferedImage chart, int colour) {
        List<Rectangle> bars = new ArrayList<>();
        for (int y = 0; y < chart.getHeight(); y++) {
            for (int x = 0; x < chart.getWidth(); x++) {
                Rectangle bar = new Rectangle(x, y, 0, 0);
                while (has(chart, x + bar.width, y, colour)) {
                    bar.width++;
                }
                while (has(chart, x + 1, y + bar.height, colour)) {
                    bar.height++;
                }
                if (bar.width >= MIN_BAR_WIDTH
                        && bar.height >= MIN_BAR_HEIGHT
                        && bars.stream().noneMatch(bar::intersects)) {
                    bars.add(bar);
                }
                x += bar.width;
            }
        }
        return bars;
    }

    private static boolean has(BufferedImage chart, int x, int y, int colour) {
        return x < chart.getWidth() && y < chart.getHeight() && (chart.getRGB(x, y) & 0xffffff) == colour;
    }
}
