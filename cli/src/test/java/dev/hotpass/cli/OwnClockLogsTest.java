package dev.hotpass.cli;

import static dev.hotpass.cli.Run.hotpass;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotpass.formats.framelog.FrameLog;
import dev.hotpass.model.DisplayFrame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Logs that users already have, whose times start at zero. The true frames are those of the programs' scripts. */
class OwnClockLogsTest {
    @TempDir
    Path folder;

    private static Path program(String name) {
        return Run.shared("captures/programs/" + name);
    }

    private static List<String> longFrames(Path log, Object... more) {
        Object[] arguments = Stream.concat(
                        Stream.of("frames", program("godot.perf-script.zst"), "--frames", log), Stream.of(more))
                .toArray();
        return Run.json(arguments)
                .get("frames")
                .valueStream()
                .filter(frame ->
                        frame.get("late").asBoolean() && frame.get("index").asInt() > 0)
                .map(frame ->
                        frame.get("index").asInt() + " " + frame.get("cause").asText())
                .toList();
    }

    @Test
    void godotsTimerGivesItsTrueFrames() {
        assertThat(longFrames(program("godot.engine-timer.csv")))
                .containsExactly(
                        "30 compile", "60 compile", "90 compile", "120 other-work", "135 other-wait", "150 compile");
    }

    /** MangoHud stopped logging after frame 120. */
    @Test
    void mangoHudGivesThemInBothOfItsUnits() throws IOException {
        List<String> expected = List.of("30 compile", "60 compile", "90 compile", "120 other-work");
        assertThat(longFrames(program("godot.mangohud.csv"))).isEqualTo(expected);
        List<String> lines = new ArrayList<>(Files.readAllLines(program("godot.mangohud.csv")));
        for (int row = 3; row < lines.size(); row++) {
            String[] cells = lines.get(row).split(",");
            cells[1] = Double.toString(Double.parseDouble(cells[1]) / 1e3);
            lines.set(row, String.join(",", cells));
        }
        lines.addAll(0, List.of("v1", "v0.8.1", "---------------------SYSTEM INFO---------------------"));
        lines.add(5, "--------------------FRAME METRICS--------------------");
        assertThat(longFrames(Files.write(folder.resolve("new.csv"), lines))).isEqualTo(expected);
    }

    @Test
    void soDoTheLengthsOfItsFramesAlone() throws IOException {
        List<String> lines = new ArrayList<>(List.of("Frame Time (us)"));
        Files.readAllLines(program("godot.mangohud.csv")).stream()
                .skip(3)
                .forEach(line -> lines.add(line.split(",")[1]));

        assertThat(longFrames(Files.write(folder.resolve("lengths.csv"), lines)))
                .containsExactly("30 compile", "60 compile", "90 compile", "120 other-work");
    }

    @Test
    void aBenchmarksFrameTimesGoEndToEnd() {
        FrameLog log = FrameLog.read(Run.shared("faults/logs/durations-only.csv"));

        assertThat(log.frames())
                .extracting(DisplayFrame::endNanos)
                .containsExactly(16_000_000L, 232_000_000L, 249_000_000L);
        assertThat(log.hasOwnClock()).isTrue();
    }

    @Test
    void gfxinfosTotalsAreToldWhatTheyLack() {
        hotpass("frames", Run.sample("stutter.trace"), "--frames", Run.shared("faults/logs/gfxinfo-summary.txt"))
                .refused("Add framestats");
    }

    @Test
    void aLogThatPolledIsRefusedWithItsSetting() throws IOException {
        List<String> lines = new ArrayList<>(List.of("fps,frametime,cpu_load,elapsed"));
        for (long row = 1; row < 50; row++) {
            lines.add("60,16.6,20," + row * 100_000_000);
        }
        hotpass("frames", Run.sample("stutter.trace"), "--frames", Files.write(folder.resolve("polled.csv"), lines))
                .refused("log_interval=0");
    }

    @ParameterizedTest
    @CsvSource({
        "minetest, engine-timer",
        "minetest, mangohud",
        "chromium, engine-timer",
        "chromium, mangohud",
        "glmark2, engine-timer",
        "glmark2, mangohud"
    })
    void anotherRunsLogIsRefused(String capture, String log) {
        hotpass("frames", program(capture + ".perf-script.zst"), "--frames", program("godot." + log + ".csv"))
                .refused("--frames-offset");
    }

    @Test
    void aLogOnAnotherClockIsMovedBackToWhereItWas() throws IOException {
        Path capture = Run.sample("hitches.perf-script.zst");
        List<String> lines = new ArrayList<>(List.of("frame,start_s,end_s"));
        List<String[]> rows = Files.readAllLines(Run.sample("hitches.frames.tsv")).stream()
                .skip(1)
                .map(line -> line.split("\t"))
                .toList();
        double zero = Double.parseDouble(rows.get(0)[1]);
        rows.forEach(cells -> lines.add(String.format(
                Locale.ROOT,
                "%s,%.6f,%.6f",
                cells[0],
                Double.parseDouble(cells[1]) - zero,
                Double.parseDouble(cells[2]) - zero)));
        Path log = Files.write(folder.resolve("zero.csv"), lines);
        JsonNode expected = Run.json("frames", capture, "--frames", Run.sample("hitches.frames.tsv"))
                .get("frames");
        JsonNode given = Run.json("frames", capture, "--frames", log, "--frames-offset", rows.get(0)[1])
                .get("frames");
        JsonNode found = Run.json("frames", capture, "--frames", log).get("frames");
        for (String wrong : List.of("+0s", "+0.5s", "+0.9s")) {
            assertThat(hotpass("frames", capture, "--frames", log, "--frames-offset", wrong, "--max-late", 0)
                            .exitCode())
                    .isIn(1, 3);
        }
        for (int frame : new int[] {25, 50, 75, 100}) {
            assertThat(given.get(frame).get("start_ns").asLong())
                    .isCloseTo(expected.get(frame).get("start_ns").asLong(), within(2_000L));
            assertThat(found.get(frame).get("cause"))
                    .isEqualTo(expected.get(frame).get("cause"));
        }
    }
}
