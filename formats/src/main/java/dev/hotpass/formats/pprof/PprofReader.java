package dev.hotpass.formats.pprof;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.formats.copy.CopyMarks;
import dev.hotpass.formats.input.CaptureInput;
import dev.hotpass.formats.input.ReadOptions;
import dev.hotpass.model.Function;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.text.Numbers;
import dev.hotpass.proto.pprof.PprofLabel;
import dev.hotpass.proto.pprof.PprofProfile;
import dev.hotpass.proto.pprof.PprofSample;
import java.io.IOException;
import java.util.List;

/** Reads a pprof profile. Its tables may follow its samples, so a file that is cut short yields nothing. */
public final class PprofReader {
    private static final int MAX_ID_DIGITS = 9;

    private final CaptureInput input;
    private final RecordingBuilder recording;
    private final PprofProfile message;
    private final PprofStrings strings;
    private final Locations locations;
    private final List<ValueColumn> columns;
    private long sampleCount;

    private PprofReader(CaptureInput input, ReadOptions options, RecordingBuilder recording, PprofProfile message) {
        this.input = input;
        this.recording = recording;
        this.message = message;
        strings = new PprofStrings(input, message);
        columns = ValueColumn.of(message, strings);
        locations = new Locations(message, strings, recording.tables(), options.keepsAddresses());
    }

    public static void read(CaptureInput input, ReadOptions options, RecordingBuilder recording) throws IOException {
        CodedInputStream bytes = CodedInputStream.newInstance(input.stream());
        PprofProfile message;
        try {
            message = PprofProfile.parseFrom(bytes);
        } catch (InvalidProtocolBufferException e) {
            throw input.error(
                    "byte " + Numbers.grouped(bytes.getTotalBytesRead()),
                    "this pprof profile is cut short or damaged." + PprofStrings.ADVICE);
        }
        if (input.isCompressionCutShort()) {
            throw input.error("is a pprof profile whose compressed data is cut short." + PprofStrings.ADVICE);
        }
        new PprofReader(input, options, recording, message).addAll();
    }

    private void addAll() {
        if (message.getDurationNanos() > 0) {
            recording.setProperty("duration", Numbers.millis(message.getDurationNanos()) + " ms");
        }
        for (int i = 0; i < message.getCommentStringsCount(); i++) {
            recording.setProperty("comment " + (i + 1), strings.get(message.getCommentStrings(i)));
            CopyMarks.read(strings.get(message.getCommentStrings(i)), recording);
        }
        int[] stacks = new int[message.getSamplesCount()];
        int[] threads = new int[stacks.length];
        String program = programName();
        for (int i = 0; i < stacks.length; i++) {
            PprofSample sample = message.getSamples(i);
            if (sample.getValuesCount() != message.getValueKindsCount()) {
                throw input.error(
                        "sample " + Numbers.grouped(i + 1),
                        "has " + Numbers.counted(sample.getValuesCount(), "value") + " where the profile declares "
                                + message.getValueKindsCount() + "; it is damaged." + PprofStrings.ADVICE);
            }
            stacks[i] = stackOf(sample);
            threads[i] = recording.tables().threads().intern(threadOf(sample, program));
        }
        for (ValueColumn column : columns) {
            int event = recording.tables().events().intern(column.event());
            for (int i = 0; i < stacks.length; i++) {
                add(i, column, stacks[i], threads[i], event);
            }
        }
    }

    private void add(int index, ValueColumn column, int stack, int thread, int event) {
        PprofSample sample = message.getSamples(index);
        long value = sample.getValues(column.weightIndex());
        long count = column.countIndex() == ValueColumn.NO_COUNT ? 0 : sample.getValues(column.countIndex());
        sampleCount += Math.max(1, count);
        if (value < 0 || count < 0) {
            throw input.error(
                    "sample " + Numbers.grouped(index + 1),
                    "is negative, as in a difference of two profiles. Give the two to hotpass diff.");
        } else if (value > Long.MAX_VALUE / column.scale() || sampleCount < 0) {
            throw input.error(
                    "sample " + Numbers.grouped(index + 1),
                    "its values pass 2^63; the profile is damaged." + PprofStrings.ADVICE);
        } else if (value > 0 || count > 0) {
            recording.addSamples(
                    stack,
                    thread,
                    event,
                    SampleTable.NO_TIME,
                    SampleTable.NO_CPU,
                    value * column.scale(),
                    Math.max(1, count));
        }
    }

    private int stackOf(PprofSample sample) {
        int stack = StackTable.EMPTY;
        int depth = 0;
        for (int i = sample.getLocationIdsCount() - 1; i >= 0; i--) {
            int[] frames = locations.framesLeafFirst(sample.getLocationIds(i));
            depth += frames.length;
            if (depth > StackTable.MAX_DEPTH) {
                throw input.error("has a stack of more than " + Numbers.grouped(StackTable.MAX_DEPTH)
                        + " frames; it is damaged." + PprofStrings.ADVICE);
            }
            for (int line = frames.length - 1; line >= 0; line--) {
                stack = recording.stacks().child(stack, frames[line]);
            }
        }
        return stack;
    }

    // thread: RenderThread   pid: 31850   tid: 31881
    // The ids are text in simpleperf's profiles, and numbers in those made from Linux perf's.
    private SampledThread threadOf(PprofSample sample, String program) {
        String name = program;
        int pid = SampledThread.NO_ID;
        int tid = SampledThread.NO_ID;
        for (PprofLabel label : sample.getLabelsList()) {
            switch (strings.get(label.getKeyString())) {
                case "thread", "thread_name", "thread name", "thread_comm" -> name = strings.get(label.getTextString());
                case "pid" -> pid = idIn(label);
                case "tid", "thread_id", "thread id" -> tid = idIn(label);
                default -> {}
            }
        }
        return new SampledThread(pid, tid, name);
    }

    private int idIn(PprofLabel label) {
        String text =
                label.getTextString() == 0 ? Long.toString(label.getNumber()) : strings.get(label.getTextString());
        boolean isId = !text.isEmpty() && text.length() <= MAX_ID_DIGITS;
        for (int i = 0; isId && i < text.length(); i++) {
            isId = text.charAt(i) >= '0' && text.charAt(i) <= '9';
        }
        return isId ? Integer.parseInt(text) : SampledThread.NO_ID;
    }

    /** Stands in for the thread where samples have no such label. By convention the first mapping is the program. */
    private String programName() {
        String path = message.getMappingsCount() == 0
                ? ""
                : strings.get(message.getMappings(0).getPathString());
        return path.isEmpty() ? Function.UNKNOWN_NAME : new Library(path, "").fileName();
    }
}
