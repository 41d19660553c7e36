package dev.hotpass.symbolizer.recovery;

import static dev.hotpass.symbolizer.recovery.LoadedImage.NO_POINTER;

import dev.hotpass.symbolizer.elf.Relocations;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * What the slots of a pass's virtual table are for. They move between versions of LLVM, and a vendor's fork may add its
 * own anywhere, so each is worked out from what the library's tables have in common. One that is in doubt is
 * {@link #UNKNOWN}.
 */
final class PassLayout {
    static final int UNKNOWN = -1;

    // The values of llvm::PassManagerType, which getPotentialPassManagerType returns.
    static final int NO_KIND = 0;
    static final int MODULE_KIND = 1;
    static final int FUNCTION_KIND = 3;
    static final int LAST_KIND = 6;

    /** Even a pass manager, which overrides the most, keeps this many of the functions of {@code Pass}. */
    private static final int MIN_INHERITED = 3;
    /** Twice the slots of {@code Pass} in any open LLVM. */
    private static final int MAX_SLOTS_OF_PASS = 40;

    private final LoadedImage image;
    private final int nameSlot;
    private final int kindSlot;
    /** The functions of {@code Pass} that few passes override, by slot. */
    private final Map<Integer, Long> inherited = new HashMap<>();

    /** @param certain tables that are surely those of passes */
    PassLayout(LoadedImage image, int nameSlot, List<VirtualTable> certain) {
        this.image = image;
        this.nameSlot = nameSlot;
        kindSlot = findKindSlot(certain);
        List<VirtualTable> modules = ofKind(certain, MODULE_KIND);
        List<VirtualTable> functions = ofKind(certain, FUNCTION_KIND);
        for (int slot = nameSlot + 1; slot < MAX_SLOTS_OF_PASS && kindSlot != UNKNOWN; slot++) {
            long usual = commonest(functions, slot);
            if (usual != NO_POINTER && isUsual(usual, functions, slot) && isUsual(usual, modules, slot)) {
                inherited.put(slot, usual);
            }
        }
    }

    /** Whether the table has enough of what passes inherit to be one. */
    boolean fits(VirtualTable table) {
        int shared = 0;
        for (Map.Entry<Integer, Long> usual : inherited.entrySet()) {
            shared += table.slot(usual.getKey()) == usual.getValue() ? 1 : 0;
        }
        return shared >= MIN_INHERITED && kindOf(table) != NO_KIND;
    }

    int kindOf(VirtualTable table) {
        return kindSlot == UNKNOWN ? NO_KIND : kindAt(table, kindSlot);
    }

    List<VirtualTable> ofKind(List<VirtualTable> tables, int kind) {
        return tables.stream().filter(table -> kindOf(table) == kind).toList();
    }

    /** The first slot after those of {@code Pass}, whose last ones only pass managers override. */
    int firstOwnSlot() {
        return inherited.keySet().stream().reduce(kindSlot, Math::max) + 1;
    }

    /**
     * The slot of the method that every pass of a family must define: the one that their base leaves pure or, where its
     * table is gone, the one in which they differ at least twice as often as in any other.
     *
     * @param firstSlot the first that the family's base declares
     */
    static int runSlot(List<VirtualTable> family, int firstSlot) {
        return runSlot(family, firstSlot, slot -> true);
    }

    /** The same, among the slots that are not ruled out otherwise. */
    static int runSlot(List<VirtualTable> family, int firstSlot, IntPredicate mayRun) {
        int end = baseSize(family);
        List<Integer> pure = slots(
                firstSlot,
                end,
                mayRun.and(slot -> family.stream()
                        .anyMatch(table -> table.slots().size() == end && table.slot(slot) == Relocations.IMPORTED)));
        List<Integer> candidates = pure.isEmpty() ? slots(firstSlot, end, mayRun) : pure;
        for (int slot : candidates) {
            int variety = varietyAt(family, slot);
            if (candidates.stream().allMatch(other -> other == slot || varietyAt(family, other) * 2 <= variety)) {
                return slot;
            }
        }
        return UNKNOWN;
    }

    /**
     * The slots of {@code doInitialization} and {@code doFinalization}, or none. Both return false unless overridden.
     * Before LLVM 3.3 they stand on either side of {@code runOnFunction}; since then they are neighbours in
     * {@code Pass}.
     */
    List<Integer> lifecycleSlots(List<VirtualTable> functionPasses, int runSlot) {
        int size = baseSize(functionPasses);
        // Machine passes, whose tables are longer, may all inherit another doInitialization.
        List<VirtualTable> plain = functionPasses.stream()
                .filter(table -> table.slots().size() == size)
                .toList();
        IntPredicate returnsFalse = slot -> image.returnedConstant(commonest(plain, slot)) == 0;
        if (runSlot > firstOwnSlot()) {
            List<Integer> own = slots(firstOwnSlot(), size, returnsFalse);
            if (own.size() > 1) {
                return own.equals(List.of(runSlot - 1, runSlot + 1)) ? own : List.of();
            }
        }
        List<Integer> shared = slots(nameSlot + 1, kindSlot, returnsFalse);
        return shared.size() == 2 && shared.get(1) == shared.get(0) + 1 ? shared : List.of();
    }

    /** The size of the table of a family's base: the least, but for the few in a large family that may be misread. */
    static int baseSize(List<VirtualTable> family) {
        return family.stream()
                .mapToInt(table -> table.slots().size())
                .sorted()
                .skip(family.size() / 32)
                .findFirst()
                .orElse(0);
    }

    static long commonest(Collection<VirtualTable> tables, int slot) {
        Map<Long, Integer> counts = new HashMap<>();
        long best = NO_POINTER;
        for (VirtualTable table : tables) {
            long function = table.slot(slot);
            best = counts.merge(function, 1, Integer::sum) > counts.getOrDefault(best, 0) ? function : best;
        }
        return best;
    }

    /** The only slot in which nearly all passes return a kind: most that of functions, and some that of modules. */
    private int findKindSlot(List<VirtualTable> certain) {
        List<Integer> found = slots(nameSlot + 1, MAX_SLOTS_OF_PASS, slot -> {
            int[] counts = new int[LAST_KIND + 1];
            certain.forEach(table -> counts[kindAt(table, slot)]++);
            return counts[MODULE_KIND] > 0
                    && counts[NO_KIND] * 2 < certain.size()
                    && IntStream.rangeClosed(MODULE_KIND + 1, LAST_KIND)
                            .allMatch(kind -> kind == FUNCTION_KIND || counts[kind] < counts[FUNCTION_KIND]);
        });
        return found.size() == 1 ? found.get(0) : UNKNOWN;
    }

    private int kindAt(VirtualTable table, int slot) {
        int kind = image.returnedConstant(table.slot(slot));
        return kind > NO_KIND && kind <= LAST_KIND ? kind : NO_KIND;
    }

    /** Four in five leaves room for the passes that print or verify themselves. */
    private static boolean isUsual(long function, List<VirtualTable> tables, int slot) {
        return tables.stream().filter(table -> table.slot(slot) == function).count() * 5 >= tables.size() * 4L;
    }

    private static int varietyAt(List<VirtualTable> tables, int slot) {
        Set<Long> functions = new HashSet<>();
        tables.forEach(table -> functions.add(table.slot(slot)));
        functions.removeAll(List.of(NO_POINTER, Relocations.IMPORTED));
        return functions.size();
    }

    private static List<Integer> slots(int first, int end, IntPredicate test) {
        return IntStream.range(first, end).filter(test).boxed().toList();
    }
}
