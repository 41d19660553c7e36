package dev.hotpass.formats.pprof;

import com.google.protobuf.ByteString;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.formats.copy.CopyMarks;
import dev.hotpass.model.InternTable;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.sums.Amounts;
import dev.hotpass.proto.pprof.PprofLabel;
import dev.hotpass.proto.pprof.PprofProfile;
import dev.hotpass.proto.pprof.PprofSample;
import dev.hotpass.proto.pprof.ValueKind;
import it.unimi.dsi.fastutil.longs.Long2IntLinkedOpenHashMap;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;

/**
 * Writes a gzipped pprof profile: a sample for each thread and stack, with a count and a weight for each event.
 * Protobuf messages merge when they are joined, so the samples go out one at a time.
 */
public final class PprofWriter {
    private final Recording recording;
    private final int[] events;
    private final boolean weighsPeriods;
    private final InternTable<String> strings = new InternTable<>();
    private final PprofLocations locations;

    private PprofWriter(Recording recording) {
        this.recording = recording;
        events = recording.sampledEvents().stream().toArray();
        weighsPeriods = recording.total().weight() != recording.total().samples();
        strings.intern("");
        locations = new PprofLocations(recording, strings);
    }

    public static void write(Recording recording, OutputStream out) throws IOException {
        PprofWriter writer = new PprofWriter(recording);
        try (OutputStream zipped = new BufferedOutputStream(new GZIPOutputStream(CloseShieldOutputStream.wrap(out)))) {
            writer.head().writeTo(zipped);
            writer.writeSamples(zipped);
            writer.tail().writeTo(zipped);
        }
    }

    private PprofProfile head() {
        PprofProfile.Builder head = PprofProfile.newBuilder();
        Event shown = null;
        for (int id : events) {
            Event event = recording.tables().events().get(id);
            if (hasCountColumn(id)) {
                head.addValueKinds(kind(events.length == 1 ? "samples" : event.name() + "_samples", "count"));
            }
            head.addValueKinds(kind(nameOf(event), event.unit().label()));
            shown = shown == null || (shown.offCpu() && !event.offCpu()) ? event : shown;
        }
        if (shown == null) {
            head.addValueKinds(kind("samples", "count"));
        } else {
            head.setDefaultKindString(strings.intern(nameOf(shown)));
        }
        if (recording.facts().startNanos() != SampleTable.NO_TIME) {
            head.setDurationNanos(
                    recording.facts().endNanos() - recording.facts().startNanos());
        }
        return head.build();
    }

    /** A lone event named "samples" is its own count, unless its weights are periods. */
    private boolean hasCountColumn(int event) {
        return events.length > 1 || !recording.tables().events().get(event).equals(Event.SAMPLES) || weighsPeriods;
    }

    /** Two values must not share a name. */
    private String nameOf(Event event) {
        return event.equals(Event.SAMPLES) && weighsPeriods ? "weight" : event.name();
    }

    private ValueKind kind(String name, String unit) {
        return ValueKind.newBuilder()
                .setNameString(strings.intern(name))
                .setUnitString(strings.intern(unit))
                .build();
    }

    private void writeSamples(OutputStream out) throws IOException {
        SampleTable rows = recording.samples();
        Long2IntLinkedOpenHashMap groups = new Long2IntLinkedOpenHashMap();
        int[] groupsByRow = new int[rows.size()];
        for (int row = 0; row < rows.size(); row++) {
            long key = (long) rows.thread(row) << 32 | rows.stack(row);
            groups.putIfAbsent(key, groups.size());
            groupsByRow[row] = groups.get(key);
        }
        Amounts[] byEvent = new Amounts[recording.tables().events().size()];
        for (int event : events) {
            byEvent[event] = new Amounts(groups.size());
        }
        for (int row = 0; row < rows.size(); row++) {
            byEvent[rows.event(row)].add(groupsByRow[row], rows.count(row), rows.weight(row));
        }
        long[] keys = groups.keySet().toLongArray();
        for (int group = 0; group < keys.length; group++) {
            PprofSample.Builder sample = PprofSample.newBuilder();
            locations.addStack((int) keys[group], sample);
            for (int event : events) {
                if (hasCountColumn(event)) {
                    sample.addValues(byEvent[event].samples(group));
                }
                sample.addValues(byEvent[event].weight(group));
            }
            addLabels(recording.tables().threads().get((int) (keys[group] >>> 32)), sample);
            PprofProfile.newBuilder().addSamples(sample).build().writeTo(out);
        }
    }

    private void addLabels(SampledThread thread, PprofSample.Builder sample) {
        sample.addLabels(label("thread", thread.name()));
        if (thread.pid() != SampledThread.NO_ID) {
            sample.addLabels(label("pid", Integer.toString(thread.pid())));
        }
        if (thread.tid() != SampledThread.NO_ID) {
            sample.addLabels(label("tid", Integer.toString(thread.tid())));
        }
    }

    private PprofLabel label(String key, String text) {
        return PprofLabel.newBuilder()
                .setKeyString(strings.intern(key))
                .setTextString(strings.intern(text))
                .build();
    }

    private PprofProfile tail() {
        PprofProfile.Builder tail = PprofProfile.newBuilder();
        String marks = CopyMarks.ofDamage(recording.facts());
        if (!marks.isEmpty()) {
            tail.addCommentStrings(strings.intern(marks));
        }
        locations.addTables(tail);
        for (int id = 0; id < strings.size(); id++) {
            tail.addStrings(ByteString.copyFromUtf8(strings.get(id)));
        }
        return tail.build();
    }
}
