package dev.hotpass.formats.perfdata;

import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.formats.input.ReadOptions;
import dev.hotpass.formats.input.TemporaryCopy;
import dev.hotpass.formats.perfdata.container.EventTable;
import dev.hotpass.formats.perfdata.container.Features;
import dev.hotpass.formats.perfdata.container.PerfFile;
import dev.hotpass.formats.perfdata.container.RecordStream;
import dev.hotpass.formats.perfdata.replay.RecordRouter;
import dev.hotpass.formats.perfdata.replay.Replay;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.symbolizer.bytes.ByteCursor;
import dev.hotpass.symbolizer.bytes.MalformedException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads one perf.data, as simpleperf or Linux perf wrote it to a file or to a pipe. */
public final class PerfDataReader {
    private static final String SIGNATURE = "PERFILE2";
    private static final String BIG_ENDIAN_SIGNATURE = "2ELIFREP";
    private static final int PIPE_HEADER_BYTES = 16;
    private static final String COPY_AGAIN = " Copy the file again.";

    private final CaptureInput input;
    private final ReadOptions options;
    private final RecordingBuilder recording;
    private final EventTable events = new EventTable();
    private final Features features = new Features(events);

    public PerfDataReader(CaptureInput input, ReadOptions options, RecordingBuilder recording) {
        this.input = input;
        this.options = options;
        this.recording = recording;
    }

    public static boolean recognizes(CaptureInput input) throws IOException {
        return input.startsWith(SIGNATURE)
                || input.startsWith(BIG_ENDIAN_SIGNATURE)
                || (input.startsWith("\0\0\0\0\0\0\0\0")
                        && PerfFile.findEventsWithoutHeader(ByteCursor.wrap(input.peek(PerfFile.HEADLESS_SEARCH_BYTES)))
                                > 0);
    }

    public void read() throws IOException {
        Path plainFile = input.plainFile();
        if (input.startsWith(BIG_ENDIAN_SIGNATURE)) {
            throw input.error(
                    "byte 0", "is from a big-endian machine. Give hotpass the output of perf script instead.");
        } else if (input.startsWith(SIGNATURE + "\20\0\0\0\0\0\0\0")) {
            input.stream().skipNBytes(PIPE_HEADER_BYTES);
            readRecords(input.stream(), null);
        } else if (plainFile != null) {
            try (FileChannel channel = FileChannel.open(plainFile)) {
                readFile(channel, input.stream());
            }
        } else {
            // The symbols and build IDs that the first sample needs are at the very end.
            try (FileChannel copy = TemporaryCopy.of(input)) {
                readFile(copy, Channels.newInputStream(copy));
            }
        }
        features.describe(recording);
    }

    private void readFile(FileChannel channel, InputStream fromStart) throws IOException {
        PerfFile file = new PerfFile(channel);
        try {
            file.readHead(events, features);
        } catch (MalformedException e) {
            throw input.error(e.getMessage() + "." + COPY_AGAIN);
        }
        if (!file.problems().isEmpty()) {
            recording.warn(file.problems().get(0) + ", so names may be missing." + COPY_AGAIN);
        }
        fromStart.skipNBytes(file.dataOffset());
        readRecords(fromStart, file);
    }

    /** {@code file} is null for what perf wrote to a pipe, which is all records. */
    private void readRecords(InputStream in, @Nullable PerfFile file) throws IOException {
        try (Replay replay = new Replay(recording, options, events, features, input.plainFile())) {
            readRecords(in, file, replay);
        }
    }

    private void readRecords(InputStream in, @Nullable PerfFile file, Replay replay) throws IOException {
        RecordRouter router = new RecordRouter(events, features, replay, options.jobs());
        if (file != null && file.initialRecords().length > 0) {
            try (RecordStream records = new RecordStream(events, router)) {
                records.read(new ByteArrayInputStream(file.initialRecords()), Long.MAX_VALUE);
            } catch (MalformedException e) {
                replay.countDamagedRecord();
            }
        }
        String trouble = null;
        RecordStream records = new RecordStream(events, router);
        try (records) {
            if (file != null && input.plainFile() != null && file.dataSize() > RecordStream.WINDOW_BYTES) {
                records.read(file.channel(), file.dataOffset(), file.dataSize(), options.progress());
            } else {
                records.read(in, file == null ? Long.MAX_VALUE : file.dataSize());
            }
            if (records.endsInsideRecord() || (file != null && file.isCutShort())) {
                trouble = "the recording is cut short";
            }
        } catch (MalformedException e) {
            trouble = "the recording is damaged: " + e.getMessage();
        }
        router.finish();
        boolean wasKilled = file != null && !file.isFinished();
        if (wasKilled || trouble != null) {
            long offset = (file == null ? PIPE_HEADER_BYTES : file.dataOffset()) + records.consumedBytes();
            String cause = wasKilled ? "the recorder was killed before it finished the file" : trouble;
            String advice = wasKilled ? " Stop it with Ctrl-C, and let it end." : COPY_AGAIN;
            String place = "byte " + Numbers.grouped(offset) + ": " + cause;
            if (replay.sampleCount() == 0) {
                throw input.error(place + ", and no whole sample comes before." + advice);
            }
            boolean lostEnd = file != null && (wasKilled || file.isCutShort());
            String lost = features.isSimpleperf() ? "symbols" : "build IDs";
            recording.warnOfLoss(place + "; read " + Numbers.counted(replay.sampleCount(), "whole sample")
                    + (lostEnd ? ", without the " + lost + " that belong at its end." : ".") + advice);
        } else {
            recording.addLostSamples(records.unflushedSamples());
        }
        replay.finish();
    }
}
