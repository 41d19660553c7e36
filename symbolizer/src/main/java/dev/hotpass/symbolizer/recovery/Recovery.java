package dev.hotpass.symbolizer.recovery;

import dev.hotpass.symbolizer.bytes.MalformedException;
import dev.hotpass.symbolizer.elf.ElfFile;
import dev.hotpass.symbolizer.recovery.InstructionSet.Call;
import dev.hotpass.symbolizer.table.AddressOrder;
import dev.hotpass.symbolizer.table.AddressPairs;
import dev.hotpass.symbolizer.table.SymbolTable;
import dev.hotpass.symbolizer.unwind.FunctionBounds;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one binary tells without its symbols. Nothing is read before it is asked for. After damage no more names are
 * given, since half of the tables could prove a wrong one. Not thread-safe.
 */
public final class Recovery {
    private static final long NO_FUNCTION = -1;

    private final ElfFile elf;
    private final Supplier<SymbolTable> symbols;
    private final Consumer<MalformedException> damage;
    private @Nullable InstructionSet instructions;
    private @Nullable AddressPairs functions;
    private @Nullable FunctionNames names;

    public Recovery(ElfFile elf, Supplier<SymbolTable> symbols, Consumer<MalformedException> damage) {
        this.elf = elf;
        this.symbols = symbols;
        this.damage = damage;
        instructions = elf.hasCode() ? InstructionSet.of(elf.machine(), elf.wordSize()) : null;
    }

    public @Nullable RecoveredFunction functionAt(long elfAddress) {
        long start = startOf(elfAddress);
        return start == NO_FUNCTION ? null : ask(known -> known.functionAt(start), RecoveredFunction.nameless(start));
    }

    public @Nullable RecoveredFunction passBetween(long callerAddress, long calleeAddress) {
        long callee = callAt(callerAddress) == Call.INDIRECT ? startOf(calleeAddress) : NO_FUNCTION;
        return callee == NO_FUNCTION
                ? null
                : ask(known -> Optional.ofNullable(known.passThatJumpsTo(callee)), Optional.<RecoveredFunction>empty())
                        .orElse(null);
    }

    public List<RecoveredFunction> passesThatCall(long elfAddress) {
        long start = startOf(elfAddress);
        return start == NO_FUNCTION ? List.of() : ask(known -> known.passesThatCall(start), List.of());
    }

    public boolean holdsPasses() {
        return ask(FunctionNames::holdsPasses, false);
    }

    public boolean mayBeCallSite(long elfAddress) {
        return callAt(elfAddress) != Call.NONE || instructions == null;
    }

    private Call callAt(long elfAddress) {
        int margin = InstructionSet.CALL_MARGIN_BYTES;
        try {
            ByteBuffer around = elf.loadedAt(elfAddress - margin, 2L * margin);
            return instructions == null || around.limit() < 2 * margin
                    ? Call.NONE
                    : instructions.callAt(around, elfAddress);
        } catch (MalformedException e) {
            giveUpNames(e);
            return Call.NONE;
        }
    }

    private long startOf(long elfAddress) {
        int function = functions().floor(elfAddress);
        boolean holds = function != AddressPairs.NONE
                && AddressOrder.below(elfAddress, functions().value(function));
        return holds ? functions().address(function) : NO_FUNCTION;
    }

    private AddressPairs functions() {
        if (functions == null) {
            try {
                functions = instructions instanceof Arm32Instructions arm
                        ? Arm32Functions.find(elf, symbols.get(), arm)
                        : FunctionBounds.read(elf);
            } catch (MalformedException e) {
                functions = new AddressPairs.Builder().build();
                giveUpNames(e);
            }
        }
        return functions;
    }

    private <T> T ask(Function<FunctionNames, T> question, T withoutNames) {
        try {
            AddressPairs bounds = functions();
            if (names == null && instructions != null) {
                names = new FunctionNames(new LoadedImage(elf, instructions, bounds));
            }
            return names == null ? withoutNames : question.apply(names);
        } catch (MalformedException e) {
            giveUpNames(e);
            return withoutNames;
        }
    }

    private void giveUpNames(MalformedException cause) {
        instructions = null;
        names = null;
        damage.accept(cause);
    }
}
