package dev.hotpass.cli;

import static dev.hotpass.cli.PageFigures.MAX_ROWS;
import static dev.hotpass.cli.PageFigures.amountOf;
import static dev.hotpass.cli.PageFigures.millis;
import static dev.hotpass.cli.Run.json;
import static dev.hotpass.cli.Run.sample;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.SelectOption;
import dev.hotpass.model.text.Numbers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The page's numbers equal the command line's for the same selection. */
class ReportNumbersTest {
    private static final Path STUTTER = sample("stutter.trace");

    @RegisterExtension
    static final ReportBrowser BROWSER = new ReportBrowser();

    @TempDir
    Path folder;

    private Page page;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "captures/android/perf_display_bitmaps.data",
                "faults/compile-time/aco",
                "captures/scenes/stripped.perf-script.zst"
            })
    void thePageRanksPassesAndOtherWorkAsTheCommandDoes(String name) {
        page = BROWSER.open(folder, Run.shared(name));
        page.click("[data-tab=passes]");
        JsonNode report = json("passes", Run.shared(name));
        assertThat(BROWSER.rows("passes").stream()
                        .filter(row -> row.get(2).equals("-"))
                        .map(row -> row.get(1)))
                .containsExactlyElementsOf(report.get("work")
                        .valueStream()
                        .map(row -> millis(row, "weight"))
                        .toList());
        page.locator("#passes tr:has-text(' in ')").first().click();
        assertThat(page.textContent("#passes [aria-current=true]")).contains(millis(report.at("/work/0"), "weight"));
    }

    /** Each sentence of the first screen, and each note that only {@code --verbose} prints. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "faults/engines/supertuxkart",
                "faults/engines/chromium-swiftshader",
                "faults/pacing/halved",
                "faults/traces/unmarked.pftrace",
                "faults/compilers/simulated-mali-game.txt.zst",
                "faults/compile-time/make",
                "faults/libraries/wsl-igc.folded",
                "captures/android/perf_with_interpreter_frames.data",
                "captures/perfetto/android12-sampling.pftrace",
                "captures/waits/waits.perf-script.zst"
            })
    void thePageHasEveryVerdictCureAndDoubtThatTheCommandPrints(String name) {
        page = BROWSER.open(folder, Run.shared(name), "--show-private");
        JsonNode summary = json("summary", Run.shared(name));
        assertThat(page.textContent("#sentences"))
                .containsIgnoringWhitespaces(summary.get("verdict").asText());
        assertThat(page.textContent("#cure")).isEqualTo(summary.get("advice").asText());
        assertThat(summary.get("notes")
                        .valueStream()
                        .flatMap(note -> Stream.of(note.asText().split("(?<=\\.) (?=[A-Z])"))))
                .allSatisfy(sentence -> assertThat(page.textContent("#verdict")).contains(sentence));
    }

    @Test
    void oneClickLeadsFromTheVerdictToAdrenosPasses() {
        page = BROWSER.open(folder, Run.shared("captures/android/perf_display_bitmaps.data"));
        assertThat(page.textContent("#sentences")).contains("61 ± 8 ms", "RenderThread");
        page.click("#phases tr:has-text('code generation')");
        assertThat(BROWSER.hover(1, 0.5).get(0)).startsWith("SOLinker::backendCodeGen");
        assertThat(BROWSER.hover(1, 0.5).get(1)).startsWith("66 samples, 16.50 ms");
        assertThat(BROWSER.rows("passes").stream()
                        .filter(row -> !row.get(2).equals("-"))
                        .limit(3))
                .extracting(row -> row.get(0) + " " + row.get(1))
                .containsExactlyInAnyOrder(
                        "QGPULiteralLoweringPass 1.25", "QGPUInstructionSelector 1.25", "QGPUModuleEncoder 1.25");
        page.keyboard().press("Escape");
        page.click("#show-longest");
        assertThat(BROWSER.hover(3, 0.1).get(0))
                .as("scrolled to the compiler")
                .startsWith("GrGLProgramBuilder::CreateProgram");
        page.click("#phases tr:has-text('parse')");
        assertThat(BROWSER.hover(0, 0.5).get(1)).as("with the 5 cut-off stacks").startsWith("46 samples");
    }

    @Test
    void aDragAThreadAndACompileEachNarrowEveryTable() {
        assertThat(json("passes", STUTTER).get("attributed_samples").asInt())
                .as("cut-off stacks that were repaired")
                .isPositive();
        page = BROWSER.open(folder, STUTTER);
        assertThat(page.textContent("#warnings")).contains("cut off");
        assertTablesMatch(STUTTER);
        BROWSER.drag(1, 0.65, 0.3);
        assertThat(BROWSER.flags()).startsWith("--time");
        assertTablesMatch(STUTTER);
        page.selectOption("#thread", new SelectOption().setIndex(1));
        assertThat(BROWSER.flags()).startsWith("--tid").contains("--time");
        assertTablesMatch(STUTTER);

        page.click("#clear");
        JsonNode info = json("info", STUTTER);
        JsonNode compile = json("compiles", STUTTER).get("compiles").get(2);
        long startNanos = info.get("start_ns").asLong();
        double place =
                ((compile.get("start_ns").asLong() + compile.get("end_ns").asLong()) / 2.0 - (double) startNanos)
                        / (double) (info.get("end_ns").asLong() - startNanos);
        BROWSER.drag(0, place, place);
        assertTablesMatch(STUTTER);
        page.click("[data-tab=compiles]");
        assertThat(BROWSER.rows("compiles"))
                .containsExactly(List.of(
                        String.join(
                                " < ",
                                compile.get("callers")
                                        .valueStream()
                                        .map(JsonNode::asText)
                                        .toList()),
                        Numbers.millis(compile.get("start_ns").asLong() - startNanos),
                        millis(compile, "wall_ns"),
                        Numbers.oneDecimal(compile.get("wall_ns").asDouble() * 60 / 1e9)));
    }

    @Test
    void aSearchShowsTheShareThatFocusKeeps() {
        page = BROWSER.open(folder, STUTTER);
        page.keyboard().press("/");
        page.keyboard().type("RAGreedy|libm\\.so");
        double share = json("top", STUTTER, "--focus", "RAGreedy|libm\\.so")
                        .get("weight")
                        .asDouble()
                / json("top", STUTTER).get("weight").asDouble();
        assertThat(page.textContent("#matched")).isEqualTo(Numbers.percent(share) + " match");

        for (String query : List.of("refs:Module", "sym:^nir_", "lib:libLLVM")) {
            page.fill("#query", query);
            JsonNode matches = json("grep", "--stacks", query, STUTTER);
            assertThat(page.textContent("#matched"))
                    .as(query)
                    .isEqualTo(Numbers.percent(matches.get("stacks")
                                            .valueStream()
                                            .mapToDouble(
                                                    stack -> stack.get("weight").asDouble())
                                            .sum()
                                    / matches.get("weight").asDouble())
                            + " match");
        }
        page.fill("#query", "RAGreedy::selectOrSplit");
        assertThat(page.evalOnSelector("#flame-scroll", "box => box.scrollTop > 0"))
                .as("scrolled to the hit")
                .isEqualTo(true);
        page.keyboard().press("Escape");
        assertThat(page.locator("#flame:focus").count())
                .as("Esc leaves the field")
                .isOne();
        assertThat(page.inputValue("#query")).isNotEmpty();
    }

    @Test
    void anAddressThatTheVerdictNamesIsFoundAndFunctionsStayThoseOfTop() {
        Path capture = Run.shared("captures/programs/chromium.perf-script.zst");
        page = BROWSER.open(folder, capture);
        page.fill("#query", "chromium[+37777bf]");
        // zstdcat and awk count 2,028 of the 7,846 samples with that address.
        assertThat(page.textContent("#matched")).isEqualTo("25.8% match");
        page.click("[data-tab=functions]");
        assertThat(BROWSER.rows("functions")).containsExactly(List.of("chromium[+37777bf]", "0.00", "2028.00", "0.0%"));
        page.click("#functions tbody tr");
        assertThat(BROWSER.rows("callers").get(0).get(0)).isEqualTo("chromium[+ac67aed]");
        assertThat(BROWSER.hover(1, 0.5).get(0)).isEqualTo("chromium[+37777bf]");

        page.keyboard().press("Escape");
        page.keyboard().press("Escape");
        new PageFigures(BROWSER, capture).assertFunctions();
        page.click("#functions tbody tr");
        assertThat(page.textContent("#status"))
                .as("every place of the first row's library")
                .startsWith(Numbers.grouped(
                                json("top", capture).at("/rows/0/total_samples").asLong()) + " samples");
    }

    @Test
    void thePickerReachesTimeOffTheCpu() {
        Path capture = Run.shared("captures/android/offcpu.trace");
        page = BROWSER.open(folder, capture);
        assertThat(page.textContent("#selected")).isEqualTo(amountOf(json("top", capture)));
        page.selectOption("#series", "1");
        assertThat(page.textContent("#selected"))
                .isEqualTo(amountOf(json("top", capture, "--cpu-mode", "off")) + " waiting")
                .isEqualTo(amountOf(selected("top", capture)) + " waiting");
        assertThat(page.textContent("#sentences strong")).startsWith("Threads were waiting, off the CPU");
        assertThat(page.textContent("#timeline-legend")).contains("blocked").doesNotContain("running");
        BROWSER.drag(0, 0.3, 0.5);
        assertThat(BROWSER.flags()).contains("--time");
        assertThat(page.textContent("#selected")).startsWith(amountOf(selected("top", capture)) + " waiting");
        page.selectOption("#thread", new SelectOption().setIndex(1));
        page.click("[data-view=time]");
        assertThat(BROWSER.hover(0, 0.5).get(0)).as("the top box").doesNotContain(" ms");
        assertThat(BROWSER.hover(0, 0.5).get(1))
                .as("a wait is cut in time order too")
                .matches(".* (100\\.0|\\d?\\d\\.\\d)% of the selection");

        int waiterCount = page.locator("#thread option").count();
        page.selectOption("#thread", new SelectOption().setIndex(waiterCount - 1));
        page.selectOption("#series", "0");
        assertThat(page.inputValue("#thread")).as("the picker is never blank").isNotEmpty();
        assertThat(page.textContent("#sentences")).contains("also holds waits");
    }

    @Test
    void flagsHoldTheRulesAndTheChosenPassOrSayThatTheyCannot() throws IOException {
        Path rules = Files.writeString(
                folder.resolve("my.rules"), "hotpass-rules 1\ncompiler Mine\nfunction mine::compile\n");
        page = BROWSER.open(folder, STUTTER, "--rules", rules, "--show-private");
        page.click("#passes tr:has-text('InstCombinePass')");
        assertThat(BROWSER.flags()).startsWith("--rules", rules.toString()).contains("--focus");
        assertThat(page.textContent("#status")).startsWith(amountOf(selected("passes", STUTTER)));

        page.keyboard().press("Escape");
        page.click("#phases tr:has-text('code generation')");
        assertThat(BROWSER.flags()).doesNotContain("--focus");
        assertThat(page.textContent("#flags-gap")).startsWith("No flag keeps just phase");
    }

    @Test
    void flagsHoldTheMappingThatNamedTheFunctions() {
        Path capture = Run.shared("captures/android/perf_need_proguard_mapping.data");
        Path mapping = capture.resolveSibling("proguard_mapping.txt");
        page = BROWSER.open(folder, capture, "--proguard-mapping", mapping, "--show-private");
        assertThat(BROWSER.flags()).containsExactly("--proguard-mapping", mapping.toString());

        page.fill("#query", "ImageGridFragment.onItemClick");
        page.click("#functions tbody tr");
        JsonNode focused =
                new PageFigures(BROWSER, capture).selected("top", "--focus", "ImageGridFragment.onItemClick");
        assertThat(focused.get("samples").asInt()).isPositive();
        assertThat(page.textContent("#status")).startsWith(focused.get("samples") + " sample");
    }

    @Test
    void severalCapturesAreSelectedFromTheirOwnStarts() {
        Path other = sample("lavapipe.perf-script.zst");
        page = BROWSER.open(folder, STUTTER, other);
        BROWSER.drag(0, 0.01, 0.04);
        assertTablesMatch(STUTTER, other);
    }

    @Test
    void aComparisonShowsWhatDiffFinds() {
        Path after = sample("stutter-fixed.perf-script.zst");
        page = BROWSER.open(folder, "--base", STUTTER, after, "--thread", "RenderThread");
        JsonNode diff = json("diff", STUTTER, after, "--thread", "RenderThread", "--limit", MAX_ROWS);
        assertThat(page.textContent("#sentences strong"))
                .isEqualTo(diff.at("/summary/0").asText());
        for (String table : List.of("phases", "passes", "functions")) {
            assertThat(BROWSER.rows("changed-" + table))
                    .isNotEmpty()
                    .isEqualTo(diff.get(table)
                            .valueStream()
                            .map(row -> List.of(
                                    row.get("name").asText(),
                                    millis(row, "before_weight"),
                                    millis(row, "after_weight"),
                                    row.get("inconclusive").asBoolean()
                                            ? "inconclusive"
                                            : row.get("verdict").asText()))
                            .toList());
        }
        JsonNode phase = diff.at("/phases/0");
        page.click("#changed-phases-0");
        assertThat(BROWSER.hover(0, 0.5))
                .contains("before " + millis(phase, "before_weight") + ", after " + millis(phase, "after_weight")
                        + " ms per run");
        page.selectOption("#series", "0");
        assertThat(page.textContent("#selected")).isEqualTo(amountOf(json("top", STUTTER, "--thread", "RenderThread")));
    }

    @Test
    void anySelectionOfAnyReportGivesTheSameFiguresOnTheCommandLine() {
        Random random = new Random(13);
        for (List<String> filters : List.of(
                List.<String>of(),
                List.of("--thread", "Render", "--time", "+0.05s,+1.9s"),
                List.of("--focus", "llvm::|nir_", "--hide", "^malloc$"))) {
            page = BROWSER.open(
                    folder, Stream.concat(Stream.of(STUTTER), filters.stream()).toArray());
            assertThat(page.isVisible("#filters")).isEqualTo(!filters.isEmpty());
            for (int round = 0; round < 2; round++) {
                BROWSER.drag(0, 0.4 * random.nextDouble(), 0.55 + 0.4 * random.nextDouble());
                page.selectOption("#thread", new SelectOption().setIndex(round));
                assertTablesMatch(STUTTER);
                page.click("[data-tab=functions]");
                page.click("#sort-total");
                BROWSER.scrollThroughPanel();
                page.locator("#functions tbody tr").nth(8 + random.nextInt(40)).click();
                new PageFigures(BROWSER, STUTTER).assertCallers();
                page.keyboard().press("Escape");
                page.click("#sort-self");
            }
        }
    }

    @Test
    void theCallersOfARecursiveFunctionAreThoseOfTree() {
        Path capture = Script.file(folder, "t;main;a;walk;b;walk;leaf 5", "t;main;a;walk 2", "t;main;c;walk;walk 3");
        page = BROWSER.open(folder, capture);
        page.click("#functions tr:has-text('walk')");
        new PageFigures(BROWSER, capture).assertCallers();
        assertThat(BROWSER.rows("callers"))
                .extracting(row -> row.get(0) + row.get(3))
                .containsExactly("b5", "walk3", "a2");
    }

    @Test
    void theWorstFrameTakesOneClickAndAgreesWithFrames() {
        Path capture = Run.shared("captures/scenes/named.perf-script.zst");
        Path log = capture.resolveSibling("named.frames.tsv");
        JsonNode report = json("frames", capture, "--frames", log);
        page = BROWSER.open(folder, capture, "--frames", log);
        assertThat(page.textContent("#sentences")).startsWith("13 of 250 frames were lost to shader compilation");
        assertThat(BROWSER.rows("frames")).containsExactlyInAnyOrderElementsOf(PageFigures.lateFrameRows(report));
        page.click("#show-longest");
        JsonNode worst = report.at("/frames/15");
        assertThat(BROWSER.rows("causes").get(0)).startsWith("compile", millis(worst, "compile_ns"));
        assertThat(page.textContent("#path")).contains("rhi::Draw < OpenInventory");
        assertThat(BROWSER.rows("passes").get(0)).startsWith(worst.get("pass").asText());
        assertThat(page.textContent("#frame-advice")).contains("5 programs", "draw with it once");
        assertTablesMatch(capture);

        page.focus("#strip");
        for (int step = 0; step < 15; step++) {
            page.keyboard().press("ArrowRight");
        }
        assertThat(BROWSER.rows("frames"))
                .singleElement()
                .satisfies(row -> assertThat(row).startsWith("waited-for-compile", "165"));
        assertThat(BROWSER.rows("passes")).as("the worker's").isNotEmpty();
        assertThat(page.textContent("#timeline-legend")).contains("blocked", "starved", "waited-for-compile");
    }

    @Test
    void adrenosPassesHaveTheirErrorsOrderAndCaveat() {
        Path capture = Run.shared("captures/android/perf_display_bitmaps.data");
        page = BROWSER.open(folder, capture);
        assertTablesMatch(capture);
        assertThat(page.textContent("#panel")).contains("Too few samples to rank");
    }

    private static void assertTablesMatch(Path... captures) {
        new PageFigures(BROWSER, captures).assertFunctionsAndPasses();
    }

    private static JsonNode selected(String command, Path capture) {
        return new PageFigures(BROWSER, capture).selected(command);
    }
}
