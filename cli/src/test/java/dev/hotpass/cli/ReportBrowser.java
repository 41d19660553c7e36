package dev.hotpass.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.BoundingBox;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Opens reports in a headless browser, and fails a test whose page logged anything or made a request. The browser is
 * Chromium, or Firefox for a test class whose name says so. */
final class ReportBrowser implements BeforeAllCallback, AfterEachCallback, AfterAllCallback {
    private static final int ROW_PX = 18;
    private static final int TRACK_PX = 24;
    private static final int NAME_PX = 170;
    private static final int RIGHT_MARGIN_PX = 12;

    private final List<String> problems = new ArrayList<>();
    private Playwright playwright;
    private Browser browser;
    private Page page;
    private boolean isFirefox;

    /** Runs {@code hotpass report} with the arguments, and opens what it wrote. */
    Page open(Path folder, Object... arguments) {
        Path file = folder.resolve("report.html");
        Run.hotpass(Stream.concat(Stream.of("report", "-o", file), Stream.of(arguments))
                        .toArray())
                .succeeded();
        return open(file);
    }

    /** Opens a page or an SVG. */
    Page open(Path file) {
        if (browser == null) {
            Path program = Tool.named(isFirefox ? "firefox-esr" : "chromium").path();
            playwright = Playwright.create();
            BrowserType.LaunchOptions options = new BrowserType.LaunchOptions().setExecutablePath(program);
            // That channel drives a stock Firefox, through WebDriver BiDi.
            browser = isFirefox
                    ? playwright.firefox().launch(options.setChannel("moz-firefox"))
                    : playwright.chromium().launch(options);
        }
        if (page != null) {
            page.close();
        }
        page = browser.newPage(new Browser.NewPageOptions().setViewportSize(1366, 650));
        page.setDefaultTimeout(20_000);
        page.onConsoleMessage(message -> problems.add("console: " + message.text()));
        page.onPageError(error -> problems.add("error: " + error));
        page.onRequest(request -> {
            if (!request.url().startsWith(file.toUri().toString())
                    && !request.url().startsWith("data:")) {
                problems.add("request: " + request.url());
            }
        });
        page.navigate(file.toUri().toString());
        page.waitForSelector("[data-ready], svg #boxes");
        return page;
    }

    /** The text of each cell, by row, less the remarks after names. */
    @SuppressWarnings("unchecked")
    List<List<String>> rows(String tableId) {
        scrollThroughPanel();
        return (List<List<String>>) page.evalOnSelectorAll("#" + tableId + " tbody tr", """
                rows => rows.map(row => [...row.cells].map(cell =>
                    (cell.querySelector('span') ?? cell).textContent))""");
    }

    /** To its end and back, which brings every row into sight. The event would otherwise wait for the next frame. */
    void scrollThroughPanel() {
        page.evalOnSelector("#panel", """
                panel => {
                  const startPx = panel.scrollTop;
                  for (let heightPx = 0; heightPx !== panel.scrollHeight; ) {
                    heightPx = panel.scrollTop = panel.scrollHeight;
                    panel.dispatchEvent(new Event('scroll'));
                  }
                  panel.scrollTop = startPx;
                }""");
    }

    /** The selection, as the flags that the page offers for the command line. */
    List<String> flags() {
        return Pattern.compile("'([^']*)'|\\S+")
                .matcher(page.inputValue("#flags"))
                .results()
                .map(word -> word.group(1) == null ? word.group() : word.group(1))
                .toList();
    }

    /** Places are shares of the timeline's width. */
    void drag(int track, double from, double to) {
        drag("#tracks", track, from, to);
    }

    void drag(String canvas, int track, double from, double to) {
        BoundingBox box = page.locator(canvas).boundingBox();
        double y = box.y + (track + 0.5) * TRACK_PX;
        double width = box.width - NAME_PX - RIGHT_MARGIN_PX;
        page.mouse().move(box.x + NAME_PX + from * width, y);
        page.mouse().down();
        page.mouse().move(box.x + NAME_PX + to * width, y);
        page.mouse().up();
    }

    /** Points at a box of the flame graph, and returns the lines of its tooltip. */
    List<String> hover(int row, double share) {
        BoundingBox box = page.locator("#flame").boundingBox();
        // Firefox reports no move to where the pointer already is.
        page.mouse().move(box.x + share * box.width, box.y + (row + 0.3) * ROW_PX);
        page.mouse().move(box.x + share * box.width, box.y + (row + 0.5) * ROW_PX);
        return page.locator("#tooltip:visible div").allTextContents();
    }

    /** The colour of a box of the flame graph, above its label, as {@code #rrggbb}. */
    String fillOfBox(int row, double share) {
        return (String) page.evalOnSelector("#flame", """
                (canvas, [y, share]) => {
                  // Chromium warns of a second reading from one canvas.
                  const pen = new OffscreenCanvas(1, 1).getContext('2d');
                  pen.drawImage(canvas, -Math.round(share * canvas.width), -y);
                  const rgb = [...pen.getImageData(0, 0, 1, 1).data].slice(0, 3);
                  return '#' + rgb.map(part => part.toString(16).padStart(2, '0')).join('');
                }""", List.of(row * ROW_PX + 1, share));
    }

    void clickBox(int row, double share) {
        hover(row, share);
        page.mouse().down();
        page.mouse().up();
    }

    Page page() {
        return page;
    }

    boolean isFirefox() {
        return isFirefox;
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        isFirefox = context.getRequiredTestClass().getSimpleName().contains("Firefox");
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (page != null) {
            page.close();
            page = null;
        }
        List<String> seen = List.copyOf(problems);
        problems.clear();
        assertThat(seen).isEmpty();
    }

    @Override
    public void afterAll(ExtensionContext context) {
        if (playwright != null) {
            playwright.close();
            playwright = null;
            browser = null;
        }
    }
}
