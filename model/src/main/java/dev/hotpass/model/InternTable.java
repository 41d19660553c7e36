package dev.hotpass.model;

import java.util.ArrayList;
import java.util.List;

/** Values numbered from zero in order of arrival. Ids never change, so a table may be read while it grows. */
public final class InternTable<T> {
    private final List<T> values = new ArrayList<>();
    /** A value's hash in the high half and its id plus one in the low; zero when free. It costs the collector nothing. */
    private long[] slots = new long[16];

    private int internedCount;

    /** Returns the id of an equal value that was interned before, or else a new one. */
    public int intern(T value) {
        int hash = value.hashCode() * 0x9E3779B9;
        int slot = slotOf(hash);
        for (long entry = slots[slot]; entry != 0; entry = slots[slot]) {
            if ((int) (entry >>> 32) == hash && values.get((int) entry - 1).equals(value)) {
                return (int) entry - 1;
            }
            slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = (long) hash << 32 | (values.size() + 1);
        if (++internedCount > slots.length / 2) {
            grow();
        }
        return append(value);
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

    void copyFrom(InternTable<T> other) {
        values.addAll(other.values);
        slots = other.slots.clone();
        internedCount = other.internedCount;
    }

    public T get(int id) {
        return values.get(id);
    }

    public int size() {
        return values.size();
    }

    /** From the hash's high bits, which a multiplication mixes best. */
    private int slotOf(int hash) {
        return hash >>> Integer.numberOfLeadingZeros(slots.length - 1);
    }

    private void grow() {
        long[] entries = slots;
        slots = new long[2 * entries.length];
        for (long entry : entries) {
            if (entry != 0) {
                int slot = slotOf((int) (entry >>> 32));
                while (slots[slot] != 0) {
                    slot = (slot + 1) & (slots.length - 1);
                }
                slots[slot] = entry;
            }
        }
    }
}
