package dev.hotpass.analysis.activity;

import dev.hotpass.analysis.context.SampleContexts;
import dev.hotpass.analysis.rules.Role;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.model.Function;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import dev.hotpass.model.unwinding.ThreadEntries;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.stream.IntStream;

/** What each stack shows, apart from the compilers that have rules. Each frame is judged once, and a stack inherits. */
public final class StackTraits {
    /** Something that a frame of the stack has. */
    public enum Trait {
        DRIVER(1),
        /** No symbol, in a driver that holds its own compiler; or any frame of an unknown library that only a driver leads into. */
        OPAQUE(2),
        /** No symbol, in a driver or a compiler. */
        STRIPPED(4),
        /** A name that speaks of compiling shaders. */
        HINT(8),
        /** It tells whose code runs: the app's by name, generated code, a driver's, or a thread's first function. */
        TELLING(16),
        /** It is outside the kernel, and has a caller. */
        CALLED(32);

        private final int bit;

        Trait(int bit) {
            this.bit = bit;
        }
    }

    private final SampleContexts contexts;
    private final StackTable stacks;
    private final byte[] byFrame;
    private final byte[] byStack;
    private final boolean hasOpaqueFrames;

    public StackTraits(SampleContexts contexts) {
        this.contexts = contexts;
        Tables tables = contexts.recording().tables();
        stacks = contexts.recording().stacks();

        int[] byLibrary = new int[tables.libraries().size()];
        for (int id = 0; id < byLibrary.length; id++) {
            boolean isGenerated =
                    contexts.kindOf(id) == Library.Kind.GENERATED || contexts.kindOf(id) == Library.Kind.JAVA;
            byLibrary[id] = (contexts.isDriver(id) ? Trait.DRIVER.bit | Trait.TELLING.bit : 0)
                    | (isGenerated ? Trait.TELLING.bit : 0)
                    | (contexts.rules().isHint(tables.libraries().get(id)) ? Trait.HINT.bit : 0);
        }
        byFrame = new byte[tables.frames().size()];
        BitSet kernelFrames = new BitSet();
        for (int frame = 0; frame < byFrame.length; frame++) {
            Function function = tables.functionOf(frame);
            byFrame[frame] = (byte) (byLibrary[function.library()]
                    | traitsOf(function, contexts.byStack().roleOf(frame))
                    | (contexts.byStack().roleOf(frame).isHint() ? Trait.HINT.bit : 0));
            if (contexts.kindOf(function.library()) == Library.Kind.KERNEL) {
                kernelFrames.set(frame);
                byFrame[frame] &= (byte) ~Trait.HINT.bit;
            } else if (isApiCall(function.name())) {
                byFrame[frame] |= (byte) Trait.DRIVER.bit;
            }
        }
        markLibrariesBehindDrivers(tables);
        hasOpaqueFrames = IntStream.range(0, byFrame.length).anyMatch(frame -> frameHas(frame, Trait.OPAQUE));
        byStack = new byte[stacks.size()];
        for (int stack = 1; stack < byStack.length; stack++) {
            int parent = stacks.parent(stack);
            boolean isCalled = parent != StackTable.EMPTY && !kernelFrames.get(stacks.frame(stack));
            // Inferred callers may stop short of the ones that matter, so they do not tell whose code runs.
            int inherited = byStack[parent] & ~(contexts.beginsInferredStack(stack) ? Trait.TELLING.bit : 0);
            byStack[stack] = (byte) (inherited | byFrame[stacks.frame(stack)] | (isCalled ? Trait.CALLED.bit : 0));
        }
    }

    /** {@code glDrawArrays}, {@code vkCmdDraw} or {@code clFinish}, wherever its loader put it. */
    private static boolean isApiCall(String name) {
        return name.length() > 3
                && Character.isUpperCase(name.charAt(2))
                && (name.startsWith("gl") || name.startsWith("vk") || name.startsWith("cl"))
                && name.chars().allMatch(Character::isLetterOrDigit);
    }

    /** That nobody has heard of a library is no proof that it draws. One that calls a driver itself is the app's or its engine's. */
    private void markLibrariesBehindDrivers(Tables tables) {
        BitSet belowDriver = new BitSet();
        BitSet behind = new BitSet();
        BitSet inFront = new BitSet();
        for (int stack = 1; stack < stacks.size(); stack++) {
            int parent = stacks.parent(stack);
            if (belowDriver.get(parent)) {
                belowDriver.set(stack);
                behind.set(tables.functionOf(stacks.frame(stack)).library());
            } else if (frameHas(stacks.frame(stack), Trait.DRIVER)) {
                belowDriver.set(stack);
                for (int node = parent; node != StackTable.EMPTY; node = stacks.parent(node)) {
                    inFront.set(tables.functionOf(stacks.frame(node)).library());
                }
            }
        }
        behind.andNot(inFront);
        IntStream.range(0, behind.length())
                .filter(library ->
                        contexts.rules().isPlatform(tables.libraries().get(library)))
                .forEach(behind::clear);
        for (int frame = 0; frame < byFrame.length && !behind.isEmpty(); frame++) {
            int library = tables.functionOf(frame).library();
            Role role = contexts.byStack().roleOf(frame);
            if (behind.get(library)
                    && contexts.kindOf(library) == Library.Kind.NATIVE_FILE
                    && tables.libraries().get(library).path().charAt(0) != '['
                    && !role.isGoBetween()
                    && role.compiler().isEmpty()) {
                byFrame[frame] |= (byte) Trait.OPAQUE.bit;
            }
        }
    }

    private int traitsOf(Function function, Role role) {
        int library = function.library();
        if (function.origin() == Function.Origin.SYMBOL) {
            boolean isOwn = !role.isGoBetween() && contexts.kindOf(library) != Library.Kind.KERNEL;
            return isOwn || ThreadEntries.isEntry(function.name()) ? Trait.TELLING.bit : 0;
        }
        return (contexts.isWholeDriver(library) ? Trait.OPAQUE.bit : 0)
                | (contexts.isDriver(library) || !role.compiler().isEmpty() ? Trait.STRIPPED.bit : 0);
    }

    public boolean has(int row, Trait trait) {
        return (byStack[contexts.recording().samples().stack(row)] & trait.bit) != 0;
    }

    public boolean hasOpaqueFrames() {
        return hasOpaqueFrames;
    }

    public boolean frameHas(int frame, Trait trait) {
        return (byFrame[frame] & trait.bit) != 0;
    }

    /** The call that led to the sample's innermost {@link Trait#OPAQUE} frame, or that frame if it is the only one. */
    int pathOf(int row) {
        int node = contexts.recording().samples().stack(row);
        while (node != StackTable.EMPTY && !frameHas(stacks.frame(node), Trait.OPAQUE)) {
            node = stacks.parent(node);
        }
        return (byStack[stacks.parent(node)] & Trait.OPAQUE.bit) != 0 ? stacks.parent(node) : node;
    }

    /** The sample's {@link Trait#OPAQUE} frames, leaf first. */
    public IntList placesOf(int row) {
        IntArrayList places = new IntArrayList();
        for (int node = contexts.recording().samples().stack(row);
                (byStack[node] & Trait.OPAQUE.bit) != 0;
                node = stacks.parent(node)) {
            if (frameHas(stacks.frame(node), Trait.OPAQUE)) {
                places.add(stacks.frame(node));
            }
        }
        return places;
    }

    /** Whether the stack was not unwound far enough to show whose code it is. */
    boolean isBlind(int row) {
        return !has(row, Trait.TELLING)
                && (contexts.isCutOff(row) || contexts.hasInferredCallers(row) || !has(row, Trait.CALLED));
    }
}
