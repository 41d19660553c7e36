package dev.hotpass.analysis.context;

import dev.hotpass.analysis.rules.CompilerRules;
import dev.hotpass.analysis.rules.Role;
import dev.hotpass.analyzer.compile.Phase;
import dev.hotpass.analyzer.model.Library;
import dev.hotpass.model.Frame;
import dev.hotpass.model.Function;
import dev.hotpass.model.Recording;
import dev.hotpass.model.StackTable;
import dev.hotpass.model.Tables;
import dev.hotpass.model.unwinding.LostCallers;
import dev.hotpass.model.unwinding.ThreadEntries;
import java.util.BitSet;

/** Gives each stack its context, by its own frames alone. Rules run once a function; a stack inherits from its caller. */
public final class StackContexts {
    private final Recording recording;
    private final CompilerRules rules;
    private final Contexts contexts = new Contexts();
    private final int[] functionsByFrame;
    private final Role[] rolesByFrame;

    /** A stack that loads a cached binary keeps its caller's context here, for a compile below it to go on from. */
    private final int[] contextsByStack;

    private final BitSet cacheLoads = new BitSet();

    /** The stacks in which a compiler's library sets itself up, as it is loaded. */
    private final BitSet setUps = new BitSet();

    /** The stacks whose compiler was entered in the app or its engine, so that a driver below it is another layer. */
    private final BitSet aboveDriver = new BitSet();

    private final BitSet drivers = new BitSet();
    private final BitSet compilerLibraries = new BitSet();
    /** The stacks whose phase is an embedded compiler's, for want of one of the compiler's own. */
    private final BitSet borrowedPhases = new BitSet();

    public StackContexts(Recording recording, CompilerRules rules) {
        this.recording = recording;
        this.rules = rules;
        functionsByFrame = recording.tables().functionsByFrame();
        rolesByFrame = rolesOfFrames();
        for (int id = 0; id < recording.tables().libraries().size(); id++) {
            drivers.set(id, rules.isDriver(recording.tables().libraries().get(id)));
            compilerLibraries.set(
                    id,
                    !rules.compilerOf(recording.tables().libraries().get(id)).isEmpty());
        }
        StackTable stacks = recording.stacks();
        contextsByStack = new int[stacks.size()];
        for (Role role : rolesByFrame) {
            if (!role.compiler().isEmpty() || role.callees() == Role.Callees.CACHE_LOAD) {
                findContexts(stacks);
                break;
            }
        }
    }

    private Role[] rolesOfFrames() {
        Tables tables = recording.tables();
        Role[] byFunction = rules.rolesIn(tables);
        boolean namesAddresses = rules.namesAddresses();
        Role[] byFrame = new Role[functionsByFrame.length];
        for (int frame = 0; frame < byFrame.length; frame++) {
            Role role = byFunction[functionsByFrame[frame]];
            byFrame[frame] = namesAddresses && tables.functionOf(frame).origin() != Function.Origin.SYMBOL
                    ? roleByPlace(frame, role)
                    : role;
        }
        return byFrame;
    }

    /** A rule that was written without the binary has the frame's own address, and one written with it its function's. */
    private Role roleByPlace(int frame, Role usual) {
        Tables tables = recording.tables();
        Library library = tables.libraryOf(tables.functionOf(frame));
        Frame place = tables.frames().get(frame);
        // Linux perf's text lists offsets in the file, and other formats name an unnamed frame by its ELF address.
        Role role = usual;
        for (long address : new long[] {place.listedAddress(), place.elfAddress()}) {
            role = address == Frame.NO_ADDRESS ? role : rules.roleAt(Function.unnamed(library, address), role);
        }
        return rules.roleAt(tables.nameOrPlace(frame), role);
    }

    private void findContexts(StackTable stacks) {
        BitSet inStartUp = new BitSet();
        for (int stack = 1; stack < stacks.size(); stack++) {
            int parent = stacks.parent(stack);
            Role role = rolesByFrame[stacks.frame(stack)];
            if (role.callees() == Role.Callees.START_UP || inStartUp.get(parent)) {
                inStartUp.set(stack);
            }
            boolean enters = !role.compiler().isEmpty() && !(role.isByLibraryAlone() && inStartUp.get(stack));
            if (!enters && (!role.compiler().isEmpty() || setUps.get(parent))) {
                setUps.set(stack);
            }
            if (role.callees() == Role.Callees.CACHE_LOAD || (cacheLoads.get(parent) && role.isByLibraryAlone())) {
                cacheLoads.set(stack);
                contextsByStack[stack] = contextsByStack[parent];
            } else if (enters || contextsByStack[parent] != Contexts.NONE) {
                contextsByStack[stack] = contextOf(stack, parent, role, enters);
                if (!role.pass().isEmpty()
                        && recording.tables().functionOf(stacks.frame(stack)).origin() == Function.Origin.RECOVERED) {
                    contexts.markRecovered(contexts.passId(contextsByStack[stack]));
                }
            }
        }
    }

    public Contexts contexts() {
        return contexts;
    }

    /** {@link Contexts#NONE} for a stack without a compiler frame. */
    public int of(int stack) {
        return cacheLoads.get(stack) ? Contexts.NONE : contextsByStack[stack];
    }

    /** Whether the stack loads a cached binary, which is no compile. */
    public boolean loadsCache(int stack) {
        return cacheLoads.get(stack);
    }

    /** Whether the stack is that of a compiler's library being loaded, which is no compile. */
    boolean setsUp(int stack) {
        return setUps.get(stack);
    }

    public Role roleOf(int frame) {
        return rolesByFrame[frame];
    }

    private int contextOf(int stack, int parent, Role role, boolean enters) {
        int context = contextsByStack[parent] == Contexts.NONE
                ? contexts.askedBy(callerAbove(parent))
                : contextsByStack[parent];
        String current = contexts.compiler(context);
        int library =
                recording.tables().functionOf(recording.stacks().frame(stack)).library();
        boolean isAboveDriver = aboveDriver.get(parent) && !drivers.get(library);
        if (enters && !current.equals(role.compiler()) && !rules.embeds(current, role.compiler())) {
            context = contexts.inPhase(context, new Phase(role.compiler(), Phase.OTHER));
            isAboveDriver = !drivers.get(library) && !compilerLibraries.get(library);
        } else if (!enters && aboveDriver.get(parent) && drivers.get(library) && !current.equals(Phase.GPU_DRIVER)) {
            context = contexts.inPhase(context, new Phase(Phase.GPU_DRIVER, Phase.OTHER));
        }
        aboveDriver.set(stack, isAboveDriver);
        String compiler = contexts.compiler(context);
        Phase phase = role.phase();
        boolean isBorrowed = borrowedPhases.get(parent);
        if (phase != null && phase.compiler().equals(compiler)) {
            context = contexts.inPhase(context, phase);
            isBorrowed = false;
        } else if (phase != null
                && rules.embeds(compiler, phase.compiler())
                && (isBorrowed
                        || contexts.phases()
                                .get(contexts.phaseId(context))
                                .name()
                                .equals(Phase.OTHER))) {
            context = contexts.inPhase(context, new Phase(compiler, phase.name()));
            isBorrowed = true;
        }
        borrowedPhases.set(stack, isBorrowed);
        return role.pass().isEmpty() ? context : contexts.inPass(context, role.pass());
    }

    /** The nearest function outside the driver; there is none on a driver's own thread, or on a cut-off stack. */
    private int callerAbove(int stack) {
        for (int node = stack;
                node != StackTable.EMPTY;
                node = recording.stacks().parent(node)) {
            int function = functionsByFrame[recording.stacks().frame(node)];
            String name = recording.tables().functions().get(function).name();
            boolean isLostRoot = name.equals(LostCallers.MARK)
                    || (name.equals(Function.UNKNOWN_NAME) && recording.stacks().parent(node) == StackTable.EMPTY);
            if (!rolesByFrame[recording.stacks().frame(node)].isGoBetween()
                    && !isLostRoot
                    && !ThreadEntries.isOutermost(name)) {
                return function;
            }
        }
        return Contexts.ABSENT;
    }
}
