package dev.hotpass.formats.simpleperf;

import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.formats.copy.Extras;
import dev.hotpass.formats.input.Block;
import dev.hotpass.formats.input.BlockCutter;
import dev.hotpass.formats.input.BlockPipeline;
import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.formats.input.OffCpuWeights;
import dev.hotpass.formats.input.ReadOptions;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.proto.simpleperf.MappedFile;
import dev.hotpass.proto.simpleperf.MetaInfo;
import dev.hotpass.proto.simpleperf.TraceThread;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;

/** Reads one trace in parallel blocks. Frames, threads and events get their ids at once, and their names at the end. */
public final class TraceReader {
    public static final String SIGNATURE = "SIMPLEPERF";
    public static final int VERSION = 1;

    private static final int HEADER_BYTES = 12;
    private static final int BLOCKS_PER_NEW_THREAD = 8;
    private static final String ADVICE = " Pull the file from the device again.";

    private final CaptureInput input;
    private final InputStream stream;
    private final ReadOptions options;
    private final RecordingBuilder recording;
    private final BlockCutter cutter;
    private final TraceTables tables = new TraceTables();
    private final InternTable<RecordParser.Place> places = new InternTable<>();
    private final Int2IntOpenHashMap threadIdsByTid = new Int2IntOpenHashMap();
    private final Int2IntOpenHashMap eventIdsByIndex = new Int2IntOpenHashMap();
    private final OffCpuWeights offCpu;
    private long fileOffset = HEADER_BYTES;
    private long sampleCount;
    private boolean isWhole;

    public TraceReader(CaptureInput input, ReadOptions options, RecordingBuilder recording) {
        this(input, input.stream(), options, recording);
    }

    /** @param input only names the capture, whose bytes as a trace are {@code stream} */
    TraceReader(CaptureInput input, InputStream stream, ReadOptions options, RecordingBuilder recording) {
        this.input = input;
        this.stream = stream;
        this.options = options;
        this.recording = recording;
        this.cutter = new BlockCutter(stream, new RecordBoundary());
        this.offCpu = new OffCpuWeights(recording, false);
        threadIdsByTid.defaultReturnValue(-1);
        eventIdsByIndex.defaultReturnValue(-1);
    }

    public void read() throws IOException {
        byte[] header = stream.readNBytes(HEADER_BYTES);
        if (header.length < HEADER_BYTES) {
            throw input.error("byte " + header.length, "ends inside its header." + ADVICE);
        }
        int version = (header[10] & 0xff) | (header[11] & 0xff) << 8;
        if (version != VERSION) {
            throw input.error(
                    "byte 10",
                    "trace format version " + version
                            + " is not known; only 1 is. Give hotpass the perf.data instead.");
        }
        BlockPipeline.run(options.jobs(), BLOCKS_PER_NEW_THREAD, Worker::new);
        if (tables.tracesOffCpu()) {
            offCpu.finish();
        }
        boolean lostNames = nameFrames();
        lostNames |= nameThreads();
        recordFacts();
        if (!isWhole && sampleCount == 0) {
            throw input.error(place(), "ends before its first whole sample." + ADVICE);
        } else if (!isWhole) {
            recording.warnOfLoss("is cut short at " + place() + "; read " + Numbers.counted(sampleCount, "whole sample")
                    + (lostNames ? ", but names were lost, since a trace keeps them at its end." : ".") + ADVICE);
        } else if (lostNames) {
            recording.warn(
                    "some samples refer to files, symbols or threads that the trace does not list; they have no names.");
        }
        if (tables.unknownRecords > 0) {
            recording.warn("passed over " + Numbers.counted(tables.unknownRecords, "record") + " of an unknown kind.");
        }
    }

    /** Returns whether any frame refers to a file or symbol that is not listed. */
    private boolean nameFrames() {
        boolean lostNames = false;
        Map<Integer, Library> libraries = new HashMap<>();
        for (int id = 0; id < places.size(); id++) {
            RecordParser.Place place = places.get(id);
            MappedFile file = tables.files.get(place.fileId());
            Library library = libraries.computeIfAbsent(
                    place.fileId(), fileId -> new Library(file != null ? file.getPath() : "file#" + fileId, ""));
            String name;
            if (file != null && place.symbolIndex() >= 0 && place.symbolIndex() < file.getSymbolsCount()) {
                name = file.getSymbols(place.symbolIndex());
            } else {
                lostNames |= file == null || place.symbolIndex() != -1;
                name = place.elfAddress() == Frame.NO_ADDRESS
                        ? Function.UNKNOWN_NAME
                        : Function.unnamed(library, place.elfAddress());
            }
            int function = recording.tables().internFunction(name, library);
            recording.tables().frames().append(Frame.at(function, place.elfAddress(), place.elfAddress()));
        }
        return lostNames;
    }

    /** Returns whether any sample's thread is not listed. */
    private boolean nameThreads() {
        boolean lostNames = false;
        InternTable<SampledThread> threads = recording.tables().threads();
        for (int id = 0; id < threads.size(); id++) {
            TraceThread listed = tables.threads.get(threads.get(id).tid());
            lostNames |= listed == null;
            if (listed != null) {
                threads.define(
                        id,
                        new SampledThread(
                                listed.hasPid() ? listed.getPid() : SampledThread.NO_ID,
                                listed.getTid(),
                                listed.getName()));
            }
        }
        for (TraceThread listed : tables.threads.values()) {
            if (listed.getTid() == listed.getPid()) {
                recording.setProcessName(listed.getPid(), listed.getName());
            }
        }
        return lostNames;
    }

    private void recordFacts() {
        recording.addLostSamples(tables.lostSamples);
        tables.extras.forEach(message -> Extras.read(message, recording, sampleCount == 0));
        for (int index : eventIdsByIndex.keySet().toIntArray()) {
            recording.tables().events().define(eventIdsByIndex.get(index), tables.event(index));
        }
        MetaInfo meta = tables.metaInfo;
        if (meta != null) {
            recording.setProperty("app", meta.getAppPackage());
            recording.setProperty("app type", meta.getAppType());
            recording.setProperty("android sdk", meta.getAndroidSdkVersion());
            recording.setProperty("android build", meta.getAndroidBuildType());
        }
    }

    private int eventId(int index) {
        int id = eventIdsByIndex.get(index);
        if (id < 0) {
            id = recording.tables().events().append(tables.event(index));
            eventIdsByIndex.put(index, id);
        }
        return id;
    }

    private int threadId(int tid) {
        int id = threadIdsByTid.get(tid);
        if (id < 0) {
            id = recording.tables().threads().append(new SampledThread(SampledThread.NO_ID, tid, ":" + tid));
            threadIdsByTid.put(tid, id);
        }
        return id;
    }

    private String place() {
        return "byte " + Numbers.grouped(fileOffset);
    }

    private final class Worker implements BlockPipeline.Worker {
        private final Block block = new Block();
        private final RecordParser parser = new RecordParser(block);

        @Override
        public boolean take() throws IOException {
            return cutter.next(block);
        }

        @Override
        public void parse() throws IOException {
            parser.parse();
        }

        @Override
        public boolean merge() {
            tables.takeFrom(parser.tables);
            // Events keep the order in which they were asked for, whichever was sampled first.
            for (int index = eventIdsByIndex.size();
                    tables.metaInfo != null && index < tables.metaInfo.getEventNamesCount();
                    index++) {
                eventId(index);
            }
            recording.addUnwindFailures(parser.unwindFailures);
            for (int row = 0; row < parser.events.size(); row++) {
                mergeRow(row);
            }
            fileOffset += parser.parsedLength;
            switch (parser.ending) {
                case OVERSIZED_RECORD ->
                    throw input.error(
                            place(),
                            "a record claims "
                                    + Numbers.grouped(
                                            Integer.toUnsignedLong(block.littleEndianInt(parser.parsedLength)))
                                    + " bytes, and the limit is 256 MiB. The trace is damaged." + ADVICE);
                case DAMAGED_RECORD -> throw input.error(place(), "a record is damaged." + ADVICE);
                case END_MARK -> {
                    isWhole = true;
                    if (block.length() > parser.parsedLength + Integer.BYTES) {
                        recording.warn("passed over what follows the trace's end mark at " + place()
                                + ". Give joined traces as separate files.");
                    }
                }
                case MORE -> {}
            }
            return !isWhole;
        }

        private void mergeRow(int row) {
            int tid = parser.tids.getInt(row);
            long timeNanos = parser.timesNanos.getLong(row);
            if (parser.events.getInt(row) == RecordParser.SWITCHED_ON) {
                offCpu.running(tid, timeNanos);
                return;
            }
            int stack = internStack(tid, row == 0 ? 0 : parser.frameEnds.getInt(row - 1), parser.frameEnds.getInt(row));
            int event = eventId(parser.events.getInt(row));
            sampleCount++;
            if (recording.tables().events().get(event).offCpu()) {
                offCpu.switchedOut(tid, stack, threadId(tid), event, timeNanos, SampleTable.NO_CPU, 1);
            } else {
                offCpu.running(tid, timeNanos);
                recording.addSample(
                        stack, threadId(tid), event, timeNanos, SampleTable.NO_CPU, parser.periods.getLong(row));
            }
        }

        private int internStack(int tid, int from, int to) {
            int[] frames = parser.frames.elements();
            int[] frameIds = parser.frameIds.elements();
            for (int i = to - 1; i >= from; i--) {
                if (frameIds[frames[i]] == RecordParser.NOT_INTERNED) {
                    frameIds[frames[i]] = internPlace(parser.places.get(frames[i]));
                }
                frames[i] = frameIds[frames[i]];
            }
            return recording.internStack(tid, frames, from, to);
        }

        private int internPlace(RecordParser.Place place) {
            boolean needsAddress = options.keepsAddresses() || place.symbolIndex() < 0;
            return places.intern(
                    needsAddress
                            ? place
                            : new RecordParser.Place(Frame.NO_ADDRESS, place.fileId(), place.symbolIndex()));
        }
    }
}
