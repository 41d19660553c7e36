package dev.hotpass.symbolizer.recovery;

import static dev.hotpass.symbolizer.recovery.LoadedImage.NO_POINTER;
import static dev.hotpass.symbolizer.recovery.PassLayout.FUNCTION_KIND;
import static dev.hotpass.symbolizer.recovery.PassLayout.UNKNOWN;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The virtual tables of the classes that derive from {@code llvm::Pass}, and the methods in which they do their work. */
final class LegacyPassTables {
    static final String REGION_MANAGER = "Region Pass Manager";

    private static final String DEFAULT_NAME = "Unnamed pass: implement Pass::getPassName()";
    private static final int MIN_SLOTS = 14;
    /** In open LLVM {@code getPassName} follows the two destructors; a fork may put a few methods between. */
    private static final int FIRST_NAME_SLOT = 2;

    private static final int LAST_NAME_SLOT = 7;
    private static final int MAX_DEFAULT_NAME_BYTES = 256;

    /** By kind. */
    private static final List<String> RUN_METHODS =
            List.of("", "runOnModule", "runOnSCC", "runOnFunction", "runOnLoop", "runOnRegion", "runOnBasicBlock");

    /** Before LLVM 2.9 this was the kind of passes over basic blocks. */
    private static final int REGION_KIND = 5;

    private final LoadedImage image;
    private final List<VirtualTable> tables = new ArrayList<>();
    private final Set<Long> primaryAddresses = new HashSet<>();
    /** By a table's address, and then by slot. */
    private final Map<Long, Map<Integer, String>> methods = new HashMap<>();

    private final Map<Long, List<String>> ownNames = new HashMap<>();

    private int nameSlot;
    private long defaultNameFunction = NO_POINTER;
    private long machineFunctionRunner = NO_POINTER;
    private boolean isOld;

    LegacyPassTables(LoadedImage image, List<VirtualTable> all) {
        this.image = image;
        List<VirtualTable> candidates =
                all.stream().filter(table -> table.slots().size() >= MIN_SLOTS).toList();
        if (findDefaultName(candidates)) {
            PassLayout layout = new PassLayout(
                    image,
                    nameSlot,
                    candidates.stream().filter(this::hasDefaultName).toList());
            for (VirtualTable table : candidates) {
                if (hasDefaultName(table) || layout.fits(table)) {
                    tables.add(table);
                    methods.put(table.address(), new HashMap<>());
                    primaryAddresses.add(table.primaryAddress());
                }
            }
            findMethods(layout);
        }
    }

    List<VirtualTable> all() {
        return tables;
    }

    boolean holds(VirtualTable table) {
        return methods.containsKey(table.address());
    }

    /** All in which passes do work. */
    Set<Long> methodFunctions() {
        Set<Long> functions = new HashSet<>();
        tables.forEach(table -> methodsOf(table).keySet().forEach(slot -> functions.add(table.slot(slot))));
        functions.removeIf(function -> !image.isFunction(function));
        return functions;
    }

    /** Whether they are laid out as before LLVM 3.3, whose pass managers had other names too. */
    boolean areOld() {
        return isOld;
    }

    /**
     * Whether a slot of this table says nothing of whose a pass's function is. It is so for the primary table of a pass
     * that has {@code Pass}'s functions in a secondary one, and for an abstract class's table that was not recognized.
     */
    boolean isBystander(VirtualTable table) {
        return !holds(table) && (primaryAddresses.contains(table.address()) || table.isAbstract());
    }

    /** Whether the pass leaves its name to its registration. */
    boolean hasDefaultName(VirtualTable table) {
        return table.slot(nameSlot) == defaultNameFunction;
    }

    /** All that the pass's own {@code getPassName} can return. */
    List<String> ownNamesOf(VirtualTable table) {
        return hasDefaultName(table)
                ? List.of()
                : ownNames.computeIfAbsent(table.slot(nameSlot), image::stringsReturnedBy);
    }

    /** {@code MachineFunctionPass::runOnFunction}, which calls each machine pass. */
    long machineFunctionRunner() {
        return machineFunctionRunner;
    }

    /** The {@code runOn…} methods of the passes whose own name this is. */
    List<Long> runFunctionsOf(String ownName) {
        List<Long> functions = new ArrayList<>();
        for (VirtualTable table : tables) {
            if (ownNamesOf(table).equals(List.of(ownName))) {
                methodsOf(table).forEach((slot, method) -> {
                    if (method.startsWith("run")) {
                        functions.add(table.slot(slot));
                    }
                });
            }
        }
        return functions;
    }

    /** The name of the method in which a pass does work, or "" for any other slot. */
    String methodAt(Classes.Slot slot) {
        return methodsOf(slot.table()).getOrDefault(slot.index(), "");
    }

    private Map<Integer, String> methodsOf(VirtualTable table) {
        return methods.getOrDefault(table.address(), Map.of());
    }

    private boolean findDefaultName(List<VirtualTable> candidates) {
        Set<Long> tried = new HashSet<>();
        for (int slot = FIRST_NAME_SLOT; slot <= LAST_NAME_SLOT; slot++) {
            for (VirtualTable table : candidates) {
                long function = table.slot(slot);
                if (tried.add(function)
                        && image.sizeInBytes(function) <= MAX_DEFAULT_NAME_BYTES
                        && image.stringsIn(function).contains(DEFAULT_NAME)) {
                    defaultNameFunction = function;
                    // This table may be an abstract one that was read from its third slot on.
                    nameSlot = usersOf(function, candidates, slot + 2) > usersOf(function, candidates, slot)
                            ? slot + 2
                            : slot;
                    return true;
                }
            }
        }
        return false;
    }

    private void findMethods(PassLayout layout) {
        for (int kind = PassLayout.MODULE_KIND; kind <= PassLayout.LAST_KIND; kind++) {
            List<VirtualTable> family = layout.ofKind(tables, kind);
            int runSlot = PassLayout.runSlot(family, layout.firstOwnSlot());
            boolean isOverBlocks =
                    kind == REGION_KIND && runFunctionsOf(REGION_MANAGER).isEmpty();
            define(family, runSlot, RUN_METHODS.get(isOverBlocks ? PassLayout.LAST_KIND : kind));
            if (kind == FUNCTION_KIND && runSlot != UNKNOWN) {
                findMachinePasses(family, runSlot);
                List<Integer> lifecycle = layout.lifecycleSlots(family, runSlot);
                if (!lifecycle.isEmpty()) {
                    isOld = lifecycle.get(0) >= layout.firstOwnSlot();
                    define(isOld ? family : tables, lifecycle.get(0), "doInitialization");
                    define(isOld ? family : tables, lifecycle.get(1), "doFinalization");
                }
            }
        }
    }

    /** Machine passes are the function passes that all run one function, and have more slots. */
    private void findMachinePasses(List<VirtualTable> functionPasses, int runSlot) {
        int baseSize = PassLayout.baseSize(functionPasses);
        List<VirtualTable> longer = functionPasses.stream()
                .filter(table -> table.slots().size() > baseSize)
                .toList();
        long runner = PassLayout.commonest(longer, runSlot);
        List<VirtualTable> family =
                longer.stream().filter(table -> table.slot(runSlot) == runner).toList();
        if (family.size() > 2 && family.size() * 2 > longer.size()) {
            machineFunctionRunner = runner;
            define(family, PassLayout.runSlot(family, baseSize), "runOnMachineFunction");
        }
    }

    private void define(List<VirtualTable> family, int slot, String method) {
        if (slot != UNKNOWN) {
            family.forEach(table -> methodsOf(table).put(slot, method));
        }
    }

    private static long usersOf(long function, List<VirtualTable> tables, int slot) {
        return tables.stream().filter(table -> table.slot(slot) == function).count();
    }
}
