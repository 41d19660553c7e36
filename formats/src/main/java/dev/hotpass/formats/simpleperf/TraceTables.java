package dev.hotpass.formats.simpleperf;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.Unit;
import dev.hotpass.proto.simpleperf.LostSamples;
import dev.hotpass.proto.simpleperf.MappedFile;
import dev.hotpass.proto.simpleperf.MetaInfo;
import dev.hotpass.proto.simpleperf.TraceRecord;
import dev.hotpass.proto.simpleperf.TraceThread;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The records of a trace that are no samples. simpleperf writes the meta info first, and the rest last. */
final class TraceTables {
    final Map<Integer, MappedFile> files = new HashMap<>();
    final Map<Integer, TraceThread> threads = new HashMap<>();

    @Nullable
    MetaInfo metaInfo;

    final List<ByteString> extras = new ArrayList<>();

    long lostSamples;
    long unknownRecords;

    void parse(int recordKind, CodedInputStream in) throws IOException {
        switch (recordKind) {
            case TraceRecord.FILE_FIELD_NUMBER -> {
                MappedFile file = MappedFile.parseFrom(in);
                files.put(file.getId(), file);
            }
            case TraceRecord.THREAD_FIELD_NUMBER -> {
                TraceThread thread = TraceThread.parseFrom(in);
                threads.put(thread.getTid(), thread);
            }
            case TraceRecord.META_INFO_FIELD_NUMBER -> metaInfo = MetaInfo.parseFrom(in);
            case TraceRecord.LOST_FIELD_NUMBER -> {
                LostSamples lost = LostSamples.parseFrom(in);
                lostSamples += Math.max(0, lost.getLost());
                if (lost.hasCopyExtras()) {
                    extras.add(lost.getCopyExtras());
                }
            }
            default -> unknownRecords++;
        }
    }

    /** Moves one block's records here. */
    void takeFrom(TraceTables inBlock) {
        files.putAll(inBlock.files);
        threads.putAll(inBlock.threads);
        metaInfo = inBlock.metaInfo != null ? inBlock.metaInfo : metaInfo;
        lostSamples += inBlock.lostSamples;
        unknownRecords += inBlock.unknownRecords;
        extras.addAll(inBlock.extras);
        inBlock.extras.clear();
        inBlock.files.clear();
        inBlock.threads.clear();
        inBlock.metaInfo = null;
        inBlock.lostSamples = 0;
        inBlock.unknownRecords = 0;
    }

    Event event(int index) {
        if (metaInfo == null || index >= metaInfo.getEventNamesCount()) {
            return new Event("event " + index, Unit.COUNT, false);
        }
        String name = metaInfo.getEventNames(index);
        return tracesOffCpu() && name.startsWith(Event.OFF_CPU.name()) ? Event.OFF_CPU : Event.named(name);
    }

    boolean tracesOffCpu() {
        return metaInfo != null && metaInfo.getTracesOffCpu();
    }
}
