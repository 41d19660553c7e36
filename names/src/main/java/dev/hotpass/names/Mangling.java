package dev.hotpass.names;

import dev.hotpass.names.itanium.ItaniumSymbol;
import dev.hotpass.names.rust.RustSymbol;
import org.jspecify.annotations.Nullable;

/** Demangles C++ (the Itanium ABI) and Rust symbols. It keeps no state, so any thread may call it. */
public final class Mangling {
    /** Android's dynamic linker prefixes its own copies of library functions; simpleperf shows that as a tag. */
    private static final String LINKER_PREFIX = "__dl_";

    private Mangling() {}

    /** A symbol that is not mangled, or cannot be read, comes back as it is. */
    public static String demangle(String symbol) {
        if (!symbol.startsWith("_")) {
            return symbol;
        }
        boolean inLinker = symbol.startsWith(LINKER_PREFIX);
        String name = inLinker ? symbol.substring(LINKER_PREFIX.length()) : symbol;
        int version = name.indexOf('@'); // _Znwm@plt, _Znwm@@GLIBCXX_3.4
        String demangled = read(Suffixes.withoutModuleHash(version < 0 ? name : name.substring(0, version)));
        if (demangled != null) {
            name = version < 0 ? demangled : demangled + name.substring(version);
        }
        return inLinker ? "[linker]" + name : name;
    }

    private static @Nullable String read(String mangled) {
        if (mangled.startsWith("_R")) {
            return RustSymbol.demangle(mangled);
        }
        if (!mangled.startsWith("_Z") && !mangled.startsWith("___Z")) {
            return null;
        }
        String rust = RustSymbol.demangleLegacy(mangled);
        return rust != null ? rust : ItaniumSymbol.demangle(mangled);
    }
}
