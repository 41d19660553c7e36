package dev.hotpass.formats.simpleperf;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.formats.input.ReadOptions;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.model.text.Printable;
import dev.hotpass.proto.simpleperf.TraceFrame;
import dev.hotpass.proto.simpleperf.TraceRecord;
import dev.hotpass.proto.simpleperf.TraceSample;
import dev.hotpass.proto.simpleperf.TraceThread;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Reads what {@code simpleperf report-sample} prints, by turning it into the trace that it would have written. Its plain
 * text names files, symbols and events in each sample; the text of {@code --dump-protobuf-report} numbers them.
 *
 * <pre>
 * sample:
 *   event_type: cpu-clock
 *   time: 676374949488641
 *   vaddr_in_file: 1274fc
 *   file: /system/lib64/libc.so
 *   symbol: malloc
 * </pre>
 */
public final class TraceText {
    private final CaptureInput input;
    private final BufferedReader lines;
    private final InternTable<String> events = new InternTable<>();
    private final InternTable<String> paths = new InternTable<>();
    private final List<InternTable<String>> symbolsByFile = new ArrayList<>();
    private final Map<Integer, String> threadNames = new TreeMap<>();
    private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
    private TraceRecord.Builder record = TraceRecord.newBuilder();
    private long lineNumber;
    private boolean hasSeenEnd;

    private TraceText(CaptureInput input) {
        this.input = input;
        lines = new BufferedReader(new InputStreamReader(input.stream(), UTF_8));
    }

    public static boolean recognizes(CaptureInput input) throws IOException {
        return input.startsWith("meta_info:") || input.startsWith("magic: SIMPLEPERF");
    }

    public static void read(CaptureInput input, ReadOptions options, RecordingBuilder recording) throws IOException {
        TraceText text = new TraceText(input);
        new TraceReader(input, text.new Trace(), options, recording).read();
        if (!text.hasSeenEnd) {
            recording.warnOfLoss(
                    "is cut short at line " + Numbers.grouped(text.lineNumber) + ". Print the recording again.");
        }
    }

    /** Translates as it is read, so that no more than a record is held. */
    private final class Trace extends InputStream {
        private InputStream ready = new ByteArrayInputStream(TraceWriter.HEADER);
        private boolean hasLines = true;

        @Override
        public int read() throws IOException {
            return fill().read();
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            return length == 0 ? 0 : fill().read(bytes, offset, length);
        }

        private InputStream fill() throws IOException {
            while (ready.available() == 0 && hasLines) {
                hasLines = translateLine();
                ready = new ByteArrayInputStream(pending.toByteArray());
                pending.reset();
            }
            return ready;
        }
    }

    private boolean translateLine() throws IOException {
        String line = lines.readLine();
        if (line == null) {
            // Without the count that follows the samples, the last of them may lack frames.
            if (hasSeenEnd) {
                write(record);
            }
            writeTables();
            return false;
        }
        lineNumber++;
        int colon = line.indexOf(':');
        if (colon > 0 && !line.startsWith(" ")) {
            write(record);
            open(line.substring(0, colon));
        } else if (colon > 0) {
            try {
                set(line.substring(0, colon).strip(), line.substring(colon + 1).strip());
            } catch (NumberFormatException e) {
                if (lines.ready()) {
                    throw input.error(
                            "line " + Numbers.grouped(lineNumber),
                            Printable.excerpt(line.strip()) + " holds no number. Print the recording again.");
                }
            }
        }
        return true;
    }

    private void open(String heading) {
        record = TraceRecord.newBuilder();
        switch (heading.startsWith("sample ") ? "sample" : heading) {
            case "sample" -> record.getSampleBuilder();
            case "meta_info" -> record.getMetaInfoBuilder();
            case "context_switch" -> record.getContextSwitchBuilder();
            case "lost_situation" -> record.getLostBuilder();
            case "file" -> record.getFileBuilder();
            case "thread" -> record.getThreadBuilder();
            default -> {}
        }
        hasSeenEnd |= record.hasLost();
    }

    private void set(String field, String value) {
        switch (record.getKindCase() + " " + field) {
            case "SAMPLE time" -> record.getSampleBuilder().setTimeNanos(Long.parseLong(value));
            case "SAMPLE event_count" -> record.getSampleBuilder().setPeriod(Long.parseLong(value));
            case "SAMPLE thread_id" -> record.getSampleBuilder().setTid(Integer.parseInt(value));
            case "SAMPLE thread_name" ->
                threadNames.put(record.getSampleBuilder().getTid(), value);
            case "SAMPLE event_type" -> record.getSampleBuilder().setEventIndex(events.intern(value));
            case "SAMPLE event_type_id" -> record.getSampleBuilder().setEventIndex(Integer.parseInt(value));
            case "SAMPLE vaddr_in_file" ->
                record.getSampleBuilder()
                        .addFramesBuilder()
                        .setElfAddress(Long.parseUnsignedLong(value, 16))
                        .setSymbolIndex(-1);
            case "SAMPLE file_id" -> lastFrame().setFileId(Integer.parseInt(value));
            case "SAMPLE symbol_id" -> lastFrame().setSymbolIndex(Integer.parseInt(value));
            case "SAMPLE file" -> lastFrame().setFileId(fileId(value));
            case "SAMPLE symbol" -> name(lastFrame(), value);
            case "META_INFO event_type" -> record.getMetaInfoBuilder().addEventNames(events.get(events.intern(value)));
            case "META_INFO trace_offcpu" -> record.getMetaInfoBuilder().setTracesOffCpu(value.equals("true"));
            case "META_INFO app_package_name" -> record.getMetaInfoBuilder().setAppPackage(value);
            case "CONTEXT_SWITCH switch_on" -> record.getContextSwitchBuilder().setSwitchedOn(value.equals("true"));
            case "CONTEXT_SWITCH time" -> record.getContextSwitchBuilder().setTimeNanos(Long.parseLong(value));
            case "CONTEXT_SWITCH thread_id" -> record.getContextSwitchBuilder().setTid(Integer.parseInt(value));
            case "LOST lost_count" -> record.getLostBuilder().setLost(Long.parseLong(value));
            case "FILE id" -> record.getFileBuilder().setId(Integer.parseInt(value));
            case "FILE path" -> record.getFileBuilder().setPath(value);
            case "FILE symbol" -> record.getFileBuilder().addSymbols(value);
            case "THREAD thread_id" -> record.getThreadBuilder().setTid(Integer.parseInt(value));
            case "THREAD process_id" -> record.getThreadBuilder().setPid(Integer.parseInt(value));
            case "THREAD thread_name" -> record.getThreadBuilder().setName(value);
            default -> {}
        }
    }

    private TraceFrame.Builder lastFrame() {
        TraceSample.Builder sample = record.getSampleBuilder();
        if (sample.getFramesCount() == 0) {
            throw input.error(
                    "line " + Numbers.grouped(lineNumber), "a frame has no address. Print the recording again.");
        }
        return sample.getFramesBuilder(sample.getFramesCount() - 1);
    }

    private int fileId(String path) {
        int id = paths.intern(path);
        if (id == symbolsByFile.size()) {
            symbolsByFile.add(new InternTable<>());
        }
        return id;
    }

    /** simpleperf makes up {@code *libc.so[+1274fc]} for a frame without a name. */
    private void name(TraceFrame.Builder frame, String symbol) {
        boolean isNamed = !symbol.endsWith("[+" + Long.toHexString(frame.getElfAddress()) + "]");
        if (isNamed && frame.getFileId() >= 0 && frame.getFileId() < symbolsByFile.size()) {
            frame.setSymbolIndex(symbolsByFile.get(frame.getFileId()).intern(symbol));
        }
    }

    private void writeTables() throws IOException {
        for (int id = 0; id < paths.size(); id++) {
            write(TraceWriter.fileRecord(id, paths.get(id), symbolsByFile.get(id)));
        }
        for (Map.Entry<Integer, String> thread : threadNames.entrySet()) {
            write(TraceRecord.newBuilder()
                    .setThread(TraceThread.newBuilder().setTid(thread.getKey()).setName(thread.getValue())));
        }
        pending.write(new byte[Integer.BYTES]);
    }

    private void write(TraceRecord.Builder builder) throws IOException {
        byte[] bytes = builder.build().toByteArray();
        if (bytes.length > 0) {
            pending.write(Ints.toByteArray(Integer.reverseBytes(bytes.length)));
            pending.write(bytes);
        }
    }
}
