package dev.hotpass.formats.probe;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A draw's state, or a pipeline's constants and fixed state: a value for each part that the probe follows. */
record State(SortedMap<String, String> valuesByPart) {
    private static final String CONSTANT = "constant-";

    /** A shader can have thousands of variants, so one is held only against those built nearest to it. */
    private static final int MAX_COMPARED = 32;

    // blending=5c0e11d7 constant-3=40
    static State parse(String text) {
        SortedMap<String, String> values = new TreeMap<>();
        for (String part : Splitter.on(' ').omitEmptyStrings().split(text)) {
            int equals = part.indexOf('=');
            if (equals < 0) {
                throw new IllegalArgumentException("its state should be pairs such as blending=1");
            }
            add(values, part.substring(0, equals), part.substring(equals + 1));
        }
        return new State(values);
    }

    /** As when a pipeline takes in a library. */
    State with(State other) {
        SortedMap<String, String> values = new TreeMap<>(valuesByPart);
        other.valuesByPart.forEach((part, value) -> add(values, part, value));
        return new State(values);
    }

    /** The parts, in words, in which it differs from the most alike of the last others. Empty if there is none. */
    List<String> differenceFrom(Collection<State> others) {
        return others.isEmpty()
                ? List.of()
                : Streams.stream(Iterables.skip(others, Math.max(0, others.size() - MAX_COMPARED)))
                        .map(other -> Stream.concat(
                                        valuesByPart.keySet().stream(), other.valuesByPart.keySet().stream())
                                .filter(part -> !Objects.equals(valuesByPart.get(part), other.valuesByPart.get(part)))
                                .distinct()
                                .toList())
                        .min(Comparator.comparingInt(List::size))
                        .orElse(List.of())
                        .stream()
                        .map(this::inWords)
                        .toList();
    }

    /** The log does not know a constant's type. A large one is likely a float, which reads better in hexadecimal. */
    private String inWords(String part) {
        String name = part.replace('-', ' ');
        if (!part.startsWith(CONSTANT) || !valuesByPart.containsKey(part)) {
            return name;
        }
        return name + " = "
                + Splitter.on(',')
                        .splitToStream(valuesByPart.get(part))
                        .distinct()
                        .map(hex ->
                                hex.matches("[0-9a-f]{1,5}") ? String.valueOf(Integer.parseInt(hex, 16)) : "0x" + hex)
                        .collect(Collectors.joining("/"));
    }

    /** Several stages or libraries may give one part. */
    private static void add(Map<String, String> values, String part, String value) {
        values.merge(part, value, (earlier, later) -> earlier + "," + later);
    }
}
