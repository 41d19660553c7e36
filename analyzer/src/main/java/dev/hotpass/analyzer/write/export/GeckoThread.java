package dev.hotpass.analyzer.write.export;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.hotpass.analyzer.model.SampledThread;
import dev.hotpass.model.Function;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Writes the threads of a Gecko profile in turn. A function's frame and string share an index. */
final class GeckoThread {
    private final Tables tables;
    private final int[] categoriesByFunction;
    private final JsonGenerator json;
    private final @Nullable String[] locationsByFunction;

    GeckoThread(Tables tables, int[] categoriesByFunction, JsonGenerator json) {
        this.tables = tables;
        this.categoriesByFunction = categoriesByFunction;
        this.json = json;
        locationsByFunction = new String[categoriesByFunction.length];
    }

    void write(GeckoTables own) throws IOException {
        SampledThread thread = own.thread();
        IntArrayList functions = own.functions();
        json.writeStartObject();
        json.writeStringField("name", thread.name());
        json.writeStringField("processType", "default");
        json.writeNumberField("pid", thread.pidOrTid());
        json.writeNumberField("tid", thread.tid());
        json.writeNumberField("registerTime", 0);
        json.writeNullField("unregisterTime");
        startTable("markers", "name", "startTime", "endTime", "phase", "category", "data");
        endTable();
        writeSamples(own);
        writeStacks(own.stacks());
        writeFrames(functions);
        json.writeArrayFieldStart("stringTable");
        for (int frame = 0; frame < functions.size(); frame++) {
            json.writeString(locationOf(functions.getInt(frame)));
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void writeSamples(GeckoTables own) throws IOException {
        startTable("samples", "stack", "time", "responsiveness");
        for (int i = 0; i < own.timesNanos().size(); i++) {
            json.writeStartArray();
            writeStackId(own.stacksBySample().getInt(i));
            json.writeNumber(millis(own.timesNanos().getLong(i)));
            json.writeNumber(0);
            json.writeEndArray();
        }
        endTable();
    }

    private void writeStacks(StackTable stacks) throws IOException {
        startTable("stackTable", "prefix", "frame");
        for (int stack = 1; stack < stacks.size(); stack++) {
            json.writeStartArray();
            writeStackId(stacks.parent(stack));
            json.writeNumber(stacks.frame(stack));
            json.writeEndArray();
        }
        endTable();
    }

    private void writeStackId(int stack) throws IOException {
        if (stack == StackTable.EMPTY) {
            json.writeNull();
        } else {
            json.writeNumber(stack - 1);
        }
    }

    private void writeFrames(IntArrayList functions) throws IOException {
        startTable(
                "frameTable",
                "location",
                "relevantForJS",
                "innerWindowID",
                "implementation",
                "optimizations",
                "line",
                "column",
                "category",
                "subcategory");
        for (int frame = 0; frame < functions.size(); frame++) {
            json.writeRawValue("[" + frame + ",false,0,null,null,null,null,"
                    + categoriesByFunction[functions.getInt(frame)] + ",0]");
        }
        endTable();
    }

    // SOLinker::linkShaders() (in libllvm-glnext.so)
    // The profiler takes the library up to the first closing bracket, and a name without one for JavaScript.
    private String locationOf(int functionId) {
        String known = locationsByFunction[functionId];
        if (known != null) {
            return known;
        }
        Function function = tables.functions().get(functionId);
        String library = tables.libraryOf(function).fileName().replace('(', '[').replace(')', ']');
        String location = function.name() + " (in " + (library.isEmpty() ? Function.UNKNOWN_NAME : library) + ")";
        locationsByFunction[functionId] = location;
        return location;
    }

    private void startTable(String name, String... columns) throws IOException {
        json.writeObjectFieldStart(name);
        json.writeObjectFieldStart("schema");
        for (int i = 0; i < columns.length; i++) {
            json.writeNumberField(columns[i], i);
        }
        json.writeEndObject();
        json.writeArrayFieldStart("data");
    }

    private void endTable() throws IOException {
        json.writeEndArray();
        json.writeEndObject();
    }

    static String millis(long nanos) {
        return BigDecimal.valueOf(nanos, 6).stripTrailingZeros().toPlainString();
    }
}
