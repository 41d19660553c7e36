package dev.hotpass.formats.parquet;

import dev.hotpass.analyzer.model.Event;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import dev.hotpass.model.sums.Amounts;
import java.io.IOException;
import java.io.OutputStream;
import java.util.BitSet;
import java.util.Locale;
import org.apache.parquet.format.Type;

/** The three tables of a recording. They join on {@code stack_id} and {@code frame_id}, and hold only what was sampled. */
public enum ParquetTable {
    SAMPLES,
    /** A row for every frame of every stack, so that queries need no recursion. */
    STACKS,
    FRAMES;

    public String fileName() {
        return name().toLowerCase(Locale.ROOT) + ".parquet";
    }

    public void write(Recording recording, OutputStream out) throws IOException {
        ParquetFile file = new ParquetFile(out);
        switch (this) {
            case SAMPLES -> addSamples(recording, file);
            case STACKS -> addStacks(recording, file);
            case FRAMES -> addFrames(recording, file);
        }
        file.finish();
    }

    private static void addSamples(Recording recording, ParquetFile file) throws IOException {
        Column time = file.column("time_ns", Type.INT64);
        Column pid = file.column("pid", Type.INT32);
        Column tid = file.column("tid", Type.INT32);
        Column threadName = file.column("thread", Type.BYTE_ARRAY);
        Column cpu = file.column("cpu", Type.INT32);
        Column eventName = file.column("event", Type.BYTE_ARRAY);
        Column unit = file.column("unit", Type.BYTE_ARRAY);
        Column stack = file.column("stack_id", Type.INT32);
        Column count = file.column("samples", Type.INT64);
        Column weight = file.column("weight", Type.INT64);
        SampleTable rows = recording.samples();
        for (int row = 0; row < rows.size(); row++) {
            SampledThread thread = recording.tables().threads().get(rows.thread(row));
            Event event = recording.tables().events().get(rows.event(row));
            time.addUnless(SampleTable.NO_TIME, rows.timeNanos(row));
            pid.addUnless(SampledThread.NO_ID, thread.pid());
            tid.addUnless(SampledThread.NO_ID, thread.tid());
            threadName.add(thread.name());
            cpu.addUnless(SampleTable.NO_CPU, rows.cpu(row));
            eventName.add(event.name());
            unit.add(event.unit().label());
            stack.addUnless(StackTable.EMPTY, rows.stack(row));
            count.add(rows.count(row));
            weight.add(rows.weight(row));
            file.endRow();
        }
    }

    private static void addStacks(Recording recording, ParquetFile file) throws IOException {
        Column id = file.column("stack_id", Type.INT32);
        Column depth = file.column("depth", Type.INT32);
        Column frame = file.column("frame_id", Type.INT32);
        StackTable stacks = recording.stacks();
        Amounts sampled = Amounts.byStack(recording);
        for (int stack = 1; stack < stacks.size(); stack++) {
            int node = sampled.samples(stack) > 0 ? stack : StackTable.EMPTY;
            for (int level = 0; node != StackTable.EMPTY; node = stacks.parent(node)) {
                id.add(stack);
                depth.add(level++);
                frame.add(stacks.frame(node));
                file.endRow();
            }
        }
    }

    private static void addFrames(Recording recording, ParquetFile file) throws IOException {
        Column id = file.column("frame_id", Type.INT32);
        Column name = file.column("function", Type.BYTE_ARRAY);
        Column library = file.column("library", Type.BYTE_ARRAY);
        Column buildId = file.column("build_id", Type.BYTE_ARRAY);
        Column address = file.column("address", Type.INT64);
        Column sourceLine = file.column("source_line", Type.BYTE_ARRAY);
        Column inlined = file.column("inlined", Type.BOOLEAN);
        Tables tables = recording.tables();
        BitSet used = usedFrames(recording);
        for (int frameId = used.nextSetBit(0); frameId >= 0; frameId = used.nextSetBit(frameId + 1)) {
            Frame frame = tables.frames().get(frameId);
            Function function = tables.functionOf(frameId);
            id.add(frameId);
            name.add(function.name());
            library.add(tables.libraryOf(function).path());
            buildId.add(tables.libraryOf(function).buildId());
            address.addUnless(Frame.NO_ADDRESS, frame.listedAddress());
            sourceLine.add(frame.sourceLine());
            inlined.add(frame.inlined());
            file.endRow();
        }
    }

    private static BitSet usedFrames(Recording recording) {
        Amounts below = Amounts.byStack(recording).summedUp(recording.stacks());
        BitSet used = new BitSet();
        for (int stack = 1; stack < below.size(); stack++) {
            if (below.samples(stack) > 0) {
                used.set(recording.stacks().frame(stack));
            }
        }
        return used;
    }
}
