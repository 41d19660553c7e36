package dev.hotpass.analyzer.write.document;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.hotpass.model.text.Privacy;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Fields as indented JSON. */
public final class Json {
    private Json() {}

    public static void write(Fields data, Writer out) throws IOException {
        try (JsonGenerator json = generatorFor(out)) {
            Separators separators = Separators.createDefaultInstance()
                    .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                    .withArrayEmptySeparator("")
                    .withObjectEmptySeparator("");
            DefaultPrettyPrinter layout = new DefaultPrettyPrinter(separators);
            layout.indentObjectsWith(new DefaultIndenter("  ", "\n"));
            layout.indentArraysWith(new DefaultIndenter("  ", "\n"));
            json.setPrettyPrinter(layout);
            writeValue(data, Privacy.SHOW, json);
        }
        out.write('\n');
    }

    /** Without white space, for a program to read. */
    public static void writeCompactly(Fields data, Privacy privacy, Writer out) throws IOException {
        try (JsonGenerator json = generatorFor(out)) {
            writeValue(data, privacy, json);
        }
    }

    private static JsonGenerator generatorFor(Writer out) throws IOException {
        return new JsonFactory()
                .createGenerator(out)
                .setCharacterEscapes(new JsonEscapes())
                .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
    }

    private static void writeValue(@Nullable Object value, Privacy privacy, JsonGenerator json) throws IOException {
        if (value instanceof Fields fields) {
            json.writeStartObject();
            for (Map.Entry<String, @Nullable Object> field : fields.values().entrySet()) {
                json.writeFieldName(field.getKey());
                writeValue(field.getValue(), privacy, json);
            }
            json.writeEndObject();
        } else if (value instanceof List<?> list) {
            json.writeStartArray();
            for (Object element : list) {
                writeValue(element, privacy, json);
            }
            json.writeEndArray();
        } else if (value instanceof Fields.Deferred deferred) {
            writeValue(deferred.value().get(), privacy, json);
        } else {
            json.writeObject(value instanceof String text ? privacy.of(text) : value);
        }
    }
}
