package dev.hotpass.symbolizer.recovery;

import dev.hotpass.symbolizer.elf.Relocations;
import dev.hotpass.symbolizer.table.AddressPairs;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A virtual table, as the Itanium C++ ABI lays it out: the distance to the start of the object, a pointer to the type's
 * information or a zero, then the functions. A class with several bases has a secondary table after its primary one for
 * each base but the first.
 *
 * @param address that of the first slot, to which objects point
 * @param primaryAddress that of the class's primary table, which may be this one
 * @param typeAddress {@link LoadedImage#NO_POINTER} in code that was built without type information
 * @param slots with the class's own function in place of a thunk that only adjusts {@code this} for it
 */
record VirtualTable(long address, long primaryAddress, long typeAddress, List<Long> slots) {
    /** Those before the slots. */
    static final int HEADER_WORDS = 2;

    private static final int MAX_THUNK_BYTES = 32;

    /** Every run of pointers to functions that follows such a header, in address order. */
    static List<VirtualTable> findAll(LoadedImage image) {
        List<VirtualTable> tables = new ArrayList<>();
        AddressPairs pointers = image.pointers();
        long word = image.wordBytes();
        long header = HEADER_WORDS * word;
        VirtualTable primary = null;
        long previousEnd = 0;
        for (int next = 0; next < pointers.size(); ) {
            long first = pointers.address(next);
            List<Long> slots = new ArrayList<>();
            while (next < pointers.size()
                    && pointers.address(next) == first + word * slots.size()
                    && isSlot(image, next)) {
                slots.add(pointers.value(next++));
            }
            if (slots.isEmpty() || image.isLinkersTable(first)) {
                next += slots.isEmpty() ? 1 : 0;
                continue;
            }
            // GCC leaves the two destructors of an abstract class zero.
            if (image.isZeroAt(first - word)
                    && image.isZeroAt(first - header)
                    && isTypeAt(image, first - header - word)) {
                first -= header;
                slots.addAll(0, List.of(LoadedImage.NO_POINTER, LoadedImage.NO_POINTER));
            }
            if (image.isZeroAt(first - header) && (image.isZeroAt(first - word) || isTypeAt(image, first - word))) {
                primary = new VirtualTable(first, first, image.pointerAt(first - word), List.copyOf(slots));
                tables.add(primary);
            } else if (primary != null
                    && first - header == previousEnd
                    && image.numberAt(first - header) < 0
                    && image.pointerAt(first - word) == primary.typeAddress()) {
                tables.add(primary.secondary(image, first, slots));
            } else {
                primary = null;
            }
            previousEnd = first + word * slots.size();
        }
        return tables;
    }

    /** {@link LoadedImage#NO_POINTER} past the end. */
    long slot(int index) {
        return index < slots.size() ? slots.get(index) : LoadedImage.NO_POINTER;
    }

    /** The addresses by which code stores this table in an object. It may add an offset to any of them. */
    List<Long> references(LoadedImage image) {
        return List.of(address, primaryAddress, primaryAddress - (long) HEADER_WORDS * image.wordBytes());
    }

    /** Whether the other class is a base or a member of this one: the destructor, or one that it calls, stores its table. */
    boolean hasPart(LoadedImage image, VirtualTable other) {
        long destructor = slot(0);
        return other.primaryAddress != primaryAddress
                && Stream.concat(Stream.of(destructor), image.calleesOf(destructor).stream())
                        .flatMap(function -> image.addressesIn(function).stream())
                        .anyMatch(other.references(image)::contains);
    }

    /** A pure method's slot leads to the C++ runtime. */
    boolean isAbstract() {
        return slots.contains(Relocations.IMPORTED);
    }

    boolean isPrimary() {
        return address == primaryAddress;
    }

    private VirtualTable secondary(LoadedImage image, long first, List<Long> functions) {
        List<Long> targets = new ArrayList<>();
        for (long function : functions) {
            boolean mayBeThunk = image.sizeInBytes(function) <= MAX_THUNK_BYTES;
            Set<Long> jumps = mayBeThunk ? image.tailCalleesOf(function) : Set.of();
            targets.add(jumps.stream().filter(slots::contains).findFirst().orElse(function));
        }
        return new VirtualTable(first, address, typeAddress, List.copyOf(targets));
    }

    /** An imported pointer is a pure or inherited function, unless a name follows it: then it starts type information. */
    private static boolean isSlot(LoadedImage image, int pointer) {
        long value = image.pointers().value(pointer);
        return value == Relocations.IMPORTED
                ? !TypeInformation.isAt(image, image.pointers().address(pointer))
                : image.isFunction(value);
    }

    private static boolean isTypeAt(LoadedImage image, long place) {
        return image.isZeroAt(place - image.wordBytes()) && TypeInformation.isAt(image, image.pointerAt(place));
    }
}
