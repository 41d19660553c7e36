package dev.hotpass.analyzer.write.export;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import dev.hotpass.analyzer.compile.Caller;
import dev.hotpass.analyzer.compile.Compile;
import dev.hotpass.analyzer.compile.Compiles;
import dev.hotpass.analyzer.compile.Wait;
import dev.hotpass.analyzer.frames.FrameReport;
import dev.hotpass.analyzer.frames.JudgedFrame;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.analyzer.model.Unit;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.proto.perfetto.Interned;
import dev.hotpass.proto.perfetto.Packet;
import dev.hotpass.proto.perfetto.PerfSample;
import dev.hotpass.proto.perfetto.SequenceDefaults;
import dev.hotpass.proto.perfetto.Timebase;
import dev.hotpass.proto.perfetto.Track;
import dev.hotpass.proto.perfetto.TrackEvent;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes a Perfetto trace: stack samples, and on tracks of their own the compiles, the waits for them and the frames.
 * Times stay as they are, and name no clock.
 */
public final class PerfettoWriter {
    private static final int PACKET_FIELD = 1;
    private static final int SEQUENCE_ID = 1;
    private static final int CLEARS_STATE = 1;
    private static final int NEEDS_STATE = 2;
    private static final int CPU_CLOCK_COUNTER = 1;
    private static final int BEGIN = 1;
    private static final int END = 2;

    /** Threads without ids get numbers above any that Linux gives. */
    private static final int FIRST_MADE_UP_ID = 1 << 23;

    /** One of the tracks of a name below a thread's. Slices that overlap go on different ones. */
    private static final class Lane {
        final long uuid;
        long endNanos;

        Lane(long uuid) {
            this.uuid = uuid;
        }
    }

    private final Recording recording;
    private final CodedOutputStream out;
    private final Map<SampledThread, Track> threadTracks = new HashMap<>();
    private final Set<Integer> describedPids = new HashSet<>();
    private final Map<List<Object>, List<Lane>> lanes = new HashMap<>();
    private final BitSet internedStacks = new BitSet();
    private final BitSet internedFrames = new BitSet();
    private final BitSet internedFunctions = new BitSet();
    private final BitSet internedLibraries = new BitSet();
    private long lastUuid;

    private PerfettoWriter(Recording recording, OutputStream out) {
        this.recording = recording;
        this.out = CodedOutputStream.newInstance(out);
    }

    /** Returns a warning for each thing that the format cannot hold. */
    public static List<String> write(
            Recording recording, Compiles compiles, @Nullable FrameReport frames, OutputStream out) throws IOException {
        PerfettoWriter writer = new PerfettoWriter(recording, out);
        long offCpuCount = writer.writeSamples();
        writer.writeCompiles(compiles);
        if (frames != null) {
            writer.writeFrames(frames);
        }

        writer.out.flush();
        return offCpuCount == 0
                ? List.of()
                : List.of("Perfetto's samples are instants, so " + Numbers.counted(offCpuCount, "off-CPU sample")
                        + " could not be written.");
    }

    /** Returns how many were left out. A sample bears its CPU's running count, from which a reader takes its weight. */
    private long writeSamples() throws IOException {
        Event event = recording.event();
        Timebase.Builder timebase = Timebase.newBuilder().setName(event.name());
        if (event.unit() == Unit.NANOSECONDS) {
            timebase.setCounter(CPU_CLOCK_COUNTER);
        } else if (event.lacksPeriods()) {
            timebase.setName(Event.SAMPLES.name());
        }
        write(Packet.newBuilder()
                .setSequenceFlags(CLEARS_STATE)
                .setDefaults(SequenceDefaults.newBuilder()
                        .setPerfSamples(
                                SequenceDefaults.OfPerfSamples.newBuilder().setTimebase(timebase))));
        SampleTable rows = recording.samples();
        Map<Integer, Long> countsByCpu = new HashMap<>();
        long offCpuCount = 0;
        for (int row : rows.rowsByTime()) {
            if (recording.tables().events().get(rows.event(row)).offCpu()) {
                offCpuCount++;
                continue;
            }
            Track.Thread thread =
                    trackOf(recording.threads().get(recording.threadOf(row))).getThread();
            PerfSample.Builder sample = PerfSample.newBuilder()
                    .setPid(thread.getPid())
                    .setTid((int) thread.getTid())
                    .setRunningCount(countsByCpu.merge(rows.cpu(row), rows.weight(row), Long::sum));
            if (rows.cpu(row) != SampleTable.NO_CPU) {
                sample.setCpu(rows.cpu(row));
            }
            Packet.Builder packet =
                    Packet.newBuilder().setTime(rows.timeNanos(row)).setSequenceFlags(NEEDS_STATE);
            if (rows.stack(row) != StackTable.EMPTY) {
                sample.setStackIid(internStack(rows.stack(row), packet));
            }
            write(packet.setPerfSample(sample));
        }
        return offCpuCount;
    }

    private long internStack(int stack, Packet.Builder packet) {
        if (isFirstUse(internedStacks, stack)) {
            Interned.Builder interned = packet.getInternedBuilder();
            Interned.Stack.Builder defined = Interned.Stack.newBuilder().setIid(stack);
            int[] frames = recording.stacks().framesLeafFirst(stack);
            for (int i = frames.length - 1; i >= 0; i--) {
                defined.addFrameIids(internFrame(frames[i], interned));
            }
            interned.addStacks(defined);
        }
        return stack;
    }

    private long internFrame(int id, Interned.Builder interned) {
        if (isFirstUse(internedFrames, id)) {
            Frame frame = recording.tables().frames().get(id);
            Function function = recording.tables().functionOf(id);
            if (isFirstUse(internedFunctions, frame.function())) {
                interned.addFunctionNames(text(frame.function() + 1L, ByteString.copyFromUtf8(function.name())));
            }
            long address = frame.elfAddress() != Frame.NO_ADDRESS
                    ? frame.elfAddress()
                    : Function.elfAddressIn(function.name());
            interned.addFrames(Interned.Frame.newBuilder()
                    .setIid(id + 1L)
                    .setFunctionNameIid(frame.function() + 1L)
                    .setMappingIid(internLibrary(function.library(), interned))
                    .setElfAddress(address == Frame.NO_ADDRESS ? 0 : address));
        }
        return id + 1L;
    }

    /** A reader puts a slash before each part of a path, so the whole path less its first is one part. */
    private long internLibrary(int id, Interned.Builder interned) {
        if (isFirstUse(internedLibraries, id)) {
            Library library = recording.tables().libraries().get(id);
            String path = library.path().startsWith("/") ? library.path().substring(1) : library.path();
            boolean isHex = library.buildId().length() % 2 == 0
                    && library.buildId().chars().allMatch(HexFormat::isHexDigit);
            interned.addPathParts(text(id + 1L, ByteString.copyFromUtf8(path)))
                    .addBuildIds(
                            text(id + 1L, ByteString.copyFrom(HexFormat.of().parseHex(isHex ? library.buildId() : ""))))
                    .addMappings(Interned.Mapping.newBuilder()
                            .setIid(id + 1L)
                            .setBuildIdIid(id + 1L)
                            .addPathPartIids(id + 1L));
        }
        return id + 1L;
    }

    private void writeCompiles(Compiles compiles) throws IOException {
        for (Compile compile : compiles.rows()) {
            writeSlice(
                    compile.thread(),
                    "Compiles",
                    compile.endNanos() - compile.wallNanos(),
                    compile.endNanos(),
                    slice(
                            "compile: " + compile.compiler(),
                            compile.callers(),
                            "phase",
                            compile.phase().name(),
                            "pass",
                            compile.pass(),
                            "programs",
                            Integer.toString(compile.work().programs())));
        }
        for (Compile compile : compiles.suspected()) {
            writeSlice(
                    compile.thread(),
                    "Compiles",
                    compile.endNanos() - compile.wallNanos(),
                    compile.endNanos(),
                    slice("suspected compile: " + compile.compiler(), compile.callers()));
        }
        for (Wait wait : compiles.waits()) {
            writeSlice(
                    wait.thread(),
                    "Waits for compiles",
                    wait.startNanos(),
                    wait.endNanos(),
                    slice(
                            (wait.isInferred() ? "likely waited for " : "waited for ")
                                    + wait.worker().name(),
                            wait.callers()));
        }
    }

    private void writeFrames(FrameReport report) throws IOException {
        for (JudgedFrame frame : report.frames()) {
            writeSlice(
                    report.thread(),
                    "Frames",
                    frame.startNanos(),
                    frame.endNanos(),
                    slice(
                            frame.isLate() ? "late frame: " + frame.cause().label() : "frame",
                            frame.callers(),
                            "index",
                            Integer.toString(frame.index()),
                            "compile ms",
                            Numbers.millis(frame.compileNanos()),
                            "source says",
                            frame.sourceVerdict()));
        }
    }

    private static TrackEvent.Builder slice(String name, List<Caller> callers, String... namesAndValues) {
        TrackEvent.Builder slice = TrackEvent.newBuilder().setType(BEGIN).setName(name);
        annotate(slice, "callers", callers.stream().map(Caller::name).collect(Collectors.joining(" < ")));
        for (int i = 0; i < namesAndValues.length; i += 2) {
            annotate(slice, namesAndValues[i], namesAndValues[i + 1]);
        }
        return slice;
    }

    private static void annotate(TrackEvent.Builder slice, String name, String value) {
        if (!value.isEmpty()) {
            slice.addAnnotations(
                    TrackEvent.Annotation.newBuilder().setName(name).setText(value));
        }
    }

    private void writeSlice(
            SampledThread thread, String trackName, long fromNanos, long toNanos, TrackEvent.Builder begin)
            throws IOException {
        List<Lane> candidates = lanes.computeIfAbsent(List.of(thread, trackName), unused -> new ArrayList<>());
        long startNanos = Math.max(0, fromNanos);
        Lane lane = candidates.stream()
                .filter(known -> known.endNanos <= startNanos)
                .findFirst()
                .orElse(null);
        if (lane == null) {
            long parentUuid = trackOf(thread).getUuid();
            lane = new Lane(++lastUuid);
            candidates.add(lane);
            write(Packet.newBuilder()
                    .setTrack(Track.newBuilder()
                            .setUuid(lane.uuid)
                            .setParentUuid(parentUuid)
                            .setName(trackName)));
        }
        lane.endNanos = toNanos;
        write(Packet.newBuilder().setTime(startNanos).setTrackEvent(begin.setTrackUuid(lane.uuid)));
        write(Packet.newBuilder()
                .setTime(toNanos)
                .setTrackEvent(TrackEvent.newBuilder().setType(END).setTrackUuid(lane.uuid)));
    }

    /** Describes the thread, and its process, on first use. */
    private Track trackOf(SampledThread thread) throws IOException {
        Track track = threadTracks.get(thread);
        if (track == null) {
            int tid = thread.tid() == SampledThread.NO_ID ? FIRST_MADE_UP_ID + threadTracks.size() : thread.tid();
            int pid = thread.pid() == SampledThread.NO_ID ? tid : thread.pid();
            String processName = recording.facts().processNames().getOrDefault(pid, pid == tid ? thread.name() : "");
            if (!processName.isEmpty() && describedPids.add(pid)) {
                write(Packet.newBuilder()
                        .setTrack(Track.newBuilder()
                                .setUuid(++lastUuid)
                                .setProcess(
                                        Track.Process.newBuilder().setPid(pid).setName(processName))));
            }
            track = Track.newBuilder()
                    .setUuid(++lastUuid)
                    .setThread(Track.Thread.newBuilder().setPid(pid).setTid(tid).setName(thread.name()))
                    .build();
            threadTracks.put(thread, track);
            write(Packet.newBuilder().setTrack(track));
        }
        return track;
    }

    private static boolean isFirstUse(BitSet used, int id) {
        boolean isFirst = !used.get(id);
        used.set(id);
        return isFirst;
    }

    private static Interned.Text text(long iid, ByteString bytes) {
        return Interned.Text.newBuilder().setIid(iid).setBytes(bytes).build();
    }

    private void write(Packet.Builder packet) throws IOException {
        out.writeMessage(PACKET_FIELD, packet.setSequenceId(SEQUENCE_ID).build());
    }
}
