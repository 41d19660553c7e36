package dev.hotpass.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * What was written against release 0.1.0 keeps working. The expected results are that release's own, so a failure here
 * is a broken promise, unless CHANGELOG.md has an upgrade step for it. Later versions may add flags, fields, and columns after the last.
 */
class ReleaseTest {
    private static final Path RELEASE = Run.ROOT.resolve("cli/src/test/resources/release-0.1.0");

    @TempDir
    Path folder;

    @Test
    void commandsKeepTheirFlags() throws IOException {
        assertThat(flags()).containsAll(released("flags.txt"));
    }

    /** A line for each flag and operand, and one for each thing that it accepts. */
    static Set<String> flags() {
        Set<String> lines = new TreeSet<>();
        for (String command : Commands.NAMES) {
            CommandSpec spec = Commands.named(command).spec();
            for (OptionSpec option : spec.options()) {
                for (String name : option.names()) {
                    describe(command + " " + name, option, lines);
                }
            }
            spec.positionalParameters().forEach(operand -> describe(command + " #" + operand.index(), operand, lines));
        }
        return lines;
    }

    private static void describe(String name, ArgSpec argument, Set<String> lines) {
        String line = name + (argument.arity().max() == 0 ? "" : " VALUE");
        lines.add(line);
        if (argument.isMultiValue()) {
            lines.add(line + "...");
        }
        if (argument.completionCandidates() != null) {
            argument.completionCandidates().forEach(choice -> lines.add(name + " " + choice));
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("runs")
    void runsKeepTheirExitCodesFieldsAndColumns(String commandLine, List<String> expected) throws Exception {
        assertThat(outcomeOf(commandLine, folder)).containsAll(expected);
    }

    static Stream<Arguments> runs() throws IOException {
        return Stream.of(String.join("\n", released("runs.txt")).split("\n\n"))
                .map(run -> run.lines().toList())
                .map(lines -> Arguments.of(lines.get(0), lines.subList(1, lines.size())));
    }

    /** The exit code, then each JSON field with its type, or each column with its place. */
    static Set<String> outcomeOf(String commandLine, Path folder) throws Exception {
        if (commandLine.contains("scratch/libdraw.so")) {
            Files.writeString(folder.resolve("draw.c"), "int draw(int x) { return x + 1; }\n");
            Tool.named("ld.lld");
            Tool.named("clang").run(folder, (Object[])
                    "-g -shared -nostdlib -fuse-ld=lld -Wl,--build-id,-Ttext=0x10000 draw.c -o libdraw.so".split(" "));
        }
        Run run = Run.hotpass(Stream.of(commandLine.split(" "))
                .map(word -> word.startsWith("samples/") ? Run.ROOT.resolve(word) : word)
                .map(word -> word.toString().startsWith("scratch/")
                        ? folder.resolve(word.toString().split("/")[1])
                        : word)
                .toArray());
        Set<String> lines = new TreeSet<>(Set.of("exit " + run.exitCode()));
        if (commandLine.endsWith("--format json")) {
            addFields("", run.json(), lines);
        } else if (commandLine.endsWith("--format csv")) {
            String[] columns = run.lines().get(0).split(",");
            for (int i = 0; i < columns.length; i++) {
                lines.add(String.format(Locale.ROOT, "column %02d %s", i, columns[i]));
            }
        } else if (commandLine.endsWith("parquet -o scratch/tables")) {
            addParquetColumns(folder.resolve("tables"), lines);
        }
        return lines;
    }

    private static void addFields(String path, JsonNode node, Set<String> lines) {
        if (node.isArray()) {
            node.forEach(element -> addFields(path + "[]", element, lines));
        }
        node.properties().forEach(field -> addFields(path + "." + field.getKey(), field.getValue(), lines));
        String type =
                node.isIntegralNumber() ? "integer" : node.getNodeType().name().toLowerCase(Locale.ROOT);
        lines.add("field " + path + " " + (path.equals(".schema") ? node : type));
    }

    private static void addParquetColumns(Path tables, Set<String> lines) throws Exception {
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement()) {
            for (String table : List.of("samples.parquet", "stacks.parquet", "frames.parquet")) {
                try (ResultSet columns = statement.executeQuery("DESCRIBE FROM '" + tables.resolve(table) + "'")) {
                    for (int i = 0; columns.next(); i++) {
                        lines.add(table + " " + i + " " + columns.getString(1) + " " + columns.getString(2));
                    }
                }
            }
        }
    }

    @Test
    void everyKindOfRuleKeepsItsMeaning() {
        Path capture = Script.file(
                folder,
                "Painter1;draw;call@libmyrt.so;link@libmygl.so;forge::compileAll;forge::Translator::run;fold_constants 1",
                "Boss;load;forge::compileOne;tidy_up;opt::Manager::apply;opt::Inline::apply 2",
                "Boss;load;forge::compileOne;opt::Manager::apply 3",
                "worker;job;f@libforge.so;inner::run;lower_io_impl 4",
                "worker;job;f@libforge.so;Runner<Module, opt::Unroll>::run 5",
                "loader;static_init;f@libforge.so 6",
                "loader;tidy_up 7",
                "loader;[unknown]@libwhole.so 80");
        Path rules = RELEASE.resolve("every-kind.rules");

        JsonNode passes = Run.json("passes", capture, "--rules", rules);
        assertThat(passes.get("compile_samples").asInt()).isEqualTo(1 + 2 + 3 + 4 + 5);
        assertThat(rows(passes.get("passes"), "name", "compiler", "phase", "total_samples"))
                .containsExactlyInAnyOrder(
                        "Folding Forge translate 1",
                        "Inline Forge tidy 2",
                        "lower_io Forge other 4",
                        "Unroll Forge other 5");
        assertThat(Run.json("passes", capture, "--rules", rules, "--thread", "loader")
                        .get("notes")
                        .toString())
                .contains("Not counted as compile time: 80 samples");
        JsonNode compiles = Run.json("compiles", capture, "--rules", rules).get("compiles");
        assertThat(rows(compiles, "thread", "thread_kind", "caller"))
                .containsExactly("Painter1 render draw", "Boss main load", "worker background job");
    }

    private static List<String> rows(JsonNode array, String... fields) {
        List<String> rows = new ArrayList<>();
        for (JsonNode row : array) {
            rows.add(String.join(
                    " ", Stream.of(fields).map(field -> row.get(field).asText()).toList()));
        }
        return rows;
    }

    @Test
    void aProgramThatCallsEveryMethodCompilesAndPrintsTheSame() throws Exception {
        String printed = new Tool(Path.of(System.getProperty("java.home"), "bin", "java"))
                .run(
                        folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        RELEASE.resolve("EveryMethod.java"),
                        Run.sample("synthetic-adreno.trace"),
                        RELEASE.resolve("every-kind.rules"),
                        folder);
        assertThat(printed.lines()).containsSubsequence(released("EveryMethod.txt"));
    }

    private static List<String> released(String name) throws IOException {
        return Files.readAllLines(RELEASE.resolve(name));
    }
}
