package dev.hotpass.cli;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.hotpass.cli.Run.hotpass;
import static dev.hotpass.cli.Run.sample;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Uses the page with the mouse and the keyboard, on captures small enough to count by eye. */
class ReportPageTest {
    private static final String[] GAME = {
        "main;draw",
        "main;draw",
        "main;link;emit;emit",
        "main;link;emit;emit",
        "main;link;emit",
        "main;link",
        "main;link;parse",
        "main;link;parse",
        "main;update;emit",
        "main;draw"
    };

    @RegisterExtension
    static final ReportBrowser BROWSER = new ReportBrowser();

    @TempDir
    Path folder;

    private Page page;

    @Test
    void aClickZoomsAndBackAndLinksRestoreTheView() throws IOException {
        open(GAME);
        assertThat(box(2, 0.7)).isEqualTo("draw: 3 samples, 3.00 ms, 30.0% of the selection");
        BROWSER.clickBox(2, 0.3);
        assertThat(box(2, 0.7)).startsWith("link: 6 samples");
        assertThat(box(3, 0.7)).startsWith("parse: 2 samples");
        page.reload();
        page.waitForSelector("[data-ready]");
        assertThat(box(3, 0.7)).startsWith("parse: 2 samples");
        page.evaluate("history.back()"); // In Firefox, goBack() waits for a load that a change of fragment never fires.
        assertThat(page.locator("#chips")).isEmpty();
        assertThat(box(2, 0.7)).startsWith("draw: 3 samples");
    }

    @Test
    void bottomUpStartsFromTheLeaves() throws IOException {
        open(GAME);
        page.click("[data-view=up]");
        assertThat(List.of(box(1, 0.1), box(2, 0.1), box(1, 0.5)))
                .extracting(text -> text.split(",")[0])
                .containsExactly("emit: 4 samples", "emit: 2 samples", "draw: 3 samples");
    }

    @Test
    void bottomUpLeavesNoWidthBlank() throws IOException {
        String rare =
                IntStream.range(0, 2000).mapToObj(i -> "t;main;f" + i + " 1\n").collect(Collectors.joining());
        page = BROWSER.open(folder, Files.writeString(folder.resolve("folded"), "t;main;hot 2000\n" + rare));
        page.click("[data-view=up]");
        assertThat(box(1, 0.98)).startsWith("2,000 smaller functions: 2,000 samples");
    }

    @Test
    void timeOrderKeepsTwoCallsApartAndAClickSelectsOne() throws IOException {
        open(GAME);
        page.click("[data-view=time]");
        assertThat(List.of(box(2, 0.1), box(2, 0.5), box(2, 0.95)))
                .extracting(text -> text.split(",")[0])
                .containsExactly("draw: 2 samples", "link: 6 samples", "draw: 1 sample");
        assertThat(box(0, 0.5)).startsWith("game 7: 10 samples");
        BROWSER.clickBox(2, 0.5);
        assertThat(page.textContent("#selected")).isEqualTo("6 samples, 6.00 ms, from 2.00 to 7.00 ms");
    }

    @Test
    void aFunctionShowsItsCallersAndCalleesAndCountsRecursionOnce() throws IOException {
        open(GAME);
        page.click("#functions tr:has-text('emit')");
        assertThat(box(1, 0.9)).startsWith("emit: 4 samples");
        assertThat(BROWSER.rows("callers"))
                .containsExactly(
                        List.of("emit", "2.00", "20.0%", "2"),
                        List.of("link", "1.00", "10.0%", "1"),
                        List.of("update", "1.00", "10.0%", "1"));
        page.click("#callers tr:has-text('link')");
        assertThat(BROWSER.rows("callees"))
                .containsExactly(List.of("emit", "3.00", "30.0%", "3"), List.of("parse", "2.00", "20.0%", "2"));
    }

    @Test
    void matchingStacksAreListedAndOneCanBeShown() throws IOException {
        open(GAME);
        page.click("[data-tab=stacks]");
        page.fill("#query", "emit");
        assertThat(page.textContent("#matched")).isEqualTo("40.0% match");
        assertThat(BROWSER.rows("stacks")).extracting(row -> row.get(3)).containsExactly("2", "1", "1");
        page.click("#stacks tr:has-text('update')");
        assertThat(page.locator(".frames li").allTextContents()).containsExactly("emit", "update", "main");
        assertThat(page.textContent("#status")).startsWith("1 sample").endsWith("emit");
        page.fill("#query", "emit(");
        assertThat(page.textContent("#matched")).isEqualTo("0.0% match");
    }

    @Test
    void theKeyboardAloneSelectsChoosesAndZooms() throws IOException {
        open(GAME);
        tabTo("#tracks");
        press("+", "ArrowRight");
        assertThat(page.textContent("#selected")).isEqualTo("5 samples, 5.00 ms, from 4.50 to 9.00 ms");
        press("Escape");
        tabTo("#functions tbody tr");
        press("ArrowDown", "Enter");
        assertThat(page.textContent("#chips")).isEqualTo("draw");
        press("Escape");
        tabTo("#flame");
        press("ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight", "Enter");
        assertThat(page.textContent("#status")).isEqualTo("3 samples, 3.00 ms, 30.0% of the selection: draw");
        assertThat(box(2, 0.1)).startsWith("draw");
        press("2");
        assertThat(box(1, 0.1)).startsWith("emit");
    }

    @Test
    void rowsOutOfSightComeWithTheKeysTheScrollBarAndATallerWindow() throws IOException {
        open(IntStream.range(100, 200).mapToObj(i -> "f" + i).toArray(String[]::new));
        assertThat(page.locator("#functions tbody tr").count()).isLessThan(40);
        page.focus("#functions tbody tr");
        IntStream.range(0, 40).forEach(i -> press("ArrowDown"));
        assertThat(page.locator("tr:focus")).containsText("f140");
        page.evalOnSelector("#panel", "panel => { panel.scrollTop = panel.scrollHeight; }");
        assertThat(page.locator("#functions tr:has-text('f199')")).isInViewport();

        page.click("[data-tab=stacks]");
        page.click("[data-tab=functions]");
        page.setViewportSize(1280, 1800);
        assertThat(page.locator("#functions tr:has-text('f155')")).isInViewport();
    }

    @Test
    void theVeilCoversAllButTheChosenThreadAndRange() {
        page = BROWSER.open(folder, Script.file(folder, "a;main 30", "b;main 20", "c;main 10"));
        BROWSER.drag(0, 0.25, 0.5);
        page.selectOption("#thread", "1");
        Object veiled = page.evalOnSelector("#tracks", """
                tracks => {
                  const {left, top, width} = tracks.getBoundingClientRect();
                  const covers = (veil, x, y) => {
                    const box = veil.getBoundingClientRect();
                    const [inX, inY] = [x - box.left - veil.clientLeft, y - box.top - veil.clientTop];
                    return x > box.left && x < box.right && y > box.top && y < box.bottom
                        && (inX < 0 || inX > veil.clientWidth || inY < 0 || inY > veil.clientHeight);
                  };
                  return [0, 1, 2].map(track => [-0.1, 0.24, 0.26, 0.49, 0.51].map(share =>
                      [...document.querySelectorAll('#veil div')].filter(veil =>
                          covers(veil, left + 170 + share * (width - 182), top + 24 * track + 12)).length).join(''));
                }""");
        assertThat(veiled).isEqualTo(List.of("11111", "01001", "11111"));
    }

    @Test
    void bracketsStepThroughTheCompilesAndTheButtonPicksTheLongest() {
        page = BROWSER.open(folder, sample("stutter.trace"));
        page.click("#show-longest");
        String longest = page.textContent("#selected");
        // The game's stopwatch puts its longest frame second of the three that stall, after one compile at start-up.
        press("Escape", "]", "]", "]", "]", "[");
        assertThat(page.textContent("#selected")).isEqualTo(longest).contains("from");
    }

    @Test
    void namesStayText() throws IOException {
        String name = "</script><img src=x onerror=console.error(1)>{{script}}";
        Path capture = Files.writeString(folder.resolve("<img src=x>.folded"), name + ";" + name + " 3\n");
        page = BROWSER.open(folder, capture);
        assertThat(BROWSER.hover(1, 0.5).get(0)).isEqualTo(name);
        assertThat(page.textContent("#thread")).contains(name);
        assertThat(page.textContent("h1")).contains("<img src=x>.folded");
        page.fill("#query", name);
        for (String tab : List.of("functions", "stacks")) {
            page.click("[data-tab=" + tab + "]");
            page.click("#" + tab + " tbody tr");
            assertThat(page.locator("img").count()).isZero();
        }
        assertThat(page.isVisible("#timeline")).isFalse();
    }

    @Test
    void aFragmentThatMakesNoSenseIsIgnored() throws IOException {
        open(GAME);
        page.navigate(page.url() + "#series=9&thread=-3&fn=99&phase=0&from=8&to=2&view=x&tab=changes&zoom=a.7&q=[");
        assertThat(page.locator("#query")).hasValue("[");
        assertThat(box(0, 0.5)).startsWith("all: 10 samples");
    }

    @Test
    void aDeepStackScrolls() throws IOException {
        open("f;".repeat(10_000) + "leaf");
        page.click("[data-tab=stacks]");
        page.click("#stacks tbody tr");
        assertThat(page.textContent("#status")).endsWith("leaf");
        assertThat(box(0, 0.5)).startsWith("f: 1 sample");
    }

    @Test
    void theThemeFollowsTheSystemUntilTheButtonIsPressed() throws IOException {
        assumeTrue(!BROWSER.isFirefox(), "the driver cannot change the colour scheme of an open page in Firefox");
        open(GAME);
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        assertThat(page.locator("html")).hasCSS("color-scheme", "dark");
        page.click("#theme");
        assertThat(page.locator("html")).hasCSS("color-scheme", "light");
    }

    @Test
    void thePageIsTheSameBytesForAnyNumberOfJobs() {
        Path capture = sample("stutter.perf-script.zst");
        assertThat(hotpass("report", capture, "--jobs", 8).succeeded().bytes())
                .isEqualTo(hotpass("report", capture, "--jobs", 1).bytes());
    }

    @Test
    void largeCountsAndAFunctionsOwnNameAreNotCut() throws IOException {
        String name = "a_very_long_namespace::another_long_namespace::AndALongClassName::sweep";
        page = BROWSER.open(
                folder, Files.writeString(folder.resolve("cycles"), "t;" + name + " 123456789012\nt;b 1\n"));
        assertThat(BROWSER.rows("functions").get(0)).startsWith(name, "123,456,789,012");
        assertThat(page.evalOnSelectorAll(
                        "td.number, .scope + span",
                        "cells => cells.filter(cell => cell.scrollWidth > cell.clientWidth).length"))
                .isEqualTo(0);
    }

    @Test
    void theButtonSelectsTheStallThatTheVerdictNames() {
        page = BROWSER.open(
                folder, Script.file(folder, "RenderThread;clone;glLinkProgram 20", "WarmUp;clone;glLinkProgram 90"));
        page.click("#show-longest");
        assertThat(page.textContent("#selected")).startsWith("20 samples");
    }

    @Test
    void aWaitIsDrawnForAsLongAsItLasts() throws IOException {
        String sample = "t\t1/1 [000] %s: %d sched:sched_switch:\n\t 10 wait (/a.so)\n\n";
        String text = sample.formatted("1.000000", 900_000_000)
                + sample.formatted("1.990000", 1000)
                + sample.formatted("2.000000", 1000);
        page = BROWSER.open(folder, Files.writeString(folder.resolve("waits"), text));
        Object filled = page.evalOnSelector("#tracks", """
                canvas => {
                  const row = canvas.getContext('2d').getImageData(0, 14, canvas.width, 1).data;
                  return [0.05, 0.85, 0.95].map(share => row[4 * Math.round(170 + share * (canvas.width - 182)) + 3] > 0);
                }""");
        assertThat(filled).isEqualTo(List.of(true, true, false));
    }

    @Test
    void aSelectionWithoutSamplesIsRefused() {
        hotpass("report", sample("stutter.trace"), "--focus", "nowhere").refused("no samples");
    }

    /** Opens a capture with a sample of each stack, a millisecond apart. */
    private void open(String... stacksRootFirst) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < stacksRootFirst.length; i++) {
            text.append(String.format(Locale.ROOT, "game 7/7 [000] 1.%03d000: 1000000 cpu-clock:\n", i));
            String[] frames = stacksRootFirst[i].split(";");
            for (int frame = frames.length - 1; frame >= 0; frame--) {
                text.append("\t  10 ").append(frames[frame]).append(" (/bin/game)\n");
            }
            text.append('\n');
        }
        page = BROWSER.open(folder, Files.writeString(folder.resolve("game.txt"), text));
    }

    private static String box(int row, double share) {
        return String.join(": ", BROWSER.hover(row, share).subList(0, 2));
    }

    private void press(String... keys) {
        for (String key : keys) {
            page.keyboard().press(key);
        }
    }

    private void tabTo(String selector) {
        for (int presses = 0; page.locator(selector + ":focus").count() == 0; presses++) {
            assertThat(presses).as("presses of Tab to reach %s", selector).isLessThan(40);
            press("Tab");
        }
    }
}
