package dev.hotpass.symbolizer.recovery;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Which entries end in a jump to a function, at once or through others, and so are missing from its stacks. An entry is a
 * function that is called through a pointer, as a virtual one is.
 */
final class TailCalls {
    private static final int MAX_REACHED = 32;

    private final LoadedImage image;
    private final Map<Long, Set<Long>> jumps = new ConcurrentHashMap<>();
    private final Map<Long, List<Long>> entriesByCallee = new HashMap<>();

    TailCalls(LoadedImage image, List<Long> entries) {
        this.image = image;
        List<Set<Long>> reached =
                entries.parallelStream().map(this::reachedFrom).toList();
        for (int i = 0; i < entries.size(); i++) {
            for (long callee : reached.get(i)) {
                entriesByCallee
                        .computeIfAbsent(callee, key -> new ArrayList<>(1))
                        .add(entries.get(i));
            }
        }
    }

    /** In address order. */
    List<Long> entriesThatJumpTo(long function) {
        return entriesByCallee.getOrDefault(function, List.of()).stream()
                .sorted()
                .toList();
    }

    private Set<Long> reachedFrom(long entry) {
        Set<Long> first = image.tailCalleesOf(entry);
        if (first.isEmpty()) {
            return Set.of();
        }
        Set<Long> reached = new HashSet<>(first);
        Deque<Long> open = new ArrayDeque<>(first);
        while (!open.isEmpty() && reached.size() < MAX_REACHED) {
            for (long callee : jumps.computeIfAbsent(open.remove(), image::tailCalleesOf)) {
                if (callee != entry && reached.add(callee)) {
                    open.add(callee);
                }
            }
        }
        return reached;
    }
}
