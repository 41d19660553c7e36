package dev.hotpass.model.text;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests what a mistyped name may have meant. */
public final class NearNames {
    private static final int MAX_SUGGESTIONS = 3;
    private static final int MAX_LISTED = 8;

    private NearNames() {}

    /** A sentence that offers the nearest of the known names, or else lists the first few. */
    public static String advice(String typed, Collection<String> known) {
        LevenshteinDistance bounded = new LevenshteinDistance(Math.max(2, typed.length() / 3));
        String wanted = typed.toLowerCase(Locale.ROOT);
        Map<String, Integer> distances = new TreeMap<>();
        for (String name : known) {
            String candidate = name.toLowerCase(Locale.ROOT);
            int distance = candidate.contains(wanted) ? 1 : bounded.apply(wanted, candidate);
            if (distance >= 0) {
                distances.put(name, distance);
            }
        }
        List<String> near = new ArrayList<>(distances.keySet());
        near.sort(Comparator.comparing(name -> distances.getOrDefault(name, 0)));
        if (!near.isEmpty()) {
            return "Did you mean " + String.join(" or ", near.subList(0, Math.min(MAX_SUGGESTIONS, near.size()))) + "?";
        }
        List<String> all = new ArrayList<>(new LinkedHashSet<>(known));
        String listed = String.join(", ", all.subList(0, Math.min(MAX_LISTED, all.size())));
        return all.isEmpty()
                ? "There is none to choose from."
                : "Choose from " + listed + (all.size() > MAX_LISTED ? ", …" : ".");
    }
}
