package dev.hotpass.formats.symbols;

import dev.hotpass.analyzer.model.CaptureFacts;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.analyzer.model.Source;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.model.Recording;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import dev.hotpass.symbolizer.Binary;
import dev.hotpass.symbolizer.SymbolNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The binary for each of a recording's libraries. Traces and text have no build IDs, so there a binary is checked against
 * the names that the capture does have, or else against the places of its calls.
 */
final class CheckedBinaries {
    /** Enough frames to outvote aliases, for which either name is right. */
    private static final int MAX_WITNESSES = 200;

    /** Fewer could all be the false frames that unwinders end with. */
    private static final int MIN_CALLERS = 12;

    private final Tables tables;
    private final StackTable stacks;
    private final Source source;
    private final CaptureBinaries binaries;
    private final Map<Integer, @Nullable Binary> byLibrary = new HashMap<>();
    private final Map<Integer, List<Frame>> witnessesByLibrary = new HashMap<>();
    private final List<String> refusals = new ArrayList<>();

    CheckedBinaries(Symbols symbols, Recording recording) {
        tables = recording.tables();
        stacks = recording.stacks();
        source = recording.facts().source();
        boolean isChecked = source.has(Source.Trait.CHECKED_SYMBOLS);
        binaries = new CaptureBinaries(symbols, isChecked, null);
        for (int id = 0; !isChecked && id < tables.frames().size(); id++) {
            Function function = tables.functionOf(id);
            List<Frame> witnesses =
                    witnessesByLibrary.computeIfAbsent(function.library(), library -> new ArrayList<>());
            if (witnesses.size() < MAX_WITNESSES
                    && function.origin() == Function.Origin.SYMBOL
                    && !tables.frames().get(id).inlined()) {
                witnesses.add(tables.frames().get(id));
            }
        }
    }

    @Nullable
    Binary find(int libraryId) {
        if (!byLibrary.containsKey(libraryId)) {
            Library library = tables.libraries().get(libraryId);
            Binary binary = binaries.find(library);
            String objection = binary == null ? null : objection(binary, libraryId);
            if (binary != null && objection != null) {
                refusals.add(binary.location() + ": not used, since " + objection + ". Supply the build that ran.");
                binary = null;
            }
            byLibrary.put(libraryId, binary);
        }
        return byLibrary.get(libraryId);
    }

    /** The frame's ELF address, or {@link Frame#NO_ADDRESS}.  */
    long elfAddress(Frame frame, Binary binary) {
        boolean isKnown = frame.elfAddress() != Frame.NO_ADDRESS || frame.listedAddress() == Frame.NO_ADDRESS;
        return isKnown || !source.has(Source.Trait.FILE_OFFSETS)
                ? frame.elfAddress()
                : binary.elfAddress(frame.listedAddress());
    }

    /** The facts, with a warning for each file that was found and could not be used, or not in full. */
    CaptureFacts withWarnings(CaptureFacts facts) {
        List<String> problems = new ArrayList<>(binaries.problems());
        problems.addAll(refusals);
        List<String> warnings = new ArrayList<>(facts.warnings());
        for (String problem : problems) {
            if (warnings.stream().noneMatch(warning -> warning.endsWith(problem))) {
                warnings.add(problem);
            }
        }
        return facts.withWarnings(warnings);
    }

    /** Why the binary cannot be the one that ran, or null. */
    private @Nullable String objection(Binary binary, int libraryId) {
        Library library = tables.libraries().get(libraryId);
        int agreement = agreement(binary, witnessesByLibrary.getOrDefault(libraryId, List.of()));
        if (agreement < 0) {
            return "its symbols are not where the capture has those of " + library.path();
        }
        boolean isVouchedFor =
                agreement > 0 || !library.buildId().isEmpty() || source.has(Source.Trait.CHECKED_SYMBOLS);
        return isVouchedFor || hasCallsWhereCallersAre(binary, libraryId)
                ? null
                : "it has no calls where the capture's frames in " + library.path() + " make them";
    }

    /** In another build a caller's address meets a call by chance, about one time in ten. */
    private boolean hasCallsWhereCallersAre(Binary binary, int libraryId) {
        Set<Long> callers = new HashSet<>();
        for (int stack = 1; stack < stacks.size() && callers.size() < MAX_WITNESSES; stack++) {
            int parent = stacks.parent(stack);
            if (parent != StackTable.EMPTY
                    && !tables.frames().get(stacks.frame(stack)).inlined()
                    && tables.functionOf(stacks.frame(parent)).library() == libraryId) {
                callers.add(elfAddress(tables.frames().get(stacks.frame(parent)), binary));
                callers.remove(Frame.NO_ADDRESS);
            }
        }
        return callers.size() < MIN_CALLERS
                || callers.stream().filter(binary::mayBeCallSite).count() * 2 >= callers.size();
    }

    /** How many more of the named frames agree with the binary than disagree. */
    private int agreement(Binary binary, List<Frame> witnesses) {
        int agreement = 0;
        for (Frame witness : witnesses) {
            String symbol = binary.symbolAt(elfAddress(witness, binary));
            if (symbol != null) {
                String recorded = tables.functions().get(witness.function()).name();
                boolean agrees =
                        symbol.equals(recorded) || SymbolNames.readable(symbol).contains(stem(recorded));
                agreement += agrees ? 1 : -1;
            }
        }
        return agreement;
    }

    /** What all demanglers print alike: the name up to its template arguments or parameters. */
    private static String stem(String name) {
        int end = 0;
        while (end < name.length() && "<(@".indexOf(name.charAt(end)) < 0) {
            end++;
        }
        return name.substring(0, end);
    }
}
