package dev.hotpass.symbolizer.recovery;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The types that LLVM's {@code getTypeName} spells out. It cuts each out of the compiler's own name for a function, so
 * code may point anywhere into a string like this:
 *
 * <pre>StringRef llvm::getTypeName() [with DesiredTypeName = llvm::InstCombinePass]</pre>
 */
final class TypeNames {
    private static final String TYPE_KEY = "DesiredTypeName = ";
    /** A model's {@code name} may call the pass's own, and that {@code getTypeName}. */
    private static final int MAX_CALL_DEPTH = 2;

    private static final int MAX_NAME_FUNCTION_BYTES = 512;

    private final LoadedImage image;
    private final Map<Long, Set<String>> typesByFunction = new HashMap<>();

    TypeNames(LoadedImage image) {
        this.image = image;
    }

    boolean exist() {
        return image.holdsText(TYPE_KEY);
    }

    Set<String> among(Set<Long> addresses) {
        Set<String> types = new HashSet<>();
        addresses.forEach(address -> types.add(typeIn(image.stringAround(address))));
        types.remove("");
        return types;
    }

    /** Those that a small function refers to, or else the nearest of the small ones that it calls. */
    Set<String> reachedBy(long function) {
        return typesByFunction.computeIfAbsent(function, this::search);
    }

    private Set<String> search(long start) {
        Set<String> types = new HashSet<>();
        Set<Long> level = Set.of(start);
        for (int depth = 0; depth <= MAX_CALL_DEPTH && types.isEmpty(); depth++) {
            Set<Long> callees = new HashSet<>();
            for (long function : level) {
                if (image.sizeInBytes(function) <= MAX_NAME_FUNCTION_BYTES) {
                    types.addAll(among(image.addressesIn(function)));
                    callees.addAll(types.isEmpty() ? image.calleesOf(function) : Set.of());
                }
            }
            level = callees;
        }
        return types;
    }

    private static String typeIn(String signature) {
        int key = signature.indexOf(TYPE_KEY);
        if (key < 0 || !signature.endsWith("]")) {
            return "";
        }
        return signature
                .substring(key + TYPE_KEY.length(), signature.length() - 1)
                .replace("{anonymous}", "(anonymous namespace)");
    }
}
