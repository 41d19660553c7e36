package dev.hotpass.formats.simpleperf;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.protobuf.CodedOutputStream;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.formats.copy.CopyMarks;
import dev.hotpass.formats.copy.Extras;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.proto.simpleperf.ContextSwitch;
import dev.hotpass.proto.simpleperf.LostSamples;
import dev.hotpass.proto.simpleperf.MappedFile;
import dev.hotpass.proto.simpleperf.MetaInfo;
import dev.hotpass.proto.simpleperf.TraceFrame;
import dev.hotpass.proto.simpleperf.TraceRecord;
import dev.hotpass.proto.simpleperf.TraceSample;
import dev.hotpass.proto.simpleperf.TraceThread;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes simpleperf's protobuf trace, which simpleperf and Android Studio open. */
public final class TraceWriter {
    static final byte[] HEADER = "SIMPLEPERF\1\0".getBytes(US_ASCII);

    private final Recording recording;
    private final CodedOutputStream out;
    private final InternTable<Event> events = new InternTable<>();
    private final InternTable<String> paths = new InternTable<>();
    private final List<InternTable<String>> symbolsByFile = new ArrayList<>();
    private final Map<Integer, SampledThread> threadsByTid = new TreeMap<>();
    private final @Nullable TraceFrame[] entriesByFrame;
    private final Set<String> losses = new LinkedHashSet<>();

    private boolean mergesThreads;

    private TraceWriter(Recording recording, OutputStream stream) {
        this.recording = recording;
        this.out = CodedOutputStream.newInstance(stream, 1 << 16);
        this.entriesByFrame = new TraceFrame[recording.tables().frames().size()];
    }

    /** Returns a warning for each thing that the format cannot hold. */
    public static List<String> write(Recording recording, OutputStream stream) throws IOException {
        TraceWriter writer = new TraceWriter(recording, stream);
        writer.out.writeRawBytes(HEADER);
        writer.writeMetaInfo();
        for (int row = 0; row < recording.samples().size(); row++) {
            writer.writeSample(row);
        }
        writer.writeExtras();
        writer.writeTables();
        writer.out.writeFixed32NoTag(0);
        writer.out.flush();
        return List.copyOf(writer.losses);
    }

    private void writeMetaInfo() throws IOException {
        BitSet sampled = recording.sampledEvents();
        MetaInfo.Builder meta = MetaInfo.newBuilder().setTracesOffCpu(false);
        for (int id = sampled.nextSetBit(0); id >= 0; id = sampled.nextSetBit(id + 1)) {
            Event event = recording.tables().events().get(id);
            events.intern(event);
            // A clock sample that came without its period must not read back as one nanosecond.
            meta.addEventNames(event.lacksPeriods() ? Event.SAMPLES.name() : event.name());
            meta.setTracesOffCpu(meta.getTracesOffCpu() || event.offCpu());
        }
        Map<String, String> properties = recording.facts().properties();
        Optional.ofNullable(properties.get("app")).ifPresent(meta::setAppPackage);
        Optional.ofNullable(properties.get("app type")).ifPresent(meta::setAppType);
        Optional.ofNullable(properties.get("android sdk")).ifPresent(meta::setAndroidSdkVersion);
        Optional.ofNullable(properties.get("android build")).ifPresent(meta::setAndroidBuildType);
        write(TraceRecord.newBuilder().setMetaInfo(meta));
    }

    private void writeSample(int row) throws IOException {
        SampleTable rows = recording.samples();
        Event event = recording.tables().events().get(rows.event(row));
        int tid = tidOf(rows.thread(row));
        long timeNanos = Math.max(0, rows.timeNanos(row));
        TraceSample.Builder sample = TraceSample.newBuilder()
                .setTimeNanos(timeNanos)
                .setTid(tid)
                .setPeriod(rows.weight(row))
                .setEventIndex(events.intern(event));
        for (int frame : recording.stacks().framesLeafFirst(rows.stack(row))) {
            sample.addFrames(entryOf(frame));
        }
        write(TraceRecord.newBuilder().setSample(sample));
        if (rows.count(row) > 1) {
            losses.add("a trace has no sample counts, so each folded stack became one sample of the whole weight.");
        }
        if (event.offCpu()) {
            write(TraceRecord.newBuilder()
                    .setContextSwitch(ContextSwitch.newBuilder()
                            .setSwitchedOn(true)
                            .setTid(tid)
                            .setTimeNanos(timeNanos + rows.weight(row))));
        }
    }

    private int tidOf(int id) {
        SampledThread thread = recording.tables().threads().get(id);
        int tid = thread.tid() == SampledThread.NO_ID ? id + 1 : thread.tid();
        SampledThread earlier = threadsByTid.put(tid, thread);
        if (earlier != null && earlier.pid() != thread.pid()) {
            mergesThreads = true;
            losses.add(
                    "a trace has one thread for each id, so threads that shared one were joined. The copy cannot pass a gate.");
        } else if (earlier != null && !earlier.name().equals(thread.name())) {
            losses.add("a trace has one name for each thread id, so renamed threads go by their last name.");
        }
        return tid;
    }

    private TraceFrame entryOf(int id) {
        TraceFrame entry = entriesByFrame[id];
        if (entry == null) {
            Frame frame = recording.tables().frames().get(id);
            Function function = recording.tables().functionOf(id);
            Library library = recording.tables().libraryOf(function);
            int file = paths.intern(library.path());
            if (file == symbolsByFile.size()) {
                symbolsByFile.add(new InternTable<>());
            }
            long address = frame.elfAddress() != Frame.NO_ADDRESS
                    ? frame.elfAddress()
                    : frame.listedAddress() != Frame.NO_ADDRESS ? frame.listedAddress() : 0;
            boolean isUnnamed = function.name().equals(Function.unnamed(library, address));
            entry = TraceFrame.newBuilder()
                    .setElfAddress(address)
                    .setFileId(file)
                    .setSymbolIndex(isUnnamed ? -1 : symbolsByFile.get(file).intern(function.name()))
                    .build();
            entriesByFrame[id] = entry;
        }
        return entry;
    }

    /** Before the count of lost samples, since other readers keep the last such record. */
    private void writeExtras() throws IOException {
        String marks = CopyMarks.besideLostSamples(
                recording.facts(), mergesThreads ? List.of(CopyMarks.Lack.THREADS) : List.of());
        Extras.write(
                recording,
                marks,
                message -> write(TraceRecord.newBuilder()
                        .setLost(LostSamples.newBuilder().setCopyExtras(message))));
    }

    private void writeTables() throws IOException {
        write(TraceRecord.newBuilder()
                .setLost(LostSamples.newBuilder()
                        .setRecorded(recording.samples().size())
                        .setLost(recording.facts().lostSamples())));
        for (int id = 0; id < paths.size(); id++) {
            write(fileRecord(id, paths.get(id), symbolsByFile.get(id)));
        }
        for (Map.Entry<Integer, SampledThread> entry : threadsByTid.entrySet()) {
            TraceThread.Builder thread = TraceThread.newBuilder()
                    .setTid(entry.getKey())
                    .setName(entry.getValue().name());
            if (entry.getValue().pid() != SampledThread.NO_ID) {
                thread.setPid(entry.getValue().pid());
            }
            write(TraceRecord.newBuilder().setThread(thread));
        }
    }

    static TraceRecord.Builder fileRecord(int id, String path, InternTable<String> symbols) {
        MappedFile.Builder file = MappedFile.newBuilder().setId(id).setPath(path);
        for (int symbol = 0; symbol < symbols.size(); symbol++) {
            file.addSymbols(symbols.get(symbol));
        }
        return TraceRecord.newBuilder().setFile(file);
    }

    private void write(TraceRecord.Builder builder) throws IOException {
        TraceRecord record = builder.build();
        out.writeFixed32NoTag(record.getSerializedSize());
        record.writeTo(out);
    }
}
