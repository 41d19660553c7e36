package dev.hotpass.flamegraph;

import static dev.hotpass.flamegraph.Folded.tree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.BoundingBox;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses the graph in headless Chromium, with the mouse and the keyboard. */
class BrowserTest {
    private static final FlameTree GAME = tree(
            "main;draw 50",
            "main;link@libgl.so;Linker::emit(int);Linker::emit(int) 30",
            "main;link@libgl.so;Parser::parse() 1",
            "main;link@libgl.so 9",
            "main;update;Linker::emit(int) 10");

    private static Playwright playwright;
    private static Browser browser;

    @TempDir
    Path folder;

    private final List<String> problems = new ArrayList<>();
    private Page page;

    @BeforeEach
    void launchOnce() {
        Optional<Path> chromium = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(directory -> Path.of(directory, "chromium"))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(chromium.isPresent() || "true".equals(System.getenv("CI")), "chromium is not on PATH");
        assertThat(chromium).as("chromium on PATH").isPresent();
        if (browser == null) {
            playwright = Playwright.create();
            browser = playwright.chromium().launch(new BrowserType.LaunchOptions().setExecutablePath(chromium.get()));
        }
    }

    @AfterEach
    void thePageRaisedNoErrorAndFetchedNothing() {
        if (page != null) {
            page.close();
        }
        assertThat(problems).isEmpty();
    }

    @AfterAll
    static void closeBrowser() {
        if (playwright != null) {
            playwright.close();
        }
    }

    @Test
    void aClickZoomsAndResetGoesBack() throws IOException {
        open(GAME, true);
        List<String> labels = visibleLabels();
        clickLabel("link");
        assertThat(visibleLabels()).containsExactly("all", "main", "link", "Linker::emit", "Linker::emit");
        assertThat(boxWidth("link")).isCloseTo(1000, within(0.01));
        assertThat(boxWidth("Linker::emit")).isCloseTo(750, within(0.01));
        page.click("#reset");
        assertThat(visibleLabels()).isEqualTo(labels);
        assertThat(boxWidth("link")).isCloseTo(400, within(0.01));
        assertThat(page.isVisible("#reset")).isFalse();
    }

    @Test
    void zoomLabelsABoxThatWasTooNarrowAndEscapeGoesBack() throws IOException {
        open(tree("main;draw 96", "main;link;Parser::parse() 1", "main;link 3"), true);
        assertThat(visibleLabels()).doesNotContain("Parser::parse");
        clickLabel("link");
        assertThat(visibleLabels()).contains("Parser::parse");
        page.keyboard().press("Escape");
        assertThat(visibleLabels()).contains("draw").doesNotContain("Parser::parse");
    }

    @Test
    void searchCountsRecursionOnce() throws IOException {
        open(GAME, true);
        assertThat(search("emit")).isEqualTo("Matched: 40 samples, 40.00 ms, 40.00%");
        assertThat(page.locator(".match").count()).isEqualTo(3);
        clickLabel("link");
        assertThat(page.textContent("#matched")).endsWith("40.00%; 75.00% of the zoomed box");
        page.keyboard().press("Escape");
        assertThat(page.locator(".match").count()).isZero();
    }

    @Test
    void searchTakesPatternsPlainTextAndLibraries() throws IOException {
        open(GAME, true);
        assertThat(search("^(draw|parser)")).contains(" 51 samples");
        assertThat(search("emit(int)")).contains(" 40 samples");
        assertThat(search("parse(")).contains(" 1 sample,");
        assertThat(search("libgl")).contains(" 40 samples");
        assertThat(search("Draw")).contains(" 0 samples");
        assertThat(search("all")).contains(" 0 samples");
    }

    @Test
    void searchSaysWhenItIsALowerBound() throws IOException {
        open(Folded.withManyTinyBoxes(), true);
        assertThat(search("wide")).startsWith("Matched: at least 70,000 samples");
        assertThat(search("main")).isEqualTo("Matched: 100,000 samples, 100,000.00 ms, 100.00%");
    }

    @Test
    void searchInADifferenceGivesBothSides() throws IOException {
        open(tree("t;a 1>3", "t;b 3>1"), true);
        assertThat(search("a"))
                .isEqualTo("Matched: before: 1 sample, 1.00 ms, 25.00%; after: 3 samples, 3.00 ms, 75.00%");
    }

    @Test
    void hoveringShowsATooltipAsText() throws IOException {
        open(tree("main;f<img src=x onerror=alert(1)>@libgl.so 1", "main 3"), true);
        BoundingBox label = labelBounds("f");
        page.mouse().move(label.x + 2, label.y + 5);
        assertThat(page.locator("#tooltip text").allTextContents())
                .containsExactly("f<img src=x onerror=alert(1)>", "libgl.so", "1 sample, 1.00 ms, 25.00%");
        page.mouse().move(1, 1);
        assertThat(page.locator("#tooltip text").count()).isZero();
    }

    @Test
    void aTallGraphOpensAtItsRootWithTheHeaderInView() throws IOException {
        open(tree("main" + ";f".repeat(200) + " 1"), true);
        page.waitForFunction("window.scrollY > 0 && document.getElementById('title').getBoundingClientRect().top >= 0");
        assertThat(labelBounds("all").y).isBetween(0.0, 720.0);
    }

    @Test
    void labelsShowWithScriptsOffAndStayInsideTheirBoxes() throws IOException {
        open(tree("main;" + "W".repeat(300) + " 9", "main;draw 1"), false);
        String wide = visibleLabels().get(2);
        assertThat(wide).startsWith("WWW").endsWith("…");
        assertThat(labelBounds(wide).width).isBetween(800.0, 900.0);
        assertThat(page.isVisible("#search")).isFalse();
    }

    private void open(FlameTree tree, boolean scripts) throws IOException {
        Path file = Files.writeString(folder.resolve("graph.svg"), Folded.svg(tree, Folded.OPTIONS));
        page = browser.newPage(new Browser.NewPageOptions().setJavaScriptEnabled(scripts));
        page.onPageError(problems::add);
        page.onRequest(request -> {
            if (!request.isNavigationRequest()) {
                problems.add("fetched " + request.url());
            }
        });
        page.navigate(file.toUri().toString());
    }

    private String search(String query) {
        page.keyboard().press("Control+f");
        page.keyboard().type(query);
        return page.textContent("#matched");
    }

    private List<String> visibleLabels() {
        return page.locator("#boxes text:visible").allTextContents();
    }

    private BoundingBox labelBounds(String label) {
        return page.locator("#boxes text:text-is('" + label + "')").first().boundingBox();
    }

    private void clickLabel(String label) {
        BoundingBox bounds = labelBounds(label);
        page.mouse().click(bounds.x + 2, bounds.y + 5);
    }

    private double boxWidth(String label) {
        String rect = "#boxes g:has(text:text-is('" + label + "')) rect";
        return Double.parseDouble(page.locator(rect).first().getAttribute("width"));
    }
}
