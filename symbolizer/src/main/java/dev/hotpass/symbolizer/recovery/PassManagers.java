package dev.hotpass.symbolizer.recovery;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Names the loops of LLVM's pass managers, which are not virtual. They matter since a compile's phases go by them. */
final class PassManagers {
    static final String FUNCTION_MANAGER = "Function Pass Manager";
    static final String CALL_GRAPH_MANAGER = "CallGraph Pass Manager";

    /** The label that the legacy manager of module passes gives LLVM's time profiler. Old ones have none. */
    private static final String MODULE_MANAGER_LABEL = "OptModule";
    /** Around each pass a legacy loop calls eight or more helpers, for timers, logs and analyses. */
    private static final int MIN_LOOP_CALLEES = 5;
    /** Four times the largest seen. Most sampled code is in larger functions, which are then not read. */
    private static final int MAX_MANAGER_BYTES = 24 << 10;
    /** A newer LLVM's loop, with its instrumentation, is never smaller. */
    private static final int MIN_NEW_MANAGER_BYTES = 512;

    private final LoadedImage image;
    private final LegacyPassTables tables;
    private final Map<Long, String> names = new HashMap<>();
    private final Set<Long> newLoops = new HashSet<>();
    /** What {@code FPPassManager::runOnFunction} calls. */
    private final Set<Long> helpers = new HashSet<>();
    /** The manager of the call graph has loops too, and calls the manager of functions. */
    private final Set<Long> belowCallGraphManager = new HashSet<>();

    private long functionLoop = LoadedImage.NO_POINTER;

    PassManagers(LoadedImage image, LegacyPassTables tables, PassModels models) {
        this.image = image;
        this.tables = tables;
        for (long run : models.runFunctionsOfManagers()) {
            long loop = image.wrappedBy(run);
            if (image.sizeInBytes(loop) >= MIN_NEW_MANAGER_BYTES) {
                newLoops.add(loop);
            }
        }
        tables.runFunctionsOf(FUNCTION_MANAGER).forEach(this::findFunctionLoop);
        for (long runOnModule : tables.areOld() ? tables.runFunctionsOf(CALL_GRAPH_MANAGER) : List.<Long>of()) {
            for (long callee : image.calleesOf(runOnModule)) {
                belowCallGraphManager.add(callee);
                belowCallGraphManager.addAll(image.calleesOf(callee));
            }
        }
    }

    /** Nameless for any other function. */
    RecoveredFunction functionAt(long function) {
        return newLoops.contains(function)
                ? RecoveredFunction.of(function, RecoveredFunction.Kind.MODELLED_PASS, "llvm::PassManager<?>::run")
                : RecoveredFunction.of(function, RecoveredFunction.Kind.LEGACY_PASS, legacyNameOf(function));
    }

    private String legacyNameOf(long function) {
        String known = names.getOrDefault(function, "");
        if (!known.isEmpty() || image.sizeInBytes(function) > MAX_MANAGER_BYTES) {
            return known;
        } else if (!tables.areOld()) {
            return image.sizeInBytes(function) >= MIN_NEW_MANAGER_BYTES
                            && image.stringsIn(function).contains(MODULE_MANAGER_LABEL)
                    ? "llvm::legacy::PassManagerImpl::run"
                    : "";
        } else if (helpers.isEmpty() || belowCallGraphManager.contains(function)) {
            return "";
        }
        Set<Long> callees = image.calleesOf(function);
        if (callees.contains(functionLoop) && callees.size() > 1) { // a veneer has no other
            return "llvm::FunctionPassManagerImpl::run";
        }
        // The loops over modules and over functions do the same around a pass, give or take what was inlined.
        return callees.stream().filter(helpers::contains).count() * 4 >= helpers.size() * 3L
                ? "llvm::MPPassManager::runOnModule"
                : "";
    }

    /** {@code runOnModule} calls the loop, and in old LLVM two that call only virtual methods. */
    private void findFunctionLoop(long runOnModule) {
        List<Long> loops = image.calleesOf(runOnModule).stream()
                .filter(callee -> image.calleesOf(callee).size() >= MIN_LOOP_CALLEES)
                .toList();
        if (loops.size() == 1) {
            functionLoop = loops.get(0);
            names.put(functionLoop, "llvm::FPPassManager::runOnFunction");
            helpers.addAll(image.calleesOf(functionLoop));
        }
    }
}
