package dev.hotpass.cli;

import static dev.hotpass.cli.Run.sample;
import static dev.hotpass.cli.Run.shared;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** In a laptop's window, what matters is in sight, nothing moves under the pointer, and the reader keeps their place. */
class ReportLayoutTest {
    @RegisterExtension
    static final ReportBrowser BROWSER = new ReportBrowser();

    @TempDir
    Path folder;

    private Page page;

    @Test
    void theFirstPictureHasTheHotRowsAndTheCompilerAndFoldsNotesAway() {
        page = BROWSER.open(folder, shared("captures/android/perf_display_bitmaps.data"));
        assertThat(page.evaluate("document.documentElement.scrollHeight <= innerHeight"))
                .isEqualTo(true);
        assertThat(isInSight("#passes tbody tr:nth-child(10)")).isTrue();
        assertThat(BROWSER.hover(9, 0.02).get(0)).startsWith("SOLinker::");
        assertThat(page.isVisible("#warnings")).isFalse();
        page.click("#to-phases");
        assertThat(isInSight("#phases tbody tr")).isTrue();
    }

    @Test
    void aCompilerThatIsASliverIsZoomedToUntilTheFirstChoice() {
        String callers = IntStream.range(0, 40).mapToObj(i -> "f" + i).collect(Collectors.joining(";"));
        page = BROWSER.open(
                folder,
                Script.file(
                        folder,
                        "t;main;draw 990",
                        "t;main;" + callers + ";LLVMRunPasses@libLLVM.so;" + callers + " 10"));
        assertThat(BROWSER.hover(3, 0.9).get(0)).isEqualTo("LLVMRunPasses");
        assertThat(page.textContent("#chips")).isEqualTo("zoom");
        page.keyboard().press("Escape");
        assertThat(BROWSER.hover(2, 0.5).get(0)).isEqualTo("draw");
    }

    @Test
    void noChoiceMovesAPartOrAButton() {
        page = BROWSER.open(folder, sample("meadow"));
        String placesOfParts = """
                parts => parts.map(part => {
                  const {x, y, width, height} = part.getBoundingClientRect();
                  return [part.id, x, y, width, part.id === 'panel' || height].join();
                })""";
        String parts =
                "#strip, #tracks, #flame-scroll, #panel, #tabs, #query, #magnify, #clear, #thread, #show-longest";
        Object places = page.evalOnSelectorAll(parts, placesOfParts);
        List<Runnable> choices = List.of(
                () -> BROWSER.drag(0, 0.3, 0.9),
                () -> page.click("#magnify"),
                () -> page.click("#show-longest"),
                () -> page.click("#passes tbody tr"),
                () -> page.fill("#query", "llvm"),
                () -> page.click("#frame-programs-0"),
                () -> page.click("#show-notes"),
                () -> page.keyboard().press("Escape"),
                () -> page.click("#more-facts"));
        for (Runnable choice : choices) {
            choice.run();
            assertThat(page.evalOnSelectorAll(parts, placesOfParts)).isEqualTo(places);
        }
        assertThat(page.inputValue("#query")).as("Esc only closed the notes").isEqualTo("llvm");
    }

    @Test
    void escapeReturnsToThePlaceInAListAndALinkScrollsToItsRow() {
        page = BROWSER.open(folder, sample("stutter.trace"));
        page.click("[data-tab=functions]");
        BROWSER.scrollThroughPanel();
        String id = page.locator("#functions tbody tr").nth(70).getAttribute("id");
        page.locator("#" + id).scrollIntoViewIfNeeded();
        double y = page.locator("#" + id).boundingBox().y;
        page.click("#" + id);
        page.keyboard().press("Escape");
        assertThat(page.locator("#" + id).boundingBox().y).isEqualTo(y);
        assertThat(page.getAttribute("tr:focus", "id")).isEqualTo(id);

        page.click("[data-tab=passes]");
        BROWSER.scrollThroughPanel();
        page.locator("#passes tbody tr").nth(35).click();
        page.reload();
        page.waitForSelector("[data-ready]");
        assertThat(isInSight("#passes tr[aria-current=true]")).isTrue();
    }

    @Test
    void aDragOnTheStripSelectsARangeAndAMagnifiedTimelineFollowsTheKeys() {
        page = BROWSER.open(folder, sample("meadow"));
        BROWSER.drag("#strip", 1, 0.3, 0.7);
        assertThat(BROWSER.rows("frames")).extracting(row -> row.get(1)).containsExactly("76", "51");

        page.click("#frames-51");
        page.click("#magnify");
        page.focus("#strip");
        page.keyboard().press("ArrowRight");
        assertThat(BROWSER.rows("frames")).extracting(row -> row.get(1)).containsExactly("76");
        assertThat(fragment("left")).isEqualTo(fragment("from"));
        long fromNanos = fragment("from");
        page.focus("#tracks");
        page.keyboard().press("ArrowRight");
        assertThat(fragment("left")).isEqualTo(fragment("from")).isGreaterThan(fromNanos);
    }

    private long fragment(String name) {
        return Long.parseLong(
                (String) page.evaluate("name => new URLSearchParams(location.hash.slice(1)).get(name)", name));
    }

    private boolean isInSight(String row) {
        return (Boolean) page.evalOnSelector(row, """
                row => {
                  const [own, panel] = [row, row.closest('#panel')].map(one => one.getBoundingClientRect());
                  return own.top >= panel.top && own.bottom <= Math.min(innerHeight, panel.bottom + 1);
                }""");
    }
}
