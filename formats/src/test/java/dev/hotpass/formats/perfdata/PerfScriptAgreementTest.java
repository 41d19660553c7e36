package dev.hotpass.formats.perfdata;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.model.Function;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.Tables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fresh recordings against {@code perf script}: every sample, and 99.9% of the frames that it prints. */
class PerfScriptAgreementTest {
    private static final Pattern HEADER =
            Pattern.compile("\\s*(.*?) +(-?\\d+)/(-?\\d+) +([\\d.]+): +(\\d+) +(\\S+): *");
    private static final Pattern FRAME = Pattern.compile("\\s*(\\p{XDigit}+) (.*?)(\\+0x\\p{XDigit}+)? \\(([^()]*)\\)");

    private static Workshop shop;

    @BeforeAll
    static void build(@TempDir Path folder) throws Exception {
        shop = new Workshop(folder);
        shop.buildWorkload("framed", "-fno-omit-frame-pointer");
        shop.buildWorkload("frameless", "-fomit-frame-pointer -no-pie");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            frame pointers   | -e cpu-clock -F 5000 -g                                         | ./framed
            dwarf            | -e cpu-clock -F 2000 --call-graph dwarf -m 4M                   | ./frameless
            dwarf, signal    | -e cpu-clock -F 2000 --call-graph dwarf,16384 -m 4M             | ./frameless signal
            compressed       | -e cpu-clock -F 2000 --call-graph dwarf -m 4M -z                | ./frameless
            piped            | -e cpu-clock -F 5000 -g -o -                                    | ./framed > perf.data
            piped and packed | -e cpu-clock -F 5000 -g -z -o -                                 | ./framed > perf.data
            two events       | -e cpu-clock/period=200000/ -e page-faults/period=1/ -g         | ./framed
            a sampled group  | -e "{cpu-clock,task-clock}:S" -c 250000 -g                      | ./framed signal
            build IDs in map | -e cpu-clock -c 200000 -g --buildid-mmap                        | ./framed
            a forking build  | -e cpu-clock -F 10000 -g                                        | g++ -O2 -pthread workload.cpp
            system-wide      | -e cpu-clock -F 3000 -g -a                                      | ./framed
            """)
    void matches(String kind, String flags, String command) throws Exception {
        boolean isSystemWide = flags.endsWith("-a");
        shop.requirePerf(isSystemWide ? "-a" : "");
        shop.run("rm -f perf.data; perf record -q " + (flags.endsWith("-o -") ? "" : "-o perf.data ") + flags + " "
                + command);
        String text = shop.run(
                "perf script -i perf.data --ns --no-inline -F comm,pid,tid,time,period,event,ip,sym,symoff,dso");

        Recording recording = shop.read("perf.data");

        String[] expected = text.split("\n\n");
        assertThat(recording.samples().size()).isGreaterThan(100).isEqualTo(expected.length);
        Map<String, Integer> differences = new TreeMap<>();
        int frameCount = 0;
        for (int row = 0; row < expected.length; row++) {
            List<String> lines = new ArrayList<>(expected[row].strip().lines().toList());
            assertHeader(recording, row, lines.remove(0));
            // Whatever else runs on the machine may have no files left, or change its JIT's list between the readings.
            if (!isSystemWide || expected[row].contains("/framed)")) {
                lines.removeIf(line -> line.contains("ffffffffffffffff [unknown]")); // perf's mark for a failed unwind
                frameCount += lines.size();
                compareFrames(recording, row, lines, differences);
            }
        }
        int differing =
                differences.values().stream().mapToInt(Integer::intValue).sum();
        System.out.println(
                kind + ": " + differing + " of " + frameCount + " frames differ from perf script " + differences);
        assertThat(frameCount).isGreaterThan(1000);
        assertThat(differing).as("%s", differences).isLessThanOrEqualTo(frameCount / 1000);
        assertThat(isSystemWide ? List.of() : recording.facts().warnings()).isEmpty();
    }

    private static void assertHeader(Recording recording, int row, String line) {
        Matcher header = HEADER.matcher(line);
        assertThat(header.matches()).as(line).isTrue();
        SampleTable samples = recording.samples();
        SampledThread thread = recording.tables().threads().get(samples.thread(row));
        long nanos = samples.timeNanos(row);
        assertThat(String.format(
                        Locale.ROOT,
                        "%d/%d %d.%09d %d %s",
                        thread.pid(),
                        thread.tid(),
                        nanos / 1_000_000_000,
                        nanos % 1_000_000_000,
                        samples.weight(row),
                        recording.tables().events().get(samples.event(row)).name()))
                .isEqualTo(header.replaceFirst("$2/$3 $4 $5 $6"));
        // perf forgets a thread's name at its exit record, which a few samples follow.
        if (!header.group(1).startsWith(":")) {
            // Its text is padded, so blanks at either end of a name do not show.
            assertThat(thread.name().strip()).isEqualTo(header.group(1));
        }
    }

    /** Frames beyond the last that perf unwound are not compared; other tests check that stacks end where they should. */
    private static void compareFrames(
            Recording recording, int row, List<String> lines, Map<String, Integer> differences) {
        Tables tables = recording.tables();
        int[] frames = recording.stacks().framesLeafFirst(recording.samples().stack(row));
        for (int i = 0; i < lines.size(); i++) {
            Matcher theirs = FRAME.matcher(lines.get(i));
            assertThat(theirs.matches()).as(lines.get(i)).isTrue();
            String ours = "nothing";
            boolean agrees = false;
            if (i < frames.length) {
                Function function = tables.functionOf(frames[i]);
                ours = function.name();
                // perf names a return address as it is, and so may name the function after the one that called.
                boolean returnsToNextFunction = i > 0 && "+0x0".equals(theirs.group(3));
                agrees = Long.toHexString(tables.frames().get(frames[i]).listedAddress())
                                .equals(theirs.group(1))
                        && tables.libraryOf(function).path().equals(theirs.group(4))
                        && (returnsToNextFunction || sameName(function, theirs.group(2)));
            }
            if (!agrees) {
                differences.merge(theirs.group(2) + " (" + theirs.group(4) + ") is " + ours, 1, Integer::sum);
            }
        }
    }

    /** perf leaves out return types and parameters, and its demangler spaces templates differently. */
    private static boolean sameName(Function ours, String theirs) {
        if (!ours.isNamed() || theirs.equals(Function.UNKNOWN_NAME)) {
            return !ours.isNamed() && theirs.equals(Function.UNKNOWN_NAME);
        }
        String stem = theirs.replaceFirst("(?<=\\w)[<(].*|@plt$", "");
        return Pattern.compile("(^|[ *&])" + Pattern.quote(stem) + "($|[<(@])")
                .matcher(ours.name())
                .find();
    }
}
