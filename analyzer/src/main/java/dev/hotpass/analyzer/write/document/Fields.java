package dev.hotpass.analyzer.write.document;

import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Event;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Named values in a fixed order: a JSON object or a CSV row. A value is text, a number, a flag, fields or a list. */
public final class Fields {
    /** A value that is worked out when JSON's writer reaches it. */
    record Deferred(Supplier<Object> value) {}

    private final Map<String, @Nullable Object> values = new LinkedHashMap<>();

    public Fields with(String name, @Nullable Object value) {
        values.put(name, value);
        return this;
    }

    /** For a value that is complete only once the lazy lists before it have been written. */
    public Fields withDeferred(String name, Supplier<Object> value) {
        return with(name, new Deferred(value));
    }

    /** Adds {@code PREFIXsamples} and {@code PREFIXweight}. */
    public Fields withAmount(String prefix, Amount amount) {
        return with(prefix + "samples", amount.samples()).with(prefix + "weight", amount.weight());
    }

    /** Adds {@code PREFIXerror} too: half the width of the weight's 95% interval. */
    public Fields withAmountAndError(String prefix, Amount amount) {
        return withAmount(prefix, amount).with(prefix + "error", amount.weightError());
    }

    /** The error is null where the number of samples is unknown. */
    public Fields withAmountAndError(String prefix, Amount amount, Event event) {
        return withAmount(prefix, amount).with(prefix + "error", event.countsSamples() ? amount.weightError() : null);
    }

    public Fields withAll(Fields others) {
        values.putAll(others.values);
        return this;
    }

    Map<String, @Nullable Object> values() {
        return values;
    }
}
