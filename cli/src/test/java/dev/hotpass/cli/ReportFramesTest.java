package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static dev.hotpass.cli.Run.json;
import static dev.hotpass.cli.Run.sample;
import static dev.hotpass.cli.Run.shared;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.SelectOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The page leads from a late frame to its worker, its program and its passes. */
class ReportFramesTest {
    @RegisterExtension
    static final ReportBrowser BROWSER = new ReportBrowser();

    @TempDir
    Path folder;

    private Page page;

    @Test
    void aMarkIsOnTheTimeline() throws IOException {
        Path marked = folder.resolve("marked");
        hotpass("pack", sample("meadow"), "-o", marked).succeeded();
        long timeNanos = json("info", marked).get("start_ns").asLong() + 1_000_000_000;
        Files.writeString(
                marked.resolve("hotpass-recording.txt"),
                "mark " + timeNanos + " %3C/script%3Eplay\n",
                StandardOpenOption.APPEND);
        page = BROWSER.open(folder, marked);

        assertThat(page.textContent("#timeline-legend")).contains("mark");
        assertThat(
                        page.evaluate(
                                "loadCapture().then(({ series }) => series[0].marks.map(({ name, at }) => `${name} ${at}`).join())"))
                .isEqualTo("</script>play 1000000000");
    }

    /** The game's stopwatch has water, fire and glass first drawn in its three long frames. */
    @Test
    void aFrameLeadsToItsProgramWhichFiltersEveryView() {
        Path meadow = sample("meadow");
        page = BROWSER.open(folder, meadow);
        page.click("#show-longest");
        assertThat(page.textContent("#path")).contains("compile", "RenderThread", "draw_object");
        assertThat(page.locator("#path tr[aria-current=true]").count()).isZero();
        page.focus("#frame-programs-0");
        page.keyboard().press("Enter");

        assertThat(BROWSER.rows("shaders")).extracting(row -> row.get(0)).containsExactly("fire");
        assertThat(BROWSER.flags()).containsExactly("--shader", "fire");
        assertThat(page.textContent("#panel")).contains("compiled-at-draw", "draw with it once", "--with-sources");
        assertThat(page.evaluate("loadCapture().then(capture => JSON.stringify(capture).includes('void main'))"))
                .isEqualTo(false);
        assertThat(page.textContent("#selected"))
                .startsWith(json("top", meadow, "--shader", "fire").get("samples") + " samples");
        assertThat(BROWSER.rows("passes").get(0).get(0))
                .isEqualTo(json("passes", meadow, "--shader", "fire")
                        .at("/passes/0/name")
                        .asText());
        page.click("[data-tab=frames]");
        assertThat(BROWSER.rows("frames")).extracting(row -> row.get(1)).containsExactly("76");

        page.click("[data-tab=shaders]");
        page.keyboard().press("Escape");
        assertThat(BROWSER.rows("shaders"))
                .extracting(row -> row.get(0))
                .containsExactly("fire", "glass", "water", "ground");
        page.click("[data-tab=compiles]");
        assertThat(page.textContent("#compiles")).contains("(program fire)");
    }

    @Test
    void aComparisonLeadsToTheSourcesOfAStallThatWentAway() {
        page = BROWSER.open(folder, "--base", sample("meadow"), sample("meadow-fixed"), "--with-sources");
        assertThat(BROWSER.rows("changed-stalls"))
                .extracting(row -> row.get(0) + " " + row.get(3))
                .containsExactly("fire gone", "glass gone", "water gone");
        JsonNode diff = json("diff", sample("meadow"), sample("meadow-fixed"));
        assertThat(page.textContent("#sentences"))
                .startsWith(
                        diff.at("/summary/0").asText() + diff.at("/summary/1").asText())
                .contains("Frames lost to compiles: 3 before, 0 after", "1% low");
        page.click("#changed-stalls-0");
        page.click("#frame-programs-0");

        assertThat(page.locator("#panel pre").allTextContents())
                .hasSize(2)
                .allMatch(source -> source.contains("void main"));
        hotpass("report", sample("stutter.trace"), "--with-sources").refused("recording folder");
    }

    /** The fixed game builds while loading what the other builds at each first draw. */
    @Test
    void aComparisonLeadsToAProgramThatWentAway() {
        page = BROWSER.open(folder, "--base", sample("meadow-fixed"), sample("meadow"), "--time", ",+0.7s");
        assertThat(BROWSER.rows("changed-programs"))
                .extracting(row -> row.get(0) + " " + row.get(3))
                .containsExactlyInAnyOrder("fire gone", "glass gone", "water gone");
        page.click("#changed-programs tr:has-text('glass')");

        assertThat(page.inputValue("#series")).isEqualTo("0");
        assertThat(BROWSER.flags()).endsWith("--shader", "glass");
    }

    @Test
    void aWaitNamesItsWorkersAndEachStepSelectsItsSamples() {
        page = openWaits();
        page.click("#frames-99");
        assertThat(page.locator("#path .step.awaited.certain").allTextContents())
                .satisfiesExactly(
                        first -> assertThat(first).contains("Worker1 20134 compiles", "BuildHud"),
                        second -> assertThat(second).contains("Worker2", "BuildAhead"),
                        third -> assertThat(third).contains("Worker1", "BuildHud"));
        assertThat(edgeOfStep("Worker2")).isEqualTo("solid");
        page.click("#path tr:has(.step):has-text('Worker2')");
        assertThat(BROWSER.flags()).startsWith("--tid", "20147");
        assertThat(BROWSER.rows("frames"))
                .as("the frame stays")
                .extracting(row -> row.get(1))
                .containsExactly("99");
        assertThat(BROWSER.rows("passes")).isNotEmpty();

        page.keyboard().press("Escape");
        page.click("#frames-58");
        assertThat(page.textContent("#path")).contains("in gpu-process", "BuildSmoke");

        page.keyboard().press("Escape");
        page.click("#frames-86");
        assertThat(page.textContent("#frames")).contains("perhaps lost");
        assertThat(page.locator("#path .step.possible").first().textContent()).contains("possible compile");
        assertThat(edgeOfStep("possible compile")).isEqualTo("dotted");
        assertThat(page.textContent("#panel")).contains("Possible (dotted)").doesNotContain("Inferred (dashed)");

        page.keyboard().press("Escape");
        page.click("[data-tab=passes]");
        page.click("#phases tbody tr");
        BROWSER.drag(0, 0.33, 0.47);
        assertThat(page.textContent("#chips"))
                .as("the phase ends with its range")
                .isEmpty();
        page.click("[data-tab=frames]");
        assertThat(BROWSER.rows("frames")).extracting(row -> row.get(1)).containsExactly("38", "58");
        assertThat(page.textContent("#frames-58")).contains("partly outside");

        page.click("[data-tab=functions]");
        BROWSER.scrollThroughPanel();
        page.locator("#functions tbody tr").nth(60).focus();
        for (int i = 0; i < 25; i++) {
            page.keyboard().press("ArrowUp");
            assertThat(
                            page.evaluate(
                                    "document.activeElement.getBoundingClientRect().top >= document.querySelector('#functions th').getBoundingClientRect().bottom - 1"))
                    .as("the focused row is below the sticky head")
                    .isEqualTo(true);
        }
    }

    /** That recording has switches and no wake-ups, so only timing ties the wait to its worker. */
    @Test
    void anInferredStepLooksDifferentFromTheFramesOwn() {
        Path capture = shared("captures/scenes/named.perf-script.zst");
        page = BROWSER.open(folder, capture, "--frames", capture.resolveSibling("named.frames.tsv"));
        page.click("#frames-165");
        assertThat(edgeOfStep("PsoWorker")).isEqualTo("dashed");
        assertThat(page.textContent("#path .step:has-text('PsoWorker') em")).isEqualTo("inferred");
        assertThat(page.textContent("#panel")).contains("Inferred (dashed)");

        page.keyboard().press("Escape");
        page.click("#frames-15");
        assertThat(edgeOfStep("OpenInventory")).isEqualTo("solid");
    }

    @Test
    void filtersThatCutAFrameOrLeaveOutItsWorkerSaySo() {
        page = openWaits("--thread", "RenderThread", "--time", "+3.5s,+4s");
        page.click("#frames-99");
        assertThat(page.textContent("#path tr.inert:has(.step):has-text('Worker2')"))
                .contains("BuildAhead", "leaves out");
        assertThat(page.textContent("#frame-advice")).contains("filter on time cuts this frame", "156.78 ms");

        page.click("[data-tab=compiles]");
        assertThat(page.textContent("#waits")).contains("Worker2", "leaves out");
    }

    @Test
    void aWaitForASuspectedCompileIsNotShownAsCertain() {
        page = BROWSER.open(folder, shared("captures/scenes/simulated-opaque.perf-script.zst"));
        page.click("[data-tab=compiles]");

        assertThat(page.textContent("#waits .uncertain")).contains("for a suspected compile on");
        assertThat(page.textContent("#timeline-legend")).doesNotContain("waited-for-compile");
    }

    @Test
    void aFrameThatASmallCompileTippedOverIsLost() throws IOException {
        Path capture = Script.file(
                folder,
                "RenderThread;main;update 14",
                "RenderThread;main;glLinkProgram 6",
                "RenderThread;main;update 12");
        Path log = Files.writeString(folder.resolve("frames.csv"), "start_s,end_s\n1.000,1.020\n1.020,1.030\n");
        page = BROWSER.open(folder, capture, "--frames", log);

        assertThat(page.textContent("#frames")).contains("other-work", "lost: ", "tipped it over");
    }

    @Test
    void framesThatOverlapCanEachBeReachedAndThreadsNameTheirProcess() {
        page = BROWSER.open(folder, shared("captures/perfetto/android12-sampling.pftrace"));
        page.selectOption("#process", new SelectOption().setLabel("1 lost: com.android.chrome (pid 10296)"));
        List<String> all =
                BROWSER.rows("frames").stream().map(row -> row.get(1)).toList();
        List<String> visited = new ArrayList<>();
        for (int i = 0; i < all.size(); i++) {
            page.keyboard().press(".");
            visited.add(BROWSER.rows("frames").get(0).get(1));
        }
        assertThat(visited).hasSize(15).containsExactlyInAnyOrderElementsOf(all);

        // At 3.35 s of 9, the longest frame shows above a shorter one.
        BoundingBox strip = page.locator("#strip").boundingBox();
        double x = strip.x + 170 + (strip.width - 182) * 3.35 / 9;
        page.mouse().click(x, strip.y + 9);
        assertThat(BROWSER.rows("frames").get(0).get(1)).isEqualTo("2");
        page.mouse().click(x, page.locator("#strip").boundingBox().y + 40);
        assertThat(BROWSER.rows("frames").get(0).get(1)).isNotEqualTo("2");

        page.click("#clear");
        page.click("[data-tab=compiles]");
        assertThat(page.textContent("#compiles"))
                .contains("RenderThread 2328 in com.google.android.apps.nexuslauncher");
        assertThat(page.evalOnSelectorAll(
                        "#compiles td", "cells => cells.filter(cell => cell.scrollWidth > cell.clientWidth).length"))
                .isEqualTo(0);
        assertThat(page.textContent("#thread")).contains("RenderThread 10337 in com.android.chrome");
    }

    /** The scene's source has a loader that waits for a compile, and then uploads for 20 ms. */
    @Test
    void aChainOfWaitsIsNestedAndInOrderAndAStepSelectsOnlyItself() {
        page = openWaits();
        page.click("#frames-113");
        assertThat(
                        page.evalOnSelectorAll(
                                "#path .described",
                                "rows => rows.map(row => row.style.getPropertyValue('--depth') + ' ' + row.firstChild.textContent)"))
                .isEqualTo(List.of(
                        "0 RenderThread 20102 waits for Worker1 20134",
                        "1 Worker1 20134 waits for Worker2 20147",
                        "2 Worker2 20147 compiles",
                        "1 Worker1 20134 waits for a core",
                        "1 Worker1 20134 works"));
        page.click("#path tr:has-text('UploadTextures')");
        // It shared its core, so the 20 ms took 69.
        Matcher range = Pattern.compile("20 samples, .* from (.*) to (.*) ms").matcher(page.textContent("#selected"));
        assertThat(range.matches()).as(page.textContent("#selected")).isTrue();
        assertThat(Double.parseDouble(range.group(2)) - Double.parseDouble(range.group(1)))
                .isBetween(20.0, 70.0);
    }

    @Test
    void aSliverThatACompileHandsToARasterizerIsNoStep() throws IOException {
        String wakeUp = "%s 1.0%s: 1 sched:sched_waking: comm=x pid=%d prio=120 target_cpu=000\n\n";
        String handOver = "llvmpipe-0 100/101 1.030010: PERF_RECORD_SWITCH IN\n"
                + "llvmpipe-0 100/101 1.030020: 1000000 cpu-clock:\n\t 10 rasterize (/data/libgame.so)\n\n"
                + "llvmpipe-0 100/101 1.030030: PERF_RECORD_SWITCH OUT\n"
                + wakeUp.formatted("RenderThread 100/100", "30090", 101)
                + "RenderThread 100/100 1.030100: PERF_RECORD_SWITCH OUT\n"
                + "llvmpipe-0 100/101 1.030101: PERF_RECORD_SWITCH IN\n"
                + wakeUp.formatted("llvmpipe-0 100/101", "30103", 100)
                + "llvmpipe-0 100/101 1.030104: PERF_RECORD_SWITCH OUT\n"
                + "RenderThread 100/100 1.030105: PERF_RECORD_SWITCH IN\n";
        String next = "RenderThread 100/100 1.031000";
        Path capture = Files.writeString(
                folder.resolve("capture"),
                Script.of("RenderThread;clone;main;glLinkProgram 61").replace(next, handOver + next));
        Path log = Files.writeString(folder.resolve("frames.csv"), "start_s,end_s\n1.000,1.060\n");
        assertThat(json("frames", capture, "--frames", log).at("/frames/0/path").toString())
                .contains("\"thread\":\"llvmpipe-0\",\"cause\":\"compile\"");
        page = BROWSER.open(folder, capture, "--frames", log);
        page.click("#show-longest");

        assertThat(page.textContent("#path")).contains("compiles").doesNotContain("llvmpipe");
        assertThat(BROWSER.flags()).startsWith("--tid", "100");
    }

    @Test
    void aSystemTraceOpensOnTheProcessThatLostMostAndHasEveryOther() {
        Path trace = shared("captures/perfetto/android12-sampling.pftrace");
        page = BROWSER.open(folder, trace);
        assertThat(page.textContent("#sentences")).contains("nexuslauncher (pid 1323)");
        page.click("#show-longest");
        assertThat(BROWSER.flags()).as("the launcher's RenderThread").startsWith("--tid", "2328");

        List<String> processes = page.locator("#process option").allTextContents();
        assertThat(processes).hasSize(5).first().asString().startsWith("3 lost: ");
        for (String process : processes) {
            page.selectOption("#process", new SelectOption().setLabel(process));
            assertThat(BROWSER.rows("frames"))
                    .as(process)
                    .containsExactlyInAnyOrderElementsOf(PageFigures.lateFrameRows(
                            json("frames", trace, "--pid", process.replaceAll(".*pid (\\d+).*", "$1"))));
        }
    }

    @Test
    void theButtonLeadsToAWorkersCompileThatStalledTheLongest() {
        page = BROWSER.open(folder, sample("hitches.perf-script.zst"));
        assertThat(page.textContent("#show-longest")).isEqualTo("Show the longest compile");
        page.click("#show-longest");
        page.click("[data-tab=compiles]");
        assertThat(BROWSER.rows("compiles")).extracting(row -> row.get(2)).containsExactly("541.93");
    }

    @Test
    void aBarHasItsCausesColourAndIsStripedIfTheFrameIsOnlyPerhapsLost() {
        page = openWaits();
        String barOf = "cell => getComputedStyle(cell).backgroundImage";
        List<String> bars = Stream.of(99, 12, 86)
                .map(frame -> (String) page.evalOnSelector("#frames-" + frame + " td", barOf))
                .toList();
        assertThat(bars).doesNotHaveDuplicates();
        assertThat(bars).extracting(bar -> bar.startsWith("repeating")).containsExactly(false, false, true);

        // Frame 86 lies at 3.0 s of 4.88, and frame 99 at 3.5 s.
        assertThat(page.evalOnSelector("#strip", """
                strip => [3.0, 3.5].map(seconds => {
                  const pen = new OffscreenCanvas(1, 16).getContext('2d');
                  pen.drawImage(strip, -Math.round(170 + (strip.width - 182) * seconds / 4.88), -18);
                  return pen.getImageData(0, 0, 1, 16).data.some((value, i) => i % 4 === 3 && value === 0);
                })"""))
                .as("gaps in the strip's bars")
                .isEqualTo(List.of(true, false));
        assertThat(page.textContent("#timeline-legend")).contains("perhaps lost");
    }

    @Test
    void aCompileWithoutAKnownCallerIsNotAskedForByItsCompiler() {
        page = BROWSER.open(folder, Script.file(folder, "t;LLVMRunPasses@libLLVM.so;work@libLLVM.so 30"));
        page.click("[data-tab=compiles]");
        assertThat(BROWSER.rows("compiles").get(0).get(0)).isEqualTo("(driver or cut off)");
        assertThat(page.textContent("#compiles small")).startsWith("LLVM on t");
    }

    @Test
    void everyRowOfAComparisonLeadsToSamplesAlsoAfterAStallAndWithFoldersOfRuns() throws IOException {
        for (int run = 0; run < 4; run++) {
            Path source = sample(run < 2 ? "meadow" : "meadow-fixed");
            Path copy = Files.createDirectories(folder.resolve(run < 2 ? "old" : "new"))
                    .resolve("run" + run);
            try (Stream<Path> files = Files.walk(source)) {
                for (Path file : files.toList()) {
                    Files.copy(file, copy.resolve(source.relativize(file)));
                }
            }
        }
        page = BROWSER.open(folder, "--base", folder.resolve("old"), folder.resolve("new"));
        assertThat(page.locator("#panel tr.inert").count()).isZero();
        for (String row : List.of("found-0", "found-1", "phases-0", "passes-0", "functions-0", "totals-0")) {
            page.click("#changed-stalls-0");
            assertThat(page.textContent("#series option:checked")).isEqualTo("before, run 1 of 2");
            assertThat(BROWSER.rows("frames")).extracting(cells -> cells.get(1)).containsExactly("76");
            page.click("[data-tab=changes]");
            BROWSER.scrollThroughPanel();
            page.click("#changed-" + row);
            assertThat(BROWSER.flags()).as(row).isEmpty();
            assertThat(page.textContent("#status")).as(row).matches("[1-9].* of .*");
            assertThat(page.textContent("#selected")).contains("summed over 2 runs");
            page.click("[data-tab=changes]");
        }

        String styleOf = "row => getComputedStyle(row.querySelector('span')).fontStyle";
        BROWSER.scrollThroughPanel();
        assertThat(Stream.of("RAGreedy", "SelectionDAGISel")
                        .map(pass -> page.evalOnSelector("#changed-passes tr:has-text('" + pass + "')", styleOf)))
                .as("only the first was recovered")
                .containsExactly("italic", "normal");
        page.click("#changed-wholes-0");
        assertThat(BROWSER.rows("compiles")).isNotEmpty();
    }

    private Object edgeOfStep(String text) {
        return page.evalOnSelector(
                "#path .step:has-text('" + text + "')",
                "step => getComputedStyle(step).borderLeftWidth === '0px' ? 'none' : getComputedStyle(step).borderLeftStyle");
    }

    private Page openWaits(Object... flags) {
        Path capture = shared("captures/waits/waits.perf-script.zst");
        List<Object> words = new ArrayList<>(List.of(capture, "--frames", capture.resolveSibling("waits.frames.tsv")));
        words.addAll(List.of(flags));
        return BROWSER.open(folder, words.toArray());
    }
}
