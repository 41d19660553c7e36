package dev.hotpass.symbolizer.recovery;

import dev.hotpass.symbolizer.bytes.ByteCursor;
import dev.hotpass.symbolizer.elf.ElfFile;
import dev.hotpass.symbolizer.elf.Machine;
import dev.hotpass.symbolizer.elf.Relocations;
import dev.hotpass.symbolizer.elf.Section;
import dev.hotpass.symbolizer.recovery.InstructionSet.Sought;
import dev.hotpass.symbolizer.recovery.InstructionSet.Use;
import dev.hotpass.symbolizer.table.AddressPairs;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A library as the loader leaves it: its functions, its pointers and its strings, all by ELF address. Thread-safe. */
final class LoadedImage {
    static final long NO_POINTER = 0;

    private static final int MAX_STRING_BYTES = 4096; // the longest types of LLVM's passes take some 600
    private static final int MAX_FUNCTION_BYTES = 1 << 20; // LLVM's largest take a quarter of that
    private static final int STUB_BYTES = 12;
    private static final int SEARCH_BLOCK_BYTES = 1 << 16;
    /** A function that does little but call another. */
    private static final int MAX_WRAPPER_BYTES = 160;
    /** Room to choose among three or four strings. */
    private static final int MAX_GETTER_BYTES = 96;

    private static final int MAX_PLAIN_GETTER_BYTES = 32;

    private final ElfFile elf;
    private final InstructionSet instructions;
    private final AddressPairs functions;
    private final boolean hasThumb;
    private final AddressPairs pointers;
    private final @Nullable Section stubs;
    private final List<Section> offsetTables;

    LoadedImage(ElfFile elf, InstructionSet instructions, AddressPairs functions) {
        this.elf = elf;
        this.instructions = instructions;
        this.functions = functions;
        hasThumb = elf.machine() == Machine.ARM;
        pointers = hasThumb ? withoutThumbBits(Relocations.read(elf)) : Relocations.read(elf);
        stubs = elf.section(elf.has(".plt.sec") ? ".plt.sec" : ".plt");
        offsetTables = Stream.of(".got", ".got.plt")
                .flatMap(name -> Stream.ofNullable(elf.section(name)))
                .toList();
    }

    int wordBytes() {
        return elf.wordSize();
    }

    AddressPairs functions() {
        return functions;
    }

    AddressPairs pointers() {
        return pointers;
    }

    /** In address order. The test runs on all cores, since it may read all the code. */
    long[] functionsWhere(LongPredicate test) {
        return IntStream.range(0, functions.size())
                .parallel()
                .mapToLong(functions::address)
                .filter(test)
                .toArray();
    }

    /** The functions that the loader runs, one for each source file that has static objects. */
    List<Long> staticInitializers() {
        Section list = elf.section(".init_array");
        List<Long> found = new ArrayList<>();
        if (list != null) {
            for (int i = pointers.floor(list.elfAddress() - 1) + 1;
                    i < pointers.size() && list.holds(pointers.address(i));
                    i++) {
                found.add(pointers.value(i));
            }
        }
        return found;
    }

    boolean isFunction(long address) {
        return functions.find(address) != AddressPairs.NONE;
    }

    /** 0 where no function starts. */
    long sizeInBytes(long function) {
        int index = functions.find(function);
        return index == AddressPairs.NONE ? 0 : functions.value(index) - function;
    }

    /** An ELF address, {@link Relocations#IMPORTED} or {@link #NO_POINTER}. */
    long pointerAt(long address) {
        int index = pointers.find(address);
        return index == AddressPairs.NONE ? NO_POINTER : pointers.value(index);
    }

    /** The global offset tables are runs of pointers to functions too. */
    boolean isLinkersTable(long address) {
        for (Section table : offsetTables) {
            if (table.holds(address)) {
                return true;
            }
        }
        return false;
    }

    /** The word at an address, or 0 if it is a pointer or the file does not hold it. */
    long numberAt(long address) {
        ByteBuffer word = elf.loadedAt(address, wordBytes());
        return word.limit() == wordBytes() && pointers.find(address) == AddressPairs.NONE ? valueOf(word) : 0;
    }

    boolean isZeroAt(long address) {
        ByteBuffer word = elf.loadedAt(address, wordBytes());
        return word.limit() == wordBytes() && valueOf(word) == 0 && pointers.find(address) == AddressPairs.NONE;
    }

    /** The printable ASCII from the address to a zero byte, or "" if anything else is there. */
    String stringAt(long address) {
        ByteBuffer bytes = elf.loadedAt(address, MAX_STRING_BYTES);
        int end = 0;
        while (end < bytes.limit() && isPrintable(bytes.get(end))) {
            end++;
        }
        return end < bytes.limit() && bytes.get(end) == 0 ? new ByteCursor(bytes).string() : "";
    }

    /** The whole of the string that the address points into. */
    String stringAround(long address) {
        long start = address;
        while (address - start < MAX_STRING_BYTES) {
            ByteBuffer before = elf.loadedAt(start - 1, 1);
            if (before.limit() == 0 || !isPrintable(before.get(0))) {
                break;
            }
            start--;
        }
        return stringAt(start);
    }

    /** Whether any string holds this text. */
    boolean holdsText(String text) {
        Section constants = elf.section(".rodata");
        ByteBuffer bytes =
                constants == null ? ByteCursor.EMPTY : elf.loadedAt(constants.elfAddress(), constants.size());
        byte[] block = new byte[Math.min(bytes.limit(), SEARCH_BLOCK_BYTES)];
        for (int at = 0; at < bytes.limit(); at += SEARCH_BLOCK_BYTES - text.length()) {
            int length = Math.min(block.length, bytes.limit() - at);
            bytes.get(at, block, 0, length);
            if (new String(block, 0, length, StandardCharsets.ISO_8859_1).contains(text)) {
                return true;
            }
        }
        return false;
    }

    int returnedConstant(long function) {
        return instructions.returnedConstant(codeOf(function));
    }

    /** The addresses that a function computes, or reads from a table of pointers. */
    Set<Long> addressesIn(long function) {
        Set<Long> found = new LinkedHashSet<>();
        instructions.scan(
                codeOf(function), function, Sought.OTHER_USES, (use, target) -> visitAddress(use, target, found::add));
        return found;
    }

    /** In the order of the code. A callee in another library is {@link #NO_POINTER}. */
    void forEachAddressAndCall(long function, LongConsumer addresses, LongConsumer callees) {
        instructions.scan(codeOf(function), function, Sought.ALL, (use, target) -> {
            if (use == Use.COMPUTES || use == Use.LOADS) {
                visitAddress(use, target, addresses);
            } else if (isCallable(target)) {
                callees.accept(calleeAt(target));
            }
        });
    }

    /** The distinct strings that a function refers to. */
    List<String> stringsIn(long function) {
        return stringsAmong(addressesIn(function));
    }

    List<String> stringsAmong(Set<Long> addresses) {
        return addresses.stream()
                .filter(address -> !isFunction(address))
                .map(this::stringAt)
                .filter(text -> text.length() > 1)
                .distinct()
                .toList();
    }

    /** The strings that a getter chooses among. Empty for a function that does more, or that asserts. */
    List<String> stringsReturnedBy(long function) {
        List<String> strings = sizeInBytes(function) > MAX_GETTER_BYTES ? List.of() : stringsIn(function);
        // Only the smallest may call another function, which can then be no more than the constructor of StringRef.
        boolean isGetter =
                strings.stream().allMatch(text -> SourceFiles.nameOf(text).isEmpty())
                        && (sizeInBytes(function) <= MAX_PLAIN_GETTER_BYTES
                                || calleesOf(function).isEmpty());
        return isGetter ? strings : List.of();
    }

    /** The functions of this library that a function calls or jumps to. */
    Set<Long> calleesOf(long function) {
        return branchTargetsOf(function, true);
    }

    /** The only function that a small one calls, or {@link #NO_POINTER}. */
    long wrappedBy(long wrapper) {
        Set<Long> callees = sizeInBytes(wrapper) <= MAX_WRAPPER_BYTES ? calleesOf(wrapper) : Set.of();
        return callees.size() == 1 ? callees.iterator().next() : NO_POINTER;
    }

    /** The functions of this library that a function jumps to, which then return in its place. */
    Set<Long> tailCalleesOf(long function) {
        return branchTargetsOf(function, false);
    }

    /** Where a function jumps to in the end, be that a function or the stub of another library's. */
    Set<Long> exitsOf(long function) {
        Set<Long> found = new LinkedHashSet<>();
        instructions.scan(codeOf(function), function, Sought.BRANCHES, (use, target) -> {
            if (use == Use.JUMPS && isCallable(target)) {
                found.add(target);
            }
        });
        return found;
    }

    /** As {@link #calleesOf}, with repeats, for a walk over the whole library. */
    void forEachCallee(long function, LongConsumer visitor) {
        forEachBranchTarget(function, true, visitor);
    }

    private Set<Long> branchTargetsOf(long function, boolean withCalls) {
        Set<Long> found = new LinkedHashSet<>();
        forEachBranchTarget(function, withCalls, found::add);
        return found;
    }

    private void forEachBranchTarget(long function, boolean withCalls, LongConsumer visitor) {
        instructions.scan(codeOf(function), function, Sought.BRANCHES, (use, target) -> {
            if (use == Use.JUMPS || (use == Use.CALLS && withCalls)) {
                long callee = calleeAt(target);
                if (callee != NO_POINTER) {
                    visitor.accept(callee);
                }
            }
        });
    }

    private void visitAddress(Use use, long target, LongConsumer visitor) {
        // Thumb code computes the place of a pointer first, and then reads it.
        boolean loads = use == Use.LOADS || (use == Use.COMPUTES && hasThumb && isLinkersTable(target));
        long address = loads ? pointerAt(target) : use == Use.COMPUTES ? withoutThumbBit(target) : NO_POINTER;
        if (address != NO_POINTER && address != Relocations.IMPORTED) {
            visitor.accept(address);
        }
    }

    /** False for most of what only looks like a branch. */
    private boolean isCallable(long target) {
        return isFunction(target) || isStub(target) || isLinkersTable(target);
    }

    /** The function of this library that a branch arrives in, or {@link #NO_POINTER}. */
    private long calleeAt(long target) {
        boolean isDirect = isFunction(target) && !isStub(target);
        long callee = isDirect ? target : behind(target);
        return !isDirect && !isFunction(callee) ? NO_POINTER : hasThumb ? behindVeneer(callee) : callee;
    }

    /** A library calls the functions that it exports through a pointer, or through a stub that reads one. */
    private long behind(long target) {
        if (!isStub(target)) {
            return pointerAt(target);
        }
        List<Long> places = new ArrayList<>();
        instructions.scan(elf.loadedAt(target, STUB_BYTES), target, Sought.BRANCHES, (use, place) -> places.add(place));
        return places.isEmpty() ? NO_POINTER : pointerAt(places.get(0));
    }

    /** A veneer computes an address, and jumps there. */
    private long behindVeneer(long function) {
        List<Long> targets = new ArrayList<>();
        if (sizeInBytes(function) <= Arm32Instructions.MAX_VENEER_BYTES) {
            instructions.scan(codeOf(function), function, Sought.BRANCHES, (use, target) -> targets.add(target & ~1L));
        }
        boolean isVeneer = targets.size() == 2 && targets.get(0).equals(targets.get(1)) && isFunction(targets.get(0));
        return isVeneer ? targets.get(0) : function;
    }

    private boolean isStub(long address) {
        return stubs != null && stubs.holds(address);
    }

    private ByteBuffer codeOf(long function) {
        long size = sizeInBytes(function);
        return size > MAX_FUNCTION_BYTES || size < 0 ? ByteCursor.EMPTY : elf.loadedAt(function, size);
    }

    private AddressPairs withoutThumbBits(AddressPairs relocated) {
        AddressPairs.Builder plain = new AddressPairs.Builder();
        for (int i = 0; i < relocated.size(); i++) {
            plain.add(relocated.address(i), withoutThumbBit(relocated.value(i)));
        }
        return plain.build();
    }

    private long withoutThumbBit(long address) {
        return hasThumb && isFunction(address & ~1L) ? address & ~1L : address;
    }

    private static long valueOf(ByteBuffer word) {
        return word.limit() == 8 ? word.getLong(0) : word.getInt(0);
    }

    private static boolean isPrintable(byte character) {
        return character >= ' ' && character <= '~';
    }
}
