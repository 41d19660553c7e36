package dev.hotpass.analyzer.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Values numbered from zero in order of arrival. Ids never change, so a table may be read while it grows. */
public final class InternTable<T> {
    private final List<T> values = new ArrayList<>();
    private final Map<T, Integer> ids = new HashMap<>();

    /** Returns the id of an equal value that was interned before, or else a new one. */
    public int intern(T value) {
        Integer known = ids.putIfAbsent(value, values.size());
        return known != null ? known : append(value);
    }

    /** Adds a row that {@link #intern} never returns, for formats that name things only after their samples. */
    public int append(T placeholder) {
        values.add(placeholder);
        return values.size() - 1;
    }

    /** Fills in a row made by {@link #append}. */
    public void define(int id, T value) {
        values.set(id, value);
    }

    public T get(int id) {
        return values.get(id);
    }

    public int size() {
        return values.size();
    }
}
