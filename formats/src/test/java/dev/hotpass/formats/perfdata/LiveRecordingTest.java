package dev.hotpass.formats.perfdata;

import static dev.hotpass.formats.perfdata.Workshop.stacks;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.symbols.SymbolOptions;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Recording;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fresh recordings of the workload, against what its source says. */
class LiveRecordingTest {
    private static final String FOLD = "shader::fold(int)";
    private static final String RECORD = "perf record -q -N -e cpu-clock:u -F 1000 -o perf.data ";

    private Workshop shop;

    @BeforeEach
    void build(@TempDir Path folder) throws Exception {
        shop = new Workshop(folder);
        shop.requirePerf("");
        shop.buildWorkload("game", "-fomit-frame-pointer");
    }

    @Test
    void unwindsThroughASignalHandlerToTheEntryPoint() throws Exception {
        shop.run(RECORD + "--call-graph dwarf,32768 -m 8M ./game signal");

        Recording recording = shop.read("perf.data");

        assertThat(stacks(recording).stream().filter(stack -> stack.endsWith(FOLD)))
                .hasSizeGreaterThan(50)
                .allMatch(
                        stack -> stack.matches(
                                "game;_start;.*;main;.*;handle\\(int\\);shader::compile\\(int\\)(;void shader::visit<int>\\(int\\))+;[^;]*"));
        assertThat(recording.facts().unwindFailures())
                .isLessThan(recording.samples().size() / 10);
    }

    @Test
    void aMissingOrRebuiltBinaryCutsStacksOffUntilTheRightOneIsSupplied() throws Exception {
        shop.run(RECORD + "--call-graph dwarf -m 4M ./game; mkdir -p build/out; mv game build/out/renamed");
        Recording missing = shop.read("perf.data");
        shop.buildWorkload("game", "-O2");
        Recording rebuilt = shop.read("perf.data");
        Recording supplied = shop.read("perf.data", shop.symfs("build"));

        assertThat(stacks(missing)).anyMatch(stack -> stack.matches("game;game\\[\\+\\p{XDigit}+]"));
        assertThat(missing.facts().unwindFailures())
                .isGreaterThan(missing.samples().size() * 9L / 10);
        assertThat(stacks(rebuilt)).isEqualTo(stacks(missing));
        assertThat(rebuilt.facts().warnings().toString()).contains("game: not used", "build ID");
        assertThat(stacks(supplied)).anyMatch(stack -> stack.matches("renamed worker;.*;work\\(void\\*\\);.*fold.*"));
        assertThat(supplied.facts().warnings()).isEmpty();
    }

    @Test
    void aSwitchWeighsTheTimeUntilItsThreadRunsAgain() throws Exception {
        shop.requirePerf("-e sched:sched_switch");
        shop.run("perf record -q -N -e sched:sched_switch --switch-events -g -o perf.data sleep 0.1");
        // The times of the samples and of the switches back in, as perf prints them. The longest step is the sleep.
        double[] seconds = shop.run(
                        "perf script -i perf.data --ns --show-switch-events -G -F time,event | grep -v 'SWITCH OUT' | cut -d: -f1")
                .lines()
                .filter(line -> !line.isBlank())
                .mapToDouble(Double::parseDouble)
                .toArray();
        double waitedSeconds = 0;
        for (int i = 1; i < seconds.length; i++) {
            waitedSeconds = Math.max(waitedSeconds, seconds[i] - seconds[i - 1]);
        }
        Recording recording = shop.read("perf.data");

        assertThat(recording.event()).isEqualTo(Event.OFF_CPU);
        assertThat(IntStream.range(0, recording.samples().size())
                        .mapToLong(recording.samples()::weight)
                        .max()
                        .orElseThrow())
                .isBetween(Math.round(waitedSeconds * 1e9) - 100, Math.round(waitedSeconds * 1e9) + 100);
    }

    @Test
    void warnsOfABinaryThatChangedSinceARecordingWithoutBuildIds() throws Exception {
        shop.run(RECORD + "-B ./game; touch -d '1 hour' game");

        assertThat(shop.read("perf.data").facts().warnings())
                .singleElement()
                .asString()
                .contains("game: changed after");
    }

    @Test
    void aDamagedBinaryCostsOnlyItsOwnNames() throws Exception {
        shop.run(RECORD + "./game; truncate -s 5000 game");

        Recording recording = shop.read("perf.data");

        assertThat(stacks(recording)).hasSizeGreaterThan(100).noneMatch(stack -> stack.contains(FOLD));
        assertThat(recording.facts().warnings()).singleElement().asString().contains("game: damaged ELF file");
    }

    @Test
    void findsInlinedCallsAndLinesForPerfDataAndForItsText() throws Exception {
        shop.run(RECORD + "-g ./game; strip -o stripped game; mkdir symbols; mv game symbols; mv stripped game");
        shop.run("perf script -i perf.data --no-inline > stripped.txt");
        List<String> source = Files.readAllLines(shop.folder().resolve("workload.cpp"));
        int hotLine = 1
                + IntStream.range(0, source.size())
                        .filter(i -> source.get(i).contains("hot line"))
                        .findFirst()
                        .orElseThrow();
        SymbolOptions inline = new SymbolOptions(shop.symfs("symbols").symfs(), List.of(), null, true, true, false);

        for (String capture : List.of("perf.data", "stripped.txt")) {
            assertThat(stacks(shop.read(capture))).noneMatch(stack -> stack.contains(FOLD));
            Recording recording = shop.read(capture, inline);
            List<String> stacks = stacks(recording);
            List<Frame> leaves = IntStream.range(0, stacks.size())
                    .filter(row -> stacks.get(row).matches(".*;shader::fold\\(int\\);(shader::)?mix.*"))
                    .mapToObj(row -> recording
                            .tables()
                            .frames()
                            .get(recording.stacks().frame(recording.samples().stack(row))))
                    .toList();
            assertThat(leaves)
                    .as(capture)
                    .hasSizeGreaterThan(stacks.size() * 8 / 10)
                    .allMatch(Frame::inlined);
            assertThat(leaves).anyMatch(leaf -> leaf.sourceLine().endsWith("/workload.cpp:" + hotLine));
        }
    }

    @Test
    void namesGeneratedCodeFromACopyOfItsPerfMap() throws Exception {
        shop.run(RECORD + "./game jit; mkdir lists; mv perf-*.map lists");

        assertThat(stacks(shop.read("perf.data"))).anyMatch(stack -> stack.matches("game;perf-\\d+\\.map\\[.*"));
        assertThat(stacks(shop.read("perf.data", shop.symfs("lists")))).contains("game;generated loop");
    }

    @Test
    void aKilledRecorderLeavesItsSamples() throws Exception {
        shop.run(RECORD + """
                -g -m 4 ./game forever & recorder=$!
                for turn in $(seq 400); do [ "$(stat -c %s perf.data || echo 0)" -gt 30000 ] && break; sleep 0.05; done
                kill -9 $recorder""");

        Recording recording = shop.read("perf.data");

        assertThat(stacks(recording).stream().filter(stack -> stack.endsWith(FOLD)))
                .hasSizeGreaterThan(100);
        assertThat(recording.facts().warnings()).singleElement().asString().contains("killed", "whole samples");
    }

    @Test
    void readsTheSameFromACompressedCopyAndKeepsWhatPrecedesACut() throws Exception {
        // On one CPU the records are in time order, so the cut takes no mapping or name that an earlier sample needs.
        shop.run("taskset -cp $(taskset -cp $$ | sed 's/.*[ ,-]//') $$; " + RECORD + "-g ./game; zstd -q perf.data");
        List<String> whole = stacks(shop.read("perf.data"));
        byte[] bytes = Files.readAllBytes(shop.folder().resolve("perf.data"));

        Recording cut = shop.read(Arrays.copyOf(bytes, bytes.length / 2));

        assertThat(stacks(shop.read("perf.data.zst"))).isEqualTo(whole);
        // The cut takes the kernel's release, without which this machine's vDSO is not trusted for names.
        assertThat(stacks(cut))
                .hasSizeBetween(whole.size() / 5, whole.size() - 1)
                .filteredOn(stack -> !stack.contains("[vdso]"))
                .hasSizeGreaterThanOrEqualTo(whole.size() / 5)
                .isSubsetOf(whole);
        assertThat(cut.facts().warnings()).singleElement().asString().contains("cut short");
    }
}
