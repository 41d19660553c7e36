package dev.hotpass.model.sums;

import dev.hotpass.analyzer.model.Amount;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Amounts by key. Keys of equal weight keep the order in which they were first added. */
public final class Tally<K> {
    private final Map<K, Amount> amounts = new LinkedHashMap<>();

    public void add(K key, Amount amount) {
        amounts.put(key, get(key).plus(amount));
    }

    public Amount get(K key) {
        return amounts.getOrDefault(key, Amount.ZERO);
    }

    public Amount sum() {
        Amount sum = Amount.ZERO;
        for (Amount amount : amounts.values()) {
            sum = sum.plus(amount);
        }
        return sum;
    }

    public Set<K> keys() {
        return Collections.unmodifiableSet(amounts.keySet());
    }

    public List<K> heaviestFirst() {
        List<K> keys = new ArrayList<>(amounts.keySet());
        keys.sort((a, b) -> Long.compare(get(b).weight(), get(a).weight()));
        return keys;
    }

    /** The heaviest key, and those that sampling error cannot tell from it. */
    public List<K> leaders() {
        List<K> keys = heaviestFirst();
        return keys.stream()
                .takeWhile(key -> !get(keys.get(0)).clearlyExceeds(get(key)))
                .toList();
    }

    /** The heaviest key, if the samples tell it from the next, and from nothing at all. */
    public Optional<K> standingOut() {
        List<K> leaders = leaders();
        return leaders.stream().findFirst().filter(key -> leaders.size() == 1 && get(key).clearlyExceeds(Amount.ZERO));
    }

    public K heaviestOr(K ifEmpty) {
        return amounts.isEmpty() ? ifEmpty : heaviestFirst().get(0);
    }
}
