package dev.hotpass.symbolizer.recovery;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Names the passes of LLVM's new pass manager. Each is wrapped in a {@code PassModel} or an {@code AnalysisPassModel},
 * whose table has two destructors, {@code run}, for newer passes {@code printPipeline}, then {@code name}. From LLVM 24
 * on they are {@link TablelessModels}.
 */
final class PassModels {
    private static final int RUN_SLOT = 2;
    private static final int ANALYSIS_SLOTS = 4;
    private static final int MAX_SLOTS = 7;
    private static final String PASS = "llvm::detail::PassModel<";
    private static final String ANALYSIS = "llvm::detail::AnalysisPassModel<";
    /** GCC leaves the namespace out. */
    private static final Pattern MANAGER_MODEL = Pattern.compile(PASS + "[^,]+, (llvm::)?PassManager<");

    private final LoadedImage image;
    private final Classes classes;
    private final TypeNames types;
    private final Map<Long, String> modelsByTable = new HashMap<>();
    private final Map<Long, String> tablelessModelsByRun;

    PassModels(LoadedImage image, Classes classes) {
        this.image = image;
        this.classes = classes;
        types = new TypeNames(image);
        // The search for models without tables reads all the code, which is spared where it can find nothing.
        boolean mayBeTableless = types.exist()
                && classes.tables().stream().noneMatch(table -> modelOf(table).startsWith(PASS));
        tablelessModelsByRun = mayBeTableless ? new TablelessModels(image, types).byRunFunction() : Map.of();
    }

    static String model(boolean isAnalysis, String type) {
        return (isAnalysis ? ANALYSIS : PASS) + "?, " + type + ">";
    }

    /** The name of all these functions, or "" if they are not all the {@code run} of one pass. */
    String nameOf(List<Long> functions) {
        String name = nameOf(functions.get(0));
        return !name.isEmpty() && functions.stream().map(this::nameOf).allMatch(name::equals) ? name : "";
    }

    Set<Long> tablelessRunFunctions() {
        return tablelessModelsByRun.keySet();
    }

    /** In address order. */
    Set<Long> runFunctions() {
        Set<Long> functions = new TreeSet<>(tablelessRunFunctions());
        for (VirtualTable table : classes.tables()) {
            if (!modelOf(table).isEmpty()) {
                functions.add(table.slot(RUN_SLOT));
            }
        }
        return functions;
    }

    /** Those of the models whose pass is itself a pass manager. */
    List<Long> runFunctionsOfManagers() {
        List<Long> functions = new ArrayList<>(runFunctions());
        functions.removeIf(function -> !MANAGER_MODEL.matcher(nameOf(function)).lookingAt());
        return functions;
    }

    private String nameOf(long function) {
        String tableless = tablelessModelsByRun.get(function);
        if (tableless != null) {
            return tableless + "::runImpl";
        }
        List<Classes.Slot> slots = classes.slotsOf(function);
        String model = slots.isEmpty() ? "" : modelAt(slots.get(0));
        return !model.isEmpty() && slots.stream().map(this::modelAt).allMatch(model::equals) ? model + "::run" : "";
    }

    private String modelAt(Classes.Slot slot) {
        return slot.index() == RUN_SLOT ? modelOf(slot.table()) : "";
    }

    /** The class, if it is a model; or "". */
    private String modelOf(VirtualTable table) {
        int size = table.slots().size();
        return size < ANALYSIS_SLOTS || size > MAX_SLOTS
                ? ""
                : modelsByTable.computeIfAbsent(table.address(), address -> findModel(table, size));
    }

    private String findModel(VirtualTable table, int size) {
        String known = TypeInformation.nameAt(image, table.typeAddress());
        if (known.startsWith(PASS) || known.startsWith(ANALYSIS)) {
            return known;
        }
        // Since LLVM 11 a pass's table ends with isRequired.
        Set<String> named = types.reachedBy(table.slot(size == ANALYSIS_SLOTS ? size - 1 : size - 2));
        return named.size() == 1
                ? model(size == ANALYSIS_SLOTS, named.iterator().next())
                : "";
    }
}
