package dev.hotpass.analyzer.write.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.hotpass.analysis.rules.CompilerRules;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.InputException;
import dev.hotpass.analyzer.model.Unit;
import dev.hotpass.analyzer.write.document.JsonEscapes;
import dev.hotpass.analyzer.write.flame.Layers;
import dev.hotpass.flamegraph.Layer;
import dev.hotpass.model.Recording;
import dev.hotpass.model.SampleTable;
import dev.hotpass.model.SideTask;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Writes the Firefox Profiler's Gecko format, in which every sample weighs the same. */
public final class GeckoWriter {
    /** The version that the profiler's own importer of perf's text makes. It upgrades any version as it loads it. */
    private static final int VERSION = 24;

    private static final long DEFAULT_INTERVAL_NANOS = 1_000_000;

    /** Periods this far apart make shares by count differ visibly from shares by weight. */
    private static final int UNEVEN_RATIO = 2;

    private static final int BATCH_ROWS = 1 << 14;
    private static final int BATCH_THREADS = 64;

    private GeckoWriter() {}

    /** Returns warnings about what the format cannot hold. */
    public static List<String> write(Recording recording, CompilerRules rules, OutputStream out) throws IOException {
        if (!recording.samples().isTimeline()) {
            throw new InputException("--to gecko needs timestamps, and this capture has none. Try --to pprof.");
        }
        Supplier<int[]> categories = new SideTask<>(() -> Arrays.stream(Layers.byFunction(recording, rules))
                .mapToInt(GeckoWriter::categoryOf)
                .toArray());
        Iterator<IntArrayList> threads = rowsByThread(recording).iterator();
        try (JsonGenerator json = new JsonFactory().createGenerator(out).setCharacterEscapes(new JsonEscapes())) {
            json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
            json.writeStartObject();
            writeMeta(recording, json);
            json.writeArrayFieldStart("threads");
            writeThreads(
                    threads,
                    new GeckoTables.Maker(recording),
                    new GeckoThread(recording.tables(), categories.get(), json));
            json.writeEndArray();
            writeEmptyLists(json, "libs", "processes", "pausedRanges");
            json.writeEndObject();
        }
        out.write('\n');
        return hasUnevenWeights(recording.samples())
                ? List.of("the Gecko format counts samples, and these have unequal weights, so its shares will differ"
                        + " from hotpass's. --to pprof keeps the weights.")
                : List.of();
    }

    /** The tables of the next few threads are made while those before are written. */
    private static void writeThreads(Iterator<IntArrayList> threads, GeckoTables.Maker maker, GeckoThread writer)
            throws IOException {
        Supplier<List<GeckoTables>> makeBatch = () -> {
            List<GeckoTables> batch = new ArrayList<>();
            for (int rowCount = 0; rowCount < BATCH_ROWS && batch.size() < BATCH_THREADS && threads.hasNext(); ) {
                IntArrayList rows = threads.next();
                batch.add(maker.of(rows));
                rowCount += rows.size();
            }
            return batch;
        };
        for (List<GeckoTables> batch = makeBatch.get(); !batch.isEmpty(); ) {
            Supplier<List<GeckoTables>> next = new SideTask<>(makeBatch::get);
            for (GeckoTables thread : batch) {
                writer.write(thread);
            }
            batch = next.get();
        }
    }

    private static void writeMeta(Recording recording, JsonGenerator json) throws IOException {
        Amount total = recording.total();
        boolean isTimed = recording.event().unit() == Unit.NANOSECONDS && total.weight() > total.samples();
        json.writeObjectFieldStart("meta");
        json.writeNumberField("version", VERSION);
        json.writeStringField("product", "hotpass: " + recording.event().name());
        json.writeFieldName("interval");
        json.writeNumber(GeckoThread.millis(isTimed ? total.weight() / total.samples() : DEFAULT_INTERVAL_NANOS));
        json.writeNumberField("stackwalk", 1);
        for (String zero : List.of("startTime", "processType", "debug", "gcpoison", "asyncstack")) {
            json.writeNumberField(zero, 0);
        }
        json.writeNullField("shutdownTime");
        json.writeBooleanField("presymbolicated", true);
        writeEmptyLists(json, "markerSchema");
        json.writeArrayFieldStart("categories");
        for (Layer layer : Layer.values()) {
            json.writeStartObject();
            json.writeStringField("name", layer == Layer.THREAD ? "Other" : layer.label());
            json.writeStringField("color", colourOf(layer));
            json.writeFieldName("subcategories");
            json.writeArray(new String[] {"Other"}, 0, 1);
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private static int categoryOf(Layer layer) {
        return Arrays.asList(Layer.values()).indexOf(layer);
    }

    /** The profiler needs a grey category, as its default. No function is in the layer of threads. */
    private static String colourOf(Layer layer) {
        return switch (layer) {
            case THREAD -> "grey";
            case APP -> "yellow";
            case JAVA -> "green";
            case SYSTEM -> "lightblue";
            case GPU_DRIVER -> "blue";
            case SHADER_COMPILER -> "orange";
            case KERNEL -> "magenta";
        };
    }

    private static Iterable<IntArrayList> rowsByThread(Recording recording) {
        Map<Integer, IntArrayList> rowsByThread = new LinkedHashMap<>();
        for (int row : recording.samples().rowsByTime()) {
            rowsByThread
                    .computeIfAbsent(recording.threadOf(row), id -> new IntArrayList())
                    .add(row);
        }
        return rowsByThread.values();
    }

    private static boolean hasUnevenWeights(SampleTable rows) {
        long least = Long.MAX_VALUE;
        long most = 0;
        for (int row = 0; row < rows.size(); row++) {
            least = Math.min(least, rows.weight(row));
            most = Math.max(most, rows.weight(row));
        }
        return most / UNEVEN_RATIO > least;
    }

    private static void writeEmptyLists(JsonGenerator json, String... names) throws IOException {
        for (String name : names) {
            json.writeArrayFieldStart(name);
            json.writeEndArray();
        }
    }
}
