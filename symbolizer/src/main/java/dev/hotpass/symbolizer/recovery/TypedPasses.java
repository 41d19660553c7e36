package dev.hotpass.symbolizer.recovery;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Names the passes of other compilers than LLVM, where type information shows classes that derive from one called
 * {@code Pass}. A pass works in the one method that each defines, apart from its destructors and the getter of its name.
 */
final class TypedPasses {
    private static final Map<String, String> METHODS_BY_BASE = Map.of("spvtools::opt::Pass", "Process");
    /** Stands for the method where its name is not known. */
    private static final String SOME_METHOD = "{pass}";

    private static final int MIN_PASSES = 3;

    private record Method(int slot, String name) {}

    private final LoadedImage image;
    private final Classes classes;
    private final Map<Long, Method> methodsByTable = new HashMap<>();
    private final Set<Long> runFunctions = new HashSet<>();

    TypedPasses(LoadedImage image, Classes classes, LegacyPassTables llvmPasses) {
        this.image = image;
        this.classes = classes;
        Map<Long, List<VirtualTable>> familiesByBase = new HashMap<>();
        Set<Long> bases = new HashSet<>();
        Set<Long> seen = new HashSet<>();
        for (VirtualTable table : classes.tables()) {
            for (long type :
                    table.isPrimary() ? TypeInformation.lineage(image, table.typeAddress()) : List.<Long>of()) {
                if (seen.add(type) && TypeInformation.isCalled(image, type, "Pass")) {
                    bases.add(type);
                }
                if (bases.contains(type)) {
                    familiesByBase
                            .computeIfAbsent(type, key -> new ArrayList<>())
                            .add(table);
                    break;
                }
            }
        }
        familiesByBase.forEach((base, family) -> {
            if (family.size() >= MIN_PASSES && family.stream().noneMatch(llvmPasses::holds)) {
                add(TypeInformation.nameAt(image, base), family);
            }
        });
    }

    Set<Long> runFunctions() {
        return runFunctions;
    }

    /** The name of the function in all these slots, or "" if it is not where one pass, or a base of some, works. */
    String nameOf(List<Classes.Slot> slots) {
        Method method = methodsByTable.get(slots.get(0).table().address());
        String owner = method == null || method.slot() != slots.get(0).index() ? "" : classes.ownerOf(slots);
        return method == null || owner.isEmpty() ? "" : owner + "::" + method.name();
    }

    private void add(String base, List<VirtualTable> family) {
        int slot = PassLayout.runSlot(
                family, 0, other -> !isGetter(family, other) && !deletes(family, other) && !deletes(family, other + 1));
        if (slot != PassLayout.UNKNOWN) {
            Method method = new Method(slot, METHODS_BY_BASE.getOrDefault(base, SOME_METHOD));
            family.forEach(table -> methodsByTable.put(table.address(), method));
            runFunctions.addAll(functionsAt(family, slot));
        }
    }

    private boolean isGetter(List<VirtualTable> family, int slot) {
        List<Long> functions = functionsAt(family, slot);
        return functions.stream()
                                .filter(function ->
                                        !image.stringsReturnedBy(function).isEmpty())
                                .count()
                        * 2
                > functions.size();
    }

    /** The second of the two destructors ends in a jump to {@code operator delete}, in nearly every class. */
    private boolean deletes(List<VirtualTable> family, int slot) {
        List<Long> functions = functionsAt(family, slot);
        Map<Long, Integer> jumpers = new HashMap<>();
        functions.forEach(function -> image.exitsOf(function).forEach(exit -> jumpers.merge(exit, 1, Integer::sum)));
        return functions.size() > 1 && jumpers.values().stream().anyMatch(count -> count * 5 >= functions.size() * 4);
    }

    private List<Long> functionsAt(List<VirtualTable> family, int slot) {
        return family.stream()
                .map(table -> table.slot(slot))
                .filter(image::isFunction)
                .distinct()
                .toList();
    }
}
