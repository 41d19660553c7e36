package dev.hotpass.analysis.passes;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.hotpass.analysis.SelectedAnalysis;
import dev.hotpass.analysis.context.Contexts;
import dev.hotpass.analysis.context.SampleContexts;
import dev.hotpass.analysis.rules.Role;
import dev.hotpass.analyzer.compile.Passes;
import dev.hotpass.analyzer.model.Amount;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import dev.hotpass.model.sums.Tally;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Ranks the passes that nothing names, by the shape of the stacks: the callees of a pass manager are the passes. Where
 * the manager has no name either, it is taken to be a place in LLVM that calls many different functions.
 */
final class UnnamedPasses {
    private static final String LLVM = "LLVM";

    /** Without the binary no function's bounds are known, so addresses this close are taken for one function's. */
    private static final long MAX_GAP_BYTES = 4096;

    /** The linker keeps a source file's code together, and few of LLVM's have more. */
    private static final long MAX_SOURCE_FILE_BYTES = 256 * 1024;
    /** A visitor's callees lie in its own file, or in one more. */
    private static final int MIN_SOURCE_FILES = 3;
    /** Even the shortest pipeline has this many passes that get a sample. */
    private static final int MIN_CALLEES = 8;

    /** A manager has at least this share of the callees of the widest. A visitor within a pass has fewer. */
    private static final double MIN_SHARE_OF_WIDEST = 0.4;

    /** @param address {@link Frame#NO_ADDRESS} for a hash */
    private record Place(Library library, long address, String name) {}

    private final Tally<Place> places = new Tally<>();

    /** Returns the pass of each of the selected samples that lies in one, by its row in the whole recording. */
    Map<Integer, Passes.UnnamedPass> add(SelectedAnalysis selected) {
        SampleContexts sampled = selected.whole().contexts();
        BitSet calls = unnamedCalls(sampled);
        if (calls.isEmpty()) {
            return Map.of();
        }
        StackTable stacks = sampled.recording().stacks();
        BitSet managers = managerFrames(sampled, calls);
        int[] passFrames = new int[stacks.size()];
        passFrames[StackTable.EMPTY] = Contexts.ABSENT;
        for (int stack = 1; stack < stacks.size(); stack++) {
            int parent = stacks.parent(stack);
            boolean isPass = calls.get(stack) && managers.get(stacks.frame(parent));
            passFrames[stack] = managers.get(stacks.frame(stack))
                    ? Contexts.ABSENT
                    : isPass ? stacks.frame(stack) : passFrames[parent];
        }
        Tally<Integer> byFrame = new Tally<>();
        Map<Integer, Integer> framesByRow = new HashMap<>();
        for (int row : selected.wholeRows()) {
            int frame = passFrames[sampled.recording().samples().stack(row)];
            int context = sampled.of(row);
            if (frame != Contexts.ABSENT
                    && context != Contexts.NONE
                    && sampled.tree().passId(context) == Contexts.ABSENT) {
                byFrame.add(frame, selected.amountOf(row));
                framesByRow.put(row, frame);
            }
        }
        for (int frame : byFrame.keys()) {
            places.add(placeOf(sampled.recording().tables(), frame), byFrame.get(frame));
        }
        Map<Place, Passes.UnnamedPass> passesByPlace = new HashMap<>();
        for (List<Place> function : grouped(places.keys(), MAX_GAP_BYTES)) {
            function.forEach(place -> passesByPlace.put(
                    place, new Passes.UnnamedPass(function.get(0).name(), place.library(), Amount.ZERO)));
        }
        return Maps.transformValues(
                framesByRow,
                frame -> requireNonNull(
                        passesByPlace.get(placeOf(sampled.recording().tables(), frame))));
    }

    /** Heaviest first. */
    List<Passes.UnnamedPass> ranked() {
        if (places.keys().isEmpty()) {
            return List.of();
        }
        Tally<Place> functions = new Tally<>();
        for (List<Place> function : grouped(places.keys(), MAX_GAP_BYTES)) {
            function.forEach(place -> functions.add(function.get(0), places.get(place)));
        }
        return functions.heaviestFirst().stream()
                .map(place -> new Passes.UnnamedPass(place.name(), place.library(), functions.get(place)))
                .toList();
    }

    /** The stacks that end in an unnamed frame which a compiler called within one library, outside any named pass. */
    private static BitSet unnamedCalls(SampleContexts sampled) {
        Tables tables = sampled.recording().tables();
        StackTable stacks = sampled.recording().stacks();
        BitSet calls = new BitSet();
        for (int stack = 1; sampled.tree().size() > 1 && stack < stacks.size(); stack++) {
            int parent = stacks.parent(stack);
            int context = sampled.byStack().of(parent);
            if (context != Contexts.NONE && sampled.tree().passId(context) == Contexts.ABSENT) {
                Function callee = tables.functionOf(stacks.frame(stack));
                if (!callee.isNamed()
                        && callee.library()
                                == tables.functionOf(stacks.frame(parent)).library()) {
                    calls.set(stack);
                }
            }
        }
        return calls;
    }

    /** Shape is asked only in a library where no manager has a name. */
    private static BitSet managerFrames(SampleContexts sampled, BitSet calls) {
        Tables tables = sampled.recording().tables();
        StackTable stacks = sampled.recording().stacks();
        BitSet managers = new BitSet();
        BitSet librariesWithManagers = new BitSet();
        for (int frame = 0; frame < tables.frames().size(); frame++) {
            if (sampled.byStack().roleOf(frame).callees() == Role.Callees.PASSES) {
                managers.set(frame);
                librariesWithManagers.set(tables.functionOf(frame).library());
            }
        }
        Map<Integer, Set<Integer>> calleesByCaller = new HashMap<>();
        for (int stack = calls.nextSetBit(0); stack >= 0; stack = calls.nextSetBit(stack + 1)) {
            int caller = stacks.frame(stacks.parent(stack));
            String compiler = sampled.byStack().roleOf(caller).compiler();
            Function function = tables.functionOf(caller);
            if (!function.isNamed()
                    && !librariesWithManagers.get(function.library())
                    && (compiler.equals(LLVM) || sampled.rules().embeds(compiler, LLVM))) {
                calleesByCaller
                        .computeIfAbsent(caller, unused -> new HashSet<>())
                        .add(stacks.frame(stack));
            }
        }
        int[] widths = new int[tables.frames().size()];
        calleesByCaller.forEach((caller, callees) -> widths[caller] = widthOf(
                callees.stream().map(frame -> placeOf(tables, frame)).distinct().toList()));
        managers.or(outermostWide(stacks, widths));
        dropRecovered(tables, managers);
        return managers;
    }

    /**
     * A recovered machine pass shows that the layout of a library's passes was proved, so each of them has a frame. What
     * else its recovered managers call is their own work, such as timers.
     */
    private static void dropRecovered(Tables tables, BitSet managers) {
        BitSet proved = new BitSet();
        for (int id = 0; id < tables.functions().size(); id++) {
            Function function = tables.functions().get(id);
            if (function.origin() == Function.Origin.RECOVERED
                    && function.name().contains("::runOnMachineFunction")) {
                proved.set(function.library());
            }
        }
        for (int frame = managers.nextSetBit(0); frame >= 0; frame = managers.nextSetBit(frame + 1)) {
            Function manager = tables.functionOf(frame);
            managers.set(frame, manager.origin() != Function.Origin.RECOVERED || !proved.get(manager.library()));
        }
    }

    /** How many functions a caller calls; 0 if they lie together, as a visitor's do and passes do not. */
    private static int widthOf(List<Place> callees) {
        return grouped(callees, MAX_SOURCE_FILE_BYTES).size() < MIN_SOURCE_FILES
                ? 0
                : grouped(callees, MAX_GAP_BYTES).size();
    }

    /** The frames with many callees, less those that run inside a pass of a wider one. */
    private static BitSet outermostWide(StackTable stacks, int[] widthsByFrame) {
        double minWidth = Math.max(
                MIN_CALLEES,
                MIN_SHARE_OF_WIDEST * Arrays.stream(widthsByFrame).max().orElse(0));
        int[] widestByStack = new int[stacks.size()];
        BitSet wide = new BitSet();
        BitSet insidePasses = new BitSet();
        for (int stack = 1; stack < stacks.size(); stack++) {
            int parent = stacks.parent(stack);
            int width = widthsByFrame[stacks.frame(stack)];
            widestByStack[stack] = Math.max(widestByStack[parent], width);
            if (width >= minWidth) {
                // One manager may call another directly, as that of functions calls that of machine functions.
                boolean isInside = parent != StackTable.EMPTY && widestByStack[stacks.parent(parent)] > width;
                (isInside ? insidePasses : wide).set(stacks.frame(stack));
            }
        }
        wide.andNot(insidePasses);
        return wide;
    }

    /** Groups places that lie close together, each group by address. A hash stands alone. */
    private static List<List<Place>> grouped(Collection<Place> places, long maxGapBytes) {
        List<Place> sorted = new ArrayList<>(places);
        sorted.sort(Comparator.comparing((Place place) -> place.library().path())
                .thenComparing(place -> place.library().buildId())
                .thenComparingLong(Place::address)
                .thenComparing(Place::name));
        List<List<Place>> functions = new ArrayList<>();
        for (int i = 0; i < sorted.size(); i++) {
            Place place = sorted.get(i);
            Place before = sorted.get(Math.max(0, i - 1));
            if (i == 0
                    || before.address() == Frame.NO_ADDRESS
                    || !before.library().equals(place.library())
                    || place.address() - before.address() > maxGapBytes) {
                functions.add(new ArrayList<>());
            }
            functions.get(functions.size() - 1).add(place);
        }
        return functions;
    }

    private static Place placeOf(Tables tables, int frame) {
        String name = WorkFrames.nameOf(tables, frame);
        return new Place(tables.libraryOf(tables.functionOf(frame)), Function.elfAddressIn(name), name);
    }
}
