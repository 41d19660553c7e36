package dev.hotpass.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.hotpass.analysis.frames.FrameSource;
import dev.hotpass.analysis.gate.Gatekeeper;
import dev.hotpass.analyzer.compile.Gate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the arrows of docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.hotpass");

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.hotpass.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void aPackageBeginsWithItsModulesNameUnlessTheManualListsItsTypes() throws IOException {
        String manual = Files.readString(Run.ROOT.resolve("docs/java-api.md"));
        Pattern source = Pattern.compile("(\\w+)/src/main/java/dev/hotpass/((\\w+).*)/(\\w+)\\.java");
        try (Stream<Path> files = Files.walk(Run.ROOT)) {
            List<Matcher> strays = files.map(
                            file -> source.matcher(Run.ROOT.relativize(file).toString()))
                    .filter(Matcher::matches)
                    .filter(file -> !file.group(1).equals(file.group(3)))
                    .toList();

            assertThat(strays).isNotEmpty().allSatisfy(file -> {
                String row = "| `dev.hotpass." + file.group(2).replace('/', '.') + "` |";
                List<String> types = manual.lines()
                        .filter(line -> line.startsWith(row))
                        .flatMap(line -> Stream.of(line.split("`")))
                        .toList();
                assertThat(file.group(4)).isIn(types);
            });
        }
    }

    @Test
    void oneClassDecidesEveryGate() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(Gatekeeper.class)
                .should()
                .callConstructor(Gate.class, Gate.Result.class, List.class)
                .check(CLASSES);
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.hotpass.analysis..",
                        "dev.hotpass.analyzer.compile..",
                        "dev.hotpass.analyzer.frames..",
                        "dev.hotpass.analyzer.report..")
                .and()
                .doNotBelongToAnyOf(Gatekeeper.class, Gate.class)
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Gate.Result.class)
                .check(CLASSES);
    }

    @Test
    void oneClassGivesFramesTheirDeadlinesAndSixtyHertzIsWrittenOnce() throws IOException {
        noClasses()
                .that()
                .doNotBelongToAnyOf(
                        CLASSES.get("dev.hotpass.analysis.frames.Deadlines").reflect())
                .should()
                .callConstructorWhere(target(owner(name("dev.hotpass.analysis.frames.Deadlines$Deadline"))))
                .check(CLASSES);
        assertThat(CLASSES.get(FrameSource.class).getSubclasses()).hasSize(5);
        Pattern sixty = Pattern.compile("(?m)^[^*/\"\n]*\\b(60|16_?666\\w*|16\\.6\\d*)\\b");
        List<String> holders = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Run.ROOT.resolve("analysis/src/main/java"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                sixty.matcher(Files.readString(file))
                        .results()
                        .forEach(found -> holders.add(file.getFileName().toString()));
            }
        }
        assertThat(holders).containsExactly("FrameOptions.java");
    }

    /** A command can do nothing that a user of the Java API cannot: it sees questions, options, results and their views. */
    @Test
    void commandsStayOutOfTheInternals() {
        String allowed = "dev\\.hotpass\\.(model\\.text\\.\\w+|analyzer\\.("
                + String.join(
                        "|",
                        "[A-Z]\\w+",
                        "opening\\.(BundledRules|Notes)",
                        "write\\.(view|document|lines)\\.\\w+",
                        "write\\.flame\\.FlameStyle",
                        "(text|model|transform|symbols|search|compile|frames|report)\\.\\w+")
                + "))(\\$.*)?";
        noClasses()
                .that()
                .resideInAPackage("dev.hotpass.cli..")
                .should()
                .dependOnClassesThat(
                        resideInAnyPackage(
                                        "dev.hotpass.analyzer..",
                                        "dev.hotpass.analysis..",
                                        "dev.hotpass.model..",
                                        "dev.hotpass.formats..",
                                        "dev.hotpass.symbolizer..",
                                        "dev.hotpass.proto..")
                                .and(
                                        not(
                                                nameMatching(
                                                        allowed
                                                                + "|.*\\.(RecordingFolder|BenchFolder|BenchTimes|Packing|RunFacts|SymbolizedAddresses)"))))
                .check(CLASSES);
    }

    /** Whoever depends on the analyzer inherits neither AWT nor JFreeChart's licence. */
    @Test
    void onlyChartsDraw() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.hotpass.charts..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "java.awt..", "javax.imageio..", "javax.swing..", "org.jfree..", "org.apache.batik..")
                .check(CLASSES);
        for (String module :
                List.of("proto", "names", "symbolizer", "flamegraph", "model", "formats", "analysis", "analyzer")) {
            assertThat(Path.of(System.getProperty("hotpass.root"), module, "pom.xml"))
                    .content()
                    .doesNotContain("jfree", "batik", "hotpass-charts");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "proto, names symbolizer flamegraph model formats analysis analyzer charts cli",
        "names, proto symbolizer flamegraph model formats analysis analyzer charts cli",
        "symbolizer, proto flamegraph model formats analysis analyzer cli",
        "flamegraph, proto symbolizer model formats analysis analyzer cli",
        "probe, model formats analysis analyzer record cli",
        "record, analysis analyzer.compile analyzer.frames analyzer.report analyzer.write analyzer.page charts cli",
        "analyzer, charts cli",
        "charts, formats analyzer.symbols cli",
        "formats, analysis analyzer.transform analyzer.search analyzer.compile analyzer.report analyzer.write flamegraph",
        "analysis, formats flamegraph analyzer.symbols analyzer.write analyzer.page",
        "analyzer.symbols, formats",
        "analyzer.transform, analysis analyzer.search analyzer.compile analyzer.report",
        "analyzer.search, analyzer.compile analyzer.report",
        "analyzer.frames, analyzer.search analyzer.report",
        "analyzer.compile, analyzer.frames analyzer.search analyzer.report",
        "analyzer.write, formats.files formats.folder formats.input formats.framelog",
        "analyzer.page, formats"
    })
    void arrowsPointOneWay(String user, String forbidden) {
        noClasses()
                .that()
                .resideInAPackage("dev.hotpass." + user + "..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(Stream.of(forbidden.split(" "))
                        .map(name -> "dev.hotpass." + name + "..")
                        .toArray(String[]::new))
                .check(CLASSES);
    }
}
