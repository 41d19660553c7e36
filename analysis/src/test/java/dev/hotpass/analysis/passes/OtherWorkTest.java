package dev.hotpass.analysis.passes;

import static dev.hotpass.analysis.Play.Detail.SAMPLES;
import static dev.hotpass.analysis.Play.MS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analysis.Play;
import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.model.sums.Tally;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The rows of the compile time that lies in no pass. */
class OtherWorkTest {
    private static final String LINK = "t;main;glLinkProgram;";

    /** Recursion, the runtime, bare addresses, passes, phases and functions that rules name, in one capture or several. */
    @Test
    void onAnyTreeTheRowsOfEachPhaseAddUp() {
        List<String> frames = List.of(
                "a",
                "b",
                "c",
                "d",
                "e",
                "f",
                "10",
                "20",
                "malloc@libc.so",
                "deflate",
                "Module::~Module",
                "GVN::runOnFunction",
                "glCompileShader");
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            PassTotals totals = new PassTotals();
            Tally<String> truth = new Tally<>();
            Map<Integer, List<List<String>>> stacksByNode = new HashMap<>();
            for (int capture = random.nextInt(3); capture >= 0; capture--) {
                Play play = new Play();
                Play.Actor thread = play.thread("t");
                List<List<String>> stacksByRow = new ArrayList<>();
                for (int i = random.nextInt(40); i >= 0; i--) {
                    List<String> stack = random.ints(random.nextInt(7), 0, frames.size())
                            .mapToObj(frames::get)
                            .toList();
                    int count = 1 << random.nextInt(6);
                    thread.run("main;glLinkProgram;" + String.join(";", stack), count);
                    stacksByRow.addAll(Collections.nCopies(count, stack));
                    if (!stack.contains("GVN::runOnFunction")) {
                        truth.add(
                                stack.contains("glCompileShader") ? "compile" : "link", new Amount(count, count * MS));
                    }
                }
                int[] nodes = totals.add(play.analyse(SAMPLES));
                IntStream.range(0, nodes.length)
                        .filter(row -> nodes[row] != 0)
                        .forEach(row -> stacksByNode
                                .computeIfAbsent(nodes[row], unused -> new ArrayList<>())
                                .add(stacksByRow.get(row)));
            }

            OtherWork.Cut cut = totals.workCut();
            Tally<String> byPhase = new Tally<>();
            cut.rows().forEach(row -> byPhase.add(row.phase().name(), row.amount()));
            for (String phase : List.of("compile", "link")) {
                assertThat(byPhase.get(phase)).as("seed %d", seed).isEqualTo(truth.get(phase));
            }
            long[] counts = new long[cut.rows().size()];
            stacksByNode.forEach((node, stacks) -> {
                counts[cut.rowOf(node)] += stacks.size();
                String name = cut.rows().get(cut.rowOf(node)).name().replaceAll(".*\\[\\+(.*)]", "$1");
                assertThat(stacks)
                        .allMatch(
                                stack -> stack.contains(name)
                                        || List.of("glLinkProgram", Passes.WorkRow.SCATTERED)
                                                .contains(name),
                                "hold " + name);
            });
            assertThat(counts)
                    .as("seed %d", seed)
                    .isEqualTo(cut.rows().stream()
                            .mapToLong(row -> row.amount().samples())
                            .toArray())
                    .doesNotContain(0L);
            assertThat(cut.rows())
                    .isSortedAccordingTo(
                            Comparator.comparingLong(row -> -row.amount().weight()));
        }
    }

    @Test
    void aLargeFunctionIsSplitAndASmallOneKeepsItsCallees() {
        assertThat(rowsOf(
                        LINK + "large;parse 60",
                        LINK + "large;emit 40",
                        LINK + "small;read 30",
                        LINK + "small;write 20",
                        LINK + "GVN::runOnFunction 850"))
                .containsExactly("parse 60", "small 50", "emit 40");
    }

    @Test
    void theRuntimeAndWhatIsTooThinGoToTheCallersRow() {
        assertThat(rowsOf(
                        LINK + "parse;malloc@libc.so 200",
                        LINK + "parse;peek 4",
                        LINK + "stray 2",
                        LINK + "GVN::runOnFunction 794"))
                .containsExactly("parse 204", "(scattered) 2");
    }

    @Test
    void aFunctionThatARuleNamesIsOneRowWhoeverCallsIt() {
        assertThat(rowsOf(
                        LINK + "save;deflate;longest_match 300",
                        LINK + "store;deflate;fill_window 200",
                        LINK + "save 100"))
                .containsExactly("deflate 500 compression", "save 100");
    }

    @Test
    void aBareAddressYieldsToTheNameThatHasNearlyAllItsTime() {
        assertThat(rowsOf(LINK + "10;parse 40", LINK + "20;30 20", LINK + "emit 70", LINK + "GVN::runOnFunction 870"))
                .containsExactly("emit 70", "parse 40", "libgame.so[+20] 20");
    }

    private static List<String> rowsOf(String... folded) {
        return Play.of(folded).passes().work().stream()
                .map(row -> (row.name() + " " + row.amount().samples() + " " + row.kind()).strip())
                .toList();
    }
}
