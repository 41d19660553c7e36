package dev.hotpass.symbolizer.recovery;

import dev.hotpass.names.Mangling;
import dev.hotpass.symbolizer.elf.Relocations;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads a class's {@code std::type_info}: a pointer to the runtime's table, one to the mangled name, then either one to
 * the only base, or its flags and count and a list of bases.
 */
final class TypeInformation {
    private static final String DEMANGLED_PREFIX = "typeinfo name for ";
    private static final int COUNTS_BYTES = 8;
    private static final int MAX_BASES = 32; // ends a loop in a damaged file

    private TypeInformation() {}

    /** By its shape alone, since the name may have been overwritten. */
    static boolean isAt(LoadedImage image, long address) {
        long table = image.pointerAt(address);
        long name = image.pointerAt(address + image.wordBytes());
        return table != LoadedImage.NO_POINTER
                && !image.isFunction(table)
                && name != LoadedImage.NO_POINTER
                && name != Relocations.IMPORTED
                && !image.isFunction(name)
                && image.pointerAt(name) == LoadedImage.NO_POINTER;
    }

    /** The class's name, or "" if it does not read as one. */
    static String nameAt(LoadedImage image, long address) {
        // GCC marks the names of local classes with a star.
        String mangled =
                image.stringAt(image.pointerAt(address + image.wordBytes())).replace("*", "");
        if (!isAt(image, address) || mangled.isEmpty() || "123456789NSZ".indexOf(mangled.charAt(0)) < 0) {
            return "";
        }
        String demangled = Mangling.demangle("_ZTS" + mangled);
        return demangled.startsWith(DEMANGLED_PREFIX) ? demangled.substring(DEMANGLED_PREFIX.length()) : "";
    }

    /** Whether the class has this name, in any namespace. */
    static boolean isCalled(LoadedImage image, long address, String simpleName) {
        // Most classes are ruled out before their names are demangled.
        return image.stringAt(image.pointerAt(address + image.wordBytes())).contains(simpleName.length() + simpleName)
                && ("::" + nameAt(image, address)).endsWith("::" + simpleName);
    }

    /** The class, its first base, that one's first base, and so on as far as this library holds them. */
    static List<Long> lineage(LoadedImage image, long address) {
        List<Long> classes = new ArrayList<>();
        for (long type = address; isAt(image, type) && classes.size() < MAX_BASES; ) {
            classes.add(type);
            long bases = type + 2L * image.wordBytes();
            long onlyBase = image.pointerAt(bases);
            boolean hasList =
                    onlyBase == LoadedImage.NO_POINTER && image.numberAt(bases + COUNTS_BYTES - image.wordBytes()) != 0;
            type = hasList && image.pointerAt(bases + COUNTS_BYTES + image.wordBytes()) == LoadedImage.NO_POINTER
                    ? image.pointerAt(bases + COUNTS_BYTES)
                    : onlyBase;
        }
        return classes;
    }
}
