package dev.hotpass.cli;

import static dev.hotpass.cli.Run.json;
import static dev.hotpass.cli.Run.sample;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.hotpass.analyzer.Captures;
import dev.hotpass.analyzer.SmallPage;
import dev.hotpass.analyzer.frames.FrameOptions;
import dev.hotpass.analyzer.page.PageLimits;
import dev.hotpass.analyzer.transform.CpuMode;
import dev.hotpass.analyzer.transform.Filter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A page that cannot hold all of a recording says so, and its figures still equal the command line's. */
class ReportLongRecordingTest {
    @RegisterExtension
    static final ReportBrowser BROWSER = new ReportBrowser();

    @TempDir
    Path folder;

    private Page page;

    @Test
    void lostFramesComeFirstAndKeepTheirSamplesAndOtherRangesAreWidened() throws IOException {
        // Each second has a frame that compiles for 30 ms, and one that works for 40 ms.
        List<String> stacks = new ArrayList<>();
        StringBuilder log = new StringBuilder("start_s,end_s\n");
        for (int frame = 0, millis = 1000; frame < 950; frame++) {
            int length = frame % 95 == 20 ? 30 : frame % 95 == 60 ? 40 : 10;
            stacks.add("RenderThread;clone;main;"
                    + (length == 30 ? "glLinkProgram;GVN::runOnFunction " : "f" + frame % 3 + " ") + length);
            log.append(millis / 1000.0)
                    .append(',')
                    .append((millis + length) / 1000.0)
                    .append('\n');
            millis += length;
        }
        Path capture = Script.file(folder, stacks.toArray(String[]::new));
        Path frames = Files.writeString(folder.resolve("frames.csv"), log);
        open(
                Filter.NONE,
                FrameOptions.DEFAULT.withLog(frames).withFrameRate(60),
                new PageLimits(1200, 12, 100, 0),
                capture);
        PageFigures figures = new PageFigures(BROWSER, capture);

        assertThat(page.textContent("#sentences"))
                .contains("10 of 950", "10 others were late", "too long for one page");
        assertThat(page.textContent("#warnings")).contains("lists 12 of the 20 late frames", "widened");
        assertThat(BROWSER.rows("frames"))
                .hasSize(12)
                .filteredOn(row -> row.get(0).equals("compile"))
                .hasSize(10);
        assertThat(sizeOf("series.rows.count")).isLessThanOrEqualTo(1200);
        assertThat(sizeOf("series.frames.list.length")).isLessThanOrEqualTo(112);
        assertThat(sizeOf("series.frames.list.filter(frame => frame.isUnlisted).length"))
                .isEqualTo(8);
        page.keyboard().press("Escape");
        figures.assertFunctions();

        page.click("[data-tab=frames]");
        page.click("#frames-495");
        assertThat(page.textContent("#selected")).startsWith("31 samples").doesNotContain("widened");
        figures.assertFunctionsAndPasses();
        page.click("[data-view=time]");
        assertThat(BROWSER.hover(3, 0.5).get(0)).isEqualTo("glLinkProgram");

        BROWSER.drag(0, 0.31, 0.57);
        assertThat(page.textContent("#selected")).contains("widened");
        assertThat(page.textContent("#status"))
                .as("pooled samples have no time order")
                .isEmpty();
        page.click("[data-view=down]");
        figures.assertFunctionsAndPasses();
    }

    @Test
    void aProgramKeepsJustItsSamples() throws IOException {
        open(Filter.NONE, FrameOptions.DEFAULT, new PageLimits(1500, 1, 10, 10), sample("meadow"));
        assertThat(page.textContent("#warnings")).contains("1 of the 3 late frames", "blocked or starved");
        page.click("[data-tab=shaders]");
        page.click("#shaders tr:has-text('glass')");
        assertThat(page.textContent("#selected"))
                .startsWith(PageFigures.amountOf(json("top", sample("meadow"), "--shader", "glass")));
    }

    @Test
    void waitsOffTheCpuAreCutAsOnTheCommandLine() throws IOException {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 3000; i++) {
            text.append(String.format(
                    Locale.ROOT,
                    "t\t1/1 [000] %.6f: %d %s:\n\t 10 f%d (/a.so)\n\n",
                    1 + i * 0.003,
                    i % 2 == 0 ? 2_900_000 : 1_000_000,
                    i % 2 == 0 ? "sched:sched_switch" : "cpu-clock",
                    i % 5));
        }
        Path capture = Files.writeString(folder.resolve("waits"), text);
        open(
                Filter.builder().cpuMode(CpuMode.BOTH).build(),
                FrameOptions.DEFAULT,
                new PageLimits(2500, 9, 9, 9),
                capture);
        BROWSER.drag(0, 0.22, 0.61);
        assertThat(page.textContent("#selected")).contains("widened");
        assertThat(new PageFigures(BROWSER, capture).assertFunctions()).isEqualTo(5);
    }

    @Test
    void severalCapturesArePooledAsTheyCome() throws IOException {
        Path[] captures = IntStream.range(0, 4)
                .mapToObj(run -> Script.file(folder, "t;main;a " + (500 + 100 * run), "t;main;b 700"))
                .toArray(Path[]::new);
        open(Filter.NONE, FrameOptions.DEFAULT, new PageLimits(400, 9, 9, 9), captures);
        assertThat(sizeOf("series.rows.count")).isLessThanOrEqualTo(450);
        BROWSER.drag(0, 0.3, 0.55);
        assertThat(new PageFigures(BROWSER, captures).assertFunctions()).isEqualTo(3);
    }

    private void open(Filter filter, FrameOptions frames, PageLimits limits, Path... files) throws IOException {
        Captures captures = Captures.of(List.of(files)).filter(filter).build();
        page = BROWSER.open(SmallPage.write(folder.resolve("report.html"), captures, frames, limits));
    }

    private int sizeOf(String expression) {
        return (Integer) page.evaluate("loadCapture().then(({series: [series]}) => " + expression + ")");
    }
}
