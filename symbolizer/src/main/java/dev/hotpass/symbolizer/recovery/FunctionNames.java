package dev.hotpass.symbolizer.recovery;

import dev.hotpass.symbolizer.recovery.RecoveredFunction.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The most that can be proved of each function of one library: its pass, else its class, else its source file. */
final class FunctionNames {
    private static final String SLOT_MARK = "::virtual#";

    private final LoadedImage image;
    private final Classes classes;
    private final LegacyPassTables passTables;
    private final LegacyPasses legacyPasses;
    private final PassModels models;
    private final TypedPasses typedPasses;
    private final Map<Long, RecoveredFunction> functions = new HashMap<>();
    private @Nullable PassManagers managers;
    private @Nullable TailCalls tailCalls;
    private @Nullable PassCallees passCallees;

    FunctionNames(LoadedImage image) {
        this.image = image;
        classes = new Classes(image);
        passTables = new LegacyPassTables(image, classes.tables());
        legacyPasses = new LegacyPasses(image, classes, passTables);
        models = new PassModels(image, classes);
        typedPasses = new TypedPasses(image, classes, passTables);
    }

    boolean holdsPasses() {
        return holdsLlvm() || !typedPasses.runFunctions().isEmpty();
    }

    RecoveredFunction functionAt(long start) {
        return functions.computeIfAbsent(start, this::find);
    }

    /** The pass that a call through a pointer must have gone to, for it to arrive in a function that none leads to. */
    @Nullable
    RecoveredFunction passThatJumpsTo(long function) {
        if (!holdsPasses() || isCalledThroughPointer(function)) {
            return null;
        }
        if (tailCalls == null) {
            List<Long> entries = new ArrayList<>(classes.virtualFunctions());
            entries.addAll(models.tablelessRunFunctions());
            tailCalls = new TailCalls(image, entries);
        }
        List<Long> callers = tailCalls.entriesThatJumpTo(function);
        RecoveredFunction pass = callers.isEmpty() ? null : passOf(callers);
        return pass != null && pass.isPass() ? pass : null;
    }

    /** The passes that call a function, if nothing else can. */
    List<RecoveredFunction> passesThatCall(long function) {
        if (!holdsPasses() || isCalledThroughPointer(function)) {
            return List.of();
        }
        passCallees = passCallees == null ? new PassCallees(image, passesByEntry()) : passCallees;
        return passCallees.passesThatCall(function);
    }

    private boolean holdsLlvm() {
        return !passTables.all().isEmpty() || !models.tablelessRunFunctions().isEmpty();
    }

    private boolean isCalledThroughPointer(long function) {
        return !classes.slotsOf(function).isEmpty()
                || models.tablelessRunFunctions().contains(function);
    }

    /** A pass of the new manager starts its work in its model's {@code run}, or in its own if that is not inlined. */
    private Map<Long, RecoveredFunction> passesByEntry() {
        Set<Long> candidates = new TreeSet<>(passTables.methodFunctions());
        candidates.addAll(models.runFunctions());
        candidates.addAll(typedPasses.runFunctions());
        Map<Long, RecoveredFunction> entries = new TreeMap<>();
        for (long function : candidates) {
            RecoveredFunction pass = passOf(List.of(function));
            if (pass.isPass()) {
                entries.put(function, pass);
                long ownRun = pass.kind() == Kind.MODELLED_PASS ? image.wrappedBy(function) : LoadedImage.NO_POINTER;
                if (ownRun != LoadedImage.NO_POINTER) {
                    entries.put(ownRun, pass);
                }
            }
        }
        return entries;
    }

    private RecoveredFunction find(long function) {
        List<Classes.Slot> slots = classes.slotsOf(function);
        RecoveredFunction found = passOf(List.of(function));
        if (!found.isNamed() && !slots.isEmpty()) {
            String owner = classes.ownerOf(slots);
            found = RecoveredFunction.of(
                    function,
                    Kind.VIRTUAL,
                    owner.isEmpty() ? "" : owner + SLOT_MARK + slots.get(0).index());
        } else if (!found.isNamed() && holdsLlvm()) {
            managers = managers == null ? new PassManagers(image, passTables, models) : managers;
            found = managers.functionAt(function);
        }
        return found.isNamed()
                ? found
                : RecoveredFunction.of(function, Kind.OF_SOURCE_FILE, SourceFiles.nameIn(image, function));
    }

    /** The first of these functions, named if they are all the same method of one pass or of its base. */
    private RecoveredFunction passOf(List<Long> entries) {
        long first = entries.get(0);
        if (entries.stream().anyMatch(entry -> classes.slotsOf(entry).isEmpty())) {
            return RecoveredFunction.of(first, Kind.MODELLED_PASS, models.nameOf(entries));
        }
        List<Classes.Slot> slots = new ArrayList<>();
        entries.forEach(entry -> slots.addAll(classes.slotsOf(entry)));
        RecoveredFunction pass = RecoveredFunction.of(first, Kind.LEGACY_PASS, legacyPasses.nameOf(first, slots));
        pass = pass.isNamed() ? pass : RecoveredFunction.of(first, Kind.MODELLED_PASS, models.nameOf(entries));
        return pass.isNamed() ? pass : RecoveredFunction.of(first, Kind.TYPED_PASS, typedPasses.nameOf(slots));
    }
}
