package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static dev.hotpass.cli.Run.json;
import static dev.hotpass.cli.Run.sample;
import static dev.hotpass.cli.Run.shared;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.hotpass.flamegraph.Palette;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Where the page could mislead: comparisons, filters, chosen passes, searches, and narrow windows. */
class ReportHonestyTest {
    @RegisterExtension
    static final ReportBrowser BROWSER = new ReportBrowser();

    @TempDir
    Path folder;

    private Page page;

    private static Path adreno() {
        return shared("captures/android/perf_display_bitmaps.data");
    }

    @Test
    void aCaptureInAnotherFormatOrWithAnotherSignatureIsNoChange() {
        page = BROWSER.open(folder, "--base", adreno(), adreno().resolveSibling("display_bitmaps.proto_data"));
        assertUnchangedDownTo(12);
        page = BROWSER.open(
                folder,
                "--base",
                Script.file(folder, "t;main;draw(int)@liba.so;emit 20"),
                Script.file(folder, "t;main;draw(long)@libb.so;emit 20"));
        assertUnchangedDownTo(3);
    }

    @Test
    void noBoxChangesAgainstTheCapturesOwnFoldedStacks() {
        Path capture = shared("captures/android/offcpu.trace");
        Path folded = folder.resolve("folded");
        hotpass("convert", capture, "--to", "folded", "-o", folded).succeeded();
        page = BROWSER.open(folder, "--base", capture, folded);

        assertThat(page.evaluate("""
                loadCapture().then(capture => {
                  const tree = sceneMaker(capture)(readState(capture)).callees();
                  const boxes = box => [box, ...tree.childrenOf(box).flatMap(boxes)];
                  return [boxes(tree.root).length > 500, boxes(tree.root).filter(box => box.weight !== box.baselineWeight).length];
                })""")).isEqualTo(List.of(true, 0));
    }

    @Test
    void aChosenPhaseCountsTheCutOffStacksOfBothSides() {
        String whole = "t;clone;main;glLinkProgram;LLVMRunPasses;work ";
        String cut = "t;work@libLLVM.so 6";
        Path before =
                Script.file(folder, whole + 6, cut, whole + 6, cut, whole + 6, cut, whole + 6, "t;clone;main;draw 200");
        Path after = Script.file(folder, whole + 56, "t;clone;main;draw 200");
        page = BROWSER.open(folder, "--base", before, after);
        page.click("#changed-phases-0");

        assertThat(BROWSER.hover(0, 0.5)).contains("before 42.00, after 56.00 ms per run");
    }

    private void assertUnchangedDownTo(int lastRow) {
        for (int row = 0; row <= lastRow; row += 3) {
            assertThat(BROWSER.hover(row, 0.1).get(2)).matches("before (\\S+), after \\1 ms per run");
        }
    }

    @Test
    void aBaselineThatIsCutShortWarnsOnOpeningAndNoWarningIsCut() throws IOException {
        String text = Script.of("t;main;glLinkProgram 60", "t;draw 1");
        page = BROWSER.open(
                folder,
                "--base",
                Files.writeString(folder.resolve("cut"), text.substring(0, text.length() / 2)),
                Files.writeString(folder.resolve("whole"), text));
        assertThat(page.textContent("#warnings")).contains("could not be read whole", "(before)", "ends inside");
        assertThat(page.locator("#warnings li").count()).isGreaterThan(3);
        page.click("#show-notes");
        assertThat(page.isVisible("#warnings")).isTrue();
        assertThat(page.evalOnSelector("#warnings", "list => list.scrollHeight <= list.clientHeight"))
                .isEqualTo(true);
    }

    @Test
    void aFilteredReportNamesItsFiltersAndGivesNoAllClear() {
        page = BROWSER.open(folder, sample("stutter.trace"), "--time", "+0.3s,+0.6s", "--thread", "Render");
        assertThat(page.textContent("#sentences"))
                .startsWith("The filters keep no shader compilation")
                .contains("--thread Render", "--time +0.3s,+0.6s");
        assertThat(BROWSER.flags()).containsExactly("--thread", "Render", "--time", "+0.3s,+0.6s");
        page = BROWSER.open(folder, "--base", sample("stutter.trace"), sample("stutter.trace"), "--thread", "Render");
        assertThat(page.textContent("#panel")).startsWith("All that the filters keep");
        assertThat(page.locator("#warnings li").allTextContents())
                .as("a warning that both sides have")
                .filteredOn(warning -> warning.contains("cut off"))
                .hasSize(1);
    }

    @Test
    void aChosenPassStaysChosenAndFiguresSaySo() {
        page = BROWSER.open(folder, adreno());
        String pass = "QGPUModuleEncoder";
        page.click("#passes tr:has-text('" + pass + "')");
        page.click("[data-tab=functions]");
        assertThat(page.textContent("#panel")).startsWith("Only pass " + pass);
        page.fill("#query", "llvm");
        assertThat(page.textContent("#matched")).isEqualTo("100.0% of pass " + pass + " matches");
        page.click("[data-tab=stacks]");
        page.click("#stacks tbody tr");
        assertThat(page.textContent("#chips")).contains(pass);
        assertThat(page.textContent(".frames")).contains(pass);
        assertThat(page.textContent("#status")).contains("of pass " + pass);
    }

    @Test
    void stacksHoldBothTheSearchAndTheChosenFunction() {
        page = BROWSER.open(folder, Script.file(folder, "t;main;emitA 3", "t;main;emitB 2", "t;main;draw 1"));
        page.fill("#query", "emit");
        page.click("#functions tr:has-text('emitB')");
        page.click("[data-tab=stacks]");
        assertThat(BROWSER.rows("stacks")).extracting(row -> row.get(0)).containsExactly("emitB");
        assertThat(page.textContent("#matched")).isEqualTo("100.0% of emitB matches");
        page.fill("#query", "emitA");
        assertThat(page.textContent("#matched")).isEqualTo("0.0% of emitB matches");
        page.fill("#query", "main");
        assertThat(page.textContent("#stacks")).contains("under main");
    }

    @Test
    void searchesFindWhatIsShownInPageAndSvg() throws IOException {
        Path capture = Files.writeString(
                folder.resolve("capture"),
                Script.of(
                                "t;main;Pool<int>::run(int) 1",
                                "t;main;[unknown] 2",
                                "t;main;fault@kernel 3",
                                "t;main;" + "x".repeat(20_000) + " 4")
                        .replace("/data/kernel", "[kernel.kallsyms]"));
        Path svg = folder.resolve("flame.svg");
        hotpass("flame", capture, "-o", svg).succeeded();
        // Backtracking would take hours over the long name, and the browser's time-out would end the test.
        Map<String, Integer> percents = Map.of(
                "Pool::run",
                10,
                "[unknown]",
                20,
                "[kernel.kallsyms]",
                30,
                ".*.*.*.*Module",
                0,
                "^(fa|Po)[a-z]{1,3}\\b",
                40,
                "x+$",
                40,
                "(?i)POOL",
                10,
                "[[:upper:]][[:lower:]]{3}",
                10);
        page = BROWSER.open(folder, capture);
        percents.forEach((query, percent) -> {
            page.fill("#query", query);
            assertThat(page.textContent("#matched")).as(query).isEqualTo(percent + ".0% match");
        });
        page = BROWSER.open(svg);
        page.focus("#search");
        for (String key : List.of("Shift+Tab", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowRight", "Enter")) {
            page.keyboard().press(key);
        }
        assertThat(page.getAttribute("#boxes g:focus", "aria-label"))
                .as("reached by keys")
                .startsWith("[unknown]");
        assertThat(page.isVisible("#reset")).isTrue();
        page.keyboard().press("Escape");
        page.click("#search");
        percents.forEach((query, percent) -> {
            page.fill("#query", query);
            assertThat(page.textContent("#matched")).as(query).contains(percent + ".00%");
        });
    }

    @Test
    void aPassIsFoundByItsLabelAndTimeOrderCountsOnlyTheThreadThatItDraws() {
        page = BROWSER.open(
                folder,
                Script.file(
                        folder,
                        "t;main;glLinkProgram;llvm::detail::PassModel<llvm::Function, llvm::GVNPass>::run() 2",
                        "t;main;draw 4",
                        "u;main;draw 4"));
        for (String label : List.of("^GVNPass$", "<GVNPass>::run")) {
            page.fill("#query", label);
            assertThat(page.textContent("#matched")).as(label).isEqualTo("20.0% match");
        }
        page.fill("#query", "draw");
        assertThat(page.textContent("#matched")).isEqualTo("80.0% match");
        page.click("[data-view=time]");
        assertThat(page.textContent("#matched")).isEqualTo("66.7% of t 100 matches");
    }

    @Test
    void aDifferencesGraphFindsLibrariesAndSearchesWhatVanished() {
        Path svg = folder.resolve("diff.svg");
        hotpass(
                        "diff",
                        Script.file(
                                folder, "t;main;old;emit@liba.so 10", "t;main;old 30", "t;main;draw;emit@libb.so 40"),
                        Script.file(folder, "t;main;draw;emit@libc2.so 40"),
                        "--flame",
                        svg)
                .succeeded();
        page = BROWSER.open(svg);
        page.click("#search");
        page.fill("#query", "lib:libb\\.so$");
        assertThat(page.textContent("#matched")).contains("before: 40 samples");
        page.fill("#query", "liba");
        assertThat(page.textContent("#matched")).contains("before: 10 samples", "after: 0 samples");
        page.click("#boxes g:has(text:text-is('old')) rect");
        assertThat(page.textContent("#matched")).endsWith("; 25.00% before in the zoomed box");
    }

    @Test
    void aNarrowWindowLeavesFlagsAndStatusReadable() {
        page = BROWSER.open(folder, adreno());
        page.setViewportSize(1024, 768);
        page.click("#show-longest");
        page.focus("#flags");
        assertThat(
                        page.evalOnSelector(
                                "#flags",
                                "field => field.scrollWidth <= field.clientWidth && field.selectionEnd - field.selectionStart === field.value.length"))
                .isEqualTo(true);
        assertThat(page.evalOnSelector("#status", "line => line.scrollWidth <= line.clientWidth"))
                .isEqualTo(true);
        page.setViewportSize(390, 800);
        waitUntil("document.documentElement.scrollWidth <= innerWidth");
    }

    @Test
    void changesHasEveryChangedRowAndAClickChoosesItsFunction() {
        Path before = Script.file(folder, "t;main;draw 300", "t;main;load;描く(int) 10", "t;main;load;描く(long) 10");
        Path after = Script.file(folder, "t;main;draw 300", "t;main;load;描く(int) 100", "t;main;load;描く(long) 100");
        page = BROWSER.open(folder, "--base", before, after);
        assertThat(BROWSER.rows("changed-totals"))
                .extracting(row -> row.get(0))
                .isNotEmpty()
                .isEqualTo(json("diff", before, after).get("function_totals").findValuesAsText("name"));
        page.click("#changed-functions-0");
        assertThat(page.textContent("#chips")).isEqualTo("描く");
        assertThat(page.textContent("#status")).startsWith("200 samples");
    }

    @Test
    void foldersOfRunsTellSumsFromMeansAndNameTheirFolders() throws IOException {
        for (String side : List.of("old", "new")) {
            for (int run = 0; run < 3; run++) {
                Files.writeString(
                        Files.createDirectories(folder.resolve(side + "/runs")).resolve("run" + run),
                        Script.of("RenderThread;main;glLinkProgram 50").replace("100/100", "7/1" + run));
            }
        }
        page = BROWSER.open(folder, "--base", folder.resolve("old/runs"), folder.resolve("new/runs"));
        assertThat(page.textContent("#sentences"))
                .contains("50 to 50 ms per run", "Summed over 3 captures, shader compilation took 150")
                .doesNotContain("other thread");
        assertThat(page.textContent("#selected")).contains("summed over 3 runs");
        assertThat(page.textContent("h1")).contains("old/runs → new/runs");
    }

    /** Of three runs before, one has a sample of rare. Of six after, four do: exactly double. */
    @Test
    void theMeansOfRunsKeepTheirFractionsAndColoursInPageAndSvg() throws IOException {
        for (int run = 0; run < 9; run++) {
            Files.writeString(
                    Files.createDirectories(folder.resolve(run < 3 ? "old" : "new"))
                            .resolve("run" + run),
                    "t;steady 4\n" + (run == 0 || run > 4 ? "t;rare 1\n" : ""));
        }
        Path svg = folder.resolve("diff.svg");
        hotpass("diff", folder.resolve("old"), folder.resolve("new"), "--flame", svg)
                .succeeded();
        page = BROWSER.open(folder, "--base", folder.resolve("old"), folder.resolve("new"));
        List<Object> fills = new ArrayList<>();
        for (String side : List.of("0", "1")) {
            page.selectOption("#series", side);
            assertThat(BROWSER.hover(1, 0.97)).contains("rare", "before 0.33, after 0.67 count per run");
            fills.add(BROWSER.fillOfBox(1, 0.97));
            assertThat(BROWSER.fillOfBox(1, 0.5))
                    .as("about the same, though its sum doubled")
                    .isEqualTo(Palette.changeColours().get(4));
        }

        page = BROWSER.open(svg);
        Locator box = page.locator("#boxes g:has-text('rare')");
        assertThat(box.textContent()).contains("before: 0.33 samples", "after: 0.67 samples", "+100.00%");
        assertThat(fills).containsOnly(box.locator("rect").getAttribute("fill"));
        assertThat(fills)
                .as("double or more")
                .containsOnly(Palette.changeColours().get(7));
    }

    /** All else takes twice as long, so six times as long is three times, once levelled. */
    @Test
    void aLevelledChangeSaysSoAndANoteSaysWhatThatIs() {
        List<String> before = new ArrayList<>(List.of("t;main;grown 300"));
        List<String> after = new ArrayList<>(List.of("t;main;grown 1800"));
        for (int i = 0; i < 8; i++) {
            before.add("t;main;steady" + i + " 200");
            after.add("t;main;steady" + i + " 400");
        }
        page = BROWSER.open(
                folder,
                "--base",
                Script.file(folder, before.toArray(String[]::new)),
                Script.file(folder, after.toArray(String[]::new)));

        assertThat(page.textContent("#sentences"))
                .contains("grown (+200.0% levelled)", "changed by +100.0% alike", "a \"levelled\" change has that")
                .doesNotContain("column");
        assertThat(page.textContent("#changed-found tr:has-text('self time')")).contains("grown", "+200.0% levelled");
        assertThat(page.textContent("#changed-functions-0")).contains("grown", "+200.0% levelled");
    }

    @Test
    void aComparisonComparesLateFrames() {
        page = BROWSER.open(
                folder,
                "--base",
                sample("stutter.trace"),
                "--base-frames",
                sample("stutter.frames.tsv"),
                sample("stutter-fixed.perf-script.zst"),
                "--frames",
                sample("stutter-fixed.frames.tsv"));
        assertThat(page.textContent("#sentences"))
                .startsWith("Frames lost to compiles: 3 before, 0 after.")
                .contains("Stalls that went away: draw_object < draw_scene (frames 50, 75, 100)");
        assertThat(BROWSER.rows("changed-found"))
                .as("what changed comes before what did not")
                .extracting(row -> row.get(0))
                .contains("compiling on render and main threads", "warm_up_materials", "render_loop");
        assertThat(page.locator("#panel table").nth(1).getAttribute("id")).isEqualTo("changed-found");
        assertThat(page.textContent("#changed-found-0")).contains("% levelled");
        assertThat(page.textContent("#panel")).contains("a \"levelled\" change has that taken out");
        page.click("#changed-stalls-0");
        assertThat(page.inputValue("#series")).isEqualTo("0");
        assertThat(BROWSER.rows("frames"))
                .singleElement()
                .satisfies(row -> assertThat(row).startsWith("compile", "75"));
    }

    @Test
    void suspectedCompilesAreCalledSo() {
        page = BROWSER.open(folder, shared("faults/compilers/simulated-mali-game.txt.zst"));
        page.click("[data-tab=compiles]");
        assertThat(page.textContent("#compiles .uncertain")).startsWith("suspected: ");
        assertThat(page.textContent("#timeline-legend")).contains("suspected-compile");
        assertThat(page.textContent("#suggested-rule"))
                .isEqualTo(json("compiles", shared("faults/compilers/simulated-mali-game.txt.zst"))
                        .get("suggested_rule")
                        .asText()
                        .stripTrailing());
    }

    @Test
    void foldedStacksClaimNoLostSamplesAndKnowLibc() throws IOException {
        page = BROWSER.open(folder, Files.writeString(folder.resolve("folded"), "t;draw;malloc 3\n"));
        assertThat(page.textContent("#facts")).doesNotContain("lost");
        assertThat(page.textContent("#legend")).contains("App", "System");
    }

    @Test
    void keysWorkInAPickerAndWithAltGrAndTheThemeAndEachSearchAreKept() {
        page = BROWSER.open(folder, sample("stutter.trace"));
        page.focus("#thread");
        page.keyboard().press("2");
        assertThat(page.getAttribute("[data-view=up]", "aria-pressed")).isEqualTo("true");
        page.evaluate(
                "document.body.dispatchEvent(new KeyboardEvent('keydown', {key: ']', ctrlKey: true, altKey: true, bubbles: true}))");
        assertThat(page.textContent("#selected")).contains("from");
        for (String query : List.of("llvm", "nir")) {
            page.fill("#query", query);
            page.keyboard().press("Enter");
        }
        page.evaluate("history.back()");
        waitUntil("document.getElementById('query').value === 'llvm'");
        page.click("#theme");
        page.reload();
        page.waitForSelector("[data-ready]");
        assertThat(page.getAttribute("html", "data-theme")).isEqualTo("dark");
    }

    /** Playwright's waitForFunction polls with eval, which the page's content security policy forbids. */
    private void waitUntil(String expression) {
        page.waitForCondition(() -> (Boolean) page.evaluate(expression));
    }
}
