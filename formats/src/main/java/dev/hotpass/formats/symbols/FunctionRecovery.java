package dev.hotpass.formats.symbols;

import dev.hotpass.analyzer.model.Library;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.model.Recording;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import dev.hotpass.names.Mangling;
import dev.hotpass.names.SymbolName;
import dev.hotpass.symbolizer.Binary;
import dev.hotpass.symbolizer.SymbolNames;
import dev.hotpass.symbolizer.recovery.RecoveredFunction;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * Gives the frames that no symbol names what their binary still tells: the start of their function, and perhaps its source file, its class or its pass. A library whose frames all have names is never opened for this.
 */
final class FunctionRecovery {
    private static final int NO_FRAME = -1;

    private final Recording recording;
    private final Tables tables;
    private final CheckedBinaries binaries;
    private final boolean reshapes;
    /** The libraries that have unnamed frames, and hold passes. */
    private final BitSet compilers = new BitSet();

    private final Set<RecoveredFunction.Kind> kindsThatRan = EnumSet.noneOf(RecoveredFunction.Kind.class);

    /** @param reshapes false for a listing, which keeps each recorded frame and adds none */
    FunctionRecovery(Recording recording, CheckedBinaries binaries, boolean reshapes) {
        this.reshapes = reshapes;
        this.recording = recording;
        this.binaries = binaries;
        tables = recording.tables();
    }

    /** Frames keep their ids, so stacks change only where a pass is put back into them. */
    Recording recover() {
        BitSet used = new BitSet();
        for (int stack = 1; stack < recording.stacks().size(); stack++) {
            used.set(recording.stacks().frame(stack));
        }
        for (int id = used.nextSetBit(0); id >= 0; id = used.nextSetBit(id + 1)) {
            Function function = tables.functionOf(id);
            // A stored recording has what was recovered when it was made, which may be less than the binary tells.
            if (function.origin() != Function.Origin.SYMBOL
                    && tables.libraryOf(function).kind() == Library.Kind.NATIVE_FILE) {
                recoverUnnamed(id, function);
            }
        }
        if (compilers.isEmpty()) {
            return recording;
        }
        for (int id = used.nextSetBit(0); id >= 0; id = used.nextSetBit(id + 1)) {
            Function function = tables.functionOf(id);
            if (function.origin() == Function.Origin.SYMBOL && compilers.get(function.library())) {
                replaceScrambled(id, function);
            }
        }
        return reshapes ? withVanishedPasses() : recording;
    }

    private void recoverUnnamed(int id, Function function) {
        Binary binary = binaries.find(function.library());
        long elfAddress = binary == null ? Frame.NO_ADDRESS : elfAddress(id, binary);
        RecoveredFunction found =
                binary == null || elfAddress == Frame.NO_ADDRESS ? null : binary.recoveredAt(elfAddress);
        if (binary == null || found == null) {
            return;
        }
        compilers.set(function.library(), binary.holdsPasses());
        Library library = tables.libraryOf(function);
        kindsThatRan.add(found.kind());
        if (found.isNamed()) {
            redefine(id, elfAddress, marked(found.signature()), library);
        } else if (!function.isNamed() && (reshapes || !found.name().isEmpty())) {
            String recorded = Function.withoutSourceFile(function.name());
            String place = isHash(recorded)
                    ? recorded
                    : Function.unnamed(library, reshapes ? found.startAddress() : elfAddress);
            redefine(
                    id,
                    elfAddress,
                    found.name().isEmpty() ? place : Function.inSourceFile(found.name(), place),
                    library);
        }
    }

    /** A pass is a member of a class, so a symbol for it that is not mangled was overwritten, and is no real one. */
    private void replaceScrambled(int id, Function function) {
        Binary binary = binaries.find(function.library());
        long elfAddress = binary == null ? Frame.NO_ADDRESS : elfAddress(id, binary);
        if (binary != null
                && elfAddress != Frame.NO_ADDRESS
                && function.name().equals(binary.symbolAt(elfAddress))
                && Mangling.demangle(function.name()).equals(function.name())) {
            RecoveredFunction found = binary.recoveredAt(elfAddress);
            if (found != null && found.isPass()) {
                redefine(id, elfAddress, marked(found.signature()), tables.libraryOf(function));
            }
        }
    }

    /**
     * A pass has no frame if it ended by jumping to another function, or if the stack was cut off below it. Where the
     * binary proves which pass it was, it gets one.
     */
    private Recording withVanishedPasses() {
        StackTable stacks = recording.stacks();
        StackTable newStacks = new StackTable();
        int[] newIds = new int[stacks.size()];
        Long2IntOpenHashMap passesByCall = new Long2IntOpenHashMap();
        for (int stack = 1; stack < stacks.size(); stack++) {
            int parent = stacks.parent(stack);
            int callee = stacks.frame(stack);
            int newParent = newIds[parent];
            if (compilers.get(tables.functionOf(callee).library())) {
                int caller = isCutOff(parent) ? NO_FRAME : stacks.frame(parent);
                int pass = passesByCall.computeIfAbsent(
                        (long) caller << 32 | callee, call -> frameOfPassAbove(caller, callee));
                newParent = pass == NO_FRAME ? newParent : newStacks.child(newParent, pass);
            }
            newIds[stack] = newStacks.child(newParent, callee);
        }
        return recording.withStacks(newStacks, newIds);
    }

    /** Linux perf ends a stack that it could not follow with a frame in no library. */
    private boolean isCutOff(int stack) {
        StackTable stacks = recording.stacks();
        return stack == StackTable.EMPTY
                || (stacks.parent(stack) == StackTable.EMPTY
                        && tables.libraryOf(tables.functionOf(stacks.frame(stack)))
                                        .kind()
                                == Library.Kind.NO_FILE);
    }

    private int frameOfPassAbove(int caller, int callee) {
        Function function = tables.functionOf(callee);
        Binary binary = binaries.find(function.library());
        long calleeAddress = binary == null ? Frame.NO_ADDRESS : elfAddress(callee, binary);
        if (binary == null
                || calleeAddress == Frame.NO_ADDRESS
                || tables.frames().get(callee).inlined()) {
            return NO_FRAME;
        }
        RecoveredFunction pass = null;
        if (caller == NO_FRAME) {
            // Many passes can run under either manager.
            List<RecoveredFunction> passes = binary.passesThatCall(calleeAddress).stream()
                    .filter(candidate -> kindsThatRan.contains(candidate.kind()))
                    .toList();
            pass = passes.size() == 1 ? passes.get(0) : null;
        } else if (tables.functionOf(caller).library() == function.library()) {
            pass = binary.passBetween(elfAddress(caller, binary), calleeAddress);
        }
        if (pass == null) {
            return NO_FRAME;
        }
        int passFunction = tables.internFunction(marked(nameOf(pass, binary)), tables.libraryOf(function));
        return tables.frames().intern(Frame.of(passFunction));
    }

    /** Where the pass has a real symbol, its other frames go by that. */
    private static String nameOf(RecoveredFunction pass, Binary binary) {
        String symbol = binary.symbolAt(pass.startAddress());
        return symbol == null || Mangling.demangle(symbol).equals(symbol)
                ? pass.signature()
                : SymbolNames.readable(symbol);
    }

    /** Without its addresses, a frame may still be placed by its name. */
    private long elfAddress(int id, Binary binary) {
        long known = binaries.elfAddress(tables.frames().get(id), binary);
        String name = Function.withoutSourceFile(tables.functionOf(id).name());
        if (isHash(name) && !name.equals(binary.symbolAt(known))) {
            return binary.addressOf(name).orElse(Frame.NO_ADDRESS);
        }
        return known == Frame.NO_ADDRESS ? Function.elfAddressIn(name) : known;
    }

    private void redefine(int id, long elfAddress, String name, Library library) {
        Frame old = tables.frames().get(id);
        int function = tables.internFunction(name, library);
        tables.frames()
                .define(
                        id,
                        new Frame(
                                function,
                                old.listedAddress(),
                                elfAddress,
                                old.symbolOffset(),
                                old.sourceLine(),
                                old.inlined()));
    }

    /** The mark is part of the name, so that no table, picture or export can lose it. */
    static String marked(String name) {
        return name + SymbolName.RECOVERED_MARK;
    }

    /** Of the names that are none, a hash alone stands for a whole function already. */
    static boolean isHash(String name) {
        return name.startsWith(Function.HASH_PREFIX);
    }
}
