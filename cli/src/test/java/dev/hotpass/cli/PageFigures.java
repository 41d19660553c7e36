package dev.hotpass.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import dev.hotpass.analyzer.text.TextPattern;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.names.SymbolName;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Holds the open page's tables against the commands that its Flags field gives. Each check returns how many rows it
 * compared, so that a test can rule out that all were empty.
 */
final class PageFigures {
    static final int MAX_ROWS = 100;
    private static final int MAX_CALLERS = 12;

    private final ReportBrowser browser;
    private final Page page;
    private final List<Path> captures;

    /** @param captures those that the page shows: in a comparison, the chosen side's */
    PageFigures(ReportBrowser browser, Path... captures) {
        this.browser = browser;
        this.captures = List.of(captures);
        page = browser.page();
    }

    static String amountOf(JsonNode report) {
        return Numbers.counted(report.get("samples").asLong(), "sample") + ", " + millis(report, "weight") + " ms";
    }

    static String millis(JsonNode row, String field) {
        return Numbers.millis(row.get(field).asLong());
    }

    /** Runs a command on the captures, with the page's flags. */
    JsonNode selected(Object... command) {
        return Run.json(Stream.of(List.of(command), captures, browser.flags())
                .flatMap(List::stream)
                .toArray());
    }

    void assertFunctionsAndPasses() {
        assertFunctions();
        assertPasses();
    }

    int assertFunctions() {
        JsonNode top = selected("top", "--limit", MAX_ROWS);
        assertTotal(top);
        assertThat(rowsOf("functions"))
                .as("functions of %s", browser.flags())
                .isEqualTo(top.get("rows")
                        .valueStream()
                        .map(row -> List.of(
                                SymbolName.label(row.get("name").asText()),
                                millis(row, "self_weight"),
                                millis(row, "total_weight"),
                                shareOf(row.get("self_weight"), top.get("weight"))))
                        .toList());
        return top.get("rows").size();
    }

    /** A comparison joins overloads and libraries as diff does, so its rows are those of the capture's diff with itself. */
    int assertComparedFunctions() {
        JsonNode top = selected("top");
        assertTotal(top);
        if (top.get("samples").asLong() == 0) {
            assertThat(rowsOf("functions")).isEmpty();
            return 0;
        }
        List<List<String>> expected = selected("diff", "--limit", 0, captures.get(0))
                .get("functions")
                .valueStream()
                .filter(row -> row.get("after_weight").asLong() > 0)
                .map(row -> List.of(SymbolName.label(row.get("name").asText()), millis(row, "after_weight")))
                .toList();
        List<List<String>> shown = rowsOf("functions").stream()
                .filter(row -> !row.get(1).equals("0.00"))
                .map(row -> row.subList(0, 2))
                .toList();
        assertThat(shown).as("functions of %s", browser.flags()).isSubsetOf(expected);
        assertThat(shown.stream().map(row -> Double.parseDouble(row.get(1))))
                .isEqualTo(expected.stream()
                        .map(row -> Double.parseDouble(row.get(1)))
                        .sorted((a, b) -> Double.compare(b, a))
                        .limit(MAX_ROWS)
                        .toList());
        return shown.size();
    }

    int assertPasses() {
        JsonNode passes = selected("passes", "--limit", 0);
        // The page keeps the rows of other work that the whole capture has, whereas the command picks them for its
        // selection.
        List<List<String>> shown = rowsOf("passes");
        List<List<String>> ofPasses =
                shown.stream().filter(row -> !row.get(2).equals("-")).toList();
        if (shown.size() < MAX_ROWS) {
            assertThat(shown.stream()
                            .mapToDouble(row -> Double.parseDouble(row.get(1)))
                            .sum())
                    .isCloseTo(passes.get("compile_weight").asDouble() / 1e6, within(0.005 * shown.size() + 1e-6));
        }
        assertThat(ofPasses)
                .as("passes of %s", browser.flags())
                .extracting(row -> List.of(row.get(0), row.get(1), row.get(2), row.get(4)))
                .isEqualTo(passes.get("passes")
                        .valueStream()
                        .limit(shown.size() < MAX_ROWS ? MAX_ROWS : ofPasses.size())
                        .map(pass -> List.of(
                                pass.get("name").asText(),
                                millis(pass, "self_weight"),
                                millis(pass, "total_weight"),
                                millis(pass, "self_error")))
                        .toList());
        assertThat(browser.rows("phases"))
                .as("phases of %s", browser.flags())
                .containsExactlyInAnyOrderElementsOf(passes.get("phases")
                        .valueStream()
                        .map(row -> List.of(
                                row.get("name").asText(),
                                millis(row, "weight"),
                                shareOf(row.get("weight"), passes.get("compile_weight")),
                                Numbers.grouped(row.get("samples").asLong()),
                                millis(row, "error")))
                        .toList());
        assertThat(page.textContent("#panel").contains("Too few samples to rank"))
                .isEqualTo(passes.get("too_few_samples").asBoolean());
        return passes.get("passes").size() + passes.get("phases").size();
    }

    /** Compiles, suspected ones, and waits for them. */
    int assertCompiles(long startNanos) {
        JsonNode report = selected("compiles", "--limit", 0);
        List<List<String>> compiles = Stream.of("compiles", "suspected")
                .flatMap(kind -> report.get(kind).valueStream())
                .map(row -> List.of(Numbers.millis(row.get("start_ns").asLong() - startNanos), millis(row, "wall_ns")))
                .toList();
        assertThat(rowsOf("compiles"))
                .as("compiles of %s", browser.flags())
                .extracting(row -> row.subList(1, 3))
                .containsExactlyInAnyOrderElementsOf(compiles);
        assertThat(browser.rows("waits"))
                .as("waits of %s", browser.flags())
                .extracting(row -> row.subList(1, 3))
                .containsExactlyInAnyOrderElementsOf(report.get("waits")
                        .valueStream()
                        .map(row -> List.of(
                                Numbers.millis(row.get("start_ns").asLong() - startNanos),
                                Numbers.millis(row.get("compile_ns").asLong()
                                        + row.get("suspected_ns").asLong())))
                        .toList());
        return compiles.size();
    }

    /** With no thread chosen: to {@code frames}, a thread means the one that presents. */
    int assertLateFrames(List<?> frameFlags) {
        List<List<String>> late = lateFrameRows(
                selected(Stream.concat(Stream.of("frames"), frameFlags.stream()).toArray()));
        assertThat(rowsOf("frames")).as("frames of %s", browser.flags()).containsExactlyInAnyOrderElementsOf(late);
        return late.size();
    }

    /** The late frames of a report of {@code frames}, as the page's table has them. */
    static List<List<String>> lateFrameRows(JsonNode report) {
        return report.get("frames")
                .valueStream()
                .filter(frame -> frame.get("late").asBoolean())
                .map(frame -> List.of(
                        frame.get("cause").asText(),
                        frame.get("index").asText(),
                        Numbers.millis(frame.get("end_ns").asLong()
                                - frame.get("start_ns").asLong())))
                .toList();
    }

    /** Of the chosen function. The command line lists the thread as an outermost function's caller, and the page does not. */
    void assertCallers() {
        String name = page.getAttribute("#functions tbody tr", "title")
                .lines()
                .findFirst()
                .orElseThrow();
        JsonNode tree = selected("tree", "--depth", 2, "--callers", "^" + TextPattern.quote(name) + "$");
        assertThat(browser.rows("callers"))
                .extracting(row -> row.get(1))
                .isEqualTo(tree.get("rows")
                        .valueStream()
                        .filter(row -> row.get("depth").asInt() == 1
                                && !row.get("library").asText().isEmpty())
                        .limit(MAX_CALLERS)
                        .map(row -> millis(row, "total_weight"))
                        .toList());
    }

    private void assertTotal(JsonNode top) {
        assertThat(page.textContent("#selected")).startsWith(amountOf(top));
        if (top.get("samples").asLong() > 0) {
            assertThat(page.textContent("#status")).startsWith(amountOf(top));
        }
    }

    /** Opens the tab of that name, without the wait for two still frames that a click of the mouse has. */
    private List<List<String>> rowsOf(String tab) {
        page.evalOnSelector("[data-tab=" + tab + "]", "button => button.click()");
        return browser.rows(tab);
    }

    private static String shareOf(JsonNode part, JsonNode whole) {
        return Numbers.percent(part.asDouble() / whole.asDouble());
    }
}
