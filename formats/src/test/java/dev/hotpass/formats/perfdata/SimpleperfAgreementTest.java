package dev.hotpass.formats.perfdata;

import static dev.hotpass.formats.perfdata.Workshop.android;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.analyzer.symbols.SymbolOptions;
import dev.hotpass.formats.files.CaptureFiles;
import dev.hotpass.formats.input.ReadOptions;
import dev.hotpass.model.Function;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.Tables;
import dev.hotpass.model.listing.SampleText;
import dev.hotpass.names.Mangling;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** simpleperf's own test captures, against its {@code report-sample} and {@code report_sample.py}. */
class SimpleperfAgreementTest {
    private record Sample(long timeNanos, int tid, String thread, String event, long weight, List<String> frames) {}

    @ParameterizedTest
    @ValueSource(
            strings = {
                "perf_display_bitmaps",
                "perf_merge1",
                "perf_merge2",
                "perf_need_proguard_mapping",
                "perf_need_proguard_mapping.deobfuscated",
                "perf_with_add_counter",
                "perf_with_callchain_record",
                "perf_with_interpreter_frames",
                "perf_with_interpreter_frames.art-frames",
                "perf_with_jit_symbol",
                "perf_with_kernel_symbols_available_true",
                "perf_with_long_callchain",
                "perf_with_multiple_pids_and_tids",
                "perf_with_trace_offcpu_v2",
                "perf_with_tracepoint_event",
                "perf_with_two_event_types",
                "runtest_two_functions_arm64_perf"
            })
    void everySampleAndFrameMatches(String reading) throws IOException {
        List<Path> mappings = reading.endsWith(".deobfuscated") ? List.of(android("proguard_mapping.txt")) : List.of();
        SymbolOptions symbols =
                new SymbolOptions(List.of(), mappings, null, false, false, reading.endsWith(".art-frames"));

        Recording recording = read(android(reading.split("\\.")[0] + ".data"), symbols);

        List<Sample> expected = inTimeOrder(expected(reading));
        List<Sample> actual = inTimeOrder(samples(recording));
        assertThat(actual.size()).isPositive().isEqualTo(expected.size());
        for (int i = 0; i < expected.size(); i++) {
            // report-sample prints a sample late, under whichever name its thread has by then.
            Sample ours = actual.get(i);
            String name = expected.get(i).thread;
            assertThat(new Sample(ours.timeNanos, ours.tid, name, ours.event, ours.weight, ours.frames))
                    .isEqualTo(expected.get(i));
            assertThat(actual.subList(i, actual.size()).stream()
                            .anyMatch(later -> later.tid == ours.tid && later.thread.equals(name)))
                    .as("%s becomes %s", ours.thread, name)
                    .isTrue();
        }
        // One capture is of /bin/sleep, which this machine may have in another build.
        assertThat(recording.facts().warnings()).allMatch(warning -> warning.contains("/bin/sleep: not used"));
    }

    @Test
    void framesAreListedAsInTheTextForm() throws IOException {
        Recording recording = read(android("perf_display_bitmaps.data"), SymbolOptions.NONE);

        List<String> lines = new ArrayList<>();
        for (int row = 0; row < recording.samples().size(); row++) {
            lines.add(SampleText.header(recording, row));
            for (int frame :
                    recording.stacks().framesLeafFirst(recording.samples().stack(row))) {
                lines.add(SampleText.frame(recording.tables(), frame));
            }
            lines.add("");
        }
        // simpleperf leaves the names that end in a hash mangled.
        Pattern hashed = Pattern.compile("_Z\\S+\\$\\p{XDigit}{32}");
        assertThat(lines)
                .isEqualTo(Files.readAllLines(android("perf_display_bitmaps.perf-script")).stream()
                        .map(line -> hashed.matcher(line.strip())
                                .replaceAll(name -> Matcher.quoteReplacement(Mangling.demangle(name.group()))))
                        .toList());
    }

    @Test
    void saysWhatWasRecorded() {
        Recording recording = read(android("perf_with_trace_offcpu_v2.data"), SymbolOptions.NONE);

        assertThat(recording.facts().properties())
                .containsEntry("app", "com.google.samples.apps.sunflower")
                .containsEntry("android sdk", "32")
                .containsEntry("architecture", "aarch64")
                .hasEntrySatisfying("device", device -> assertThat(device).startsWith("Google Pixel"))
                .hasEntrySatisfying("command", command -> assertThat(command).contains("simpleperf record "));
    }

    @Test
    void rawStacksWithoutTheirBinariesAreCountedAsCutOff() {
        Recording recording = read(android("perf_no_unwind.data"), SymbolOptions.NONE);

        assertThat(recording.facts().unwindFailures())
                .isPositive()
                .isEqualTo(recording.samples().size());
        assertThat(Workshop.stacks(recording)).allMatch(stack -> stack.contains(";"));
    }

    @Test
    void aKilledRecordingHasZerosForAHeaderAndStillGivesItsSamples(@TempDir Path folder) throws IOException {
        byte[] killed = Arrays.copyOf(Files.readAllBytes(android("perf_display_bitmaps.data")), 400_000);
        Arrays.fill(killed, 0, 104, (byte) 0);

        Recording recording = new Workshop(folder).read(killed);

        List<Long> times = samples(recording).stream().map(Sample::timeNanos).toList();
        assertThat(times.size()).isGreaterThan(100);
        assertThat(expected("perf_display_bitmaps").stream().map(Sample::timeNanos))
                .containsAll(times);
        assertThat(recording.facts().warnings()).singleElement().asString().contains("killed", "without the symbols");
    }

    private static Recording read(Path file, SymbolOptions symbols) {
        return CaptureFiles.read(file, ReadOptions.defaults().withAddresses().withSymbols(symbols));
    }

    /** report-sample holds some samples back, so its order is not the file's. */
    private static List<Sample> inTimeOrder(List<Sample> samples) {
        return samples.stream()
                .sorted(Comparator.comparingLong(Sample::timeNanos)
                        .thenComparingInt(Sample::tid)
                        .thenComparing(Sample::event))
                .toList();
    }

    private static List<Sample> samples(Recording recording) {
        Tables tables = recording.tables();
        SampleTable rows = recording.samples();
        List<Sample> samples = new ArrayList<>();
        for (int row = 0; row < rows.size(); row++) {
            SampledThread thread = tables.threads().get(rows.thread(row));
            String event = tables.events().get(rows.event(row)).name();
            List<String> frames =
                    framesUpToThreadStart(tables, recording.stacks().framesLeafFirst(rows.stack(row)));
            samples.add(new Sample(rows.timeNanos(row), thread.tid(), thread.name(), event, rows.weight(row), frames));
        }
        return samples;
    }

    /** Unlike simpleperf's other reports, report-sample stops at an unmapped caller, and at a thread's start. */
    private static List<String> framesUpToThreadStart(Tables tables, int[] leafFirst) {
        List<String> frames = new ArrayList<>();
        for (int frame : leafFirst) {
            Function function = tables.functionOf(frame);
            Library library = tables.libraryOf(function);
            if (!frames.isEmpty() && library.path().equals("unknown")) {
                break;
            }
            frames.add(Long.toHexString(tables.frames().get(frame).elfAddress()) + " " + library.path() + " "
                    + function.name());
            if (frames.size() > 1
                    && library.fileName().equals("libc.so")
                    && function.name().matches("__libc_init|__start_thread")) {
                break;
            }
        }
        return frames;
    }

    private static List<Sample> expected(String reading) throws IOException {
        String text;
        try (InputStream in = new GZIPInputStream(Files.newInputStream(android("expected/" + reading + ".txt.gz")))) {
            text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
        List<Sample> samples = new ArrayList<>();
        for (String block : text.split("\n(?=\\S)")) {
            Map<String, String> fields = new HashMap<>();
            List<String> frames = new ArrayList<>();
            for (String line : block.split("\n")) {
                String[] field = line.strip().split(": ", 2);
                fields.put(field[0], field[field.length - 1]);
                if (field[0].equals("symbol")) {
                    // simpleperf's demangler gives up on a few names that llvm-cxxfilt, and so ours, can read.
                    String name = Mangling.demangle(field[1].replaceFirst("^\\*", ""));
                    frames.add(fields.get("vaddr_in_file") + " " + fields.get("file") + " " + name);
                }
            }
            if (fields.containsKey("event_count") || "true".equals(fields.get("switch_on"))) {
                samples.add(new Sample(
                        Long.parseLong(fields.get("time")),
                        Integer.parseInt(fields.get("thread_id")),
                        fields.get("thread_name"),
                        fields.getOrDefault("event_type", ""),
                        Long.parseLong(fields.getOrDefault("event_count", "0")),
                        frames));
            }
        }
        return weighWaits(inTimeOrder(samples), text.contains("trace_offcpu: true"));
    }

    /** Off the CPU, a sample weighs the time to its thread's next record. Switches have no event, and are dropped. */
    private static List<Sample> weighWaits(List<Sample> records, boolean tracesOffCpu) {
        List<Sample> samples = new ArrayList<>();
        Map<Integer, Long> nextNanosByTid = new HashMap<>();
        for (int i = records.size() - 1; i >= 0; i--) {
            Sample one = records.get(i);
            Long next = nextNanosByTid.put(one.tid, one.timeNanos);
            boolean waits = tracesOffCpu && one.event.equals(Event.OFF_CPU.name());
            if (waits && next != null) {
                samples.add(
                        new Sample(one.timeNanos, one.tid, one.thread, one.event, next - one.timeNanos, one.frames));
            } else if (!waits && !one.event.isEmpty()) {
                samples.add(one);
            }
        }
        return samples;
    }
}
