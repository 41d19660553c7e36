package dev.hotpass.model;

import static dev.hotpass.model.Columns.readInts;
import static dev.hotpass.model.Columns.readLongs;
import static dev.hotpass.model.Columns.readTexts;
import static dev.hotpass.model.Columns.writeInts;
import static dev.hotpass.model.Columns.writeLongs;
import static dev.hotpass.model.Columns.writeTexts;
import static java.util.Objects.checkIndex;

import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.Clock;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.model.Source;
import dev.hotpass.analyzer.model.Unit;
import dev.hotpass.model.run.ProbeLog;
import dev.hotpass.model.run.RunFacts;
import dev.hotpass.model.text.Privacy;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A recording's tables as bytes, with every id as it was, so that each answer comes out the same. Users keep these bytes:
 * a change here, or to the names or order of an enum that is written, needs a new version of the file.
 */
public final class RecordingColumns {
    /** Stands in a warning for the capture's name, which changes when its folder moves. */
    private static final String OWN_NAME = "\0";

    private RecordingColumns() {}

    public static void write(Recording recording, String captureName, Privacy privacy, DataOutputStream out)
            throws IOException {
        writeFunctions(recording.tables(), privacy, out);
        writeFrames(recording.tables().frames(), privacy, out);
        StackTable stacks = recording.stacks();
        writeInts(out, stacks.size(), stack -> stack - stacks.parent(stack));
        writeInts(out, stacks.size(), stacks::frame);
        writeEvents(recording.tables().events(), privacy, out);
        out.writeInt(
                recording.tables().events().size() == 0
                        ? -1
                        : recording.tables().events().intern(recording.defaultEvent()));
        Threads.writeNamed(
                out, recording.tables().threads().size(), recording.tables().threads()::get);
        recording.threads().write(out);
        writeSamples(recording.samples(), out);
        writeIntervals(recording.intervals(), privacy, out);
        List<String> warnings = recording.facts().warnings().stream()
                .map(warning -> renamed(warning, captureName, OWN_NAME))
                .toList();
        writeFacts(privacy.of(recording.facts().withWarnings(warnings)), out);
    }

    /** Damage shows as an {@link IOException}, an {@link IndexOutOfBoundsException} or an {@link IllegalArgumentException}. */
    public static Recording read(
            DataInputStream in, String captureName, boolean keepsTimeline, boolean keepsSourceLines)
            throws IOException {
        Tables tables = new Tables();
        readFunctions(in, tables);
        readFrames(in, tables, keepsSourceLines);
        int[] distancesToParents = readInts(in);
        int[] frames = readInts(in);
        StackTable stacks = new StackTable();
        int[] stackIds = new int[frames.length];
        for (int stack = 1; stack < frames.length; stack++) {
            int parent = checkIndex(stack - distancesToParents[stack], stack);
            stackIds[stack] = stacks.child(
                    stackIds[parent], checkIndex(frames[stack], tables.frames().size()));
        }
        readEvents(in, tables.events());
        int defaultEvent = in.readInt();
        Threads.readNamed(in).forEach(alias -> restore(tables.threads(), alias));
        Threads threads = Threads.read(in, tables.threads().size());
        SampleTable samples = readSamples(in, tables, stackIds, keepsTimeline);
        IntervalTable intervals = readIntervals(in, keepsTimeline);
        return new Recording(
                tables,
                stacks,
                samples,
                threads,
                intervals,
                readFacts(in, captureName),
                defaultEvent < 0 ? Event.SAMPLES : tables.events().get(defaultEvent));
    }

    /** A row may repeat an earlier one, and still keeps its own id. */
    private static <T> void restore(InternTable<T> table, T value) {
        int id = table.size();
        if (table.intern(value) != id) {
            table.append(value);
        }
    }

    private static void writeFunctions(Tables tables, Privacy privacy, DataOutputStream out) throws IOException {
        InternTable<Library> libraries = tables.libraries();
        writeTexts(out, libraries.size(), id -> privacy.ofPath(libraries.get(id).path()));
        writeTexts(out, libraries.size(), id -> libraries.get(id).buildId());
        InternTable<Function> functions = tables.functions();
        writeTexts(out, functions.size(), id -> privacy.of(functions.get(id).name()));
        writeInts(out, functions.size(), id -> functions.get(id).library());
    }

    private static void readFunctions(DataInputStream in, Tables tables) throws IOException {
        String[] paths = readTexts(in);
        String[] buildIds = readTexts(in);
        for (int id = 0; id < paths.length; id++) {
            restore(tables.libraries(), new Library(paths[id], buildIds[id]));
        }
        String[] names = readTexts(in);
        int[] libraries = readInts(in);
        for (int id = 0; id < names.length; id++) {
            restore(tables.functions(), new Function(names[id], checkIndex(libraries[id], paths.length)));
        }
    }

    private static void writeFrames(InternTable<Frame> frames, Privacy privacy, DataOutputStream out)
            throws IOException {
        writeInts(out, frames.size(), id -> frames.get(id).function());
        writeLongs(out, frames.size(), id -> frames.get(id).listedAddress());
        writeLongs(out, frames.size(), id -> frames.get(id).elfAddress());
        writeLongs(out, frames.size(), id -> frames.get(id).symbolOffset());
        writeTexts(out, frames.size(), id -> privacy.ofPath(frames.get(id).sourceLine()));
        writeInts(out, frames.size(), id -> frames.get(id).inlined() ? 1 : 0);
    }

    private static void readFrames(DataInputStream in, Tables tables, boolean keepsSourceLines) throws IOException {
        int[] functions = readInts(in);
        long[] listedAddresses = readLongs(in);
        long[] elfAddresses = readLongs(in);
        long[] symbolOffsets = readLongs(in);
        String[] sourceLines = readTexts(in);
        int[] inlined = readInts(in);
        for (int id = 0; id < functions.length; id++) {
            restore(
                    tables.frames(),
                    new Frame(
                            checkIndex(functions[id], tables.functions().size()),
                            listedAddresses[id],
                            elfAddresses[id],
                            symbolOffsets[id],
                            keepsSourceLines ? sourceLines[id] : "",
                            inlined[id] != 0));
        }
    }

    private static void writeEvents(InternTable<Event> events, Privacy privacy, DataOutputStream out)
            throws IOException {
        writeTexts(out, events.size(), id -> privacy.of(events.get(id).name()));
        writeTexts(out, events.size(), id -> events.get(id).unit().name());
        writeInts(out, events.size(), id -> events.get(id).offCpu() ? 1 : 0);
    }

    private static void readEvents(DataInputStream in, InternTable<Event> events) throws IOException {
        String[] names = readTexts(in);
        String[] units = readTexts(in);
        int[] offCpu = readInts(in);
        for (int id = 0; id < names.length; id++) {
            restore(events, new Event(names[id], Unit.valueOf(units[id]), offCpu[id] != 0));
        }
    }

    private static void writeSamples(SampleTable samples, DataOutputStream out) throws IOException {
        writeInts(out, samples.size(), samples::stack);
        writeInts(out, samples.size(), samples::thread);
        writeInts(out, samples.size(), samples::event);
        writeInts(out, samples.size(), samples::cpu);
        writeLongs(out, samples.size(), samples::timeNanos);
        writeLongs(out, samples.size(), samples::weight);
        writeLongs(out, samples.size(), samples::count);
    }

    private static SampleTable readSamples(DataInputStream in, Tables tables, int[] stackIds, boolean keepsTimeline)
            throws IOException {
        int[] stacks = readInts(in);
        int[] aliases = readInts(in);
        int[] events = readInts(in);
        int[] cpus = readInts(in);
        long[] timesNanos = readLongs(in);
        long[] weights = readLongs(in);
        long[] counts = readLongs(in);
        SampleTable samples = new SampleTable(keepsTimeline, stacks.length);
        int aliasCount = tables.threads().size();
        int eventCount = tables.events().size();
        for (int row = 0; row < stacks.length; row++) {
            samples.add(
                    stackIds[stacks[row]],
                    checkIndex(aliases[row], aliasCount),
                    checkIndex(events[row], eventCount),
                    timesNanos[row],
                    cpus[row],
                    weights[row],
                    counts[row]);
        }
        return samples;
    }

    @SuppressWarnings("EnumOrdinal") // The order is part of the format, and a test pins it.
    private static void writeIntervals(IntervalTable intervals, Privacy privacy, DataOutputStream out)
            throws IOException {
        writeInts(out, intervals.size(), row -> intervals.kind(row).ordinal());
        writeInts(out, intervals.size(), intervals::tid);
        writeLongs(out, intervals.size(), intervals::endNanos);
        writeLongs(out, intervals.size(), intervals::startNanos);
        writeTexts(out, intervals.labelledCount(), row -> privacy.of(intervals.label(row)));
        WakeUpTable wakeUps = intervals.wakeUps();
        writeInts(out, wakeUps.size(), wakeUps::wokenTid);
        writeInts(out, wakeUps.size(), wakeUps::wakerTid);
        writeLongs(out, wakeUps.size(), wakeUps::timeNanos);
    }

    private static IntervalTable readIntervals(DataInputStream in, boolean isKept) throws IOException {
        int[] kinds = readInts(in);
        int[] tids = readInts(in);
        long[] endsNanos = readLongs(in);
        long[] startsNanos = readLongs(in);
        String[] labels = readTexts(in);
        WakeUpTable wakeUps = new WakeUpTable(readInts(in), readInts(in), readLongs(in));
        return isKept ? new IntervalTable(kinds, tids, startsNanos, endsNanos, labels, wakeUps) : new IntervalTable();
    }

    private static void writeFacts(CaptureFacts facts, DataOutputStream out) throws IOException {
        out.writeUTF(facts.source().format());
        writeList(
                out,
                facts.source().traits().stream()
                        .map(Source.Trait::name)
                        .sorted()
                        .toList());
        out.writeUTF(facts.clock().name());
        writeList(out, List.copyOf(facts.properties().keySet()));
        writeList(out, List.copyOf(facts.properties().values()));
        List<Integer> pids = facts.processNames().keySet().stream().sorted().toList();
        writeInts(out, pids.size(), pids::get);
        writeList(
                out,
                pids.stream()
                        .map(pid -> facts.processNames().getOrDefault(pid, ""))
                        .toList());
        out.writeLong(facts.startNanos());
        out.writeLong(facts.endNanos());
        out.writeLong(facts.lostSamples());
        out.writeLong(facts.unwindFailures());
        out.writeLong(facts.unendedOffCpuSamples());
        out.writeBoolean(facts.isCutShort());
        writeList(out, facts.warnings());
    }

    private static CaptureFacts readFacts(DataInputStream in, String captureName) throws IOException {
        Source source = new Source(
                in.readUTF(),
                Arrays.stream(readTexts(in)).map(Source.Trait::valueOf).collect(Collectors.toUnmodifiableSet()));
        Clock clock = Clock.valueOf(in.readUTF());
        Map<String, String> properties = new LinkedHashMap<>();
        String[] keys = readTexts(in);
        String[] values = readTexts(in);
        for (int row = 0; row < keys.length; row++) {
            properties.put(keys[row], values[row]);
        }
        Map<Integer, String> processNames = new HashMap<>();
        int[] pids = readInts(in);
        String[] names = readTexts(in);
        for (int row = 0; row < pids.length; row++) {
            processNames.put(pids[row], names[row]);
        }
        return new CaptureFacts(
                source,
                clock,
                Collections.unmodifiableMap(properties),
                Collections.unmodifiableMap(processNames),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readBoolean(),
                Arrays.stream(readTexts(in))
                        .map(warning -> renamed(warning, OWN_NAME, captureName))
                        .toList(),
                RunFacts.UNKNOWN,
                ProbeLog.NONE);
    }

    private static void writeList(DataOutputStream out, List<String> texts) throws IOException {
        writeTexts(out, texts.size(), texts::get);
    }

    private static String renamed(String warning, String oldName, String newName) {
        return warning.startsWith(oldName + ": ") ? newName + warning.substring(oldName.length()) : warning;
    }
}
