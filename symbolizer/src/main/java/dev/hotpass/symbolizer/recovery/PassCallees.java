package dev.hotpass.symbolizer.recovery;

import dev.hotpass.symbolizer.table.AddressPairs;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The functions that passes call and nothing else does. A stack that is cut off above one was in such a pass. */
final class PassCallees {
    private final LoadedImage image;
    private final Map<Long, RecoveredFunction> passesByEntry;
    private final Map<Long, Set<RecoveredFunction>> passesByCallee = new HashMap<>();
    /** By their places among the functions. It takes a reading of all the code, so it waits until a function is asked about that a pass does call. */
    private @Nullable BitSet calledByOthers;

    /** An entry is a function in which a pass starts its work. */
    PassCallees(LoadedImage image, Map<Long, RecoveredFunction> passesByEntry) {
        this.image = image;
        this.passesByEntry = passesByEntry;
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
        return passes == null || calledByOthers().get(image.functions().find(function))
                ? List.of()
                : List.copyOf(passes);
    }

    private BitSet calledByOthers() {
        if (calledByOthers == null) {
            BitSet called = new BitSet();
            AddressPairs functions = image.functions();
            for (int i = 0; i < functions.size(); i++) {
                long caller = functions.address(i);
                if (!passesByEntry.containsKey(caller)) {
                    image.forEachCallee(caller, callee -> called.set(functions.find(callee)));
                }
            }
            calledByOthers = called;
        }
        return calledByOthers;
    }
}
