package dev.hotpass.symbolizer.recovery;

import dev.hotpass.symbolizer.table.AddressPairs;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions that passes call and nothing else does. A stack that is cut off above one was in such a pass. */
final class PassCallees {
    private final LoadedImage image;
    private final Map<Long, RecoveredFunction> passesByEntry;
    private final Map<Long, Set<RecoveredFunction>> passesByCallee = new HashMap<>();
    /** By their places among the functions. It takes a reading of all the code, so it waits until a function is asked about that a pass does call. */
    private boolean @Nullable [] calledByOthers;

    /** An entry is a function in which a pass starts its work. */
    PassCallees(LoadedImage image, Map<Long, RecoveredFunction> passesByEntry) {
        this.image = image;
        this.passesByEntry = new HashMap<>(passesByEntry);
        passesByEntry.forEach((entry, pass) -> {
            for (long callee : image.calleesOf(entry)) {
                passesByCallee
                        .computeIfAbsent(callee, key -> new LinkedHashSet<>())
                        .add(pass);
            }
        });
    }

    /** Empty if none calls it, or anything else does too. */
    List<RecoveredFunction> passesThatCall(long function) {
        Set<RecoveredFunction> passes = passesByCallee.get(function);
        return passes == null || calledByOthers()[image.functions().find(function)] ? List.of() : List.copyOf(passes);
    }

    private boolean[] calledByOthers() {
        if (calledByOthers == null) {
            AddressPairs functions = image.functions();
            boolean[] called = new boolean[functions.size()];
            IntStream.range(0, functions.size())
                    .parallel()
                    .mapToLong(functions::address)
                    .filter(caller -> !passesByEntry.containsKey(caller))
                    .forEach(caller -> image.forEachCallee(caller, callee -> called[functions.find(callee)] = true));
            calledByOthers = called;
        }
        return calledByOthers;
    }
}
