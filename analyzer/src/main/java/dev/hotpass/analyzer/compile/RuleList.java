package dev.hotpass.analyzer.compile;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rules of one kind, arranged so that a name is looked up among the whole names and tried against the few others. */
final class RuleList {
    private final List<Rule> rules = new ArrayList<>();
    private final Map<String, Integer> placesByName = new HashMap<>();
    private final IntArrayList placesWithWildcards = new IntArrayList();

    void add(Rule rule) {
        if (rule.text().indexOf('*') < 0) {
            placesByName.put(rule.text(), rules.size());
        } else {
            placesWithWildcards.add(rules.size());
        }
        rules.add(rule);
    }

    List<Rule> all() {
        return rules;
    }

    /** The last rule that matches. */
    @Nullable
    Rule find(String name) {
        int place = placesByName.getOrDefault(name, -1);
        int[] others = placesWithWildcards.elements();
        for (int i = placesWithWildcards.size() - 1; i >= 0 && others[i] > place; i--) {
            if (rules.get(others[i]).pattern().matches(name)) {
                return rules.get(others[i]);
            }
        }
        return place < 0 ? null : rules.get(place);
    }
}
