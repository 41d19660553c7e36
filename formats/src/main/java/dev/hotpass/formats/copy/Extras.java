package dev.hotpass.formats.copy;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.IntervalTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.RecordingBuilder;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.Threads;
import dev.hotpass.model.WakeUpTable;
import dev.hotpass.proto.copy.CopyExtras;
import dev.hotpass.proto.perfetto.Packet;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.IntStream;

/** A recording's marks, intervals, wake-ups and threads, as the messages that go into a binary copy. */
public final class Extras {
    /** Keeps each message far below any reader's limit. */
    private static final int ROWS_PER_MESSAGE = 1 << 14;

    /** Puts one message into the copy. */
    public interface Sink {
        void write(ByteString message) throws IOException;
    }

    private final Sink sink;
    private final CopyExtras.Builder pending = CopyExtras.newBuilder();
    private int pendingRows;

    private Extras(Sink sink) {
        this.sink = sink;
    }

    public static void write(Recording recording, String marks, Sink sink) throws IOException {
        Extras extras = new Extras(sink);
        IntervalTable intervals = recording.intervals();
        extras.addIntervals(intervals);
        extras.addWakeUps(intervals.wakeUps());
        if (intervals.size() + intervals.wakeUps().size() > 0) {
            extras.addThreads(recording.threads());
        }
        if (extras.pendingRows > 0 || !marks.isEmpty()) {
            sink.write(extras.pending.setMarks(marks).build().toByteString());
        }
    }

    /** As packets to follow a Perfetto trace, whose samples cannot be waits. */
    public static void appendToPerfetto(Recording recording, OutputStream out) throws IOException {
        InternTable<Event> events = recording.tables().events();
        boolean losesWaits = !recording.intervals().hasSwitches()
                && IntStream.range(0, events.size())
                        .anyMatch(event -> events.get(event).equals(Event.OFF_CPU));
        String marks = CopyMarks.of(recording.facts(), losesWaits ? List.of(CopyMarks.Lack.WAITS) : List.of());
        CodedOutputStream packets = CodedOutputStream.newInstance(out);
        write(
                recording,
                marks,
                message -> packets.writeMessage(
                        1,
                        Packet.newBuilder()
                                .setSequenceId(1)
                                .setCopyExtras(message)
                                .build()));
        packets.flush();
    }

    /** @param setsSpan whether the capture's span of time is to include the intervals */
    public static void read(ByteString message, RecordingBuilder recording, boolean setsSpan) {
        CopyExtras extras;
        try {
            extras = CopyExtras.parseFrom(message);
        } catch (InvalidProtocolBufferException e) {
            recording.warnOfLoss("its switches and wake-ups are damaged. Convert the original again.");
            return;
        }
        CopyMarks.read(extras.getMarks(), recording);
        for (CopyExtras.Interval interval : extras.getIntervalsList()) {
            long startNanos = inRange(interval.getStartNanos());
            long endNanos = inRange(startNanos + inRange(interval.getLengthNanos()));
            recording.addInterval(
                    IntervalTable.Kind.valueOf(interval.getKind().name()),
                    interval.getTid(),
                    startNanos,
                    endNanos,
                    interval.getLabel());
            if (setsSpan) {
                recording.coverTime(startNanos);
                recording.coverTime(endNanos);
            }
        }
        for (CopyExtras.WakeUp wakeUp : extras.getWakeUpsList()) {
            recording.wakeUp(wakeUp.getWokenTid(), wakeUp.getWakerTid(), inRange(wakeUp.getTimeNanos()));
        }
        for (CopyExtras.Thread thread : extras.getThreadsList()) {
            recording.scheduling().seeThread(thread.getPid(), thread.getTid(), thread.getName(), SampleTable.NO_TIME);
            for (long timeNanos : thread.getSeenNanosList()) {
                recording.scheduling().seeThread(thread.getPid(), thread.getTid(), "", inRange(timeNanos));
            }
        }
    }

    private static long inRange(long nanos) {
        return Math.min(Math.max(0, nanos), Long.MAX_VALUE / 2);
    }

    private void addIntervals(IntervalTable intervals) throws IOException {
        for (int row = 0; row < intervals.size(); row++) {
            pending.addIntervals(CopyExtras.Interval.newBuilder()
                    .setKind(CopyExtras.Kind.valueOf(intervals.kind(row).name()))
                    .setTid(intervals.tid(row))
                    .setStartNanos(intervals.startNanos(row))
                    .setLengthNanos(intervals.endNanos(row) - intervals.startNanos(row))
                    .setLabel(intervals.label(row)));
            countRow();
        }
    }

    private void addWakeUps(WakeUpTable wakeUps) throws IOException {
        for (int row = 0; row < wakeUps.size(); row++) {
            pending.addWakeUps(CopyExtras.WakeUp.newBuilder()
                    .setWokenTid(wakeUps.wokenTid(row))
                    .setWakerTid(wakeUps.wakerTid(row))
                    .setTimeNanos(wakeUps.timeNanos(row)));
            countRow();
        }
    }

    private void addThreads(Threads threads) throws IOException {
        for (int id = 0; id < threads.size(); id++) {
            SampledThread thread = threads.get(id);
            pending.addThreads(CopyExtras.Thread.newBuilder()
                    .setPid(thread.pid())
                    .setTid(thread.tid())
                    .setName(thread.name())
                    .addAllSeenNanos(threads.firstAndLastNanos(id)));
            countRow();
        }
    }

    private void countRow() throws IOException {
        if (++pendingRows == ROWS_PER_MESSAGE) {
            sink.write(pending.build().toByteString());
            pending.clear();
            pendingRows = 0;
        }
    }
}
