package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static dev.hotpass.cli.Run.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.model.Unit;
import dev.hotpass.analyzer.search.Query;
import dev.hotpass.analyzer.text.TextPattern;
import dev.hotpass.flamegraph.Palette;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.model.text.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the unit tests of the page's modules, and holds each rule that Java has too against Java's. */
class PageModulesTest {
    @TempDir
    static Path folder;

    private static PageModules modules;

    private final Random random = new Random(21);

    @BeforeAll
    static void install() throws IOException {
        modules = PageModules.installedIn(folder);
    }

    @Test
    void unitTestsPass() throws Exception {
        assertThat(modules.node("--test-reporter=tap", "modules.test.js")).containsPattern("# pass [1-9]");
    }

    @Test
    void numbersAreRoundedAndGroupedAlike() throws Exception {
        List<Long> values = LongStream.concat(
                        LongStream.of(0, 1, 999, 1000, 4999, 5000, 1_005_000, 999_995_000, 123_456_789_012_345L),
                        random.longs(500, 0, 1_000_000).map(steps -> steps * 2500))
                .boxed()
                .toList();
        assertTwins("page/numbers.js", "grouped", values, List::of, Numbers::grouped);
        assertTwins("page/numbers.js", "millis", values, List::of, Numbers::millis);
        assertTwins(
                "page/numbers.js",
                "counted",
                List.of(Map.entry(1, "sample"), Map.entry(0, "sample"), Map.entry(1024, "pass")),
                noun -> List.of(noun.getKey(), noun.getValue()),
                noun -> Numbers.counted(noun.getKey(), noun.getValue()));
        // Every other one lies halfway between two results.
        assertTwins(
                "page/numbers.js",
                "percent",
                LongStream.rangeClosed(0, 2000).boxed().toList(),
                part -> List.of(part, 2000),
                part -> Numbers.percent(part / 2000.0));
    }

    @Test
    void amountsAndErrorsAreWordedAlike() throws Exception {
        List<Amount> amounts = List.of(new Amount(1, 1), new Amount(1525, 1525), new Amount(12, 912_346_000));
        for (Event event : List.of(
                Event.SAMPLES,
                Event.PERIODS,
                new Event("cpu-clock", Unit.NANOSECONDS, false),
                new Event("cycles", Unit.COUNT, false))) {
            Map<String, ?> series = Map.of(
                    "isTime", event.unit() == Unit.NANOSECONDS,
                    "countsSamples", event.countsSamples(),
                    "unitName", Numbers.unitName(event));
            assertTwins(
                    "page/numbers.js",
                    "amountText",
                    amounts,
                    amount -> List.of(series, Map.of("samples", amount.samples(), "weight", amount.weight())),
                    amount -> Numbers.amount(amount, event));
            assertTwins(
                    "page/numbers.js",
                    "errorText",
                    amounts,
                    amount -> List.of(series, amount.squaredWeights()),
                    amount -> event.countsSamples() ? Numbers.weight(amount.weightError(), event.unit()) : "-");
        }
    }

    @Test
    void aFunctionsNameIsQuotedAlike() throws Exception {
        assertTwins(
                "page/flags.js",
                "focusFlag",
                List.of("run", "Pass<a*, b&>::operator()(int[2]) const", "it's \"$HOME\" `a` \\ {1}|^?+.", "描く"),
                List::of,
                name -> "--focus " + ShellWords.quoted("^" + TextPattern.quote(name) + "$"));
    }

    @Test
    void aLibraryIsNamedAlike() throws Exception {
        assertTwins(
                "page/capture.js",
                "libraryName",
                List.of("/usr/lib/libc.so.6", "[kernel.kallsyms]", "", "/memfd:jit (deleted)", "/a.apk!/lib/b.so"),
                path -> List.of(Map.of("libraries", List.of(path), "functions", Map.of("libraries", List.of(0))), 0),
                path -> new Library(path, "").fileName());
    }

    /** Each bound between two colours has a case on either side of it, for a rise and for a fall. */
    @Test
    void aChangeHasTheColourThatTheSvgGivesIt() throws Exception {
        List<List<Integer>> changes = Stream.of(0, 100, 104, 105, 124, 125, 199, 200)
                .flatMap(other -> Stream.of(List.of(100, other), List.of(other, 100)))
                .distinct()
                .toList();
        List<Path> sides = new ArrayList<>();
        for (int side : List.of(0, 1)) {
            sides.add(Files.write(
                    folder.resolve("side" + side),
                    changes.stream()
                            .map(change -> "t;f" + changes.indexOf(change) + " " + change.get(side))
                            .toList()));
        }
        hotpass("diff", sides.get(0), sides.get(1), "--flame", folder.resolve("diff.svg"))
                .succeeded();
        String svg = Files.readString(folder.resolve("diff.svg"));
        Map<String, ?> palette = Map.of("changes", Palette.changeColours(), "changeRatios", Palette.CHANGE_RATIOS);
        assertTwins(
                "page/palette.js",
                "changeFill",
                changes,
                change -> List.of(Map.of("palette", palette), change.get(0), change.get(1)),
                change -> {
                    int fill = svg.indexOf("fill=\"", svg.indexOf("<title>f" + changes.indexOf(change) + "\n"));
                    return svg.substring(fill).split("\"", 3)[1];
                });
    }

    /** The page differs from grep in two ways that the manual gives: case, and that a pattern is also tried as text. */
    @Test
    void searchesMatchWhatGrepsQueriesDo() throws Exception {
        List<String> texts = List.of(
                "llvm::PassManager::run(llvm::Module&)",
                "llvm::ModulePass::runOnModule",
                "nir_opt_algebraic",
                "/vendor/lib64/libllvm-glnext.so",
                "sym::Module_2",
                "aab",
                "éModule");
        List<String> queries = new ArrayList<>(List.of("refs:Module", "refs:module", "refs:run(llvm", "sym::Mod"));
        for (int i = 0; i < 400; i++) {
            queries.add(oneOf("", "", "sym:", "lib:") + oneOf("", "", "^", "\\b") + pattern(2) + oneOf("", "", "$"));
        }
        assertTwins("./twins.js", "searchHits", queries, query -> List.of(query, texts), text -> {
            boolean ignoresCase = !text.startsWith("refs:") && text.equals(text.toLowerCase(Locale.ROOT));
            Query query = Query.parse(text, new Query.Flags(false, ignoresCase, false, false), null);
            return texts.stream()
                    .map(searched -> !query.pattern().isFoundIn(searched)
                            ? "-"
                            : switch (query.scope()) {
                                case LINE -> "name library";
                                case FUNCTION -> "name";
                                case LIBRARY -> "library";
                            })
                    .collect(Collectors.joining(","));
        });
    }

    @Test
    void searchesTakeRe2sFlagsClassesAndEscapes() throws Exception {
        List<String> texts =
                List.of("QGPUScheduler::run", "qgpu_sched", "a.b*(c)-d", "Größe λ", "x\ty]", "A1_😀", "/lib/libQ.so");
        List<String> patterns = List.of("""
                (?i)QGPU (?i)qgpuS [[:upper:]]{4}Sched [[:^alpha:]]{3} ^[[:lower:]_]+$ [[:punct:]][[:digit:]X] (?i:QGPU)S
                Q(?i)gpus (?i)Q(?-i)gpu ((?i)Q)GPU (?P<name>GPU)S (?s)Q.P (?U)Q.*r \\Q.b*(\\E \\Qc)-d \\AQ run\\z \\pL\\pN
                \\p{Greek} \\p{Lu}{4} ^\\PL \\p{^Lu}e \\x51G \\x{3bb} \\121G []x]$ [^]\\w]{2} [)-.]d [d-]$ \\-d \\_s \\:\\:r
                [\\d\\s]y _.$ [[:space:]] [^[:ascii:]]{2} [[:word:]]{13}""".split("\\s+"));
        assertTwins("./twins.js", "searchHits", patterns, pattern -> List.of("sym:" + pattern, texts), pattern -> {
            boolean ignoresCase =
                    pattern.equals(pattern.toLowerCase(Locale.ROOT)) && !pattern.matches(".*(upper|lower).*");
            TextPattern re2 = TextPattern.of(pattern, false, ignoresCase, false);
            return texts.stream()
                    .map(text -> re2.isFoundIn(text) ? "name" : "-")
                    .collect(Collectors.joining(","));
        });
    }

    /** Each name has a box of the same width in one row of an SVG. */
    @Test
    void labelsAreShortenedAsInTheSvg() throws Exception {
        List<String> names = List.of(
                "llvm::QGPUScheduler::runOnMachineFunction",
                "QGPUPostRAVectorize::run",
                "QGPUPostRALiteralLowering::run",
                "InstCombinePass::run",
                "InstCombiner::visit",
                "SelectionDAGBuilder::visit",
                "llvm::RAGreedy::virtual#25 (recovered)",
                "libGLESv2_adreno.so[+1db2e0]",
                "nir_opt_algebraic",
                "nir_opt_dce.cold",
                "android.view.ViewGroup.layout",
                "cmd/compile/internal/ssa.(*Func).newValue",
                "<alloc::vec::Vec as core::ops::Drop>::drop",
                "py::<lambda>:/a.py",
                "描く::とても長い関数の名前です");
        Path folded = Files.write(
                folder.resolve("names"),
                names.stream().map(name -> "t;" + name + " 1").toList());
        List<String> sorted = names.stream().sorted().toList();
        assertTwins(
                "./twins.js",
                "rowLabels",
                List.of(3, 4, 7, 8, 11, 16, 24, 40),
                columns -> List.of(sorted, columns),
                columns -> {
                    long width = 20 + Math.round(names.size() * (6 + 6.65 * (columns + 0.5)));
                    String svg = hotpass("flame", folded, "--width", width)
                            .succeeded()
                            .out();
                    return Pattern.compile("([^>]*)</text></g>")
                            .matcher(svg.substring(svg.indexOf("id=\"boxes\"")))
                            .results()
                            .skip(2)
                            .map(label -> Pattern.compile("&#(\\d+);")
                                    .matcher(label.group(1).replace("&lt;", "<").replace("&gt;", ">"))
                                    .replaceAll(code -> Character.toString(Integer.parseInt(code.group(1)))))
                            .collect(Collectors.joining("\n"));
                });
    }

    @Test
    void aRangeTouchesTheFramesThatTimeSelects() throws Exception {
        Path capture = Script.file(folder, "RenderThread;main;update 31");
        Path log = Files.writeString(
                folder.resolve("frames.csv"), "start_s,end_s\n1.000,1.010\n1.010,1.020\n1.020,1.030\n");
        List<Map<String, Long>> frames = LongStream.range(0, 3)
                .mapToObj(frame -> Map.of("from", frame * 10_000_000, "to", (frame + 1) * 10_000_000))
                .toList();
        assertTwins(
                "./twins.js",
                "countTouched",
                List.of(-1L, 0L, 1L, 1000L, 1001L),
                nanos -> List.of(frames, Map.of("from", 10_000_000 - nanos, "to", 20_000_000 + nanos)),
                nanos -> json(
                                "frames",
                                capture,
                                "--frames",
                                log,
                                "--time",
                                range(10_000_000 - nanos, 20_000_000 + nanos))
                        .get("frame_count")
                        .asText());
    }

    /** One page makes the selections in turn, so that what it keeps from one is tested by the next. */
    @Test
    void bothGraphsAndTheFunctionsHoldTheFoldedStacks() throws Exception {
        Path capture = Script.file(
                folder,
                Stream.generate(() -> oneOf("t", "u", "v") + ";" + recursiveStack() + " " + (1 + random.nextInt(3)))
                        .limit(6000) // more distinct stacks than one chunk holds
                        .toArray(String[]::new));
        Path report = folder.resolve("report.html");
        hotpass("report", capture, "-o", report).succeeded();
        List<List<?>> calls = new ArrayList<>();
        List<List<String>> selections = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            long fromNanos = random.nextInt(6000) * 1_000_000L;
            long toNanos = fromNanos + (i % 3 == 0 ? 20 : 20 + random.nextInt(6000)) * 1_000_000L;
            String thread = i % 2 == 0 ? "" : oneOf("t", "u", "v");
            calls.add(List.of(report.toString(), thread, fromNanos, toNanos));
            selections.add(Script.fold(capture, "--time", range(fromNanos, toNanos), "--thread", thread + "$"));
        }

        List<JsonNode> shown = modules.call("./twins.js", "samplesShown", calls);
        for (int i = 0; i < calls.size(); i++) {
            assertThat(selections.get(i)).isNotEmpty();
            Map<String, Long> samples = new TreeMap<>();
            shown.get(i).forEachEntry((key, count) -> samples.put(key, count.asLong()));
            assertThat(samples).as("%s", calls.get(i)).isEqualTo(samplesOf(selections.get(i)));
        }
    }

    /** The samples of each box, by its graph and its path from the root, and of each function. */
    private static Map<String, Long> samplesOf(List<String> folded) {
        Map<String, Long> samples = new TreeMap<>();
        for (String line : folded) {
            long count = Long.parseLong(line.substring(line.indexOf(' ') + 1));
            List<String> names = List.of(
                    line.substring(line.indexOf(';') + 1, line.indexOf(' ')).split(";"));
            List<String> leafFirst = new ArrayList<>(names);
            Collections.reverse(leafFirst);
            for (int depth = 1; depth <= names.size(); depth++) {
                samples.merge("down;" + String.join(";", names.subList(0, depth)), count, Long::sum);
                samples.merge("up;" + String.join(";", leafFirst.subList(0, depth)), count, Long::sum);
            }
            samples.merge("self;" + leafFirst.get(0), count, Long::sum);
            names.stream().distinct().forEach(name -> samples.merge("total;" + name, count, Long::sum));
        }
        return samples;
    }

    private String recursiveStack() {
        return Stream.generate(() -> oneOf("a", "a", "b", "c", "f" + random.nextInt(30)))
                .limit(1 + random.nextInt(7))
                .collect(Collectors.joining(";"));
    }

    private String pattern(int depth) {
        return Stream.generate(() -> (depth > 0 && random.nextInt(4) == 0
                                ? "(" + pattern(depth - 1) + "|" + pattern(depth - 1) + ")"
                                : oneOf("a", "l", "m", "M", "o", "_", ".", "\\.", "\\w", "\\d", "[a-m]", "[^:]"))
                        + oneOf("", "", "", "*", "+", "?", "{2}", "{1,2}"))
                .limit(1 + random.nextInt(3))
                .collect(Collectors.joining());
    }

    private String oneOf(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static String range(long fromNanos, long toNanos) {
        return String.format(Locale.ROOT, "+%.9fs,+%.9fs", fromNanos / 1e9, toNanos / 1e9);
    }

    private static <T> void assertTwins(
            String module, String function, List<T> cases, Function<T, List<?>> arguments, Function<T, String> java)
            throws IOException, InterruptedException {
        List<JsonNode> results =
                modules.call(module, function, cases.stream().map(arguments).toList());
        for (int i = 0; i < cases.size(); i++) {
            assertThat(results.get(i).asText())
                    .as("%s%s", function, arguments.apply(cases.get(i)))
                    .isEqualTo(java.apply(cases.get(i)));
        }
    }
}
